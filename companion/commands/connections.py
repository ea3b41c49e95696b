"""Runs waitress so that a quiet connection costs nothing, whether it is idle or holds a poll.

Its own loop asks every connection what it wants at every turn, which with a thousand phones is most of the
server's work. This one asks only those that something has happened to.
"""

import gc
import re
import selectors
import sys
from collections import deque
from contextvars import ContextVar
from functools import partial
from math import inf
from threading import Lock
from time import perf_counter
from typing import Any, NamedTuple, NoReturn

from waitress import wasyncore
from waitress.task import WSGITask

from companion.commands.large_requests import Channel
from companion.commands.waiting_room import HOLD_SECONDS, Poll, WaitingRoom, next_tick
from companion.plumbing.recent_cache import RecentCache
from companion.web.held_polls import HOLDER, UNCHANGED, poll_key

_WAITS = re.compile("(^|&)wait=")
_ASK_ALL_SECONDS = 5
"""Waitress marks connections that have timed out, and tells nobody."""
_FRESH_SECONDS = 1
"""Only a look counts as hearing from a phone, so this plus a hold is under `access.CONNECTED_SECONDS`."""
_following: ContextVar[list["_Connection"] | None] = ContextVar("following", default=None)
"""While a thread is done with one request: room for its next."""


class _Shown(NamedTuple):
    table_id: str
    phone: str
    looked_at: float


class _Held(BaseException):
    """Passes through Flask and waitress, which leaves the request at the head of its connection's queue."""


class _Task(WSGITask):  # type: ignore[misc]
    def execute(self) -> None:
        if self.channel.poll and self.channel.poll.over:
            self.response_headers += UNCHANGED.items()
            self.complete, self.content_length = True, 0
        else:
            self.get_environment()[HOLDER] = self.channel
            super().execute()


class _Connection(Channel):
    task_class = _Task
    poll: Poll | None = None
    """The request being served, if it has been held."""
    waiting = False
    """Its request is in the waiting room."""
    _looked_at = -inf

    def __init__(self, loop: "Loop", *arguments: Any, **options: Any) -> None:
        self._loop = loop
        super().__init__(*arguments, **options)
        loop.stirred.append(self)

    def del_channel(self, map: object = None) -> None:
        with self._loop.watching:
            self._loop.watch(self, 0)
            super().del_channel(map)

    def readable(self) -> bool:
        """A held connection is listened to, so that no board is drawn for a phone that has hung up."""
        held = self.waiting and self.poll is not None
        return (held and len(self.requests) == 1 and self.request is None) or super().readable()

    def writable(self) -> bool:
        """A thread sends its own answer, unless that is huge. The loop would only spin, waiting to help."""
        served = self.requests and not self.waiting
        return super().writable() and not (
            served and self.total_outbufs_len <= self.adj.outbuf_high_watermark
        )

    def hold(self, table_id: str, phone: str) -> NoReturn:
        self.poll = self.poll or self._new_poll()
        self.poll.table_id, self.poll.phone = table_id, phone
        raise _Held

    def _new_poll(self) -> Poll:
        return Poll("", "", self._resume, next_tick() + HOLD_SECONDS)

    def expect(self, key: bytes, table_id: str, phone: str) -> None:
        self._loop.shown.put(key, _Shown(table_id, phone, self._looked_at))

    def changed(self, table_id: str, by_phone: str) -> None:
        self._loop.room.changed(table_id, by_phone)

    def arrive(self) -> None:
        """With a whole request, which has no thread yet."""
        request, self.poll = self.requests[0], None
        method = "" if request.error else request.command
        if method == "GET" and _WAITS.search(request.query):
            self.poll, self.waiting = self._new_poll(), True
            self._seat(self.poll, poll_key(request.headers.get("COOKIE", ""), request.path, request.query))
        elif method == "POST" and request.path.endswith("/write"):
            self.waiting = True
            self._loop.room.write(request, self._resume)
        else:
            self._resume()

    def _seat(self, poll: Poll, key: bytes) -> None:
        """The poll that follows a board needs no first look. Any other may draw one, so it queues."""
        shown = self._loop.shown.get(key)
        if shown and shown.looked_at > perf_counter() - _FRESH_SECONDS:
            poll.table_id, poll.phone = shown.table_id, shown.phone
            self._loop.room.enter(poll, shown.looked_at)
        else:
            self._loop.room.queue(poll)

    def service(self) -> None:
        """Goes on to whichever request this one makes way for: that is quicker than waking a thread."""
        turn = [self]
        while turn:
            turn.pop()._serve(turn)

    def _serve(self, following: list["_Connection"]) -> None:
        self._looked_at, running = perf_counter(), self.poll or self.requests[0]
        try:
            super().service()
            make_way = partial(self._loop.room.leave, running)
        except _Held:
            assert self.poll
            self.waiting = True
            make_way = partial(self._loop.room.enter, self.poll, self._looked_at)
        token = _following.set(following)
        try:
            make_way()
        finally:
            _following.reset(token)

    def _resume(self) -> None:
        self.waiting = False
        self._loop.stirred.append(self)
        following = _following.get()
        if following is None or following:
            self.server.task_dispatcher.add_task(self)
        else:
            following.append(self)


