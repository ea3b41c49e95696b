"""A table as it is stored: its people, its hands, and everything that was done to each hand's log.

This holds every secret. A page gets a Sight of it, or the scores, which come from its public entries.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from companion.errors import Refused
from companion.games import game_named
from companion.games.protocol import AnyGame
from companion.games.setup import choices_of
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.record import Header, Seat
from companion.scanning.pages import Page
from companion.tables.help_levels import HelpTaken, Level, lowest
from companion.tables.news import News
from companion.wording import msg

MAX_HANDS = 500
MAX_PEOPLE = 50
MAX_CORRECTIONS = 100

Strength = Literal["", "easy", "strong"]
"""How well the computer players play; empty at a real table."""


@dataclass(frozen=True)
class Loan:
    """A phone that its owner has passed on. With no borrower it is covered, and shows nobody's cards."""

    borrower: int | None = None
    hand: int = 0
    key: str = ""
    """What the borrower's page sends with each request. No other page has it."""


@dataclass(frozen=True)
class Opening:
    """A person's seat was opened on a phone that was being passed round, after so many turns."""

    person: int
    owner: int
    turns: int


@dataclass
class Person:
    """Somebody who plays, or has played, at this table."""

    name: str
    phone: str | None = None
    """The browser that holds this seat, by a digest of its cookie."""
    had_phone: bool = False
    """Whether a phone has left this seat, and so may have left its cards there."""
    loan: Loan | None = None
    """Set while their phone is passed round."""


@dataclass(frozen=True)
class Result:
    """How a hand came out."""

    winners: tuple[Seat, ...] = ()
    balances: tuple[int, ...] = ()
    """What each seat gained or lost; nothing where the table keeps no amounts."""
    ended: bool = False
    """Whether it was played to its end, as a hand with no winner can be."""


@dataclass
class Hand:
    """One deal: its game, seats, rules and help. Its log is in the table's `actions`."""

    key: int
    """Names the hand. It is never reused, so that a late write cannot land in another hand."""
    game_key: str
    people: list[int]
    """Who sits in each seat."""
    dealer: Seat
    variants: list[str]
    options: list[str]
    level: Level
    """Everybody's help; or, where the seats differ, the least that any has."""
    closed: bool = False
    closing: int | None = None
    """The person who has asked to close it."""
    seed: int | None = None
    """The seed from which a practice hand is dealt."""
    marks: dict[str, dict[str, str]] = field(default_factory=dict)
    """Pencil marks, by seat word and card code."""
    levels: list[Level] = field(default_factory=list)
    """Each seat's help, where they differ."""
    result: Result | None = None
    """How it came out. That is stored once the hand is closed or the next is dealt."""
    closed_by_dealing: bool = False
    """Whether it was closed only because the table's one phone dealt the next."""
    sealed: bool = False
    """Whether it was closed while the other phones were away. Its cards open when one of them agrees."""
    help_taken: dict[str, HelpTaken] = field(default_factory=dict)
    """By person, so that it stays theirs if the seats are corrected."""
    borrowers: list[int] = field(default_factory=list)
    """The people who have used another's phone. They cannot agree to close it, so their cards never open."""
    openings: list[Opening] = field(default_factory=list)

    @property
    def cards_open(self) -> bool:
        """Whether everybody's cards are on show."""
        return self.closed and not self.sealed

    @property
    def game(self) -> AnyGame:
        return game_named(self.game_key)

    def seat_of(self, person: int | None) -> Seat | None:
        """Where a person sits in this hand; None if they sit it out."""
        return self.people.index(person) if person is not None and person in self.people else None

    def level_of(self, seat: Seat | None) -> Level:
        """The help that a seat has. An onlooker has the least that any seat has."""
        return self.levels[seat] if seat is not None and seat < len(self.levels) else self.level

    def count_help(self, person: int, kind: Literal["hints", "checks"]) -> None:
        """Note that a person took one more hint or check."""
        taken = self.help_taken.get(str(person), HelpTaken())
        self.help_taken[str(person)] = replace(taken, **{kind: getattr(taken, kind) + 1})

    def set_levels(self, levels: Sequence[Level]) -> None:
        """Give each seat its help, or none to anybody if the variant allows no aids."""
        rules = Header(self.game_key, (), 0, None, frozenset(self.variants), frozenset(self.options))
        if any(choice.no_aids for choice in choices_of(self.game, rules)):
            levels = [Level.SCORE]
        self.level, self.levels = lowest(levels), list(levels) if len(set(levels)) > 1 else []


@dataclass
class Correction:
    """A set-up that was put right, after which the hand goes on under a new key. Lists go by old seats."""

    before: Hand
    after: int
    seats: list[Seat | None]
    """Where the player of that name sits, if they still do."""
    eyes: list[Seat | None]
    """The seat that knows what this one knew. It differs from `seats` if a phone had the wrong name."""
    readers: list[int | None]
    """The person who knows that, whether or not they still play."""
    noted_by: list[int] = field(default_factory=list)
    """The people who have put away the list of what did not hold."""

    def seat_read_by(self, person: int | None) -> Seat | None:
        """The old seat whose secrets this person knows."""
        return self.readers.index(person) if person is not None and person in self.readers else None


