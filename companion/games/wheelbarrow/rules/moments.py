"""The earliest moment of the hand at which each entry can have happened, given those before it.

Time runs one way, so an entry that cannot follow in the present part of the hand shows that play has gone on
unlogged. A player who checks twice running has been through a deal or a round of turns, and one who calls
twice has answered a raise.
"""

from typing import NamedTuple, assert_never

from companion.games.wheelbarrow.entries import (
    ALL_IN,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
    looks_after,
)
from companion.games.wheelbarrow.variants import BETTING, EARLY_LAST_BET
from companion.record import Seat

DEAL, LAPS, REVEAL, SHOWDOWN = 1, (3, 5), 7, 9
_BETS = (0, 2, 4, 8)
_EARLY_BETS = (0, 2, 4, 6)
"""The parts of a hand, numbered in the order in which they are played."""


class Moment(NamedTuple):
    """A point in the hand. Later ones compare as greater, and a look shares one with its ending."""

    part: int
    lifts: int = 0
    """How many bets and raises the betting round had had."""
    place: int = 0
    """How far round the table play had come, from the dealer or from whoever last bet or raised."""


class Clock:
    """Reads a log from its start, and gives each line its moment. Doubted lines count as they are written."""

    def __init__(self, view: View) -> None:
        header = self._header = view.header
        self._order = header.clockwise_from(header.dealer)
        self._bets: tuple[int, ...] = _EARLY_BETS if EARLY_LAST_BET in header.options else _BETS
        self.betting = BETTING in header.variants
        self._live, self._bettors = set(self._order), set(self._order)
        self._turn_of: dict[Seat, Moment] = {}
        self._looks: dict[Seat, Peek] = {}
        self._lifts: dict[int, int] = {}
        """How many bets and raises there were, by the part of the hand."""
        self._open(0)
        self.moments: list[Moment] = []
        for entry in view.entries:
            self.moments.append(self._follow(entry))
            if not isinstance(entry, Holds):
                self._looks = looks_after(self._looks, entry)

    def _open(self, part: int) -> None:
        """Begin a round of bets."""
        self.now = Moment(part)
        self._lifter, self._level, self._done = self._header.dealer, 0, False
        self._spoken: set[Seat] = set()
        """Who has spoken since the last bet or raise."""

    def _follow(self, entry: Entry) -> Moment:
        """Move on to an entry, and give its moment."""
        match entry:
            case Keep() | PutBack() if entry.seat in self._looks:
                return self._turn_of[entry.seat]
            case PutBack():
                return self._turn_of.get(entry.seat, Moment(LAPS[0]))
            case Swap() | Peek() | Keep() | Puncture():
                self.now = self._turn_of[entry.seat] = self._next_turn_of(entry.seat)
            case Bet():
                return self._bet(entry)
            case BettingDone():
                self._reach_bets(afresh=False)
                self._done = True
                return self._said_at(len(self._order))
            case Fold():
                return self._fold(entry.seat)
            case OutOfChips():
                self._bettors.discard(entry.seat)
            case Barrow() | Mystery():
                moment = Moment(DEAL if isinstance(entry, Barrow) else REVEAL)
                self.now = max(self.now, moment)
                return moment
            case Holds():
                return Moment(0)
            case Shows() | Mucks() | Ruling():
                return Moment(SHOWDOWN)
            case _:
                assert_never(entry)
        return self.now

    def _next_turn_of(self, seat: Seat) -> Moment:
        """The player's first turn, unless play is past that or they have had it."""
        first = Moment(LAPS[0], 0, self._order.index(seat))
        return first if first > self.now else first._replace(part=LAPS[1])

    def _reach_bets(self, *, afresh: bool) -> None:
        """Go on to the next round of bets, unless this one can go on or is the last."""
        later = [part for part in self._bets if part > self.now.part]
        if later and (afresh or self._done or self.now.part not in self._bets):
            self._open(later[0])

    def _said_at(self, place: int) -> Moment:
        return Moment(self.now.part, self.now.lifts, place)

    def _said_by(self, seat: Seat) -> Moment:
        """The moment at which this player speaks."""
        return self._said_at((seat - self._lifter - 1) % len(self._order))

    def _lift(self, seat: Seat) -> None:
        self.now = Moment(self.now.part, self.now.lifts + 1)
        self._lifter, self._spoken, self._lifts[self.now.part] = seat, set(), self.now.lifts

    def _bet(self, bet: Bet) -> Moment:
        opens = bet.verb in ("checks", "bets")
        self._reach_bets(afresh=opens and (self.now.lifts > 0 or bet.seat in self._spoken))
        if bet.seat in self._spoken or (bet.verb in ("calls", "raises") and not self.now.lifts):
            self._lift(bet.seat - 1)  # It answers a bet or a raise that is not logged.
        moment = self._said_by(bet.seat)
        over_the_bet = bet.amount is None or bet.amount > self._level
        if bet.verb in ("bets", "raises") or (bet.verb == ALL_IN and over_the_bet):
            self._lift(bet.seat)
            self._level = max(self._level, bet.amount or 0)
        self._spoken.add(bet.seat)
        if bet.verb == ALL_IN:
            self._bettors.discard(bet.seat)
        return moment

    def _fold(self, seat: Seat) -> Moment:
        """A fold is said in a round of bets if one is open or due, and otherwise in place of a turn."""
        part = self.now.part
        to_play = part in LAPS and not self._live.isdisjoint(self._order[self.now.place + 1 :])
        if self.betting and part + 1 in self._bets and not to_play:
            self._open(part + 1)
        if self.betting and self.now.part in self._bets and not self._round_is_over:
            # From one who has spoken it answers a bet that is not logged, so it is later than any here.
            moment = self._said_at(len(self._order)) if seat in self._spoken else self._said_by(seat)
        else:
            turn = self._next_turn_of(seat)
            moment = turn if turn > self.now else Moment(SHOWDOWN)
        self._live.discard(seat)
        self._bettors.discard(seat)
        return moment

    @property
    def _round_is_over(self) -> bool:
        unopposed = len(self._bettors) < 2 and not self.now.lifts
        return self._done or unopposed or self._bettors <= self._spoken

    @property
    def laps_over(self) -> int:
        """How many rounds of turns the hand is past."""
        return sum(self.now.part > lap for lap in LAPS)

    def has_ended(self, moment: Moment) -> bool:
        """Whether this moment's betting round is over, with no bet or raise after it."""
        over = self.now.part > moment.part or (self.now.part == moment.part and self._round_is_over)
        return self.betting and over and self._lifts.get(moment.part, 0) == moment.lifts
