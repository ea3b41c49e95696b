"""The steps of a turn: a question, and then its answer.

A question grows tap by tap, as notation in `question` and in the reader's words in `shown`. `named` lists the
asker and everyone named so far, and `count` gains a stroke for each, so that the keys stop offering players
while one is still left to answer.
"""

from collections.abc import Iterator, Mapping, Sequence

from companion.cards import code
from companion.games.deck_head.entries import RELATIONS, TRAITS
from companion.games.deck_head.keypad.guess_steps import GUESS
from companion.games.deck_head.moves import Ask, Guess
from companion.games.deck_head.notation import write_question
from companion.games.deck_head.text import SIGNS, card_of, others_in
from companion.games.deck_head.variants import NUMBERS
from companion.games.keypad import NOT_CLOSED, Key, Start, Step, fork
from companion.record import Header, seat_word
from companion.wording import Text, msg, msg_for, spaced

MAX_BRACKETS = 3

_ASKS = "{actor} asks {question}"
_CLOSED = "{depth} = 0"
# Each kind's key, and how `shown` begins. Players follow in the order of the taps, in any language.
_OPENINGS = {
    "same colour as": (msg("Same colour"), msg_for("before the players tapped", "same colour as")),
    "same suit as": (msg("Same suit"), msg_for("before the players tapped", "same suit as")),
    "same value as": (msg("Same value"), msg_for("before the players tapped", "same value as")),
    "higher than": (msg("Higher than"), msg_for("before the players tapped", "higher than")),
    "lower than": (msg("Lower than"), msg_for("before the players tapped", "lower than")),
    "equal to": (msg("Equal to"), msg_for("before the players tapped", "equal to")),
    "between": (msg("Between"), msg_for("before the players tapped", "between")),
}
_JOINERS = {
    "and": (msg("and…"), msg_for("between the players tapped", "and")),
    "or": (msg("or…"), msg_for("between the players tapped", "or")),
}


def _strokes(named: int) -> str:
    """The value of `count` once so many players are named. The asker has the first stroke."""
    return "I" * (named + 1)


def _room(header: Header) -> str:
    """The condition that one more player can be named, and still leave somebody to answer."""
    return f"{{count}} != {_strokes(len(header.players) - 2)}"


def _adding(word: str, said: Text = "", **values: str) -> Mapping[str, Text]:
    """The values that a key sets to add a word to the question, both in notation and as it is shown."""
    shown = spaced("{shown}", _JOINERS[word][1] if word in _JOINERS else said or SIGNS.get(word, word))
    return {"question": f"{{question}} {word}", "shown": shown, **values}


def _players(header: Header, go: str) -> Iterator[Key]:
    """A key for each player who can still be named, which adds them to the question."""
    unnamed = header.unnamed()
    for seat, word in enumerate(unnamed.players):
        grown = _adding(word, card_of(unnamed.player(seat)), named=f"{{named}} {word}", count="{count}I")
        yield Key(word, go, set=grown, when=(f"{{named}} lacks {word}", _room(header)), seat=word)


def answer_keys(move: str, then: str, when: tuple[str, ...] = ()) -> tuple[Key, ...]:
    """The keys that send a question with yes, with no, or with its answer missed."""
    return (
        Key(msg("Yes"), send=f"{move}: yes", when=when, style="main wide dh-yes", then=then),
        Key(msg("No"), send=f"{move}: no", when=when, style="main wide dh-no", then=then),
        Key(msg("I missed the answer"), send=f"{move}: ?", when=when, style="quiet full", then=then),
    )


def _answers(practice: bool, when: tuple[str, ...] = ()) -> tuple[Key, ...]:
    """The keys that finish a question: its answers, or in practice the one key that asks it."""
    if practice:
        return (Key(msg_for("a key: to put a question", "Ask"), send=_ASKS, when=when, style="main full"),)
    return answer_keys(_ASKS, "after-turn", when)


def _growing(practice: bool, keys: Sequence[Key], columns: int) -> Step:
    """A step that shows the question so far. In practice only I ever ask, so the prompt names nobody."""
    return Step(msg("{shown} …") if practice else msg("{actor}: {shown} …"), tuple(keys), columns)


def _answering(practice: bool, keys: Sequence[Key]) -> Step:
    """A step that shows a question which could be complete, with its hint."""
    return Step(msg("{shown}?") if practice else msg("{actor}: {shown}?"), tuple(keys), hint=_ASKS)


def _naming(header: Header, practice: bool, go: str, extra: Sequence[Key] = ()) -> Step:
    """A step at which a player is added to the question."""
    columns = len({key.label for key in extra})
    return _growing(practice, (*_players(header, go), *extra), columns)


