"""Where the cards lay at the end of a hand, as far as its whole record shows."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.cards import JOKER, Card
from companion.errors import Contradiction
from companion.games.knowledge import Effort, Elsewhere, Knowledge
from companion.games.protocol import AnyGame
from companion.jobs.budget import SECOND, attempt
from companion.record import Record, Seat
from companion.wording import Text, msg_for

Pile = tuple[Card | None, ...]
"""The cards in one place, with None for each that is not known. Empty if none is known."""


def _in_hindsight(game: AnyGame, record: Record[Any], seat: Seat | None) -> Knowledge:
    """What the whole record proves for a seat; or only what it shows, if that clashes or takes too long."""
    whole = Record(replace(record.header, me=seat), record.lines)
    with suppress(Contradiction), attempt(SECOND // 2) as budget:
        known = game.deduction.deduce(whole, Effort.POSSIBLE)
        if not budget.cut_short:
            return known
    return game.deduction.seen(whole)


def _at(known: Knowledge, place: Seat | Elsewhere) -> tuple[Card, ...]:
    """The cards, jokers included, that are proved to be in a place."""
    if isinstance(place, Elsewhere):
        cards = [card for card, there in known.elsewhere.items() if there == place]
    else:
        cards = [card for card, odds in known.players.get(place, {}).items() if odds == 1]
    return (*sorted(cards), *(JOKER,) * known.jokers.count(place))


def _pile(cards: Iterable[Card], size: int) -> Pile:
    """The cards padded with None to the pile's size, or nothing if none is known."""
    found = tuple(cards)
    return found and (*found, *(None,) * (size - len(found)))


def laid_out(game: AnyGame, record: Record[Any]) -> list[tuple[Text, Pile]]:
    """Each place's title and pile: first what was sought, then the hands, then any other places."""
    header = record.header
    known, seats, player = _in_hindsight(game, record, None), header.seats, header.player
    # Any deal shows how many cards each place has.
    any_deal = _in_hindsight(game, Record(header).extended(game.sample_deal(header.unnamed())), None)
    # Some games give each player a hidden thing of their own, which may be the card that they wear.
    views = [_in_hindsight(game, record, seat) for seat in seats]
    sought = [_pile(view.certain, view.size) for view in views]
    hands = [_pile(_at(known, seat), len(_at(any_deal, seat))) for seat in seats]
    piles: list[tuple[Text, Pile]]
    if len(set(sought)) == 1 and any(sought):
        piles = [(msg_for("above the cards that were sought", "Hidden"), sought[0])]
    else:
        own = msg_for("above the cards that were sought", "{Who} had to find")
        piles = [(own.given(who=player(s)), sought[s]) for s in seats if sought[s] not in ((), hands[s])]
    shown = {card for _, cards in piles for card in cards}
    piles += ((player(seat), hands[seat]) for seat in seats)
    for place in dict.fromkeys(known.elsewhere.values()):
        cards = _at(known, place)
        if shown.isdisjoint(cards):
            piles.append((place.label, _pile(cards, len(_at(any_deal, place)))))
    return piles
