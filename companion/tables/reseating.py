"""A hand's log, written again for a set-up that has been put right.

Entries name players by seat, so each is read with its old seat words standing at their new places. One that
cannot be read at the corrected table does not hold there. No audience ever grows.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any

from companion.errors import Refused
from companion.games.records import read_entry
from companion.log.actions import Action
from companion.log.audience import EVERYBODY, only
from companion.log.marks import LACKS
from companion.log.replay import Log, Row
from companion.log.stale_answers import filled_in
from companion.record import Seat, seat_word
from companion.tables.seat_logs import log_for, whole_log
from companion.tables.table import Correction, Table
from companion.wording import msg

_WORDINGS = ("add", "edit", "dispute")
_ID = re.compile(r"([0-9]{1,2})(\.\S+)")
DOUBTED = "+doubted"
"""Ends the id of a doubt that a correction cast."""


class Reseating:
    """Translates a hand's entries, ids and marks from its old seats to the corrected ones."""

    def __init__(self, table: Table, correction: Correction) -> None:
        self.table, self.before = table, correction.before
        self.seats, self.eyes = correction.seats, correction.eyes
        """For each old seat: where its player now sits, and which seat now knows what it knew."""
        self.after = table.as_set_up(correction.after)
        self.game, self.header = self.after.game, table.header(self.after).unnamed()
        self.same_game = self.before.game_key == self.after.game_key

    def word(self, word: str) -> str:
        """A seat word or an action's id, as it is from here on. Anything else stays as it is."""
        for old, new in enumerate(self.seats):
            if word == seat_word(old):
                return "" if new is None else seat_word(new)
        found = _ID.fullmatch(word)
        if not found or int(found[1]) >= len(self.eyes):
            return word
        writer = self.eyes[int(found[1])]
        return f"gone{word}" if writer is None else f"{writer}{found[2]}"

    def words(self, text: str) -> str:
        """A text with each seat word and id in it translated."""
        return re.sub(r"[\w.+-]+", lambda found: self.word(found[0]), text)

    def mark(self, text: str) -> str:
        """A pencil mark translated, without what it said of a player who has gone."""
        signed = (
            (LACKS * word.startswith(LACKS), self.word(word.removeprefix(LACKS))) for word in text.split()
        )
        return " ".join(sign + word for sign, word in signed if word)

    def entry(self, text: str, places: Sequence[Seat | None]) -> Any:
        """Read an old entry with its players at these new places. Raises Refused if it does not hold."""
        if not self.same_game:
            raise Refused(msg("That is an entry for another game."))
        old_words = {new: seat_word(old) for old, new in enumerate(places)}
        players = tuple(old_words.get(seat, f"Newcomer{seat}") for seat in self.header.seats)
        entry = read_entry(self.game, replace(self.header, players=players), text)
        return self.game.without_answers_from(entry, frozenset(self.header.seats).difference(self.seats))

    def text(self, entry: Any) -> str:
        return self.game.notation.write(entry, self.header)

    def _is_own(self, action: Action) -> bool:
        """Whether an action is for its writer alone, as their hand is. That goes where they go."""
        return action.hidden and action.by is not None and action.audience == only((action.by,))

    def _reworded(self, action: Action, details: bool = True) -> Action | None:
        """Rewrite an action for the new seats, or None if it no longer holds. Its audience never grows.

        Without `details`, a public entry loses its private part.
        """
        saw = (new for old, new in enumerate(self.eyes) if old in action.audience)
        seeing = {seat for seat in saw if seat is not None}
        public, private = "" if action.is_implied else action.public, action.private
        if action.kind in _WORDINGS:
            try:
                told = self.entry(public, self.seats) if public else None
            except Refused:
                return None
            public = private = ""
            if told is not None:
                shown = self.game.rules.public(told, self.header)
                public = self.text(shown)
                if shown != told and details and not action.private:
                    # What the whole of a smaller table saw stays with those who sat at it.
                    seeing &= self.game.rules.audience(told, self.header)
                    private = self.text(told)
            if action.private and (details or not public):
                with suppress(Refused):
                    own = self._is_own(action) and not public
                    entry = self.entry(action.private, self.eyes if own else self.seats)
                    seeing &= self.game.rules.audience(entry, self.header)
                    private = self.text(entry)
            seeing = seeing if private else set()
        elif action.kind == "mark":
            private = self.mark(private)
        else:
            public, private = self.words(public), self.words(private)
        if seeing and (private or action.audience.seats is not None):
            audience = only(seat for seat in self.header.seats if seat in seeing)
            return replace(action, public=public, private=private, audience=audience)
        return None if action.hidden else replace(action, public=public, private="", audience=EVERYBODY)

    def _renamed(self, action: Action) -> Action:
        """An action with its ids and its writer translated."""
        values = {each.name: getattr(action, each.name) for each in fields(action)}
        ids: dict[str, Any] = {
            name: self.words(value)
            for name, value in values.items()
            if isinstance(value, str) and name not in ("public", "private")
        }
        return replace(action, **ids, by=None if action.by is None else self.eyes[action.by])

    def _history(self, log: Log, row: Row, wordings: list[Action]) -> dict[str, Action | None]:
        """Each wording of one entry, translated. No earlier one may come back in place of a lost one."""
        standing = [each for each in wordings if each.kind == "edit" and log.stands(each)]
        present = next((each for each in reversed(standing) if each.hidden == row.added.hidden), row.added)
        details = all((new := self._reworded(each)) and new.private for each in row.details[-1:])
        faces = bool((new := self._reworded(present)) and new.private)
        history = {each.id: self._reworded(each, details if each.private else faces) for each in wordings}
        latest = history[present.id]
        if latest is None:
            return dict.fromkeys(history)
        history[row.id] = history[row.id] or replace(
            row.added, public=latest.public, private=latest.private, audience=latest.audience
        )
        return history

    def _filled_in_wrongly(self) -> Iterator[Row]:
        """The answers that a phone gave from its own hand, while it took itself for another player."""
        for old, new in enumerate(self.eyes):
            if new not in (None, self.seats[old]):
                yield from filled_in(log_for(self.table, self.before, old))

    def actions(self) -> list[Action]:
        """The hand's whole log, translated for the corrected set-up."""
        if not self.same_game:
            return []
        log = whole_log(self.table, self.before)
        wordings: dict[str, list[Action]] = {}
        for action in log.actions.values():
            if action.kind in _WORDINGS:
                wordings.setdefault(action.id if action.kind == "add" else action.target, []).append(action)
        reworded: dict[str, Action | None] = {}
        for row in log.places:
            reworded |= self._history(log, row, wordings[row.id])
        kept: dict[str, Action] = {}

        def still_there(action_id: str) -> str:
            """An action that is kept; or else the last kept entry that stood no later than its own."""
            if action_id in kept or not (event := log.event_of(action_id)):
                return action_id
            earlier = log.places[log.place_of(log.by_id[event.id]) :: -1]
            return next((row.id for row in earlier if row.id in kept and row.public), "")

        for action in log.actions.values():
            new = reworded[action.id] if action.id in reworded else self._reworded(action)
            if new is None or (action.target in log.actions and action.target not in kept):
                continue
            if action.before in log.by_id and action.before not in kept:
                onward = log.places[log.place_of(log.by_id[action.before]) :]
                new = replace(
                    new, before=next((row.id for row in onward if row.id in kept and row.public), "")
                )
            if new.after:
                new = replace(new, after=" ".join(filter(None, map(still_there, new.after.split()))))
            kept[action.id] = new
        doubts = [
            Action(f"{row.id}+{self.after.key}{DOUBTED}", "doubt", None, row.id, audience=EVERYBODY)
            for row in self._filled_in_wrongly()
            if row.id in kept
        ]
        return [self._renamed(action) for action in (*kept.values(), *doubts)]

    def marks(self) -> dict[str, dict[str, str]]:
        """The pencil marks that version 1 kept beside the log, translated."""
        return {
            seat_word(new): {card: self.mark(mark) for card, mark in marks.items() if self.mark(mark)}
            for old, new in enumerate(self.eyes)
            if new is not None and self.same_game and (marks := self.before.marks.get(seat_word(old)))
        }
