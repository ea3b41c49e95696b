"""Cards that are easily mistaken for one another, or whose keys touch. Repairs try these first."""

from companion.cards import JOKER, SETS, Card, is_red, rank_of, suit_of


def look_alikes(card: Card, reach: int = 1, round_the_corner: bool = False) -> list[Card]:
    """The same rank in the other suits, then the same suit up to `reach` ranks away, nearest first."""
    if card >= JOKER:
        return []
    ranks = (rank_of(card) + side * step for step in range(1, reach + 1) for side in (-1, 1))
    beside = (suit_of(card) * 13 + rank % 13 for rank in ranks if round_the_corner or 0 <= rank < 13)
    return [other for other in (*SETS[rank_of(card)].cards, *beside) if other != card]


def unlikeness(card: Card, other: Card) -> int:
    """From 0 to 2 for look-alikes, the likeliest slip lowest; 3 for other cards, and 4 for a joker."""
    if JOKER in (card, other):
        return 4
    if rank_of(card) == rank_of(other):
        return 0 if is_red(card) == is_red(other) else 2
    return 1 if other in look_alikes(card) else 3
