"""Entries and questions in the words of the table, said to `header.me`."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple, assert_never

from companion.cards import SUIT_NAMES, Card, is_red, label, labels, rank_of, suit_of
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    Between,
    Compare,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Question,
    Same,
    Shows,
    Wears,
    Worn,
)
from companion.games.deck_head.rules.arithmetic import ratio, symbols
from companion.games.deck_head.rules.questions import answer
from companion.games.deck_head.variants import one_deck
from companion.games.protocol import Captions
from companion.record import Header, Seat
from companion.wording import Message, Player, Series, Text, all_of, any_of, counted, msg, msg_for, separated

CAPTIONS = Captions(
    place=msg("your card"),
    is_hidden=msg("Proved: it is your card"),
    is_not_hidden=msg("Proved: it is not your card"),
    certain_card=msg("{card}: certainly your card"),
    solved=msg("{cards} is your card."),
    possible=counted("{number} card could be your card.", "{number} cards could be your card.", 0),
    exact_odds=msg("Exact odds that each card is your card:"),
    estimated_odds=msg("Estimated odds that each card is your card:"),
    check=msg("Check a guess"),
    cover=msg("Hold here to peek at the cards"),
)


class Wordings(NamedTuple):
    """The ways in which a kind of question is said. `others` is `Bob’s or yours`, or `Bob’s plus yours`."""

    told: Message
    advised: Message
    repaired: Message


_QUESTIONS = {
    "same colour as": Wordings(
        msg("{Who} asked if {who:yours|theirs} is the same colour as {others}: {answer}."),
        msg("Ask if yours is the same colour as {others}"),
        msg("the question was “the same colour as {others}”"),
    ),
    "same suit as": Wordings(
        msg("{Who} asked if {who:yours|theirs} is the same suit as {others}: {answer}."),
        msg("Ask if yours is the same suit as {others}"),
        msg("the question was “the same suit as {others}”"),
    ),
    "same value as": Wordings(
        msg("{Who} asked if {who:yours|theirs} is the same value as {others}: {answer}."),
        msg("Ask if yours is the same value as {others}"),
        msg("the question was “the same value as {others}”"),
    ),
    "higher than": Wordings(
        msg("{Who} asked if {who:yours|theirs} is higher than {others}: {answer}."),
        msg("Ask if yours is higher than {others}"),
        msg("the question was “higher than {others}”"),
    ),
    "lower than": Wordings(
        msg("{Who} asked if {who:yours|theirs} is lower than {others}: {answer}."),
        msg("Ask if yours is lower than {others}"),
        msg("the question was “lower than {others}”"),
    ),
    "equal to": Wordings(
        msg("{Who} asked if {who:yours|theirs} is equal to {others}: {answer}."),
        msg("Ask if yours is equal to {others}"),
        msg("the question was “equal to {others}”"),
    ),
    "between": Wordings(
        msg("{Who} asked if {who:yours|theirs} is between {others}: {answer}."),
        msg("Ask if yours is between {others}"),
        msg("the question was “between {others}”"),
    ),
}
SIGNS = {"+": msg("plus"), "−": msg("minus"), "×": msg("times"), "÷": msg("divided by")}
_ANSWERS = {
    True: msg_for("the answer to a question", "yes"),
    False: msg_for("the answer to a question", "no"),
    None: msg("the answer was missed"),
}
_COMPARISONS = {
    ("higher than", True): msg("{own} is higher than {total}"),
    ("higher than", False): msg("{own} is not higher than {total}"),
    ("lower than", True): msg("{own} is lower than {total}"),
    ("lower than", False): msg("{own} is not lower than {total}"),
    ("equal to", True): msg("{own} is equal to {total}"),
    ("equal to", False): msg("{own} is not equal to {total}"),
}


def card_of(player: Player | Series) -> Message:
    """A player's card as a question names it: `yours`, or `Bob’s`."""
    return msg_for("the card of a player whom a question names", "{who:yours|{who}’s}", who=player)


def others_in(question: Question, header: Header) -> Text:
    """What the asker's card is compared with, in words: `Bob’s or yours`, `Bob’s plus yours`."""
    match question:
        case Same(every=False):
            return card_of(any_of(map(header.player, question.seats)))
        case Same() | Between():
            return card_of(all_of(map(header.player, question.seats)))
        case Compare():
            said: list[Text] = []
            for part in symbols(question.total, lambda seat: card_of(header.player(seat)), printed=True):
                sign = SIGNS.get(part.strip()) if isinstance(part, str) else None
                said += (" ", sign, " ") if sign else (part,)
            return separated(said, "")
        case _:
            assert_never(question)


