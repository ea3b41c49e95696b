"""Turns what a phone sends into actions.

Every decision is made from the writer's own log, so that neither a refusal nor a disagreement can tell of
anything hidden.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.errors import OverLimit, Refused, Untimely
from companion.games.protocol import RULING, TURN, UNDECIDED
from companion.log.actions import Action
from companion.log.audience import EVERYBODY, only
from companion.log.crossed_entries import Meanwhile
from companion.log.entry_wording import for_first_audience, worded
from companion.log.follow_ups import answers_given, copy_noted, kept_out, undone_with
from companion.log.marks import check_mark
from companion.log.replay import Log, Row
from companion.log.stale_answers import redoing, with_my_cards
from companion.log.turn_placing import Place, Placer
from companion.record import MAX_ENTRIES, Seat
from companion.wording import msg

MAX_ACTIONS = 5 * MAX_ENTRIES
GONE = msg("That entry is no longer in the log.")
UNSEEN = "unseen"
"""Stands for the version of an entry that its writer had seen, when they had seen none."""


@dataclass(frozen=True)
class Write:
    """One thing that a phone sends: an entry to add, or something to do to the entry or action `target`."""

    id: str
    op: str
    text: str = ""
    target: str = ""
    after: str = ""
    """What the writer had seen: for a new entry, the last public one; for an edit, its last change."""
    seen: str = ""
    """The last public entry when a new one was finished, where `after` is from when it was begun."""
    begun: int = 0
    """When a new entry was begun, in milliseconds by the server's clock; 0 if the phone does not say."""
    built_on: tuple[str, ...] = ()
    """The ids of the entries that were still unsent on the phone when this one was entered."""
    same: Mapping[str, bool] | None = None
    """Whether it is the same turn or bet as each entry that its writer was asked about. See `InDoubt`."""


def action_id(seat: Seat, write_id: str) -> str:
    """The id of a write's action. It starts with the seat, so that no phone can take another's id."""
    return f"{seat}.{write_id}"


def check_room(log: Log) -> None:
    """Refuse another entry if the log is full."""
    if len(log.rows) >= MAX_ENTRIES:
        raise OverLimit(msg("A hand can have at most {most:,} entries.", most=MAX_ENTRIES))


