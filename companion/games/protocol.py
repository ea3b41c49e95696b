"""What a game supplies. Each part is a module in the game's folder; shared code knows games only by these.

A parameter called `view` is a record already reduced to what `view.header.me` may see (None: the public).
Entries and moves are frozen, hashable values that name players by seat. A move is what a player chooses to
do; an entry is what happened, answer included.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from companion.cards import Card
from companion.errors import Illegal, Refused
from companion.games.crossing import Crossing, Verdict
from companion.games.keypad import Place, Position
from companion.games.knowledge import Effort, Knowledge, Reason
from companion.games.telling import Telling
from companion.notation import Synonyms, Words
from companion.record import E, Header, Record, Seat
from companion.wording import Message, Text, msg, msg_for, separated, spaced

M = TypeVar("M")
M_contra = TypeVar("M_contra", contravariant=True)
E_contra = TypeVar("E_contra", contravariant=True)

UNDECIDED = ", undecided"
"""Ends the line of a turn that a later entry will finish. With it or without, it is the same turn."""
TURN = "turn"
"""The topic of every entry that can occur again and again in a hand."""
RULING = "ruling"
"""The topic of an entry that overrules the result. Only the host may log it."""
_OVER = msg("The hand is over.")


@dataclass(frozen=True)
class Choice:
    """A variant or a house rule. Set-up and the record reader both check combinations from this data."""

    key: str
    label: Text
    help: Text
    players: range = range(2, 11)
    excludes: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    amounts: range | None = None
    """The numbers allowed, for an option that takes one. It is written `stake-5`."""
    no_aids: bool = False
    """Whether it holds the table to the lowest help level."""


@dataclass(frozen=True)
class Standing:
    """Where a hand stands: whose turn it is, who is out, and who has won.

    It follows from public entries alone, but for `notes`, for a `timer` that waits while a seat enters its
    cards, and for a result that is held while no deal fits the seat's view.
    """

    turn: Seat | None
    """Whose turn it is; None when no more turns are due."""
    status: Text
    """One short sentence: `Bob goes again.`, `Ann wins.`"""
    next_dealer: Seat
    out: frozenset[Seat] = frozenset()
    winners: tuple[Seat, ...] = ()
    balances: Mapping[Seat, int] = field(default_factory=dict)
    """What each player gained or lost, where the table keeps amounts."""
    deciding: Seat | None = None
    """Who may still add to the turn just logged. Computer players wait for them."""
    may_declare: frozenset[Seat] = frozenset()
    """Who could name the hidden cards just now, in a game where that takes a key of its own."""
    timer: int | None = None
    """Seconds allowed for the turn."""
    timed_turn: int = 0
    """Which turn that is. The timer starts again when this changes."""
    summary: Text = ""
    """What even a table without aids is shown: the pot, or the winning hand."""
    notes: Mapping[int, Text] = field(default_factory=dict)
    """Gentle remarks for this seat, by line number: a turn out of order, say."""
    revealed: tuple[Card, ...] = ()
    """The cards that were sought, once all have seen them. That ends the hand, even with no winner."""
    skipped: Mapping[int, tuple[Seat, ...]] = field(default_factory=dict)
    """By line number, the players whose turns are missing just before that line, in order."""
    left_out: Mapping[Seat, Mapping[int, Any]] = field(default_factory=dict)
    """Lines that leave a player out though no earlier one put them out, as they read if that player was
    asked and showed none."""
    strays: Mapping[int, Text] = field(default_factory=dict)
    """By line number, entries that follow only from another which the log lacks, each with what is amiss."""

    @property
    def ended(self) -> bool:
        return bool(self.winners or self.revealed)


class Score(NamedTuple):
    """Who won a hand, and what each player gained or lost, where the table keeps amounts."""

    winners: tuple[Seat, ...]
    balances: Mapping[Seat, int]


@dataclass(frozen=True)
class Aside:
    """A list that the page folds away under its heading."""

    heading: Text
    items: tuple[Text, ...]


@dataclass(frozen=True)
class Advice(Generic[M]):
    """A move that the coach suggests, with its reason."""

    move: M
    title: Text
    """The move as a player would say it: `Ask Bob for 4♦–7♦`."""
    why: Text
    start: Place
    """Where the keypad takes over, to log it."""
    worth: float = 0.0
    """From 0 to 1: the chance of winning, or the share of the pot, after it."""
    aside: Aside | None = None
    figures: Text = ""
    """The estimates behind the reason, which the page keeps behind a tap."""
    gamble: bool = False
    """Whether it stakes the hand on an answer that is not proved."""

    @property
    def whole_reason(self) -> Text:
        """The reason and its figures, and the aside on further lines, for where nothing can be folded."""
        reason = spaced(self.why, self.figures or None)
        if self.aside is None:
            return reason
        heading = msg_for("above a list", "{heading}:", heading=self.aside.heading)
        return separated((reason, heading, *self.aside.items), "\n")


@dataclass(frozen=True)
class Prompt:
    """What a guided hand says just now."""

    text: Text
    keys: str = ""
    """Which keys the game's stylesheet should point out. With none, the computers wait until it is read."""


