"""Kill the server during concurrent writes, again and again, and count what is there afterwards."""

import http.client
import itertools
import re
import threading
import time
from contextlib import suppress
from random import Random

from served import Served
from visitor import Visitor, seated

from companion.cards import GROUPS

KILLS = 12
SETUP = {"names": ["P1", "P2", "P3", "P4"], "level": "notebook"}


class Writer:
    """Logs requests that are all different, and after a failure sends the same write again."""

    def __init__(self, visitor, seat):
        self.visitor, self.asker = visitor, f"P{seat + 1} asks"
        asked = [f"P{other + 1}" for other in range(4) if other != seat]
        self.entries = (
            f"{self.asker} {whom} for {group.code}: {count}"
            for count, whom, group in itertools.product("012", asked, GROUPS)
        )
        self.acknowledged, self.unanswered, self.refused = [], None, []

    def send(self):
        text = self.unanswered = self.unanswered or next(self.entries)
        # Inserted rather than added, so that two phones' entries are never taken for one turn.
        reply = self.visitor.write("insert", id=re.sub(r"\W", "-", text), text=text, target=self.anchor)
        if reply.status != 200:
            self.refused.append(reply.text)
            raise OSError
        self.acknowledged.append(text)
        self.unanswered = None

    def run(self):
        with suppress(OSError, http.client.HTTPException):
            for _ in range(40):
                self.send()

    def stored(self):
        return [line for line in self.visitor.record() if line.startswith(self.asker)]


def test_every_acknowledged_entry_is_there_once_and_every_other_is_whole_or_absent(tmp_path):
    rng = Random(4)
    with Served(tmp_path / "data") as server:
        phones = [
            *seated(server.address, 3, **SETUP),
            Visitor(server.address).start(me=3, **SETUP),
        ]
        writers = [Writer(phone, number) for number, phone in enumerate(phones)]
        for phone in (phones[0], phones[3]):
            phone.log("P1 seeks KS: P2")
        for writer in writers:
            writer.anchor = writer.visitor.entry_ids()[0]
        interrupted = 0
        for _ in range(KILLS):
            wanted = sum(len(writer.acknowledged) for writer in writers) + rng.randint(2, 10)
            threads = [threading.Thread(target=writer.run) for writer in writers]
            for thread in threads:
                thread.start()
            while sum(len(each.acknowledged) for each in writers) < wanted and any(
                map(threading.Thread.is_alive, threads)
            ):
                time.sleep(0.001)
            time.sleep(rng.random() / 100)
            server.kill()
            for thread in threads:
                thread.join()
            server.start()
            for writer in writers:
                writer.visitor.connection.close()
                assert writer.refused == []
                assert writer.stored() in (writer.acknowledged, [*writer.acknowledged, writer.unanswered])
                interrupted += writer.unanswered is not None
        for writer in writers:
            writer.send()
            assert writer.stored() == writer.acknowledged
    assert interrupted >= KILLS
    console = server.console.read_text(errors="replace")
    assert not any(token in console for phone in phones for token in (phone.table, phone.csrf, phone.cookie))
