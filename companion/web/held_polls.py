"""Holds a poll that finds nothing new, on its own thread, until its table changes or some seconds pass.

A change only makes the poll look again, and it goes on waiting if its phone can see no difference. So an
action that is hidden from a seat changes neither the answer nor when it comes. Only `companion serve` has
threads to spare for this. Under any other server a poll is answered at once.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Condition, Event, Lock
from time import monotonic

from flask import Flask, Response, current_app, g, has_request_context, request

from companion.web import access

HOLD_SECONDS = 8
"""The longest hold. It is under `access.CONNECTED_SECONDS`, so a waiting phone still counts as connected."""
HANG_UP_SECONDS = 1
"""How often a held poll checks that its phone is still on the line."""
PLACE_KEPT_SECONDS = 8
"""How long a phone keeps its place between polls."""
TURN_SECONDS = 0.25
"""How long one woken poll may keep the next from drawing its answer."""


@dataclass
class _Poll:
    """One poll that is being held."""

    woken: Event = field(default_factory=Event)
    dismissed: bool = False
    """Whether to answer "unchanged" now, without another look."""


class HeldPolls:
    """The polls that are waiting for news. There are only so many places, each for one phone at one table.

    A phone keeps its place from one poll to the next. Otherwise a hidden action, which ends its writer's
    poll, would free a place, and a neighbour could notice that their own poll was now being held.
    """

    def __init__(self, places: int) -> None:
        self._places = places
        self._lock = Lock()
        self._waiting: dict[tuple[str, str], _Poll] = {}
        self._kept_until: dict[tuple[str, str], float] = {}
        """The places of the phones that are between polls."""
        self._stopped = False
        self._turn = Condition()
        self._turn_ends = 0.0

    def wait(
        self,
        table_id: str,
        phone: str,
        has_news: Callable[[], bool],
        draw: Callable[[], str],
        hung_up: Callable[[], bool],
    ) -> str | None:
        """Waits until there is news, and draws it. None if none comes, and at once if there is no place."""
        place, until = (table_id, phone), monotonic() + HOLD_SECONDS
        poll = self._take(place)
        if poll is None:
            return None
        poll.woken.set()  # The table may have changed since the caller looked.
        try:
            while (left := until - monotonic()) > 0:
                woken = poll.woken.wait(min(left, HANG_UP_SECONDS))
                if woken:
                    poll.woken.clear()
                if poll.dismissed or hung_up():
                    break
                if woken and has_news():
                    with self._turn_to_draw():
                        return draw()
            return None
        finally:
            with self._lock:
                del self._waiting[place]
                self._kept_until[place] = monotonic() + PLACE_KEPT_SECONDS

    def _take(self, place: tuple[str, str]) -> _Poll | None:
        """Puts a new poll in the place. None if all are taken, or if the phone has a poll there already."""
        with self._lock:
            now = monotonic()
            self._kept_until = {
                other: until for other, until in self._kept_until.items() if other != place and until > now
            }
            full = len(self._waiting) + len(self._kept_until) >= self._places
            if full or self._stopped or place in self._waiting:
                return None
            return self._waiting.setdefault(place, _Poll())

    @contextmanager
    def _turn_to_draw(self) -> Iterator[None]:
        """Lets woken polls draw one at a time. Side by side they would be no sooner, and make writes late."""
        with self._turn:
            while (left := self._turn_ends - monotonic()) > 0:
                self._turn.wait(left)
            mine = self._turn_ends = monotonic() + TURN_SECONDS
        try:
            yield
        finally:
            with self._turn:
                if self._turn_ends == mine:
                    self._turn_ends = 0
                    self._turn.notify()

    def changed(self, table_id: str, by_phone: str = "") -> None:
        """Makes a table's polls look again. The writer's is dismissed, as its write brings the new board."""
        with self._lock:
            for (table, phone), poll in self._waiting.items():
                if table == table_id:
                    poll.dismissed |= phone == by_phone
                    poll.woken.set()

    def stop(self) -> None:
        """Answers every poll now and holds no more, so that the server need not wait for their threads."""
        with self._lock:
            self._stopped = True
            for poll in self._waiting.values():
                poll.dismissed = True
                poll.woken.set()


def answer(table_id: str, present_stamp: Callable[[], str], draw: Callable[[], str]) -> str | Response:
    """Answers a poll: with `draw` if its stamp is out of date, or else with "unchanged".

    One that asks to `wait` is first held, if this server can.
    """

    def has_news() -> bool:
        return present_stamp() != request.args.get("stamp")

    if has_news():
        return draw()
    polls: HeldPolls | None = current_app.extensions.get("held_polls")
    if polls and "wait" in request.args:
        hung_up = request.environ["waitress.client_disconnected"]
        if news := polls.wait(table_id, access.phone(), has_news, draw, hung_up):
            return news
    # Not 204, after which waitress closes the connection: every poll would then have to open another.
    return Response(headers={"X-Unchanged": "1", "HX-Reswap": "none"})


def install(app: Flask, places: int) -> HeldPolls:
    """Lets the app hold so many polls at once. It must be served by waitress, with more threads than that."""
    polls = app.extensions["held_polls"] = HeldPolls(places)

    def note_change(table_id: str) -> None:
        if has_request_context():
            g.setdefault("changed_tables", {})[table_id] = access.phone()
        else:
            polls.changed(table_id)

    @app.teardown_request
    def wake_polls(_: BaseException | None) -> None:
        """Wakes them only as the request ends, so that the writer's own board is drawn first."""
        for table_id, phone in g.pop("changed_tables", {}).items():
            polls.changed(table_id, phone)

    app.extensions["companion"].store.on_change = note_change
    return polls
