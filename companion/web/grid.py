"""The 4 × 13 grid, and what one entry changed in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.cards import DECK, Card, code, labels, spoken
from companion.games.knowledge import Knowledge
from companion.games.protocol import Captions
from companion.names import initials
from companion.record import Header
from companion.tables.marks import Claim, claims_of
from companion.wording import Message, Text, any_of, counted, msg, msg_for, say, spaced

NAMED_AT_MOST = 5
# A possible card fills with gold as its odds rise.
FILLS = ((0.65, "probable"), (0.4, "likely"), (0.2, "fair"))

_ME = msg_for("on a card that I hold, five letters at most", "me")


@dataclass(frozen=True)
class Cell:
    card: Card
    state: str
    """Classes: `certain`, `possible` (perhaps with a fill), `out` or `mine`."""
    tag: Text
    spoken: Message
    mark: str = ""
    lacking: str = ""
    """The initials of the players who are marked as lacking it."""

    @property
    def code(self) -> str:
        return code(self.card)


def percent(odds: float) -> Message:
    """Never 0% for what is possible, nor 100% for what is uncertain."""
    if 0 < odds < 0.01:
        return msg_for("odds", "<1%")
    return msg_for("odds", ">99%") if 0.99 < odds < 1 else msg_for("odds", "{odds:.0%}", odds=odds)


def short_tags(names: Sequence[str]) -> list[str]:
    """Two letters for each player, or the marks of the printed sheets where those would clash."""
    short = [name[:2].strip() for name in names]
    for tags in (short, list(initials(names))):
        if len({tag.casefold() for tag in (*tags, say(_ME))}) > len(names):
            return tags
    return list(initials([say(_ME), *names])[1:])  # Megan must not read as “me”.


def tags_for(header: Header) -> list[Text]:
    return [_ME if seat == header.me else tag for seat, tag in enumerate(short_tags(header.players))]


def _possible(card: Card, odds: float, precision: str) -> Cell:
    if precision == "none":
        return Cell(card, "possible", "", msg("{card}: possible", card=spoken(card)))
    state = "possible" + next((f" {fill}" for least, fill in FILLS if odds >= least), "")
    tag = percent(odds)
    if precision == "estimate":
        return Cell(card, state, tag, msg("{card}: possible, about {odds}", card=spoken(card), odds=tag))
    return Cell(card, state, tag, msg("{card}: possible, {odds}", card=spoken(card), odds=tag))


def _ruled_out(card: Card, knowledge: Knowledge, header: Header, tags: Sequence[Text]) -> Cell:
    name = spoken(card)
    if (seat := knowledge.holder(card)) is not None:
        held = msg("{card}: {holder:yours|with {holder}}", card=name, holder=header.player(seat))
        return Cell(card, "mine" if seat == header.me else "out", tags[seat], held)
    if place := knowledge.elsewhere.get(card):
        return Cell(card, "out", place.tag, msg("{card}: {place}", card=name, place=place.label))
    return Cell(card, "out", "✕", msg("{card}: ruled out", card=name))


def cells(knowledge: Knowledge, header: Header, captions: Captions) -> list[Cell]:
    tags = tags_for(header)

    def cell(card: Card) -> Cell:
        odds = knowledge.mystery.get(card, 0)
        if odds == 1:
            return Cell(card, "certain", "★", captions.certain_card.given(card=spoken(card)))
        if odds:
            return _possible(card, odds, knowledge.precision)
        return _ruled_out(card, knowledge, header, tags)

    return [cell(card) for card in DECK]


def initials_for(header: Header) -> tuple[str, ...]:
    """As on the printed sheets: short enough for several to share a cell."""
    return initials(header.players)


def _placed(claim: Claim, header: Header) -> Cell:
    card, seat, inside = claim
    name = spoken(card)
    if seat is not None:
        held = msg("{card}: marked {holder}", card=name, holder=header.players[seat])
        return Cell(card, "out", tags_for(header)[seat], held)
    if inside:
        return Cell(card, "certain", "★", msg("{card}: marked in", card=name))
    return Cell(card, "out", "✕", msg("{card}: marked out", card=name))


def marked(grid: Sequence[Cell], marks: Mapping[Card, str], header: Header) -> list[Cell]:
    """The cards in plain sight, and the player's own marks on the rest."""
    pencilled, letters = list(grid), initials_for(header)
    for card, mark in marks.items():
        cell, lacking = grid[card], []
        for claim in claims_of({card: mark}):
            if claim.seat is None or claim.inside:
                cell = _placed(claim, header)
            else:
                lacking.append(claim.seat)
        if lacking:
            who = any_of(header.players[seat] for seat in sorted(lacking))
            said = msg("{cell}, and marked as not with {who}", cell=cell.spoken, who=who)
            cell = replace(cell, spoken=said, lacking="".join(letters[seat] for seat in sorted(lacking)))
        pencilled[card] = replace(cell, mark=mark)
    return pencilled


@dataclass(frozen=True)
class Change:
    cards: frozenset[Card]
    summary: Text
    """Empty if nothing changed."""


def _some(cards: Sequence[Card]) -> Text:
    if len(cards) <= NAMED_AT_MOST:
        return labels(cards)
    return counted("{count} card", "{count} cards", len(cards))


def change(before: Knowledge, after: Knowledge, captions: Captions) -> Change:
    proved = [card for card in after.certain if before.mystery.get(card) != 1]
    gone = sorted(before.mystery.keys() - after.mystery.keys())
    placed = [
        card
        for card in DECK
        if card not in before.mystery and after.holder(card) is not None and before.holder(card) is None
    ]
    sentences = (
        (captions.proved, proved),
        (msg("Ruled out {cards}."), gone),
        (msg("Found who holds {cards}."), placed),
    )
    summary = spaced(*(sentence.given(cards=_some(cards)) for sentence, cards in sentences if cards))
    return Change(frozenset((*proved, *gone, *placed)), summary)
