"""What a page costs the server, beside the released commit: boards, and the pages of a very long evening.

One request at a time goes to `companion serve` on loopback. Each figure is the median time to the answer.

Boards are those of seeded 4-player hands of Mystery Hand, on four phones. Each turn is written by its player
and then fetched by the others. "Again" is the same board, with its deduction already made.

The evening has 500 finished hands, and is restored from a backup. Each page is timed just after a write to
the latest hand. "Cold" is the first Table page after the server is started again, which replays them all.
"""

import argparse
import json
import time
from collections import defaultdict
from statistics import median

from live import ROOT, Visitor, add_released_option, played, released_checkout, seated, serving

from companion.games.mystery_hand import GAME
from companion.games.protocol import TURN
from companion.games.records import write_record

HANDS = 500
DIFFERENT_HANDS = 10
BOUNDARY = "a-boundary-that-no-backup-holds"


class Watch:
    def __init__(self):
        self.times = defaultdict(list)

    def time(self, title, ask, *arguments, **fields):
        start = time.perf_counter()
        reply = ask(*arguments, **fields)
        self.times[title].append(1000 * (time.perf_counter() - start))
        assert reply.status == 200, reply.words
        return reply


def time_boards(server, watch):
    for seed in range(6):
        record, after = played(GAME.key, 4, seed, 16), ""
        names = [f"{name} at {seed}" for name in record.header.players]
        phones = seated(server.address, 4, names=names, level="deductions")
        for entry in record.entries:
            writer, text = phones[GAME.rules.actor(entry) or 0], GAME.notation.write(entry, record.header)
            timer = watch if seed and GAME.rules.topic(entry) == TURN else Watch()
            reply = timer.time("A write, with its board", writer.write, "add", text=text, after=after)
            after = reply.facts["after"]
            for phone in phones:
                title = "The same board again" if phone is writer else "Another phone's board"
                stamp = timer.time(title, phone.get, "board").facts["stamp"]
                timer.time("A poll that is not held", phone.get, "board", stamp=stamp)


def long_backup(server):
    """Made by the released commit, so that both can read it."""
    phone = Visitor(server.address)
    for seed in range(DIFFERENT_HANDS):
        phone.open_record(write_record(played(GAME.key, 4, seed, 400)), me="P1")
    backup = json.loads(phone.get("/backup").data)
    first, logs = backup["tables"][0], [each["logs"][0] for each in backup["tables"]]
    first["table"]["hands"] = [{**first["table"]["hands"][0], "key": key + 1} for key in range(HANDS)]
    first["logs"] = [logs[key % len(logs)] for key in range(HANDS)]
    return json.dumps({**backup, "tables": [first]})


def restored(server, backup):
    phone = Visitor(server.address)
    part = f"--{BOUNDARY}\r\nContent-Disposition: form-data; name="
    body = f'{part}"id"\r\n\r\nthe-evening\r\n{part}"file"; filename="backup.json"\r\n\r\n{backup}\r\n'
    kind = f"multipart/form-data; boundary={BOUNDARY}"
    headers = {"Cookie": phone.cookie, "X-CSRF-Token": phone.csrf, "Content-Type": kind}
    phone.connection.request("POST", "/restore", f"{body}--{BOUNDARY}--\r\n", headers)
    reply = phone.connection.getresponse()
    text = reply.read()
    assert reply.status == 303, text
    phone.table = phone.get("/").all(r'href="/t/([^/]+)/')[0]
    return phone


def time_evening(server, watch, backup):
    phone, screen = restored(server, backup), Visitor(server.address)
    screen.ask_for(phone, None)
    if screen.get().status != 200:
        phone.allow()
    for card in ("AS", "2S", "3S", "4S", "5S", "6S", "7S"):
        watch.time(f"A write at {HANDS} hands", phone.write, "mark", target=card, text="out")
        watch.time(f"Table page at {HANDS} hands", phone.get, "table")
        watch.time(f"Table screen at {HANDS} hands", screen.get)
    server.kill()
    server.start()
    phone.connection.close()
    watch.time(f"Table page at {HANDS} hands, cold", phone.get, "table")


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add_released_option(parser)
    ours, theirs, backup = Watch(), Watch(), None
    with released_checkout(parser.parse_args().released) as released:
        for checkout, watch in ((released, theirs), (ROOT, ours)):
            with serving(checkout) as server:
                time_boards(server, watch)
                backup = backup or long_backup(server)
                time_evening(server, watch, backup)
    print("| | Median | Released commit |\n|---|--:|--:|")
    for title, times in ours.times.items():
        print(f"| {title} | {median(times):,.1f} ms | {median(theirs.times[title]):,.1f} ms |")


if __name__ == "__main__":
    main()
