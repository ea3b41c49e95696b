"""A dealer for practice games, who knows one deal and answers truthfully."""

from collections.abc import Mapping, Sequence
from random import Random

from companion.cards import DECK, Card, code, codes
from companion.errors import Refused
from companion.games.records import view_of
from companion.games.wheelbarrow import notation, rules
from companion.games.wheelbarrow.course import Course, Stage
from companion.games.wheelbarrow.entries import (
    BETTING,
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    Entry,
    Fold,
    Holds,
    Keep,
    Mystery,
    Peek,
    Play,
    PutBack,
    Shows,
    View,
    high_first,
)
from companion.games.wheelbarrow.sight import Sight
from companion.record import Header, Seat, seat_word
from companion.words import Words


def sealed_peek(seat: Seat, gives_for: Mapping[Card, Card]) -> str:
    """A computer's whole turn at once: a look, and which card to give for each card that it would keep."""
    clauses = (
        f"/ {code(given)} for {codes(card for card in sorted(gives_for) if gives_for[card] == given)}"
        for given in sorted(set(gives_for.values()))
    )
    return " ".join((f"{seat_word(seat)} peeks then", *clauses))


def _read_seal(words: Words) -> dict[Card, Card]:
    gives_for: dict[Card, Card] = {}
    while words.take("/"):
        given = words.card()
        words.expect("for")
        gives_for |= dict.fromkeys(words.cards(), given)
    return gives_for


class Referee:
    def __init__(self, header: Header, seed: int) -> None:
        pack = Random(seed).sample(DECK, len(header.players) * HAND_SIZE + CORNERS + 1)
        self.header = header.unnamed()
        self.centre = pack.pop()
        self.barrow = Barrow(high_first(pack[-CORNERS:]))
        self.hands = [
            Holds(seat, high_first(pack[seat * HAND_SIZE : (seat + 1) * HAND_SIZE])) for seat in header.seats
        ]

    def opening(self) -> Sequence[Entry]:
        return self.hands if BETTING in self.header.variants else [*self.hands, self.barrow]

    def answer(self, record: View, move: str) -> Sequence[Entry]:
        words = Words(move, self.header.players)
        entry = notation.read(words, self.header)
        seal = _read_seal(words) if isinstance(entry, Peek) and words.take("then") else None
        words.end()
        _check_due(Course(record), entry)
        table = self._table(record)
        if isinstance(entry, Peek) and seal and table.centre in seal:
            entry = Keep(entry.seat, seal[table.centre])
        if isinstance(entry, Keep):
            if entry.gives not in table.hands[entry.seat]:
                raise Refused("Say which of your three cards takes the place of the mystery card.")
            entry = Keep(entry.seat, entry.gives, table.centre)
        elif isinstance(entry, Peek):
            entry = Peek(entry.seat, table.centre)
        # On the mover's own view, so that a refusal cannot give away where a card is.
        rules.check(view_of(record, rules.actor(entry)), entry)
        added: list[Entry] = [entry]
        if not isinstance(entry, Peek) or seal is not None:
            while following := self._following(record.extended(added)):
                added += following
        return added

    def _table(self, record: View) -> Sight:
        table = Sight([list(hand.cards) for hand in self.hands], list(self.barrow.cards), self.centre)
        for entry in record.entries:
            if isinstance(entry, Play):
                table.follow(entry)
        return table

    def _following(self, record: View) -> list[Entry]:
        course, table = Course(record), self._table(record)
        if course.stage is Stage.DEAL:
            return [self.barrow]
        if course.stage is Stage.REVEAL and table.centre is not None:
            return [Mystery(table.centre)]
        if course.stage is Stage.SHOWDOWN:
            return [Shows(seat, high_first(table.hands[seat])) for seat in course.unshown]
        return []


def _check_due(course: Course, entry: Entry) -> None:
    if not isinstance(entry, Play | PutBack | Bet | Fold):
        raise Refused("In practice the dealer does that for you.")
    if isinstance(entry, Keep | PutBack) and entry.seat == course.deciding:
        return
    if course.actor is None:
        raise Refused("No more turns are due in this hand.")
    if entry.seat != course.actor:
        raise Refused(f"It is {notation.whose(course.actor, course.header)} turn.")
    if isinstance(entry, Play) and course.stage is Stage.BETS:
        raise Refused("The betting round comes first.")
