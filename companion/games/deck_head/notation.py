"""Deck Head's lines in a record."""

from collections.abc import Sequence

from companion.cards import code, codes
from companion.errors import Illegal, Unfinished, Unreadable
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
    Passes,
    Question,
    Same,
    Shows,
    Sum,
    Wears,
    Worn,
)
from companion.games.deck_head.moves import Ask, Guess, Move, unanswered
from companion.games.deck_head.rules.arithmetic import joined, symbols
from companion.games.deck_head.rules.legal_questions import fault
from companion.games.deck_head.rules.questions import named
from companion.games.deck_head.variants import INCLUSIVE_BETWEEN
from companion.line_reader import Words, quoted, written_name
from companion.record import Header, Seat
from companion.wording import any_of, msg

MAX_NOTE = 200
MAX_NESTING = 10
MAX_TERMS = 20

_SPOKEN_SIGNS = {"plus": "+", "minus": "-", "times": "*", "x": "*", "divided by": "/"}
_FIRST_WORDS = ("same", *RELATIONS, "between")
_ANSWERS = {"yes": True, "no": False, "?": None}
_WRITTEN_ANSWERS = {yes: word for word, yes in _ANSWERS.items()}
_EXAMPLES = {
    "wears": "{0} wears QH",
    "asks": "{0} asks higher than {1}: yes",
    "guesses": "{0} guesses 3H: wrong",
    "passes": "{0} passes",
    "crosses off": "{0} crosses off 2S 2H",
    "shows": "{0} shows QH",
}


def read(words: Words, header: Header) -> Entry:
    if words.take("note :"):
        words.example = 'note: "We play that aces are low"'
        return Note(_text(words, "") or words.wanted(msg("the note")))
    seat, verb = _seat_and_verb(words, header)
    if verb in ("wears", "shows"):
        return (Wears if verb == "wears" else Shows)(seat, words.card())
    if verb == "asks" and words.peek().startswith('"'):
        return AsksOther(seat, _text(words, ":"), _answer(words))
    move = _move(words, header, seat, verb)
    if isinstance(move, Ask):
        yes = _answer(words)
        _check_question(words, header, move)
        return Asks(seat, move.question, yes)
    if isinstance(move, Guess):
        return Guesses(seat, move.card, _after_colon(words, "right", "wrong") == "right")
    return move


def read_move(words: Words, header: Header) -> Move:
    seat, verb = _seat_and_verb(words, header)
    if verb in ("wears", "shows"):
        raise Illegal(msg("In a practice game the cards are dealt and shown for you."))
    if verb == "asks" and words.peek().startswith('"'):
        raise Illegal(msg("The computer players answer only questions built on the keypad."))
    move = _move(words, header, seat, verb)
    if isinstance(move, Ask):
        _check_question(words, header, move)
    return move


def _seat_and_verb(words: Words, header: Header) -> tuple[Seat, str]:
    names = [written_name(name) for name in header.players]
    words.example = _EXAMPLES["asks"].format(*names)
    seat = words.seat()
    verb = words.expect(*_EXAMPLES)
    words.example = _EXAMPLES[verb].format(names[seat], names[(seat + 1) % len(names)])
    return seat, verb


def _move(words: Words, header: Header, seat: Seat, verb: str) -> Move:
    if verb == "asks":
        return Ask(seat, _question(words, header))
    if verb == "guesses":
        return Guess(seat, words.card())
    if verb == "passes":
        return Passes(seat)
    cards = words.cards()
    if len(cards) == 52:
        words.fail(msg("That would cross off the whole deck."))
    return CrossesOff(seat, tuple(sorted(cards)))


def _check_question(words: Words, header: Header, move: Ask) -> None:
    if cause := fault(move.question, move.seat, header):
        # A sum of numbers alone may yet go on to name a player.
        words.fail(cause, Unreadable if named(move.question) else Unfinished)


def _text(words: Words, until: str) -> str:
    text = words.phrase(until)
    if len(text) > MAX_NOTE:
        words.fail(
            msg(
                "A note can have at most {most} characters, and this one has {length}.",
                most=MAX_NOTE,
                length=len(text),
            )
        )
    return text


def _after_colon(words: Words, *choices: str) -> str:
    if words.peek() == "?" and words.peek(1) == ":":
        words.take("?")
    if not words.take(":"):
        words.wanted(msg("a colon and then “{one}” or “{other}”", one=choices[0], other=choices[1]))
    return words.expect(*choices)


