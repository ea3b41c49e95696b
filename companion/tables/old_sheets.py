"""Opens a sheet that was stored with version 2 of the database or the backup, before a sheet had a log.

It was a list of pen marks in record notation: `P2 lacks 7H`, `P3 has 2 of set 5`, `ruled in: KS`. Two kinds
had no line in a record: `beside 9S` lay face up or was set aside by me, and `mine JK1` was my joker.
What was ruled in or out becomes a pencil mark, and all the rest becomes entries.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from companion.cards import BY_CODE, DECK, JOKER, code
from companion.errors import Refused
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Entry, FaceUp, Holds, Knows, SetsAside
from companion.games.mystery_hand.variants import face_up_size, hand_size, has_jokers, owners_look
from companion.games.records import read_entry
from companion.log.actions import FROM_A_PHOTO, Action
from companion.log.audience import EVERYBODY, only
from companion.log.entry_wording import worded
from companion.log.marks import IN, OUT
from companion.log.writes import Write, action_id
from companion.plumbing.json_values import from_plain
from companion.record import Header
from companion.tables.copied_sheets import check_of, give_to, own_log, show_answers
from companion.tables.table import Table
from companion.wording import msg

UNSENT = "old-marks"
"""The write that brings the pen marks which were still waiting on a phone."""

_MOST_MARKS = 1000
_NOT_A_MARK = msg("That is not a mark on a sheet.")
_BESIDE = {f"beside {name}": BY_CODE[name[:2]] for name in (*map(code, DECK), "JK1", "JK2")}
_MY_JOKERS = ("mine JK1", "mine JK2")
_CLAIMS = {f"ruled {word}: {code(card)}": (code(card), word) for card in DECK for word in (IN, OUT)}


def _beside(header: Header, marks: Sequence[str]) -> list[Entry]:
    """The cards that lie in nobody's hand, as their pile. Until that is whole, they are only ruled out."""
    me, size = header.me or 0, 4 if owners_look(header) else face_up_size(header)
    cards = sorted(_BESIDE[mark] for mark in marks if mark in _BESIDE)
    cards = [card for card in cards if card != JOKER or has_jokers(header)]
    if size and len(cards) == size:
        return [SetsAside(me, tuple(cards)) if owners_look(header) else FaceUp(tuple(cards))]
    return [Knows(me, None, (card,), "none") for card in cards if card != JOKER]


def _seen(header: Header, marks: Sequence[str]) -> list[Entry]:
    """The entries that the marks stand for. My own cards make one, if they are all there."""
    me = header.me or 0
    lines = (mark for mark in marks if not (mark in _BESIDE or mark in _MY_JOKERS or mark in _CLAIMS))
    read = [read_entry(GAME, header.unnamed(), line) for line in lines]
    facts = [each for each in read if isinstance(each, Knows) and each.writer == me]
    if len(facts) < len(read) or len(marks) > _MOST_MARKS:
        raise Refused(_NOT_A_MARK)
    mine = [fact for fact in facts if (fact.holder, fact.extent) == (me, "all")]
    hand = sorted({card for fact in mine for card in fact.cards})
    hand += [JOKER for mark in _MY_JOKERS if mark in marks and has_jokers(header)]
    if len(hand) != hand_size(header):
        return [*_beside(header, marks), *facts]
    return [Holds(me, tuple(hand)), *_beside(header, marks), *(fact for fact in facts if fact not in mine)]


def _log_the_change(table: Table, before: Sequence[str], after: Sequence[str], name: str) -> None:
    """Log what differs between two lists of pen marks, as actions whose ids begin with this name."""
    log = own_log(table)
    was, now, me = _seen(log.header, before), _seen(log.header, after), log.header.me or 0
    there = {log.entry(row.text): row for row in log.rows}
    model = Action("", "add", None, audience=EVERYBODY)
    gone = (there[entry] for entry in was if entry not in now and entry in there)
    actions = [replace(model, kind="delete", target=row.id).as_hidden_as(row.added) for row in gone]
    actions += [worded(log, model, entry) for entry in now if entry not in was and entry not in there]
    marks = {_CLAIMS[mark][0]: "" for mark in before if mark in _CLAIMS and mark not in after}
    marks |= dict(_CLAIMS[mark] for mark in after if mark in _CLAIMS and mark not in before)
    pencil = Action("", "mark", me, audience=only((me,)), hidden=True)
    actions += [replace(pencil, target=card, private=mark) for card, mark in marks.items()]
    table.append(table.hand(), *(replace(each, id=f"{name}+{at}") for at, each in enumerate(actions)))


def open_old_sheet(table: Table) -> None:
    """Put a stored sheet's photo and pen marks into its log."""
    check = check_of(table)
    give_to(table, check.me)
    show_answers(table, False)
    log = own_log(table)
    for at, line in enumerate(check.entries):
        added = Action(f"old{FROM_A_PHOTO}{at}", "add", None, audience=EVERYBODY)
        table.append(table.hand(), worded(log, added, read_entry(GAME, log.header.unnamed(), line)))
    check.me, check.entries = 0, []
    _log_the_change(table, (), check.marks, "old")


def take_unsent_marks(table: Table, write: Write) -> None:
    """Log the pen marks that a phone had made or rubbed out. The write's text is JSON: `{mark: made}`."""
    check, log = check_of(table), own_log(table)
    try:
        made = from_plain(dict[str, bool], json.loads(write.text))
    except (TypeError, ValueError, RecursionError):
        raise Refused(_NOT_A_MARK) from None
    name = action_id(log.header.me or 0, write.id)
    if f"{name}+0" not in log.actions:
        marks = [mark for mark in dict.fromkeys((*check.marks, *made)) if made.get(mark, True)]
        _log_the_change(table, check.marks, marks, name)
        check.marks = marks
