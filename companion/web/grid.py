"""The 4 × 13 grid, and what one entry changed in it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.cards import (
    DECK,
    PIPS,
    RANK_LABELS,
    SUITS,
    Card,
    code,
    is_red,
    labels,
    rank_of,
    spoken,
    suit_of,
)
from companion.games.knowledge import Elsewhere, Knowledge
from companion.games.protocol import Captions
from companion.log.marks import Claim, claims_of
from companion.notation.names import initials
from companion.record import Header, Seat, seat_word
from companion.wording import Message, Text, any_of, counted, msg, msg_for, say, spaced

NAMED_AT_MOST = 5
CROWD = 13
"""When this many cards have the same odds, the figure is given once, and not on each."""

_ME = msg_for("on a card that I hold, three letters at most", "me")


@dataclass(frozen=True)
class Cell:
    """One card on the grid, as it is drawn and as it is read aloud."""

    card: Card
    state: str
    """Classes: `certain`, `possible` (perhaps with a shade), `out` (perhaps with a holder) or `mine`."""
    tag: Text
    spoken: Message
    mark: str = ""
    lacking: str = ""
    """The initials of the players who are marked as lacking it."""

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
        return f"cell {self.state}{suit}{' changed' * changed}{' pencilled' * bool(self.mark)}"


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
    """Gives the odds as a bare number from "<1" to "99", for a cell that has no room for the sign."""
    return "<1" if odds < 0.01 else str(min(99, round(100 * odds)))


def usual_odds(knowledge: Knowledge) -> float | None:
    """Finds the odds that a crowd of cards share, if there is one."""
    doubtful = [odds for odds in knowledge.mystery.values() if odds < 1]
    if knowledge.precision == "none" or len(doubtful) < CROWD:
        return None
    ((commonest, count),) = Counter(map(figure, doubtful)).most_common(1)
    return next(odds for odds in doubtful if figure(odds) == commonest) if count >= CROWD else None


def _shade(odds: float, average: float) -> str:
    """Picks a class by the odds beside the average: 20% is a lead early in a hand, and a long shot late."""
    if odds >= min(1.8 * average, (1 + average) / 2):
        return " probable"
    return " likely" if odds >= 1.15 * average else " faint" if odds <= 0.6 * average else ""


def short_tags(names: Sequence[str]) -> list[str]:
    """Gives two letters for each player, or the marks of the printed sheets where those would clash."""
    me = say(_ME)
    for tags in ([name[:2].strip() for name in names], initials(names)):
        if len({tag.casefold() for tag in (*tags, me)}) > len(names):
            return list(tags)
    return list(initials((me, *names))[1:])  # Megan must not read as “me”.


def tags_for(header: Header) -> list[Text]:
    """Gives each seat's tag on the grid, with "me" for this phone's own."""
    return [_ME if seat == header.me else tag for seat, tag in enumerate(short_tags(header.players))]


def _possible(card: Card, odds: float, precision: str, unsaid: str, average: float) -> Cell:
    """Makes the cell of a card that is still in doubt. It shows its figure, unless that is `unsaid`."""
    if precision == "none":
        return Cell(card, "possible", "", msg("{card}: possible", card=spoken(card)))
    said = (
        msg("{card}: possible, about {odds}") if precision == "estimate" else msg("{card}: possible, {odds}")
    )
    tag = "" if figure(odds) == unsaid else figure(odds)
    return Cell(
        card, "possible" + _shade(odds, average), tag, said.given(card=spoken(card), odds=percent(odds))
    )


def _held_by(seat: Seat) -> str:
    """Gives the classes of a cell whose card is in this seat's hand."""
    return f"out held seat-{seat_word(seat)}"


def _ruled_out(card: Card, place: Elsewhere | None) -> Cell:
    """Makes the cell of a card that is ruled out, and not known to be in anybody's hand."""
    if place:
        return Cell(card, "out", place.tag, msg("{card}: {place}", card=spoken(card), place=place.label))
    return Cell(card, "out", "✕", msg("{card}: ruled out", card=spoken(card)))


