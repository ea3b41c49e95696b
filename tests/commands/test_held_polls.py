"""Polls that wait for news: at the real server, and on a clock of the test's own."""

import http.client
import os
import select
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from math import inf
from random import Random
from threading import Event

import pytest
from playwright.sync_api import expect
from support.served import Served, wait_for
from support.visitor import Reply, Visitor, seated

from companion.commands.serve import FREE_THREADS
from companion.jobs.slow_work import MOST_JOBS
from companion.printing.pdf_maker import MAX_JOBS
from companion.web import held_polls
from companion.web.access import CONNECTED_SECONDS
from companion.web.held_polls import (
    HANG_UP_SECONDS,
    HOLD_SECONDS,
    PLACE_KEPT_SECONDS,
    TURN_SECONDS,
    HeldPolls,
)

TURN = "P1 asks P2 for set 5: 0"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("held") / "data") as server:
        yield server


class Held:
    def __init__(self, served, visitor, version="1.1", page="board", stamp=None):
        path = visitor.url(f"{page}?wait=1&stamp={stamp or visitor.get('board').facts['stamp']}")
        self.socket = socket.create_connection(("127.0.0.1", served.port), 60)
        head = f"GET {path} HTTP/{version}\r\nHost: 127.0.0.1\r\nCookie: {visitor.cookie}\r\n\r\n"
        self.socket.sendall(head.encode())

    def is_answered(self):
        return bool(select.select([self.socket], [], [], 0.2)[0])

    def answer(self):
        with self.socket:
            reply = http.client.HTTPResponse(self.socket)
            reply.begin()
            return reply, reply.read().decode()


def facts_in(poll):
    reply, text = poll.answer()
    return Reply(reply.status, reply.headers, text.encode()).facts


@pytest.mark.parametrize("version", ["1.1", "1.0"], ids=["a browser", "nginx"])
def test_polls_are_held_and_all_get_the_news_though_one_hangs_up(served, version):
    ann, *others = seated(served.address, 4)
    polls = [Held(served, each, version) for each in others]
    assert not polls[0].is_answered()
    polls.pop(0).socket.close()
    assert not any(poll.is_answered() for poll in polls)
    ann.log(TURN)
    assert all("for the 5s" in poll.answer()[1] for poll in polls)
    assert "Traceback" not in served.console.read_text()


def test_a_phone_that_hangs_up_can_be_held_again_long_before_its_poll_would_have_ended(served):
    _, bob = seated(served.address, 2)
    first = Held(served, bob)
    assert not first.is_answered()
    assert Held(served, bob).answer()[0].getheader("X-Unchanged"), "a phone has only one thread"
    first.socket.close()
    until = time.monotonic() + HOLD_SECONDS - 2
    while True:
        again = Held(served, bob)
        with again.socket:
            if not again.is_answered():
                break
    assert time.monotonic() < until


def test_past_the_pool_a_poll_is_answered_at_once_and_writes_and_pages_go_on(tmp_path):
    small_pool = "from companion.commands import serve; serve.HELD_POLLS, serve.FREE_THREADS = 2, 1"
    served = Served(tmp_path / "data")
    command = [sys.executable, "-c", f"{small_pool}; import companion.__main__"]
    place = ["--host", "127.0.0.1", "--port", str(served.port), "--data", served.data]
    with served.console.open("wb") as console:
        process = subprocess.Popen([*command, *place], stdin=subprocess.DEVNULL, stdout=console)
    try:
        wait_for(served.port, process, served.console)
        ann, bob, cy, dee = seated(served.address, 4)
        polls = [Held(served, bob), Held(served, cy)]
        assert not any(poll.is_answered() for poll in polls)
        assert Held(served, dee).answer()[0].getheader("X-Unchanged")
        assert ann.get("table").status == 200
        ann.log("P1 knows P2 lacks 2S")
        assert not any(poll.is_answered() for poll in polls)
        stamp = dee.get("board").facts["stamp"]
        ann.log(TURN)
        assert all("for the 5s" in poll.answer()[1] for poll in (*polls, Held(served, dee, stamp=stamp)))
    finally:
        process.kill()
        process.wait()


