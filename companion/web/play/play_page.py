"""The play screen: the page, its polls and its writes."""

import time
from collections.abc import Mapping

from flask import Blueprint, Response, after_this_request, jsonify, render_template, request
from flask.typing import ResponseReturnValue

from companion.errors import NotAllowed, Refused, Unreadable
from companion.log.writes import Write
from companion.tables import old_sheets, practice
from companion.tables.copied_sheets import write_on_sheet
from companion.tables.scores import scoreboard
from companion.tables.sight import Sight
from companion.tables.writing import record_write
from companion.web import access, held_polls
from companion.web.play.board import Board
from companion.web.play.borrowing import place_for_details
from companion.web.play.log_sentences import own_lines, redoings
from companion.wording import msg, say

blueprint = Blueprint("play", __name__, url_prefix="/t/<table_id>")


def _board(sight: Sight) -> Board:
    """Makes the board for a sight, with the tab and the patience that the request asks for."""
    previous = None
    if sight.number > 1 and not sight.table.practice and not sight.lender:
        table = access.store().table(sight.table_id)
        earlier = [hand.key for hand in table.hands if hand.key < sight.hand]
        previous = access.sight_at(table, earlier[-1]) if earlier else None
    sent = request.values
    # A page that has yet to see the hand end is shown its result first.
    tab = "result" if sight.over and sent.get("playing") else sent.get("tab", "result")
    return Board(sight, tab, "patient" in request.args, previous)


def _render(template: str, board: Board) -> str:
    """Draws a template of the play screen, adding the score and the invitation where it shows them."""
    sight = board.sight
    values: dict[str, object] = {"redoings": redoings(sight), "own_lines": own_lines(sight)}
    if sight.seat is None or not board.tabs:
        values["scores"] = scoreboard(access.store().table(sight.table_id), sight.person)[0]
    if sight.seat is None:
        values.update(link=access.join_link(sight.table_id), address=access.address())
    return render_template(template, board=board, sight=sight, **values)


@blueprint.get("/")
def page(table_id: str) -> str:
    """Shows the whole play screen."""
    return _render("play/page.html", _board(access.sight(table_id)))


@blueprint.get("/board")
def board(table_id: str) -> ResponseReturnValue:
    """Answers a poll for the board. A `patient` request always gets one, with its slow deductions done."""

    def stamp() -> str:
        return _board(access.sight(table_id)).stamp

    def draw() -> str:
        return _render("play/board.html", _board(access.sight(table_id)))

    return draw() if "patient" in request.args else held_polls.answer(table_id, stamp, draw)


def _begun(ago: int | None) -> int:
    """Turns a write's age into a time by this clock, so that no phone's clock need be right. 0 if unknown."""
    now = time.time_ns() // 10**6
    return now - ago if ago is not None and 0 <= ago < now else 0


def _answers(form: Mapping[str, str]) -> dict[str, bool] | None:
    """Reads which logged entries a write is the same as, and which not. A released phone sends neither."""
    if "apart_from" not in form:
        return None
    same, apart = form.get("same_as", "").split(), form["apart_from"].split()
    return dict.fromkeys(same, True) | dict.fromkeys(apart, False)


@blueprint.post("/write")
def write(table_id: str) -> str:
    """Saves one entry, or one change to the log, and answers with the new board once it is on disk."""
    with access.seated(table_id) as (table, person):
        form = access.write_form(table)
        op, text, target, after, seen = (
            form.get(name, "") for name in ("op", "text", "target", "after", "seen")
        )
        begun, built_on = _begun(form.get("ago", type=int)), tuple(form.get("built_on", "").split())
        sent = Write(access.write_id(), op, text, target, after, seen, begun, built_on, _answers(form))
        hand = table.hand(access.hand_key())
        seat = hand.seat_of(person)
        if seat is None or form.get("seat", seat, type=int) != seat:
            raise Refused(msg("That was entered for a seat that this phone does not hold in this hand."))
        try:
            if table.check and op == old_sheets.UNSENT:
                old_sheets.take_unsent_marks(table, sent)
            elif table.check:
                write_on_sheet(table, hand, seat, sent)
            elif table.practice:
                practice.play(table, hand, seat, sent)
            else:
                record_write(table, hand, seat, sent, access.borrower(table) is not None)
        except Unreadable as error:
            raise Refused(error.fault) from None  # Nobody typed this line, so an example would not help.

    @after_this_request
    def receipt(response: Response) -> Response:
        # Sent even if the board then fails, so that the phone can go on to its next write, such as an undo.
        response.headers["X-Saved"] = sent.id
        return response

    # A write for an earlier hand may arrive late; the page shows the hand that it is on.
    showing = form.get("showing", type=int)
    return _render("play/board.html", _board(access.sight_at(access.store().table(table_id), showing)))


@blueprint.get("/hint")
def hint(table_id: str) -> Response:
    """Gives the game's hint about an entry that is still being tapped in, if it has one."""
    sight = access.sight(table_id)
    sight.require("notebook")
    return Response(
        say(sight.game.keypad.hint(sight.view, request.args.get("draft", "")) or ""), mimetype="text/plain"
    )


@blueprint.get("/entry/<entry_id>/keypad")
def keypad_at(table_id: str, entry_id: str) -> Response:
    """Gives the position as it stood before an entry, to enter that one again or to put another in front."""
    sight = access.sight(table_id)
    sight.require("notebook")
    row = sight.log.by_id.get(entry_id)
    if row is None or not row.live or sight.seat is None:
        raise NotAllowed(msg("That entry is not in your log."))
    view = sight.log.view_before(row)
    keypad = sight.game.keypad
    if request.args.get("op") == "edit":
        entry = sight.view.lines[len(view.lines)].entry
        start = place_for_details(sight, view, entry) if sight.lender else keypad.reopen(view, entry)
        return jsonify(op="edit", after=row.last.id, position=keypad.position(view), start=start)
    after = next((each.id for each in reversed(sight.log.rows[: len(view.lines)]) if each.public), "")
    return jsonify(op="insert", after=after, position=keypad.position(view))
