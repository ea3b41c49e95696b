"""The log in sentences."""

from dataclasses import dataclass

from companion.games.protocol import TURN
from companion.tables.sight import Sight
from companion.tables.table import Action


@dataclass(frozen=True)
class Told:
    id: str
    number: int
    turn: int | None
    """Only public turns are counted, so a turn has the same number on every phone."""
    sentence: str
    doubted: bool
    note: str
    revision: str


@dataclass(frozen=True)
class Disagreement:
    id: str
    first: str
    """Empty if it has since been taken out of the log."""
    first_by: str
    second: str
    second_by: str
    both: bool


def story(sight: Sight) -> list[Told]:
    """In step with the view's lines, so it is empty where the help level shows no log."""
    told, turns = [], 0
    for row, line in zip(sight.log.rows, sight.view.lines, strict=False):
        counted = bool(row.public) and sight.game.rules.topic(line.entry) == TURN
        turns += counted
        sentence = sight.game.notation.tell(line.entry, sight.header)
        note = sight.standing.notes.get(line.number, "")
        told.append(
            Told(row.id, line.number, turns if counted else None, sentence, row.doubted, note, row.last.id)
        )
    return told


def _tell(sight: Sight, text: str) -> str:
    return sight.game.notation.tell(sight.log.entry(text), sight.header)


def _name(sight: Sight, action: Action) -> str:
    if action.by is None:
        return "The app"
    return "You" if action.by == sight.seat else sight.header.players[action.by]


def described(sight: Sight, action: Action) -> str:
    """An action, for the labels of Undo and Redo."""
    if not sight.allows("notebook"):
        return "the last entry"
    if action.kind == "dismiss":
        return "settling a disagreement"
    if action.kind == "dispute":
        return f"“{_tell(sight, action.private or action.public)}”"
    row = sight.log.by_id.get(action.target or action.id)
    verb = {"edit": "changing “", "delete": "deleting “", "doubt": "doubting “", "trust": "trusting “"}
    return f"{verb.get(action.kind, '“')}{_tell(sight, row.text)}”" if row else "the last change"


def disagreements(sight: Sight) -> list[Disagreement]:
    found = []
    for second in sight.log.disputes:
        first = sight.log.by_id[second.target]
        both = (
            first.live and not second.hidden and sight.game.rules.topic(sight.log.entry(first.text)) == TURN
        )
        sides = (_tell(sight, first.text) if first.live else "", _name(sight, first.last))
        found.append(
            Disagreement(
                second.id, *sides, _tell(sight, second.private or second.public), _name(sight, second), both
            )
        )
    return found
