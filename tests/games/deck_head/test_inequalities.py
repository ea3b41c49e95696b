"""The proof that long sums clash, against true deals and against trying every value."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from companion.games.deck_head.deduction.counting import answers
from companion.games.deck_head.deduction.evidence import Clue, Evidence
from companion.games.deck_head.deduction.inequalities import clashing
from companion.games.deck_head.entries import Compare, Operation, Worn
from companion.games.deck_head.rules.questions import EVERY_CARD, answer

RELATIONS = ("higher than", "lower than", "equal to")


def a_sum(rng, terms):
    if len(terms) == 1:
        return terms[0]
    cut = rng.randrange(1, len(terms))
    return Operation(rng.choice("+++---*/"), a_sum(rng, terms[:cut]), a_sum(rng, terms[cut:]))


def asked(rng, heads, turns, wrong):
    """The first head's card is known."""
    deal, ties = dict(enumerate(rng.sample(range(52), heads))), []
    for turn in range(turns):
        asker, *others = rng.sample(range(heads), rng.randint(3, heads))
        terms = [*map(Worn, others), *[rng.choice((1, 7, 999_999_999))] * rng.randrange(2)]
        question = Compare(rng.choice(RELATIONS), a_sum(rng, rng.sample(terms, len(terms))))
        ties.append(Clue(question, asker, bool(answer(question, asker, deal)) != (turn < wrong)))
    return Evidence({0: deal[0]}, dict.fromkeys(range(1, heads), EVERY_CARD ^ 1 << deal[0]), tuple(ties))


@pytest.mark.parametrize("heads", [4, 7, 10])
def test_true_answers_never_clash(heads):
    assert not any(clashing(asked(Random(seed), heads, 300, 0)) for seed in range(20))


def test_no_values_fit_the_ties_that_are_said_to_clash():
    found = 0
    for seed in range(100):
        evidence = asked(Random(seed), 5, 60, 3)
        if ties := clashing(evidence):
            cards = {**evidence.known, **dict(enumerate(np.indices((13,) * 4).reshape(4, -1), 1))}
            assert not np.all([answers(tie, cards) for tie in ties], axis=0).any()
            assert clashing(replace(evidence, ties=tuple(ties)))
            found += 1
    assert found > 30