def _opening(opening: str, go: str, **values: str) -> Key:
    """The key that starts a new question of this kind."""
    label, shown = _OPENINGS[opening]
    fresh = {"named": "{actor}", "count": _strokes(0), "depth": "0", "joiner": "none"}
    return Key(label, go, set={"question": opening, "shown": shown, **fresh, **values})


def _turn(header: Header, practice: bool, more: Sequence[Key]) -> Step:
    """The step at which a turn begins, with a key for each kind of question and one to guess."""
    keys = [_opening(f"same {trait} as", "same", trait=trait) for trait in TRAITS]
    keys += [_opening(relation, "term") for relation in RELATIONS]
    if len(header.players) > 3:
        keys.append(_opening("between", "between"))
    prompt = msg("is my card…") if practice else msg("{actor}: is my card…")
    return Step(prompt, (*keys, Key(GUESS, "guess", when=(NOT_CLOSED,)), *more), columns=3)


def _same_steps(header: Header, practice: bool) -> dict[str, Step]:
    """The steps of a question about the same colour, suit or value."""

    def joiner(word: str, other: str, *limits: str) -> Key:
        when = (_room(header), f"{{joiner}} != {other}", *limits)
        return Key(_JOINERS[word][0], "same", set=_adding(word, joiner=word), when=when, style="wide")

    # Five cards cannot share a value.
    both = joiner("and", "or", f"{{trait}}{{count}} != value{_strokes(3)}")
    return {
        "same": _naming(header, practice, "same-answer"),
        "same-answer": _answering(practice, (both, joiner("or", "and"), *_answers(practice))),
    }


def _sum_steps(header: Header, practice: bool) -> dict[str, Step]:
    """The steps that build a sum, term by term, from players, signs, brackets and any numbers."""
    numbers = NUMBERS in header.options
    # A bracket is worth opening only where a sum can have three terms.
    depths = range(min(MAX_BRACKETS, MAX_BRACKETS if numbers else len(header.players) - 4))

    def bracket(sign: str, go: str, before: int, after: int, spoken: Text, style: str) -> Key:
        values = _adding(sign, depth=str(after))
        return Key(sign, go, set=values, when=(f"{{depth}} = {before}",), spoken=spoken, style=style)

    extra = [bracket("(", "term", depth, depth + 1, msg("open bracket"), "quiet") for depth in depths]
    extra += [Key(msg("Number"), "number", style="quiet")] * numbers
    room = () if numbers else (_room(header),)
    keys = [
        Key(sign, "term", set=_adding(sign), when=room, spoken=word, style="dh-sign")
        for sign, word in SIGNS.items()
    ]
    keys += [bracket(")", "sum-answer", depth + 1, depth, msg("close bracket"), "full") for depth in depths]
    keys += _answers(practice, (_CLOSED, f"{{count}} != {_strokes(0)}"))
    steps = {"term": _naming(header, practice, "sum-answer", extra), "sum-answer": _answering(practice, keys)}
    if numbers:
        digits = [Key(str(number), "sum-answer", set=_adding(str(number))) for number in range(1, 15)]
        steps["number"] = _growing(practice, digits, 7)
    return steps


def _between_steps(header: Header, practice: bool) -> dict[str, Step]:
    return {
        "between": _naming(header, practice, "between-and"),
        "between-and": fork(Key(_JOINERS["and"][1], "between-too", set=_adding("and"))),
        "between-too": _naming(header, practice, "answer"),
    }


def turn_steps(header: Header, practice: bool, more: Sequence[Key] = ()) -> dict[str, Step]:
    """All the steps of a question. `more` are further keys for the step at which a turn begins."""
    steps = (
        {"turn": _turn(header, practice, more)} | _same_steps(header, practice) | _sum_steps(header, practice)
    )
    if len(header.players) > 3:
        steps |= _between_steps(header, practice)
    return steps | {"answer": _answering(practice, _answers(practice))}


def start_of_answer(move: Ask | Guess, header: Header) -> Start:
    """The place in the keypad at which this move has been tapped in, and only its answer is left."""
    actor = seat_word(move.seat)
    if isinstance(move, Guess):
        return Start("verdict", {"actor": actor, "card": code(move.card)})
    question = move.question
    written = write_question(question, header.unnamed(), printed=True)
    shown = spaced(_OPENINGS[question.opening][1], others_in(question, header.unnamed()))
    return Start("answer", {"actor": actor, "question": written, "shown": shown})
