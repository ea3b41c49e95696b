"""A player's own pencil marks, and how they compare with what can be proved.

A card's mark is a few words. At most one says where it is: `out`, `in`, or the seat word of its holder. Each
of the others names a player who lacks it: `out -P2 -P4`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from companion.cards import BY_CODE, DECK, JOKER, Card
from companion.errors import Refused
from companion.games.knowledge import Knowledge
from companion.record import Seat, seat_word
from companion.wording import msg

OUT, IN = "out", "in"
LACKS = "-"

Verdict = Literal["proved", "unproved", "wrong"]


class Claim(NamedTuple):
    """One word of a mark: a card is, or is not, in a seat's hand. With no seat, in the hidden thing."""

    card: Card
    seat: Seat | None
    inside: bool


def _is_mark(mark: str, players: int) -> bool:
    words, seats = mark.split(), [*map(seat_word, range(players))]
    places = [word for word in words if word in (OUT, IN, *seats)]
    lacking = {seat for seat in seats if LACKS + seat in words and seat not in places}
    return len(places) <= 1 and len(places) + len(lacking) == len(words) and mark == " ".join(words)


def check_mark(players: int, card: str, mark: str) -> None:
    """Refuse anything that is not a pencil mark on a card, at a table of so many players."""
    if BY_CODE.get(card, JOKER) == JOKER or not _is_mark(mark, players):
        raise Refused(msg("That is not a mark on a card."))


def claims_of(marks: Mapping[Card, str]) -> list[Claim]:
    """Each thing that the marks say, card by card."""
    return [
        Claim(card, None, word == IN)
        if word in (OUT, IN)
        else Claim(card, int(word.removeprefix(LACKS)[1:]) - 1, not word.startswith(LACKS))
        for card, mark in sorted(marks.items())
        for word in mark.split()
    ]


def verdict(knowledge: Knowledge, claim: Claim) -> Verdict:
    """Whether what is known proves a claim, leaves it open, or shows it wrong."""
    card, seat, inside = claim
    if seat is not None and seat not in knowledge.players:
        # The game does not follow this hand, so all that can be said is whether the card is the hidden one.
        if knowledge.mystery.get(card) != 1:
            return "unproved"
        return "wrong" if inside else "proved"
    odds = (knowledge.mystery if seat is None else knowledge.players[seat]).get(card, 0)
    if 0 < odds < 1:
        return "unproved"
    return "proved" if (odds == 1) == inside else "wrong"


def unnoticed(claims: list[Claim], knowledge: Knowledge, seen: Knowledge, me: Seat | None) -> list[Claim]:
    """What is proved, and neither in plain sight nor claimed. That I lack a card is never news to me."""
    made = {claim for claim in claims if verdict(knowledge, claim) != "wrong"}
    if knowledge.one_deck:  # Naming a holder then also says that the card is not the hidden one.
        made |= {Claim(card, None, False) for card, seat, inside in made if inside and seat is not None}

    def proved(card: Card) -> Iterator[Claim]:
        odds, holder = knowledge.mystery.get(card, 0), knowledge.holder(card)
        if odds in (0, 1):
            yield Claim(card, None, odds == 1)
        if holder is not None:
            yield Claim(card, holder, True)
        elif odds != 1 and card not in knowledge.elsewhere:
            lacking = (seat for seat, possible in knowledge.players.items() if card not in possible)
            yield from (Claim(card, seat, False) for seat in lacking if seat != me)

    return [
        claim
        for card in DECK
        for claim in proved(card)
        if claim not in made and verdict(seen, claim) == "unproved"
    ]


@dataclass(frozen=True)
class Marking:
    """A player's marks, graded: a verdict on each, and what they have yet to mark."""

    verdicts: Mapping[Claim, Verdict]
    unfound: tuple[Claim, ...]
    """Cards that can be ruled in or out, and are not marked so."""
    unplaced: tuple[Claim, ...]
    """What can be proved of who holds or lacks a card, and is not marked."""

    def judged(self, wanted: Verdict) -> list[Claim]:
        return [claim for claim, found in self.verdicts.items() if found == wanted]

    @property
    def to_hint(self) -> tuple[Claim, ...]:
        """The claims that a hint should be about. A wrong mark misleads, so those come first."""
        return tuple(self.judged("wrong")) or self.unfound or self.unplaced


def grade_marks(marks: Mapping[Card, str], knowledge: Knowledge, seen: Knowledge, me: Seat | None) -> Marking:
    """Compare a seat's marks with what can be proved. What it has `seen` outright needs no mark."""
    claims = claims_of(marks)
    left = unnoticed(claims, knowledge, seen, me)
    return Marking(
        {claim: verdict(knowledge, claim) for claim in claims},
        tuple(claim for claim in left if claim.seat is None),
        tuple(claim for claim in left if claim.seat is not None),
    )