def test_slow_work_and_printing_leave_threads_for_taps_beside_a_full_pool():
    assert FREE_THREADS > 2 * (MOST_JOBS + MAX_JOBS)


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
def test_stopping_the_app_answers_its_held_polls(tmp_path):
    with Served(tmp_path / "data") as served:
        poll = Held(served, Visitor(served.address).start())
        assert not poll.is_answered()
        served.process.send_signal(signal.SIGTERM)
        assert poll.answer()[0].getheader("X-Unchanged")
        assert served.process.wait() == 0
    assert "still running" not in served.console.read_text()


def test_a_hidden_action_answers_nobody_but_its_writer(served):
    ann, bob = seated(served.address, 2)
    anns, bobs = Held(served, ann), Held(served, bob)
    assert not anns.is_answered()
    ann.log("P1 knows P2 lacks 2S")
    reply, text = anns.answer()
    assert (reply.status, reply.getheader("X-Unchanged"), text) == (200, "1", "")
    assert reply.getheader("X-Companion") == "1"
    assert not bobs.is_answered()
    ann.log(TURN)
    assert "for the 5s" in bobs.answer()[1]


@pytest.mark.parametrize("early", [True, False], ids=["news before it", "news after it"])
def test_the_poll_that_follows_a_board_misses_nothing(served, early):
    ann, bob = seated(served.address, 2)
    stamp = facts_in(Held(served, bob, stamp="old"))["stamp"]
    poll = None if early else Held(served, bob, stamp=stamp)
    assert early or not poll.is_answered()
    ann.log(TURN)
    assert "for the 5s" in (poll or Held(served, bob, stamp=stamp)).answer()[1]


def test_a_stamp_holds_no_poll_for_another_tab_or_another_seat(served):
    ann, bob = seated(served.address, 2)
    stamp = facts_in(Held(served, bob, stamp="old"))["stamp"]
    assert facts_in(Held(served, bob, stamp=f"{stamp}&tab=log"))["tab"] == "log"
    assert facts_in(Held(served, ann, stamp=stamp))["seat"] == 0


def test_the_table_page_hears_of_a_knock_and_every_page_of_the_end(served):
    ann, bob = seated(served.address, 2)
    ann.log(TURN)
    seats = Held(served, ann, page="seats", stamp=ann.get("table").all(r"seats\?stamp=(\w+)")[0])
    assert not seats.is_answered()
    Visitor(served.address).ask_for(ann, 2)
    assert 'name="knock"' in seats.answer()[1]
    bobs = Held(served, bob)
    assert not bobs.is_answered()
    ann.post("delete")
    assert bobs.answer()[0].status == 404


def test_a_poll_that_does_not_ask_to_wait_is_answered_and_so_is_any_under_another_server(served, ann):
    for visitor, query in ((Visitor(served.address).start(), {}), (ann, {"wait": 1})):
        reply = visitor.get("board", stamp=visitor.get("board").facts["stamp"], **query)
        assert (reply.status, reply.headers["X-Unchanged"], reply.data) == (200, "1", b"")


def test_a_page_is_quiet_until_there_is_news_and_outlasts_a_restart(served, new_phone):
    ann, phone, polls = Visitor(served.address).start(), new_phone(served.address), []
    bob = Visitor(served.address)
    bob.ask_for(ann, 1)
    name, value = bob.cookie.split("=", 1)
    phone.context.add_cookies([{"name": name, "value": value, "url": served.address}])
    phone.page.on("request", lambda request: "/board" in request.url and polls.append(request))
    phone.visit(bob.url(""))
    phone.page.wait_for_timeout(2000)
    assert 0 < len(polls) <= 2
    ann.log(TURN)
    expect(phone.page.locator("#echo")).to_contain_text("for the 5s")
    served.kill()
    expect(phone.page.locator("#connection")).to_be_visible()
    served.start()
    expect(phone.page.locator("#connection")).to_be_hidden()
    ann.connection.close()
    ann.log("P2 asks P3 for set 6: 0")
    expect(phone.page.locator("#echo")).to_contain_text("for the 6s")


