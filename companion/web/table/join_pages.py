"""Getting a seat: by link, by short code, or by a code from the host's console."""

import hmac
from collections.abc import Callable
from contextlib import suppress
from zlib import crc32

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_htmx import make_response

from companion.errors import Refused
from companion.storage.rescue_codes import WhoseSeat, bare_code, rescue
from companion.tables.seating import ask_for_seat
from companion.tables.sight import places_at
from companion.web import access
from companion.web.guards.rate_limits import TooOften
from companion.wording import msg

blueprint = Blueprint("joining", __name__)

WRONG_CODES_A_MINUTE = 10
WRONG_CODES_A_MINUTE_IN_ALL = 60
WRONG_CODES_A_MINUTE_WHILE_BUSY = 2
"""Each address's limit after too many in all. Refusing everybody would let a stranger lock the door."""


def _by_code(template: str, onward: str, find: Callable[[str], str | None]) -> ResponseReturnValue:
    """Shows a form for a code, and sends the phone on to that code's table. Wrong codes are limited."""
    if request.method != "POST":
        return render_template(template)
    typed, limiter = request.form.get("code", ""), access.edition().limiter
    # By address, not by cookie, since a guesser can drop their cookies.
    mine, too_many = f"code {access.caller()}", msg("Too many wrong codes. Wait a minute, then try again.")
    busy = limiter.spent("codes") >= WRONG_CODES_A_MINUTE_IN_ALL
    try:
        limiter.spend(mine, WRONG_CODES_A_MINUTE_WHILE_BUSY if busy else WRONG_CODES_A_MINUTE, too_many)
        table_id = find(typed)
        if table_id is None:
            with suppress(TooOften):
                limiter.spend("codes", WRONG_CODES_A_MINUTE_IN_ALL, too_many)
            raise Refused(msg("No table has that code. Check it and try again."))
    except (Refused, TooOften) as error:
        status = 429 if isinstance(error, TooOften) else 422
        return render_template(template, code=typed, error=error.message), status
    limiter.refund(mine)
    return redirect(url_for(onward, table_id=table_id), 303)


@blueprint.route("/join", methods=["GET", "POST"])
def by_code() -> ResponseReturnValue:
    """Finds a table by its short code, and leads to its seats."""

    def find(typed: str) -> str | None:
        table = access.store().with_code(bare_code(typed))
        return table.id if table and not table.practice else None

    return _by_code("join/table_code.html", "joining.seats", find)


@blueprint.route("/rescue", methods=["GET", "POST"])
def by_console() -> ResponseReturnValue:
    """Gives a table back to its host, for a code from the console."""

    def find(typed: str) -> str | None:
        return rescue(access.store(), typed, access.phone(), "mine" in request.form, access.connected)

    try:
        return _by_code("join/console_code.html", "play.page", find)
    except WhoseSeat as question:
        return render_template("join/whose_seat.html", name=question.name, code=request.form["code"])


def _network(table_id: str) -> str:
    """Gives a digest of the caller's network, so that the address itself is not stored."""
    return hmac.digest(
        access.store().signing_key.encode(), f"{table_id} {access.caller()}".encode(), "sha256"
    )[:6].hex()


@blueprint.route("/t/<table_id>/join", methods=["GET", "POST"])
def seats(table_id: str) -> ResponseReturnValue:
    """Lets anybody with the link see the names, ask for a seat and wait for the answer, and nothing more."""
    phone = access.phone()
    if request.method == "POST":
        with access.store().changing(table_id) as table:
            if "cancel" in request.form:
                table.knocks = [knock for knock in table.knocks if knock.phone != phone]
            elif access.first_sending(table):
                ask_for_seat(table, phone, request.form.get("person", type=int), _network(table_id))
                access.hear(table_id)
        return redirect(url_for("joining.seats", table_id=table_id), 303)
    table = access.store().table(table_id)
    waiting, seated = any(knock.phone == phone for knock in table.knocks), phone in table.phones()
    places, why = places_at(table), table.turned_away.get(phone)
    stamp = f"{crc32(repr((places, waiting, why, table.hand().game_key)).encode()):x}"
    if access.htmx:
        changed = request.args["stamp"] != stamp if "stamp" in request.args else not waiting
        polled: ResponseReturnValue = make_response("", 204, refresh=seated or changed)
        return polled
    if seated:
        return redirect(url_for("play.page", table_id=table_id), 303)
    return render_template(
        "join/seats.html",
        table_id=table_id,
        title=table.hand().game.title,
        places=places,
        waiting=waiting,
        why=why.message if why else None,
        stamp=stamp,
    )
