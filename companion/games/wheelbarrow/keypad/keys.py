"""Keys and kinds of step that all parts of the keypad use."""

from collections.abc import Iterable

from companion.cards import Card, codes
from companion.games.keypad import Key, Pick, Step
from companion.games.wheelbarrow import moves
from companion.record import Seat, seat_word
from companion.wording import Text, msg, msg_for

MORE = Key(msg("More"), go="more", style="quiet")
FOLD = Key(moves.FOLD, send="{actor} folds")
MUCKS = Key(msg_for("what a poker player does", "Mucks"), send="{actor} mucks", style="quiet")
PUNCTURE = Key(moves.PUNCTURE, send="{actor} punctures")

LOOK = msg_for("at the mystery card", "Look")
WHICH_TAKEN = msg("Which card did {actor} take?")
WHICH_GIVEN = msg("Which card did {actor} give?")
WHAT_WAS_DONE = msg("What did {actor} do?")


def save(line: str) -> Key:
    return Key(msg("Save"), send=line, style="main")


def onward(step: str) -> Key:
    return Key(msg("Next"), go=step, style="main")


def actor_is(seat: Seat) -> tuple[str, ...]:
    return (f"{{actor}} = {seat_word(seat)}",)


def picking(
    prompt: Text, into: str, count: int, then: Key, *others: Key, without: Iterable[Card] = ()
) -> Step:
    pick = Pick(into, count, count, without=codes(sorted(without)), at_once=True)
    return Step(prompt, (then, *others), pick=pick)
