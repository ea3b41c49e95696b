"""All that one phone may know of a table. Every card on a page, a sheet or an export comes from this."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from companion.cards import BY_CODE, Card
from companion.errors import NotAllowed, Problem, Refused
from companion.games.knowledge import Knowledge
from companion.games.protocol import AnyGame, Standing
from companion.log.replay import Log
from companion.log.writes import Write
from companion.plumbing.once import once
from companion.plumbing.recent_cache import RecentCache
from companion.record import Header, Record, Seat, seat_word
from companion.tables.corrections import DisturbedEntry, disturbed_entries
from companion.tables.deduction_cache import deduce_fully
from companion.tables.evening import against_going_back, may_direct, next_dealer, witnesses
from companion.tables.help_levels import HelpTaken, Level
from companion.tables.lending import may_borrow
from companion.tables.results import with_result
from companion.tables.seat_logs import log_for, opened_log
from companion.tables.table import Hand, Opening, Result, Table
from companion.tables.writing import Terms, actions_for, terms_for
from companion.wording import Text, msg, spaced


class NotSeated(Problem):
    """This phone has no place at the table."""

    def __init__(self, why: Text | None = None) -> None:
        super().__init__(spaced(why, msg("This phone has no seat at that table.")))


@dataclass(frozen=True)
class Place:
    """A person at the table, as everybody sees them."""

    person: int
    name: str
    playing: bool
    has_phone: bool
    host: bool
    level: Level | None
    """Their help in the latest hand, if they play it."""


@dataclass(frozen=True)
class Closing:
    """A player's request to close a hand, which waits for a second phone to agree."""

    hand: int
    number: int
    asker: str
    mine: bool
    closed: bool
    """Whether the asker has since closed it alone, so that only its cards are left to open."""


@dataclass(frozen=True)
class PublicTable:
    """What is public about the table, apart from its cards."""

    places: tuple[Place, ...]
    knocks: tuple[tuple[int, Place | None], ...]
    closings: tuple[Closing, ...]
    news: tuple[Text, ...]
    screens: int
    practice: str
    latest_hand: int
    sheet: bool
    """Whether it is no table at all, but a copied sheet."""

    @property
    def phones(self) -> int:
        return self.screens + sum(place.has_phone for place in self.places)


def places_at(table: Table) -> tuple[Place, ...]:
    """Everybody at the table: those who play the latest hand in seat order, and then the rest."""
    playing = table.hand().people
    levels = {person: table.hand().level_of(seat) for seat, person in enumerate(playing)}
    order = [*playing, *(person for person in range(len(table.people)) if person not in playing)]
    return tuple(
        Place(at, person.name, at in playing, bool(person.phone), at == table.host, levels.get(at))
        for at, person in ((at, table.people[at]) for at in order)
    )


def _public_table(table: Table, person: int | None) -> PublicTable:
    places = places_at(table)
    by_person: dict[int | None, Place] = {place.person: place for place in places}
    closings = (
        Closing(hand.key, number, table.people[hand.closing].name, hand.closing == person, hand.closed)
        for number, hand in enumerate(table.hands, 1)
        if hand.closing is not None and person in hand.people and not (hand.closed and hand.closing == person)
    )
    knocks = tuple(
        (knock.number, by_person.get(knock.person)) for knock in table.knocks if person is not None
    )
    return PublicTable(
        places,
        knocks,
        tuple(closings),
        tuple(each.message for each in table.news),
        len(table.screens),
        table.practice,
        table.hand().key,
        table.check is not None,
    )


