"""The keypad's steps.

A question grows in `question`. `named` lists the asker and everyone named so far, and `count` gains a stroke
for each, so that the keys stop offering players while one is still left to answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.cards import codes
from companion.games.deck_head.entries import AsksOther, Shows, Turn, View, Wears, in_sight
from companion.games.deck_head.questions import RELATIONS, TRAITS
from companion.games.deck_head.rules import standing
from companion.games.keypad import Key, Keypad, Pick, Start, Step
from companion.record import Header, Seat, seat_word

MAX_BRACKETS = 3

_MOVE = "{actor} asks {question}"
_SIGNS = {"+": "plus", "−": "minus", "×": "times", "÷": "divided by"}
_CLOSED = "{depth} = 0"


def _strokes(named: int) -> str:
    """`count` once so many players are named. The asker has the first stroke."""
    return "I" * (named + 1)


def _columns(keys: int) -> int:
    return min(keys, 3) if keys <= 6 else 4 if keys <= 12 else 5


def _players(header: Header, go: str) -> Iterator[Key]:
    for word in map(seat_word, header.seats):
        grown = {"question": f"{{question}} {word}", "named": f"{{named}} {word}", "count": "{count}I"}
        yield Key(word, go, set=grown, when=(f"{{named}} lacks {word}", _room(header)))


def _room(header: Header) -> str:
    return f"{{count}} != {_strokes(len(header.players) - 2)}"


def _adding(text: str, **values: str) -> Mapping[str, str]:
    return {"question": f"{{question}} {text}", **values}


def _answers(move: str, practice: bool, when: tuple[str, ...] = ()) -> tuple[Key, ...]:
    if practice:
        return (Key("Ask", send=move, when=when, style="main full"),)
    return tuple(
        Key(word, send=f"{move}: {word.lower()}", when=when, style=f"main wide dh-{word.lower()}")
        for word in ("Yes", "No")
    )


def _opening(label: str, text: str, go: str, **values: str) -> Key:
    fresh = {"question": text, "named": "{actor}", "count": _strokes(0), "depth": "0", "joiner": "none"}
    return Key(label, go, set=fresh | values)


def _turn(header: Header, last: Key | None) -> Step:
    keys = [_opening(f"Same {trait}", f"same {trait} as", "same", trait=trait) for trait in TRAITS]
    keys += [_opening(relation.capitalize(), relation, "term") for relation in RELATIONS]
    if len(header.players) > 3:
        keys.append(_opening("Between", "between", "between"))
    keys.append(Key("Guess", "guess"))
    return Step("{actor}: is my card…", (*keys, last) if last else tuple(keys), columns=3)


def _same_steps(header: Header, practice: bool) -> dict[str, Step]:
    def joiner(word: str, other: str, *limits: str) -> Key:
        when = (_room(header), f"{{joiner}} != {other}", *limits)
        return Key(f"{word}…", "same", set=_adding(word, joiner=word), when=when, style="wide")

    # Five cards cannot share a value.
    both = joiner("and", "or", f"{{trait}}{{count}} != value{_strokes(3)}")
    keys = (both, joiner("or", "and"), *_answers(_MOVE, practice))
    return {
        "same": _naming(header, "same-answer"),
        "same-answer": Step("{actor}: {question}?", keys, hint=_MOVE),
    }


def _naming(header: Header, go: str, extra: Sequence[Key] = ()) -> Step:
    columns = _columns(len(header.players) - 1 + len({key.label for key in extra}))
    return Step("{actor}: {question} …", (*_players(header, go), *extra), columns)


def _sum_steps(header: Header, practice: bool) -> dict[str, Step]:
    numbers = "numbers" in header.options
    # A bracket is worth opening only where a sum can have three terms.
    depths = range(min(MAX_BRACKETS, MAX_BRACKETS if numbers else len(header.players) - 4))

    def bracket(sign: str, go: str, before: int, after: int, spoken: str, style: str) -> Key:
        values = _adding(sign, depth=str(after))
        return Key(sign, go, set=values, when=(f"{{depth}} = {before}",), spoken=spoken, style=style)

    extra = [bracket("(", "term", depth, depth + 1, "open bracket", "quiet") for depth in depths]
    extra += [Key("Number", "number", style="quiet")] * numbers
    room = () if numbers else (_room(header),)
    keys = [
        Key(sign, "term", set=_adding(sign), when=room, spoken=word, style="dh-sign")
        for sign, word in _SIGNS.items()
    ]
    keys += [bracket(")", "sum-answer", depth + 1, depth, "close bracket", "full") for depth in depths]
    keys += _answers(_MOVE, practice, (_CLOSED, f"{{count}} != {_strokes(0)}"))
    steps = {
        "term": _naming(header, "sum-answer", extra),
        "sum-answer": Step("{actor}: {question}?", tuple(keys), hint=_MOVE),
    }
    if numbers:
        digits = tuple(Key(str(number), "sum-answer", set=_adding(str(number))) for number in range(1, 15))
        steps["number"] = Step("{actor}: {question} …", digits, columns=7)
    return steps


def _turn_steps(header: Header, practice: bool) -> dict[str, Step]:
    guess = "{actor} guesses {card}"
    verdicts = (
        Key("Right", send=guess + ": right", style="wide"),
        Key("Wrong", send=guess + ": wrong", style="main wide"),
    )
    guessed = Key("Guess", send=guess, style="main") if practice else Key("Next", "verdict", style="main")
    missed = () if practice else (Key("I missed the answer", send=_MOVE + ": ?", style="quiet full"),)
    steps = _same_steps(header, practice) | _sum_steps(header, practice)
    if len(header.players) > 3:
        steps["between"] = _naming(header, "between-and")
        steps["between-and"] = Step("", (Key("and", "between-too", set=_adding("and")),), fork=True)
        steps["between-too"] = _naming(header, "answer")
    steps["answer"] = Step("{actor}: {question}?", (*_answers(_MOVE, practice), *missed), hint=_MOVE)
    prompt = "Which card is yours?" if practice else "Which card did {actor} guess?"
    steps["guess"] = Step(prompt, (guessed,), pick=Pick("card", 1, 1, at_once=True))
    if practice:
        steps["verdict"] = Step("Guess {card}?", (Key("Guess", send=guess, style="main full"),))
    else:
        steps["verdict"] = Step(guess + ".", verdicts, hint=guess)
    return steps


def _card_steps(view: View, over: bool) -> dict[str, Step]:
    """A step for each card that this seat may enter. While the hand is in play, that is never its own."""
    me, sight = view.header.me, in_sight(view)
    later = Key("Later", "over" if over else "turn", style="quiet")

    def step(prompt: str, seat: Seat, verb: str) -> Step:
        taken = codes(sorted(card for other, card in sight.items() if other != seat))
        save = Key("Save", send=f"{seat_word(seat)} {verb} {{card}}", style="main")
        return Step(prompt, (save, later), columns=2, pick=Pick("card", 1, 1, without=taken, at_once=True))

    steps = {}
    for seat in view.header.seats:
        word = seat_word(seat)
        if me not in (None, seat):
            steps[f"wears-{seat}"] = step(f"Which card does {word} wear?", seat, "wears")
        if over or seat in _entered(view, Shows):
            prompt = "Look at your card. What was it?" if seat == me else f"Which card did {word} have?"
            steps[f"shows-{seat}"] = step(prompt, seat, "shows")
    return steps


def _note_steps(view: View, cards: Sequence[Key]) -> dict[str, Step]:
    asked, save = _answers("{actor} asks {text}", False), Key("Save", send="note: {text}", style="main full")
    steps = {
        "other": Step("What did {actor} ask? Everybody sees this.", asked, text_into="text"),
        "other-answer": Step("What was {actor} told?", asked),
        "note": Step("A note that everybody sees", (save,), text_into="text"),
    }
    more = [Key("Other question", "other"), Key("Note", "note"), Key("Turn passed", send="{actor} passes")]
    if (me := view.header.me) is not None:
        more.insert(1, Key("Cross off cards", "cross"))
        cross = Key("Cross off", send=f"{seat_word(me)} crosses off {{cards}}", style="main")
        pick = Pick("cards", 1, 51, without=codes(sorted(in_sight(view).values())), chosen="{crossed}")
        keys = (cross, Key("None", "turn", style="quiet"))
        steps["cross"] = Step("Which can’t be yours? Only you see this.", keys, columns=2, pick=pick)
    return steps | {"more": Step("What else?", (*cards, *more), columns=2)}


def _entered(view: View, kind: type[Wears] | type[Shows]) -> set[Seat]:
    return {entry.seat for entry in view.entries if isinstance(entry, Wears | Shows) and type(entry) is kind}


def _missing(view: View) -> list[Seat]:
    """The seats with no card in the log, clockwise from my left and ending with mine."""
    me, entered = view.header.me, _entered(view, Wears) | _entered(view, Shows) | in_sight(view).keys()
    return [] if me is None else [seat for seat in view.header.clockwise_from(me) if seat not in entered]


def _first_step(view: View, over: bool) -> str:
    me, entries, missing = view.header.me, view.entries, _missing(view)
    if over:
        return f"shows-{me}" if me in missing else "over"
    # Once play has begun, a card that was skipped must not stand between the table and the next turn.
    if missing and missing[0] != me and not any(isinstance(entry, Turn) for entry in entries):
        return f"wears-{missing[0]}"
    if entries and isinstance(entries[-1], AsksOther) and entries[-1].seat == me:
        return "cross"
    return "turn"


def keypad(view: View, practice: bool) -> Keypad:
    header, me, turn = view.header, view.header.me, standing(view).turn
    over, steps = turn is None, _turn_steps(header, practice)
    actors = () if over else (me,) if practice and me is not None else tuple(header.seats)
    values = {"actor": seat_word(turn if turn is not None and turn in actors else me or 0)}
    if practice:
        steps |= {"turn": _turn(header, None), "over": Step("The hand is over.", ())}
        # Only I ever ask, so the prompts need no name.
        steps = {
            name: replace(step, prompt=step.prompt.removeprefix("{actor}: ")) for name, step in steps.items()
        }
        return Keypad(steps, Start("over" if over else "turn", values), "turn", actors)
    missing = _missing(view)
    cards = [Key(f"Card of {seat_word(seat)}", f"wears-{seat}") for seat in missing if seat != me][:2]
    mine = [Key("My card", f"shows-{me}")] if over and me in missing else []
    steps |= _card_steps(view, over) | _note_steps(view, cards)
    steps["turn"] = _turn(header, Key("More…", "more", style="quiet", note="cards to enter" if cards else ""))
    steps["over"] = Step("The hand is over.", (*mine, *cards))
    return Keypad(steps, Start(_first_step(view, over), values), "turn", actors)
