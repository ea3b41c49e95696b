"""Many tables at once, on loopback, beside the released commit.

Each table is a different 4-player hand of Mystery Hand with four phones, at the deductions level. Every phone
behaves as its page does. It asks for its poll to be held, and polls again 0.6 s after the last one began. It
says which keypad it has, and asks again for a grid that was not finished. Each table logs a turn every 5 s,
from the phone of whoever took it. "Seen" is from the start of a write until another phone has it. The heavy
table has eight phones and logs a turn every second. The idle tables log nothing.

The phones run in one process on the same machine, so they compete with the server for the processor. "Busy"
is the server's processor time as a share of one core. "Work a turn" is that time for each write, with
the boards and polls that go with it.
"""

import argparse
import asyncio
import gzip
import re
import secrets
import time
from dataclasses import dataclass, field
from itertools import product
from random import Random
from urllib.parse import urlencode

from live import ROOT, add_released_option, percentile, played, released_checkout, seated, serving

from companion.games.mystery_hand import GAME
from companion.games.protocol import TURN

SECONDS = 30
POLL = 0.6
PACE = 5
IDLE_SECONDS = 17


@dataclass
class Figures:
    writes: list = field(default_factory=list)
    seen: list = field(default_factory=list)
    polls: int = 0
    errors: int = 0


class Phone:
    def __init__(self, visitor, port, written):
        self.visitor, self.port, self.figures, self.written = visitor, port, Figures(), written
        self.idle, self.stamp, self.after = [], "", ""
        self.writing, self.opened = False, set()

    async def ask(self, path, fields=None):
        body = urlencode(fields or {})
        head = (
            f"{'POST' if fields else 'GET'} {self.visitor.url(path)} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Cookie: {self.visitor.cookie}\r\nX-CSRF-Token: {self.visitor.csrf}\r\nAccept-Encoding: gzip\r\n"
            f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        reader, writer = (
            self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        )
        self.opened.add(writer)
        writer.write((head + body).encode())
        headers = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"Content-Length: (\d+)", headers)
        data = await reader.readexactly(int(length[1]) if length else 0)
        if b"Connection: close" in headers:
            writer.close()
        else:
            self.idle.append((reader, writer))
        self.figures.errors += headers[9:12] != b"200"
        return gzip.decompress(data).decode() if b"gzip" in headers else ""

    async def show(self, board):
        if not board:
            return
        self.stamp = re.search(r'"stamp": ?"([^"]*)"', board)[1]
        after, self.after = self.after, re.search(r'"after": ?"([^"]*)"', board)[1]
        writer, start = self.written.get(self.after.partition(".")[2], (self, 0))
        if after != self.after and writer is not self:
            self.figures.seen.append(time.perf_counter() - start)
        if 'id="unfinished"' in board:
            await self.ask("board?patient=1")

    async def poll(self, rng):
        await asyncio.sleep(rng.random() * POLL)
        while True:
            start = time.perf_counter()
            if not self.writing:
                board = await self.ask(f"board?stamp={self.stamp}&wait=1")
                self.figures.polls += 1
                await self.show(board)
            await asyncio.sleep(start + POLL - time.perf_counter())

    async def write(self, text, after):
        write_id, start = secrets.token_hex(16), time.perf_counter()
        self.written[write_id] = (self, start)
        self.writing = True
        fields = {"id": write_id, "op": "add", "text": text, "after": after}
        board = await self.ask("write", fields)
        self.figures.writes.append(time.perf_counter() - start)
        self.writing = False
        await self.show(board)


async def play(phones, turns, pace, until, rng):
    await asyncio.sleep(1 + rng.random() * pace)
    after = ""
    for seat, text in turns:
        if (start := time.perf_counter()) > until:
            break
        await phones[seat].write(text, after)
        after = phones[seat].after
        await asyncio.sleep(max(0, start + pace - time.perf_counter()))


def lay(server, record, number):
    """Seat the phones and enter the hands. Names differ, so no table is served from another's cache."""
    header, written, turns = record.header, {}, []
    names = [f"{name} at {number}" for name in header.players]
    visitors = seated(server.address, len(names), names=names, level="deductions")
    phones = [Phone(visitor, server.port, written) for visitor in visitors]
    for entry in record.entries:
        seat, text = GAME.rules.actor(entry) or 0, GAME.notation.write(entry, header)
        if GAME.rules.topic(entry) == TURN:
            turns.append((seat, text))
        elif not turns:
            assert visitors[seat].write("add", text=text, after="").status == 200
    for phone in phones:
        data = phone.visitor.board().facts
        phone.stamp = data["stamp"]
        phone.visitor.connection.close()
    return phones, turns


async def run(tables, seconds, writing):
    rng, until = Random(1), time.perf_counter() + seconds
    polls = [asyncio.create_task(phone.poll(rng)) for phones, *_ in tables for phone in phones]
    await asyncio.gather(asyncio.sleep(seconds), *(play(*table, until, rng) for table in tables * writing))
    await asyncio.sleep(2 * writing)  # for the last writes to be seen
    for poll in polls:
        if poll.done():
            poll.result()
        poll.cancel()
    for phone in (phone for phones, *_ in tables for phone in phones):
        while phone.opened:
            phone.opened.pop().close()


def measure(title, server, tables, seconds, writing=True):
    figures = Figures()
    for phones, _, pace in tables:
        for phone in phones:
            phone.figures, phone.idle = figures if pace == PACE else Figures(), []
    start, worked = time.perf_counter(), server.processor_time()
    asyncio.run(run(tables, seconds, writing))
    took = time.perf_counter() - start
    worked = server.processor_time() - worked
    times = ((figures.writes, 0.5), (figures.writes, 0.95), (figures.seen, 0.95))
    print(
        f"| {title} | {len(figures.writes)} | {figures.errors} |",
        *(f"{percentile(*each):,.0f} ms |" if each[0] else "|" for each in times),
        f"{figures.polls / took:,.0f} | {worked / took:.0%} |",
        f"{1000 * worked / len(figures.writes):.0f} ms |" if figures.writes else "|",
        f"{server.peak:.0f} MB |",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--tables", type=int, nargs="+", default=[50, 100])
    parser.add_argument("--seconds", type=int, default=SECONDS)
    parser.add_argument("--heavy", action="store_true", help="add the heavy table")
    parser.add_argument("--alone", action="store_true", help="without the released commit")
    add_released_option(parser)
    args = parser.parse_args()
    records = [played(GAME.key, 4, seed, args.seconds // PACE + 1) for seed in range(max(args.tables))]
    print("| Load | Writes | Errors | Write, median | Write, 95% | Seen, 95% ", end="")
    print("| Polls a second | Busy | Work a turn | Peak memory |\n" + "|---" + "|--:" * 9 + "|")
    with released_checkout(ROOT if args.alone else args.released) as released:
        checkouts = (("", ROOT), (", released", released))[: 2 - args.alone]
        for count, (name, checkout) in product(args.tables, checkouts):
            with serving(checkout) as server:
                tables = [
                    (*lay(server, record, number), PACE) for number, record in enumerate(records[:count])
                ]
                if args.heavy:
                    tables.append((*lay(server, played(GAME.key, 8, 1, args.seconds), len(tables)), 1))
                title = f"{count} tables{name}"
                measure(f"{title}, idle", server, tables, IDLE_SECONDS, writing=False)
                measure(title, server, tables, args.seconds)


if __name__ == "__main__":
    main()
