"""The moment of the hand that each entry belongs to, by which two phones' entries are compared."""

from dataclasses import replace
from typing import NamedTuple

from companion.games.crossing import Crossing, Verdict
from companion.games.wheelbarrow.entries import (
    TURNS_EACH,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Keep,
    Mystery,
    Peek,
    Play,
    PutBack,
    Swap,
    View,
)
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.variants import EARLY_LAST_BET
from companion.record import Line

_DEAL, _LAPS, _REVEAL, _SHOWDOWN = 1, (3, 5), 7, 9
_BETS = (0, 2, 4, 8)
_EARLY_BETS = (0, 2, 4, 6)
"""The parts of a hand, numbered in the order in which they are played."""


class Moment(NamedTuple):
    """A point in the hand. Later ones compare as greater, and a look shares one with its ending."""

    part: int
    lifts: int = 0
    """How many bets and raises the betting round had had."""
    place: int = 0
    """How far round the table play had come, from the dealer or from whoever last bet or raised."""


class Timeline(Progress):
    """A hand's progress, with the moment of each of its lines."""

    def __init__(self, view: View) -> None:
        self.moments: list[Moment] = []
        self.lifts: dict[int, int] = {}
        """How many bets and raises there were, by the part of the hand."""
        self._bets = _EARLY_BETS if EARLY_LAST_BET in view.header.options else _BETS
        self._lifter = view.header.dealer
        self._turn_of: dict[int, Moment] = {}
        super().__init__(view)

    @property
    def _betting_part(self) -> int:
        return self._bets[max(self.pot.round, 1) - 1]

    def _reach(self, number: int, place: tuple[int, int]) -> None:
        super()._reach(number, place)
        lap, at = place
        if at < len(self._order) and lap < TURNS_EACH:
            self._turn_of[self._order[at]] = Moment(_LAPS[lap], 0, at)

    def _follow(self, line: Line[Entry]) -> None:
        self.moments.append(self._moment_of(line.entry))
        lifts = self.pot.lifts
        super()._follow(line)
        if isinstance(line.entry, Bet) and self.pot.lifts > lifts:
            self._lifter, self.lifts[self._betting_part] = line.entry.seat, self.pot.lifts

    def _moment_of(self, entry: Entry) -> Moment:
        """The moment of the entry that is being followed. If it is a turn, it has been counted already."""
        if isinstance(entry, BettingDone):
            return Moment(self._betting_part, self.pot.lifts, len(self._order))
        if isinstance(entry, Bet) or (isinstance(entry, Fold) and self.pot.waiting):
            opener = self._lifter if self.pot.lifts else self.header.dealer
            place = (entry.seat - opener - 1) % len(self._order)
            if isinstance(entry, Fold) and entry.seat not in self.pot.waiting:
                place = len(self._order)  # It answers a bet that is not logged, so it is later than any here.
            return Moment(self._betting_part, self.pot.lifts, place)
        if isinstance(entry, Play | PutBack):
            return self._turn_of.get(entry.seat, Moment(_LAPS[0]))
        if isinstance(entry, Fold) and self.taken[entry.seat] < TURNS_EACH:
            return Moment(_LAPS[self.taken[entry.seat]], 0, self._order.index(entry.seat))
        return Moment({Barrow: _DEAL, Mystery: _REVEAL}.get(type(entry), _SHOWDOWN))

    def has_ended(self, moment: Moment) -> bool:
        """Whether this moment's betting round is over, with no bet or raise after it."""
        over = self._betting_part > moment.part or (
            self._betting_part == moment.part and not self.pot.waiting
        )
        return self.betting and over and self.lifts.get(moment.part, 0) == moment.lifts


def _moment_after(view: View, entry: Entry) -> Moment:
    return Timeline(view.extended([entry])).moments[-1]


def _plain(entry: Entry) -> Entry:
    """The entry without what only its own player's phone would add."""
    return replace(entry, undecided=False) if isinstance(entry, Peek) else entry


