"""Draws deals that fit a seat's view, leaning to the hands that make sense of each opponent's swaps."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from companion.cards import Card, cards_in, mask_of
from companion.errors import Contradiction
from companion.games.wheelbarrow.coach.hand_values import Cards
from companion.games.wheelbarrow.coach.rollout import SWAPS, TRADES, Deals, ranks_after
from companion.games.wheelbarrow.entries import (
    CENTRE,
    CORNERS,
    FACE_UP,
    HAND_SIZE,
    Keep,
    Puncture,
    Swap,
    View,
)
from companion.games.wheelbarrow.rules import tracing
from companion.games.wheelbarrow.rules.seen_cards import seen_cards
from companion.games.wheelbarrow.rules.tracing import EVERY_CARD, SIZES, Layouts, Seen
from companion.games.wheelbarrow.rules.turn_order import all_turns
from companion.jobs.budget import look_up
from companion.record import Seat

_CANDIDATES = 3000
_MAX_BATCHES = 40
# How believable a hand is, if with it the move was the best, merely did no harm, or did harm.
_BEST, _HARMLESS, _HARMFUL = 1.0, 0.05, 0.01

Tell = tuple[Swap | Puncture, list[Card]]
"""A move that hints at the hand behind it, and the face-up cards before it."""


def draw_deals(view: View, hand: Sequence[Card], face_up: Sequence[Card], count: int) -> Deals:
    """Draw up to `count` deals that fit the view, the same ones every time. Raises Contradiction."""
    header = view.header
    assert header.me is not None
    events = tracing.events_of(view)
    events += [Seen(card, header.me) for card in hand] + [Seen(card, FACE_UP) for card in face_up]
    followed = mask_of((*hand, *face_up)) if tracing.tangled(events) else tracing.cards_seen(events)
    layouts = tracing.trace(events, followed)
    if not layouts:
        raise Contradiction
    rng = np.random.default_rng(0)
    dealer = _Dealer(layouts, [*header.seats, FACE_UP, CENTRE], followed, _tells(view), rng)
    batches = [dealer.deal(4 * count)]
    while sum(batch.shape[1] for batch in batches) < count and len(batches) < _MAX_BATCHES:
        batches.append(dealer.deal(4 * count))
    cards = np.concatenate(batches, axis=1)[:, :count]
    tie_breaks = rng.integers(31, size=(len(TRADES), cards.shape[1]), dtype=np.int32)
    tie_breaks[0] = 31  # Nobody trades for nothing.
    hands, shared = cards[: -CORNERS - 1], cards[-CORNERS - 1 :]
    return Deals(hands.reshape(len(header.players), HAND_SIZE, -1), shared, tie_breaks)


def _tells(view: View) -> dict[Seat, list[Tell]]:
    """Each opponent's moves since their hand last changed unseen, latest first."""
    tells: dict[Seat, list[Tell]] = {}
    for turn in all_turns(view):
        if turn.unknown or turn.lines[-1].doubted:
            return {}
        line = turn.lines[-1]
        if isinstance(line.entry, Keep):
            tells.pop(turn.seat, None)
        elif isinstance(line.entry, Swap | Puncture) and turn.seat != view.header.me:
            face_up = seen_cards(view.first(view.lines.index(line))).face_up
            if len(face_up) < CORNERS or (isinstance(line.entry, Swap) and line.entry.takes not in face_up):
                return {}
            tells.setdefault(turn.seat, []).insert(0, (line.entry, face_up))
    return tells


