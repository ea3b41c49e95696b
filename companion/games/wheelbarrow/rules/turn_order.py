"""The lines of a log gathered into turns, with those that were passed over or are one too many."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import assert_never

from companion.games.wheelbarrow.entries import (
    TURNS_EACH,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
    looks_after,
)
from companion.games.wheelbarrow.rules.moments import LAPS, Clock
from companion.games.wheelbarrow.variants import BETTING
from companion.record import Line, Seat


@dataclass(frozen=True)
class Turn:
    """One player's turn with the cards, and the lines that log it."""

    seat: Seat
    round: int = 0
    """Which round of turns a logged one is in, from 0."""
    lines: tuple[Line[Entry], ...] = ()
    """One line, or a peek and what became of it. None at all for a turn that the log passed over."""
    unknown: bool = False
    """Whether it may have been any move."""
    maybe: bool = False
    """Whether the log only leaves room for a missed turn here, and does not show that there was one."""

    @property
    def undecided(self) -> bool:
        """Whether this is a look, and nothing says yet if the card was kept."""
        entry = self.lines[-1].entry if self.lines else None
        return isinstance(entry, Peek) and entry.undecided


def is_holding(view: View, turn: Turn) -> bool:
    """Whether this is the reader's own look and nothing has happened since, so that no card has moved."""
    later = view.lines[view.lines.index(turn.lines[-1]) + 1 :]
    return turn.seat == view.header.me and all(isinstance(line.entry, Holds) for line in later)


def logged_turns(view: View) -> list[Turn]:
    """Gather the log's lines into turns. A look and its ending make one."""
    turns: list[Turn] = []
    taken = dict.fromkeys(view.header.seats, 0)
    looks: dict[Seat, Peek] = {}
    for line in view.lines:
        entry = line.entry
        match entry:
            case Holds():  # Others do not see this line, so it must not part a turn.
                continue
            case Keep() | PutBack() if entry.seat in looks:
                begun = max(at for at, turn in enumerate(turns) if turn.seat == entry.seat)
                turns[begun] = replace(turns[begun], lines=(*turns[begun].lines, line))
            case Swap() | Peek() | Keep() | Puncture():
                turns.append(Turn(entry.seat, taken[entry.seat], (line,)))
                if taken[entry.seat]:  # The first round is over, even for someone who was passed over.
                    taken = {seat: max(count, 1) for seat, count in taken.items()}
                taken[entry.seat] += 1
            case Barrow() | PutBack() | Fold() | Bet() | OutOfChips():
                pass
            case BettingDone() | Mystery() | Shows() | Mucks() | Ruling():
                pass
            case _:
                assert_never(entry)
        looks = looks_after(looks, entry)
    return turns


def _out_from(view: View, logged: Sequence[Turn], betting: bool) -> dict[Seat, int]:
    """For each player who folded, the index of the line from which they surely took no more turns.

    With betting, a fold comes in a round of bets. So one from a player whose turn was still due in that
    round may follow a missed turn, and only counts once play has gone on.
    """
    order = view.header.clockwise_from(view.header.dealer)
    players = {turn.lines[0].number: turn.seat for turn in logged}
    found: dict[Seat, int] = {}
    due: list[Seat] = []
    pending: list[Seat] = []
    for at, line in enumerate(view.lines):
        if line.number in players or isinstance(line.entry, Mystery):
            found = dict.fromkeys(pending, at + 1) | found
            due = order[order.index(players[line.number]) + 1 :] if line.number in players else []
        elif isinstance(line.entry, Fold):
            if betting and line.entry.seat in due:
                pending.append(line.entry.seat)
            else:
                found.setdefault(line.entry.seat, at)
    return found


def _passed_over(view: View, logged: Sequence[Turn], clock: Clock | None) -> list[list[Seat]]:
    """Whose turns went by unlogged in front of each logged one, going by the seating and by the bets.

    Bets can show a whole round more, unless the logged turns leave no room for one.
    """
    header, count = view.header, len(view.header.players)
    seats = [header.dealer, *(turn.seat for turn in logged)]
    passed = [list(header.from_up_to((last + 1) % count, seat)) for last, seat in pairwise(seats)]
    if clock and len(logged) + sum(map(len, passed)) <= count:
        parts = {line.number: moment.part for line, moment in zip(view.lines, clock.moments, strict=True)}
        gone_by = 0
        for turn, between in zip(logged, passed, strict=True):
            if gone_by + len(between) < count and parts[turn.lines[0].number] == LAPS[1]:
                between += header.clockwise_from(turn.seat - 1)
            gone_by += len(between) + 1
    return passed


