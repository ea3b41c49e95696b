"""Cards, groups and their spellings.

A card is a number, thirteen to a suit in the order ♠ ♥ ♦ ♣ with the ace first. A set of cards is often
a bit mask of those numbers.
"""

from collections.abc import Iterable
from dataclasses import dataclass

Card = int

RANKS = "A23456789TJQK"
SUITS = "SHDC"
PIPS = "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")
RANK_LABELS = tuple("10" if rank == "T" else rank for rank in RANKS)
RANK_NAMES = (
    "ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
)  # fmt: skip

DECK: tuple[Card, ...] = tuple(range(52))
# The jokers look alike, so entries write both as JOKER; only a count tells them apart.
JOKER: Card = 52
JOKERS: tuple[Card, Card] = (52, 53)

_CODES = (*(rank + suit for suit in SUITS for rank in RANKS), "JK", "JK")
BY_CODE: dict[str, Card] = {code: card for card, code in enumerate(_CODES[:53])}


def rank_of(card: Card) -> int:
    """From 0 for an ace to 12 for a king."""
    return card % 13


def suit_of(card: Card) -> int:
    return card // 13


def is_red(card: Card) -> bool:
    return suit_of(card) in (1, 2)


def code(card: Card) -> str:
    """As a record writes it: `TD`."""
    return _CODES[card]


def codes(cards: Iterable[Card]) -> str:
    return " ".join(map(code, cards))


def label(card: Card) -> str:
    """As a player reads it: `10♦`."""
    return "joker" if card >= JOKER else RANK_LABELS[rank_of(card)] + PIPS[suit_of(card)]


def labels(cards: Iterable[Card]) -> str:
    return " ".join(map(label, cards))


def spoken(card: Card) -> str:
    """As a player says it: `ten of diamonds`."""
    return "joker" if card >= JOKER else f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def cards_in(mask: int) -> tuple[Card, ...]:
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
    label: str
    cards: tuple[Card, ...]
    mask: int


def _set(rank: int) -> Group:
    cards = tuple(range(rank, 52, 13))
    many = {0: "aces", 10: "jacks", 11: "queens", 12: "kings"}.get(rank, f"{RANK_LABELS[rank]}s")
    return Group(f"set {RANKS[rank]}", f"the {many}", cards, mask_of(cards))


def _run(suit: int, low: int) -> Group:
    cards = tuple(suit * 13 + (low + step) % 13 for step in range(4))
    first, last = cards[0], cards[-1]
    return Group(f"{code(first)}-{code(last)}", f"{label(first)}–{label(last)}", cards, mask_of(cards))


SETS = tuple(_set(rank) for rank in range(13))
RUNS = tuple(_run(suit, low) for suit in range(4) for low in range(11))
GROUPS = SETS + RUNS
