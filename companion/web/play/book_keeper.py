"""Whose phone keeps the book with no connection, in a game where two blind logs cannot be merged."""

from companion.tables.sight import Sight


def book_data(sight: Sight) -> dict[str, str | bool] | None:
    """Names the keeper for the page's scripts: the host, or else the first seat with a phone.

    None where the order of entries does not matter, or only one phone logs the hand.
    """
    phones = [place for place in sight.table.places if place.playing and place.has_phone]
    if not sight.game.order_is_evidence or sight.past_hand is not None or len(phones) < 2:
        return None
    keeper = next((place for place in phones if place.host), phones[0])
    return {"keeper": keeper.name, "mine": keeper.person == sight.person}
