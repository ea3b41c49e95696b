"""What a seat knows of the centre card, as a player would put it."""

from companion.cards import Card, labels
from companion.games.knowledge import Knowledge
from companion.games.telling import (
    NOTHING_NEW,
    Telling,
    has,
    named_or_counted,
    newly_found,
    newly_held,
    newly_out,
    rules_out,
)
from companion.games.wheelbarrow.entries import (
    Bet,
    BettingDone,
    Entry,
    Fold,
    Keep,
    OutOfChips,
    Peek,
    View,
    cards_named,
)
from companion.games.wheelbarrow.text import CAPTIONS
from companion.wording import Text, msg, spaced


def learned(view: View, before: Knowledge, after: Knowledge) -> Text:
    """Say what the last entry taught: the centre card, or else who has which card, or what is ruled out."""
    header = view.header
    if found := newly_found(before, after):
        return CAPTIONS.solved.given(cards=labels(found))
    held = newly_held(before, after)
    said = [has(header.player(seat), named_or_counted(cards)) for seat, cards in held.items()][:1]
    last = view.lines[-1].entry if view.lines and not view.lines[-1].doubted else None
    if isinstance(last, Keep):
        said.append(msg("The centre card has changed."))
    elif isinstance(last, Peek) and last.seat != header.me:
        said.append(msg("{name} has seen the centre card.", name=header.player(last.seat)))
    elif out := [card for card in newly_out(before, after) if after.holder(card) is None or not said]:
        said.append(rules_out(named_or_counted(out)))
    # Nobody expects to learn a card from a bet.
    return spaced(*said) if said or isinstance(last, Bet | BettingDone | Fold | OutOfChips) else NOTHING_NEW


def bearing_on(view: View, card: Card) -> tuple[int, ...]:
    """Give the numbers of the trusted lines that show the card, and of the swaps that may have moved it.

    Once it has been seen, only later swaps for the centre card can have.
    """
    lines = [line for line in view.lines if not line.doubted]
    shown = [index for index, line in enumerate(lines) if card in cards_named(line.entry)]
    return tuple(
        line.number
        for index, line in enumerate(lines)
        if index in shown or (isinstance(line.entry, Keep) and index > min(shown, default=-1))
    )


TELLING: Telling[Entry] = Telling(learned, bearing_on)
