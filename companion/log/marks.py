"""A player's own pencil marks, and how they compare with what can be proved.

A card's mark is a few words. At most one says where it is: `out`, `in`, or the seat word of its holder. Each
of the others names a player who lacks it: `out -P2 -P4`.
"""

from collections.abc import Mapping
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


def _unfound(claims: list[Claim], knowledge: Knowledge, seen: Knowledge) -> tuple[Claim, ...]:
    """The cards that are proved to be hidden, or not to be, and are neither in plain sight nor marked so."""
    made = {claim for claim in claims if verdict(knowledge, claim) != "wrong"}
    if knowledge.one_deck:  # Naming a holder then also says that the card is not the hidden one.
        made |= {Claim(card, None, False) for card, seat, inside in made if inside and seat is not None}
    odds = ((card, knowledge.mystery.get(card, 0)) for card in DECK)
    proved = (Claim(card, None, chance == 1) for card, chance in odds if chance in (0, 1))
    return tuple(claim for claim in proved if claim not in made and verdict(seen, claim) == "unproved")


@dataclass(frozen=True)
class Marking:
    """A player's marks, graded: a verdict on each, and what they have yet to mark."""

    verdicts: Mapping[Claim, Verdict]
    unfound: tuple[Claim, ...]
    """Cards that can be ruled in or out, and are not marked so."""

    def judged(self, wanted: Verdict) -> list[Claim]:
        return [claim for claim, found in self.verdicts.items() if found == wanted]


def grade_marks(marks: Mapping[Card, str], knowledge: Knowledge, seen: Knowledge) -> Marking:
    """Compare a seat's marks with what can be proved. What it has `seen` outright needs no mark."""
    claims = claims_of(marks)
    return Marking({claim: verdict(knowledge, claim) for claim in claims}, _unfound(claims, knowledge, seen))
