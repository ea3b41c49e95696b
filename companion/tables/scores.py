"""The evening's score, and who pays whom at its end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.tables.results import result_in
from companion.tables.seat_logs import log_for
from companion.tables.sight import places_at
from companion.tables.table import Table
from companion.wording import Message

MOST_SEARCHED = 12
"""The most people among whom the fewest payments are searched for. More may get a few extra payments."""


@dataclass(frozen=True)
class HandPlayed:
    """One line in the list of the evening's hands."""

    hand: int
    number: int
    game: Message
    winners: tuple[str, ...]
    closed: bool
    ended: bool


@dataclass
class Score:
    """One person's line in the evening's score."""

    name: str
    played: int = 0
    wins: int = 0
    balance: int | None = None


def scoreboard(table: Table, viewer: int | None = None) -> tuple[list[Score], list[HandPlayed]]:
    """Each person's score, best first, and each hand's result. The one in play is as the viewer sees it."""
    scores = [Score(person.name) for person in table.people]
    results = []
    for number, hand in enumerate(table.hands, 1):
        result = hand.result or result_in(log_for(table, hand, hand.seat_of(viewer)).standing)
        for seat, person in enumerate(hand.people):
            scores[person].played += bool(result.winners)
            scores[person].wins += seat in result.winners
            if result.balances:
                scores[person].balance = (scores[person].balance or 0) + result.balances[seat]
        winners = tuple(scores[hand.people[seat]].name for seat in result.winners)
        results.append(HandPlayed(hand.key, number, hand.game.title, winners, hand.closed, result.ended))
    # A name that was entered by mistake and taken out again has no place in the score.
    here = {place.person for place in places_at(table) if place.playing or place.has_phone}
    listed = (score for person, score in enumerate(scores) if score.played or person in here)
    return sorted(listed, key=lambda score: (-score.wins, -(score.balance or 0))), results


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


def _zero_sum_groups(amounts: Sequence[int]) -> Iterator[list[int]]:
    """The indices, in as many groups as can settle among themselves. A group of n needs n − 1 payments."""
    indices = range(len(amounts))
    if len(amounts) > MOST_SEARCHED:
        yield list(indices)
        return
    # For each subset, as a mask: its sum, and the most such groups that it holds.
    sums, groups = [0], [0]

    def best_to_remove(mask: int) -> int:
        return max((at for at in indices if mask >> at & 1), key=lambda at: groups[mask ^ 1 << at])

    for mask in range(1, 1 << len(amounts)):
        at = best_to_remove(mask)
        sums.append(sums[mask ^ 1 << at] + amounts[at])
        groups.append(groups[mask ^ 1 << at] + (sums[mask] == 0))
    left, group = len(sums) - 1, []
    while left:
        group.append(best_to_remove(left))
        left ^= 1 << group[-1]
        if sums[left] == 0:
            yield group
            group = []


def payments(balances: Mapping[str, int]) -> list[Payment]:
    """The fewest payments that bring every balance to nothing. Nobody both pays and is paid."""
    names = [name for name, balance in balances.items() if balance]
    found = []
    for group in _zero_sum_groups([balances[name] for name in names]):
        left = {names[at]: balances[names[at]] for at in group}
        while min(left.values()) < 0 < max(left.values()):
            payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
            amount = min(-left[payer], left[payee])
            left[payer] += amount
            left[payee] -= amount
            found.append(Payment(payer, payee, amount))
    return sorted(found)
