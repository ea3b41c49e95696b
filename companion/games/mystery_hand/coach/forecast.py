"""What each request may bring, read off a sample of the deals that fit my view.

My *doubt* is the entropy of "this card is hidden", summed over the cards. It is 0 once the hand is solved.
A card counts for more if it cannot be asked about without ending my turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.cards import GROUPS, JOKERS
from companion.deduction.random_deals import Deals
from companion.games.mystery_hand.moves import Move, ToAsk, ToAskAll, ToRequest, ToSeek, wanted
from companion.games.mystery_hand.referee import PADDING
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import may_pad, two_sided
from companion.jobs.budget import look_up
from companion.record import Seat

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]

RARE = 24
"""An answer that fewer deals give says too little of itself, so it is pooled with those of the same total."""

_ROW = {group.mask: row for row, group in enumerate(GROUPS)}
_MEMBERS = np.array([group.cards for group in GROUPS], np.intp)
_TOTALS = 7
"""From none to six cards can be shown."""


class Merits(NamedTuple):
    """What a request's worth is made of. Each part is what it adds to those before it."""

    doubt: float = 0.0
    """What it is worth for the doubt that its answers leave."""
    news: float = 0.0
    """What it gains by telling me of the other hands."""
    again: float = 0.0
    """What it gains by the chance of an extra turn."""
    secrecy: float = 0.0
    """What it loses by telling the rivals, as a number below 0."""


@dataclass(frozen=True)
class Prospect:
    """A move as the coach has weighed it. Its `worth` is my chance of winning after it."""

    move: Move
    worth: float
    again: float = 0.0
    """The chance of an extra turn."""
    solves: float = 0.0
    """The chance that the answer leaves no doubt."""
    clears: float = 0.0
    """The share of my doubt that it is expected to remove."""
    tells: float = 0.0
    """How many doubtful cards it is expected to settle for each rival."""
    merits: Merits = field(default_factory=Merits)


@dataclass(frozen=True)
class Forecast:
    """What some requests may bring, with a row for each answer that one of them may get."""

    request: Ints
    """Which request the answer is to."""
    chance: Floats
    doubt: Floats
    """My doubt after the answer."""
    again: Floats
    """The chance that it earns another turn."""
    news: Floats
    """For each request, the entropy of its answer: what it tells of the deal as a whole."""

    def mean(self, values: Floats) -> Floats:
        """Average a value over each request's answers, by their chances."""
        return np.bincount(self.request, self.chance * values).astype(np.float64)


def _members(requests: Sequence[ToRequest]) -> Ints:
    """Give the four cards of each request's group, as rows."""
    return _MEMBERS[[_ROW[wanted(request)] for request in requests]]


def _n_log_n(most: int) -> Floats:
    """Tabulate n log n up to `most`, for entropies.

    It has Grassberger's correction, without which a request would score for merely having many answers.
    """
    steps = np.zeros(most + 1)
    steps[2::2] = 2 / np.arange(1, most, 2)
    table: Floats = np.arange(most + 1) * steps.cumsum()
    return table


def _doubt(hidden: Ints, sizes: Ints, weights: Floats, most: int) -> Floats:
    """Work out my doubt in each batch of deals (rows), from how often each card (columns) is hidden."""
    table = _n_log_n(most)
    terms = ((table[sizes, None] - table[hidden] - table[sizes[:, None] - hidden]) * weights).sum(1)
    doubt: Floats = np.maximum(terms / sizes, 0)
    return doubt


def safety(deals: Deals, play: Play, me: Seat) -> Floats:
    """Give, for each card, my best chance of going again by asking everyone for it, if it is shown."""
    best = np.zeros(deals.shape[1])
    if not two_sided(play.header):
        answers = np.array([pile in play.playing and pile != me for pile in range(deals.max() + 1)])
        shown = answers[deals.T]
        np.maximum.at(best, _MEMBERS, shown[_MEMBERS].all(1).mean(1)[:, None])
        best /= np.maximum(shown.mean(1), 1e-9)
    return best


