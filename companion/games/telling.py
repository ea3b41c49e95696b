"""How a game tells a seat what it knows, and the sentences for that which every game shares."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Generic

from companion.cards import Card, label
from companion.games.knowledge import Clue, Knowledge, Reason
from companion.record import E, Record, Seat
from companion.wording import Message, Text, all_of, counted, msg

NOTHING_NEW = msg("Nothing new is proved.")
NAMED_AT_MOST = 4
"""More cards than this are counted, so that a sentence stays short."""


@dataclass(frozen=True)
class Telling(Generic[E]):
    """Puts what a view proves as a player would. A game leaves out what means nothing in it."""

    learned: Callable[[Record[E], Knowledge, Knowledge], Text]
    """What the view's last entry taught, in a sentence or two, given the knowledge before and after it."""
    bearing_on: Callable[[Record[E], Card], tuple[int, ...]]
    """The numbers of the trusted lines that bear on a card which is not settled."""
    clues: Callable[[Record[E], Knowledge], tuple[Clue, ...]] = lambda view, knowledge: ()
    """What is proved of the cards still in doubt, given what `deduce` made of the view."""
    why_clue: Callable[[Record[E], Clue], Reason | None] = lambda view, clue: None
    """Why a clue holds. None if the view does not prove it."""
    about_player: Callable[[Record[E], Knowledge, Seat], tuple[Text, ...]] = lambda view, knowledge, seat: ()
    """What a player is known to hold among cards whose place is open: `one of J♥ and Q♥`."""
    in_words: Callable[[Record[E], Knowledge], Text | None] = lambda view, knowledge: None
    """What is known of a hidden thing that is one card: `red, and 5 to 9`."""


def newly_found(before: Knowledge, after: Knowledge) -> list[Card]:
    return [card for card in after.certain if before.mystery.get(card) != 1]


def newly_out(before: Knowledge, after: Knowledge) -> list[Card]:
    return sorted(before.mystery.keys() - after.mystery.keys())


def newly_held(before: Knowledge, after: Knowledge) -> dict[Seat, list[Card]]:
    """The cards that are now proved to be in each hand, and were not."""
    held: dict[Seat, list[Card]] = {}
    for card, seat in sorted(after.holders.items()):
        if before.holder(card) != seat:
            held.setdefault(seat, []).append(card)
    return held


def how_many(cards: Collection[Card]) -> Message:
    return counted("{count} card", "{count} cards", len(cards))


def named_or_counted(cards: Collection[Card]) -> Text:
    return all_of(map(label, cards)) if len(cards) <= NAMED_AT_MOST else how_many(cards)


def has(who: Text, cards: Text) -> Message:
    return msg("{who:You have|{who} has} {cards}.", who=who, cards=cards)


def rules_out(cards: Text) -> Message:
    return msg("That rules out {cards}.", cards=cards)
