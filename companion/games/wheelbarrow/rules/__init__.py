"""Who sees what, what may be logged, and where the hand stands."""

from dataclasses import replace
from itertools import islice
from typing import assert_never

from companion.cards import DECK
from companion.games.protocol import RULING, TURN, Standing
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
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
from companion.games.wheelbarrow.rules.legality import check_cards, check_order
from companion.games.wheelbarrow.rules.money_text import summary
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.rules.status import notes, status
from companion.games.wheelbarrow.variants import BETTING
from companion.record import Header, Seat


def public(entry: Entry, header: Header) -> Entry | None:
    """What everybody sees of an entry: nothing of a hand as dealt, and no card that stayed face down."""
    match entry:
        case Holds():
            return None
        case Peek():
            return replace(entry, card=None)
        case Keep():
            return Keep(entry.seat)
        case Barrow() | Swap() | PutBack() | Puncture() | Fold():
            return entry
        case Bet() | OutOfChips() | BettingDone() | Mystery() | Shows() | Mucks() | Ruling():
            return entry
        case _:
            assert_never(entry)


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    """The seats that see the whole entry: its own player alone if it names a hidden card, or else all."""
    match entry:
        case Holds() | Peek() | Keep():
            return frozenset(header.seats if public(entry, header) == entry else {entry.seat})
        case Barrow() | Swap() | PutBack() | Puncture() | Fold():
            return frozenset(header.seats)
        case Bet() | OutOfChips() | BettingDone() | Mystery() | Shows() | Mucks() | Ruling():
            return frozenset(header.seats)
        case _:
            assert_never(entry)


def actor(entry: Entry) -> Seat | None:
    """The player whose entry it is, or None for one that belongs to the whole table."""
    match entry:
        case Barrow() | Mystery() | BettingDone() | Ruling():
            return None
        case Holds() | Swap() | Peek() | Keep() | PutBack():
            return entry.seat
        case Puncture() | Fold() | Bet() | OutOfChips() | Shows() | Mucks():
            return entry.seat
        case _:
            assert_never(entry)


def topic(entry: Entry) -> str:
    """What the entry is about, by which two phones' versions of one event are matched."""
    match entry:
        case Holds(seat):
            return f"holds {seat}"
        case Shows(seat) | Mucks(seat):
            return f"shows {seat}"
        case Barrow():
            return "wheelbarrow"
        case Mystery():
            return "mystery"
        case Ruling():
            return RULING
        case (
            Swap() | Peek() | Keep() | PutBack() | Puncture() | Fold() | Bet() | OutOfChips() | BettingDone()
        ):
            return TURN
        case _:
            assert_never(entry)


def check(view: View, entry: Entry) -> None:
    """Raise Illegal if the entry comes at the wrong time, or puts a card where it plainly is not."""
    match entry:
        case Holds() | Barrow() | Mystery() | Shows() | Ruling():
            pass  # These may be entered at any time.
        case (
            Swap()
            | Peek()
            | Keep()
            | PutBack()
            | Puncture()
            | Fold()
            | Bet()
            | OutOfChips()
            | BettingDone()
            | Mucks()
        ):
            check_order(Progress(view), entry, actor(entry))
        case _:
            assert_never(entry)
    check_cards(view, entry)


def standing(view: View) -> Standing:
    """Who is to act or who has won, with the pot and any notes on the log."""
    progress, header = Progress(view), view.header
    return Standing(
        turn=progress.actor,
        status=status(progress),
        next_dealer=header.clockwise_from(header.dealer)[0],
        out=frozenset(header.seats).difference(progress.live),
        winners=progress.winners,
        balances=progress.balances,
        summary=summary(progress),
        deciding=progress.deciding,
        notes=notes(view, progress),
        skipped=progress.to_fill_in,
    )


def sample_deal(header: Header) -> list[Entry]:
    """The entries that open a hand, from an unshuffled deck. With betting, the wheelbarrow comes later."""
    deck = iter(DECK)
    hands: list[Entry] = [Holds(seat, high_first(islice(deck, HAND_SIZE))) for seat in header.seats]
    return hands if BETTING in header.variants else [*hands, Barrow(high_first(islice(deck, CORNERS)))]
