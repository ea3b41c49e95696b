"""Keys and kinds of step that all parts of the keypad use."""

from companion.games.keypad import Key, Pick, Step
from companion.games.wheelbarrow import moves
from companion.wording import Text, msg, msg_for

MORE = Key(msg("More"), go="more", style="quiet")
FOLD = Key(moves.FOLD, send="{actor} folds", then="after-fold")
MUCKS = Key(
    msg_for("what a poker player does", "Mucks"), send="{actor} mucks", style="quiet", then="after-muck"
)
PUNCTURE = Key(moves.PUNCTURE, send="{actor} punctures", then="after-turn")

LOOK = msg_for("at the mystery card", "Look")
WHICH_TAKEN = msg("Which card did {actor} take?")
WHICH_GIVEN = msg("Which card did {actor} give?")
WHAT_WAS_DONE = msg("What did {actor} do?")

HAND = "{whose held actor}"
"""The cards that the actor is known to hold."""


def save(line: str, then: str = "") -> Key:
    """The Save key, which sends a line and goes on from the step `then`."""
    return Key(msg("Save"), send=line, style="main", then=then)


def onward(step: str) -> Key:
    """The Next key, which goes to a step."""
    return Key(msg("Next"), go=step, style="main")


def picking(prompt: Text, into: str, count: int, then: Key, *others: Key, without: str = "") -> Step:
    """A step for picking `count` cards, the last of which presses the key `then`."""
    return Step(prompt, (then, *others), pick=Pick(into, count, count, without=without, at_once=True))
