"""Check my sheet: a pencilled sheet is copied onto a grid, and then asked about."""

from typing import Any

from flask import Blueprint, Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.cards import BY_CODE, GROUPS, JOKER, RUNS, SETS, Card, code, rank_of, suit_of
from companion.errors import Refused
from companion.games.mystery_hand import GAME, variants
from companion.games.mystery_hand.deduction.copied_sheet import (
    FACE_MARKS,
    JOKER_NAMES,
    CopiedSheet,
    beside_size,
)
from companion.games.protocol import Choice
from companion.jobs.slow_work import slow_work
from companion.log.marks import Claim, unnoticed, verdict
from companion.notation.names import initials
from companion.record import Header
from companion.tables import copied_sheets
from companion.tables.deduction_cache import deduce_fully
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.sight import NotSeated
from companion.tables.table import Check, Table
from companion.web import access, grid
from companion.wording import msg, say

blueprint = Blueprint("check", __name__, url_prefix="/check")


def _my_check(table_id: str) -> Table:
    """Gives the table that holds a check. Refuses if it is another phone's, or is not a check."""
    table = access.store().table(table_id)
    if table.person_with(access.phone()) is None:
        raise NotSeated
    copied_sheets.check_of(table)
    return table


def _to_sheet(table_id: str) -> ResponseReturnValue:
    return redirect(url_for("check.sheet", table_id=table_id), 303)


@blueprint.before_app_request
def _open_as_a_check() -> ResponseReturnValue | None:
    """Sends a check's play screen on to its sheet, since lists and rescue codes link as to any table."""
    if request.endpoint != "play.page" or not request.view_args:
        return None
    table = access.store().table(request.view_args["table_id"])
    return _to_sheet(table.id) if table.check and access.phone() in table.phones() else None


def _deals(players: int | None = None) -> list[Choice]:
    """Lists the variants that change the deal, for so many players or for any number."""
    return [each for each in GAME.variants if each.key in variants.DEALS and players in (None, *each.players)]


def _chosen_variants() -> list[str]:
    return [key for key in request.form.getlist("variant") if key]


@blueprint.get("")
def latest() -> str:
    """Shows this phone's latest check, or the form for a new one if it has none."""
    kept = (table for table in access.store().headings_of(access.phone()) if table.check)
    table = next(kept, None)
    return sheet(table.id) if table else new()


@blueprint.get("/new")
def new() -> str:
    return render_template("check/new.html", game=GAME, deals=_deals())


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    """Makes a check for the chosen number of players and deal."""
    chosen = _chosen_variants()
    try:
        header = copied_sheets.header_for(request.form.get("players", 0, type=int), chosen)
        table_id = access.new_table_id((header.players, chosen))
        table = new_table(table_id, access.phone(), header, Level.DEDUCTIONS)
        table.check = Check()
        access.add_tables([table])
    except Refused as error:
        page = render_template(
            "check/new.html", game=GAME, deals=_deals(), chosen=chosen, error=error.message
        )
        return page, 422
    return _to_sheet(table_id)


def _groups_from(card: Card) -> list[str]:
    """Names the run that starts at a card, or else the highest run of its suit, and the card's set."""
    run = [run for run in RUNS if suit_of(run.cards[0]) == suit_of(card) and run.cards[0] <= card][-1]
    return [run.code, SETS[rank_of(card)].code]


def _for_script(table: Table, header: Header) -> dict[str, Any]:
    """Gathers what the sheet's script needs."""
    return {
        "marks": copied_sheets.check_of(table).marks,
        "photographed": copied_sheets.photographed_marks(table),
        "faces": FACE_MARKS,
        "names": dict(zip(header.unnamed().players, header.players, strict=True)),
        "me": header.unnamed().players[header.me or 0],
        "groups": {code(card): _groups_from(card) for card in range(JOKER)},
        "labels": {group.code: say(group.label) for group in GROUPS},
    }