class Writer:
    """Works out which actions one write stands for, from the log of the seat that sent it."""

    def __init__(self, log: Log, write: Write, stored: Sequence[Action], may_overrule: bool) -> None:
        """Take the seat's log, and the hand's unfiltered actions, which are copied but never judged by."""
        assert log.header.me is not None
        self.log, self.seat, self.write = log, log.header.me, write
        self._stored, self._may_overrule = stored, may_overrule
        self.rules = log.game.rules
        self.action = Action(action_id(self.seat, write.id), "add", self.seat, audience=only((self.seat,)))
        """Every action starts as this seat's alone, and is then given its audience."""

    def actions(self) -> list[Action]:
        """The write's own action, with any that go with it. Raises Refused if it cannot be taken."""
        log, write = self.log, self.write
        if len(log.actions) >= MAX_ACTIONS:
            raise OverLimit(
                msg("A hand can be changed at most {most:,} times. Start the next one.", most=MAX_ACTIONS)
            )
        match write.op:
            case "add" | "insert":
                *notes, action = self._insert() if write.op == "insert" else self._add()
                return [*notes, action, *kept_out(log, action)]
            case "refill":
                return self._refill(self._row())
            case "was-asked":
                return answers_given(log, self.action, write.target, write.after)
            case "undo" | "redo":
                action = self._undo_or_redo(write.op)
                return [*undone_with(log, action), action]
            case "mark":
                check_mark(len(log.header.players), write.target, write.text)
                return [
                    replace(self.action, kind="mark", target=write.target, private=write.text, hidden=True)
                ]
            case "edit":
                action = self._edit(self._row(), stale_from=write.after)
            case "delete" | "doubt" | "trust":
                action = self._change(write.op)
            case "move":
                action = self._move()
            case "order":
                action = self._put_in_order(write.target, write.text)
            case "keep-first" | "keep-second" | "keep-both":
                action = self._settle(write.op)
            case _:
                raise Refused(msg("The app does not know that action. Reload the page."))
        return [*with_my_cards(log, action), action, *kept_out(log, action)]

    def _nothing_new(self, row: Row | None = None) -> Action:
        """An action that changes nothing. It is stored, so that the write cannot act if it comes again."""
        target = row.id if row else ""
        return replace(self.action, kind="same", target=target, hidden=True)

    def _like(self, model: Action, **fields: Any) -> Action:
        """This write's action with these fields, and as hidden as the action that it is about."""
        return replace(self.action, **fields).as_hidden_as(model)

    def _row(self) -> Row:
        """The entry that the write is about. Raises Refused if it is gone."""
        row = self.log.by_id.get(self.write.target)
        if row is None or not row.live:
            raise Refused(GONE)
        return row

    def _topic(self, row: Row) -> str:
        return self.rules.topic(self.log.entry(row.text))

    def _guard_ruling(self, topic: str) -> None:
        """Refuse anybody but the host an entry that overrules the result."""
        if topic == RULING and not self._may_overrule:
            raise Refused(msg("Only the host can overrule a result."))

    def _entry_before(self, row: Row | None) -> Any:
        """The written entry as it reads in front of a row, if this seat may enter it."""
        entry = self.log.entry(self.write.text)
        if self.seat not in self.rules.audience(entry, self.log.header):
            raise Refused(msg("You cannot see those cards, so you cannot enter them."))
        self._guard_ruling(self.rules.topic(entry))
        return self.log.game.notation.spell_out([*self.log.view_before(row).entries, entry])[-1]

    def _checked_before(self, row: Row | None) -> Action:
        """An action that carries the written entry, if the rules allow that in front of this row."""
        entry = self._entry_before(row)
        view = self.log.view_before(row)
        try:
            self.rules.check(view, entry)
        except Untimely:
            # Where turns are missing, it is the log that is behind, and this one must not be lost.
            unseen = self.write.op == "add" and self.write.after != self.log.last_public
            gaps = self.rules.standing(view.extended([entry])).skipped
            if not (any(gaps.values()) or (unseen and self.rules.topic(entry) == TURN)):
                raise
        return worded(self.log, self.action, entry)

    def _new(self, before: Row | None) -> Action:
        """An action that adds the written entry in front of a row, or at the end."""
        check_room(self.log)
        return replace(self._checked_before(before), before=before.id if before else "")

    def _twin(self, entry: Any) -> Row | None:
        """The row that already covers this sight of cards, if it is one that a hand has only once."""
        topic = self.rules.topic(entry)
        return next((row for row in self.log.rows if topic != TURN and self._topic(row) == topic), None)

    def _is_public_turn(self, entry: Any) -> bool:
        return self.rules.topic(entry) == TURN and self.rules.public(entry, self.log.header) is not None

    def _placed(self, placer: Placer, place: Place) -> list[Action]:
        """The actions for a public entry that is new, or a copy or another version of a logged turn."""
        log, entry = self.log, self._entry_before(placer.first_surely_later(place))
        row = placer.same_turn(place) if self._is_public_turn(entry) else None
        if row and placer.agrees_with(row):
            copy = self._copy_of(row)
            return [*map(placer.without_later(place, row).given_to, copy_noted(log, copy)), copy]
        if row:
            dispute = replace(
                worded(log, self.action, self._entry_before(row)), kind="dispute", target=row.id
            )
            return [placer.without_later(place, row).given_to(dispute)]
        check_room(log)
        if self.write.op == "add":
            place = placer.brought_forward(place, self.write.seen)
        # A turn is judged by what its phone knew. The hand may have ended since, and it must not be lost.
        self.rules.check(placer.known_view(place) if self._is_public_turn(entry) else log.view, entry)
        return [place.given_to(worded(log, self.action, entry))]

    def _copy_of(self, row: Row) -> Action:
        """The action for a turn that the log has already. All that a copy can add is its private part."""
        if not row.public.endswith(UNDECIDED):
            self.write = replace(self.write, text=self.write.text.removesuffix(UNDECIDED))
        again = worded(self.log, self.action, self._entry_before(row))
        if again.private == row.text and row.added.by != self.seat:
            # The same cards are stored again, to outlast an Undo on the other phone.
            return for_first_audience(row, replace(again, kind="edit", target=row.id, hidden=True))
        return self._edit(row, stale_from=UNSEEN) if again.private else self._nothing_new(row)

    def _anchor(self, row_id: str) -> Row | None:
        """The first public entry from this one on. A place is named by that, so that all can find it."""
        if row_id not in self.log.by_id:
            raise Refused(GONE)
        onward = self.log.places[self.log.place_of(self.log.by_id[row_id]) :]
        return next((row for row in onward if row.public and row.counts), None)

    def _counts_in_order(self) -> bool:
        """Whether the written entry is a public one, in a game where their order is the evidence."""
        entry = self.log.entry(self.write.text)
        return self.log.game.order_is_evidence and self.rules.public(entry, self.log.header) is not None

    def _in_order(self, anchor: Row | None) -> list[Action]:
        """The actions for such an entry, which counts only against the log as its phone had it."""
        entry, meanwhile = self._entry_before(None), Meanwhile(self.log, self.write.after, anchor)
        meanwhile.check_built_on([action_id(self.seat, each) for each in self.write.built_on])
        if twin := self._twin(entry):
            return self._again(twin)
        kind, row, opening = meanwhile.landing(entry, self.write.same)
        if opening:
            return self._opened_by(opening, row)
        if kind == "new" or row is None:
            return [self._new(row)]
        if kind == "copy":
            copy = self._copy_of(row)
            return [*copy_noted(self.log, copy), copy]
        return [replace(self._nothing_new(row), public=worded(self.log, self.action, entry).public)]

    def _opened_by(self, opening: Any, before: Row | None) -> list[Action]:
        """The actions that add an entry which begins a turn, and then the written one. Undo takes both."""
        text = self.log.game.notation.write(opening, self.log.unnamed)
        write = replace(self.write, id=f"{self.write.id}+opening", text=text)
        first = Writer(self.log, write, self._stored, self._may_overrule)._new(before)
        first = replace(first, follows=self.action.id)
        self.log = Log(self.log.header, (*self.log.actions.values(), first))
        return [first, self._new(before and self.log.by_id[before.id])]

    def _insert(self) -> list[Action]:
        """The actions for an entry that was sent to go in front of another."""
        if self._counts_in_order():
            return self._in_order(self._anchor(self.write.target))
        if twin := self._twin(self._entry_before(None)):
            return self._again(twin)
        target, entry = self.write.target, self.log.entry(self.write.text)
        # A phone may name a turn of its own that has since proved to be another phone's.
        named = self.log.event_of(target) or self.log.event_of(f"{target}+copy")
        anchor = self._anchor(named.id if named else target)
        if self.rules.public(entry, self.log.header) is None:
            return [self._new(anchor)]
        placer = Placer(self.log, entry)
        last = placer.next_after(self.log.last_public, 0)
        return self._placed(placer, placer.in_front_of(anchor, self.write.after) if anchor else last)

    def _add(self) -> list[Action]:
        """The actions for an entry that was sent as the next thing to happen."""
        if self._counts_in_order():
            return self._in_order(None)
        if twin := self._twin(self._entry_before(None)):
            return self._again(twin)
        write, entry = self.write, self.log.entry(self.write.text)
        if self.rules.public(entry, self.log.header) is None:
            return [self._new(None)]
        placer = Placer(self.log, entry)
        # A phone of release 1.0 sends no `seen`, and fills a gap by logging the turn late.
        late = not write.seen and write.after == self.log.last_public and self._is_public_turn(entry)
        if late and (following := placer.just_skipped()):
            return self._placed(placer, placer.in_front_of(following, ""))
        return self._placed(placer, placer.next_after(write.after, write.begun))

    def _again(self, twin: Row) -> list[Action]:
        """The actions for a sight of cards that the log has already, in the same words or in others."""
        edit = self._edit(twin, stale_from=UNSEEN)
        return [*copy_noted(self.log, edit), edit]

    def _put_in_order(self, first: str, second: str) -> Action:
        """The action by which the table says that one turn came before another."""
        earlier, later = self.log.event_of(first), self.log.event_of(second)
        order = self.log.turn_order
        if not (earlier and later) or order.leads_to(earlier, [later]) or order.leads_to(later, [earlier]):
            return self._nothing_new()  # Another phone has answered already.
        return replace(self.action, kind="order", target=later.id, after=earlier.id, audience=EVERYBODY)

    def _move(self) -> Action:
        """The action that moves an entry in front of the one that `text` names, or to the end."""
        row = self._row()
        self._guard_ruling(self._topic(row))
        anchor = self._anchor(self.write.text) if self.write.text else None
        return self._like(row.added, kind="move", target=row.id, before=anchor.id if anchor else "")

    def _edit(self, row: Row, stale_from: str) -> Action:
        """The action that rewords an entry; or a dispute, if another phone has changed it meanwhile.

        Three rules decide who sees it.
        1. An edit never moves an entry between hidden and public, nor a hidden one to other seats.
        2. Private details reach only those whom the rules allow and who were shown the entry's first
           details, and their writer. So changing who was asked does not show the faces to a third player.
        3. If the public part stays the same, the others do not learn that there was an edit at all.
        """
        self._guard_ruling(self._topic(row))
        new = replace(self._checked_before(row), kind="edit", target=row.id)
        if (new.private or new.public) == row.text:
            return self._nothing_new(None if self.write.op == "edit" else row)
        if new.hidden != row.added.hidden or (new.hidden and new.audience != row.added.audience):
            raise Refused(msg("That would change who can see this entry. Delete it, and enter the new one."))
        if (
            (twin := self._twin(self._entry_before(None)))
            and twin is not row
            and self._topic(twin) != self._topic(row)
        ):
            raise Refused(msg("The log already has an entry for those cards. Change that one."))
        only_details = new.public == row.public
        if only_details and not new.private:
            # Taking the faces away is a detail too, for those who had them.
            new = replace(new, private=new.public, audience=row.details[-1].audience)
        first_details = only_details and row.text == row.public
        crossed = stale_from not in ("", row.last.id) and row.last.by not in (self.seat, None)
        kind: Any = "dispute" if crossed and not first_details else "edit"
        return replace(for_first_audience(row, new), kind=kind, hidden=only_details)

    def _refill(self, cards: Row) -> list[Action]:
        """Redo the answers that came from these cards, once the cards read as `text`, if that is given."""
        cause = replace(self.action, kind="refill", target=cards.id, hidden=True)
        if self.write.text:
            cause = self._edit(cards, stale_from=self.write.after)
        edits = redoing(Log(self.log.header, (*self.log.actions.values(), cause)), cards.id, cause)
        return [*edits, cause if edits or self.write.text else self._nothing_new()]

    def _change(self, op: str) -> Action:
        """The action that deletes, doubts or trusts an entry."""
        row = self.log.by_id.get(self.write.target)
        if row and op == "delete" and not row.live:
            return self._nothing_new()
        row = self._row()
        self._guard_ruling(self._topic(row))
        return self._like(row.added, kind=op, target=row.id)

    def _undo_or_redo(self, op: str) -> Action:
        """The action that undoes or redoes the one that the write names, and never any other."""
        log = self.log
        named = log.actions.get(self.write.target)
        if named and named.by != self.seat and op == "undo" and log.stands(named):
            raise Refused(msg("Undo takes back only what this phone did. Change that entry in the log."))
        choices = log.undoable if op == "undo" else log.redoable
        action = next((each for each in choices if each.id == self.write.target), None)
        if action is None:
            return self._nothing_new()
        if row := self.log.by_id.get(action.target or action.id):
            self._guard_ruling(self._topic(row))
            if not row.live and action.kind in ("add", "delete") and self._twin(log.entry(row.text)):
                raise Refused(msg("Those cards have been entered again since. Change that entry instead."))
        return self._like(action, kind=op, target=action.id)

    def _settle(self, op: str) -> Action:
        """The action that settles a disagreement, by keeping one version or both."""
        if (held := self.log.by_id.get(self.write.target)) and held.rival:
            if op == "keep-both":
                both = replace(self.action, kind="order", target=held.id, after="", audience=EVERYBODY)
                return replace(both, settles=held.rival.id)
            wrong = held if op == "keep-first" else held.rival
            return self._like(wrong.added, kind="delete", target=wrong.id)
        if not any(dispute.id == self.write.target for dispute in self.log.disputes):
            return self._nothing_new()
        # The stored one, not this seat's copy: its private part must reach its own audience intact.
        second = next(each for each in self._stored if each.id == self.write.target)
        if op == "keep-first":
            return self._like(second, kind="dismiss", settles=second.id)
        first = self.log.by_id[second.target]
        self._guard_ruling(self._topic(first))
        kept = replace(second, id=self.action.id, by=self.seat, settles=second.id)
        # What this seat can see of it is enough to place it, and to check it.
        shown = self.log.actions[second.id]
        entry = self.log.entry(shown.private or shown.public)
        rival = first if first.live else self._twin(entry)
        if op == "keep-second" and rival:
            return replace(kept, kind="edit", target=rival.id, after=None, before="", begun=0)
        if rival and (second.hidden or self._topic(rival) != TURN):
            raise Refused(msg("Only one of these can be right."))
        if second.hidden:
            return replace(kept, kind="add", target="")
        # The entry's own phone has said what it came after, unless it was sent as a change to the first.
        return replace(kept, kind="add", target="", after=f"{second.after or ''} {first.id}".strip())
