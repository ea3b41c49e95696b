"""Many tables at once, on loopback.

Each table is a 4-player hand of Mystery Hand with four phones, at the deductions level. Every phone behaves
as the page does: it polls 0.6 s after each answer, and asks again for a grid that was not finished. Each
table logs a turn every 5 s, from the phone of whoever took it. "Seen" is from the start of a write until
another phone has it. The heavy table has eight phones and logs a turn every second. The baseline is one table
alone. The phones run in one process on the same machine, so they compete with the server for the processor.
"""

import asyncio
import gzip
import re
import secrets
import time
from dataclasses import dataclass, field
from random import Random
from urllib.parse import urlencode

from live import percentile, played, seated, serving

from companion.games.mystery_hand import GAME
from companion.games.protocol import TURN

SECONDS = 30
POLL = 0.6
RUNS = {
    "1 table": (1, False),
    "25 tables": (25, False),
    "25 and a heavy one": (25, True),
    "250 tables": (250, False),
}


@dataclass
class Figures:
    writes: list = field(default_factory=list)
    polls: list = field(default_factory=list)
    seen: list = field(default_factory=list)
    errors: int = 0


class Phone:
    def __init__(self, visitor, port, figures, written):
        self.visitor, self.port, self.figures, self.written = visitor, port, figures, written
        self.idle, self.stamp, self.after = [], "", ""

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
        self.stamp = re.search(r'"stamp": "([^"]*)"', board)[1]
        after, self.after = self.after, re.search(r'"after": "([^"]*)"', board)[1]
        writer, start = self.written.get(self.after.partition(".")[2], (self, 0))
        if after != self.after and writer is not self:
            self.figures.seen.append(time.perf_counter() - start)
        if 'id="unfinished"' in board:
            await self.ask("board?patient=1")

    async def poll(self, until, rng):
        await asyncio.sleep(rng.random() * POLL)
        while (start := time.perf_counter()) < until:
            board = await self.ask(f"board?stamp={self.stamp}")
            self.figures.polls.append(time.perf_counter() - start)
            await self.show(board)
            await asyncio.sleep(POLL)

    async def write(self, text, after):
        write_id, start = secrets.token_hex(16), time.perf_counter()
        self.written[write_id] = (self, start)
        board = await self.ask("write", {"id": write_id, "op": "add", "text": text, "after": after})
        self.figures.writes.append(time.perf_counter() - start)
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


def lay(server, record, number, figures):
    """Seat the phones and enter the hands. Names differ, so no table is served from another's cache."""
    header, written, turns = record.header, {}, []
    names = [f"{name} at {number}" for name in header.players]
    visitors = seated(server.address, len(names), names=names, level="deductions")
    phones = [Phone(visitor, server.port, figures, written) for visitor in visitors]
    for entry in record.entries:
        seat, text = GAME.rules.actor(entry) or 0, GAME.notation.write(entry, header)
        if GAME.rules.topic(entry) == TURN:
            turns.append((seat, text))
        elif not turns:
            visitors[seat].log(text)
    for phone in phones:
        phone.stamp = phone.visitor.board().facts["stamp"]
        phone.visitor.connection.close()
    return phones, turns


async def run(tables):
    rng, until = Random(1), time.perf_counter() + SECONDS
    jobs = [play(phones, turns, pace, until, rng) for phones, turns, pace in tables]
    await asyncio.gather(*jobs, *(phone.poll(until, rng) for phones, *_ in tables for phone in phones))


def main():
    records = [played(GAME.key, 4, seed, 12) for seed in range(25)]
    print("| Load | Writes | Errors | Write, median | Write, 95% | Poll, 95% | Seen, 95% | Peak memory |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for title, (count, heavy) in RUNS.items():
        with serving() as server:
            figures, apart = Figures(), Figures()
            tables = [(*lay(server, records[number % 25], number, figures), 5) for number in range(count)]
            if heavy:
                tables.append((*lay(server, played(GAME.key, 8, 1, SECONDS), count, apart), 1))
            asyncio.run(run(tables))
            times = (
                (figures.writes, 0.5),
                (figures.writes, 0.95),
                (figures.polls, 0.95),
                (figures.seen, 0.95),
            )
            cells = (f"{percentile(*each):.0f} ms |" for each in times)
            print(
                f"| {title} | {len(figures.writes)} | {figures.errors + apart.errors} |",
                *cells,
                f"{server.peak:.0f} MB |",
            )


if __name__ == "__main__":
    main()
