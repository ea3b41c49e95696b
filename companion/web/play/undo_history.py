"""Undo and Redo: what each would do, and what this phone last changed."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from companion.cards import BY_CODE, label
from companion.games import game_named
from companion.log.actions import Action
from companion.log.replay import entry_from, stored_header
from companion.record import Header
from companion.tables.sight import Sight
from companion.web.play.log_sentences import told
from companion.wording import Message, Text, msg, msg_for, say
from companion.wording.languages import Language, current_language

UNDO_DEPTH = 8
"""How many taps of Undo or Redo can be made before the server has answered the first."""
LINGER = 3
"""What was changed stays on the screen until this many actions have followed."""

_ENTRY = msg_for("what is undone or redone", "“{entry}”")
_CHANGES = {
    "edit": msg_for("what is undone or redone", "the change to “{entry}”"),
    "move": msg_for("what is undone or redone", "moving “{entry}”"),
    "delete": msg_for("what is undone or redone", "deleting “{entry}”"),
    "doubt": msg_for("what is undone or redone", "doubting “{entry}”"),
    "trust": msg_for("what is undone or redone", "trusting “{entry}”"),
    "same": msg_for("what is undone or redone", "your copy of “{entry}” (another phone’s stays)"),
    "refill": msg_for("what is undone or redone", "redoing your answers"),
}
_LABELS = {"undo": msg("Undo {action}"), "redo": msg("Redo {action}")}
_DONE = {
    "add": msg("Logged in its place: {entry}"),
    "same": msg("Already logged: {entry}"),
    "edit": msg("Changed to: {entry}"),
    "move": msg("Moved: {entry}"),
    "delete": msg("Deleted: {entry}"),
    "doubt": msg("Doubted: {entry}"),
    "trust": msg("Trusted again: {entry}"),
    "refill": msg("Your answers were redone from your corrected cards."),
}


class _Quoting(NamedTuple):
    """A kind of action, and the entry that it is about."""

    kind: str
    text: str

    def about(self, header: Header) -> Message:
        entry = entry_from(stored_header(header), self.text)
        return _CHANGES.get(self.kind, _ENTRY).given(entry=game_named(header.game).text.tell(entry, header))


@lru_cache(maxsize=12288)
def _said(phrase: Message | _Quoting, header: Header, op: str, _: Language) -> str:
    """Each is on board after board. With `op`, as that button's label."""
    what = phrase.about(header) if isinstance(phrase, _Quoting) else phrase
    return say(_LABELS[op].given(action=what) if op else what)


def described(sight: Sight, action: Action) -> Message:
    """An action as a noun phrase."""
    phrase = _phrase(sight, action)
    return phrase.about(sight.header) if isinstance(phrase, _Quoting) else phrase


def _phrase(sight: Sight, action: Action) -> Message | _Quoting:
    if not sight.allows("notebook"):
        return msg_for("what is undone or redone", "your last entry")
    if action.is_from_a_photo:
        return msg_for("what is undone or redone", "the facts from your photo")
    if action.kind == "mark":
        card = label(BY_CODE[action.target])
        if action.private:
            return msg_for("what is undone or redone", "your mark on {card}", card=card)
        return msg_for("what is undone or redone", "rubbing out your mark on {card}", card=card)
    if action.kind == "dismiss":
        return msg_for("what is undone or redone", "settling a disagreement")
    if action.kind in ("dispute", "edit"):
        return _Quoting(action.kind, action.private or action.public)
    if row := sight.log.by_id.get(action.target or action.id):
        kind = action.kind
        if kind in ("add", "same"):
            stays = row.id in sight.log.copied if kind == "add" else sight.log.stands(row.added)
            kind = "same" if stays else "add"
        return _Quoting(kind, row.text)
    return msg_for("what is undone or redone", "the last change")


@dataclass(frozen=True)
class History:
    sight: Sight

    def choices(self, op: str) -> list[Action]:
        """What taps on Undo, or on Redo, would take in turn. In a closed hand, play stays as it was."""
        log = self.sight.log
        actions = log.undoable if op == "undo" else log.redoable
        return [each for each in actions if each.undoable_when_closed or not self.sight.closed][:UNDO_DEPTH]

    def phrases(self) -> dict[str, str]:
        """By action, for a phone that has to say what will go without the server."""
        return {each.id: self._say(each) for each in self.choices("undo")}

    def spoken(self, op: str) -> Text:
        actions = self.choices(op)
        if not actions:
            return msg("Undo") if op == "undo" else msg("Redo")
        return self._say(actions[0], op)

    def _say(self, action: Action, op: str = "") -> str:
        return _said(_phrase(self.sight, action), self.sight.header, op, current_language())

    @property
    def echoed(self) -> str:
        """The action that is already told beside Undo: the change just made, or else the last entry."""
        log = self.sight.log
        if self.done() and (mine := [each for each in log.actions.values() if each.by == self.sight.seat]):
            return mine[-1].id
        return log.rows[-1].id if log.rows else ""

    def done(self) -> Message | None:
        """This phone's last action, unless that was a mark or the last entry, which are in plain sight."""
        sight, log = self.sight, self.sight.log
        recent = [each for each in log.actions.values() if each.by is not None][-LINGER:]
        last = next((each for each in reversed(recent) if each.by == sight.seat), None)
        if last is None:
            return None
        if last.kind in ("undo", "redo") and last.target in log.actions:
            what = described(sight, log.actions[last.target])
            return (msg("Undone: {action}") if last.kind == "undo" else msg("Redone: {action}")).given(
                action=what
            )
        if last.is_from_a_photo:
            return msg("The facts from your photo are in the log.")
        row = log.by_id.get(last.target or last.id)
        if row is None or (last.kind == "add" and not last.before) or not sight.allows("notebook"):
            return None
        return _DONE[last.kind].given(entry=told(sight, row.text)) if last.kind in _DONE else None