def cells(knowledge: Knowledge, header: Header, captions: Captions, usual: float | None = None) -> list[Cell]:
    """Makes the grid's 52 cells. Cards at the `usual` odds have no number, so the page must give it."""
    tags, unsaid = short_tags(header.players), figure(usual) if usual else ""
    doubtful = [odds for odds in knowledge.mystery.values() if odds < 1]
    average = sum(doubtful) / max(1, len(doubtful))
    holders = knowledge.holders

    def cell(card: Card) -> Cell:
        odds = knowledge.mystery.get(card, 0)
        if odds == 1:
            return Cell(card, "certain", "★", captions.certain_card.given(card=spoken(card)))
        if odds:
            return _possible(card, odds, knowledge.precision, unsaid, average)
        if (seat := holders.get(card)) is None:
            return _ruled_out(card, knowledge.elsewhere.get(card))
        held = msg("{card}: {holder:yours|with {holder}}", card=spoken(card), holder=header.player(seat))
        if seat == header.me:
            return Cell(card, "mine", _ME, held)
        return Cell(card, _held_by(seat), tags[seat], held)

    return [cell(card) for card in DECK]


def spots(knowledge: Knowledge, seat: Seat | None) -> list[tuple[Card, str, Text]]:
    """Gives each card a class and a sign, for one player's hand or, with no seat, for the hidden place."""
    place = knowledge.mystery if seat is None else knowledge.players[seat]

    def spot(card: Card) -> tuple[Card, str, Text]:
        odds = place.get(card, 0)
        if odds == 1:
            return card, "yes", "★" if seat is None else "✓"
        if odds:
            return card, "maybe", "?" if knowledge.precision == "none" else figure(odds)
        elsewhere = knowledge.elsewhere.get(card)
        return card, "no", elsewhere.tag if elsewhere and seat is None else "✕"

    return [spot(card) for card in DECK]


def initials_for(header: Header) -> tuple[str, ...]:
    """Gives the players' initials as on the printed sheets: short enough for several to share a cell."""
    return initials(header.players)


def _marked_cell(claim: Claim, header: Header) -> Cell:
    """Makes the cell for a pencil mark that puts a card in a hand, or in or out of the hidden place."""
    card, seat, inside = claim
    name = spoken(card)
    if seat is not None:
        held = msg("{card}: marked {holder}", card=name, holder=header.players[seat])
        return Cell(card, _held_by(seat), tags_for(header)[seat], held)
    if inside:
        return Cell(card, "certain", "★", msg("{card}: marked in", card=name))
    return Cell(card, "out", "✕", msg("{card}: marked out", card=name))


def marked(grid: Sequence[Cell], marks: Mapping[Card, str], header: Header) -> list[Cell]:
    """Lays the player's own pencil marks over a grid of the cards in plain sight."""
    pencilled, letters = list(grid), initials_for(header)
    for card, mark in marks.items():
        cell, lacking = grid[card], []
        for claim in claims_of({card: mark}):
            if claim.seat is None or claim.inside:
                cell = _marked_cell(claim, header)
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
    """The cards that one entry settled, and the sentences that say so."""

    cards: frozenset[Card]
    summary: Text
    """What was settled, in words. It is empty if nothing was."""


def _named_or_counted(cards: Sequence[Card]) -> Text:
    """Names the cards, or only counts them if they are many."""
    if len(cards) <= NAMED_AT_MOST:
        return labels(cards)
    return counted("{count} card", "{count} cards", len(cards))


def change(before: Knowledge, after: Knowledge, captions: Captions) -> Change:
    """Finds which cards were proved, ruled out or placed between two states of knowledge."""
    proved = [card for card in after.certain if before.mystery.get(card) != 1]
    gone = sorted(before.mystery.keys() - after.mystery.keys())
    placed = sorted(after.holders.keys() - before.holders.keys() - before.mystery.keys())
    sentences = (
        (captions.proved, proved),
        (msg("Ruled out {cards}."), gone),
        (msg("Found who holds {cards}."), placed),
    )
    summary = spaced(
        *(sentence.given(cards=_named_or_counted(cards)) for sentence, cards in sentences if cards)
    )
    return Change(frozenset((*proved, *gone, *placed)), summary)
