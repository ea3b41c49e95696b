"""Answers that were filled in from a seat's own cards, before those cards were corrected.

Nothing marks an answer as filled in. The log keeps every wording that the cards have had, so it is enough
that the answer agrees with one of those, and not with the present one.
"""

from dataclasses import dataclass, replace
from typing import Any

from companion.games.mending import own_cards
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.log.entry_wording import for_first_audience, worded
from companion.log.replay import Log, Row


@dataclass(frozen=True)
class StaleAnswers:
    """An entry of my own cards, and the answers that still rest on an earlier wording of it."""

    cards: Row
    redone: dict[int, Any]
    """By line number, as each reads from the corrected cards."""


def _hidden_wordings(log: Log) -> list[Any]:
    """Every wording that this seat's hidden entries have ever had."""
    hidden = (each for each in log.actions.values() if each.kind in ("add", "edit") and not each.public)
    return [*map(log.entry, dict.fromkeys(each.private for each in hidden))]


def filled_in(log: Log) -> list[Row]:
    """The public entries that this seat logged, and that may owe something to its cards in any wording."""
    numbers: set[int] = set()
    for was in _hidden_wordings(log):
        pairs = zip(log.view.lines, log.game.unfilled(log.view, was).lines, strict=True)
        numbers.update(line.number for line, without in pairs if line != without)
    rows = (log.rows[number - 1] for number in sorted(numbers))
    return [row for row in rows if row.public and row.added.by == log.header.me and not row.doubted]


def stale_answers(log: Log) -> list[StaleAnswers]:
    """The answers that were filled in from this seat's cards before those were corrected."""
    game, found, wordings = log.game, [], _hidden_wordings(log)
    for line in own_cards(game, log.view):
        redone: dict[int, Any] = {}
        for was in wordings:
            if was != line.entry and game.rules.topic(was) == game.rules.topic(line.entry):
                redone |= game.refilled(log.view, line.entry, was)
        if redone:
            found.append(StaleAnswers(log.rows[line.number - 1], dict(sorted(redone.items()))))
    return found


def redoing(log: Log, cards_id: str, cause: Action) -> list[Action]:
    """The edits that redo those answers. Where a count stays the same, only the asker learns of it."""
    edits = []
    for stale in stale_answers(log):
        for number, entry in stale.redone.items() if stale.cards.id == cards_id else ():
            row = log.rows[number - 1]
            edit = Action(
                f"{cause.id}+{row.id}", "edit", cause.by, row.id, audience=EVERYBODY, follows=cause.id
            )
            edit = for_first_audience(row, worded(log, edit, entry))
            same_count = log.game.rules.public(entry, log.header) == log.entry(row.public)
            edits.append(replace(edit, public=row.public, hidden=True) if same_count else edit)
    return edits
