"""Polls that wait for news, at the real server; and the waiting room, on a clock of the test's own."""

import http.client
import re
import select
import socket
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect
from support.served import Served
from support.visitor import Visitor, seated

from companion.commands import waiting_room
from companion.commands.serve import THREADS
from companion.commands.waiting_room import HOLD_SECONDS, SLOW, WRITES_AT_ONCE, Poll, WaitingRoom
from companion.web.access import CONNECTED_SECONDS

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


@pytest.mark.parametrize("version", ["1.1", "1.0"], ids=["a browser", "nginx"])
def test_more_polls_than_threads_are_held_and_all_get_the_news(served, version):
    ann, bob = seated(served.address, 2)
    stamp = bob.get("board").facts["stamp"]
    polls = [Held(served, bob, version, stamp=stamp) for _ in range(THREADS + 6)]
    polls.pop(0).socket.close()
    assert not polls[-1].is_answered()
    ann.log(TURN)
    assert all("for the 5s" in poll.answer()[1] for poll in polls)
    assert "Traceback" not in served.console.read_text()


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
    stamp = re.search(r'"stamp":"([^"]+)', Held(served, bob, stamp="old").answer()[1])[1]
    poll = None if early else Held(served, bob, stamp=stamp)
    assert early or not poll.is_answered()
    ann.log(TURN)
    assert "for the 5s" in (poll or Held(served, bob, stamp=stamp)).answer()[1]


def test_only_the_same_poll_of_the_same_phone_is_held_without_a_look(served):
    ann, bob = seated(served.address, 2)
    stamp = re.search(r'"stamp":"([^"]+)', Held(served, bob, stamp="old").answer()[1])[1]
    assert '"tab":"log"' in Held(served, bob, stamp=f"{stamp}&tab=log").answer()[1]
    assert '"seat":0' in Held(served, ann, stamp=stamp).answer()[1]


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


class Room:
    """Time goes in hundredths of a second, and a poll's look takes three."""

    def __init__(self, monkeypatch):
        self.now, self.room, self.resumed = 0, WaitingRoom(), []
        monkeypatch.setattr(waiting_room, "perf_counter", lambda: self.now / 100)

    def poll(self, table_id):
        poll = Poll(table_id, "bob", lambda: self.resumed.append((poll, self.now)), HOLD_SECONDS)
        self.room.enter(poll, self.now / 100)
        return poll


@pytest.mark.parametrize("seed", range(5))
def test_changes_that_a_phone_cannot_see_do_not_move_the_end_of_its_poll(monkeypatch, seed):
    clock, changes = Room(monkeypatch), Random(seed).sample(range(1, 100 * HOLD_SECONDS), 30 * seed)
    poll, looks = clock.poll("table"), 0
    while not poll.over:
        clock.now += 1
        if clock.now in changes:
            clock.room.changed("table", "ann")
        if clock.resumed and clock.resumed[0][1] == clock.now - 3:
            looks += 1
            clock.room.enter(poll, clock.resumed.pop(0)[1] / 100)
        if clock.now % 25 == 0:
            clock.room.tick()
    assert 0 <= clock.now - 100 * HOLD_SECONDS < 3  # At most the rest of a look.
    assert (looks > 0) == bool(changes)
    assert HOLD_SECONDS + 1 < CONNECTED_SECONDS


def test_a_change_while_a_poll_was_looking_is_not_missed(monkeypatch):
    clock = Room(monkeypatch)
    clock.room.changed("table", "ann")
    poll = clock.poll("table")
    assert clock.resumed == [(poll, 0)] and not poll.over


def test_a_slow_board_does_not_hold_up_another_table(monkeypatch):
    clock = Room(monkeypatch)
    slow, other = clock.poll("slow"), clock.poll("other")
    clock.room.changed("slow", "ann")
    clock.room.changed("other", "ann")
    assert clock.resumed == [(slow, 0)]
    clock.now = round(100 * clock.room.hurry()) + 1
    clock.room.hurry()
    assert clock.resumed[1:] == [(other, clock.now)]


def test_writes_go_ahead_of_boards_a_few_at_a_time(monkeypatch):
    clock, begun = Room(monkeypatch), []
    first, second = clock.poll("table"), clock.poll("table")
    clock.room.changed("table", "ann")
    for write in range(5):
        clock.room.write(write, partial(begun.append, write))
    clock.room.leave(first)
    for write in range(5):
        assert begun == [*range(min(5, write + WRITES_AT_ONCE))] and clock.resumed == [(first, 0)]
        clock.room.leave(write)
    assert clock.resumed[1:] == [(second, 0)]


def test_neither_endless_nor_slow_writes_stop_the_rest(monkeypatch):
    clock, begun = Room(monkeypatch), []
    polls = [clock.poll("table") for _ in range(3)]
    for write in range(100):
        clock.room.write(write, partial(begun.append, write))
    clock.room.changed("table", "ann")
    for _ in polls[1:]:
        clock.now += round(100 * SLOW) + 1
        clock.room.hurry()
    assert [poll for poll, _ in clock.resumed] == polls and len(begun) == 3 * WRITES_AT_ONCE