@dataclass(frozen=True)
class CardsWanted:
    """Cards that the seat has seen and not entered, without which the coach cannot advise it."""

    plea: Text
    start: Place | None = None
    """Where the keypad takes them. None if they belong in an entry that is already in the log."""


@dataclass(frozen=True)
class Captions:
    """What shared pages say about the hidden thing. They fill the placeholders named here with `given`."""

    place: Message
    """A label: `in the mystery hand`, `your card`."""
    is_hidden: Message
    is_not_hidden: Message
    """The two answers to a check of one card that is settled."""
    certain_card: Message
    """What a screen reader says of a proved `card`."""
    solved: Message
    """The line under the grid once the answer, `cards`, is proved."""
    possible: Message
    """The line under the grid while `count` cards are possible. `number` is that count as it is shown."""
    exact_odds: Message
    estimated_odds: Message
    """The heading of the command line's grid, as is `exact_odds`."""
    check: Message
    """The title of the page that tests a guess."""
    cover: Message | None = None
    """The words on the cover over the others' cards, in a game where a neighbour must not see theirs."""


class Notation(Protocol[E, M]):
    """Reads and writes a game's entries and moves as lines of a record."""

    SYNONYMS: Synonyms

    def read(self, words: Words, header: Header) -> E:
        """Read one whole line as an entry, without regard to any other. Raises Unreadable."""

    def write(self, entry: E, header: Header) -> str:
        """The line that `read` turns back into an equal entry."""

    def read_move(self, words: Words, header: Header) -> M:
        """Read a move, as the keypad sends it in practice. Raises Unreadable, or Illegal if it is none."""

    def write_move(self, move: M, header: Header) -> str:
        """The move as a line of a record, without its answer."""

    def spell_out(self, entries: Sequence[E]) -> Sequence[E]:
        """Add to each entry what earlier ones imply, so that it means the same when they are gone."""

    def abridge(self, entries: Sequence[E]) -> Sequence[E]:
        """Leave out what `spell_out` would put back."""


class GameText(Protocol[E_contra]):
    """Puts a game's entries and its deal into sentences."""

    CAPTIONS: Captions

    def tell(self, entry: E_contra, header: Header) -> Text:
        """The entry as a sentence, said to `header.me`."""

    def dealing(self, header: Header) -> Text:
        """How to deal at this table."""


class Rules(Protocol[E]):
    """Says who sees an entry, whether it may be logged, and where the hand stands."""

    def public(self, entry: E, header: Header) -> E | None:
        """What everybody sees of an entry: all of it, a part, or nothing."""

    def audience(self, entry: E, header: Header) -> frozenset[Seat]:
        """The seats that see the whole entry."""

    def actor(self, entry: E) -> Seat | None:
        """The player whose doing the entry is, if it is anybody's."""

    def topic(self, entry: E) -> str:
        """What an entry is about: TURN, RULING, or a name such as `holds 2` for what a hand has once."""

    def check(self, view: Record[E], entry: E) -> None:
        """Raise Illegal if it cannot follow `view` in live play. A mere clash of evidence is let through."""

    def standing(self, view: Record[E]) -> Standing:
        """Where the hand stands after this view."""


