"""A dealt hand that answers for itself, for practice."""

from random import Random
from typing import assert_never

from companion.cards import DECK, JOKER, Group, mask_of
from companion.errors import Illegal
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.moves import (
    Move,
    ToAsk,
    ToAskAll,
    ToDeclare,
    ToPass,
    ToRequest,
    ToSeek,
    ToTurnUp,
    wanted,
)
from companion.games.mystery_hand.rules.legality import NO_MOVE, check_still_in, may_want
from companion.games.mystery_hand.rules.turn_order import Play, replay
from companion.games.mystery_hand.variants import TWO_BLIND, has_jokers, may_pad, owners_look, two_sided
from companion.games.protocol import check_turn
from companion.record import Header, Seat
from companion.wording import msg

PADDING = 0.5
"""How often each joker is added to an answer that it may join."""


def deal(header: Header, rng: Random) -> list[Cards]:
    """Shuffle and deal, and give the cards of each pile in the order that `constraints` numbers them."""
    deck = rng.sample(DECK, len(DECK))
    mystery, rest = deck[:4], deck[4:] + [JOKER] * (2 * has_jokers(header))
    rng.shuffle(rest)
    return [
        tuple(sorted(mystery if pile == len(header.players) else [rest.pop() for _ in range(size)]))
        for pile, size in enumerate(constraints.sizes(header))
    ]


def _check_due(play: Play, seat: Seat, after_request: bool) -> None:
    """Refuse a move out of turn. With `after_request`, the player who may still declare is due too."""
    due = seat if after_request and seat == play.deciding else play.turn
    check_turn(play.header, seat, None if play.over else due)


def _check_not_bound(play: Play) -> None:
    """Refuse to go on while a player who has turned up their four has yet to declare."""
    if play.bound is not None:
        raise Illegal(msg("After turning up your four, you must declare."))


class Referee:
    """Stands in for real cards: it knows the deal of one seed, and answers every move from it."""

    def __init__(self, header: Header, seed: int) -> None:
        self.header = header
        self.seed = seed
        self.piles = deal(header, Random(seed))

    def opening(self) -> list[Entry]:
        """Give the entries of the deal, every seat's secrets included."""
        header = self.header
        entries: list[Entry] = [Holds(seat, self.piles[seat]) for seat in header.seats]
        if owners_look(header):
            entries += [SetsAside(seat, self.piles[constraints.aside_pile(seat)]) for seat in header.seats]
        if (pile := constraints.face_up_pile(header)) is not None:
            entries.append(FaceUp(self.piles[pile]))
        return entries

    def answer(self, record: View, move: Move) -> list[Entry]:
        """Give the entries that a move adds to the record, or raise Illegal."""
        play = replay(record)
        match move:
            case ToPass():
                if move.seat != play.deciding:
                    raise Illegal(NO_MOVE)
                return [Passes(move.seat)]
            case ToDeclare():
                _check_due(play, move.seat, after_request=True)
                return self._declare(move, play)
            case ToTurnUp():
                _check_due(play, move.seat, after_request=True)
                _check_not_bound(play)
                return [self._turned(move.seat)]
            case ToAsk() | ToAskAll() | ToSeek():
                _check_due(play, move.seat, after_request=False)
                if isinstance(move, ToAsk):
                    check_still_in(play, move.asked)
                _check_not_bound(play)
                if not may_want(self.header, wanted(move), mask_of(self.piles[move.seat])):
                    raise Illegal(msg("You may not ask for what you already hold."))
                return [self._reply(move, frozenset(play.out), Random(f"{self.seed} {len(record.lines)}"))]
            case _:
                assert_never(move)

    def _turned(self, seat: Seat) -> TurnsUp:
        """Make the entry in which a seat turns up its own four."""
        return TurnsUp(seat, self.piles[constraints.aside_pile(seat)])

    def _shown(self, seat: Seat, group: Group, everyone: bool, rng: Random) -> Cards:
        """Give the cards that a seat lays down for a group, with any jokers that it chances to add."""
        padded = may_pad(self.header, everyone)
        return tuple(
            card
            for card in self.piles[seat]
            if card in group.cards or (card == JOKER and padded and rng.random() < PADDING)
        )

    def _reply(self, request: ToRequest, out: frozenset[Seat], rng: Random) -> Entry:
        """Answer a request from the hands of those who are not `out`."""
        others = [seat for seat in self.header.seats if seat != request.seat and seat not in out]
        match request:
            case ToAsk():
                faces = self._shown(request.asked, request.group, False, rng)
                return Ask(request.seat, request.asked, request.group, len(faces), faces)
            case ToAskAll():
                counts = [(seat, len(self._shown(seat, request.group, True, rng))) for seat in others]
                return AskAll(request.seat, request.group, tuple(pair for pair in counts if pair[1]), out)
            case ToSeek():
                holder = next((seat for seat in others if request.card in self.piles[seat]), None)
                return Seek(request.seat, request.card, holder, out=out)
            case _:
                assert_never(request)

    def _declare(self, declared: ToDeclare, play: Play) -> list[Entry]:
        """Judge a declaration, and add the cards that are turned over because of it."""
        header, seat = self.header, declared.seat
        truth = self.piles[constraints.sought_by(header, seat)]
        verdict = Declare(seat, declared.cards, declared.cards == truth)
        if two_sided(header):
            own: list[Entry] = [] if play.bound == seat else [self._turned(seat)]
            other = self._turned(1 - seat)
            return [*own, verdict, other] if TWO_BLIND in header.variants else [verdict, other, *own]
        if verdict.right:
            return [verdict]
        exposed = Shows(seat, self.piles[seat])
        return [verdict, exposed, Reveal(truth)] if len(play.playing) == 2 else [verdict, exposed]
