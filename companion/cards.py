"""Cards, groups and their spellings.

A card is a number, thirteen to a suit in the order ♠ ♥ ♦ ♣ with the ace first. A set of cards is often
a bit mask of those numbers.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from companion.wording import Message, Series, Text, msg, msg_for, separated

Card = int

RANKS = "A23456789TJQK"
SUITS = "SHDC"
PIPS = "♠♥♦♣"
SUIT_NAMES = (msg("spades"), msg("hearts"), msg("diamonds"), msg("clubs"))
RANK_LABELS = tuple("10" if rank == "T" else rank for rank in RANKS)
RANK_NAMES = (
    msg_for("rank", "ace"), msg_for("rank", "two"), msg_for("rank", "three"), msg_for("rank", "four"),
    msg_for("rank", "five"), msg_for("rank", "six"), msg_for("rank", "seven"), msg_for("rank", "eight"),
    msg_for("rank", "nine"), msg_for("rank", "ten"), msg_for("rank", "jack"), msg_for("rank", "queen"),
    msg_for("rank", "king"),
)  # fmt: skip

DECK: tuple[Card, ...] = tuple(range(52))
# The jokers look alike, so entries write both as JOKER; only a count tells them apart.
JOKER: Card = 52
JOKERS: tuple[Card, Card] = (52, 53)

_CODES = (*(rank + suit for suit in SUITS for rank in RANKS), "JK", "JK")
BY_CODE: dict[str, Card] = {code: card for card, code in enumerate(_CODES[:53])}

_JOKER = msg("joker")
_LABELS: tuple[Text, ...] = (
    *(separated((rank, pip), "") for pip in PIPS for rank in RANK_LABELS),
    _JOKER,
    _JOKER,
)
_SET_NAMES = (
    msg("the aces"), msg("the 2s"), msg("the 3s"), msg("the 4s"), msg("the 5s"), msg("the 6s"), msg("the 7s"),
    msg("the 8s"), msg("the 9s"), msg("the 10s"), msg("the jacks"), msg("the queens"), msg("the kings"),
)  # fmt: skip


def rank_of(card: Card) -> int:
    """A card's rank, from 0 for an ace to 12 for a king."""
    return card % 13


def suit_of(card: Card) -> int:
    """A card's suit, from 0 to 3 in the order ♠ ♥ ♦ ♣."""
    return card // 13


def is_red(card: Card) -> bool:
    return suit_of(card) in (1, 2)


def code(card: Card) -> str:
    """A card as a record writes it: `TD`."""
    return _CODES[card]


def codes(cards: Iterable[Card]) -> str:
    """Cards as a record writes them: `TD JD`."""
    return " ".join([_CODES[card] for card in cards])


def label(card: Card) -> Text:
    """A card as a player reads it: `10♦`."""
    return _LABELS[card]


def labels(cards: Iterable[Card]) -> Series:
    return separated(map(label, cards), " ")


@cache
def spoken(card: Card) -> Message:
    """A card as a player says it: `ten of diamonds`."""
    if card >= JOKER:
        return _JOKER
    return msg_for("card", "{rank} of {suit}", rank=RANK_NAMES[rank_of(card)], suit=SUIT_NAMES[suit_of(card)])


def mask_of(cards: Iterable[Card]) -> int:
    """A bit mask with one bit set for each of the cards."""
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: int) -> tuple[Card, ...]:
    """The cards in a bit mask, lowest first."""
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(cards)


@dataclass(frozen=True)
class Group:
    """Four cards that may be asked for together: a set or a run."""

    code: str
    cards: tuple[Card, ...]
    mask: int

    @property
    def label(self) -> Text:
        """The group as a player reads it: `4♦–7♦` or `the 5s`."""
        first, last = self.cards[0], self.cards[-1]
        if suit_of(first) == suit_of(last):
            return separated((label(first), label(last)), "–")
        return _SET_NAMES[first]


def _set(rank: int) -> Group:
    cards = tuple(range(rank, 52, 13))
    return Group(f"set {RANKS[rank]}", cards, mask_of(cards))


def _run(suit: int, low: int) -> Group:
    cards = tuple(suit * 13 + (low + step) % 13 for step in range(4))
    first, last = cards[0], cards[-1]
    return Group(f"{code(first)}-{code(last)}", cards, mask_of(cards))


SETS = tuple(_set(rank) for rank in range(13))
RUNS = tuple(_run(suit, low) for suit in range(4) for low in range(11))
GROUPS = SETS + RUNS
