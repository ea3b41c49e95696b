"""The lines of a log gathered into turns, with those that were passed over or are one too many."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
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
    Peek,
    Play,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
)
from companion.record import Line, Seat


@dataclass(frozen=True)
class Turn:
    """One player's turn with the cards, and the lines that log it."""

    seat: Seat
    round: int
    """Which round of turns it is in, from 0."""
    lines: tuple[Line[Entry], ...] = ()
    """One line, or a peek and what became of it. None at all for a turn that the log passed over."""
    unknown: bool = False
    """Whether it may have been any move."""

    @property
    def undecided(self) -> bool:
        """Whether this is a look, and nothing says yet if the card was kept."""
        entry = self.lines[-1].entry if self.lines else None
        return isinstance(entry, Peek) and entry.undecided


def looks_after(looks: Mapping[Seat, Peek], entry: Entry) -> dict[Seat, Peek]:
    """The looks that can still be ended once this entry follows them."""
    ender = entry.seat if isinstance(entry, Play | PutBack) else None
    lasting = {seat: look for seat, look in looks.items() if look.undecided and seat != ender}
    return lasting | ({entry.seat: entry} if isinstance(entry, Peek) else {})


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
            case Barrow() | PutBack() | Fold() | Bet():
                pass
            case BettingDone() | Mystery() | Shows() | Mucks() | Ruling():
                pass
            case _:
                assert_never(entry)
        looks = looks_after(looks, entry)
    return turns


def all_turns(view: View) -> list[Turn]:
    """The logged turns, with doubted ones marked unknown, and an unknown one for each that was skipped."""
    logged = logged_turns(view)
    if not logged:
        return []
    sure = Counter(turn.seat for turn in logged if not turn.lines[-1].doubted)
    order = view.header.clockwise_from(logged[0].seat - 1)
    had = {(turn.round, turn.seat) for turn in logged}
    gaps = [(lap, seat) for lap in range(TURNS_EACH) for seat in order if (lap, seat) not in had]
    position = {line.number: at for at, line in enumerate(view.lines)}
    folded = {ln.entry.seat: position[ln.number] for ln in view.lines[::-1] if isinstance(ln.entry, Fold)}
    opening = view.header.from_up_to(view.header.clockwise_from(view.header.dealer)[0], logged[0].seat)
    turns = [
        Turn(seat, 0, unknown=True)
        for seat in opening
        if sure[seat] < TURNS_EACH and folded.get(seat, len(view.lines)) > position[logged[0].lines[0].number]
    ]
    for turn in logged:
        while gaps and (gaps[0][0], order.index(gaps[0][1])) < (turn.round, order.index(turn.seat)):
            lap, seat = gaps.pop(0)
            still_in = folded.get(seat, len(view.lines)) > position[turn.lines[0].number]
            if still_in and sure[seat] < TURNS_EACH:
                turns.append(Turn(seat, lap, unknown=True))
        turns.append(replace(turn, unknown=turn.lines[-1].doubted and sure[turn.seat] < TURNS_EACH))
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
