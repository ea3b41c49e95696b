"""Entries and questions in the words of the table, said to `header.me`."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from companion.cards import SUIT_NAMES, Card, is_red, label, labels, rank_of, suit_of
from companion.games.deck_head.arithmetic import Worn, ratio, write_sum
from companion.games.deck_head.entries import Asks, AsksOther, Entry, Guesses, Note, Passes, Shows, Wears
from companion.games.deck_head.questions import Between, Question, Same, answer
from companion.record import Header, Seat

ANSWERS = {True: "yes", False: "no", None: "the answer was missed"}


def listed(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def who(seat: Seat, header: Header) -> str:
    """At the start of a sentence."""
    return "You" if seat == header.me else header.players[seat]


def whom(seat: Seat, header: Header) -> str:
    return "you" if seat == header.me else header.players[seat]


def does(seat: Seat, verb: str, header: Header) -> str:
    """`Bob wears`, `You wear`."""
    return f"You {verb}" if seat == header.me else f"{header.players[seat]} {verb}s"


def whose(seat: Seat, header: Header) -> str:
    return "your" if seat == header.me else f"{header.players[seat]}’s"


def phrase(question: Question, header: Header) -> str:
    """What follows "is my card": `higher than Bob's + yours`."""

    def theirs(seat: Seat) -> str:
        return "yours" if seat == header.me else whose(seat, header)

    if isinstance(question, Same):
        cards = listed([*map(theirs, question.seats)], "and" if question.every else "or")
        return f"the same {question.trait} as {cards}"
    if isinstance(question, Between):
        return f"between {listed([*map(theirs, question.seats)])}"
    if isinstance(question.total, Worn):
        return f"{question.relation} {theirs(question.total.seat)}"
    return f"{question.relation} {write_sum(question.total, lambda seat: whom(seat, header), printed=True)}"


def tell(entry: Entry, header: Header) -> str:
    if isinstance(entry, Note):
        return f"Note: “{entry.text}”"
    actor = who(entry.seat, header)
    if isinstance(entry, Wears):
        return f"{does(entry.seat, 'wear', header)} {label(entry.card)}."
    if isinstance(entry, Shows):
        return f"{actor} had {label(entry.card)}."
    if isinstance(entry, Asks):
        own = "yours" if entry.seat == header.me else "theirs"
        return f"{actor} asked if {own} is {phrase(entry.question, header)}: {ANSWERS[entry.yes]}."
    if isinstance(entry, AsksOther):
        asked = f"“{entry.text}”" if entry.text else "another kind of question"
        return f"{actor} asked {asked}: {ANSWERS[entry.yes]}."
    if isinstance(entry, Guesses):
        return f"{actor} guessed {label(entry.card)}: {'right' if entry.right else 'wrong'}."
    if isinstance(entry, Passes):
        return f"{actor} let the turn pass."
    return f"{actor} crossed off {labels(entry.cards)}."


def worked(question: Question, asker: Seat, cards: Mapping[Seat, Card]) -> str:
    """The working behind an answer: `7 is not higher than 12 − 3 = 9`."""

    def value(seat: Seat) -> int:
        return rank_of(cards[seat]) + 1

    if isinstance(question, Same):
        own, *others = (_trait(question.trait, cards[seat]) for seat in (asker, *question.seats))
        return f"{own} against {listed(others)}"
    verdict = f"{value(asker)} is{'' if answer(question, asker, cards) else ' not'}"
    if isinstance(question, Between):
        return f"{verdict} between {listed([*map(str, sorted(map(value, question.seats)))])}"
    text = write_sum(question.total, lambda seat: str(value(seat)), printed=True)
    top, bottom = ratio(question.total, value)
    if bottom == 0:
        return f"{text} divides by zero"
    if not isinstance(question.total, Worn):
        text += f" = {_mixed(Fraction(top, bottom))}"
    return f"{verdict} {question.relation} {text}"


def _trait(trait: str, card: Card) -> str:
    if trait == "colour":
        return "red" if is_red(card) else "black"
    return SUIT_NAMES[suit_of(card)] if trait == "suit" else str(rank_of(card) + 1)


def _mixed(number: Fraction) -> str:
    """`2 1/3`, which is easier than 7/3 to compare with a card."""
    whole, part = divmod(abs(number), 1)
    return "−" * (number < 0) + (" ".join(str(each) for each in (whole, part) if each) or "0")
