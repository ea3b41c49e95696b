"""How far a hand has got, replayed from its public entries, and whether its log can be true.

Of `Progress`, only `held` looks at any other entries.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import product
from typing import assert_never

from companion.cards import Card
from companion.games.records import without_secrets
from companion.games.wheelbarrow.entries import (
    CORNERS,
    FACE_UP,
    TURNS_EACH,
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
from companion.games.wheelbarrow.rules import payout
from companion.games.wheelbarrow.rules.pot import Clash, Pot
from companion.games.wheelbarrow.rules.ranking import Five, best_five
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
from companion.games.wheelbarrow.rules.tracing import events_of, places_of, trace
from companion.games.wheelbarrow.rules.turn_order import Turn, against_the_rules, all_turns, logged_turns
from companion.games.wheelbarrow.variants import BETTING, EARLY_LAST_BET
from companion.plumbing.once import once
from companion.record import Line, Seat


class Stage(Enum):
    """What the hand is waiting for."""

    BETS = auto()
    DEAL = auto()
    """The wheelbarrow is to be dealt."""
    TURNS = auto()
    REVEAL = auto()
    SHOWDOWN = auto()
    UNDECIDED = auto()
    """Play is over, but the log leaves the cards in doubt, or cannot be true."""
    OVER = auto()


def broken_rule(view: View, clashes: Sequence[Clash]) -> tuple[int, ...]:
    """The numbers of trusted lines that break a rule of the turns or of the betting, if any do."""
    doubted = {line.number for line in view.lines if line.doubted}
    trusted = (clash.lines for clash in clashes if doubted.isdisjoint(clash.lines))
    return against_the_rules(view) or next(trusted, ())


def can_be_true(view: View, clashes: Sequence[Clash], *, to_the_end: bool = True) -> bool:
    """Whether the log breaks no rule, and some deal fits it."""
    return not broken_rule(view, clashes) and bool(trace(events_of(view, to_the_end=to_the_end)))


class Progress:
    """The state of a hand after a view: who is in, whose turn it is, the pot and the result."""

    def __init__(self, view: View, pot: Pot | None = None) -> None:
        self.view = view
        self.header = header = view.header
        self.betting = BETTING in header.variants
        self.live = header.clockwise_from(header.dealer)
        """Who has not folded or mucked, from the dealer's left."""
        self.given_up: list[Seat] = []
        """The others, in the order in which they did."""
        self.mucked: set[Seat] = set()
        self.taken = dict.fromkeys(header.seats, 0)
        """The rounds of turns that are behind each player."""
        self.turns = logged_turns(view)
        self.pot = pot or Pot(header)
        self.dealt = self.revealed = False
        self.looking: Seat | None = None
        """Whose peek is the last entry."""
        self.looks: dict[Seat, Peek] = {}
        """The looks that can still end with the card kept or put back."""
        self.mystery: Card | None = None
        self.shown: dict[Seat, tuple[Card, ...]] = {}
        self.ruling: tuple[tuple[Seat, ...], ...] = ()
        self.out_of_order: dict[int, Seat] = {}
        """Whose turn it should have been, by line number."""
        self.skipped: dict[int, tuple[Seat, ...]] = {}
        """Whose turns or bets are missing, by the number of the line after them."""
        self._order, self._reached = tuple(self.live), (0, -1)
        starts = {turn.lines[0].number: turn for turn in self.turns}
        self._open_betting()
        for line in view.lines:
            if not isinstance(line.entry, Holds):
                if line.number in starts:
                    self._take(starts[line.number])
                self._follow(line)
                self._open_betting()

    def _take(self, turn: Turn) -> None:
        """Count a turn, and note whether it was out of order or passed anybody over."""
        due = self.next_turn
        if due is not None and due != turn.seat:
            self.out_of_order[turn.lines[0].number] = due
        lap = turn.round if (turn.round, self._order.index(turn.seat)) > self._reached else TURNS_EACH - 1
        self._reach(turn.lines[0].number, (lap, self._order.index(turn.seat)))
        self.pot.close()
        self.dealt = True
        if turn.round:
            self.taken = {seat: max(count, 1) for seat, count in self.taken.items()}
        self.taken[turn.seat] = turn.round + 1

    def _reach(self, number: int, place: tuple[int, int]) -> None:
        """Move play on to this round and player, and note against the line whose turns were skipped."""
        places = product(range(TURNS_EACH), enumerate(self._order))
        passed = ((lap, seat) for lap, (at, seat) in places if self._reached < (lap, at) < place)
        if missing := tuple(seat for lap, seat in passed if seat in self.live and self.taken[seat] <= lap):
            self.skipped[number] = missing
        self._reached = max(self._reached, place)

    def _follow(self, line: Line[Entry]) -> None:
        """Bring the state up to date with one line."""
        entry = line.entry
        self.looking = entry.seat if isinstance(entry, Peek) else None
        self.looks = looks_after(self.looks, entry)
        match entry:
            case Barrow():
                self.dealt = True
            case Bet(seat):
                waiting = self.pot.waiting if seat in self.live else []
                if passed := waiting[: waiting.index(seat)] if seat in waiting else waiting:
                    self.skipped[line.number] = tuple(passed)
                self.pot.bet(entry, line.number, line.doubted)
            case OutOfChips(seat):
                self.pot.run_out(seat, line.number)
            case BettingDone():
                self.pot.close()
            case Fold(seat) | Mucks(seat):
                if seat not in self.live or len(self.live) == 1:
                    return
                if isinstance(entry, Mucks):
                    self.mucked.add(seat)
                    if not self.pot.owed(seat):  # In the face of a bet it is only a fold.
                        self.pot.close()
                elif self.betting and self._is_yet_to_play(seat) and len(self.live) > 2:
                    self.skipped[line.number] = (seat,)  # Folds come in the bets, which follow the turns.
                self.live.remove(seat)
                self.given_up.append(seat)
                self.pot.stop(seat, line.number)
            case Mystery(card):
                self._reach(line.number, (TURNS_EACH, 0))
                self.revealed = True
                self.mystery = self.mystery if line.doubted else card
                if EARLY_LAST_BET in self.header.options:
                    self._open_betting()
                    self.pot.close()
            case Shows(seat, cards):
                if self.revealed and seat in self.live:
                    self.pot.close()
                if not line.doubted:
                    self.shown[seat] = cards
            case Ruling():
                if not line.doubted:
                    self.ruling = entry.places
                    self.pot.halt()
            case Holds() | Swap() | Peek() | Keep() | PutBack() | Puncture():
                pass  # Turns are counted by `_take`.
            case _:
                assert_never(entry)

    def _is_yet_to_play(self, seat: Seat) -> bool:
        """Whether a round of turns has begun, and has not got as far as this player."""
        lap, at = self._reached
        return 0 <= at < self._order.index(seat) and self.taken[seat] <= lap < TURNS_EACH

    def _open_betting(self) -> None:
        """Open the betting round that the hand has come to, unless it has been opened."""
        last = self.revealed or (EARLY_LAST_BET in self.header.options and self.round >= TURNS_EACH)
        due = 4 if last else 3 if self.round else 2 if self.dealt else 1
        if self.betting and due > self.pot.round and len(self.live) > 1:
            self.pot.open(due)

    @property
    def to_fill_in(self) -> dict[int, tuple[Seat, ...]]:
        """What was skipped, but for the turns of players who have since had both of theirs logged."""
        logged = Counter(turn.seat for turn in self.turns)
        bets = {line.number for line in self.view.lines if isinstance(line.entry, Bet)}
        return {
            number: still
            for number, seats in self.skipped.items()
            if (still := tuple(seat for seat in seats if number in bets or logged[seat] < TURNS_EACH))
        }

    @property
    def round(self) -> int:
        """How many rounds of turns are complete."""
        return min(self.taken[seat] for seat in self.live)

    @property
    def next_turn(self) -> Seat | None:
        """Who takes the next turn with the cards, or None once everybody has had both."""
        return min(self.live, key=self.taken.__getitem__) if self.round < TURNS_EACH else None

    @once
    def _face_up(self) -> list[Card]:
        """The face-up cards by the logged swaps. Empty if one of those is doubted or cannot be followed."""
        seen = SeenCards([[] for _ in self.header.seats], [])
        deals = [
            line.entry for line in self.view.lines if isinstance(line.entry, Barrow) and not line.doubted
        ]
        if deals:
            seen.follow(deals[-1])
        for line in self.view.lines:
            if isinstance(line.entry, Swap):
                if line.doubted or line.entry.takes not in seen.face_up:
                    return []
                seen.follow(line.entry)
        return seen.face_up

    @once
    def fives(self) -> dict[Seat, Five]:
        """Each best five, once the six shared cards and every live hand are known and all differ."""
        if self.mystery is None or self.unshown:
            return {}
        shared = [*self._face_up, self.mystery]
        cards = shared + [card for seat in self.live for card in self.shown[seat]]
        if len(self._face_up) < CORNERS or len(set(cards)) < len(cards):
            return {}
        return {seat: best_five(self.shown[seat], shared) for seat in self.live}

    @once
    def held(self) -> bool:
        """Whether a result is due, but waits because no deal fits.

        This is asked of one view, so a slip in a player's own cards holds the result for that player alone.
        To hold it for the others would let them test guesses at those cards.
        It also waits if only last turns that nobody logged can explain the cards, which they then changed,
        or if the face-up cards are in doubt.
        """
        due = not self.ruling and payout.best_of(self.live, self.fives)
        return bool(due) and (
            not can_be_true(self.view, self.pot.clashes, to_the_end=False) or self._face_up_in_doubt()
        )

    def _face_up_in_doubt(self) -> bool:
        """Whether an unknown turn may have taken a face-up card that ended in a hand which nobody showed."""
        if len(self.live) == 1 or not self.given_up or not any(turn.unknown for turn in all_turns(self.view)):
            return False
        events = events_of(without_secrets(self.view))
        return any(places_of(events, card) != {FACE_UP} for card in self._face_up)

    @once
    def winners(self) -> tuple[Seat, ...]:
        """Who takes the main pot, by the host's ruling or by the cards. Empty until that is settled."""
        if self.ruling:
            return self.ruling[0]
        return () if self.held else payout.best_of(self.live, self.fives)

    @once
    def pot_parts(self) -> list[payout.PotPart]:
        """The main pot, and then any side pots."""
        return payout.pot_parts(self.pot, self.given_up)

    def shares_of(self, part: payout.PotPart) -> dict[Seat, int]:
        """Who gets how much of a pot. If neither the host nor the cards decide, its contenders share it."""
        return part.shares(payout.takers(part, self.ruling, self.fives) or part.contenders)

    @property
    def balances(self) -> dict[Seat, int]:
        """What each player gained or lost, once the hand is won and if the chips are counted."""
        if not (self.winners and self.pot_parts):
            return {}
        shares = [self.shares_of(part) for part in self.pot_parts]
        paid = payout.matched(self.pot)
        return {seat: sum(each.get(seat, 0) for each in shares) - paid[seat] for seat in paid}

    @property
    def unshown(self) -> list[Seat]:
        """Who is still in, and has not shown a hand."""
        return [seat for seat in self.live if seat not in self.shown]

    @property
    def stage(self) -> Stage:
        if self.winners:
            return Stage.OVER
        if self.held:
            return Stage.UNDECIDED
        if self.pot.waiting:
            return Stage.BETS
        if not self.revealed and self.next_turn is not None:
            return Stage.TURNS if self.dealt else Stage.DEAL
        if self.mystery is None:
            return Stage.REVEAL
        return Stage.SHOWDOWN if self.unshown else Stage.UNDECIDED

    @property
    def actor(self) -> Seat | None:
        """Who is to bet, or to take a turn."""
        if self.stage is Stage.BETS:
            return self.pot.waiting[0]
        return self.next_turn if self.stage is Stage.TURNS else None

    @property
    def deciding(self) -> Seat | None:
        """Who has just looked at the mystery card, and may still keep it."""
        return None if self.winners or self.held or self.revealed else self.looking