class Clock:
    """Runs one poll at a time, in hundredths of a second. Things happen at set moments while it waits."""

    def __init__(self, monkeypatch, places=1):
        self.now, self.looks, self.due, self.polls = 0, 0, {}, HeldPolls(places)
        monkeypatch.setattr(held_polls, "monotonic", lambda: self.now / 100)
        waking = type("OnThisClock", (Event,), {"wait": lambda event, seconds: self._wait(event, seconds)})
        monkeypatch.setattr(held_polls, "_Poll", lambda poll=held_polls._Poll: poll(waking()))

    def _tick(self):
        self.now += 1
        self.due.pop(self.now, lambda: None)()

    def _wait(self, event, seconds):
        until = self.now + max(1, round(100 * seconds))
        while not event.is_set() and self.now < until:
            self._tick()
        return event.is_set()

    def change(self, moment, table_id="table", by_phone="ann"):
        self.due[moment] = lambda: self.polls.changed(table_id, by_phone)

    def poll(self, phone="bob", news_at=inf, hang_up_at=inf):
        """Gives the answer and its time. A look takes 3, and sees the table as it was at its start."""

        def has_news():
            began, self.looks = self.now, self.looks + 1
            for _ in range(3):
                self._tick()
            return began >= news_at

        start = self.now
        answer = self.polls.wait("table", phone, has_news, lambda: "board", lambda: self.now >= hang_up_at)
        return answer == "board", self.now - start


@pytest.mark.parametrize("seed", range(5))
def test_changes_that_a_phone_cannot_see_do_not_move_the_end_of_its_poll(monkeypatch, seed):
    clock = Clock(monkeypatch)
    for moment in Random(seed).sample(range(1, 100 * HOLD_SECONDS), 30 * seed):
        clock.change(moment)
    news, took = clock.poll()
    assert not news and 0 <= took - 100 * HOLD_SECONDS < 3  # At most the rest of a look.
    assert (clock.looks > 1) == bool(seed)
    assert HOLD_SECONDS + 1 < CONNECTED_SECONDS


@pytest.mark.parametrize("moment", [0, 1, 150], ids=["before it had a place", "during a look", "later"])
def test_no_change_is_missed(monkeypatch, moment):
    clock = Clock(monkeypatch)
    clock.change(moment)
    news, took = clock.poll(news_at=moment)
    assert news and took <= moment + 6


def test_another_tables_change_costs_no_look(monkeypatch):
    clock = Clock(monkeypatch)
    clock.change(100, "other", "bob")
    assert clock.poll() == (False, 100 * HOLD_SECONDS) and clock.looks == 1


def test_a_hang_up_frees_the_thread_soon(monkeypatch):
    assert Clock(monkeypatch).poll(hang_up_at=50)[1] <= 50 + 100 * HANG_UP_SECONDS


def test_a_hidden_action_frees_no_place_for_a_neighbour_but_leaving_does(monkeypatch):
    clock = Clock(monkeypatch)
    clock.change(100, by_phone="ann")
    assert clock.poll("ann") == (False, 100)
    assert clock.poll("bob") == (False, 0)
    assert clock.poll("ann") == (False, 100 * HOLD_SECONDS)
    clock.now += 100 * PLACE_KEPT_SECONDS
    assert clock.poll("bob") == (False, 100 * HOLD_SECONDS)


def test_once_stopped_nothing_is_held(monkeypatch):
    clock = Clock(monkeypatch)
    clock.due[100] = clock.polls.stop
    assert [clock.poll(), clock.poll()] == [(False, 100), (False, 0)]


def test_a_slow_board_holds_up_another_table_for_one_turn_only():
    polls, drawing, finish, start = HeldPolls(2), Event(), Event(), time.monotonic()

    def slow_board():
        drawing.set()
        return finish.wait(60) and "slow"

    with ThreadPoolExecutor() as threads:
        slow = threads.submit(polls.wait, "slow", "bob", lambda: True, slow_board, lambda: False)
        assert drawing.wait(60)
        drawn_at = polls.wait("other", "cy", lambda: True, time.monotonic, lambda: False)
        assert drawn_at >= start + TURN_SECONDS and not slow.done()
        finish.set()
    assert slow.result() == "slow"
