"""What a game supplies. Each part is a module in the game's folder; shared code knows games only by these.

A parameter called `view` is a record already reduced to what `view.header.me` may see (None: the public).
Entries are frozen, hashable values that name players by seat.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Protocol

from companion.cards import Card
from companion.games.keypad import Keypad, Start
from companion.games.knowledge import Effort, Knowledge, Reason
from companion.record import E, Header, Record, Seat
from companion.words import Words

TURN = "turn"
"""The topic of every entry that can occur again and again in a hand."""
RULING = "ruling"
"""The topic of an entry that overrules the result. Only the host may log it."""


@dataclass(frozen=True)
class Choice:
    """A variant or a house rule. Set-up and the record reader both check combinations from this data."""

    key: str
    label: str
    help: str
    players: range = range(2, 11)
    excludes: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    amounts: range | None = None
    """For an option that takes a number, which is written `stake-5`."""
    no_aids: bool = False
    """Holds the table to the lowest help level."""


@dataclass(frozen=True)
class Standing:
    """Where a hand stands. Everything but `notes` follows from public entries alone."""

    turn: Seat | None
    """Whose turn it is; None when no more turns are due."""
    status: str
    """One short sentence: `Bob goes again.`, `Ann wins.`"""
    next_dealer: Seat
    out: frozenset[Seat] = frozenset()
    winners: tuple[Seat, ...] = ()
    balances: Mapping[Seat, int] = field(default_factory=dict)
    """What each player gained or lost, where the table keeps amounts."""
    deciding: Seat | None = None
    """Who may still add to the turn just logged. Computer players wait for them."""
    timer: int | None = None
    """Seconds allowed for the turn."""
    notes: Mapping[int, str] = field(default_factory=dict)
    """Gentle remarks for this seat, by line number: a turn out of order, say."""


@dataclass(frozen=True)
class Move:
    entry: str
    """As in a record, with the header's names and without its answer."""
    title: str
    """As a player would say it: `Ask Bob for 4♦–7♦`."""
    why: str
    """One line. A heading and a list may follow on further lines, which the page folds away."""
    start: Start
    """Where the keypad takes over, to log it."""
    worth: float = 0.0
    """From 0 to 1: the chance of winning, or the share of the pot, after it."""


class Notation(Protocol[E]):
    def read(self, words: Words, header: Header) -> E:
        """One whole line, without regard to any other. Raises Unreadable."""

    def write(self, entry: E, header: Header) -> str:
        """The line that `read` turns back into an equal entry."""

    def spell_out(self, entries: Sequence[E]) -> Sequence[E]:
        """Add to each entry what earlier ones imply, so that it means the same when they are gone."""

    def abridge(self, entries: Sequence[E]) -> Sequence[E]:
        """Leave out what `spell_out` would put back."""

    def tell(self, entry: E, header: Header) -> str:
        """The entry as a sentence, said to `header.me`."""


class Rules(Protocol[E]):
    def dealing(self, header: Header) -> str:
        """How to deal at this table."""

    def public(self, entry: E, header: Header) -> E | None:
        """What everybody sees of it: all, a part, or nothing."""

    def audience(self, entry: E, header: Header) -> frozenset[Seat]:
        """Who sees the whole of it."""

    def actor(self, entry: E) -> Seat | None: ...

    def topic(self, entry: E) -> str:
        """TURN, RULING, or a name such as `holds 2` for a sight of cards that a hand has only once."""

    def check(self, view: Record[E], entry: E) -> None:
        """Raise Refused if it cannot follow `view` in live play. A mere clash of evidence is let through."""

    def standing(self, view: Record[E]) -> Standing: ...


class Deduction(Protocol[E]):
    def seen(self, view: Record[E]) -> Knowledge:
        """Only the cards seen directly, with no inference and no odds. Never raises."""

    def deduce(self, view: Record[E], effort: Effort) -> Knowledge:
        """Sound and complete. Raises Contradiction if no deal fits."""

    def fits(self, view: Record[E]) -> bool: ...

    def conflict(self, view: Record[E]) -> tuple[int, ...]:
        """The numbers of a minimal set of lines that cannot all be true, given that no deal fits."""

    def chance(self, view: Record[E], cards: Sequence[Card]) -> tuple[float, bool]:
        """The odds that the hidden thing is just these cards (0 or 1 only if proved), and if exact."""

    def why(self, view: Record[E], card: Card, seat: Seat | None) -> Reason | None:
        """Why the card is, or is not, in that seat's hand (None: the hidden thing). None if unsettled."""

    def alternatives(self, view: Record[E], entry: E) -> Sequence[tuple[E, str]]:
        """What a slip of the finger might have stood for, each with a clause: `Bob's count was 1`."""


class Controls(Protocol[E]):
    def keypad(self, view: Record[E], practice: bool) -> Keypad:
        """It uses no deduction. In practice it sends my moves without answers, for the referee."""

    def reopen(self, view: Record[E], entry: E) -> Start:
        """Where to enter this entry's answer or cards again."""

    def lacking(self, view: Record[E], entry: E) -> str:
        """An invitation to add what only this seat saw (`Add the cards you saw`), or nothing."""

    def hint(self, view: Record[E], draft: str) -> str:
        """A sentence about a step's half-made entry, from cards in plain sight; or nothing."""

    def panel(self, view: Record[E], knowledge: Knowledge | None) -> Mapping[str, object]:
        """Values for the game's `panel.html`. Without `knowledge`, they must hold no deduction."""


class Coach(Protocol[E]):
    def advise(self, view: Record[E]) -> Sequence[Move]:
        """The best three legal moves, as if it were this seat's turn. The same view gives the same advice."""

    def weigh(self, view: Record[E], entry: E) -> float | None:
        """The `worth` of the move that this seat made after `view`, or None if it is not a move."""

    def play(self, view: Record[E], strong: bool, rng: Random) -> str:
        """A computer player's move, in seat words and without its answer."""

    def recall(self, record: Record[E]) -> Record[E]:
        """The full record, with what seats without a phone must have seen filled in from what came later."""


class Referee(Protocol[E]):
    """Stands in for real cards: it knows one deal, and answers truthfully."""

    def opening(self) -> Sequence[E]:
        """The entries of the deal, every seat's secrets included."""

    def answer(self, record: Record[E], move: str) -> Sequence[E]:
        """The entries that a move (seat words, no answer) adds to the full record, and any that follow
        of themselves, such as a reveal. Keeps no state. Raises Refused for an illegal move."""


@dataclass(frozen=True, eq=False)
class Game(Generic[E]):
    key: str
    title: str
    blurb: str
    players: range
    variants: tuple[Choice, ...]
    options: tuple[Choice, ...]
    hidden: str
    """What the grid is about, to follow "could be": `in the mystery hand`, `your card`."""
    guess: str
    """The title of the page that tests a guess: `Check a declaration`."""
    notation: Notation[E]
    rules: Rules[E]
    deduction: Deduction[E]
    controls: Controls[E]
    coach: Coach[E]
    referee: Callable[[Header, int], Referee[E]]
    """From a header and a seed."""
    reports: frozenset[str] = frozenset()
    """Which of `players` and `winners` belong in the JSON of `companion deduce`."""
