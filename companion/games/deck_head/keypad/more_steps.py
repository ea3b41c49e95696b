"""The steps behind the More key: other questions, crossing off, notes and a turn passed."""

from collections.abc import Sequence

from companion.games.deck_head.keypad.turn_steps import answer_keys
from companion.games.old_keypad import NOT_CHANGING, Key, Pick, Step
from companion.record import Header, Seat, seat_word
from companion.wording import msg, msg_for


def more_steps(header: Header, first: Sequence[Key]) -> dict[str, Step]:
    """The More step and those that it leads to. `first` are keys to stand ahead of the usual ones."""
    asked = answer_keys("{actor} asks {text}", "after-other")
    save = Key(msg("Save"), send="note: {text}", style="main full", then="due")
    steps = {
        "other": Step(msg("What did {actor} ask? Everybody sees this."), asked, text_into="text"),
        "other-answer": Step(msg("What was {actor} told?"), asked),
        "note": Step(msg("A note that everybody sees"), (save,), text_into="text"),
    }
    keys = [
        Key(msg("Other question"), "other"),
        Key(msg("Note"), "note"),
        Key(msg("Turn passed"), send="{actor} passes", then="after-turn"),
    ]
    if header.me is not None:
        keys.insert(1, Key(msg("Cross off cards"), "cross", when=(NOT_CHANGING,)))
        steps["cross"] = _cross_off(header.me)
    return steps | {"more": Step(msg("What else?"), (*first, *keys), columns=2)}


def _cross_off(me: Seat) -> Step:
    """The step at which I pick cards that cannot be mine."""
    keys = (
        Key(
            msg("Cross off"),
            send=f"{seat_word(me)} crosses off {{cards}}",
            style="main",
            then="after-crossing",
        ),
        Key(msg_for("no cards", "None"), "turn", when=(NOT_CHANGING,), style="quiet"),
    )
    pick = Pick("cards", 1, 51, without="{worn}", chosen="{crossed}")
    return Step(msg("Which can’t be yours? Only you see this."), keys, columns=2, pick=pick)
