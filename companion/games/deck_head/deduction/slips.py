"""What an entry might have been meant to say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import assert_never

from companion.cards import label
from companion.games.deck_head.entries import (
    RELATIONS,
    TRAITS,
    Asks,
    AsksOther,
    Between,
    Compare,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Operation,
    Passes,
    Question,
    Same,
    Shows,
    Sum,
    View,
    Wears,
    Worn,
)
from companion.games.deck_head.rules.arithmetic import joined
from companion.games.deck_head.rules.legal_questions import fault
from companion.games.deck_head.rules.questions import answerers, named
from companion.games.deck_head.text import wordings
from companion.games.mending import look_alikes
from companion.record import Header, Seat
from companion.wording import Message, msg

Slips = Iterator[tuple[Entry, Message]]


def alternatives(view: View, entry: Entry) -> Sequence[tuple[Entry, Message]]:
    """What a wrongly tapped entry might have stood for, each with a clause to follow "if"."""
    return [*_slips(entry, view.header)]


def _slips(entry: Entry, header: Header) -> Slips:
    match entry:
        case Asks():
            yield from _other_questions(entry, header)
        case Wears() | Shows():
            clause = msg("{who:your|{who}’s} card was {card}").given(who=header.player(entry.seat))
            yield from _other_cards(entry, clause)
        case Guesses():
            verdict = msg("the guess was wrong") if entry.right else msg("the guess was right")
            yield replace(entry, right=not entry.right), verdict
            yield from _other_cards(entry, msg("the guess was {card}"))
        case CrossesOff():
            for card in entry.cards:
                if rest := tuple(other for other in entry.cards if other != card):
                    yield replace(entry, cards=rest), msg("{card} was not crossed off", card=label(card))
        case AsksOther() | Passes() | Note():
            pass
        case _:
            assert_never(entry)


def _other_cards(entry: Wears | Shows | Guesses, clause: Message) -> Slips:
    """The entry with each look-alike of its card. Across a table, that is any other of its suit too."""
    for card in look_alikes(entry.card, reach=12):
        yield replace(entry, card=card), clause.given(card=label(card))


def _other_questions(entry: Asks, header: Header) -> Slips:
    """The question with the other answer, of another kind, about another player, or from another asker."""
    if entry.yes is None:
        return
    yield (
        replace(entry, yes=not entry.yes),
        msg("the answer was no") if entry.yes else msg("the answer was yes"),
    )
    bystanders = answerers(entry.question, entry.seat, header)
    renamed = (_renamed(entry.question, old, new) for old in named(entry.question) for new in bystanders)
    for question in (*_other_kinds(entry.question), *renamed):
        if not fault(question, entry.seat, header):
            yield replace(entry, question=question), wordings(question, header).repaired
    for seat in bystanders:
        yield replace(entry, seat=seat), msg("it was {who} who asked", who=header.player(seat))


def _other_kinds(question: Question) -> Iterator[Question]:
    """The questions about the same players that differ in trait, in relation, or in "and" for "or"."""
    match question:
        case Same():
            yield from (question._replace(trait=trait) for trait in TRAITS if trait != question.trait)
            if len(question.seats) > 1:
                yield question._replace(every=not question.every)
        case Compare():
            for relation in RELATIONS:
                if relation == "equal to" and isinstance(question.total, Worn):
                    yield Same("value", named(question))
                elif relation != question.relation:
                    yield question._replace(relation=relation)
        case Between():
            pass
        case _:
            assert_never(question)


def _renamed(question: Question, old: Seat, new: Seat) -> Question:
    """The question with one player named in the place of another."""

    def swapped(total: Sum) -> Sum:
        if isinstance(total, Operation):
            return joined(total.sign, swapped(total.left), swapped(total.right))
        return Worn(new) if total == Worn(old) else total

    match question:
        case Compare():
            return question._replace(total=swapped(question.total))
        case Same() | Between():
            seats = (new if seat == old else seat for seat in question.seats)
            return question._replace(seats=tuple(sorted(seats)))
        case _:
            assert_never(question)
