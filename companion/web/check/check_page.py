"""Check my sheet: starting a sheet, and setting it up. The sheet itself is copied on the play screen."""

from collections.abc import Iterable
from dataclasses import replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import Refused
from companion.games.mystery_hand import GAME, variants
from companion.games.mystery_hand.entries import Holds
from companion.games.protocol import Choice
from companion.record import Header
from companion.tables import copied_sheets
from companion.tables.sight import Sight
from companion.web import access
from companion.web.table.last_players import last_players
from companion.wording import Message, msg

blueprint = Blueprint("check", __name__, url_prefix="/check")

_OFFERED = variants.DEALS | {variants.GUESSING, variants.JOKERS_FOR_EVERYONE}


def _to_sheet(table_id: str) -> ResponseReturnValue:
    return redirect(url_for("play.page", table_id=table_id), 303)


def _my_sheet(table_id: str) -> Sight:
    """Gives this phone's sight of a sheet. Refuses if it is another phone's, or is a real table."""
    sight = access.sight(table_id)
    copied_sheets.check_of(access.store().table(table_id))
    return sight


def _choices(players: int | None = None) -> dict[str, list[Choice]]:
    """Lists the deals, and the other rules that change what is proved, for so many players or any number."""
    fitting = [each for each in (*GAME.variants, *GAME.options) if players in (None, *each.players)]
    deals = [each for each in fitting if each.key in variants.DEALS]
    return {"deals": deals, "rules": [each for each in fitting if each.key in _OFFERED - variants.DEALS]}


def _with_rules(header: Header, keys: Iterable[str]) -> Header:
    """Gives the header with these of the rules that the forms offer. It keeps any others."""
    chosen = (header.variants | header.options) - _OFFERED | _OFFERED.intersection(keys)
    options = chosen & {each.key for each in GAME.options}
    return replace(header, variants=chosen - options, options=options)


def _typed(header: Header) -> Header:
    """Gives a sheet's header as the set-up form has it."""
    header = replace(header, players=tuple(request.form.getlist("name")), me=request.form.get("me", type=int))
    return _with_rules(header, request.form.getlist("variant"))


def _known_players() -> Header | None:
    """Gives a sheet's header for the players at this phone's last table, if it had a seat among them."""
    last = last_players()
    if last is None or last.header.me is None or len(last.header.players) not in GAME.players:
        return None
    header = copied_sheets.lettered(len(last.header.players))
    return replace(header, players=last.header.players, me=last.header.me)


@blueprint.app_template_global()
def incomplete_hand(sight: Sight) -> Message | None:
    """Notes how much of my hand a sheet has, unless that is all of it."""
    view, size = sight.view, variants.hand_size(sight.header)
    held = sum(seat == sight.seat for seat in GAME.deduction.seen(view).holders.values())
    if held >= size or any(isinstance(line.entry, Holds) and not line.doubted for line in view.lines):
        return None
    note = msg("Your hand is not complete: {held} of {size} cards. With all of it, more can be proved.")
    return note.given(held=held, size=size)


@blueprint.get("")
def latest() -> ResponseReturnValue:
    """Leads to this phone's latest sheet, or to the form for a new one if it has none."""
    table = next((each for each in access.store().headings_of(access.phone()) if each.check), None)
    return _to_sheet(table.id) if table else redirect(url_for("check.new"), 303)


@blueprint.get("/<table_id>/")
def old_link(table_id: str) -> ResponseReturnValue:
    """Leads on from the address that a sheet had in earlier releases."""
    return _to_sheet(table_id)


@blueprint.get("/new")
def new(error: Refused | None = None) -> str:
    """Shows the two ways to begin: a photo, or who is playing."""
    values = {
        "game": GAME,
        "known": _known_players(),
        "chosen": request.form.getlist("variant"),
        **_choices(),
    }
    return render_template("check/new.html", error=error and error.message, **values)


@blueprint.post("/new")
def start() -> ResponseReturnValue:
    """Makes a sheet for the players whom the phone knows, or for so many lettered ones."""
    try:
        known = _known_players() if "known" in request.form else None
        header = known or copied_sheets.lettered(request.form.get("players", 0, type=int))
        header = _with_rules(header, request.form.getlist("variant"))
        table_id = access.new_table_id((header.players, sorted(header.variants | header.options)))
        access.add_tables([copied_sheets.new_sheet(table_id, access.phone(), header)])
    except Refused as error:
        return new(error), 422
    return _to_sheet(table_id)


@blueprint.get("/<table_id>/set-up")
def set_up(table_id: str, error: Refused | None = None) -> str:
    """Shows the sheet's players and deal, or else what was typed for them and why it was refused."""
    sight = _my_sheet(table_id)
    retyped = error and len(request.form.getlist("name")) == len(sight.header.players)
    header = _typed(sight.header) if retyped else sight.header
    values = {"sight": sight, "header": header, **_choices(len(header.players))}
    return render_template("check/set_up.html", error=error and error.message, **values)


@blueprint.post("/<table_id>/set-up")
def change(table_id: str) -> ResponseReturnValue:
    """Saves the players' names, whose sheet it is, and its deal."""
    try:
        with access.seated(table_id) as (table, _):
            copied_sheets.change_set_up(table, _typed(table.header(table.hand())))
    except Refused as error:
        return set_up(table_id, error), 422
    return _to_sheet(table_id)


@blueprint.post("/<table_id>/answers")
def answers(table_id: str) -> ResponseReturnValue:
    """Shows all that the sheet proves, or hides that again."""
    with access.seated(table_id) as (table, _):
        copied_sheets.show_answers(table, "shown" in request.form)
    return _to_sheet(table_id)


@blueprint.post("/<table_id>/delete")
def delete(table_id: str) -> ResponseReturnValue:
    access.store().delete(_my_sheet(table_id).table_id)
    return redirect(url_for("home.start"), 303)
