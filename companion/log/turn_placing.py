"""Reads which turn a phone means, and finds it in the log if another phone has logged it already.

A phone means a player's next turn after all that it had seen or sent; or, if it fills a gap, their turn
between two entries. That is stored with the turn, and `turn_order.py` works out the order from it.
"""

from dataclasses import dataclass, replace
from typing import Any

from companion.log.actions import Action
from companion.log.replay import Log, Row, request_in
from companion.log.turn_order import CLOCK_SLACK, Event
from companion.record import Record

_LOGGING = ("add", "same", "dispute")
"""The kinds of public action by which a phone logs an entry."""


@dataclass(frozen=True)
class Place:
    """Where in the hand a phone means an entry to be."""

    after: tuple[str, ...]
    """The ids of the actions that logged the last things that the phone knew of."""
    before: str = ""
    """The entry that came next, if this one fills a gap."""
    begun: int = 0
    """When the phone began to enter it, in milliseconds; 0 if that says nothing of when it happened."""

    def given_to(self, action: Action) -> Action:
        return replace(action, after=" ".join(self.after), before=self.before, begun=self.begun)


class Placer:
    """Places one public entry, going by the public entries alone, so that every phone gets one order."""

    def __init__(self, log: Log, entry: Any) -> None:
        self.log, self.entry, self.rules = log, entry, log.game.rules
        self.actor = self.rules.actor(entry)
        self.order = log.turn_order

    def next_after(self, seen: str, begun: int) -> Place:
        """The place after the last entry that the phone had seen, and after the last that it has sent."""
        log = self.log
        own = (
            each.id
            for each in reversed(log.actions.values())
            if each.by == log.header.me and each.kind in _LOGGING and self._is_in_order(each)
        )
        known = dict.fromkeys((seen, next(own, "")))
        return Place(tuple(filter(log.event_of, known)), begun=begun)

    def _is_in_order(self, action: Action) -> bool:
        """Whether an action stands, and logged a public entry as the next thing to happen."""
        placed = action.kind == "add" or action.after is not None
        return placed and not (action.hidden or action.before) and self.log.stands(action)

    def in_front_of(self, following: Row, seen: str) -> Place:
        """The place in front of an entry, and after the one that the phone saw there."""
        earlier = [row.id for row in self.log.places[: self.log.place_of(following)] if row.public]
        if seen not in earlier:
            # The phone saw the gap among its own unsent turns, or did not say what it saw.
            known = self.log.event_of(following.id)
            standing = [each for each in earlier if known and self._leads_to(each, [known])]
            seen = standing[-1] if standing else ""
        return Place((seen,) if seen else (), following.id)

    def brought_forward(self, place: Place, seen_at_the_end: str) -> Place:
        """The place of a half-entered turn that was left lying while its phone watched a round go by."""
        later = self.next_after(seen_at_the_end, 0)
        was, now = self._events(place), self._events(later)
        # Turns from before it was begun do not count: they only arrived late, as a connection came back.
        turns = (
            each for each in self.order.events if each.seat is not None and not 0 < each.begun < place.begun
        )
        watched = [
            each for each in turns if self.order.leads_to(each, now) and not self.order.leads_to(each, was)
        ]
        if not self._is_a_round([each for each in watched if each.seat != self.actor]):
            return place
        if any(each.seat == self.actor for each in watched):
            return later
        # The turn that it was begun for is still missing. Dated now, it is put to the table.
        return replace(place, begun=max(each.begun for each in watched) + 2 * CLOCK_SLACK)

    def just_skipped(self) -> Row | None:
        """The last turn, if it skipped this player and they are not up again."""
        log = self.log
        number, row = next(
            (each for each in [*enumerate(log.rows, 1)][::-1] if log.is_turn(each[1])), (0, None)
        )
        skipped = self.actor in log.standing.skipped.get(number, ()) and self.actor != log.standing.turn
        return row if skipped else None

    def _events(self, place: Place) -> list[Event]:
        return [event for each in place.after if (event := self.log.event_of(each))]

    def _leads_to(self, action_id: str, later: list[Event]) -> bool:
        event = self.log.event_of(action_id)
        return event is not None and self.order.leads_to(event, later)

    def _others(self) -> list[Event]:
        """The other players' turns, in order."""
        return [each for each in self.order.events if each.seat not in (None, self.actor)]

    def _is_a_round(self, turns: list[Event]) -> bool:
        """Whether these other players' turns are enough for this player to be up again."""
        still_in = len(self.log.header.players) - len(self.log.standing.out)
        return len({each.seat for each in turns}) >= max(1, still_in - 1)

    def known_view(self, place: Place) -> Record[Any]:
        """The writer's own secrets, and the public entries that it knew to have come before this one."""
        known = self._events(place)
        rows = zip(self.log.rows, self.log.view.lines, strict=True)
        lines = (line for row, line in rows if not row.public or self._leads_to(row.id, known))
        return Record(self.log.header, tuple(lines))

    def first_surely_later(self, place: Place) -> Row | None:
        """The first entry that surely came after this one. Whoever was out by then may have been out here."""
        for row in self.log.rows:
            event = self.log.event_of(row.id)
            by_the_clock = event and place.begun and event.begun > place.begun + CLOCK_SLACK
            if row.id == place.before or (by_the_clock and not self._leads_to(row.id, self._events(place))):
                return row
        return None

    def same_turn(self, place: Place) -> Row | None:
        """This turn as another phone logged it, whether or not the answers agree."""
        mine = self._wording(self.entry)
        request = request_in(mine)
        following = [event] if (event := self.log.event_of(place.before)) else []
        found = []
        for event in self.order.events:
            theirs = event.seat == self.actor and self.log.header.me not in event.writers
            if not theirs or (following and self.order.leads_to(following[0], [event])):
                continue
            row = self.log.by_id[event.id]
            same_move = request_in(row.public) == request if request else row.public == mine
            if same_move and self._could_be(event, place, is_request=bool(request)):
                found.append(row)
        return next(filter(self.agrees_with, found), found[0] if found else None)

    def agrees_with(self, row: Row) -> bool:
        """Whether a row says in public just what this entry does."""
        return self._wording(self.log.entry(row.public)) == self._wording(self.entry)

    def _could_be(self, event: Event, place: Place, is_request: bool) -> bool:
        """Whether the same move by the same player is this turn, and not one that they made again.

        Nobody repeats a request within a round, and a slow phone may have seen it arrive. A move such as a
        pass does recur, so no other turn may lie between the two.
        """
        known, events = self._events(place), self.order.events
        if self.order.leads_to(event, known):
            later = set(events[events.index(event) :])
            between = [each for each in self._others() if each in later and self.order.leads_to(each, known)]
            return not (self._is_a_round(between) if is_request else between)
        first, last = sorted((event.begun, place.begun))
        return is_request or not (first and any(first < each.begun < last for each in self._others()))

    def without_later(self, place: Place, row: Row) -> Place:
        """The place less what the phone had seen after this very turn, which it was slow to log."""
        event = self.log.event_of(row.id)
        if event and self.order.leads_to(event, self._events(place)):
            return Place(())
        return place

    def _wording(self, entry: Any) -> str:
        """An entry's public part, read at the end of the log, since phones may differ on who is out."""
        notation, shown = self.log.game.notation, self.rules.public(entry, self.log.header)
        return notation.write(notation.spell_out([*self.log.view.entries, shown])[-1], self.log.unnamed)
