"""In practice every move on the keypad is mine, so no prompt speaks of me by name."""

import pytest
from support.any_game import TABLES, dealt, header_of

from companion.games.records import view_of
from companion.wording import say


@pytest.mark.parametrize("spec", TABLES)
def test_no_prompt_names_the_actor(spec):
    game, record, _ = dealt(header_of(spec), 0)
    keypad = game.keypad.build(view_of(record, game.rules.standing(record).turn), True)
    prompts = [say(step.prompt) for step in keypad.steps.values()]
    assert [prompt for prompt in prompts if "{actor}" in prompt] == []
