"""What an entry might have been meant to say."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.cards import DECK, Card, label, rank_of, suit_of
from companion.games.deck_head.arithmetic import Operation, Sum, Worn, joined
from companion.games.deck_head.entries import Asks, CrossesOff, Entry, Guesses, Shows, View, Wears
from companion.games.deck_head.legality import fault
from companion.games.deck_head.questions import RELATIONS, TRAITS, Compare, Question, Same, answerers, named
from companion.games.deck_head.wording import ANSWERS, phrase, whom, whose
from companion.record import Header, Seat


def alternatives(view: View, entry: Entry) -> Sequence[tuple[Entry, str]]:
    header = view.header
    if isinstance(entry, Asks):
        return [*_other_questions(entry, header)]
    if isinstance(entry, Wears | Shows):
        owner = whose(entry.seat, header)
        return [(replace(entry, card=card), f"{owner} card was {label(card)}") for card in _near(entry.card)]
    if isinstance(entry, Guesses):
        verdict = f"the guess was {'wrong' if entry.right else 'right'}"
        cards = ((replace(entry, card=card), f"the guess was {label(card)}") for card in _near(entry.card))
        return [(replace(entry, right=not entry.right), verdict), *cards]
    if isinstance(entry, CrossesOff) and len(entry.cards) > 1:
        rests = {card: tuple(other for other in entry.cards if other != card) for card in entry.cards}
        return [
            (replace(entry, cards=rest), f"{label(card)} was not crossed off") for card, rest in rests.items()
        ]
    return []


def _near(card: Card) -> list[Card]:
    """The same value in another suit, then the same suit, nearest first."""
    alike = (other for other in DECK if rank_of(other) == rank_of(card) or suit_of(other) == suit_of(card))
    return sorted((other for other in alike if other != card), key=lambda other: abs(other % 13 - card % 13))


def _other_questions(entry: Asks, header: Header) -> Iterator[tuple[Entry, str]]:
    if entry.yes is None:
        return
    yield replace(entry, yes=not entry.yes), f"the answer was {ANSWERS[not entry.yes]}"
    bystanders = answerers(entry.question, entry.seat, header)
    renamed = (_renamed(entry.question, old, new) for old in named(entry.question) for new in bystanders)
    for question in (*_other_kinds(entry.question), *renamed):
        if not fault(question, entry.seat, header):
            yield replace(entry, question=question), f"the question was “{phrase(question, header)}”"
    for seat in bystanders:
        yield replace(entry, seat=seat), f"it was {whom(seat, header)} who asked"


def _other_kinds(question: Question) -> Iterator[Question]:
    if isinstance(question, Same):
        yield from (question._replace(trait=trait) for trait in TRAITS if trait != question.trait)
        if len(question.seats) > 1:
            yield question._replace(every=not question.every)
    elif isinstance(question, Compare):
        for relation in RELATIONS:
            if relation == "equal to" and isinstance(question.total, Worn):
                yield Same("value", named(question))
            elif relation != question.relation:
                yield question._replace(relation=relation)


def _renamed(question: Question, old: Seat, new: Seat) -> Question:
    def swapped(total: Sum) -> Sum:
        if isinstance(total, Operation):
            return joined(total.sign, swapped(total.left), swapped(total.right))
        return Worn(new) if total == Worn(old) else total

    if isinstance(question, Compare):
        return question._replace(total=swapped(question.total))
    return question._replace(seats=tuple(sorted(new if seat == old else seat for seat in question.seats)))
