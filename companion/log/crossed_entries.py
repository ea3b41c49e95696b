"""Entries that cross on their way to the log, in a game where their order is the evidence.

A public entry counts only against the hand as its phone had it: the log up to `after`, and then that seat's
own writes. The game says whether it is new, a copy or implied, and where it cannot know, the writer is asked.
Only public parts are compared, so no verdict can tell of a hidden card.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from companion.errors import Refused
from companion.games.crossing import Crossing, Verdict
from companion.log.actions import Action
from companion.log.replay import Log, Row
from companion.record import Record
from companion.wording import Text, counted, msg, spaced

MOST_TOLD = 2
"""How many of the entries that came in between are told in a refusal."""


class Landing(NamedTuple):
    """An entry is `new` in front of the row, or at the end if there is none; or a `copy`, or `implied`."""

    kind: str
    row: Row | None
    opening: Any = None
    """An entry that must be logged just before it."""


class InDoubt(Refused):
    """An entry whose place only its writer knows. It is sent again with the answer."""

    def __init__(self, told: Text, asks: Literal["same", "next"], entry_id: str) -> None:
        """Ask if it is the `same` turn or bet as this entry, or if it comes `next` after it."""
        super().__init__(told)
        self.asks, self.entry_id = asks, entry_id


class Meanwhile:
    """The public log up to where a phone sent an entry, beside what that phone knew of it."""

    def __init__(self, log: Log, after: str, anchor: Row | None) -> None:
        """The phone had seen the entry `after`, and sent its own to go in front of `anchor`, or last."""
        self.log, self.anchor = log, anchor
        places = [row for row in log.places[: log.place_of(anchor) if anchor else None] if row.public]
        ids = [row.id for row in places]
        seen = ids.index(after) + 1 if after in ids else self._older_than_anchor(ids)
        self._named = after in ids
        self._earlier, self._later = places[:seen], {row.id: row for row in places[seen:] if row.live}
        self.rows = [row for row in places if row.live]
        self._mine = [each for each in log.actions.values() if each.by == log.header.me and log.stands(each)]
        logged = {each.id if each.kind == "add" else each.target for each in self._mine if _logs(each)}
        self.theirs = [at for at, row in enumerate(self.rows) if row.id not in logged]
        self.unseen = [at for at in self.theirs if self.rows[at].id in self._later]

    def _older_than_anchor(self, ids: list[str]) -> int:
        """How many places a phone that names none has seen: those that were there before the anchor was."""
        order = list(self.log.actions)
        older = set(order[: order.index(self.anchor.id)]) if self.anchor else set()
        return max((at for at, each in enumerate(ids, 1) if each in older), default=0)

    def check_built_on(self, earlier: Sequence[str]) -> None:
        """Refuse an entry if one of these, which its phone logged before it, has crossed and gone back."""
        if self.unseen and any(each not in self.log.actions for each in earlier):
            raise Refused(
                msg("This followed an entry that was not saved. Enter it again if the log lacks it.")
            )

    def landing(self, entry: Any, same: Mapping[str, bool] | None) -> Landing:
        """Where the entry belongs, given the writer's answers so far. Raises Refused if that is in doubt.

        A released phone's write has no `same`, and is given the likely answer where there is one.
        """
        game, log = self.log.game, self._record([row.public for row in self.rows])
        taken_back = self._taken_back()
        crossing = Crossing(
            game.rules.public(entry, self.log.header),
            self._record(self._as_seen(taken_back)) if self.unseen or taken_back else log,
            log,
            tuple(self.unseen),
            self._put_in(),
            frozenset(self.theirs),
            len(self.rows) - len(self._later) if self.anchor else None,
            frozenset(at for at, row in enumerate(self.rows) if same and same.get(row.id) is False),
        )
        verdict = game.judge_crossing(crossing)
        if verdict is None and self.anchor:
            raise Refused(self._what_came_between(taken_back))
        if verdict is None or (verdict.if_next and same is not None and not self.anchor):
            raise InDoubt(self._what_came_between(taken_back), "next", self.log.last_public)
        self._check_same(verdict, same)
        return Landing(verdict.kind, [*self.rows, self.anchor][verdict.at], verdict.opening)

    def _check_same(self, verdict: Verdict[Any], same: Mapping[str, bool] | None) -> None:
        """Ask about the entry that a verdict rests on. Its writer is named, who knows which turn it was."""
        if verdict.if_same_as is None or (same is None and verdict.likely):
            return
        row = self.rows[verdict.if_same_as]
        if same and same.get(row.id):
            return
        told = self._told(row)
        if row.added.by is not None:
            who = self.log.header.player(row.added.by)
            told = msg("{Who:you|{who}} logged: {entry}", who=who, entry=told)
        raise InDoubt(told, "same", row.id)

    def _told(self, row: Row) -> Text:
        return self.log.game.text.tell(self.log.entry(row.public), self.log.header)

    def _put_in(self) -> tuple[int, ...]:
        """The rows that stand in front of the last one that the phone saw, but were added after it."""
        order = list(self.log.actions)
        newer = set(order[order.index(self._earlier[-1].id) + 1 :]) if self._earlier else set()
        return tuple(at for at in self.theirs if self.rows[at].id in newer and at not in self.unseen)

    def _record(self, texts: Sequence[str]) -> Record[Any]:
        return Record(self.log.header).extended(map(self.log.entry, texts))

    def _taken_back(self) -> Row | None:
        """The last entry that the phone saw, if another phone has since undone or deleted it."""
        if not self._named or (last := self._earlier[-1]).live:
            return None
        by_me = any(each.kind in ("undo", "delete") and each.target == last.id for each in self._mine)
        return None if by_me else last

    def _as_seen(self, taken_back: Row | None) -> list[str]:
        """The lines that the phone had, with its own that were merged or were implied by others."""
        lines = {row.id: row.public for row in self._earlier if row.live or row is taken_back}
        for action in self._mine:
            if row := self._later.get(action.id if action.kind == "add" else action.target):
                if _logs(action):
                    lines[row.id] = row.public
                elif action.is_implied:
                    lines[action.id] = action.public
        return list(lines.values())

    def _what_came_between(self, taken_back: Row | None) -> Text:
        """A refusal that tells the first of the entries which the phone had not seen."""
        if taken_back and not self.unseen:
            return msg("Meanwhile another phone took this back: {entry}", entry=self._told(taken_back))
        first, more = self.unseen[:MOST_TOLD], len(self.unseen[MOST_TOLD:])
        return spaced(
            msg(
                "Meanwhile another phone logged: {entries}",
                entries=spaced(*(self._told(self.rows[at]) for at in first)),
            ),
            counted("{count} more entry followed.", "{count} more entries followed.", more) if more else None,
        )


def _logs(action: Action) -> bool:
    """Whether an action is its phone's own account of an entry, new or merged into another's."""
    return action.kind in ("add", "same", "edit", "dispute") and not action.is_implied
