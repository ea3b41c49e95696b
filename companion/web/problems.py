"""Errors as a player meets them: a sentence for a tap, and a page for a visit."""

from types import TracebackType

from flask import Flask, Response, make_response, render_template, request, url_for
from werkzeug.exceptions import HTTPException

from companion.errors import Refused
from companion.tables.sight import NotAllowed, NotSeated
from companion.tables.store import NoSuchTable, StoreError
from companion.tables.thinking import Busy
from companion.web import access
from companion.web.limits import TooOften

_PLAINER = {
    404: "There is no such page.",
    413: "That is too large. A record can be 1 MB, and a backup 20 MB.",
    500: "Something went wrong in the app. What was saved before is safe.",
}


def _problem(message: str, status: int, onward: str = "") -> Response:
    if request.headers.get("HX-Request"):
        response = Response(message, status, mimetype="text/plain")
        if onward:
            response.headers["HX-Redirect"] = onward
        return response
    return make_response(
        render_template("problem.html", message=message, onward=onward, status=status), status
    )


def _not_seated(error: NotSeated) -> Response:
    table_id = (request.view_args or {}).get("table_id")
    onward = url_for("joining.seats", table_id=table_id) if table_id and not access.edition().pocket else ""
    return _problem(str(error), 403, onward)


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    return _problem(_PLAINER.get(status) or str(error.description), status)


def install(app: Flask) -> None:
    gone = "There is no such table. It may have been deleted."
    busy = "The app is busy with other tables. Try again in a moment."
    app.register_error_handler(Refused, lambda error: _problem(str(error), 422))
    app.register_error_handler(NotAllowed, lambda error: _problem(str(error), 403))
    app.register_error_handler(NotSeated, _not_seated)
    app.register_error_handler(NoSuchTable, lambda _: _problem(gone, 404))
    app.register_error_handler(TooOften, lambda error: _problem(str(error), 429))
    app.register_error_handler(Busy, lambda _: _problem(busy, 503))
    app.register_error_handler(StoreError, lambda error: _problem(str(error), 507))
    app.register_error_handler(HTTPException, _http)

    def log_without_address(
        exc_info: tuple[type, BaseException, TracebackType] | tuple[None, None, None],
    ) -> None:
        # Flask would log the path, which holds the table's link.
        app.logger.error("Error in %s", request.endpoint, exc_info=exc_info)

    app.log_exception = log_without_address  # type: ignore[method-assign]
