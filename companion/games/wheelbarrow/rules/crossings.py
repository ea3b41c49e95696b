"""What becomes of an entry that may have crossed others on its way.

A moment is only the earliest at which an entry can have happened, since any phone may have missed a round.
So moments never show that a turn is later than one that it crossed, nor that two first turns are one. The
writer is asked instead.
"""

from collections.abc import Iterator
from dataclasses import replace

from companion.games.crossing import Crossing, Verdict
from companion.games.wheelbarrow.entries import (
    ALL_IN,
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
from companion.games.wheelbarrow.rules.turn_order import logged_turns
from companion.record import Seat


def _moment_after(view: View, entry: Entry) -> Moment:
    return Clock(view.extended([entry])).moments[-1]


def _plain(entry: Entry) -> Entry:
    """The entry without what only its own player's phone would add."""
    return replace(entry, undecided=False) if isinstance(entry, Peek) else entry


def judge(crossing: Crossing[Entry]) -> Verdict[Entry] | None:
    """Where an entry belongs. None if that depends on whether it came after those that it crossed."""
    entry, end = crossing.entry, len(crossing.log.lines)
    if isinstance(entry, Mucks) and _order_decides_a_pot(crossing):
        return None
    if not isinstance(entry, Play | PutBack | Betting | Fold | Barrow | Mystery):
        return Verdict("new", end)  # Nothing that it could have crossed comes after the showdown.
    now, meant = Clock(crossing.log), _moment_after(crossing.seen, entry)
    if _happens_once(entry) and (copy := _copy_among(crossing, list(range(end)))):
        return copy
    if isinstance(entry, Barrow | Mystery | OutOfChips):  # These are true whatever came next.
        at = next((at for at in crossing.unseen if now.moments[at] > meant), end)
        passed = any(each < at for each in crossing.unseen)  # They may be from the round that it opens.
        return Verdict("new", at, if_next=passed and not isinstance(entry, OutOfChips))
    in_gap = None
    if crossing.gap is not None and isinstance(entry, Play):
        # The turns of one gap may be filled in any order, since the seating says which comes first.
        first = _moment_after(crossing.log.first(crossing.gap), entry)
        if first not in now.moments:
            in_gap = next((at for at in range(crossing.gap, end) if now.moments[at] > first), end)
        elif any(now.moments[at] == first for at in crossing.unseen):
            meant = first
    if found := (_needless if _is_passive(entry) else _likeliest_same)(crossing, now, meant):
        return found
    if in_gap is not None:
        return _new(crossing, in_gap)
    return _new(crossing, end) if crossing.seen is crossing.log else None


def _happens_once(entry: Entry) -> bool:
    """Whether a hand has room for these words only once. Two turns are too few to repeat a swap."""
    return isinstance(entry, Fold | Swap | OutOfChips) or (isinstance(entry, Bet) and entry.verb == ALL_IN)


def _is_passive(entry: Entry) -> bool:
    """Whether the end of its round would say as much."""
    return isinstance(entry, BettingDone) or (isinstance(entry, Bet) and entry.verb in ("checks", "calls"))


def _new(crossing: Crossing[Entry], at: int) -> Verdict[Entry]:
    """A new entry. An ending that belongs to no logged look gets a look of its own."""
    entry = crossing.entry
    if not (crossing.apart and isinstance(entry, Keep | PutBack)):
        return Verdict("new", at)
    needs_one = isinstance(entry, PutBack) or entry.seat in Progress(crossing.log.first(at)).looks
    return Verdict("new", at, opening=Peek(entry.seat) if needs_one else None)


def _order_decides_a_pot(crossing: Crossing[Entry]) -> bool:
    """Whether a muck crossed another, and a side pot goes to whichever of the two came last."""
    log = crossing.log

    def contenders(at: int) -> list[tuple[Seat, ...]]:
        view = log.first(at).extended([crossing.entry, *log.entries[at:]])
        return [part.contenders for part in Progress(view).pot_parts]

    crossed = (at for at in crossing.unseen if isinstance(log.entries[at], Mucks))
    return any(contenders(at) != contenders(len(log.lines)) for at in crossed)


def _copy_among(crossing: Crossing[Entry], places: list[int]) -> Verdict[Entry] | None:
    """The line in these places that another phone logged, and that says the same."""
    entry, entries = crossing.entry, crossing.log.entries
    kept = any(isinstance(entries[at], Keep) for at in places)
    if kept and isinstance(entry, Peek) and not entry.undecided:
        return None  # It says that the card was put back.
    same = (at for at in places if at in crossing.theirs and _plain(entries[at]) == _plain(entry))
    return next((Verdict("copy", at) for at in same), None)


def _is_newest(crossing: Crossing[Entry], now: Clock, at: int) -> bool:
    """Whether a slow phone may have seen this line arrive, and logged it all the same."""
    return at not in crossing.unseen and (now.moments[at] == now.moments[-1] or at in crossing.put_in)


def _likeliest_same(crossing: Crossing[Entry], now: Clock, meant: Moment) -> Verdict[Entry] | None:
    """The logged turn or bet that this entry surely is, or else the next to ask its writer about."""
    matches = (_same_bets if isinstance(crossing.entry, Bet) else _same_turns)(crossing, now, meant)
    not_denied = (each for each in matches if each.if_same_as not in crossing.apart)
    return max(not_denied, key=lambda each: (each.if_same_as is None, each.likely), default=None)


def _same_bets(crossing: Crossing[Entry], now: Clock, meant: Moment) -> Iterator[Verdict[Entry]]:
    """The logged bets that this one may be. The same words may be said in another round."""
    for at, moment in enumerate(now.moments):
        newest = _is_newest(crossing, now, at)
        if (newest or at in crossing.unseen) and (copy := _copy_among(crossing, [at])):
            yield replace(copy, if_same_as=at, likely=newest or moment == meant)


def _same_turns(crossing: Crossing[Entry], now: Clock, meant: Moment) -> Iterator[Verdict[Entry]]:
    """The logged turns that this entry may be, or be half of.

    It surely is if both are the player's last turn, or if a player's own phone ends the look that it logged.
    """
    entry, log = crossing.entry, crossing.log
    if not isinstance(entry, Play | PutBack):
        return
    own = (turn for turn in logged_turns(log) if turn.seat == entry.seat)
    turns = [[log.lines.index(line) for line in turn.lines] for turn in own]
    ends = isinstance(entry, Keep | PutBack)
    known = [at for lines in turns for at in lines if at not in crossing.unseen]
    on_own_phone = ends and known and entry.seat == log.header.me and known[-1] not in crossing.theirs
    if on_own_phone and entry.seat in Progress(crossing.seen).looks:
        yield from filter(None, (_as_one_turn(crossing, lines) for lines in turns if known[-1] in lines))
        return
    for lines in turns:
        moment = now.moments[lines[0]]
        ended = ends and lines is turns[-1] and entry.seat in Progress(log).looks
        likely = moment == meant or any(_is_newest(crossing, now, at) for at in lines)
        if (likely or ended or set(lines) & set(crossing.unseen)) and (one := _as_one_turn(crossing, lines)):
            sure = moment == meant and moment.part == LAPS[1]
            yield replace(one, if_same_as=None if sure else lines[0], likely=likely)


def _as_one_turn(crossing: Crossing[Entry], together: list[int]) -> Verdict[Entry] | None:
    """A copy of one of a turn's lines, or the other half of its look. None if they cannot be one turn."""
    if copy := _copy_among(crossing, together):
        return copy
    if len(together) != 1:
        return None
    entry, at = crossing.entry, together[0]
    logged = crossing.log.entries[at]
    if isinstance(logged, Peek) and isinstance(entry, Keep | PutBack):
        put_back = isinstance(entry, PutBack) and not logged.undecided and at + 1 < len(crossing.log.lines)
        return Verdict("implied", at) if put_back else Verdict("new", at + 1)
    if isinstance(logged, Keep) and isinstance(entry, Peek) and entry.undecided and at in crossing.theirs:
        return Verdict("new", at)
    return None


def _needless(crossing: Crossing[Entry], now: Clock, meant: Moment) -> Verdict[Entry] | None:
    """A check, a call or the end of a round says nothing new if it is logged, or if that round is over."""
    entry, timed = crossing.entry, range(len(now.moments))
    together = [
        at
        for at in timed
        if now.moments[at] == meant and not isinstance(crossing.log.entries[at], OutOfChips)
    ]
    newest = [at for at in timed if now.moments[at] == now.moments[-1] and at not in crossing.unseen]
    if copy := _copy_among(crossing, together + newest):
        return copy
    answers = not isinstance(entry, Bet) or entry.verb == ("calls" if meant.lifts else "checks")
    if together or not (answers and now.has_ended(meant)):
        return None
    in_round = [at for at, moment in enumerate(now.moments) if moment.part == meant.part]
    if crossing.unseen:
        return Verdict(
            "implied", max((at for at in in_round if at in crossing.unseen), default=crossing.unseen[0])
        )
    last = len(now.moments) - 1
    return Verdict("implied", last) if last in in_round and last in crossing.theirs else None
