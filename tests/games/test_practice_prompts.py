"""In practice every move on the keypad is mine, so no prompt speaks of me by name."""

from random import Random

import pytest
from support.any_game import TABLES, dealt, header_of
from support.keypad_walk import Walk

from companion.games.records import view_of


@pytest.mark.parametrize("spec", TABLES)
def test_no_prompt_names_the_actor(spec):
    game, record, _ = dealt(header_of(spec), 0)
    view, rng = view_of(record, game.rules.standing(record).turn), Random(0)
    steps = set()
    for _ in range(12):
        walk = Walk.on(view, practice=True)
        while walk.labels and not walk.sent and walk.taps < 8:
            assert walk.actor not in walk.screen["sentence"] and not walk.screen.get("actors")
            steps.add(walk.step)
            walk.tap(rng.choice(walk.labels))
    assert len(steps) > 1
