"""For the review: what seats without a phone must have seen."""

from companion.games.deck_head.entries import View, Wears, visible_cards


def recall(record: View) -> View:
    """A card that came out at the end was in everybody else's sight from the deal."""
    worn = {line.entry.seat for line in record.lines if isinstance(line.entry, Wears) and not line.doubted}
    return record.extended(
        Wears(seat, card) for seat, card in visible_cards(record).items() if seat not in worn
    )
