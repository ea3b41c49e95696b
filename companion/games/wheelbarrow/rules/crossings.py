"""What becomes of an entry that crossed others on its way, going by the moment that each belongs to."""

from dataclasses import replace

from companion.games.crossing import Crossing, Verdict
from companion.games.wheelbarrow.entries import (
    Barrow,
    Bet,
    Betting,
    BettingDone,
    Entry,
    Fold,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Play,
    PutBack,
    Swap,
    View,
)
from companion.games.wheelbarrow.rules.moments import LAPS, Clock, Moment
from companion.games.wheelbarrow.rules.progress import Progress
from companion.record import Seat


def _moment_after(view: View, entry: Entry) -> Moment:
    return Clock(view.extended([entry])).moments[-1]


def _plain(entry: Entry) -> Entry:
    """The entry without what only its own player's phone would add."""
    return replace(entry, undecided=False) if isinstance(entry, Peek) else entry


def judge(crossing: Crossing[Entry]) -> Verdict | None:
    """Where an entry belongs, going by the moment that its phone meant. None if that is not certain."""
    entry, end = crossing.entry, len(crossing.log.lines)
    if isinstance(entry, Mucks) and _order_decides_a_pot(crossing):
        return None
    if not isinstance(entry, Play | PutBack | Betting | Fold | Barrow | Mystery):
        return Verdict("new", end)  # Nothing that it could have crossed comes after the showdown.
    now, as_meant = Clock(crossing.log), crossing.seen.extended([entry])
    meant = Clock(as_meant).moments[-1]
    if isinstance(entry, OutOfChips) and (copy := _copy_among(crossing, list(range(end)))):
        return copy
    if isinstance(entry, Barrow | Mystery | OutOfChips):  # These are true whatever came next.
        return Verdict("new", next((at for at in crossing.unseen if now.moments[at] > meant), end))
    if meant.part == LAPS[0] and crossing.gap is None and len(as_meant.lines) in Progress(as_meant).skipped:
        last_turn = meant._replace(part=LAPS[1])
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
    timed = (at for at, each in enumerate(crossing.log.entries) if not isinstance(each, OutOfChips))
    together = [at for at in timed if now.moments[at] == meant]
    if found := _same_moment(crossing, together) or _seen_again(crossing, now):
        return found
    if not together and (found := _implied(crossing, now, meant)):
        return found
    return (
        Verdict("new", end) if crossing.seen is crossing.log or _comes_later(crossing, now, meant) else None
    )


def _order_decides_a_pot(crossing: Crossing[Entry]) -> bool:
    """Whether a muck crossed another, and a side pot goes to whichever of the two came last."""
    log = crossing.log

    def contenders(at: int) -> list[tuple[Seat, ...]]:
        view = log.first(at).extended([crossing.entry, *log.entries[at:]])
        return [part.contenders for part in Progress(view).pot_parts]

    crossed = (at for at in crossing.unseen if isinstance(log.entries[at], Mucks))
    return any(contenders(at) != contenders(len(log.lines)) for at in crossed)


def _comes_later(crossing: Crossing[Entry], now: Clock, meant: Moment) -> bool:
    """Whether the entry is later than all that it crossed, and means the same behind them.

    What stands as a first turn may be a last one from a phone that missed a round, so no turn is surely
    later than that. Nor is anything surely later than a loose line.
    """
    if isinstance(crossing.entry, Fold) and now.betting and meant.part in LAPS:
        return False  # It answers a round of bets that its phone lacked.
    if now.loose.intersection(crossing.unseen):
        return False
    crossed = {now.moments[at] for at in crossing.unseen}
    seen = {moment for at, moment in enumerate(now.moments) if at not in crossing.unseen}
    if isinstance(crossing.entry, Play) and any(moment.part == LAPS[0] for moment in crossed - seen):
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


def _seen_again(crossing: Crossing[Entry], now: Clock) -> Verdict | None:
    """A slow phone may see an entry arrive, and log it all the same.

    A fold or a swap is known by its words. Any other may recur, so it is a copy only of the newest.
    """
    entry, entries = crossing.entry, crossing.log.entries
    due = isinstance(entry, Play) and Progress(crossing.log).actor == entry.seat
    if isinstance(entry, Fold) or (isinstance(entry, Swap) and not due):
        return _copy_among(crossing, list(range(len(entries))))
    put_in = (now.moments[at] for at in crossing.put_in if isinstance(entry, Keep | PutBack))
    latest = {*now.moments[-1:], *put_in}
    seen = [at for at, moment in enumerate(now.moments) if moment in latest and at not in crossing.unseen]
    return None if due else _copy_among(crossing, seen)


def _implied(crossing: Crossing[Entry], now: Clock, meant: Moment) -> Verdict | None:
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
