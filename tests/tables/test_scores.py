"""Who pays whom, against a search of every way to settle."""

from random import Random

import pytest

from companion.tables.scores import payments


def fewest(amounts):
    """The first person with a balance settles it with each of the others in turn."""
    if not (amounts := [amount for amount in amounts if amount]):
        return 0
    first, *rest = amounts
    ways = (
        [*rest[:at], rest[at] + first, *rest[at + 1 :]] for at in range(len(rest)) if rest[at] * first < 0
    )
    return 1 + min(map(fewest, ways))


@pytest.mark.parametrize("people", [2, 3, 4, 6, 8, 50])
def test_the_payments_settle_everything_and_none_could_be_saved(people):
    rng = Random(people)
    for _ in range(40):
        amounts = [rng.randint(-9, 9) for _ in range(people - 1)]
        balances = {f"P{at}": amount for at, amount in enumerate([*amounts, -sum(amounts)])}
        found, left = payments(balances), dict(balances)
        for payer, payee, amount in found:
            assert amount > 0 and balances[payer] < 0 < balances[payee]
            left[payer] += amount
            left[payee] -= amount
        assert set(left.values()) == {0}
        assert len(found) == fewest(balances.values()) if people < 12 else len(found) < people
