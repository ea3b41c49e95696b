"""Where a seat has seen the cards go, with no inference."""

from dataclasses import dataclass, replace
from typing import assert_never

from companion.cards import Card
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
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
)
from companion.games.wheelbarrow.rules.turn_order import all_turns, is_holding
from companion.record import Seat


@dataclass
class SeenCards:
    """The cards that have been seen in each hand, face up and in the centre."""

    hands: list[list[Card]]
    face_up: list[Card]
    """The pentagon, clockwise from its top. A card that is given takes the corner of the one taken."""
    centre: Card | None = None

    @property
    def held(self) -> list[Card]:
        return [card for hand in self.hands for card in hand]

    @property
    def shared(self) -> list[Card]:
        """The face-up cards, and the centre card if it is known."""
        return self.face_up if self.centre is None else [*self.face_up, self.centre]

    def lift(self, *cards: Card | None) -> None:
        """Take cards from wherever they were, so that in a log that clashes the latest sight stands."""
        for pile in (*self.hands, self.face_up):
            pile[:] = [card for card in pile if card not in cards]
        if self.centre in cards:
            self.centre = None

    def follow(self, entry: Entry) -> None:
        """Move the cards as one entry shows."""
        match entry:
            case Holds(seat, cards) | Shows(seat, cards):
                self.lift(*cards)
                self.hands[seat] = list(cards)
            case Barrow(cards):
                self.lift(*cards)
                self.face_up = list(cards)
            case Peek() | Mystery():
                if entry.card is not None:
                    self.lift(entry.card)
                    self.centre = entry.card
            case Swap(seat, gives, takes):
                corner = self.face_up.index(takes) if takes in self.face_up else CORNERS
                self._trade(seat, gives, takes)
                if len(self.face_up) < CORNERS:
                    self.face_up.insert(corner, gives)
            case Keep():
                self._trade(entry.seat, entry.gives, entry.takes)
                self.centre = entry.gives
            case PutBack() | Puncture() | Fold() | Bet() | OutOfChips() | BettingDone() | Mucks() | Ruling():
                pass
            case _:
                assert_never(entry)

    def _trade(self, seat: Seat, gives: Card | None, takes: Card | None) -> None:
        """Change a hand for a swap. If the card given is not known, the rest of the hand is forgotten."""
        hand = self.hands[seat]
        place = hand.index(gives) if gives is not None and gives in hand else HAND_SIZE
        self.lift(gives, takes)
        if gives is None or len(hand) == HAND_SIZE:  # Any of the three may be the one that went.
            hand.clear()
        if takes is not None:
            hand.insert(place, takes)


def seen_cards(view: View, *, as_written: bool = False, in_hand: bool = False) -> SeenCards:
    """Where the cards are sure to be, by sight alone. `as_written` takes doubted lines at their word too.

    With `in_hand`, the reader keeps their cards through a turn of theirs that the log only leaves room for.
    """
    seen = SeenCards([[] for _ in view.header.seats], [])
    entries = [line.entry for line in view.lines if as_written or not line.doubted]
    for entry in entries:
        if isinstance(entry, Holds | Barrow):
            seen.follow(entry)
    for turn in all_turns(view):
        looked = None
        for line in turn.lines:
            entry = line.entry
            if isinstance(entry, Keep) and entry.takes is None and entry.gives != looked:
                entry = Keep(entry.seat, entry.gives, looked)
            if as_written or not line.doubted:
                seen.follow(entry)
                looked = entry.card if isinstance(entry, Peek) else None
        if turn.undecided and not is_holding(view, turn):
            seen.centre = None
            if not (as_written and turn.seat == view.header.me):  # I have yet to pick from those three.
                seen.hands[turn.seat] = []
        if turn.unknown and not (as_written or (in_hand and turn.maybe and turn.seat == view.header.me)):
            seen.hands[turn.seat], seen.face_up, seen.centre = [], [], None
    for entry in entries:
        if isinstance(entry, Mystery | Shows):
            seen.follow(entry)
    return seen


def as_on_the_table(view: View) -> SeenCards:
    """The cards that are sure, but with mine and the face-up ones as logged: those are in plain sight."""
    return replace(seen_cards(view, in_hand=True), face_up=seen_cards(view, as_written=True).face_up)