@dataclass
class Knock:
    """A phone waiting to be let in."""

    number: int
    phone: str
    person: int | None
    """The seat that it asks for; None for a table screen."""
    network: str = ""
    """A digest of the address that it calls from, so that one address cannot fill the queue."""


@dataclass
class Check:
    """What a copied sheet keeps beside its log. All but `pages` is only for `old_sheets.py` to read."""

    me: Seat = 0
    marks: list[str] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    """What was read from photos of it."""


@dataclass
class Table:
    """An evening of hands among the same people, with every phone that has a place at it."""

    id: str
    code: str
    started: str
    people: list[Person]
    host: int
    hands: list[Hand]
    practice: Strength = ""
    founder: int = 0
    """The first host. The console has a code for this seat, even after hosting has passed on."""
    shared: bool = False
    """Whether a second phone has ever held a seat."""
    screens: list[str] = field(default_factory=list)
    """The phones that show the table to everybody, and hold no seat."""
    knocks: list[Knock] = field(default_factory=list)
    """The phones that have asked to join, and wait for a player to answer."""
    knocks_so_far: int = 0
    rescues: int = 0
    news: list[News] = field(default_factory=list)
    recent_forms: list[str] = field(default_factory=list)
    """The last forms taken, so that one sent twice lands once."""
    started_at: str = ""
    """The time of day, as `20:15`."""
    corrections: list[Correction] = field(default_factory=list)
    withdrawn: dict[str, list[str]] = field(default_factory=dict)
    """By hand, the actions whose secrets went with the phone that entered them."""
    turned_away: dict[str, News] = field(default_factory=dict)
    """By phone, why it has no place here."""
    check: Check | None = None
    """Set if this is no table at all, but one player's sheet."""
    copy: int = 0
    """Its number, if it was restored beside another state of the same table."""
    saved: str = ""
    """When that backup was made, if it says."""
    dropped_hands: list[int] = field(default_factory=list)
    """The keys of the hands that were dealt and then dropped, by going back to the one before."""
    actions: dict[int, tuple[Action, ...]] = field(default_factory=dict, metadata={"apart": True})
    revision: int = field(default=0, metadata={"apart": True})

    def hand(self, key: int | None = None) -> Hand:
        """The hand with this key, however it has been corrected since; with no key, the latest."""
        for correction in self.corrections:
            key = correction.after if key == correction.before.key else key
        for hand in reversed(self.hands):
            if key in (None, hand.key):
                return hand
        if key in self.dropped_hands:
            raise Refused(msg("The table went back to the hand before, so this one was dropped."))
        raise Refused(msg("That hand was set up again, so this does not belong to the one being played."))

    def as_set_up(self, key: int) -> Hand:
        """The hand as it was while it had this key."""
        return next((each.before for each in self.corrections if each.before.key == key), self.hand(key))

    def corrections_of(self, hand: Hand) -> Iterator[Correction]:
        """The corrections that led to this hand's set-up, the latest first."""
        key = hand.key
        for correction in reversed(self.corrections):
            if correction.after == key:
                key = correction.before.key
                yield correction

    def header(self, hand: Hand, me: Seat | None = None) -> Header:
        """A hand's players and rules, as a record's header for the seat `me`."""
        names = tuple(self.people[person].name for person in hand.people)
        return Header(
            hand.game_key, names, hand.dealer, me, frozenset(hand.variants), frozenset(hand.options)
        )

    def person_with(self, phone: str) -> int | None:
        """The person whose seat this phone holds, if any."""
        return next((index for index, person in enumerate(self.people) if person.phone == phone), None)

    def has_borrowed(self, person: int) -> bool:
        """Whether a person may have left cards in some hand, by way of another's phone."""
        return any(
            person in hand.borrowers for hand in (*self.hands, *(each.before for each in self.corrections))
        )

    def phones(self) -> set[str]:
        """Every phone that has a place here, table screens included."""
        return {person.phone for person in self.people if person.phone} | set(self.screens)

    def actions_of(self, hand: Hand) -> tuple[Action, ...]:
        """A hand's actions, less the secrets that went away with the phone that entered them."""
        actions, gone = self.actions.get(hand.key, ()), set(self.withdrawn.get(str(hand.key), ()))
        if not gone:
            return actions
        return tuple(
            replace(each, private="", audience=EVERYBODY) if each.id in gone else each
            for each in actions
            if not (each.hidden and each.id in gone)
        )

    def append(self, hand: Hand, *actions: Action) -> None:
        self.actions[hand.key] = self.actions.get(hand.key, ()) + actions

    def announce(self, news: News) -> None:
        self.news.append(news)