@dataclass(frozen=True, eq=False)
class Sight:
    """One hand of one table, as one phone may know it."""

    table_id: str
    code: str
    person: int | None
    """Whose phone this is, as an index into the table's people; None on a table screen."""
    table: PublicTable
    hand: int
    number: int
    chosen_level: Level
    """The help that the set-up gave this seat. An onlooker has the least that any player has."""
    closed: bool
    sealed: bool
    """Whether it was closed with no second phone to agree, so that `opened` has only what this seat saw."""
    result: Result | None
    """The hand's stored result. Until there is one, a slip in this seat's own cards can hold it up."""
    needs_witness: bool
    """Whether a second phone must agree before the hand is closed."""
    log: Log
    """All that this seat may see, whatever its help level, since turn order needs it. Pages show `view`."""
    marks: Mapping[Card, str]
    help_counts: Mapping[Seat, HelpTaken]
    """Every seat's hints and checks. Pages show `help_taken`."""
    opened: Log | None
    """Every seat's entries, once the hand is closed."""
    may_direct: bool
    terms: Terms
    may_go_back: bool
    """Whether this phone may drop this hand, and put the one before back in play."""
    disturbed_entries: tuple[DisturbedEntry, ...]
    openings: tuple[Opening, ...]
    may_lend: bool
    """Whether some player could borrow this phone, while the hand lasts."""
    lender: str = ""
    """The name of the phone's owner, if this person has only borrowed it."""

    @property
    def game(self) -> AnyGame:
        return self.log.game

    @property
    def header(self) -> Header:
        return self.log.header

    @property
    def seat(self) -> Seat | None:
        return self.header.me

    @property
    def past_hand(self) -> int | None:
        """This hand's key, or None if it is the latest, so that a page follows the table to the next."""
        return None if self.hand == self.table.latest_hand else self.hand

    @property
    def is_host(self) -> bool:
        return any(place.host and place.person == self.person for place in self.table.places)

    @once
    def level(self) -> Level:
        """The help that this phone has now. A closed hand has all of it."""
        if self.closed:
            return Level.COACH
        if self.table.practice and self.chosen_level is Level.NOTEBOOK:
            return Level.WORK_IT_OUT  # That is how practice with graded marks was stored.
        # A screen in the middle, or someone sitting out, would otherwise do everybody's thinking in public.
        return Level.NOTEBOOK if self.seat is None and self.chosen_level != Level.SCORE else self.chosen_level

    def allows(self, level: str) -> bool:
        """Whether this phone has at least this level of help, and the game has it to give."""
        return self.level.allows(Level(level)) and (level != "coach" or self.game.offers_advice)

    @property
    def pencils(self) -> bool:
        """Whether this seat marks the grid itself, as the app does not show it the answers."""
        return self.seat is not None and self.allows("notebook") and not self.allows("deductions")

    @property
    def help_taken(self) -> Mapping[Seat, HelpTaken]:
        """My own hints and checks, and everybody's once the hand is over."""
        return {seat: taken for seat, taken in self.help_counts.items() if self.over or seat == self.seat}

    def kept_for_me(self, view: Record[Any]) -> Knowledge:
        """What the app marks of a view by itself, for a seat that is not shown the answers."""
        keeping = self.game.bookkeeping if self.allows("work-it-out") else None
        return (keeping or self.game.deduction.seen)(view)

    @once
    def on_the_grid(self) -> Knowledge:
        """The same, for the log as it is now."""
        return self.kept_for_me(self.view)

    def require(self, level: str) -> None:
        """Raise NotAllowed unless this phone has at least this level of help."""
        if level == "coach":
            self.game.need_coach()
        if not self.allows(level):
            raise NotAllowed(
                msg(
                    "The help level here is “{level}”. This opens when the hand is closed.",
                    level=self.level.word,
                )
            )

    def may(self, op: str, target: str, text: str = "", after: str = "") -> bool:
        """Whether the writer would take this change to the log from this phone. A page offers no other."""
        if self.seat is None or self.table.practice:
            return False
        write = Write(id="?", op=op, text=text, target=target, after=after)
        try:
            actions_for(self.log, write, self.terms, tuple(self.log.actions.values()))
        except Refused:
            return False
        return True

    def _is_scoreless(self, entry_id: str) -> bool:
        public = self.log.by_id[entry_id].public
        return bool(public) and isinstance(self.log.entry(public), self.game.scoreless)

    def may_change(self, entry_id: str) -> bool:
        """Whether to offer Change. A closed hand has it only where no wording could alter the result."""
        row = self.log.by_id[entry_id]
        harmless = not self.closed or not row.public or self._is_scoreless(entry_id)
        # A write that leaves the entry as it is asks only whether this seat may touch it.
        return harmless and self.may("doubt" if row.doubted else "trust", entry_id)

    def may_insert(self, entry_id: str) -> bool:
        """Whether to offer to put an entry in front of this one. In a closed hand, both must be scoreless."""
        playing = self.seat is not None and not self.table.practice
        return playing and (not self.closed or self._is_scoreless(entry_id))

    @property
    def view(self) -> Record[Any]:
        """The entries that pages may show. There are none at the lowest help level."""
        return self.log.view if self.allows("notebook") else Record(self.header)

    @property
    def full_record(self) -> Record[Any]:
        """Every seat's entries. Raises NotAllowed until the hand is closed."""
        if self.opened is None:
            raise NotAllowed(msg("Everybody’s cards open only when the hand has been closed."))
        return Record(self.header, self.opened.view.lines)

    @once
    def standing(self) -> Standing:
        """Whose turn it is and who has won, as this phone is told. A sheet has no turns, and never ends."""
        if self.table.sheet:
            return Standing(None, msg("Check my sheet"), self.header.dealer)
        standing = with_result(self.log.standing, self.result, self.header)
        return standing if self.allows("notebook") else replace(standing, notes={})

    @property
    def abandoned(self) -> bool:
        """Whether the table dealt again before this hand had ended."""
        return self.past_hand is not None and not self.standing.ended

    @property
    def over(self) -> bool:
        return self.closed or self.abandoned or self.standing.ended

    @property
    def next_dealer(self) -> Seat:
        return next_dealer(self.header, self.standing)

    def knowledge(self) -> Knowledge | None:
        """What this seat knows, as far as its help allows. None at the lowest level, or if no deal fits."""
        if self.allows("deductions"):
            return deduce_fully(self.view).knowledge
        return self.on_the_grid if self.allows("notebook") else None

    @once
    def stamp(self) -> str:
        """A digest that changes when this phone's page should. A counter would tell of hidden changes."""
        seen = (self.person, self.table, self.hand, self.chosen_level, self.closed, len(self.log.actions))
        terms = (self.header.dealer, sorted(self.header.options), sorted(self.marks.items()))
        noted = [each.noted for each in self.disturbed_entries]
        opened = self.opened and len(self.opened.actions)
        ending = (opened, self.sealed, self.may_go_back, sorted(self.help_taken.items()), len(self.openings))
        return sha256(repr((seen, terms, noted, ending)).encode()).hexdigest()[:16]