def _tune_python() -> None:
    # Nearly all garbage is freed at once, and each search for the rest stops every table.
    gc.freeze()
    gc.set_threshold(5000, 20, 20)
    # A write lets go of Python a dozen times while it holds the database, and waits this long to get it back.
    sys.setswitchinterval(0.0005)


class Loop:
    def __init__(self) -> None:
        self.room = WaitingRoom()
        self.shown: RecentCache[_Shown] = RecentCache(1000)
        """The latest boards, by the poll that is to follow each."""
        self.stirred: deque[Any] = deque()
        """Connections that any thread wants looked at."""
        self.watching = Lock()
        """Just now and then, a connection is closed by the thread that serves it."""
        self._selector = selectors.DefaultSelector()
        self._watched: dict[Any, int] = {}
        self._lively: set[Any] = set()

    def watch(self, socket: Any, events: int) -> None:
        before = self._watched.pop(socket, 0)
        if before and before != events:
            self._selector.unregister(socket._fileno)
        if events:
            self._watched[socket] = events
            if before != events:
                self._selector.register(socket._fileno, events, socket)

    def _ask_the_lively(self) -> None:
        while self.stirred:
            self._lively.add(self.stirred.popleft())
        for socket in list(self._lively):
            if socket._fileno is None:
                self._lively.remove(socket)
                continue
            # Read first, since a thread that is still serving it may change what it wants.
            unserved = isinstance(socket, _Connection) and (socket.waiting or not socket.requests)
            writing = bool(socket.writable())
            self.watch(socket, selectors.EVENT_READ * socket.readable() | selectors.EVENT_WRITE * writing)
            if unserved and not writing:
                self._lively.remove(socket)

    def _turn(self, until: float) -> None:
        wait = min(self.room.hurry(), until - perf_counter())
        with self.watching:
            self._ask_the_lively()
        for key, events in self._selector.select(max(0, wait)):
            self._lively.add(key.data)
            for event, handle in (
                (selectors.EVENT_READ, wasyncore.read),
                (selectors.EVENT_WRITE, wasyncore.write),
            ):
                if events & event and key.data._fileno is not None:
                    handle(key.data)

    def loop(self, map: dict[int, Any], **_: object) -> None:
        """In place of `wasyncore.loop`."""
        _tune_python()
        asked_all = -inf
        while map:
            tick = next_tick()
            if tick > asked_all + _ASK_ALL_SECONDS:
                self._lively.update(map.values())
                asked_all = tick
            while perf_counter() <= tick:
                self._turn(tick)
            self.room.tick()


def install(server: Any) -> None:
    server.asyncore = Loop()
    server.add_task = _Connection.arrive
    server.channel_class = partial(_Connection, server.asyncore)
