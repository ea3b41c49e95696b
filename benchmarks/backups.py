"""The server's memory while it restores a backup of nearly the largest size, and then writes it again.

Each table in it has 100 closed hands, all copies of one sample. The baseline is the same server just before.
"""

import json
from urllib.request import ProxyHandler, Request, build_opener

from live import TESTS, Visitor, serving

from companion.storage.backup import MAX_BYTES

HANDS = 100
SAMPLE = TESTS / "positions" / "standard" / "4p-sensible-0-16.txt"


def large_backup(small):
    backup = json.loads(small)
    (table,) = backup["tables"]
    (hand,) = table["table"]["hands"]
    table["table"]["hands"] = [{**hand, "key": key + 1, "closed": True} for key in range(HANDS)]
    table["logs"] *= HANDS
    size = len(json.dumps(table, separators=(",", ":")))
    return json.dumps({**backup, "tables": [table] * (MAX_BYTES // size - 4)}, separators=(",", ":")).encode()


def send(address, phone, file=None):
    """Visitor sends no files, and does not wait this long."""
    headers = {"Cookie": phone.cookie, "X-CSRF-Token": phone.csrf}
    if file:
        headers["Content-Type"] = "multipart/form-data; boundary=PART"
        part = b"--PART\r\nContent-Disposition: form-data; name=%b\r\n\r\n%b\r\n"
        file = part % (b'"id"', b"a" * 32) + part % (b'"file"; filename="backup"', file) + b"--PART--\r\n"
    with build_opener(ProxyHandler({})).open(Request(address, file, headers), timeout=600) as answer:
        return answer.read()


def main():
    print("| | Processor time | Peak memory so far |\n|---|--:|--:|")
    with serving() as server:
        phone = Visitor(server.address).open_record(SAMPLE.read_text("utf-8"))
        phone.board()
        file = large_backup(phone.get("/backup").data)
        print(f"| With one table (baseline) | | {server.peak:.0f} MB |")
        for job, path, sent in (("Restoring", "/import", file), ("Backing up", "/backup", None)):
            before = server.processor_time()
            answer = send(server.address + path, phone, sent)
            seconds, size = server.processor_time() - before, len(sent or answer) / 1e6
            print(f"| {job} {size:.0f} MB | {seconds:.0f} s | {server.peak:.0f} MB |")


if __name__ == "__main__":
    main()
