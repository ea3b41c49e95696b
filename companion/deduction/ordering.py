"""The order in which to deal the cards, which decides how many states the count must keep."""

from companion.deduction.board import Board

_SMALL = 6


def dealing_order(board: Board) -> list[int]:
    """Classes of interchangeable cards: next, always the one that leaves the fewest small facts open."""
    masks = [cards for _, cards, _, _ in board.all_bounds()]
    small = [cards for cards in masks if cards.bit_count() <= _SMALL]
    wide = [cards for cards in masks if cards.bit_count() > _SMALL]
    touches = {
        cards: sum(1 << index for index, mask in enumerate(small) if mask & cards)
        for cards in board.classes()
    }
    spread = {cards: sum(1 for mask in wide if mask & cards) for cards in touches}
    loose = sorted((cards for cards in touches if not touches[cards]), key=spread.__getitem__)
    waiting = [cards for cards in touches if touches[cards]]
    order = []
    opened = 0
    while waiting:
        once = shared = 0
        for cards in waiting:
            shared |= once & touches[cards]
            once |= touches[cards]
        fresh, closing = shared & ~opened, opened & ~shared
        best = min(
            waiting,
            key=lambda cards: (
                4 * (touches[cards] & fresh).bit_count()
                - 3 * (touches[cards] & closing).bit_count()
                - (touches[cards] & opened).bit_count()
                + spread[cards]
            ),
        )
        waiting.remove(best)
        order.append(best)
        opened |= touches[best]
    return order + loose