@blueprint.get("/<table_id>/")
def sheet(table_id: str) -> str:
    """Shows the grid onto which a pencilled sheet is copied."""
    table = _my_check(table_id)
    header = copied_sheets.header_of(table)
    return render_template(
        "check/page.html",
        table_id=table_id,
        header=header,
        initials=initials(header.players),
        entries=[GAME.text.tell(entry, header) for entry in copied_sheets.entries_of(table).entries],
        photographed=bool(copied_sheets.check_of(table).pages),
        deals=_deals(len(header.players)),
        jokers=JOKER_NAMES if variants.has_jokers(header) else (),
        beside=beside_size(header),
        set_aside=variants.owners_look(header),
        data=_for_script(table, header),
    )


@blueprint.post("/<table_id>/marks")
def marks(table_id: str) -> Response:
    """Saves the marks that were made and rubbed out, and answers with all that now stand."""
    with access.seated(table_id) as (table, _):
        copied_sheets.change_marks(table, request.form.getlist("made"), request.form.getlist("rubbed"))
    return jsonify(marks=copied_sheets.check_of(table).marks)


@blueprint.post("/<table_id>/rules")
def rules(table_id: str) -> ResponseReturnValue:
    """Saves whose sheet it is, and which deal it is for."""
    with access.seated(table_id) as (table, _):
        copied_sheets.change_rules(table, request.form.get("me", -1, type=int), _chosen_variants())
    return _to_sheet(table_id)


@blueprint.post("/<table_id>/delete")
def delete(table_id: str) -> ResponseReturnValue:
    access.store().delete(_my_check(table_id).id)
    return redirect(url_for("home.start"), 303)


def _drawer(name: str, table_id: str, copy: CopiedSheet, **values: Any) -> str:
    """Draws one of the check's drawers, giving it each line of the sheet as a sentence."""
    header = copy.view.header
    told = {line.number: GAME.text.tell(line.entry, header) for line in copy.view.lines}
    return render_template(
        f"check/{name}.html", table_id=table_id, copy=copy, header=header, told=told, **values
    )


def _conflict(table_id: str, copy: CopiedSheet) -> str:
    """Shows the marks that clash. A suspect is one without which all fit, as a lone wrong mark would be."""
    deduction, view = GAME.deduction, copy.view
    with slow_work():
        conflict = deduction.conflict(view)
        suspects = [number for number in conflict if deduction.fits(view.doubting({number}))]
    return _drawer("conflict", table_id, copy, conflict=conflict, suspects=suspects)


@blueprint.get("/<table_id>/answer")
def answer(table_id: str) -> str:
    """Shows what the sheet proves and what its owner has missed, or else the marks that clash."""
    copy = copied_sheets.sheet_of(_my_check(table_id))
    view = copy.view
    knowledge = deduce_fully(view).knowledge
    if knowledge is None:
        return _conflict(table_id, copy)
    return _drawer(
        "answer",
        table_id,
        copy,
        knowledge=knowledge,
        captions=GAME.text.CAPTIONS,
        cells=grid.cells(knowledge, view.header, GAME.text.CAPTIONS),
        unnoticed=unnoticed(
            copied_sheets.claims_on(view), knowledge, GAME.deduction.seen(view), view.header.me
        ),
    )


@blueprint.get("/<table_id>/claim")
def claim(table_id: str) -> str:
    """Offers the questions that can be put about a card or, given a place too, answers one."""
    copy = copied_sheets.sheet_of(_my_check(table_id))
    view, card = copy.view, BY_CODE.get(request.args.get("card", ""), JOKER)
    places = {"mystery": None, **{str(seat): seat for seat in view.header.seats}}
    place = request.args.get("place")
    if card == JOKER or place not in (None, *places):
        raise Refused(msg("That is not a card."))
    if place is None:
        return _drawer("questions", table_id, copy, card=card)
    knowledge, seat = deduce_fully(view).knowledge, places[place]
    if knowledge is None:
        return _conflict(table_id, copy)
    with slow_work():
        reason = GAME.deduction.why(view, card, seat)
    found = verdict(knowledge, Claim(card, seat, True))
    return _drawer("claim", table_id, copy, card=card, seat=seat, verdict=found, reason=reason)