class Deduction(Protocol[E]):
    """Works out what a view proves, and why."""

    def seen(self, view: Record[E]) -> Knowledge:
        """Only the cards seen directly, with no inference and no odds. Never raises."""

    def deduce(self, view: Record[E], effort: Effort) -> Knowledge:
        """All that the view proves, and nothing more. Raises Contradiction if no deal fits."""

    def fits(self, view: Record[E]) -> bool:
        """Whether some deal fits the view. False only if it is proved that none does."""

    def conflict(self, view: Record[E]) -> tuple[int, ...]:
        """The numbers of a minimal set of lines that cannot all be true, given that no deal fits."""

    def chance(self, view: Record[E], cards: Sequence[Card]) -> tuple[float, bool]:
        """The odds that the hidden thing is just these cards (0 or 1 only if proved), and if exact."""

    def why(self, view: Record[E], card: Card, seat: Seat | None) -> Reason | None:
        """Why the card is, or is not, in that seat's hand (None: the hidden thing). None if unsettled."""

    def alternatives(self, view: Record[E], entry: E) -> Sequence[tuple[E, Text]]:
        """What a slip of the finger might have stood for, each with a clause: `Bob's count was 1`."""


class Keypads(Protocol[E]):
    """Gives a game's keypad what it needs, and describes its panel above the grid."""

    def position(self, view: Record[E]) -> Position:
        """Where the hand stands, for the keypad's script. It holds nothing that this seat has not seen."""

    def reopen(self, view: Record[E], entry: E) -> Place:
        """Where to enter this entry's answer or cards again."""

    def lacking(self, view: Record[E], entry: E) -> Text | None:
        """An invitation to add what only this seat saw: `Add the cards you saw`."""

    def hint(self, view: Record[E], draft: str) -> Text | None:
        """A sentence about a half-made entry, from cards in plain sight."""

    def panel(
        self, view: Record[E], knowledge: Knowledge | None, standing: Standing | None = None
    ) -> Mapping[str, object]:
        """Values for the game's `panel.html`. Without `knowledge`, they must hold no deduction.

        The result shown is that of `standing`, if one is given, since a stored result outranks the view's.
        """


class Coach(Protocol[E, M]):
    """Advises a seat, weighs the moves that it made, and plays for the computer."""

    def wants(self, view: Record[E]) -> CardsWanted | None:
        """The cards that this seat must enter before it can be advised, if there are any."""

    def advise(self, view: Record[E], as_if_turn: bool = False) -> Sequence[Advice[M]]:
        """The best three legal moves, now or on this seat's next turn. The same view gives the same advice.

        With `as_if_turn`, a declaration that may follow the turn just logged is taken to have been let go.
        """

    def weigh(self, view: Record[E], entry: E) -> float | None:
        """The `worth` of the move that this seat made after `view`, or None if it is not a move."""

    def play(self, view: Record[E], strong: bool, rng: Random) -> M:
        """A computer player's move."""


class Referee(Protocol[E, M_contra]):
    """Stands in for real cards: it knows one deal, and answers truthfully."""

    def opening(self) -> Sequence[E]:
        """The entries of the deal, every seat's secrets included."""

    def answer(self, record: Record[E], move: M_contra) -> Sequence[E]:
        """The entries that a move adds to the full record, and any that follow of themselves, such as a
        reveal. Keeps no state. Raises Illegal."""


def check_turn(header: Header, mover: Seat, due: Seat | None, if_none_is_due: Message = _OVER) -> None:
    """Raise Illegal unless it is the mover's turn. Every referee does so before it answers a move."""
    if due is None:
        raise Illegal(if_none_is_due)
    if mover != due:
        raise Illegal(msg("It is {who:your|{who}’s} turn.", who=header.player(due)))