_sights: RecentCache[tuple[int, Sight]] = RecentCache(1200)


def sight_of(table: Table, phone: str, hand_key: int | None = None, borrower: int | None = None) -> Sight:
    """What a phone, or its borrower, may know of a hand: by default the latest. It is kept until a change."""
    if phone not in table.phones():
        why = table.turned_away.get(phone)
        raise NotSeated(why.message if why else None)
    hand = table.hand(hand_key)
    key = (table.id, phone, hand.key, borrower)
    known = _sights.get(key)
    if known is None or known[0] != table.revision:
        owner = table.person_with(phone)
        if owner is None or borrower is None:
            found = _look(table, hand, owner)
        else:
            found = _look_as_borrower(table, hand, borrower, owner)
        known = _sights.put(key, (table.revision, found))
    return known[1]


def _look_as_borrower(table: Table, hand: Hand, borrower: int, owner: int) -> Sight:
    """What a player may know on another's phone: their own seat, and none of the table's business."""
    sight = _look(table, hand, borrower)
    return replace(
        sight,
        table=replace(sight.table, knocks=(), closings=(), news=()),
        terms=replace(sight.terms, borrowed=True),
        opened=None,
        may_direct=False,
        may_go_back=False,
        may_lend=False,
        disturbed_entries=(),
        lender=table.people[owner].name,
    )


def _look(table: Table, hand: Hand, person: int | None) -> Sight:
    """Work out what a person may know of a hand."""
    seat = hand.seat_of(person)
    log = log_for(table, hand, seat)
    marks = {} if seat is None else log.marks_over(hand.marks.get(seat_word(seat), {}))
    return Sight(
        table_id=table.id,
        code=table.code,
        person=person,
        table=_public_table(table, person),
        hand=hand.key,
        number=table.hands.index(hand) + 1,
        chosen_level=hand.level_of(seat),
        closed=hand.closed,
        sealed=hand.sealed,
        result=hand.result,
        needs_witness=person is not None and bool(witnesses(table, hand, person)),
        log=log,
        marks={BY_CODE[card]: mark for card, mark in marks.items()},
        help_counts={
            at: hand.help_taken[str(each)]
            for at, each in enumerate(hand.people)
            if str(each) in hand.help_taken
        },
        opened=opened_log(table, hand, seat) if hand.closed and person is not None else None,
        may_direct=person is not None and may_direct(table, person),
        terms=terms_for(table, hand, seat),
        may_go_back=person is not None and hand is table.hand() and not against_going_back(table, person),
        disturbed_entries=() if person is None else disturbed_entries(table, hand, person),
        openings=tuple(hand.openings),
        may_lend=person is not None and hand is table.hand() and bool(may_borrow(table)),
    )
