"""A keypad as data, which the browser walks.

The server decides what is legal and where the hand stands. So that the keypad can go on without it, some
rules stand twice: a game's forks restate its turn order, and the scripts pass the turn to the left after a
key with no `then`. A change to a game's turn order must be made in its forks too.

The walk keeps named values, all text. `{name}` in any string stands for one, and is empty if unset. `actor`
is always set, to the seat word (`P2`) of whoever's turn is being logged. Strings are in record notation with
seat words for names; on screen, `P2` becomes the name and `TD` becomes 10♦. So no user's text is in a step.
Words are messages, and a placeholder that a message is not given is left for the walk to fill.

`{operation a b}` works on lists of words, and a message takes one only as an argument. Its own arguments are
a value's name, a word that starts with a capital or a digit and stands for itself, or a plain operation.

    {without a b}    the words of a that are not in b      {among a b}     those that are
    {first a}        its first word                        {at a 2}        its second
    {after a x}      the word after x, round the end       {round a x}     all the others, from that one on
    {count a b}      how many words in all                 {swap a x y}    a, with y in the place of x
    {sum a b}        all their numbers added up            {minus a b}     the sum of a less that of b
    {get a x}        the word paired with x in `P1 2 P2 6` {put a b y}     a, with each of b paired with y
    {whose a y}      the words that are paired with y      {drop a b}      the pairs with no word of b

Until the server answers an entry, the keypad goes on by itself. The key that sent it names a step in `then`,
usually a fork. Forks are followed from there, with all the entry's values, to the step at which the next
entry begins. That starts with `actor`, the values named in `Keypad.carries`, and whatever those forks set.
So whatever an entry can change is a carried value, which keys read in `when`, `among` and their labels:

    a player leaves    set={"actor": "{after playing actor}", "playing": "{without playing actor}"}
    a swap             set={"pentagon": "{swap pentagon taken given}"}
    a bet              set={"highest": "{amount}", "bets": "{put bets actor amount}"}
    Call               when=("{get bets actor} < {highest}",)
    the next head      set={"owner": "{first unseen}", "unseen": "{without unseen owner}"}

Only those forks change a carried value, and every step that they lead to must be in the keypad already. The
place is kept with the unsent entry, so Undo goes back to the place before. The server's answer replaces it.

Shared code adds three carried values, so that no key is shown whose entry would be refused: see
`MAY_OVERRULE`, `NOT_CHANGING` and `NOT_CLOSED`.
"""

from collections import UserDict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.record import Seat
from companion.wording import Text

MAY_OVERRULE = "{overrule} != no"
"""The condition that this seat may overrule a result: it is the host's, and the hand is not closed."""
NOT_CHANGING = "{changing} != yes"
"""The condition for a key that leads to an entry of another kind, which cannot replace one being changed."""
NOT_CLOSED = "{closed} != yes"
"""The condition for a key that could change the result, which a closed hand does not allow."""


@dataclass(frozen=True)
class Key:
    """A tap stores `set`, then either saves the entry `send` or moves to the step `go`."""

    label: Text
    go: str = ""
    send: str = ""
    set: Mapping[str, Text] = field(default_factory=dict)
    when: tuple[str, ...] = ()
    """The conditions on which it is shown: `a = b`, `a != b`, `a < b`, `a has b` or `a lacks b` (a word)."""
    style: str = ""
    """Classes: `main` (the likely tap), `quiet`, `card`, `suit`, `wide` (two columns), `full`, and
    `private` for a card of the actor's, which a discreet phone covers if it is mine."""
    note: Text = ""
    """A small second line."""
    spoken: Text = ""
    """What a screen reader says, where the label is not enough."""
    seat: str = ""
    """A seat word. The key stands in that player's column, which has the same place on every step."""
    then: str = ""
    """With `send`: where the next entry begins. Without it, a turn is taken to pass to the left."""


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
    """Further cards to offer: `JK JK`."""
    without: str = ""
    """The cards that are shown, but cannot be picked."""
    doubtful: str = ""
    """The cards that are faded, as the log has them elsewhere. They can be picked: the log may be wrong."""
    chosen: str = ""
    """The cards that are picked to begin with."""
    at_once: bool = False


@dataclass(frozen=True)
class Tally:
    """A count for each player. Stores `P1 2, P3 ?` or `nobody` in `into`.

    The tap that gives the last player a count, or brings the total to `most`, presses the step's first key.
    At that total the rest can have shown nothing, so a `?` is left out like a none.
    """

    into: str
    seats: str
    """The seat words of the players to count. The actor is left out."""
    most: int
    preset: str = ""
    """Counts to begin with, in the stored form."""


@dataclass(frozen=True)
class Step:
    """One screen of the keypad: a prompt, its keys, and any picker, tally or text field."""

    prompt: Text
    keys: tuple[Key, ...]
    columns: int = 4
    layout: str = ""
    """A class for the block of keys, for a game that arranges them itself. With `private`, a discreet phone
    covers the prompt's cards."""
    fork: bool = False
    """Whether the step is never shown, and the first key whose `when` holds is taken at once."""
    pick: Pick | None = None
    tally: Tally | None = None
    text_into: str = ""
    """Show a text field, stored in quotes under this name."""
    hint: str = ""
    """A half-made entry, sent to the game's `hint` for a sentence to show under the prompt."""
    opens_turn: bool = False
    """Whether the names stand above it even while it is not `Keypad.turn`, as turns are of several kinds."""
    own_cards: bool = False
    """Whether it takes only this seat's own cards, and so stays open while another phone keeps the book."""


def fork(*keys: Key) -> Step:
    """A step that is never shown, and goes on by the first of these keys whose `when` holds."""
    return Step("", keys, fork=True)


class SharedSteps(UserDict[str, Step]):
    """All the steps of a keypad, where a game uses the same again and again. A phone is sent them once."""


@dataclass(frozen=True)
class Start:
    """A place in the keypad, with the values that lead there."""

    step: str
    values: Mapping[str, Text] = field(default_factory=dict)


@dataclass(frozen=True)
class Keypad:
    """The whole keypad for one seat at one point in a hand."""

    steps: Mapping[str, Step]
    start: Start
    """What the hand needs next: my cards, say, or a turn. Its values include `actor`."""
    turn: str
    """The step at which a turn begins. The players' names stand above it, to override whose turn it is."""
    actors: tuple[Seat, ...]
    """Who can take a turn, clockwise. A carried value called `playing` takes its place."""
    carries: tuple[str, ...] = ()
    """The values of `start` that say where the hand stands, and so go on from one entry to the next."""
    owed: Start | None = None
    """Where to enter the cards of the deal that this seat has yet to. However far play has gone, a phone
    opens there and not at `start`, until they are entered or put off with a key that sends nothing."""
    if_closed: str = ""
    """The step that stands in for a turn if the hand was closed unfinished. It must not lead to a winner."""

    def carrying(self, **values: str) -> "Keypad":
        """The keypad with these further values, which go on from one entry to the next."""
        start = replace(self.start, values={**self.start.values, **values})
        owed = self.owed and replace(self.owed, values={**self.owed.values, **values})
        return replace(self, start=start, owed=owed, carries=(*self.carries, *values))

    def once_closed(self) -> "Keypad":
        """The keypad for a closed hand, whose result no entry may change."""
        if not self.if_closed:
            return replace(self, owed=None)
        steps = {**self.steps, self.turn: self.steps[self.if_closed]}
        return replace(self, steps=steps, start=replace(self.start, step=self.turn), actors=(), owed=None)
