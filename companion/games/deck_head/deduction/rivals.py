"""What the other players can know of their own cards. They see mine, so it depends on what mine is."""

from collections.abc import Sequence

from companion.cards import Card, mask_of
from companion.games.deck_head.deduction.evidence import clues
from companion.games.deck_head.entries import Asks, Guesses, View, visible_cards
from companion.games.deck_head.rules.questions import EVERY_CARD
from companion.games.deck_head.variants import one_deck
from companion.record import Seat


def candidates(view: View, mine: Sequence[Card]) -> dict[Seat, list[int]]:
    """For each rival, the mask of cards that they could take theirs for, were mine each of these in turn.

    An answer that involves a third card which I have not entered is left out.
    """
    me, visible = view.header.me, visible_cards(view)
    assert me is not None
    visible.pop(me, None)
    entries = [line.entry for line in view.lines if not line.doubted]
    told = dict.fromkeys(clue for entry in entries if isinstance(entry, Asks) for clue in clues(entry))
    found = {}
    for seat in view.header.clockwise_from(me)[:-1]:
        wrong = (e.card for e in entries if isinstance(e, Guesses) and e.seat == seat and not e.right)
        masks = [EVERY_CARD & ~mask_of(wrong)] * len(mine)
        if one_deck(view.header):
            in_sight = mask_of(card for other, card in visible.items() if other != seat)
            masks = [mask & ~(in_sight | 1 << card) for mask, card in zip(masks, mine, strict=True)]
        for clue in told:
            if seat not in clue.seats or not set(clue.seats) <= {me, seat, *visible}:
                continue
            if me in clue.seats:
                masks = [
                    mask & clue.allows(seat, {**visible, me: card})
                    for mask, card in zip(masks, mine, strict=True)
                ]
            else:
                allowed = clue.allows(seat, visible)
                masks = [mask & allowed for mask in masks]
        found[seat] = masks
    return found
