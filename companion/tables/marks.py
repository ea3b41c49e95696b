"""A player's own pencil marks, and how they compare with what can be proved."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from companion.cards import BY_CODE, DECK, JOKER, Card
from companion.errors import Refused
from companion.games.knowledge import Knowledge
from companion.record import Seat, seat_word
from companion.tables.help_levels import Level
from companion.tables.table import Hand
from companion.wording import msg

OUT, IN = "out", "in"
"""The third kind of mark is a seat word: that player holds the card."""

Verdict = Literal["proved", "unproved", "wrong"]


def check_mark(hand: Hand, card: str, mark: str) -> None:
    if BY_CODE.get(card, JOKER) == JOKER or mark not in (
        "",
        OUT,
        IN,
        *map(seat_word, range(len(hand.people))),
    ):
        raise Refused(msg("That is not a mark on a card."))


def check_marking(hand: Hand, card: str, mark: str) -> None:
    check_mark(hand, card, mark)
    if hand.level == Level.SCORE and not hand.closed:
        raise Refused(msg("This table plays without marks."))


def marked_seat(mark: str) -> Seat | None:
    return None if mark in (OUT, IN) else int(mark[1:]) - 1


def verdict(knowledge: Knowledge, card: Card, mark: str) -> Verdict:
    seat = marked_seat(mark)
    if seat is not None and seat not in knowledge.players:
        # The game does not follow this hand, so all that can be said is whether the card is the hidden one.
        return "wrong" if knowledge.mystery.get(card) == 1 else "unproved"
    odds = (knowledge.mystery if seat is None else knowledge.players[seat]).get(card, 0)
    if 0 < odds < 1:
        return "unproved"
    return "proved" if (odds == 0) == (mark == OUT) else "wrong"


@dataclass(frozen=True)
class Marking:
    verdicts: Mapping[Card, Verdict]
    unfound: tuple[Card, ...]
    """Cards that are settled, not in plain sight, and not marked that way."""


def check_marks(marks: Mapping[Card, str], knowledge: Knowledge, seen: Knowledge) -> Marking:
    verdicts = {card: verdict(knowledge, card, mark) for card, mark in sorted(marks.items())}

    def found(card: Card) -> bool:
        # Naming a holder also says that the card is not the hidden one.
        return card in marks and (marks[card] == IN) == (card in knowledge.mystery)

    settled = (card for card in DECK if knowledge.mystery.get(card, 0) in (0, 1))
    return Marking(
        verdicts, tuple(card for card in settled if 0 < seen.mystery.get(card, 0) < 1 and not found(card))
    )
