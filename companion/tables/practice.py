"""Practice hands: a referee holds the cards, and computer players take their turns one at a time."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from companion.errors import Illegal, Refused
from companion.games.protocol import AnyGame, Referee
from companion.games.records import read_move
from companion.jobs.budget import SECOND, attempt
from companion.jobs.slow_work import slow_work
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.log.entry_wording import worded
from companion.log.replay import Log
from companion.log.writes import Write, action_id, check_room
from companion.record import Record, Seat
from companion.tables.seat_logs import log_for, whole_log
from companion.tables.table import Hand, Table
from companion.tables.writing import CLOSED, record_write
from companion.wording import msg

COMPUTER_NAMES = ("Ada", "Blaise", "Kurt", "Emmy", "Hedy", "Niels", "Rosa", "Carl", "Sofia")
STRONG_WORK = 3 * SECOND
GUIDED_SEED = 2**48
"""The deal of a guided hand, which is known by it. No random seed is so large."""


def _unnamed(log: Log) -> Record[Any]:
    """A log's view with seat words for names, as the referee and the computer players take it."""
    return Record(log.header.unnamed(), log.view.lines)


def _referee(table: Table, hand: Hand) -> Referee[Any, Any]:
    return hand.game.need_referee()(table.header(hand).unnamed(), hand.seed or 0)


def _log_entries(table: Table, hand: Hand, first: Action, entries: Sequence[Any]) -> None:
    """Append the referee's entries, so that one Undo takes back all of them with the first."""
    log = Log(table.header(hand), ())
    follows = first.follows if first.by is None else first.id
    for index, entry in enumerate(entries):
        action = (
            Action(f"{first.id}+{index}", "add", None, audience=EVERYBODY, follows=follows)
            if index
            else first
        )
        table.append(hand, worded(log, action, entry))


def deal(table: Table, hand: Hand, seed: int | None = None) -> None:
    """Have the referee deal a practice hand, from a random seed unless one is given."""
    hand.seed = secrets.randbits(48) if seed is None else seed
    _log_entries(
        table, hand, Action("deal", "add", None, audience=EVERYBODY), _referee(table, hand).opening()
    )


def guide(table: Table) -> None:
    """Deal the first hand of a new table again, as the guided one."""
    table.actions.clear()
    deal(table, table.hand(), GUIDED_SEED)


def computer_move(game: AnyGame, view: Record[Any], strong: bool, rng: Random) -> Any:
    """Choose a computer player's move. A strong one that runs out of work moves as an easy one would."""
    with slow_work():
        if strong:
            with attempt(STRONG_WORK):
                return game.need_coach().play(view, True, rng)
        return game.need_coach().play(view, False, rng)


def play(table: Table, hand: Hand, seat: Seat, write: Write) -> None:
    """Record a write in practice: my move, a computer's (`step`), a mark, an undo or a redo."""
    if write.op in ("undo", "redo", "mark"):
        return record_write(table, hand, seat, write)
    whole = whole_log(table, hand)
    action = Action(action_id(seat, write.id), "add", seat, audience=EVERYBODY)
    if action.id in whole.actions:
        return None
    if hand.closed and write.op == "step":
        return None
    if hand.closed:
        raise Refused(CLOSED)
    check_room(whole)
    standing = hand.game.rules.standing(whole.view)
    if write.op == "step":
        if standing.turn is None or standing.turn == seat or write.after != whole.last_public:
            return None
        rng = Random(f"{hand.seed} {len(whole.rows)}")
        view = _unnamed(log_for(table, hand, standing.turn))
        move = computer_move(hand.game, view, table.practice == "strong", rng)
        my_moves = (each.id for each in log_for(table, hand, seat).undoable if each.kind == "add")
        action = replace(action, by=None, follows=next(my_moves, ""))
    elif write.op != "add":
        raise Refused(msg("In practice the app holds the cards, so the log cannot be changed. Use Undo."))
    elif seat not in (standing.turn, standing.deciding) or write.text.split()[:1] != [
        whole.unnamed.players[seat]
    ]:
        raise Illegal(msg("It is not your turn."))
    else:
        move = read_move(hand.game, whole.unnamed, write.text)
    return _log_entries(table, hand, action, _referee(table, hand).answer(_unnamed(whole), move))