class Sample:
    """Some deals that fit my view, with each card's odds of being hidden in them, and my doubt."""

    def __init__(self, deals: Deals, piles: Sequence[int], weights: Floats) -> None:
        """Read the odds off the deals. `piles` are the one or two whose cards I need to find."""
        self.deals = deals
        self.size = len(deals)
        self.places = np.ascontiguousarray(deals.T)
        self.hidden = (deals == piles[0]) | (deals == piles[-1])
        times = self.hidden.sum(0)
        self.odds = times / self.size
        self.loose = np.flatnonzero((times > 0) & (times < self.size))
        self.weights = weights[self.loose]
        self.doubt = float(_doubt(times[None, self.loose], np.array([self.size]), self.weights, self.size)[0])

    def _padding(self, play: Play, everyone: bool) -> list[NDArray[np.int8]]:
        """Give, for each joker that may join an answer, who would add it in each deal, or -1."""
        if not may_pad(play.header, everyone):
            return []
        rng = np.random.default_rng(0)
        return [np.where(rng.random(self.size) < PADDING, self.places[joker], -1) for joker in JOKERS]

    def _answers(self, requests: Sequence[ToRequest], play: Play) -> tuple[Ints, NDArray[np.int8]]:
        """Give, for each request and deal, a small number for the answer, and how many cards are shown."""
        codes = np.zeros((len(requests), self.size), np.intp)
        shown = np.zeros(codes.shape, np.int8)
        asks = [(row, each) for row, each in enumerate(requests) if isinstance(each, ToAsk)]
        if asks:
            rows = [row for row, _ in asks]
            asked = np.array([[each.asked] for _, each in asks], np.int8)
            cards = _members([each for _, each in asks])
            faces = np.zeros((len(asks), self.size), np.uint8)
            for column in cards.T:
                faces = faces * 2 + (self.places[column] == asked)
            codes[rows] = faces
            shown[rows] = np.bitwise_count(faces) + sum(who == asked for who in self._padding(play, False))
        # One digit in base 7 for each player who answers. The last place serves for a joker kept back.
        digits = np.zeros(12, np.int32)
        for seat in play.playing:
            digits[seat] = _TOTALS**seat * (seat != requests[0].seat)
        laid = digits[self.places]
        if rows := [row for row, each in enumerate(requests) if isinstance(each, ToAskAll)]:
            cards = _members([requests[row] for row in rows])
            parts = [*laid[cards.T], *(digits[who] for who in self._padding(play, True))]
            codes[rows] = np.unique(sum(parts), return_inverse=True)[1]
            shown[rows] = sum(part > 0 for part in parts)
        if seeks := {row: each.card for row, each in enumerate(requests) if isinstance(each, ToSeek)}:
            rows, sought = [*seeks], [*seeks.values()]
            codes[rows] = (self.places[sought] + 1) * (laid[sought] > 0)
        return codes, shown

    def forecast(self, requests: Sequence[ToRequest], play: Play) -> Forecast:
        """Sort the deals by the answer that each request gets, and measure the doubt left by each answer."""
        codes, shown = self._answers(requests, play)
        widths = codes.max(1) + 1 + _TOTALS
        starts = widths.cumsum() - widths
        owners = np.repeat(np.arange(len(requests)), widths)
        codes += starts[:, None] + _TOTALS
        sizes = np.bincount(codes.ravel(), minlength=len(owners))
        shares = np.maximum(sizes, 1) / self.size
        news = np.bincount(owners, -sizes / self.size * np.log(shares)).astype(np.float64)
        wide = [row for row, each in enumerate(requests) if isinstance(each, ToAskAll)]
        codes[wide] = np.where(sizes[codes[wide]] < RARE, starts[wide, None] + shown[wide], codes[wide])
        sizes = np.bincount(codes.ravel(), minlength=len(owners))
        given = np.flatnonzero(sizes)
        codes = ((sizes > 0).cumsum() - 1)[codes]
        sizes, owners = sizes[given], owners[given]
        earns = np.array([play.could_go_again(request, play.out) for request in requests])
        again = np.bincount(codes[shown >= 4], minlength=len(given)) / sizes * earns[owners]
        hidden = np.zeros((len(given), len(self.loose)), np.intp)
        by_deal = np.ascontiguousarray(codes.T)
        for column, card in enumerate(self.loose):
            look_up()
            hidden[:, column] = np.bincount(by_deal[self.hidden[:, card]].ravel(), minlength=len(given))
        return Forecast(
            owners, sizes / self.size, _doubt(hidden, sizes, self.weights, self.size), again, news
        )
