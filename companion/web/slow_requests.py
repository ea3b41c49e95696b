"""Tells slow work which table a request is for, and when its answer is no longer wanted."""

from typing import Any

from flask import Flask, Response, request

from companion.errors import Superseded
from companion.jobs.slow_work import Purpose, current_purpose
from companion.record import Record
from companion.web import access
from companion.wording import say

_FOLLOW_THE_LOG = ("play.board", "drawers.advice")
"""The routes that a page asks again whenever the log changes, so that an older answer is of no use."""


def _begin() -> None:
    """Tells any slow work in this request whom it is for, and how to check that it is still wanted."""
    table_id = (request.view_args or {}).get("table_id")
    if table_id is None:
        return
    follows = request.endpoint in _FOLLOW_THE_LOG
    views: list[Record[Any]] = []

    def check() -> None:
        """Raises if the log has moved on under a request that follows it, or the table is deleted or left."""
        view = access.sight(table_id).view
        if not views:
            views.append(view)
        elif follows and view is not views[0] and view != views[0]:
            raise Superseded

    asker = access.phone(), request.endpoint
    current_purpose.set(Purpose(table_id, asker, None if follows else request.query_string, check))


def _end(_: BaseException | None) -> None:
    current_purpose.set(None)


def _superseded(error: Superseded) -> Response:
    """Answers a request whose slow work was given up for a newer one."""
    # The header tells the play screen to keep its board, which the next poll replaces.
    return Response(say(error.message), 409, {"X-Unchanged": "1"}, mimetype="text/plain")


def install(app: Flask) -> None:
    app.before_request(_begin)
    app.teardown_request(_end)
    app.register_error_handler(Superseded, _superseded)
