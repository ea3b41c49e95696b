"""The start page, help, the rules, sharing the app, and the backup."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from urllib.parse import urljoin

from flask import Blueprint, Response, abort, render_template, request, session
from werkzeug.urls import iri_to_uri

from companion.errors import Problem
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import TURN
from companion.storage.backup import copy_label, write_backup
from companion.storage.store_errors import NoSuchTable
from companion.tables.evening import standing_of
from companion.tables.seat_logs import log_for
from companion.tables.table import Table
from companion.web import access
from companion.web.response_headers import download
from companion.wording import Message, Text, all_of, counted, msg, msg_for
from companion.wording.dates import day_and_month

blueprint = Blueprint("home", __name__)


LOGS_READ = 20
"""The list says how a hand stands only for so many tables, since that means reading their logs."""


@dataclass(frozen=True)
class ListedTable:
    """A table as the start page lists it."""

    table_id: str
    title: Message
    players: tuple[str, ...]
    started: Text
    hands: int
    practice: bool
    copy: Message | None
    progress: Message | None


def _progress(table: Table) -> Message:
    """Says how a table's latest hand stands: who won, or how many turns it has had."""
    hand = table.hand()
    view = log_for(table, hand, None).view
    standing = standing_of(table, hand)
    if standing.winners:
        return msg("Won by {players}", players=all_of(map(view.header.player, standing.winners)))
    if hand.closed or standing.ended:
        return msg("Ended with no winner")
    rules = hand.game.rules
    turns = sum(rules.topic(each) == TURN and bool(rules.public(each, view.header)) for each in view.entries)
    return counted("{count} turn so far", "{count} turns so far", turns) if turns else msg("No turns yet")


def _listed(table: Table, with_log: bool) -> ListedTable:
    """Describes a table for the list. Only `with_log` does it read the log, to say how the hand stands."""
    hand, started = table.hand(), day_and_month(date.fromisoformat(table.started))
    if table.started_at:
        started = msg_for("a date and a time", "{day}, {time}", day=started, time=table.started_at)
    progress = None
    if with_log and not table.check:
        # One table that cannot be read must not hide the others.
        with suppress(NoSuchTable, Problem):
            progress = _progress(access.store().table(table.id))
    players = table.header(hand).players
    title = msg("Check my sheet") if table.check else hand.game.title
    return ListedTable(
        table.id, title, players, started, len(table.hands), bool(table.practice), copy_label(table), progress
    )


@blueprint.get("/")
def start() -> str:
    """Shows the start page, with this phone's tables."""
    headings = access.store().headings_of(access.phone())
    # A practice hand or a sheet must not push that evening's real table out of first place.
    headings.sort(key=lambda table: (table.started, not (table.practice or table.check)), reverse=True)
    tables = [_listed(table, at < LOGS_READ) for at, table in enumerate(headings)]
    session.modified = bool(session)  # Browsers drop a cookie that is not renewed.
    damaged = access.store().damaged_of(access.phone())
    return render_template("start/page.html", tables=tables, damaged=damaged, address=access.address())


@blueprint.get("/help")
def help_page() -> str:
    return render_template("start/help.html", address=access.address())


@blueprint.get("/share")
def share() -> str:
    """Shows the pocket edition's own address, which is the folder above the one that its pages are in."""
    if not access.edition().pocket:
        abort(404)
    return render_template("start/share.html", address=iri_to_uri(urljoin(request.url_root, "..")))


@blueprint.get("/rules")
def all_rules() -> str:
    return render_template("start/all_rules.html", games=map(game_named, GAME_KEYS))


@blueprint.get("/rules/<key>")
def rules(key: str) -> str:
    if key not in GAME_KEYS:
        abort(404)
    return render_template("start/rules.html", game=game_named(key))


@blueprint.get("/backup")
def backup() -> Response:
    """Downloads a backup of this phone's tables."""
    file = write_backup(access.store().one_by_one(access.phone()), access.phone())
    return download(file, f"companion-backup-{date.today()}.json", "application/json")
