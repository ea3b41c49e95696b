"""A table as it is stored: its people, its hands, and everything that was done to each hand's log.

This holds every secret. A page gets a Sight of it, or the scores, which come from its public entries.
"""

from dataclasses import dataclass, field
from typing import Literal

from companion.errors import Refused
from companion.games import game_named
from companion.games.protocol import AnyGame
from companion.record import Header, Seat
from companion.tables.actions import Action
from companion.tables.help_levels import Level
from companion.tables.news import News
from companion.wording import msg

MAX_HANDS = 500
MAX_PEOPLE = 50

Strength = Literal["", "easy", "strong"]
"""Of the computer players; empty at a real table."""


@dataclass
class Person:
    name: str
    phone: str | None = None
    """The browser that holds this seat, by a digest of its cookie."""


@dataclass
class Hand:
    key: int
    """Never reused, so that a late write cannot land in a hand that has replaced its own."""
    game_key: str
    people: list[int]
    """Who sits in each seat."""
    dealer: Seat
    variants: list[str]
    options: list[str]
    level: Level
    closed: bool = False
    closing: int | None = None
    """The person who has asked to close it."""
    seed: int | None = None
    """The deal, in practice."""
    marks: dict[str, dict[str, str]] = field(default_factory=dict)
    """Pencil marks, by seat word and card code."""

    @property
    def game(self) -> AnyGame:
        return game_named(self.game_key)

    def seat_of(self, person: int | None) -> Seat | None:
        return self.people.index(person) if person is not None and person in self.people else None


@dataclass
class Knock:
    """A phone waiting to be let in."""

    number: int
    phone: str
    person: int | None
    """The seat that it asks for; None for a table screen."""


@dataclass
class Check:
    """A pencilled sheet, as it was copied into Check my sheet."""

    me: Seat = 0
    marks: list[str] = field(default_factory=list)
    entries: list[str] = field(default_factory=list)
    """Whole lines of a record, with seat words for names, that count beside the marks."""


@dataclass
class Table:
    id: str
    code: str
    started: str
    people: list[Person]
    host: int
    hands: list[Hand]
    practice: Strength = ""
    founder: int = 0
    """The first host. Hosting may pass on, but the console's code only ever opens this seat."""
    shared: bool = False
    """Whether a second phone has ever held a seat."""
    screens: list[str] = field(default_factory=list)
    knocks: list[Knock] = field(default_factory=list)
    knocks_so_far: int = 0
    rescues: int = 0
    news: list[News] = field(default_factory=list)
    recent_forms: list[str] = field(default_factory=list)
    """The ids of the last forms taken, so that one sent twice lands once."""
    check: Check | None = None
    """Set if this is no table at all, but one player's sheet."""
    copy: int = 0
    """Its number, if it was restored beside another state of the same table."""
    saved: str = ""
    """When that backup was made, if it says."""
    actions: dict[int, tuple[Action, ...]] = field(default_factory=dict, metadata={"apart": True})
    revision: int = field(default=0, metadata={"apart": True})

    def hand(self, key: int | None = None) -> Hand:
        for hand in reversed(self.hands):
            if key in (None, hand.key):
                return hand
        raise Refused(msg("That hand was set up again, so this does not belong to the one being played."))

    def header(self, hand: Hand, me: Seat | None = None) -> Header:
        names = tuple(self.people[person].name for person in hand.people)
        return Header(
            hand.game_key, names, hand.dealer, me, frozenset(hand.variants), frozenset(hand.options)
        )

    def person_with(self, phone: str) -> int | None:
        return next((index for index, person in enumerate(self.people) if person.phone == phone), None)

    def phones(self) -> set[str]:
        return {person.phone for person in self.people if person.phone} | set(self.screens)

    def actions_of(self, hand: Hand) -> tuple[Action, ...]:
        return self.actions.get(hand.key, ())

    def append(self, hand: Hand, *actions: Action) -> None:
        self.actions[hand.key] = self.actions_of(hand) + actions

    def announce(self, news: News) -> None:
        self.news.append(news)