def _believable(hands: Cards, tells: Sequence[Tell]) -> NDArray[np.float64]:
    """A weight for each hand that an opponent might now hold, by how well it explains their moves."""
    weights, each = np.ones(hands.shape[1]), np.arange(hands.shape[1])
    for move, face_up in tells:
        made = np.zeros_like(each)
        if isinstance(move, Swap):
            taken = hands == move.takes
            made = 1 + taken.argmax(0) * CORNERS + face_up.index(move.takes)
            hands = np.where(taken, move.gives, hands)
        table = np.repeat(np.array(face_up, np.intp)[:, None], len(each), axis=1)
        ranks = ranks_after(np.concatenate((hands, table)), SWAPS)
        rank, best = ranks[made, each], ranks.max(0)
        # A player who had several equal moves was the less likely to make this one.
        equals = np.where(made == 0, 1, (ranks == best).sum(0))
        harm = np.where(rank >= ranks[0], _HARMLESS, _HARMFUL) / 3
        weights *= np.where(rank == best, _BEST / equals, harm)
    return weights


class _Dealer:
    """Deals at random into the blanks of traced layouts, a place at a time."""

    def __init__(
        self,
        layouts: Layouts,
        places: list[int],
        followed: int,
        tells: dict[Seat, list[Tell]],
        rng: np.random.Generator,
    ) -> None:
        self.rng, self.tells, self.places = rng, tells, places
        self.loose = np.array(cards_in(EVERY_CARD & ~followed), np.intp)
        self.layouts = sorted(layouts)
        total = sum(layouts.values())
        self.odds = np.array([layouts[layout] / total for layout in self.layouts])
        self.known = {place: [tracing.cards_at(each, place) for each in self.layouts] for place in places}
        self.candidates: dict[tuple[int, tuple[Card, ...]], tuple[Cards, NDArray[np.float64]]] = {}

    def deal(self, tries: int) -> Cards:
        """Make so many deals, and return those that use no card twice."""
        chosen = self.rng.choice(len(self.layouts), tries, p=self.odds)
        cards = np.concatenate([self._fill(place, chosen) for place in self.places])
        distinct: Cards = cards[:, np.bitwise_count(np.bitwise_or.reduce(_bits(cards))) == len(cards)]
        return distinct

    def _fill(self, place: int, chosen: NDArray[np.int64]) -> Cards:
        """The cards of one place in each chosen layout, with its blanks filled."""
        kinds = sorted(set(self.known[place]))
        kind_of = np.array([kinds.index(known) for known in self.known[place]])[chosen]
        cards = np.empty((SIZES[place], len(chosen)), np.intp)
        for kind in np.unique(kind_of):
            look_up()
            here = kind_of == kind
            if place in self.tells:
                hands, odds = self._candidates(place, kinds[kind])
                cards[:, here] = hands[:, self.rng.choice(len(odds), int(here.sum()), p=odds)]
            else:
                cards[:, here] = self._any(place, kinds[kind], int(here.sum()))
        return cards

    def _any(self, place: int, known: tuple[Card, ...], count: int) -> Cards:
        """A place's known cards, `count` times over, with its blanks filled evenly from the loose cards."""
        blanks = self.rng.choice(self.loose, (SIZES[place] - len(known), count))
        return np.concatenate((np.repeat(np.array(known, np.intp)[:, None], count, axis=1), blanks))

    def _candidates(self, place: int, known: tuple[Card, ...]) -> tuple[Cards, NDArray[np.float64]]:
        """Hands that an opponent with these known cards might hold, and the odds of each."""
        if (place, known) not in self.candidates:
            blanks = SIZES[place] - len(known)
            if blanks < HAND_SIZE:
                count = len(self.loose) ** blanks
                hands = self._any(place, known, count)
                hands[len(known) :] = self.loose[
                    np.indices((len(self.loose),) * blanks).reshape(blanks, count)
                ]
            else:
                hands = self._any(place, known, _CANDIDATES)
            weights = _believable(hands, self.tells[place])
            self.candidates[place, known] = hands, weights / weights.sum()
        return self.candidates[place, known]


def _bits(cards: Cards) -> NDArray[np.int64]:
    """Each card as a mask of one bit."""
    return np.left_shift(np.int64(1), cards.astype(np.int64))
