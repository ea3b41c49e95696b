"""What a seat without a phone must have seen, worked back from the showdown."""

from dataclasses import replace
from typing import assert_never

from companion.cards import Card
from companion.games.wheelbarrow.entries import (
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
    high_first,
)
from companion.games.wheelbarrow.rules.turn_order import logged_turns
from companion.record import Record, Seat


def recall(record: View) -> View:
    """Fill in the hands as dealt and the cards looked at, by tracing the showdown back through the swaps.

    A hand's trail ends at a look whose card never came out.
    """
    hands: dict[Seat, set[Card]] = {}
    centre: Card | None = None
    lines = list(record.lines)
    undecided = [turn.lines[-1] for turn in logged_turns(record) if turn.undecided]
    for at in reversed(range(len(lines))):
        entry: Entry = lines[at].entry
        if lines[at].doubted or lines[at] in undecided:
            if isinstance(entry, Swap | Peek | Keep):
                hands.pop(entry.seat, None)
                centre = None
            continue
        match entry:
            case Shows():
                hands[entry.seat] = set(entry.cards)
            case Mystery():
                centre = entry.card
            case Peek():
                if entry.card is None:
                    lines[at] = replace(lines[at], entry=replace(entry, card=centre))
                    if centre is None:
                        hands.pop(entry.seat, None)
            case Swap() | Keep():
                hand = hands.pop(entry.seat, set())
                if entry.gives is not None and entry.takes in hand and entry.gives not in hand:
                    hands[entry.seat] = hand - {entry.takes} | {entry.gives}
                if isinstance(entry, Keep):
                    centre = entry.takes
            case Holds() | Barrow() | PutBack() | Puncture():
                pass
            case Fold() | Bet() | OutOfChips() | BettingDone() | Mucks() | Ruling():
                pass
            case _:
                assert_never(entry)
    entered = {entry.seat for entry in record.entries if isinstance(entry, Holds)}
    dealt = (Holds(seat, high_first(hand)) for seat, hand in sorted(hands.items()) if seat not in entered)
    return Record(record.header, tuple(lines)).extended(dealt)
