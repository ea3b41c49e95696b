"""The easy computer player: someone careful with a pencil, who declares only when sure.

It notes every answer at the table, and applies one constraint at a time until nothing more follows.
"""

from collections.abc import Callable, Iterator
from random import Random

from companion.cards import DECK, cards_in, mask_of
from companion.deduction.constraints import Constraint, Puzzle
from companion.deduction.reduction import Places, simple_places, unsettled
from companion.errors import Contradiction
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import AskAll, View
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
from companion.games.mystery_hand.rules import legality
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import may_pad
from companion.record import Seat

Remainder = tuple[frozenset[int], int, int]
"""Some piles, a group, and how many of its cards those piles hold between them."""

HABITS = {ToAsk: 45, ToAskAll: 45, ToSeek: 10}
"""How often it makes each kind of request, as weights."""


def remainders(view: View) -> list[Remainder]:
    """List, for each group put to everyone, how many of its cards lie in the piles that did not answer."""
    header = view.header
    if may_pad(header, everyone=True):
        return []
    piles = frozenset(range(len(constraints.sizes(header))))
    found = []
    for line in view.lines:
        if isinstance(entry := line.entry, AskAll) and not line.doubted:
            heard = [seat for seat, count in entry.answers(header.seats).items() if count is not None]
            found.append((piles.difference(heard), entry.group.mask, 4 - entry.total))
    return found


def _shares(may: Places, remainder: Remainder) -> Iterator[Constraint]:
    """Yield the constraints that follow from a remainder, given the places still open."""
    piles, group, count = remainder
    inside = outside = 0
    for pile, cards in enumerate(may):
        if pile in piles:
            inside |= cards & group
        else:
            outside |= cards & group
    if either := inside & outside:
        full, spent = (inside ^ either).bit_count() == count, inside.bit_count() == count
        for pile in range(len(may)):
            if full if pile in piles else spent:
                yield Constraint(pile, either, 0, 0, 0)


def sheet(view: View) -> Places:
    """Fill in the easy player's sheet, and give each pile's cards that are not yet crossed off."""
    puzzle, left = constraints.puzzle(view), remainders(view)
    while (may := simple_places(puzzle)) is not None:
        more = [constraint for remainder in left for constraint in _shares(may, remainder)]
        if not more:
            return may
        puzzle = Puzzle(puzzle.sizes, (*puzzle.constraints, *more))
    raise Contradiction


def choose(view: View, play: Play, me: Seat, rng: Random, deduce: Callable[[View], Places] = sheet) -> Move:
    """Declare if no request can help, or else make the most useful request of a kind picked at random."""
    may = deduce(view)
    candidates = may[constraints.target(view.header)]
    doubtful = candidates & unsettled(may)
    findable = 0
    for seat in play.playing:
        findable |= may[seat] & doubtful * (seat != me)
    if not findable or play.bound == me:
        if play.must_turn_up(me):
            return ToTurnUp(me)
        best = (*cards_in(candidates ^ doubtful), *cards_in(doubtful))[:4]
        return ToDeclare(me, tuple(sorted(best)))
    if play.deciding == me:
        return ToPass(me)

    def use(request: ToRequest) -> int:
        return (
            wanted(request) & findable & (may[request.asked] if isinstance(request, ToAsk) else -1)
        ).bit_count()

    useful = [(count, request) for request in legality.requests(view, play, me) if (count := use(request))]
    kinds = [kind for kind in HABITS if any(isinstance(request, kind) for _, request in useful)]
    if not kinds:
        raise Contradiction
    [kind] = rng.choices(kinds, [HABITS[each] for each in kinds])
    useful = [pair for pair in useful if isinstance(pair[1], kind)]
    most = max(count for count, _ in useful)
    return rng.choice([request for count, request in useful if count == most])


def give_up(view: View, play: Play, me: Seat, rng: Random) -> Move:
    """Declare at random, for when an edit has made the log untrue and no request can be trusted to help."""
    if play.must_turn_up(me):
        return ToTurnUp(me)
    unseen = cards_in(mask_of(DECK) & ~constraints.seen_in_hands(view)[me])
    return ToDeclare(me, tuple(sorted(rng.sample(unseen if len(unseen) >= 4 else DECK, 4))))