def judge(crossing: Crossing[Entry]) -> Verdict | None:
    """Where an entry belongs, going by the moment that its phone meant. None if that is not certain."""
    entry, end = crossing.entry, len(crossing.log.lines)
    if not isinstance(entry, Play | PutBack | Bet | BettingDone | Fold | Barrow):
        return Verdict("new", end)  # Nothing that it could have crossed comes after the showdown.
    now = Timeline(crossing.log)
    if isinstance(entry, Barrow):  # It opens the second round of bets.
        return Verdict("new", next((at for at in crossing.unseen if now.moments[at].part > _DEAL), end))
    as_meant = Timeline(crossing.seen.extended([entry]))
    meant = as_meant.moments[-1]
    if meant.part == _LAPS[0] and crossing.gap is None and len(as_meant.moments) in as_meant.skipped:
        last_turn = meant._replace(part=_LAPS[1])
        if any(now.moments[at] == last_turn for at in crossing.unseen):
            return None  # Its phone had fallen behind, so it may be either of that player's turns.
    if crossing.gap is not None and isinstance(entry, Play):
        # The turns of one gap may be filled in any order, since the seating says which comes first.
        first = _moment_after(crossing.log.first(crossing.gap), entry)
        if first not in now.moments:
            later = (at for at in range(crossing.gap, end) if now.moments[at] > first)
            return _seen_again(crossing, now) or Verdict("new", next(later, end))
        if any(now.moments[at] == first for at in crossing.unseen):
            meant = first
    together = [at for at, moment in enumerate(now.moments) if moment == meant]
    if found := _same_moment(crossing, together) or _seen_again(crossing, now):
        return found
    if not together and (found := _implied(crossing, now, meant)):
        return found
    return (
        Verdict("new", end) if crossing.seen is crossing.log or _comes_later(crossing, now, meant) else None
    )


def _comes_later(crossing: Crossing[Entry], now: Timeline, meant: Moment) -> bool:
    """Whether the entry is later than all that it crossed, and means the same behind them.

    What stands as a first turn may be a last one from a phone that missed a round, so no turn is surely
    later than that.
    """
    if isinstance(crossing.entry, Fold) and now.betting and meant.part in _LAPS:
        return False  # It answers a round of bets that its phone lacked.
    crossed = {now.moments[at] for at in crossing.unseen}
    seen = {moment for at, moment in enumerate(now.moments) if at not in crossing.unseen}
    if isinstance(crossing.entry, Play) and any(moment.part == _LAPS[0] for moment in crossed - seen):
        return False
    return all(moment < meant for moment in crossed) and _moment_after(crossing.log, crossing.entry) == meant


def _copy_among(crossing: Crossing[Entry], places: list[int]) -> Verdict | None:
    """The line in these places that another phone logged, and that says the same."""
    entry, entries = crossing.entry, crossing.log.entries
    kept = any(isinstance(entries[at], Keep) for at in places)
    if kept and isinstance(entry, Peek) and not entry.undecided:
        return None  # It says that the card was put back.
    same = (at for at in places if at in crossing.theirs and _plain(entries[at]) == _plain(entry))
    return next((Verdict("copy", at) for at in same), None)


def _same_moment(crossing: Crossing[Entry], together: list[int]) -> Verdict | None:
    """A copy of a line at the same moment, or the other half of a look that is logged there."""
    if copy := _copy_among(crossing, together):
        return copy
    if len(together) != 1:
        return None
    entry, at = crossing.entry, together[0]
    logged = crossing.log.entries[at]
    if isinstance(logged, Peek) and isinstance(entry, Keep | PutBack):
        put_back = isinstance(entry, PutBack) and not logged.undecided and at + 1 < len(crossing.log.lines)
        return Verdict("implied", at) if put_back else Verdict("new", at + 1)
    if isinstance(logged, Keep) and isinstance(entry, Peek) and entry.undecided and at in crossing.unseen:
        return Verdict("new", at)
    return None


def _seen_again(crossing: Crossing[Entry], now: Timeline) -> Verdict | None:
    """A slow phone may see an entry arrive, and log it all the same.

    A fold or a swap is known by its words. Any other may recur, so it is a copy only of the newest.
    """
    entry, entries = crossing.entry, crossing.log.entries
    if isinstance(entry, Fold) or (isinstance(entry, Swap) and now.actor != entry.seat):
        return _copy_among(crossing, list(range(len(entries))))
    put_in = (now.moments[at] for at in crossing.put_in if isinstance(entry, Keep | PutBack))
    latest = {*now.moments[-1:], *put_in}
    seen = [at for at, moment in enumerate(now.moments) if moment in latest and at not in crossing.unseen]
    due = isinstance(entry, Play) and now.actor == entry.seat
    return None if due else _copy_among(crossing, seen)


def _implied(crossing: Crossing[Entry], now: Timeline, meant: Moment) -> Verdict | None:
    """A check, a call or the end of a round says nothing new once another phone has ended that round."""
    entry = crossing.entry
    passive = isinstance(entry, BettingDone) or (
        isinstance(entry, Bet) and entry.verb == ("calls" if meant.lifts else "checks")
    )
    if not (passive and now.has_ended(meant)):
        return None
    in_round = [at for at, moment in enumerate(now.moments) if moment.part == meant.part]
    if crossing.unseen:
        return Verdict(
            "implied", max((at for at in in_round if at in crossing.unseen), default=crossing.unseen[0])
        )
    last = len(now.moments) - 1
    return Verdict("implied", last) if last in in_round and last in crossing.theirs else None
