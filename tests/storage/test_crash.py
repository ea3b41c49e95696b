"""Kill the server during concurrent adds, edits and undos, again and again, and see what survives."""

import http.client
import re
import threading
import time
from contextlib import suppress
from itertools import permutations, product
from random import Random
from typing import NamedTuple

import pytest
from support.served import Served
from support.visitor import seated

from companion.cards import GROUPS

KILLS = 8
NAMES = ["P1", "P2", "P3", "P4"]
REQUESTS = [
    f"{asker} asks {asked} for {group.code}: {count}"
    for count, (asker, asked), group in product("012", permutations(NAMES, 2), GROUPS)
]


class Write(NamedTuple):
    id: str
    op: str
    fields: dict[str, str]
    entries: dict[str, str]
    """The writer's own entries once this has landed, by id."""


class Writer:
    """Logs, edits and undoes its own requests, and after a failure sends the same write again.

    The first phone at a table adds turns. The second inserts them in front of the table's first entry, so
    that two phones' entries are never taken for one turn.
    """

    def __init__(self, visitor, seat, first_entry):
        self.visitor, self.seat, self.first_entry = visitor, seat, first_entry
        self.mine = REQUESTS[seat::2]
        self.unused, self.rng = iter(self.mine), Random(seat)
        self.acknowledged, self.undoable, self.refused = [], [], []
        self.unanswered = None

    @property
    def entries(self):
        return self.undoable[-1].entries if self.undoable else {}

    def _next_write(self):
        write_id = f"{self.seat}.write-{len(self.acknowledged):04}"
        op = self.rng.choice(("add", "add", "edit", "undo")) if len(self.undoable) > 1 else "add"
        if op == "undo":
            return Write(write_id, op, {"target": self.undoable[-1].id}, self.undoable[-2].entries)
        text = next(self.unused)
        if op == "edit":
            target = self.rng.choice(list(self.entries))
            return Write(write_id, op, {"text": text, "target": target}, self.entries | {target: text})
        entries = self.entries | {write_id: text}
        if self.seat:
            return Write(write_id, "insert", {"text": text, "target": self.first_entry}, entries)
        return Write(write_id, op, {"text": text, "after": [self.first_entry, *self.entries][-1]}, entries)

    def send(self):
        write = self.unanswered = self.unanswered or self._next_write()
        reply = self.visitor.write(write.op, id=write.id.partition(".")[2], **write.fields)
        if reply.status != 200:
            self.refused.append(reply.text)
            raise OSError
        self.acknowledged.append(write)
        self.undoable = self.undoable[:-1] if write.op == "undo" else [*self.undoable, write]
        self.unanswered = None

    def run(self):
        with suppress(OSError, http.client.HTTPException):
            for _ in range(40):
                self.send()

    def check(self):
        """The backup lists the writes themselves: in a record, a lost entry would hide its lost undo."""
        assert self.refused == []
        stored = re.findall(rf'"id": ?"({self.seat}\.write-\d+)"', self.visitor.get("/backup").text)
        landed = self.acknowledged
        if self.unanswered and self.unanswered.id in stored:
            landed = [*landed, self.unanswered]
        assert stored == [write.id for write in landed]
        entries = landed[-1].entries if landed else {}
        assert [line for line in self.visitor.record() if line in self.mine] == list(entries.values())


def table_of_writers(server):
    phones = seated(server.address, 2, names=NAMES, level="notebook")
    first_entry = phones[0].log("P1 seeks KS: P2").facts["after"]
    return [Writer(phone, seat, first_entry) for seat, phone in enumerate(phones)]


@pytest.mark.slow
def test_every_acknowledged_write_is_there_once_and_every_other_is_whole_or_absent(tmp_path):
    rng, interrupted = Random(4), 0
    with Served(tmp_path / "data") as server:
        writers = [*table_of_writers(server), *table_of_writers(server)]

        def acknowledged():
            return [write.op for writer in writers for write in writer.acknowledged]

        for _ in range(KILLS):
            wanted = len(acknowledged()) + rng.randint(4, 14)
            threads = [threading.Thread(target=writer.run) for writer in writers]
            for thread in threads:
                thread.start()
            while len(acknowledged()) < wanted and any(map(threading.Thread.is_alive, threads)):
                time.sleep(0.001)
            time.sleep(rng.random() / 100)
            server.kill()
            for thread in threads:
                thread.join()
            server.start()
            for writer in writers:
                writer.visitor.connection.close()
                writer.check()
                interrupted += writer.unanswered is not None
        for writer in writers:
            writer.send()
            writer.check()
    assert interrupted >= KILLS
    assert set(acknowledged()) == {"add", "insert", "edit", "undo"}
    console = server.console.read_text(errors="replace")
    phones = [writer.visitor for writer in writers]
    assert not any(token in console for phone in phones for token in (phone.table, phone.csrf, phone.cookie))
