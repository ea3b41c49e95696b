"""The start page, and the ways to bring games in and take them away."""

from dataclasses import dataclass
from datetime import date

from flask import Blueprint, Response, abort, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from companion.games import GAME_KEYS, game_named
from companion.record import Header
from companion.tables.backup import copy_label, write_backup
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.practice import COMPUTER_NAMES
from companion.tables.table import Strength, Table
from companion.web import access
from companion.web.response_headers import download
from companion.wording import Message, msg, msg_for, say
from companion.wording.dates import day_and_month

blueprint = Blueprint("home", __name__)


@dataclass(frozen=True)
class Listed:
    table_id: str
    title: Message
    players: tuple[str, ...]
    started: Message
    hands: int
    practice: bool
    copy: Message | None


def _listed(table: Table) -> Listed:
    hand = table.hand()
    started = day_and_month(date.fromisoformat(table.started))
    title = msg("Check my sheet") if table.check else hand.game.title
    return Listed(
        table.id,
        title,
        table.header(hand).players,
        started,
        len(table.hands),
        bool(table.practice),
        copy_label(table),
    )


@blueprint.get("/")
def start() -> str:
    tables = [_listed(table) for table in access.store().headings_of(access.phone())]
    session.modified = bool(session)  # Browsers drop a cookie that is not renewed.
    games = [game_named(key) for key in GAME_KEYS]
    damaged = access.store().damaged_of(access.phone())
    return render_template(
        "start/page.html", tables=tables, damaged=damaged, games=games, address=access.address()
    )


@blueprint.get("/help")
def help_page() -> str:
    return render_template("start/help.html", address=access.address())


@blueprint.get("/rules/<key>")
def rules(key: str) -> str:
    if key not in GAME_KEYS:
        abort(404)
    return render_template("start/rules.html", game=game_named(key))


@blueprint.post("/practice")
def practice() -> ResponseReturnValue:
    key, _, strength = request.form.get("deal", "").partition(" ")
    # A name is stored, so it stays in the language in which the table was started.
    names = (say(msg_for("a name for whoever is practising", "Guest")), *COMPUTER_NAMES)
    header = Header(game_named(key).key, names, dealer=len(names) - 1, me=0)
    table_id = access.new_table_id((key, strength))
    against: Strength = "strong" if strength == "strong" else "easy"
    access.add_tables(new_table(table_id, access.phone(), header, Level.COACH, against))
    return redirect(url_for("play.page", table_id=table_id), 303)


@blueprint.get("/backup")
def backup() -> Response:
    text = write_backup(access.store().tables_of(access.phone()), access.phone())
    return download(text, f"companion-backup-{date.today()}.json", "application/json")