@dataclass(frozen=True, eq=False)
class Game(Generic[E, M]):
    """One game: its set-up, the parts that every game has, and the optional ones."""

    key: str
    title: Message
    blurb: Message
    players: range
    variants: tuple[Choice, ...]
    options: tuple[Choice, ...]
    notation: Notation[E, M]
    text: GameText[E]
    rules: Rules[E]
    deduction: Deduction[E]
    telling: Telling[E]
    keypad: Keypads[E]
    sample_deal: Callable[[Header], Sequence[E]]
    """The entries that open some hand at this table, with every seat's secrets. The cards do not matter:
    the review learns from it which entries make up a deal, who sees each, and how many cards each has."""
    coach: Coach[E, M] | None = None
    """Advises, weighs moves and plays for the computer. Shared code reaches it through `need_coach`."""
    referee: Callable[[Header, int], Referee[E, M]] | None = None
    """Deals a practice hand from a header and a seed. Shared code reaches it through `need_referee`."""
    bookkeeping: Callable[[Record[E]], Knowledge] | None = None
    """What the app marks for a player who works it out, where that is more than the cards in plain sight."""
    is_own_word: Callable[[E], bool] = lambda entry: False
    """Whether an entry is its writer's conclusion, which counts as evidence though nobody saw it."""
    recall: Callable[[Record[E]], Record[E]] = lambda record: record
    """Fills in a full record with what seats without a phone must have seen, going by what came later."""
    sure_to_win: Callable[[Header, Knowledge], bool] | None = lambda header, known: known.solved
    """Whether a seat that knows this can win on its turn. None in a game that is not a race to name cards."""
    reports: frozenset[str] = frozenset()
    """Which of `players`, `clues` and `winners` (with `balances`) are in the JSON of `companion deduce`."""
    chances: Callable[[Record[E]], Text | None] | None = None
    """The coach's word on how this seat stands, for a panel that shows it. It is slow work."""
    guide: Callable[[Record[E]], Prompt | None] | None = None
    """What to say at each point of a guided first hand, for a game that has one."""
    without_answers_from: Callable[[E, frozenset[Seat]], E] = lambda entry, _: entry
    """What an entry still says once these seats, which the set-up had left out, are added."""
    refilled: Callable[[Record[E], E, E | None], Mapping[int, E]] = lambda view, own, was: {}
    """By number, the lines that the keypad would have filled in otherwise from this entry of the seat's own
    cards, as they would then read. They are those that agree with `was`, an earlier wording of it; without
    one, they are all that disagree, and only their numbers can be relied on."""
    unfilled: Callable[[Record[E], E], Record[E]] = lambda view, own: view
    """The view without what the keypad may have filled in from that entry, which is no evidence for it."""
    place_of_faces: Callable[[E], Place | None] = lambda entry: None
    """Where the keypad takes just the faces that were shown in a turn, if that is not where it reopens."""
    first_scoring: Callable[[Record[E]], Score | None] = lambda view: None
    """How release 1.0 scored a public log, for a game whose scoring has changed since."""
    second_scoring: Callable[[Record[E]], Score | None] = lambda view: None
    """How release 1.1 scored a public log, where that differs from today."""
    scoreless: tuple[type, ...] = ()
    """The kinds of public entry that bear on no result, so that a closed hand can still take them."""
    order_is_evidence: bool = False
    """Whether what a log proves depends on the order of its turns, so that no place may be guessed."""
    judge_crossing: Callable[[Crossing[E]], Verdict[E] | None] = lambda crossing: None
    """For such a game, where a turn belongs in the log as it is now. None sends it back to its writer."""

    @property
    def offers_advice(self) -> bool:
        """Whether the game has a coach, to advise on moves and to rate them afterwards."""
        return self.coach is not None

    @property
    def offers_practice(self) -> bool:
        """Whether the game can be practised, which takes a referee to deal and a coach to play the rivals."""
        return self.referee is not None and self.offers_advice

    def with_clues(self, view: Record[E], knowledge: Knowledge) -> Knowledge:
        """Add the clues to what `deduce` made of a view. Mending and the review have no use for them."""
        return replace(knowledge, clues=self.telling.clues(view, knowledge))

    def own_word_in(self, record: Record[E]) -> list[int]:
        """Give the numbers of the lines that are relied on, though they are only a player's conclusions."""
        return [line.number for line in record.lines if not line.doubted and self.is_own_word(line.entry)]

    def need_coach(self) -> Coach[E, M]:
        """Return the coach, or raise Refused unless the game `offers_advice`."""
        if self.coach is None:
            raise Refused(msg("{game} has no coach, so there is no advice.", game=self.title))
        return self.coach

    def need_referee(self) -> Callable[[Header, int], Referee[E, M]]:
        """Return what deals a practice hand, or raise Refused unless the game `offers_practice`."""
        if self.referee is None or not self.offers_practice:
            raise Refused(msg("{game} cannot be practised against the computer.", game=self.title))
        return self.referee


AnyGame = Game[Any, Any]
