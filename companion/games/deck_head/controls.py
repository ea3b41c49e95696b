"""The play page: the keypad, the row of heads above the grid, and the answer when it is mine to give."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from companion.cards import Card, code, codes, label
from companion.errors import Unreadable
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Shows,
    View,
    Wears,
    in_sight,
)
from companion.games.deck_head.keys import keypad as keypad
from companion.games.deck_head.notation import read_move, write_question
from companion.games.deck_head.questions import answer, answerers, named
from companion.games.deck_head.rivals import candidates
from companion.games.deck_head.wording import ANSWERS, listed, who, whose, worked
from companion.games.keypad import Start
from companion.games.knowledge import Knowledge
from companion.record import Seat, seat_word
from companion.words import quoted

_MOST_LISTED = 3
_PRINTED = str.maketrans("-*/", "−×÷")


@dataclass(frozen=True)
class Head:
    seat: Seat
    card: Card | None
    left: str
    """How many cards the player could still take theirs for: `12`, or `8–12` where that depends on mine."""


def reopen(view: View, entry: Entry) -> Start:
    if isinstance(entry, Note):
        return Start("note", {"actor": seat_word(view.header.me or 0)})
    values = {"actor": seat_word(entry.seat)}
    if isinstance(entry, Asks):
        question = write_question(entry.question, view.header.unnamed()).replace('"', "")
        return Start("answer", values | {"question": question.translate(_PRINTED)})
    if isinstance(entry, Guesses):
        return Start("verdict", values | {"card": code(entry.card)})
    if isinstance(entry, AsksOther):
        return Start("other-answer", values | {"text": quoted(entry.text)})
    if isinstance(entry, Wears) and view.header.me not in (None, entry.seat):
        return Start(f"wears-{entry.seat}", values)
    # A card is shown only after a win, which may since have been taken out of the log.
    if isinstance(entry, Shows) and f"shows-{entry.seat}" in keypad(view, False).steps:
        return Start(f"shows-{entry.seat}", values)
    if isinstance(entry, CrossesOff) and entry.seat == view.header.me:
        return Start("cross", values | {"crossed": codes(entry.cards)})
    return Start("turn", values)


def lacking(view: View, entry: Entry) -> str:
    """No turn has a private part."""
    return ""


def hint(view: View, draft: str) -> str:
    header, sight = view.header, in_sight(view)
    try:
        move = read_move(draft, header.unnamed())
    except Unreadable as error:
        # A half-built sum is not a mistake yet.
        unfinished = error.cause.startswith(("Expected", "A question must name"))
        return "" if unfinished else _with_names(error.cause.partition(" For example")[0], view)
    if isinstance(move, Guesses) and move.seat != header.me and move.seat in sight:
        verdict = "Right" if sight[move.seat] == move.card else "Wrong"
        return f"{verdict}: {whose(move.seat, header)} card is {label(sight[move.seat])}."
    if not isinstance(move, Asks):
        return ""
    seats = answerers(move.question, move.seat, header)
    names = [who(seat, header) for seat in sorted(seats, key=lambda seat: seat != header.me)]
    may = f"{listed(names, 'or') if len(names) <= _MOST_LISTED else 'Anyone not named'} may answer"
    if header.me not in seats:
        return f"{may}."
    if unseen := [seat for seat in (move.seat, *named(move.question)) if seat not in sight]:
        return f"{may}. Enter {whose(unseen[0], header)} card to have it worked out."
    truth = ANSWERS[answer(move.question, move.seat, sight)]
    return f"{truth.capitalize()}: {worked(move.question, move.seat, sight)}. {may}."


def _with_names(text: str, view: View) -> str:
    names = dict(zip(view.header.unnamed().players, view.header.players, strict=True))
    return re.sub(r"\bP\d+\b", lambda word: names.get(word[0], word[0]), text)


def panel(view: View, knowledge: Knowledge | None) -> Mapping[str, object]:
    header, sight = view.header, in_sight(view)
    left: dict[Seat, str] = {}
    # Cards that are merely seen come with no precision, and must not be counted as if they were deduced.
    if knowledge and knowledge.precision != "none" and header.me is not None:
        left[header.me] = str(len(knowledge.mystery))
        if sight.keys() | {header.me} == set(header.seats):
            for seat, masks in candidates(view, [*knowledge.mystery]).items():
                sizes = sorted(mask.bit_count() for mask in masks)
                left[seat] = str(sizes[0]) if sizes[0] == sizes[-1] else f"{sizes[0]}–{sizes[-1]}"
    return {"heads": [Head(seat, sight.get(seat), left.get(seat, "")) for seat in header.seats]}