def _folded_after_a_turn(view: View, logged: Sequence[Turn], clock: Clock | None) -> set[Seat]:
    """Who has no turn logged, and yet folded when the first round of turns was over.

    Whatever the bets suggest, it was not over if some player has both turns logged after the fold.
    """
    late = set()
    for line, moment in zip(view.lines, clock.moments, strict=True) if clock else ():
        if isinstance(line.entry, Fold) and moment.part > LAPS[0]:
            later = [turn.seat for turn in logged if turn.lines[0].number > line.number]
            if len(later) == len(set(later)):
                late.add(line.entry.seat)
    return late - {turn.seat for turn in logged}


def all_turns(view: View, *, to_the_end: bool = True) -> list[Turn]:
    """The logged turns, with doubted ones marked unknown, and an unknown one wherever one may be missing.

    Turns go clockwise, so whoever sits between two logged turns was passed over. Bets and the reveal show
    that the turns before them have gone by. A gap may be a whole round longer than it looks, while the hand
    has room for that. If a whole round is missing at the reveal, it may be anywhere.
    Without `to_the_end`, only the seating is gone by.
    """
    header, logged, count = view.header, logged_turns(view), len(view.header.players)
    sure = Counter(turn.seat for turn in logged if not turn.lines[-1].doubted)
    position = {line.number: at for at, line in enumerate(view.lines)}
    clock = Clock(view) if to_the_end and BETTING in header.variants else None
    folded, late = _out_from(view, logged, clock is not None), _folded_after_a_turn(view, logged, clock)
    reveal = next((at for at, line in enumerate(view.lines) if isinstance(line.entry, Mystery)), None)
    won_by_folds = len({e.seat for e in view.entries[:reveal] if isinstance(e, Fold)}) >= count - 1
    reveal = reveal if to_the_end and not won_by_folds else None

    def missed(seats: Iterable[Seat], before: int, *, certainly: bool = True) -> list[Turn]:
        """Unknown turns for those of these players who had one to come, and were still in at that line."""
        found = []
        for seat in seats:
            out = folded.get(seat, before + 2)
            if sure[seat] < TURNS_EACH and (out > before or seat in late):
                found.append(Turn(seat, unknown=True, maybe=not certainly or out <= before + 1))
        return found

    passed = _passed_over(view, logged, clock)
    gone_by = len(logged) + sum(map(len, passed))
    to_come = TURNS_EACH * count - gone_by + sum(len(each) % count for each in passed[:1])
    turns: list[Turn] = []
    for turn, between in zip(logged, passed, strict=True):
        at = position[turn.lines[0].number]
        turns += (gap := missed(between, at))
        if to_come >= count if reveal is not None else to_the_end and gap and gone_by <= count:
            # Folds are in doubt too.
            turns += missed(header.clockwise_from(turn.seat - 1), -1, certainly=False)
        turns.append(replace(turn, unknown=turn.lines[-1].doubted and sure[turn.seat] < TURNS_EACH))
    onward = header.clockwise_from(logged[-1].seat if logged else header.dealer) * TURNS_EACH
    if reveal is not None:
        turns += missed(onward[: max(to_come, 0)], reveal)
    elif clock and not won_by_folds:
        turns += missed(onward[: max(clock.laps_over * count - gone_by, 0)], len(view.lines))
    return turns


def against_the_rules(view: View) -> tuple[int, ...]:
    """The numbers of trusted lines that give a player a third turn, or one after folding, if any do."""
    starts = {}
    for turn in logged_turns(view):
        if trusted := [line.number for line in turn.lines if not line.doubted]:
            starts[trusted[0]] = turn.seat
    taken: dict[Seat, list[int]] = {seat: [] for seat in view.header.seats}
    folds: dict[Seat, int] = {}
    for line in view.lines:
        if isinstance(line.entry, Fold) and not line.doubted:
            folds[line.entry.seat] = line.number
        elif (seat := starts.get(line.number)) is not None:
            taken[seat].append(line.number)
            if seat in folds:
                return folds[seat], line.number
            if len(taken[seat]) > TURNS_EACH:
                return tuple(taken[seat])
    return ()
