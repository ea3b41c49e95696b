"""The lamp of a player who works it out: how many things there are to spot."""

from collections.abc import Mapping

from companion.cards import BY_CODE, Card
from companion.games.knowledge import Knowledge
from companion.log.marks import grade_marks
from companion.tables.sight import Sight


def _marks_at_the_last_entry(sight: Sight) -> dict[Card, str]:
    """Give this seat's marks as they stood when the log last grew."""
    log = sight.log
    earlier: dict[Card, str] = {}
    since: dict[Card, str] = {}
    for action in log.actions.values():
        if action.kind == "add":
            earlier, since = earlier | since, {}
        elif action.kind == "mark" and log.stands(action):
            since[BY_CODE[action.target]] = action.private
    unchanged = {card: mark for card, mark in sight.marks.items() if card not in since}
    return unchanged | {card: earlier[card] for card in since if earlier.get(card)}


def to_spot(sight: Sight, proved: Knowledge) -> int:
    """Count the cards that could be struck or put in a slot, and are not.

    Until the next entry, a new mark is taken to be right. Otherwise the lamp would check any guess for free.
    """
    grid, then = sight.on_the_grid, _marks_at_the_last_entry(sight)

    def on_open_cards(marks: Mapping[Card, str]) -> int:
        return sum(0 < grid.mystery.get(card, 0) < 1 for card in marks)

    unfound = len(grade_marks(then, proved, grid, sight.seat).unfound)
    return max(0, unfound - on_open_cards(sight.marks) + on_open_cards(then))
