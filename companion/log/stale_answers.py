"""Answers that were filled in from a seat's own cards, before those cards were corrected or taken away.

Nothing marks an answer as filled in. The log keeps every wording that the cards have had, so it is enough
that the answer agrees with one of those, and not with the present one.
"""

from dataclasses import dataclass, replace
from typing import Any

from companion.games.mending import own_cards
from companion.games.protocol import TURN
from companion.log.actions import Action, Kind
from companion.log.audience import EVERYBODY
from companion.log.entry_wording import for_first_audience, worded
from companion.log.replay import Log, Row
from companion.record import Record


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


def _wordings_of(log: Log, cards: Any) -> list[Any]:
    """Every wording that this pile of my cards has had, in any entry."""
    topic = log.game.rules.topic
    return [was for was in _hidden_wordings(log) if topic(was) == topic(cards)]


def _worded_here(log: Log, row: Row) -> bool:
    """Whether this seat logged a public entry, or was the first to give it the wording that it has now."""
    about = (each for each in log.actions.values() if (each.target or each.id) == row.id)
    author = next((each.by for each in about if (each.private or each.public) == row.text), None)
    return bool(row.public) and log.header.me in (row.added.by, author)


def _resting_on(log: Log, view: Record[Any], cards: Any) -> dict[int, Any]:
    """By number, the lines that may have been filled in from these cards, as they read without them."""
    pairs = zip(view.lines, log.game.unfilled(view, cards).lines, strict=True)
    return {line.number: without.entry for line, without in pairs if line != without}


def filled_in(log: Log) -> list[Row]:
    """The public entries that this seat worded, and that may owe something to its cards in any wording."""
    numbers = {number for was in _hidden_wordings(log) for number in _resting_on(log, log.view, was)}
    rows = (log.rows[number - 1] for number in sorted(numbers))
    return [row for row in rows if not row.doubted and _worded_here(log, row)]


def _doubted_with_cards(log: Log) -> dict[int, str]:
    """By number, the lines that are doubted only since my cards were, with the id of those cards' entry."""
    verdicts = (each for each in log.actions.values() if each.kind in ("doubt", "trust") and log.stands(each))
    causes = {each.target: log.actions.get(each.follows) for each in verdicts}
    return {
        number: cause.target
        for number, row in enumerate(log.rows, 1)
        if row.doubted and (cause := causes.get(row.id)) and cause.hidden
    }


def _following(cause: Action, kind: Kind, row: Row) -> Action:
    """A public action on a row, which is undone with its cause."""
    return Action(f"{cause.id}+{row.id}", kind, cause.by, row.id, audience=EVERYBODY, follows=cause.id)


def with_my_cards(log: Log, action: Action) -> list[Action]:
    """Doubts for the answers that came from cards which are being deleted or doubted; and trust, with them.

    A move that the table watched is left alone: to doubt it would tell which of its cards I was dealt.
    """
    if action.kind == "trust":
        doubted = _doubted_with_cards(log).items()
        return [
            _following(action, "trust", log.rows[at - 1]) for at, cards in doubted if cards == action.target
        ]
    own = {log.rows[line.number - 1].id: line.entry for line in own_cards(log.game, log.view)}
    if action.kind not in ("delete", "doubt") or action.target not in own:
        return []
    rules, doubts = log.game.rules, {}
    for was in _wordings_of(log, own[action.target]):
        for number, without in _resting_on(log, log.view, was).items():
            row, entry = log.rows[number - 1], log.view.lines[number - 1].entry
            laid_down = rules.topic(entry) != TURN and rules.actor(entry) == action.by
            if (without != entry or laid_down) and not row.doubted and _worded_here(log, row):
                doubts[row.id] = _following(action, "doubt", row)
    return list(doubts.values())


def stale_answers(log: Log) -> list[StaleAnswers]:
    """The answers that were filled in from this seat's cards before those were corrected or entered again."""
    game, found, waiting = log.game, [], _doubted_with_cards(log)
    lines = (replace(line, doubted=False) if line.number in waiting else line for line in log.view.lines)
    view = replace(log.view, lines=tuple(lines)) if waiting else log.view
    for line in own_cards(game, view):
        still_true = waiting.keys() & _resting_on(log, view, line.entry) if waiting else ()
        redone = {number: view.lines[number - 1].entry for number in still_true}
        for was in _wordings_of(log, line.entry):
            if was != line.entry:
                redone |= game.refilled(view, line.entry, was)
        if redone:
            found.append(StaleAnswers(log.rows[line.number - 1], dict(sorted(redone.items()))))
    return found


def redoing(log: Log, cards_id: str, cause: Action) -> list[Action]:
    """The actions that redo those answers. Where a count stays the same, only the asker learns the faces."""
    actions = []
    for stale in stale_answers(log):
        for number, entry in stale.redone.items() if stale.cards.id == cards_id else ():
            row = log.rows[number - 1]
            if row.doubted:
                actions.append(replace(_following(cause, "trust", row), id=f"{cause.id}+{row.id}+trust"))
            if entry != log.view.lines[number - 1].entry:
                edit = for_first_audience(row, worded(log, _following(cause, "edit", row), entry))
                same_count = log.game.rules.public(entry, log.header) == log.entry(row.public)
                actions.append(replace(edit, public=row.public, hidden=True) if same_count else edit)
    return actions
