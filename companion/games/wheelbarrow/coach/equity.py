"""A seat's share of the pot after each move that is open to it."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

import numpy as np

from companion.cards import Card
from companion.games.wheelbarrow.coach.likely_deals import draw_deals
from companion.games.wheelbarrow.coach.rollout import CENTRE_ROW, KEEPS, STAY, Deals, ranks_after
from companion.games.wheelbarrow.entries import (
    HAND_SIZE,
    TURNS_EACH,
    Keep,
    Peek,
    Puncture,
    PutBack,
    Swap,
    View,
)
from companion.games.wheelbarrow.moves import CardMove
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.rules.seen_cards import as_on_the_table
from companion.record import Seat

_WORK = 150_000
"""Turns played out for one piece of advice."""
_MOST_DEALS = 4000


class Share(NamedTuple):
    """A share of the pot, estimated from a number of deals."""

    mean: float
    error: float
    """Half the width of a 95% interval."""
    deals: int


def _share(deals: Deals, me: Seat, progress: Progress) -> Share:
    """My average share, over these finished deals, of the chips that I can win.

    A side pot has fewer hands to beat, so each pot counts by its size.
    """
    mine = [part for part in progress.pot_parts if me in part.contenders and part.amount]
    if mine and progress.pot.all_in:
        each = [deals.pot_shares(me, part.contenders) for part in mine]
        shares = np.average(each, axis=0, weights=[part.amount for part in mine])
    else:
        shares = deals.pot_shares(me, progress.live)
    count = len(shares)
    # The second term keeps the interval from vanishing when every deal ends alike.
    return Share(float(shares.mean()), 1.96 * sqrt(float(shares.var()) / count + 1 / count**2), count)


def _turns_left(progress: Progress, me: Seat, *, after_mine: bool) -> list[Seat]:
    """Whose turns are still to come, in order. With `after_mine`, my next is taken to be over."""
    if progress.revealed:
        return []
    taken, order = dict(progress.taken), progress.live
    if after_mine:
        taken[me] += 1
    return [seat for lap in range(TURNS_EACH) for seat in order if taken[seat] <= lap]


def _draw(view: View, me: Seat, count: int) -> Deals:
    """Draw deals that fit my view, with my hand and the face-up cards in the order in which I see them."""
    seen = as_on_the_table(view)
    hand, face_up = seen.hands[me], seen.face_up
    deals = draw_deals(view, hand, face_up, count)
    deals.hands[me] = np.array(hand, np.intp)[:, None]
    if len(face_up) == CENTRE_ROW - HAND_SIZE:
        deals.shared[:-1] = np.array(face_up, np.intp)[:, None]
    return deals


def _centre(deals: Deals) -> Card | None:
    """The centre card, if it is the same in every deal."""
    centres = deals.shared[-1]
    return int(centres[0]) if (centres == centres[0]).all() else None


@lru_cache(maxsize=32)
def shares_by_move(view: View, me: Seat) -> dict[CardMove, Share]:
    """My share of the pot after each move that is open to me, all tried on the same deals.

    My hand and the face-up cards must be known.
    """
    progress = Progress(view)
    deciding = progress.deciding == me
    turns = _turns_left(progress, me, after_mine=not deciding)
    deals = _draw(view, me, min(_MOST_DEALS, _WORK // ((4 if deciding else 18) * (len(turns) + 1))))
    rows, centre = [int(card) for card in deals.rows(me)[:, 0]], _centre(deals)
    trades: dict[CardMove, tuple[int, int] | None] = {PutBack(me) if deciding else Puncture(me): STAY}
    for given in range(HAND_SIZE):
        if not deciding:
            trades |= {Swap(me, rows[given], rows[at]): (given, at) for at in range(HAND_SIZE, CENTRE_ROW)}
        if deciding or centre is not None:
            trades[Keep(me, rows[given])] = (given, CENTRE_ROW)
    if not deciding and centre is None:
        trades[Peek(me)] = None
    shares = {}
    for move, trade in trades.items():
        after = deals.copy()
        if trade is None:
            after.look(me)
        else:
            after.trade(me, *trade)
        after.play_out(me, turns, knows_centre=deciding or trade is None or centre is not None)
        shares[move] = _share(after, me, progress)
    return shares


@lru_cache(maxsize=32)
def share_as_it_stands(view: View, me: Seat) -> Share:
    """My share of the pot if the hand is played out from here."""
    progress = Progress(view)
    deals = _draw(view, me, _MOST_DEALS)
    deals.play_out(me, _turns_left(progress, me, after_mine=False), _centre(deals) is not None)
    return _share(deals, me, progress)


def worth_keeping(hand: Sequence[Card], face_up: Sequence[Card]) -> dict[Card, Card]:
    """For each centre card that would improve the hand if kept, the card to give for it."""
    centres = [card for card in range(52) if card not in (*hand, *face_up)]
    cards = np.array([[*hand, *face_up, centre] for centre in centres], np.intp).T
    best = ranks_after(cards, KEEPS).argmax(0)
    return {centre: hand[KEEPS[at][0]] for centre, at in zip(centres, best, strict=True) if at}
