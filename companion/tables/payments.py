"""Who pays whom at the end of the evening."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

MOST_SEARCHED = 12
"""With more people than this who owe or are owed, there may be a few more payments than are needed."""


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int


def _circles(amounts: Sequence[int]) -> Iterator[list[int]]:
    """The indices, in as many groups as can each settle among themselves. Each group saves one payment."""
    indices = range(len(amounts))
    if len(amounts) > MOST_SEARCHED:
        yield list(indices)
        return
    # For each subset, as a mask: its sum, and the most such groups that it holds.
    sums, groups = [0], [0]

    def least_missed(mask: int) -> int:
        return max((at for at in indices if mask >> at & 1), key=lambda at: groups[mask ^ 1 << at])

    for mask in range(1, 1 << len(amounts)):
        at = least_missed(mask)
        sums.append(sums[mask ^ 1 << at] + amounts[at])
        groups.append(groups[mask ^ 1 << at] + (sums[mask] == 0))
    left, circle = len(sums) - 1, []
    while left:
        circle.append(least_missed(left))
        left ^= 1 << circle[-1]
        if sums[left] == 0:
            yield circle
            circle = []


def payments(balances: Mapping[str, int]) -> list[Payment]:
    """The fewest that bring every balance to nothing. Nobody both pays and is paid."""
    names = [name for name, balance in balances.items() if balance]
    found = []
    for circle in _circles([balances[name] for name in names]):
        left = {names[at]: balances[names[at]] for at in circle}
        while min(left.values()) < 0 < max(left.values()):
            payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
            amount = min(-left[payer], left[payee])
            left[payer] += amount
            left[payee] -= amount
            found.append(Payment(payer, payee, amount))
    return sorted(found)
