"""Practice hands: a referee holds the cards, and computer players take their turns one at a time."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from companion.errors import Refused
from companion.games.protocol import Referee
from companion.record import MAX_ENTRIES, Record, Seat
from companion.tables.log import Log, log_for, whole_log
from companion.tables.table import Action, Hand, Table
from companion.tables.writing import Scribe, Write, action_id, worded

COMPUTER_NAMES = ("Ada", "Blaise", "Kurt")


def _unnamed(log: Log) -> Record[Any]:
    return Record(log.header.unnamed(), log.view.lines)


def _referee(table: Table, hand: Hand) -> Referee[Any]:
    return hand.game.referee(table.header(hand).unnamed(), hand.seed or 0)


def _log_entries(table: Table, hand: Hand, first: Action, entries: Sequence[Any]) -> None:
    log = Log(table.header(hand), ())
    follows = first.follows if first.by is None else first.id
    for index, entry in enumerate(entries):
        action = Action(f"{first.id}+{index}", "add", None, follows=follows) if index else first
        table.append(hand, worded(log, action, entry))


def deal(table: Table, hand: Hand) -> None:
    hand.seed = secrets.randbits(48)
    _log_entries(table, hand, Action("deal", "add", None), _referee(table, hand).opening())


def play(table: Table, hand: Hand, seat: Seat, write: Write) -> None:
    """My move, a computer's (`step`), or undo and redo. The referee makes no slips, so nothing is mended."""
    if write.op in ("undo", "redo"):
        return Scribe(table, hand, seat, write).record()
    whole = whole_log(table, hand)
    action = Action(action_id(seat, write.id), "add", seat)
    if action.id in whole.actions:
        return None
    if len(whole.rows) >= MAX_ENTRIES:
        raise Refused(f"A hand can have at most {MAX_ENTRIES:,} entries.")
    standing = hand.game.rules.standing(whole.view)
    if write.op == "step":
        if standing.turn is None or standing.turn == seat or write.after != whole.last_public:
            return None
        rng = Random(f"{hand.seed} {len(whole.rows)}")
        view = _unnamed(log_for(table, hand, standing.turn))
        move = hand.game.coach.play(view, table.practice == "strong", rng)
        action = replace(action, by=None, follows=whole.undoable[0].id if whole.undoable else "")
    elif write.op != "add":
        raise Refused("In practice the app holds the cards, so the log cannot be changed. Use Undo.")
    elif seat not in (standing.turn, standing.deciding) or write.text.split()[:1] != [
        whole.unnamed.players[seat]
    ]:
        raise Refused("It is not your turn.")
    else:
        move = write.text
    return _log_entries(table, hand, action, _referee(table, hand).answer(_unnamed(whole), move))
