"""Where the keypad takes over: at a move that the coach advises, or at an entry that is made again."""

from typing import assert_never

from companion.cards import code
from companion.games.keypad import Place, card_codes, place, seat_words
from companion.games.wheelbarrow import moves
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
)
from companion.games.wheelbarrow.notation import write_deed
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.record import Seat


def place_of_move(move: moves.OpenMove) -> Place:
    """Give the place at which one tap makes this move. A look first needs the card that was seen."""
    deed: dict[str, object]
    match move:
        case Peek():
            return place("look", move.seat)
        case Swap(_, gives, takes):
            deed = {"verb": "swaps", "gives": code(gives), "takes": code(takes)}
        case Keep(_, gives):
            assert gives is not None
            deed = {"verb": "keeps", "gives": code(gives)}
        case Bet(_, verb, amount):
            deed = {"verb": verb} | ({"amount": amount} if amount else {})
        case Fold() | PutBack() | Puncture():
            deed = {"verb": write_deed(move)}
        case _:
            assert_never(move)
    return place("advised", move.seat, title=moves.title(move), deed=deed)


def _saw_the_card(progress: Progress, seat: Seat) -> bool:
    """Whether the player is in the middle of a look that was logged with its card."""
    return seat in progress.looks and progress.looks[seat].card is not None


def reopen(view: View, entry: Entry) -> Place:
    """Give the place at which this entry is made again. Back leads to the other moves."""
    progress, me = Progress(view), view.header.me or 0
    match entry:
        case Holds(seat, cards):
            return place("hand", seat, picked=card_codes(cards))
        case Barrow(cards):
            return place("barrow", me, picked=card_codes(cards))
        case Mystery():
            return place("reveal-any", me)
        case Shows(seat, cards):
            return place("show-any", seat, picked=card_codes(cards))
        case Swap(seat):
            return place("swap", seat)
        case Keep(seat) if seat == view.header.me and not _saw_the_card(progress, seat):
            return place("kept", seat)
        case Peek(seat) if seat == view.header.me:
            return place("look", seat, undecided=entry.undecided)
        case Peek(seat) | Keep(seat) | PutBack(seat):
            return place("look", seat)
        case Bet() | BettingDone() if progress.stage is not Stage.BETS and not progress.skipped:
            return place("more", me)
        case Bet(seat):
            return place("bet", seat)
        case BettingDone():
            return place("bet", me if progress.actor is None else progress.actor)
        case OutOfChips(seat):
            return place("no-chips", seat)
        case Fold(seat) if progress.stage is Stage.BETS:
            return place("bet", seat)
        case Fold(seat) if progress.revealed:
            return place("show", seat)
        case Mucks(seat):
            return place("show", seat)
        case Puncture(seat) | Fold(seat):
            return place("turn", seat)
        case Ruling():
            return place("ruling", me, ranks=[seat_words(rank) for rank in entry.places])
        case _:
            assert_never(entry)
