"""Deck Head's lines in a record."""

from collections.abc import Sequence
from functools import partial
from typing import assert_never

from companion.cards import code, codes
from companion.errors import Illegal, Unfinished, Unreadable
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
)
from companion.games.deck_head.moves import Ask, Guess, Move, unanswered
from companion.games.deck_head.rules.arithmetic import symbols
from companion.games.deck_head.rules.legal_questions import fault
from companion.games.deck_head.rules.question_notation import at_question, read_question
from companion.games.deck_head.rules.questions import named
from companion.games.deck_head.synonyms import SYNONYMS as SYNONYMS
from companion.notation import Words, quoted, written_name
from companion.notation.tokens import unquoted
from companion.record import Header, Seat
from companion.wording import msg

MAX_NOTE = 200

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
    """Read one line as an entry. Raises Unreadable."""
    words.synonyms = SYNONYMS
    if words.take("note :"):
        words.example = 'note: "We play that aces are low"'
        return Note(_text(words, "") or words.wanted(msg("the note")))
    seat, verb = _seat_and_verb(words, header)
    if verb in ("wears", "shows"):
        return (Wears if verb == "wears" else Shows)(seat, words.card())
    if verb == "asks" and words.peek().startswith('"'):
        return _in_quotes(words, header, seat)
    if verb == "asks" and words.take("another kind of question"):
        return AsksOther(seat, "", _answer(words))
    move = _move(words, header, seat, verb)
    match move:
        case Ask():
            yes = _answer(words)
            _check_question(words, header, move)
            return Asks(seat, move.question, yes)
        case Guess():
            return Guesses(seat, move.card, _after_colon(words, "right", "wrong") == "right")
        case Passes() | CrossesOff():
            return move
        case _:
            assert_never(move)


def read_move(words: Words, header: Header) -> Move:
    """Read a move of a practice hand, which has no answer. Raises Unreadable, or Illegal if it is none."""
    words.synonyms = SYNONYMS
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
    """Read a line's player and verb, and set the example for a refusal."""
    names = [written_name(name) for name in header.players]
    words.example = _EXAMPLES["asks"].format(*names)
    seat = words.actor()
    verb = words.take(*_EXAMPLES) or _verb_left_out(words, seat) or words.expect(*_EXAMPLES)
    if verb != "asks" or (words.peek(1).startswith('"') and ":" not in words.keys[words.at + 1 :]):
        words.after_verb()
    words.example = _EXAMPLES[verb].format(names[seat], names[(seat + 1) % len(names)])
    return seat, verb


def _verb_left_out(words: Words, seat: Seat) -> str:
    """Work out the verb of a row of the log: a question is asked, and a card with a verdict is guessed."""
    if at_question(words, seat):
        return "asks"
    return "guesses" if words.at_card() and words.keys[-1] in ("right", "wrong") else ""


def _move(words: Words, header: Header, seat: Seat, verb: str) -> Move:
    """Read the rest of a move after its verb, up to any answer."""
    if verb == "asks":
        return Ask(seat, read_question(words, header, seat))
    if verb == "guesses":
        words.take("my card is", "his card is", "her card is", "it is", "it's")
        return Guess(seat, words.card())
    if verb == "passes":
        return Passes(seat)
    cards = words.cards()
    if len(cards) == 52:
        words.fail(msg("That would cross off the whole deck."))
    return CrossesOff(seat, tuple(sorted(cards)))


def _in_quotes(words: Words, header: Header, seat: Seat) -> Asks | AsksOther:
    """Read a question in quotes: free text that proves nothing if a colon follows, or else a spoken one."""
    if ":" in words.keys[words.at :]:
        return AsksOther(seat, _text(words, ":"), _answer(words))
    said = Words(unquoted(words.typed(words.at, words.at + 1)).rstrip("?"), words.players, words.me)
    said.synonyms, said.example = SYNONYMS, words.example
    question = read_question(said, header, seat)
    said.end()
    _check_question(words, header, Ask(seat, question))
    words.at += 1
    return Asks(seat, question, _answer(words))


def _check_question(words: Words, header: Header, move: Ask) -> None:
    """Refuse the line if its question may not be asked at this table."""
    if cause := fault(move.question, move.seat, header):
        # A sum of numbers alone may yet go on to name a player.
        words.fail(cause, Unreadable if named(move.question) else Unfinished)


def _text(words: Words, until: str) -> str:
    """Read free text up to the word `until`, and refuse it if it is too long."""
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
    """Read the answer at the end of a line, which must be one of these words."""
    start = words.at
    words.to_answer()
    if words.at == start and not words.comes(*choices):
        words.wanted(msg("a colon and then “{one}” or “{other}”", one=choices[0], other=choices[1]))
    return words.expect(*choices)


def _answer(words: Words) -> bool | None:
    return _ANSWERS[_after_colon(words, *_ANSWERS)]


def write(entry: Entry, header: Header) -> str:
    """The entry as a line of a record."""
    match entry:
        case Asks():
            return f"{write_move(unanswered(entry), header)}: {_WRITTEN_ANSWERS[entry.yes]}"
        case AsksOther():
            return f"{_name(header, entry.seat)} asks {quoted(entry.text)}: {_WRITTEN_ANSWERS[entry.yes]}"
        case Guesses():
            return f"{write_move(unanswered(entry), header)}: {'right' if entry.right else 'wrong'}"
        case Passes() | CrossesOff():
            return write_move(entry, header)
        case Wears():
            return f"{_name(header, entry.seat)} wears {code(entry.card)}"
        case Shows():
            return f"{_name(header, entry.seat)} shows {code(entry.card)}"
        case Note():
            return f"note: {quoted(entry.text)}"
        case _:
            assert_never(entry)


def _name(header: Header, seat: Seat) -> str:
    return written_name(header.players[seat])


def write_move(move: Move, header: Header) -> str:
    """The move as a line of a record, without its answer."""
    actor = _name(header, move.seat)
    match move:
        case Ask():
            return f"{actor} asks {write_question(move.question, header)}"
        case Guess():
            return f"{actor} guesses {code(move.card)}"
        case Passes():
            return f"{actor} passes"
        case CrossesOff():
            return f"{actor} crosses off {codes(move.cards)}"
        case _:
            assert_never(move)


def write_question(question: Question, header: Header, printed: bool = False) -> str:
    """The question in notation: `higher than Bob + Cy`. `printed` uses the signs − × ÷."""
    name = partial(_name, header)
    match question:
        case Compare():
            others = "".join(symbols(question.total, name, printed))
        case Same():
            others = (" and " if question.every else " or ").join(map(name, question.seats))
        case Between():
            others = " and ".join(map(name, question.seats))
        case _:
            assert_never(question)
    return f"{question.opening} {others}"


def spell_out(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Return the entries as they are, since none in this game leans on an earlier one."""
    return entries


def abridge(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries
