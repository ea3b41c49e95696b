"""Works out the order of a hand's public entries from what each phone knew when it logged them.

A phone says whose turn it logs, and which entries that came after. Turns that no phone has put in order are
dealt out by the seating: of those that could come next, the one whose player is soonest. So when an answer is
corrected, or the table settles a question, the later turns move by themselves.

Two things are left to the table. Two phones may have different turns for one place, and then the second is
held back. Or a turn may have been begun, by the clock, later than one that the seating puts after it: either
its phone was slow, or it had let a whole round go by.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate
from math import inf
from typing import Any

from companion.games import game_named
from companion.plumbing.once import once
from companion.record import Header, Record, Seat

CLOCK_SLACK = 500
"""Turns that were begun within so many milliseconds are not told apart by the clock."""
LATE_START = 8000
"""How long after the next turn was begun a phone may still be catching up on the one before."""


@dataclass(eq=False)
class Event:
    """A public entry, with all that bears on its place."""

    id: str
    entry: Any
    """None once it is deleted or undone. It still stands between what came before it and what came after."""
    seat: Seat | None
    """Whose turn it is, if it is a turn."""
    writers: set[Seat | None]
    """The seats whose phones logged it."""
    begun: int = 0
    """When a phone first began to enter it, in milliseconds; 0 if none said."""
    after: set["Event"] = field(default_factory=set)
    """The entries that are known to have come before it."""
    besides: set["Event"] = field(default_factory=set)
    """The rival turns of which the table has said that both happened."""


@lru_cache(maxsize=4096)
def _ends_the_hand(header: Header, entry: Any) -> bool:
    return game_named(header.game).rules.standing(Record(header).extended([entry])).ended


@lru_cache(maxsize=4096)
def _may_follow(header: Header, first: Any, second: Any) -> bool:
    """Whether the second turn may come straight after the first, with nobody skipped."""
    return not game_named(header.game).rules.standing(Record(header).extended([first, second])).skipped.get(2)


class TurnOrder:
    """The order of some events, which are given as they reached the server."""

    def __init__(self, header: Header, events: Sequence[Event]) -> None:
        self._header = header
        self.events: list[Event] = []
        """In their order. One that is held back comes straight after its rival."""
        self.held: dict[Event, Event] = {}
        """Each turn that is held back, with the turn that has its place."""
        self._arrival = {event: at for at, event in enumerate(events)}
        self._last_turn: Event | None = None
        self._waiting = {event: len(event.after) for event in events}
        self._followers: dict[Event, list[Event]] = {event: [] for event in events}
        for event in events:
            for earlier in event.after:
                self._followers[earlier].append(event)
        self._ready = [event for event in events if not event.after]
        while self._waiting:
            # If phones have said opposite things, nothing is ready, and the first to arrive goes first.
            self._ready = self._ready or [next(iter(self._waiting))]
            self._take_next()

    def _take_next(self) -> None:
        """Place the soonest of the events that are ready, and hold back any rivals for its place."""
        event = self._ready[0] if len(self._ready) == 1 else min(self._ready, key=self._how_soon)
        rivals = [other for other in self._ready if self._are_rivals(event, other)]
        self.held |= dict.fromkeys(rivals, event)
        if event.seat is not None:
            self._last_turn = event
        for each in (event, *rivals):
            self.events.append(each)
            self._ready.remove(each)
            del self._waiting[each]
            for follower in filter(self._waiting.__contains__, self._followers[each]):
                self._waiting[follower] -= 1
                if not self._waiting[follower] and follower not in self._ready:
                    self._ready.append(follower)

    def _how_soon(self, event: Event) -> tuple[int, ...]:
        """A key that sorts first whatever should come next. Nothing comes after the end of the hand."""
        header, last, arrival = self._header, self._last_turn, self._arrival[event]
        ends = event.entry is not None and _ends_the_hand(header, event.entry)
        if event.seat is None:
            return ends, -2, arrival
        previous = header.dealer if last is None or last.seat is None else last.seat
        seats_away = (event.seat - previous - 1) % len(header.players)
        if last and last.seat == event.seat and _may_follow(header, last.entry, event.entry):
            seats_away = -1
        # A turn that earns another comes before it, even if its phone was a little late.
        begun = event.begun - LATE_START * _may_follow(header, event.entry, event.entry)
        return ends, seats_away, begun, arrival

    def _are_rivals(self, first: Event, second: Event) -> bool:
        """Whether two phones have given different turns to one player, who can have had only one here."""
        return (
            first.seat is not None
            and first.seat == second.seat
            and first.writers.isdisjoint(second.writers)
            and not (first in second.besides or second in first.besides)
            and not _may_follow(self._header, first.entry, second.entry)
            and _ends_the_hand(self._header, first.entry) == _ends_the_hand(self._header, second.entry)
        )

    @once
    def _known_before(self) -> dict[Event, int]:
        """For each event, a bit for itself and for every event that is known to have come before it."""
        bits: dict[Event, int] = {}
        for event in self.events:
            bits[event] = 1 << self._arrival[event]
            for earlier in event.after:
                bits[event] |= bits.get(earlier, 0)
        return bits

    def leads_to(self, first: Event, later: Collection[Event]) -> bool:
        """Whether `first` is one of these events, or is known to have come before one of them."""
        return any(self._known_before[each] >> self._arrival[first] & 1 for each in later)

    def in_doubt(self) -> tuple[Event, Event] | None:
        """The first two turns, as they stand, that no phone has put in order and the clock would reverse."""
        turns = [each for each in self.events if each.seat is not None and each.begun]
        turns = [each for each in turns if each not in self.held]
        earliest_onward = [*accumulate((each.begun for each in reversed(turns)), min, initial=inf)][::-1]
        for at, first in enumerate(turns):
            if first.begun - CLOCK_SLACK > earliest_onward[at + 1]:
                for second in turns[at + 1 :]:
                    if first.begun - CLOCK_SLACK > second.begun and not self.leads_to(first, [second]):
                        return first, second
        return None