def wordings(question: Question, header: Header) -> Wordings:
    """The ways of saying this question, with its players filled in."""
    others = others_in(question, header)
    return Wordings(*(each.given(others=others) for each in _QUESTIONS[question.opening]))


def sentence_of(clauses: Iterable[Message]) -> Message:
    """Join whole clauses into one sentence."""
    return msg_for("a list of whole clauses, as one sentence", "{Clauses}.", clauses=all_of(clauses))


def dealing(header: Header) -> Message:
    """How to deal, in words."""
    if not one_deck(header):
        return msg(
            "Everyone takes the jokers out of their own deck, and draws one card. "
            "Without looking at it, they hold it to their forehead, facing out."
        )
    return msg(
        "Take out the jokers, and deal one card to each player, face down. "
        "Without looking at it, everyone holds theirs to their forehead, facing out."
    )


def tell(entry: Entry, header: Header) -> Message:
    """The entry as a sentence, said to `header.me`."""
    if isinstance(entry, Note):
        return msg("Note: “{text}”", text=entry.text)
    who = header.player(entry.seat)
    match entry:
        case Wears():
            return msg("{who:You wear|{who} wears} {card}.", who=who, card=label(entry.card))
        case Shows():
            return msg("{Who} had {card}.", who=who, card=label(entry.card))
        case Asks():
            return wordings(entry.question, header).told.given(who=who, answer=_ANSWERS[entry.yes])
        case AsksOther(text=""):
            return msg("{Who} asked another kind of question: {answer}.", who=who, answer=_ANSWERS[entry.yes])
        case AsksOther():
            return msg(
                "{Who} asked “{text}”: {answer}.", who=who, text=entry.text, answer=_ANSWERS[entry.yes]
            )
        case Guesses(right=True):
            return msg("{Who} guessed {card}: right.", who=who, card=label(entry.card))
        case Guesses():
            return msg("{Who} guessed {card}: wrong.", who=who, card=label(entry.card))
        case Passes():
            return msg("{Who} let the turn pass.", who=who)
        case CrossesOff():
            return msg("{Who} crossed off {cards}.", who=who, cards=labels(entry.cards))
        case _:
            assert_never(entry)


def worked(question: Question, asker: Seat, cards: Mapping[Seat, Card]) -> Message:
    """The working behind an answer, as a clause: `7 is not higher than 12 − 3 = 9`."""

    def value(seat: Seat) -> int:
        return rank_of(cards[seat]) + 1

    yes = answer(question, asker, cards)
    match question:
        case Same():
            own, *others = (_trait(question.trait, cards[seat]) for seat in (asker, *question.seats))
            return msg_for(
                "colours, suits or values compared", "{own} against {others}", own=own, others=all_of(others)
            )
        case Between():
            low, high = sorted(map(value, question.seats))
            if yes:
                return msg("{own} is between {low} and {high}", own=value(asker), low=low, high=high)
            return msg("{own} is not between {low} and {high}", own=value(asker), low=low, high=high)
        case Compare():
            total = "".join(symbols(question.total, lambda seat: str(value(seat)), printed=True))
            top, bottom = ratio(question.total, value)
            if bottom == 0:
                return msg("{total} divides by zero", total=total)
            if not isinstance(question.total, Worn):
                total += f" = {_mixed(Fraction(top, bottom))}"
            return _COMPARISONS[question.relation, yes].given(own=value(asker), total=total)
        case _:
            assert_never(question)


def _trait(trait: str, card: Card) -> Message | int:
    """A card's colour, suit or value, as it is said."""
    if trait == "colour":
        return msg_for("a card’s colour", "red") if is_red(card) else msg_for("a card’s colour", "black")
    return SUIT_NAMES[suit_of(card)] if trait == "suit" else rank_of(card) + 1


def _mixed(number: Fraction) -> str:
    """A fraction as a mixed number, since `2 1/3` is easier than 7/3 to compare with a card."""
    whole, part = divmod(abs(number), 1)
    return "−" * (number < 0) + (" ".join(str(each) for each in (whole, part) if each) or "0")
