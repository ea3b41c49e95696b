"""Finding deals one at a time, or proving that there is none, where counting them all would cost too much.

No one method is quick on everything. A SAT solver is good at tangles of small constraints and very slow at
pigeonholes, so it gets a budget; matching and weights take the pigeonholes; splitting on a card ends any tie.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from companion.cards import cards_in
from companion.deduction.matching import fill
from companion.deduction.reduction import Bound, Places, Reduced, unsettled
from companion.deduction.sat import Stalled, sat_solver


def find_deal(reduced: Reduced | None) -> Places | None:
    """Find one deal that fits, or None if there is none. A puzzle of None has already clashed."""
    if reduced is None:
        return None
    deal = _matched(reduced)
    broken = [
        each for each in reduced.bounds if not each[2] <= (deal[each[0]] & each[1]).bit_count() <= each[3]
    ]
    if not broken:
        return deal
    with sat_solver(reduced) as solver:
        solver.prefer(deal)
        try:
            return solver.deal()
        except Stalled:
            pass
    if hubs := reduced.hubs():
        return next(filter(None, map(find_deal, _each_placed(reduced, hubs[0]))), None)

    from companion.deduction.weights import outweighed  # NumPy loads only if it comes to this.

    if outweighed(reduced):
        return None
    pile, cards, _, _ = min(broken, key=lambda bound: bound[1].bit_count())
    card = cards & -cards
    return find_deal(reduced.assuming((pile, card, 1, 1))) or find_deal(reduced.assuming((pile, card, 0, 0)))


def _each_placed(reduced: Reduced, cards: int) -> Iterator[Reduced | None]:
    """Yield the puzzle with these interchangeable cards placed in each distinct way."""
    piles = [pile for pile, may in enumerate(reduced.may) if may & cards]
    for chosen in combinations_with_replacement(piles, cards.bit_count()):
        placed = zip(chosen, cards_in(cards), strict=True)
        yield reduced.assuming(*((pile, 1 << card, 1, 1) for pile, card in placed))


def _matched(reduced: Reduced) -> Places:
    """Make a deal that fills the bins, whatever it does to the other constraints."""
    loose = unsettled(reduced.may)
    deal = [cards & ~loose for cards in reduced.may]
    for (pile, _, _), cards in zip(reduced.bins, fill(reduced.bins) or (), strict=True):
        deal[pile] |= cards
    return deal


def _swaps(reduced: Reduced, deal: Places, pile: int) -> Iterator[tuple[int, int, int]]:
    """Yield the swaps that break nothing: a card of this pile, another pile, and its cards that would do."""
    full: list[list[int]] = [[] for _ in deal]
    bare: list[list[int]] = [[] for _ in deal]
    for owner, cards, least, most in reduced.all_bounds():
        held = (deal[owner] & cards).bit_count()
        if held == most:
            full[owner].append(cards)
        if held == least:
            bare[owner].append(cards)
    for number in cards_in(deal[pile] & unsettled(reduced.may)):
        card = 1 << number
        welcome = reduced.may[pile] & ~deal[pile] & _partners(card, bare[pile], full[pile])
        for other, held in enumerate(deal):
            if held & welcome and card & reduced.may[other]:
                yield card, other, held & welcome & _partners(card, full[other], bare[other])


def _partners(card: int, along: Sequence[int], without: Sequence[int]) -> int:
    """Give the cards in every set of `along` that has this card, and in none of `without` that lacks it."""
    partners = -1
    for cards in along:
        if cards & card:
            partners &= cards
    for cards in without:
        if not cards & card:
            partners &= ~cards
    return partners


def hands_near(reduced: Reduced, deal: Places, pile: int) -> Iterator[int]:
    """Yield the pile's hand in a deal that fits, and each hand that one swap in that deal gives it."""
    yield deal[pile]
    for card, _, partners in _swaps(reduced, deal, pile):
        yield from (deal[pile] ^ card | 1 << partner for partner in cards_in(partners))


def possible_places(reduced: Reduced) -> Places | None:
    """Find just the places that some deal uses, or None if no deal fits.

    It asks for a deal that uses each place not yet seen. Each deal, and each swap in it, vouches for many
    more.
    """
    first = find_deal(reduced)
    if first is None:
        return None
    if not reduced.bounds:
        return reduced.may
    classes = reduced.classes()
    may = list(reduced.may)
    found = [cards & ~unsettled(may) for cards in may]

    def note(deal: Places, piles: Sequence[int]) -> None:
        used = list(deal)
        for pile in piles:
            for card, other, partners in _swaps(reduced, deal, pile):
                if partners:
                    used[pile] |= partners
                    used[other] |= card
        for pile, held in enumerate(used):
            if new := held & ~found[pile]:
                found[pile] |= sum(cards for cards in classes if cards & new)

    note(first, range(len(may)))
    with sat_solver(reduced) as solver:
        for pile in range(len(may)):
            for cards in classes:
                if not cards & may[pile] & ~found[pile]:
                    continue
                card = cards & -cards
                try:
                    deal = solver.deal(pile, card)
                except Stalled:
                    # What has been ruled out so far may be just what matching needs.
                    narrowed = reduced.within(may)
                    assert narrowed is not None
                    may = list(narrowed.may)
                    solver.confine(may)
                    deal = find_deal(narrowed.assuming((pile, card, 1, 1)))
                if deal:
                    note(deal, [pile])
                else:
                    may[pile] &= ~cards
                    solver.confine(may)
    return found


def possible_hands(reduced: Reduced, pile: int, most: int) -> set[int] | None:
    """Find every hand that a pile could have, or None if there are more than `most`.

    It spreads out from one deal by swaps, and then asks for a deal with a hand not yet seen, until none is
    left.
    """
    hands: set[int] = set()
    while start := find_deal(reduced.assuming(*_unlike(pile, hands)) if hands else reduced):
        hands.add(start[pile])
        queue = [(start, pile, 0)]
        for parent, partner_pile, swapped in queue:
            deal = list(parent)
            deal[pile] ^= swapped
            deal[partner_pile] ^= swapped
            swaps = list(_swaps(reduced, deal, pile))
            if sum(partners.bit_count() for _, _, partners in swaps) >= most:
                return None  # Each gives a different hand.
            for card, other, partners in swaps:
                for partner in cards_in(partners):
                    if (hand := deal[pile] ^ card | 1 << partner) not in hands:
                        hands.add(hand)
                        queue.append((deal, other, card | 1 << partner))
            if len(hands) > most:
                return None
    return hands


def _unlike(pile: int, hands: set[int]) -> Iterator[Bound]:
    """Yield the bounds that forbid a pile each of these hands."""
    return ((pile, hand, 0, hand.bit_count() - 1) for hand in sorted(hands))
