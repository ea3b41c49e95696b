"""The log in sentences."""

from dataclasses import dataclass

from companion.games.protocol import TURN
from companion.tables.actions import Action
from companion.tables.sight import Sight
from companion.wording import Message, Text, msg, msg_for


@dataclass(frozen=True)
class LogItem:
    """An entry as a page lists it."""

    id: str
    number: int
    turn: int | None
    """Only public turns are counted, so a turn has the same number on every phone."""
    sentence: Text
    doubted: bool
    note: Text
    revision: str


@dataclass(frozen=True)
class Version:
    sentence: Text
    credit: Message


@dataclass(frozen=True)
class Disagreement:
    id: str
    first: Version | None
    """None if it has since been taken out of the log."""
    second: Version
    both: bool


_ENTRY = msg_for("what is undone or redone", "“{entry}”")
_CHANGES = {
    "edit": msg_for("what is undone or redone", "changing “{entry}”"),
    "delete": msg_for("what is undone or redone", "deleting “{entry}”"),
    "doubt": msg_for("what is undone or redone", "doubting “{entry}”"),
    "trust": msg_for("what is undone or redone", "trusting “{entry}”"),
}


def log_items(sight: Sight) -> list[LogItem]:
    """In step with the view's lines, so it is empty where the help level shows no log."""
    items, turns = [], 0
    for row, line in zip(sight.log.rows, sight.view.lines, strict=False):
        is_turn = bool(row.public) and sight.game.rules.topic(line.entry) == TURN
        turns += is_turn
        sentence = sight.game.text.tell(line.entry, sight.header)
        note = sight.standing.notes.get(line.number, "")
        items.append(
            LogItem(row.id, line.number, turns if is_turn else None, sentence, row.doubted, note, row.last.id)
        )
    return items


def _tell(sight: Sight, text: str) -> Text:
    return sight.game.text.tell(sight.log.entry(text), sight.header)


def described(sight: Sight, action: Action) -> Message:
    """An action as a noun phrase, for the labels of Undo and Redo."""
    if not sight.allows("notebook"):
        return msg_for("what is undone or redone", "the last entry")
    if action.kind == "dismiss":
        return msg_for("what is undone or redone", "settling a disagreement")
    if action.kind == "dispute":
        return _ENTRY.given(entry=_tell(sight, action.private or action.public))
    if row := sight.log.by_id.get(action.target or action.id):
        return _CHANGES.get(action.kind, _ENTRY).given(entry=_tell(sight, row.text))
    return msg_for("what is undone or redone", "the last change")


def _version(sight: Sight, text: str, action: Action) -> Version:
    if action.by is None:
        return Version(_tell(sight, text), msg("The app logged this"))
    return Version(_tell(sight, text), msg("{Who} logged this", who=sight.header.player(action.by)))


def disagreements(sight: Sight) -> list[Disagreement]:
    found = []
    for second in sight.log.disputes:
        first = sight.log.by_id[second.target]
        both = (
            first.live and not second.hidden and sight.game.rules.topic(sight.log.entry(first.text)) == TURN
        )
        earlier = _version(sight, first.text, first.last) if first.live else None
        later = _version(sight, second.private or second.public, second)
        found.append(Disagreement(second.id, earlier, later, both))
    return found