def _answer(words: Words) -> bool | None:
    return _ANSWERS[_after_colon(words, *_ANSWERS)]


def _question(words: Words, header: Header) -> Question:
    opening = words.take(*_FIRST_WORDS)
    if opening == "same":
        return _same(words)
    if opening == "between":
        one = words.seat()
        words.expect("and")
        return Between(tuple(sorted((one, words.seat()))), INCLUSIVE_BETWEEN in header.options)
    if not opening:
        offered = any_of(msg("“{words}”", words=each) for each in _FIRST_WORDS)
        words.wanted(
            msg("a question that compares cards ({words}), or any other in double quotes", words=offered)
        )
    total = _SumReader(words).sum(0)
    if opening == "equal to" and isinstance(total, Worn):
        return Same("value", (total.seat,))
    return Compare(opening, total)


def _same(words: Words) -> Same:
    trait = words.expect(*TRAITS)
    words.expect("as")
    seats, joiners = [words.seat()], set()
    while joiner := words.take(", and", ", or", "and", "or", ","):
        joiners.add(joiner.removeprefix(", "))
        seats.append(words.seat())
    if joiners and len(joiners - {","}) != 1:
        words.fail(msg("Join the players with either “{one}” or “{other}”.", one="and", other="or"))
    return Same(trait, tuple(sorted(seats)), "or" not in joiners)


class _SumReader:
    """Recursive descent: a sum is products joined by + or −, and a product is terms joined by × or ÷."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.terms = 0

    def sign(self, among: str) -> str:
        spoken = (word for word, sign in _SPOKEN_SIGNS.items() if sign in among)
        found = self.words.take(*among, *spoken)
        return _SPOKEN_SIGNS.get(found, found)

    def sum(self, depth: int) -> Sum:
        total = self.product(depth)
        while sign := self.sign("+-"):
            total = joined(sign, total, self.product(depth))
        return total

    def product(self, depth: int) -> Sum:
        total = self.term(depth)
        while sign := self.sign("*/"):
            total = joined(sign, total, self.term(depth))
        return total

    def term(self, depth: int) -> Sum:
        words = self.words
        if words.take("("):
            if depth == MAX_NESTING:
                words.fail(msg("Brackets can be nested at most {most} deep.", most=MAX_NESTING))
            total = self.sum(depth + 1)
            words.expect(")")
            return total
        self.terms += 1
        if self.terms > MAX_TERMS:
            words.fail(msg("A sum can have at most {most} terms.", most=MAX_TERMS))
        # A player called 7 is written in quotes, so bare digits are always a number.
        number = words.take_number()
        return Worn(words.seat()) if number is None else number


def write(entry: Entry, header: Header) -> str:
    if isinstance(entry, Note):
        return f"note: {quoted(entry.text)}"
    if isinstance(entry, Asks):
        return f"{write_move(unanswered(entry), header)}: {_WRITTEN_ANSWERS[entry.yes]}"
    if isinstance(entry, Guesses):
        return f"{write_move(unanswered(entry), header)}: {'right' if entry.right else 'wrong'}"
    if isinstance(entry, Passes | CrossesOff):
        return write_move(entry, header)
    actor = written_name(header.players[entry.seat])
    if isinstance(entry, AsksOther):
        return f"{actor} asks {quoted(entry.text)}: {_WRITTEN_ANSWERS[entry.yes]}"
    return f"{actor} {'wears' if isinstance(entry, Wears) else 'shows'} {code(entry.card)}"


def write_move(move: Move, header: Header) -> str:
    actor = written_name(header.players[move.seat])
    if isinstance(move, Ask):
        return f"{actor} asks {write_question(move.question, header)}"
    if isinstance(move, Guess):
        return f"{actor} guesses {code(move.card)}"
    return f"{actor} passes" if isinstance(move, Passes) else f"{actor} crosses off {codes(move.cards)}"


def write_question(question: Question, header: Header, printed: bool = False) -> str:
    def name(seat: Seat) -> str:
        return written_name(header.players[seat])

    if isinstance(question, Compare):
        return f"{question.opening} {''.join(symbols(question.total, name, printed))}"
    joiner = " or " if isinstance(question, Same) and not question.every else " and "
    return f"{question.opening} {joiner.join(map(name, question.seats))}"


def spell_out(entries: Sequence[Entry]) -> Sequence[Entry]:
    """No Deck Head entry leans on an earlier one."""
    return entries


def abridge(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries
