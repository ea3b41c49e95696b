"""Who sees what, what may be logged, and where the hand stands."""

from dataclasses import replace

from companion.games.protocol import RULING, TURN, Standing
from companion.games.wheelbarrow.entries import (
    Barrow,
    BettingDone,
    Entry,
    Holds,
    Keep,
    Mucks,
    Mystery,
    Peek,
    Ruling,
    Shows,
    View,
)
from companion.games.wheelbarrow.rules.legality import check_cards, check_order
from companion.games.wheelbarrow.rules.money_text import summary
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.rules.status import notes, status
from companion.record import Header, Seat


def public(entry: Entry, header: Header) -> Entry | None:
    if isinstance(entry, Peek):
        return replace(entry, card=None)
    if isinstance(entry, Keep):
        return Keep(entry.seat)
    return None if isinstance(entry, Holds) else entry


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    if isinstance(entry, Holds | Peek | Keep) and public(entry, header) != entry:
        return frozenset({entry.seat})
    return frozenset(header.seats)


def actor(entry: Entry) -> Seat | None:
    return None if isinstance(entry, Barrow | Mystery | BettingDone | Ruling) else entry.seat


def topic(entry: Entry) -> str:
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
    return TURN


def check(view: View, entry: Entry) -> None:
    if topic(entry) == TURN or isinstance(entry, Mucks):
        check_order(Progress(view), entry, actor(entry))
    check_cards(view, entry)


def standing(view: View) -> Standing:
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
        skipped=progress.skipped,
    )
