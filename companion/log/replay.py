"""A hand's log as one seat knows it, replayed from the actions that the seat may see."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, assert_never

from companion.games import game_named
from companion.games.protocol import TURN, Standing
from companion.games.records import read_entry, spelled_out
from companion.log.actions import Action
from companion.log.turn_order import Event, TurnOrder
from companion.plumbing.once import once
from companion.record import Header, Line, Record

_UNDOABLE = ("add", "edit", "move", "delete", "doubt", "trust", "mark", "dismiss", "refill", "order")


def stored_header(header: Header) -> Header:
    """The header by which stored entries are read: with seat words for names, and nobody as `me`."""
    return replace(header.unnamed(), me=None)


@lru_cache(maxsize=8192)
def entry_from(unnamed: Header, text: str) -> Any:
    """Read a stored entry. Every replay reads every line, so the answers are kept."""
    return read_entry(game_named(unnamed.game), unnamed, text)


def request_in(text: str) -> str:
    """A line without its answer. It is empty for a move that has none, which may recur word for word."""
    return text.rpartition(":")[0]


@dataclass
class Row:
    """An entry and what has become of it. One that is gone keeps its place, for undo and for late writes."""

    added: Action
    live: bool
    public: str
    last: Action
    """The action that last set its wording."""
    details: list[Action] = field(default_factory=list)
    """Every action that has given it a private wording, such as the faces that were shown."""
    private: str = ""
    """The latest wording that only some seats see. A change to the public part ends it, for good."""
    doubted: bool = False
    rival: "Row | None" = None
    """The other phone's turn that has this one's place. Until the table chooses, this one does not count."""

    @property
    def counts(self) -> bool:
        return self.live and self.rival is None

    @property
    def id(self) -> str:
        return self.added.id

    @property
    def text(self) -> str:
        """The fullest wording that this seat has: the private one, or else the public."""
        return self.private or self.public


class Log:
    """The entries of a hand as they stand for one seat, after every action that it may see."""

    def __init__(self, header: Header, actions: Iterable[Action]) -> None:
        self.header = header
        self.game = game_named(header.game)
        self.unnamed = stored_header(header)
        self.actions = {action.id: action for action in actions}
        self._undone: set[str] = set()
        self._redoable: list[str] = []
        for action in self.actions.values():
            self._follow_undo(action)
        copies = (each for each in self.actions.values() if each.kind == "same" and not each.hidden)
        self.copied = {each.target for each in copies if self.stands(each)}
        """The entries that a second phone logged too. They stay until both have taken them back."""
        self.places: list[Row] = []
        """Every entry that was ever added, in order, including those since deleted or undone."""
        self.by_id: dict[str, Row] = {}
        self._loose: dict[str, Action] = {}
        """The actions that say what an entry came after, since the order was last fixed."""
        for action in self.actions.values():
            self._apply(action)
        if self._loose:
            self._arrange(self.turn_order)
        self.rows = [row for row in self.places if row.counts]
        """The entries that are in the log now."""

    def _follow_undo(self, action: Action) -> None:
        """Keep track of which actions are undone, and which of this seat's it could redo."""
        if action.kind == "undo":
            self._undone.add(action.target)
            if action.by == self.header.me:
                self._redoable.append(action.target)
        elif action.kind == "redo":
            self._undone.discard(action.target)
            self._redoable = [each for each in self._redoable if each != action.target]
        elif action.kind in _UNDOABLE and action.by in (self.header.me, None):
            self._redoable = []

    def stands(self, action: Action) -> bool:
        """Whether neither this action, nor the one that it follows, has been undone."""
        return action.id not in self._undone and action.follows not in self._undone

    def _lasts(self, action: Action) -> bool:
        """Whether an action has its effect: it stands, or another phone's copy of it does."""
        return self.stands(action) or action.id in self.copied

    def _apply(self, action: Action) -> None:
        """Change the rows as one action says. One that was undone, or whose entry is unseen, does nothing."""
        if action.after is not None and (action.kind == "add" or self.stands(action)):
            self._loose[action.id] = action
        elif self._loose and action.kind in ("add", "move") and not action.hidden and self.stands(action):
            self._fix_order()
        if action.kind == "add":
            row = self.by_id[action.id] = Row(action, self._lasts(action), action.public, action)
            self._put(row, action.before if action.after is None else "")
        elif action.target in self.by_id and self.stands(action):
            row = self.by_id[action.target]
        else:
            return
        match action.kind:
            case "add" | "edit":
                self._reword(row, action)
            case "move":
                if action.before != row.id:
                    del self.places[self.place_of(row)]
                    self._put(row, action.before)
            case "delete":
                row.live = False
            case "doubt" | "trust":
                row.doubted = action.kind == "doubt"
            case "mark" | "undo" | "redo" | "same" | "dispute" | "dismiss" | "refill" | "order":
                pass
            case _:
                assert_never(action.kind)

    def _reword(self, row: Row, action: Action) -> None:
        """Give a row the wording that an add or an edit carries."""
        row.last = action
        if action.hidden == row.added.hidden:
            # It is worded anew for all who see it, so any doubt was about something else.
            row.private = row.private if action.public == row.public else ""
            row.public, row.doubted = action.public, False
        if action.private:
            row.details.append(action)
            taken_back = action.id in self.copied and not self.stands(action)
            if action.public == row.public and not taken_back:
                row.private = action.private

    def _put(self, row: Row, before: str) -> None:
        """Place a row in front of the entry with this id, or else at the end."""
        anchor = self.by_id.get(before)
        self.places.insert(self.place_of(anchor) if anchor else len(self.places), row)

    def _arrange(self, order: TurnOrder) -> None:
        """Put the rows in this order. A hidden one follows all the public ones that arrived before it."""
        rank = {event.id: at for at, event in enumerate(order.events)}
        latest = accumulate((rank.get(row.id, -1) for row in self.places), max)
        keys = {
            row.id: (rank.get(row.id, at), not row.public)
            for row, at in zip(self.places, latest, strict=True)
        }
        self.places.sort(key=lambda row: keys[row.id])
        for row in self.places:
            row.rival = None
        for held, rival in order.held.items():
            self.by_id[held.id].rival = self.by_id[rival.id]

    def _fix_order(self) -> None:
        """Take the order as it stands for good, since a player is about to move an entry within it."""
        self._arrange(TurnOrder(self.unnamed, [*dict.fromkeys(self._make_events().values())]))
        self._loose = {row.id: row.added for row in self.places if row.rival}

    def _make_events(self) -> dict[str, Event]:
        """The public entries with all that is known of their order, by each action that logged one."""
        events: dict[str, Event] = {}
        fixed: list[Event] = []
        for row in self.places:
            if row.public:
                entry = self.entry(row.public) if row.live else None
                seat = self.game.rules.actor(entry) if row.live and self.is_turn(row) else None
                events[row.id] = event = Event(row.id, entry, seat, {row.added.by})
                if row.id not in self._loose:
                    event.after, fixed = set(fixed), [event]
        for action in self.actions.values():
            if action.kind in ("same", "dispute") and action.after is not None and action.target in events:
                events[action.id] = events[action.target]
            elif (
                action.kind == "add"
                and action.settles in events
                and action.id in events
                and self.stands(action)
            ):
                events[action.settles] = events[action.id]  # The other version has proved to be another turn.
        for action in self.actions.values():
            if action.id in events and action.after is not None and self.stands(action):
                event = events[action.id]
                event.writers.add(action.by)
                event.begun = min(filter(None, (event.begun, action.begun)), default=0)
        for action in self._loose.values():
            if placed := events.get(action.target if action.kind == "order" else action.id):
                earlier = {events[each] for each in (action.after or "").split() if each in events}
                placed.after |= earlier - {placed}
                if action.kind == "order" and action.settles in events:
                    placed.besides.add(events[action.settles])
                if events.get(action.before, placed) is not placed:
                    events[action.before].after.add(placed)
        return events

    @once
    def _events(self) -> dict[str, Event]:
        return self._make_events()

    @once
    def turn_order(self) -> TurnOrder:
        """The order of the public entries, with what the table has yet to settle about it."""
        return TurnOrder(self.unnamed, [*dict.fromkeys(self._events.values())])

    def event_of(self, action_id: str) -> Event | None:
        """The public entry that this action added, copied or disputed, as `turn_order` has it."""
        return self._events.get(action_id)

    def place_of(self, row: Row) -> int:
        """A row's index among all that were ever added, including those since deleted."""
        return next(place for place, each in enumerate(self.places) if each is row)

    def came_late(self, row: Row) -> bool:
        """Whether an entry stands in front of one that reached the log before it."""
        arrival = {each: at for at, each in enumerate(self.by_id)}
        later = (each for each in self.places[self.place_of(row) :] if each.counts and each.public)
        return row.counts and any(arrival[each.id] < arrival[row.id] for each in later)

    def entry(self, text: str) -> Any:
        """The entry that a stored line stands for."""
        return entry_from(self.unnamed, text)

    @once
    def view(self) -> Record[Any]:
        """The log as a record, for the game's rules. Its lines are numbered from 1, in step with `rows`."""
        lines = (Line(number, self.entry(row.text), row.doubted) for number, row in enumerate(self.rows, 1))
        return spelled_out(self.game, Record(self.header, tuple(lines)))

    @once
    def standing(self) -> Standing:
        return self.game.rules.standing(self.view)

    def is_turn(self, row: Row) -> bool:
        """Whether a row is a turn that everybody sees, and not a sight of cards or a secret."""
        return bool(row.public) and self.game.rules.topic(self.entry(row.public)) == TURN

    def marks_over(self, earlier: Mapping[str, str]) -> dict[str, str]:
        """This seat's pencil marks by card code. Version 1 of the database kept them beside the log."""
        made = (each for each in self.actions.values() if each.kind == "mark" and self.stands(each))
        marks = {**earlier, **{each.target: each.private for each in made if each.by == self.header.me}}
        return {card: mark for card, mark in marks.items() if mark}

    def view_before(self, row: Row | None) -> Record[Any]:
        """The view as it stood just before a row; with no row, the whole view."""
        if row is None:
            return self.view
        return self.view.first(sum(each.counts for each in self.places[: self.place_of(row)]))

    @property
    def last_public(self) -> str:
        """The id of the last entry that everybody sees."""
        return next((row.id for row in reversed(self.rows) if row.public), "")

    @property
    def begun(self) -> bool:
        """Whether a turn has ever been logged. Undoing it does not bring back the time before the deal."""
        return any(map(self.is_turn, self.places))

    @once
    def undoable(self) -> list[Action]:
        """What Undo would take back, tap by tap: this seat's own actions that still have an effect."""
        return [
            action
            for action in reversed(self.actions.values())
            if action.by is not None
            and action.by == self.header.me
            and not action.follows
            and self.stands(action)
            and (action in self.disputes or self._in_force(action))
        ]

    def _in_force(self, action: Action) -> bool:
        """Whether an action is one that Undo takes back, and its entry is still there.

        A copy of another phone's turn counts, or Undo would reach past it to something older.
        """
        target = self.actions.get(action.target)
        copy = action.kind == "same" and target is not None and target.by != action.by
        return (copy or action.kind in _UNDOABLE) and (target is None or self._lasts(target))

    @property
    def redoable(self) -> list[Action]:
        """What Redo would bring back, tap by tap."""
        return [self.actions[each] for each in reversed(self._redoable) if each in self.actions]

    @once
    def disputes(self) -> list[Action]:
        """The disagreements that are not yet settled. Several phones that say the same thing make one."""
        standing = [action for action in self.actions.values() if self.stands(action)]
        settled = {_claim(self.actions[each.settles]) for each in standing if each.settles in self.actions}
        found: dict[tuple[str, ...], Action] = {}
        for action in standing:
            in_sight = action.kind == "dispute" and action.target in self.by_id
            if in_sight and _claim(action) not in settled and not self._overtaken(action):
                found.setdefault(_claim(action), action)
        return list(found.values())

    def _overtaken(self, dispute: Action) -> bool:
        """Whether the log has since come to say the same, or has lost the turn whose cards are at issue."""
        first = self.by_id[dispute.target]
        if dispute.hidden and dispute.public:
            return not first.live or first.public != dispute.public or first.text == dispute.private
        wording = dispute.public or dispute.private
        rows = self.rows
        if self.game.rules.topic(self.entry(wording)) == TURN:
            since = list(self.actions)[list(self.actions).index(dispute.id) :]
            rows = [
                first,
                *(self.by_id[each] for each in since if each in self.by_id and request_in(wording)),
            ]
        return any(row.live and (row.public or row.text) == wording for row in rows)


def _claim(dispute: Action) -> tuple[str, ...]:
    """What a dispute says, without who said it."""
    return dispute.target, dispute.public, dispute.private * dispute.hidden
