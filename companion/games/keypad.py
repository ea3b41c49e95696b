"""A keypad as data. The browser walks it and holds no rule of its own.

The walk keeps named values, all text. `{name}` in any string stands for one, and is empty if unset. `actor`
is always set, to the seat word (`P2`) of whoever's turn is being logged. Strings are in record notation with
seat words for names; on screen, `P2` becomes the name and `TD` becomes 10♦. So no user's text is in a step.
Words are messages, and a placeholder that a message is not given is left for the walk to fill.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from companion.record import Seat
from companion.wording import Text


@dataclass(frozen=True)
class Key:
    """A tap stores `set`, then either saves the entry `send` or moves to the step `go`."""

    label: Text
    go: str = ""
    send: str = ""
    set: Mapping[str, Text] = field(default_factory=dict)
    when: tuple[str, ...] = ()
    """Shown only if all hold: `a = b`, `a != b`, `a has b` or `a lacks b` (b is a word of a)."""
    style: str = ""
    """Classes: `main` (the likely tap), `quiet`, `card`, `suit`, `wide` (two columns), `full`."""
    note: Text = ""
    """A small second line."""
    spoken: Text = ""
    """For screen readers, where the label is not enough."""


@dataclass(frozen=True)
class Pick:
    """Cards to tap on and off. They are stored in `into`, and their number in `picked`.

    The step's first key is live once `least` are picked. With `at_once`, the `most`th card presses it.
    """

    into: str
    least: int
    most: int
    among: str = ""
    """The cards offered; by default the whole deck."""
    extra: str = ""
    """Offered as well: `JK JK`."""
    without: str = ""
    """Shown, but not to be picked."""
    chosen: str = ""
    """Picked to begin with."""
    at_once: bool = False


@dataclass(frozen=True)
class Tally:
    """A tap on a player for each card laid down. Stores `P1 2, P3 ?` or `nobody` in `into`."""

    into: str
    seats: str
    """Seat words; the actor is left out."""
    most: int
    preset: str = ""
    """Counts to begin with, in the stored form."""


@dataclass(frozen=True)
class Step:
    prompt: Text
    keys: tuple[Key, ...]
    columns: int = 4
    layout: str = ""
    """A class for the block of keys, for a game that arranges them itself."""
    fork: bool = False
    """Never shown: the first key whose `when` holds is taken at once."""
    pick: Pick | None = None
    tally: Tally | None = None
    text_into: str = ""
    """Show a text field, stored in quotes under this name."""
    hint: str = ""
    """A half-made entry, sent to the game's `hint` for a sentence to show under the prompt."""


@dataclass(frozen=True)
class Start:
    """A place in the keypad, with the values that lead there."""

    step: str
    values: Mapping[str, Text] = field(default_factory=dict)


@dataclass(frozen=True)
class Keypad:
    steps: Mapping[str, Step]
    start: Start
    """What the hand needs next: my cards, say, or a turn. Its values include `actor`."""
    turn: str
    """The step at which a turn begins. The players' names stand above it, to override whose turn it is."""
    actors: tuple[Seat, ...]
    """Who can take a turn, clockwise. With no answer from the server, the keypad moves on to the next."""
