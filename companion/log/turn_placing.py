"""Which turn of the hand a write is, when phones are out of step.

A phone's turn comes after all that the phone had seen or sent, and before all that it has still to send.
In that stretch of the log, it is a copy of one of its player's turns, or another version of one, or else it
takes the first place that the seating leaves for it. Turns of different players are never rivals.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from companion.errors import Illegal, Refused, Untimely
from companion.games.protocol import UNDECIDED, Standing
from companion.log.replay import Log, Row, request_in
from companion.record import Line, Record

MOST_TRIED = 80
"""The most places in the log that are tried for one turn. Each costs a replay of the hand."""
LATE_BY = 1
"""How many turns further off a gap may be than the player's next turn, and still be the one meant."""


@dataclass(frozen=True)
class Placing:
    kind: Literal["copy", "rival", "new"]
    row: Row | None
    """The turn that it repeats or contradicts; or the entry that it goes in front of, if any."""
    surely_before: Row | None = None
    """Whoever was out by here may have been out at this turn, so their silence is no answer."""


def _skips(standing: Standing) -> int:
    return sum(map(len, standing.skipped.values()))


class Placer:
    """For one turn. A place is an index into `rows`: the turn would go in front of that one."""

    def __init__(self, log: Log, entry: Any) -> None:
        self.log, self.entry, self.rules = log, entry, log.game.rules
        self.actor = self.rules.actor(entry)
        self.rows = [row for row in log.rows if row.public]
        self.end = len(self.rows)
        self.order = {action: at for at, action in enumerate(log.actions)}
        # Hidden entries are left out, so that every phone would choose the same place.
        self.lines = [line for row, line in zip(log.rows, log.view.lines, strict=True) if row.public]
        mine = (each for each in log.actions.values() if each.by == log.header.me and log.stands(each))
        self.claimed = {
            each.id if each.kind == "add" else each.target
            for each in mine
            if each.kind in ("add", "same", "edit", "dispute")
        }
        """The rows that this phone has already logged in one way or another."""

    def added(self, after: str, seen: str, ahead: Sequence[str]) -> Placing:
        """The phone had seen `after` when the turn was begun, and `seen` when it was finished."""
        begun = self._behind(after)
        finished = max(begun, self._behind(seen))
        own = (at for at, row in enumerate(self.rows, 1) if row.id in self.claimed and self.log.is_turn(row))
        start = max(begun, *own, 0)
        coming = self._wordings(ahead)
        wordings = self._wordings([row.public for row in self.rows[start:]]) if coming else []
        bounds = (at for at, text in enumerate(wordings, start) if request_in(text) and text in coming)
        stop = next(bounds, self.end)
        found = (
            self._unseen_copy(after, start)
            or self._repeated(start, stop + 1)
            or self._just_seen(begun, start)
            or self._ending()
        )
        if found:
            return found
        if any(self._player(at) != self.actor for at in range(start, finished)):
            start = min(finished, stop)  # A draft left lying: its writer watched play move on.
        if placing := self._within(start, stop, own_ahead=sum(map(self._is_own, coming))):
            return placing
        # A phone of release 1 sends no `seen`, and cannot say that it is filling a gap.
        if not seen and start == begun and stop == self.end and (late := self._late(start)) is not None:
            return self._new(late, late)
        return self._new(self._last_allowed(start, stop), stop)

    def inserted(self, anchor: Row, after: str) -> Placing:
        """In front of `anchor`, among whatever others have put there since the phone saw `after` there."""
        stop = self._behind(anchor.id) - 1
        start = self._behind(after)
        if not 0 < start <= stop:
            older = (at for at in range(stop) if self.order[self.rows[at].id] < self.order[anchor.id])
            start = max(older, default=-1) + 1
        placing = self._repeated(start, stop) or self._within(start, stop, own_ahead=self.end)
        return placing or self._new(stop, stop)

    def kept_beside(self, first: Row) -> Placing:
        """For a turn that was taken for a version of `first`, and proves to be another."""
        at = next(self._vacancies(self._behind(first.id), self.end), None)
        return self._new(self._last_allowed(0, self.end) if at is None else at, self.end)

    def _behind(self, row_id: str) -> int:
        """The place just after a row, even one that is gone."""
        row = self.log.by_id.get(row_id)
        upto = self.log.places[: self.log.place_of(row) + 1] if row else []
        return sum(bool(each.live and each.public) for each in upto)

    def _new(self, at: int, latest: int) -> Placing:
        return Placing("new", *(self.rows[each] if each < self.end else None for each in (at, latest)))

    def _player(self, at: int) -> object:
        return self.rules.actor(self.lines[at].entry) if self.log.is_turn(self.rows[at]) else "no turn"

    def _is_own(self, text: str) -> bool:
        return self.rules.actor(self.log.entry(text)) == self.actor

    def _wordings(self, texts: Sequence[str]) -> list[str]:
        """Public parts, all read at the end of the log, since phones may differ over who was out."""
        entries = []
        for text in texts:
            with suppress(Refused):
                entries.append(self.rules.public(self.log.entry(text), self.log.header))
        shown = [entry for entry in entries if entry is not None]
        notation = self.log.game.notation
        spelled = notation.spell_out([*self.log.view.entries, *shown])[len(self.log.rows) :]
        return [notation.write(entry, self.log.unnamed).removesuffix(UNDECIDED) for entry in spelled]

    def _theirs(self, start: int, stop: int) -> list[int]:
        """This player's turns that only other phones have logged."""
        places = range(start, min(stop, self.end))
        return [
            at for at in places if self._player(at) == self.actor and self.rows[at].id not in self.claimed
        ]

    def _unseen_copy(self, after: str, start: int) -> Placing | None:
        """Wherever it stands, since a phone that had lost count may have put it in the wrong round."""
        unseen = [
            at
            for at in self._theirs(0, self.end)
            if at >= start or self.order[self.rows[at].id] > self.order.get(after, -1)
        ]
        found = self._same_move([at for at in unseen if request_in(self.rows[at].public)], start)
        return found if found and found.kind == "copy" else None

    def _repeated(self, start: int, stop: int) -> Placing | None:
        return self._same_move(self._theirs(start, stop), start)

    def _same_move(self, theirs: list[int], start: int) -> Placing | None:
        """The same request is the same turn, whether or not the answers agree."""
        if not theirs:
            return None
        written = self.log.game.notation.write(self.entry, self.log.unnamed)
        mine, *others = self._wordings([written, *(self.rows[at].public for at in theirs)])
        if mine in others:
            at = theirs[others.index(mine)]
            if request_in(mine) or next(self._vacancies(start, at), at) == at:
                return Placing("copy", self.rows[at])
        asked = (at for at, text in zip(theirs, others, strict=True) if request_in(text) == request_in(mine))
        rival = next(asked, None) if request_in(mine) else None
        return None if rival is None else Placing("rival", self.rows[rival])

    def _just_seen(self, begun: int, start: int) -> Placing | None:
        """A slow phone may see a turn arrive, and log it all the same."""
        last = next((at for at in reversed(range(begun)) if self._player(at) == self.actor), None)
        if last is None or start > begun or self.rows[last].id in self.claimed:
            return None
        follows = all(self._player(at) == "no turn" for at in range(last + 1, begun))
        due = next(self._vacancies(begun, self.end), None) is not None
        if not follows and (due or not request_in(self.rows[last].public)):
            return None
        first = last
        while first and self._player(first - 1) == self.actor and request_in(self.rows[first - 1].public):
            first -= 1
        found = self._repeated(first, last + 1)
        if found and found.kind == "copy":
            return found
        return None if due else found or (Placing("rival", self.rows[last]) if follows else None)

    def _ending(self) -> Placing | None:
        """What ends an undecided turn goes straight after it, whatever has been logged since."""
        at = max((at + 1 for at in range(self.end) if self._player(at) == self.actor), default=0)
        if not (at and self.rows[at - 1].public.endswith(UNDECIDED) and self._fits(at)):
            return None
        ended = Record(self.log.header, (*self.lines, Line(0, self.entry)))
        return self._new(at, at) if self.rules.standing(ended).out == self.log.standing.out else None

    def _within(self, start: int, stop: int, own_ahead: int) -> Placing | None:
        free, theirs = list(self._vacancies(start, stop)), self._theirs(start, stop)
        if theirs and not (free and free[0] <= theirs[0]):
            # A phone that has kept up turn by turn means this very one. Another may have missed a round.
            kept_up = theirs[0] == start > 0 and self._logged_by_both(self.rows[start - 1])
            extra_turn = bool(free) and all(self._player(at) == self.actor for at in range(start, free[0]))
            if not free or (kept_up and not extra_turn):
                return Placing("rival", self.rows[theirs[0]])
        if not free:
            return None
        return self._new(free[0], free[max(0, len(free) - 1 - own_ahead)])

    def _logged_by_both(self, row: Row) -> bool:
        return row.id in self.claimed and row.added.by != self.log.header.me

    def _late(self, now: int) -> int | None:
        """The gap where this player was last skipped, unless their next turn is clearly the nearer."""
        since = max((at + 1 for at in range(now) if self._player(at) == self.actor), default=0)
        skipped = [self.log.standing.skipped.get(line.number, ()) for line in self.lines]
        gap = max((at for at in range(since, now) if self.actor in skipped[at]), default=None)
        if gap is None or not self._fits(gap):
            return None
        back = sum(self._player(at) != "no turn" for at in range(gap, now)) + sum(
            map(len, skipped[gap + 1 : now])
        )
        lines = (*self.lines[:now], Line(0, self.entry))
        onward = len(self.rules.standing(Record(self.log.header, lines)).skipped.get(0, ()))
        return gap if back <= onward + LATE_BY or not self._allowed(lines[:-1], self.entry) else None

    def _last_allowed(self, start: int, stop: int) -> int:
        """Whatever ended the hand, or put a player out, may have come from a phone that had missed turns."""
        places = range(stop, start - 1, -1)[:MOST_TRIED]
        return next((at for at in places if self._allowed(self.lines[:at], self.entry)), stop)

    def _vacancies(self, start: int, stop: int) -> Iterator[int]:
        places = (at for at in range(start, stop + 1) if at == stop or self._is_open(at))
        return filter(self._fits, islice(places, MOST_TRIED))

    def _is_open(self, at: int) -> bool:
        """One player's turns in a row stay together, and cards turned up stay after the turn before."""
        if self.actor in self.log.standing.skipped.get(self.lines[at].number, ()):
            return True
        if self._player(at) != "no turn":
            return at == 0 or self._player(at) == self.actor or self._player(at) != self._player(at - 1)
        earlier = Record(self.log.header, tuple(self.lines[:at]))
        return (
            self.rules.actor(self.lines[at].entry) is None and self.rules.standing(earlier).turn == self.actor
        )

    def _allowed(self, earlier: Sequence[Line[Any]], entry: Any, strictly: bool = False) -> bool:
        try:
            self.rules.check(Record(self.log.header, tuple(earlier)), entry)
        except Illegal as error:
            return isinstance(error, Untimely) and not strictly
        return True

    def _fits(self, at: int) -> bool:
        """Whether the turn is due there, or falls in a gap, and leaves the later ones as they were."""
        lines = (*self.lines[:at], Line(0, self.entry), *self.lines[at:])
        before, after = self.log.standing, self.rules.standing(Record(self.log.header, lines))
        gap = before.skipped.get(self.lines[at].number, ()) if at < self.end else ()
        if _skips(after) > _skips(before) or not set(after.skipped.get(0, ())) <= set(gap):
            return False
        # A turn that puts its player out, or ends the hand, bears on more than the next one.
        final = (after.out, after.winners) != (before.out, before.winners)
        touched = range(at, len(lines))[: None if final else 2]
        strictly = None if self.actor in gap else at
        return all(self._allowed(lines[:each], lines[each].entry, each == strictly) for each in touched)
