"""Undo and Redo: what each would do, and what this phone last changed."""

from dataclasses import dataclass
from typing import assert_never

from companion.cards import BY_CODE, label
from companion.log.actions import Action
from companion.log.replay import Row
from companion.tables.sight import Sight
from companion.web.play.log_sentences import told
from companion.wording import Message, Text, msg, msg_for, say

UNDO_DEPTH = 8
"""How many taps of Undo or Redo can be made before the server has answered the first."""
LINGER = 3
"""What was changed stays on the screen until this many actions have followed."""

_ENTRY = msg_for("what is undone or redone", "“{entry}”")


def described(sight: Sight, action: Action) -> Message:
    """Words an action as a noun phrase, to follow “Undo” or “Redo”."""
    if not sight.allows("notebook"):
        return msg_for("what is undone or redone", "your last entry")
    if action.is_from_a_photo:
        return msg_for("what is undone or redone", "the notes from your photo")
    row = sight.log.by_id.get(action.target or action.id)
    match action.kind:
        case "mark":
            card = label(BY_CODE[action.target])
            if action.private:
                return msg_for("what is undone or redone", "your mark on {card}", card=card)
            return msg_for("what is undone or redone", "rubbing out your mark on {card}", card=card)
        case "dismiss" | "order":
            return msg_for("what is undone or redone", "settling a disagreement")
        case "dispute":
            return _ENTRY.given(entry=told(sight, action.private or action.public))
        case "edit":
            entry = told(sight, action.private or action.public)
            return msg_for("what is undone or redone", "the change to “{entry}”", entry=entry)
        case "add" | "same":
            log = sight.log
            stays = row and (row.id in log.copied if action.kind == "add" else log.stands(row.added))
            copy = msg_for("what is undone or redone", "your copy of “{entry}” (another phone’s stays)")
            phrase = copy if stays else _ENTRY
        case "move":
            phrase = msg_for("what is undone or redone", "moving “{entry}”")
        case "delete":
            phrase = msg_for("what is undone or redone", "deleting “{entry}”")
        case "doubt":
            phrase = msg_for("what is undone or redone", "being unsure of “{entry}”")
        case "trust":
            phrase = msg_for("what is undone or redone", "trusting “{entry}”")
        case "refill":
            phrase = msg_for("what is undone or redone", "redoing your answers")
        case "undo" | "redo":
            phrase = _ENTRY
        case _:
            assert_never(action.kind)
    if row is None:
        return msg_for("what is undone or redone", "the last change")
    return phrase.given(entry=told(sight, row.text))


def _confirmation(action: Action, borrowed: bool) -> Message | None:
    """Gives the sentence, with a gap for the entry, that confirms a change to it. None where none is due."""
    match action.kind:
        case "add" | "edit" if borrowed:
            return msg("Saved: {entry}")  # A borrower adds to the log, and changes nobody's turn.
        case "add":
            return msg("Logged in its place: {entry}")
        case "same":
            return msg("Already logged: {entry}")
        case "edit":
            return msg("Changed to: {entry}")
        case "move":
            return msg("Moved: {entry}")
        case "delete":
            return msg("Deleted: {entry}")
        case "doubt":
            return msg("Not sure: {entry}")
        case "trust":
            return msg("Trusted again: {entry}")
        case "refill":
            return msg("Your answers were redone from your corrected cards.")
        case "mark" | "undo" | "redo" | "dispute" | "dismiss" | "order":
            return None
        case _:
            assert_never(action.kind)


@dataclass(frozen=True)
class History:
    """What Undo and Redo would do for one seat, in words."""

    sight: Sight

    def choices(self, op: str) -> list[Action]:
        """Lists what taps on Undo, or on Redo, would take in turn. In a closed hand, play stays as it was."""
        log = self.sight.log
        actions = log.undoable if op == "undo" else log.redoable
        actions = [each for each in actions if each.hidden or not self.sight.lender]
        return [each for each in actions if each.undoable_when_closed or not self.sight.closed][:UNDO_DEPTH]

    def phrases(self) -> dict[str, str]:
        """Words each action that Undo could take, by id, for a phone that must say so without the server."""
        return {each.id: say(described(self.sight, each)) for each in self.choices("undo")}

    def spoken(self, op: str) -> Text:
        """Gives the full label of the Undo or Redo button, which names what it would take."""
        actions = self.choices(op)
        if not actions:
            return msg("Undo") if op == "undo" else msg("Redo")
        button = msg("Undo {action}") if op == "undo" else msg("Redo {action}")
        return say(button.given(action=described(self.sight, actions[0])))

    @property
    def echoed(self) -> str:
        """The id of the action already told beside Undo: the change just made, or else the last entry."""
        log = self.sight.log
        if self.done() and (mine := [each for each in log.actions.values() if each.by == self.sight.seat]):
            return mine[-1].id
        return log.rows[-1].id if log.rows else ""

    @property
    def just_changed(self) -> bool:
        """Whether the latest action is this phone's change to an entry, so that only that need be told."""
        last = next(reversed(self.sight.log.actions.values()), None)
        if not (last and last.by == self.sight.seat and self.done()):
            return False
        return last.kind not in ("undo", "redo") or self._reworded_by(last) is not None

    def _reworded_by(self, step: Action) -> Row | None:
        """Finds the entry whose change an Undo or a Redo has taken, if that is what it took."""
        log = self.sight.log
        taken = log.actions.get(step.target)
        row = log.by_id.get(taken.target) if taken and taken.kind == "edit" else None
        return row if row and row.live and self.sight.allows("notebook") else None

    def _undone_or_redone(self, step: Action) -> Message:
        """Confirms an Undo or a Redo. If it took a change, that is told by how the entry now reads."""
        sight, undone = self.sight, step.kind == "undo"
        if row := self._reworded_by(step):
            sentence = msg("Changed back to: {entry}") if undone else msg("Changed to: {entry}")
            return sentence.given(entry=told(sight, row.text))
        sentence = msg("Undone: {action}") if undone else msg("Redone: {action}")
        return sentence.given(action=described(sight, sight.log.actions[step.target]))

    def done(self) -> Message | None:
        """Confirms this phone's last action, unless it is in plain sight: a mark, or the last entry."""
        sight, log = self.sight, self.sight.log
        recent = [each for each in log.actions.values() if each.by is not None][-LINGER:]
        last = next((each for each in reversed(recent) if each.by == sight.seat), None)
        if last is None:
            return None
        if last.kind in ("undo", "redo") and last.target in log.actions:
            return self._undone_or_redone(last)
        if last.is_from_a_photo:
            return msg("What your photo shows is in the log.")
        row, confirmation = log.by_id.get(last.target or last.id), _confirmation(last, bool(sight.lender))
        if row is None or confirmation is None or not sight.allows("notebook"):
            return None
        if last.kind == "add" and not log.came_late(row):
            return None
        return confirmation.given(entry=told(sight, row.text))
