"""A view reduced to the cards that each head could wear, and the answers that tie unknown heads together."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, assert_never

from companion.cards import Card, mask_of
from companion.errors import Contradiction
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Guesses,
    Note,
    Passes,
    Question,
    Same,
    Shows,
    View,
    Wears,
)
from companion.games.deck_head.rules.questions import EVERY_CARD, named, yes_cards
from companion.games.deck_head.variants import one_deck
from companion.jobs.budget import charge
from companion.record import Seat


class Clue(NamedTuple):
    """A question with its asker and its answer."""

    question: Question
    asker: Seat
    yes: bool

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (self.asker, *named(self.question))

    def allows(self, seat: Seat, cards: Mapping[Seat, Card]) -> int:
        """The mask of cards that fit on this head, given the others involved."""
        mask = yes_cards(self.question, self.asker, seat, cards)
        return mask if self.yes else EVERY_CARD ^ mask


@dataclass(frozen=True)
class Evidence:
    """The heads whose cards are known, what the others could wear, and the clues that tie those together."""

    known: Mapping[Seat, Card]
    open: Mapping[Seat, int]
    """For every other seat, a mask of two or more cards. A tie may rule out more."""
    ties: tuple[Clue, ...]
    """The clues that involve at least two open seats."""
    one_deck: bool
    """Whether a card can be on only one head."""

    def unknown_in(self, clue: Clue) -> list[Seat]:
        """The seats in a clue whose cards are not known."""
        return [seat for seat in clue.seats if seat in self.open]

    def narrowed(self, masks: Mapping[Seat, int]) -> "Evidence":
        """The evidence with these seats held to these cards. Raises Contradiction if that plainly fails."""
        before = {**{seat: 1 << card for seat, card in self.known.items()}, **self.open}
        after = {seat: mask & masks.get(seat, mask) for seat, mask in before.items()}
        return _settle(after, [*self.ties], self.one_deck)


def clues(entry: Asks) -> Iterator[Clue]:
    """The clues in an answer. A yes to "all of them", or a no to "any of them", gives one for each player."""
    question = entry.question
    if isinstance(question, Same) and question.every == entry.yes:
        yield from (
            Clue(Same(question.trait, (seat,)), entry.seat, question.every) for seat in question.seats
        )
    elif entry.yes is not None:
        yield Clue(question, entry.seat, entry.yes)


def gather(view: View) -> Evidence:
    """Reduce a view's trusted lines to evidence. Raises Contradiction if they plainly clash.

    While ties are left, there may still be no deal that fits.
    """
    masks = dict.fromkeys(view.header.seats, EVERY_CARD)
    found: dict[Clue, None] = {}
    for line in view.lines:
        entry = line.entry
        if line.doubted:
            continue
        match entry:
            case Wears() | Shows():
                masks[entry.seat] &= 1 << entry.card
            case Guesses():
                masks[entry.seat] &= 1 << entry.card if entry.right else ~(1 << entry.card)
            case CrossesOff():
                masks[entry.seat] &= ~mask_of(entry.cards)
            case Asks():
                found.update(dict.fromkeys(clues(entry)))
            case AsksOther() | Passes() | Note():
                pass
            case _:
                assert_never(entry)
    charge(20 + len(view.lines) / 2 + 2 * len(found))
    if len({clue[:2] for clue in found}) < len(found):  # One question has had both answers.
        raise Contradiction
    return _settle(masks, [*found], one_deck(view.header))


def _settle(masks: dict[Seat, int], waiting: list[Clue], one_deck: bool) -> Evidence:
    """Apply each clue that has at most one unknown card, until no more cards become known."""
    known: dict[Seat, Card] = {}
    while True:
        if not all(masks.values()):
            raise Contradiction
        fresh = {seat: mask for seat, mask in masks.items() if mask.bit_count() == 1 and seat not in known}
        if not fresh:
            unsettled = {seat: mask for seat, mask in masks.items() if seat not in known}
            return Evidence(known, unsettled, tuple(waiting), one_deck)
        for seat, mask in fresh.items():
            known[seat] = mask.bit_length() - 1
            for other in masks:
                if one_deck and other != seat:
                    masks[other] &= ~mask
        charge(5 * len(waiting))
        ties = []
        for clue in waiting:
            unknown = [seat for seat in clue.seats if seat not in known] or [clue.asker]
            if len(unknown) == 1:
                masks[unknown[0]] &= clue.allows(unknown[0], known)
            else:
                ties.append(clue)
        waiting = ties
