"""The 4 × 13 grid, and what one entry changed in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.cards import DECK, Card, code, labels, spoken
from companion.games.knowledge import Knowledge
from companion.record import Header
from companion.tables.marks import IN, OUT, marked_seat
from companion.web.filters import initials, percent

NAMED_AT_MOST = 5
# A possible card fills with gold as its odds rise.
FILLS = ((0.65, "probable"), (0.4, "likely"), (0.2, "fair"))


@dataclass(frozen=True)
class Cell:
    card: Card
    code: str
    state: str
    """Classes: `certain`, `possible` (perhaps with a fill), `out` or `mine`."""
    tag: str
    spoken: str
    mark: str = ""


def tags_for(header: Header) -> list[str]:
    return ["me" if seat == header.me else tag for seat, tag in enumerate(initials(header.players))]


def cells(knowledge: Knowledge, header: Header, hidden: str) -> list[Cell]:
    tags = tags_for(header)
    about = "about " * (knowledge.precision == "estimate")
    grid = []
    for card in DECK:
        odds = knowledge.mystery.get(card, 0)
        if odds == 1:
            state, tag, said = "certain", "★", f"certainly {hidden}"
        elif odds:
            tag = "" if knowledge.precision == "none" else percent(odds)
            state, said = "possible", f"possible, {about}{tag}" if tag else "possible"
            state += next((f" {word}" for least, word in FILLS if tag and odds >= least), "")
        elif (seat := knowledge.holder(card)) is not None:
            state, said = ("mine", "yours") if seat == header.me else ("out", f"with {header.players[seat]}")
            tag = tags[seat]
        else:
            place = knowledge.elsewhere.get(card, "")
            word = place.rpartition(" ")[2]
            state, tag, said = "out", word if 0 < len(word) <= 5 else "✕", place or "ruled out"
        grid.append(Cell(card, code(card), state, tag, f"{spoken(card)}: {said}"))
    return grid


def marked(grid: Sequence[Cell], marks: Mapping[Card, str], header: Header) -> list[Cell]:
    """The cards in plain sight, and the player's own marks on the rest."""
    tags = tags_for(header)
    pencilled = list(grid)
    for card, mark in marks.items():
        seat = marked_seat(mark)
        tag, said = {OUT: ("✕", "out"), IN: ("★", "in")}.get(mark) or (
            tags[seat or 0],
            header.players[seat or 0],
        )
        state = "certain" if mark == IN else "out"
        pencilled[card] = Cell(card, code(card), state, tag, f"{spoken(card)}: marked {said}", mark)
    return pencilled


@dataclass(frozen=True)
class Change:
    cards: frozenset[Card]
    summary: str


def _some(cards: Sequence[Card]) -> str:
    return labels(cards) if len(cards) <= NAMED_AT_MOST else f"{len(cards)} cards"


def change(before: Knowledge, after: Knowledge, hidden: str) -> Change:
    proved = [card for card in after.certain if before.mystery.get(card) != 1]
    gone = sorted(before.mystery.keys() - after.mystery.keys())
    placed = [
        card
        for card in DECK
        if card not in before.mystery and after.holder(card) is not None and before.holder(card) is None
    ]
    parts = (
        proved and f"Proved {hidden}: {_some(proved)}.",
        gone and f"Ruled out {_some(gone)}.",
        placed and f"Found who holds {_some(placed)}.",
    )
    summary = " ".join(part for part in parts if isinstance(part, str))
    return Change(frozenset((*proved, *gone, *placed)), summary)
