"""The 4 × 13 grid, and what one entry changed in it."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.cards import (
    DECK,
    PIPS,
    RANK_LABELS,
    SUITS,
    Card,
    code,
    is_red,
    rank_of,
    spoken,
    suit_of,
)
from companion.games.knowledge import Elsewhere, Knowledge
from companion.games.protocol import Captions
from companion.games.slots import fill_slots
from companion.games.telling import newly_found, newly_out
from companion.notation.names import initials
from companion.record import Header, Seat, seat_word
from companion.wording import Message, Text, msg, msg_for


@dataclass(frozen=True)
class Cell:
    """One card on the grid, as it is drawn and as it is read aloud."""

    card: Card
    state: str
    """Classes: `certain`, `possible` (perhaps in a `clue`), or `out` (perhaps `held`, or `mine`)."""
    tag: Text
    """Its odds, its holder's initial, or where else it lies."""
    spoken: Message

    @property
    def code(self) -> str:
        return code(self.card)

    @property
    def rank(self) -> str:
        return RANK_LABELS[rank_of(self.card)]

    @property
    def pip(self) -> str:
        return PIPS[suit_of(self.card)]

    def classes(self, changed: bool) -> str:
        """Gives all the cell's classes. It is `changed` if the last entry settled its card."""
        suit = f"{' red' * is_red(self.card)} suit-{SUITS[suit_of(self.card)]}"
        return f"cell {self.state}{suit}{' changed' * changed}"


def percent(odds: float) -> Message:
    """Words the odds as a percentage: never 0% for what is possible, nor 100% for what is uncertain."""
    if 0 < odds < 0.01:
        return msg_for("odds", "<1%")
    return (
        msg_for("odds", ">99%")
        if 0.99 < odds < 1
        else msg_for("odds", "{odds:.0%}", odds=round(100 * odds) / 100)
    )


def figure(odds: float) -> str:
    """Gives the odds from "1%" to "99%", in a form that is narrow enough for a cell."""
    return f"{min(99, max(1, round(100 * odds)))}%"


def _possible(card: Card, odds: float, precision: str, in_clue: bool) -> Cell:
    """Makes the cell of a card that is still in doubt."""
    state = "possible clue" if in_clue else "possible"
    if precision == "none":
        return Cell(card, state, "", msg("{card}: possible", card=spoken(card)))
    said = (
        msg("{card}: possible, about {odds}") if precision == "estimate" else msg("{card}: possible, {odds}")
    )
    return Cell(card, state, figure(odds), said.given(card=spoken(card), odds=percent(odds)))


def _held_by(seat: Seat) -> str:
    """Gives the classes of a cell whose card is in this seat's hand."""
    return f"out held seat-{seat_word(seat)}"


def _ruled_out(card: Card, place: Elsewhere | None) -> Cell:
    """Makes the cell of a card that is ruled out, and not known to be in anybody's hand."""
    if place:
        return Cell(card, "out", place.tag, msg("{card}: {place}", card=spoken(card), place=place.label))
    return Cell(card, "out", "", msg("{card}: ruled out", card=spoken(card)))


def cells(knowledge: Knowledge, header: Header, captions: Captions) -> list[Cell]:
    """Makes the grid's 52 cells."""
    letters, holders = initials(header.players), knowledge.holders
    in_clues = {card for clue in fill_slots(knowledge).clues for card in clue.cards}

    def cell(card: Card) -> Cell:
        odds = knowledge.mystery.get(card, 0)
        if odds == 1:
            return Cell(card, "certain", "★", captions.certain_card.given(card=spoken(card)))
        if odds:
            return _possible(card, odds, knowledge.precision, card in in_clues)
        if (seat := holders.get(card)) is None:
            return _ruled_out(card, knowledge.elsewhere.get(card))
        held = msg("{card}: {holder:yours|with {holder}}", card=spoken(card), holder=header.player(seat))
        if seat == header.me:
            return Cell(card, f"out mine seat-{seat_word(seat)}", "", held)
        return Cell(card, _held_by(seat), letters[seat], held)

    return [cell(card) for card in DECK]


class Spot(NamedTuple):
    """Whether one card can be in one place, as the full table shows it."""

    card: Card
    state: str
    sign: Text
    odds: str = ""


def spots(knowledge: Knowledge, seat: Seat | None) -> list[Spot]:
    """Gives each card's spot in one player's hand or, with no seat, in the hidden place."""
    place = knowledge.mystery if seat is None else knowledge.players[seat]

    def spot(card: Card) -> Spot:
        odds = place.get(card, 0)
        if odds == 1:
            return Spot(card, "yes", "★" if seat is None else "✓")
        if odds:
            return Spot(card, "maybe", "?", "" if knowledge.precision == "none" else figure(odds))
        elsewhere = knowledge.elsewhere.get(card)
        return Spot(card, "no", elsewhere.tag if elsewhere and seat is None else "✕")

    return [spot(card) for card in DECK]


def settled_between(before: Knowledge, after: Knowledge) -> set[Card]:
    """Gives the cards that were found, ruled out or placed between two states of knowledge."""
    return {*newly_found(before, after), *newly_out(before, after), *(after.holders.keys() - before.holders)}
