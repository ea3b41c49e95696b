"""Errors as a player meets them: a sentence for a tap, and a page for a visit."""

import json
from functools import partial
from types import TracebackType

from flask import Flask, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_htmx import make_response
from werkzeug.exceptions import HTTPException

from companion.errors import NotAllowed, OutOfWork, Problem, Refused
from companion.jobs.slow_work import Busy
from companion.log.crossed_entries import InDoubt
from companion.storage import backup
from companion.storage.store_errors import NoSuchTable, StoreError
from companion.tables.lending import Covered
from companion.tables.sight import NotSeated
from companion.web import access
from companion.web.guards.rate_limits import TooOften
from companion.web.guards.request_guards import UnknownHost
from companion.wording import Text, msg, say

_STATUSES = {UnknownHost: 400, NotAllowed: 403, Refused: 422, OutOfWork: 422, TooOften: 429, StoreError: 507}
_BY_STATUS = {
    404: msg("There is no such page."),
    405: msg("The method is not allowed for the requested URL."),
    413: msg(
        "That is too large. A record can be 1 MB, and a backup {most} MB.", most=backup.MAX_BYTES // 10**6
    ),
    500: msg("Something went wrong in the app. What was saved before is safe."),
}
_NOT_UNDERSTOOD = msg("The browser (or proxy) sent a request that this server could not understand.")


def _answer(message: Text, status: int, onward: str = "", gone: str | None = None) -> Response:
    """Reports an error as plain text to a script, or as a page to a visit.

    `onward` is where to go next, and `gone` is the id of a table that was not found.
    """
    response: Response
    if access.htmx:
        response = make_response(Response(say(message), status, mimetype="text/plain"), redirect=onward)
    else:
        page = render_template("problem.html", message=message, onward=onward, gone=gone, status=status)
        response = make_response(page, status)
    return response


def _problem(status: int, error: Problem) -> Response:
    return _answer(error.message, status)


def _in_doubt(error: InDoubt) -> Response:
    """Refuses an entry for now, and tells questions.js what to ask its writer."""
    response = _answer(error.message, 422)
    response.headers["X-Question"] = json.dumps({"asks": error.asks, "entry": error.entry_id})
    return response


def _not_seated(error: NotSeated) -> Response:
    """Refuses a phone that has no seat, and points it to the page where it can ask for one."""
    table_id = (request.view_args or {}).get("table_id")
    onward = url_for("joining.seats", table_id=table_id) if table_id and not access.edition().pocket else ""
    return _answer(error.message, 403, onward)


def _covered(error: Covered) -> ResponseReturnValue:
    """Sends a page that was left open to the cover. It is no refusal, so an owner's waiting entry is kept."""
    cover = url_for("lending.who", table_id=(request.view_args or {})["table_id"])
    return _answer(error.message, 409, cover) if access.htmx else redirect(cover, 303)


def _no_such_table(_: NoSuchTable) -> Response:
    """Says that a table is gone. A page that still shows it is sent here too, so that it takes no more."""
    table_id = (request.view_args or {}).get("table_id")
    onward = url_for("play.page", table_id=table_id) if table_id and access.htmx else ""
    return _answer(msg("There is no such table. It may have been deleted."), 404, onward, gone=table_id)


def _http(error: HTTPException) -> Response:
    """Puts one of Flask's own errors into the app's words."""
    status = error.code or 500
    return _answer(_BY_STATUS.get(status, _NOT_UNDERSTOOD), status)


def install(app: Flask) -> None:
    """Gives each kind of error its status and wording, and keeps tables' links out of the error log."""
    busy = msg("The app is busy with other tables. Try again in a moment.")
    for kind, status in _STATUSES.items():
        app.register_error_handler(kind, partial(_problem, status))
    app.register_error_handler(InDoubt, _in_doubt)
    app.register_error_handler(NotSeated, _not_seated)
    app.register_error_handler(Covered, _covered)
    app.register_error_handler(NoSuchTable, _no_such_table)
    app.register_error_handler(Busy, lambda _: _answer(busy, 503))
    app.register_error_handler(HTTPException, _http)

    def log_without_address(
        exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None],
    ) -> None:
        # Flask would log the path, which holds the table's link.
        app.logger.error("Error in %s", request.endpoint, exc_info=exc_info)

    app.log_exception = log_without_address  # type: ignore[method-assign]
