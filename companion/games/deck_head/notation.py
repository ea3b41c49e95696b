"""Deck Head's lines in a record."""

from collections.abc import Sequence

from companion.cards import code, codes
from companion.games.deck_head.arithmetic import Worn, read_sum, write_sum
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Shows,
    Wears,
)
from companion.games.deck_head.legality import fault
from companion.games.deck_head.questions import RELATIONS, TRAITS, Between, Compare, Question, Same
from companion.games.deck_head.wording import tell as tell
from companion.record import Header, Seat
from companion.words import Words, quoted, written_name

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
    return _read(words, header, answered=True)


def read_move(text: str, header: Header) -> Entry:
    """A line without its answer, which is left as missed or as wrong."""
    words = Words(text, header.players)
    entry = _read(words, header, answered=False)
    words.end()
    return entry


def _read(words: Words, header: Header, answered: bool) -> Entry:
    names = [written_name(name) for name in header.players]
    if words.take("note :"):
        words.example = 'note: "We play that aces are low"'
        return Note(_text(words, "") or words.wanted("the note"))
    words.example = _EXAMPLES["asks"].format(*names)
    seat = words.seat()
    verb = words.expect(*_EXAMPLES)
    words.example = _EXAMPLES[verb].format(names[seat], names[(seat + 1) % len(names)])
    if verb == "passes":
        return Passes(seat)
    if verb == "crosses off":
        cards = words.cards()
        if len(cards) == 52:
            words.fail("That would cross off the whole deck.")
        return CrossesOff(seat, tuple(sorted(cards)))
    if verb == "asks":
        if words.peek().startswith('"'):
            return AsksOther(seat, _text(words, ":"), _answer(words) if answered else None)
        question = _question(words, header)
        yes = _answer(words) if answered else None
        if cause := fault(question, seat, header):
            words.fail(cause)
        return Asks(seat, question, yes)
    card = words.card()
    if verb == "guesses":
        return Guesses(seat, card, answered and _after_colon(words, "right", "wrong") == "right")
    return Wears(seat, card) if verb == "wears" else Shows(seat, card)


def _text(words: Words, until: str) -> str:
    text = words.phrase(until)
    if len(text) > MAX_NOTE:
        words.fail(f"A note can have at most {MAX_NOTE} characters, and this one has {len(text)}.")
    return text


def _after_colon(words: Words, *choices: str) -> str:
    if words.peek() == "?" and words.peek(1) == ":":
        words.take("?")
    if not words.take(":"):
        words.wanted(f"a colon and then “{choices[0]}” or “{choices[1]}”")
    return words.expect(*choices)


def _answer(words: Words) -> bool | None:
    return _ANSWERS[_after_colon(words, *_ANSWERS)]


def _question(words: Words, header: Header) -> Question:
    opening = words.take("same", "between", *RELATIONS)
    if opening == "same":
        return _same(words)
    if opening == "between":
        one = words.seat()
        words.expect("and")
        return Between(tuple(sorted((one, words.seat()))), "inclusive-between" in header.options)
    if not opening:
        words.wanted(
            "a question that compares cards (“same”, “higher than”, “lower than”, “equal to” or “between”), "
            "or any other in double quotes"
        )
    total = read_sum(words)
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
        words.fail("Join the players with either “and” or “or”.")
    return Same(trait, tuple(sorted(seats)), "or" not in joiners)


def write_question(question: Question, header: Header) -> str:
    def name(seat: Seat) -> str:
        return written_name(header.players[seat])

    if isinstance(question, Compare):
        return f"{question.relation} {write_sum(question.total, name)}"
    if isinstance(question, Between):
        return "between " + " and ".join(map(name, question.seats))
    return f"same {question.trait} as " + (" and " if question.every else " or ").join(
        map(name, question.seats)
    )


def write_move(move: Asks | Guesses, header: Header) -> str:
    actor = written_name(header.players[move.seat])
    if isinstance(move, Guesses):
        return f"{actor} guesses {code(move.card)}"
    return f"{actor} asks {write_question(move.question, header)}"


def write(entry: Entry, header: Header) -> str:
    if isinstance(entry, Note):
        return f"note: {quoted(entry.text)}"
    if isinstance(entry, Asks):
        return f"{write_move(entry, header)}: {_WRITTEN_ANSWERS[entry.yes]}"
    if isinstance(entry, Guesses):
        return f"{write_move(entry, header)}: {'right' if entry.right else 'wrong'}"
    actor = written_name(header.players[entry.seat])
    if isinstance(entry, AsksOther):
        return f"{actor} asks {quoted(entry.text)}: {_WRITTEN_ANSWERS[entry.yes]}"
    if isinstance(entry, CrossesOff):
        return f"{actor} crosses off {codes(entry.cards)}"
    if isinstance(entry, Passes):
        return f"{actor} passes"
    return f"{actor} {'wears' if isinstance(entry, Wears) else 'shows'} {code(entry.card)}"


def spell_out(entries: Sequence[Entry]) -> Sequence[Entry]:
    """No Deck Head entry leans on an earlier one."""
    return entries


def abridge(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries
