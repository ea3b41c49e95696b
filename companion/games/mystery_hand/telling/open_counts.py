"""What answers and facts still say of a hand, once the cards whose place is known are taken out of them."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.cards import GROUPS, JOKERS, cards_in, label, labels, mask_of
from companion.deduction.constraints import Constraint
from companion.games.knowledge import Knowledge
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import View
from companion.games.number_words import in_words
from companion.jobs.budget import charge
from companion.record import Seat
from companion.wording import Text, all_of, msg

GROUP_OF = {group.mask: group for group in GROUPS}


def _named(cards: int) -> Text:
    """Name cards to count among: as a group if they are one, and with "and" if they are two."""
    if group := GROUP_OF.get(cards):
        return group.label
    return all_of(map(label, cards_in(cards))) if cards.bit_count() == 2 else labels(cards_in(cards))


class OpenCount(NamedTuple):
    """A hand has from `least` to `most` of some cards, each of which it may or may not have."""

    cards: int
    least: int
    most: int

    @property
    def phrase(self) -> Text:
        """The count as a player says it: `one of J♥ and Q♥`."""
        cards, least, most = _named(self.cards), in_words(self.least), in_words(self.most)
        if self.least == self.most:
            return msg("{number} of {cards}", number=least, cards=cards)
        if self.most == self.cards.bit_count():
            return msg("at least {number} of {cards}", number=least, cards=cards)
        if self.least == 0:
            return msg("at most {number} of {cards}", number=most, cards=cards)
        return msg("{least} to {most} of {cards}", least=least, most=most, cards=cards)

    def follows_from(self, counts: Iterable["OpenCount"]) -> bool:
        """Say whether these counts give both of this one's limits, each limit from a single count."""
        least, most = 0, self.cards.bit_count()
        for each in counts:
            least = max(least, each.least - (each.cards & ~self.cards).bit_count())
            most = min(most, each.most + (self.cards & ~each.cards).bit_count())
        return least >= self.least and most <= self.most


def _merged(counts: Iterable[OpenCount]) -> list[OpenCount]:
    """Join the counts of the same cards, and keep those that say something and can be true."""
    limits: dict[int, tuple[int, int]] = {}
    for cards, least, most in counts:
        low, high = limits.get(cards, (0, cards.bit_count()))
        limits[cards] = max(low, least), min(high, most)
    return [
        OpenCount(cards, least, most)
        for cards, (least, most) in limits.items()
        if 0 <= most - least < cards.bit_count()
    ]


def open_counts(evidence: Iterable[Constraint], knowledge: Knowledge, seat: Seat) -> list[OpenCount]:
    """Give what these constraints say of a seat's unsettled cards. That a request was legal is left out."""
    hand = knowledge.players[seat]
    may, held = mask_of(hand), mask_of(card for card, odds in hand.items() if odds == 1)
    jokers = len(JOKERS) - sum(place != seat for place in knowledge.jokers)

    def net(each: Constraint) -> OpenCount:
        known = (each.cards & held).bit_count()
        padding = jokers if each.cards & constraints.BOTH_JOKERS else 0
        return OpenCount(each.cards & may & ~held, each.least - known - padding, each.most - known)

    return _merged(net(each) for each in evidence if each.pile == seat and each.kind != constraints.LEGAL)


def _without_inner(count: OpenCount, counts: Iterable[OpenCount]) -> OpenCount:
    """Take out of a count each exact one that lies within it."""
    for cards, least, most in counts:
        if least == most and cards != count.cards and not cards & ~count.cards:
            count = OpenCount(count.cards ^ cards, count.least - least, count.most - most)
    return count


def about_player(view: View, knowledge: Knowledge, seat: Seat) -> tuple[Text, ...]:
    """Word a player's open counts, fewest cards first, without any that the others imply."""
    counts = open_counts(constraints.puzzle(view).constraints, knowledge, seat)
    while True:
        charge(len(counts) ** 2)
        simpler = _merged(_without_inner(count, counts) for count in counts)
        if simpler == counts:
            break
        counts = simpler
    counts.sort(key=lambda count: (not count.least, count.cards.bit_count(), count))
    for count in counts[::-1]:
        if count.follows_from(each for each in counts if each != count):
            counts.remove(count)
    return tuple(count.phrase for count in counts)
