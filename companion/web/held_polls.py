"""A poll that finds nothing new may be held until its table changes, where the server can do that for free.

The poll is then simply run again, and held again if its phone can see no difference. So an action that is
hidden from a seat changes neither the answer nor when it comes. Any other server answers at once.
"""

from hashlib import sha256
from typing import NoReturn, Protocol
from urllib.parse import parse_qsl

from flask import Flask, Response, g, has_request_context, request

from companion.web import access
from companion.web.response_headers import OWN_MARK

HOLDER = "companion.holder"
"""The server's key in the WSGI environment."""
UNCHANGED = {"X-Unchanged": "1", "HX-Reswap": "none", "Cache-Control": "no-store", **OWN_MARK}


class Holder(Protocol):
    def hold(self, table_id: str, phone: str) -> NoReturn:
        """Leave this request unanswered for the present."""

    def expect(self, key: bytes, table_id: str, phone: str) -> None:
        """A poll with this key would find nothing new, until the table changes."""

    def changed(self, table_id: str, by_phone: str) -> None: ...


def poll_key(cookie: str, path: str, query: str, stamp: str = "") -> bytes:
    """All that a poll's answer depends on, apart from the table. `stamp` replaces the query's own."""
    asked = [pair for pair in parse_qsl(query) if pair[0] not in ("steps", "wait")]
    stamps = [stamp] if stamp else [value for name, value in asked if name == "stamp"]
    rest = [pair for pair in asked if pair[0] != "stamp"]
    return sha256(repr((cookie, path[path.rfind("/t/") :], stamps, rest)).encode()).digest()


def answered(table_id: str, stamp: str) -> None:
    """With a board, so the same poll will be back at once with that board's stamp."""
    holder: Holder | None = request.environ.get(HOLDER)
    if holder and "wait" in request.args and "patient" not in request.args:
        cookie, query = (request.environ.get(name, "") for name in ("HTTP_COOKIE", "QUERY_STRING"))
        holder.expect(poll_key(cookie, request.path, query, stamp), table_id, access.phone())


def unchanged(table_id: str) -> Response:
    holder: Holder | None = request.environ.get(HOLDER)
    if holder and "wait" in request.args:
        holder.hold(table_id, access.phone())
    # Not 204, after which waitress closes the connection: every poll would then have to open another.
    return Response(headers=UNCHANGED)


def _note(table_id: str) -> None:
    if has_request_context() and HOLDER in request.environ:
        g.setdefault("changed_tables", {})[table_id] = access.phone()


def _tell(_: BaseException | None) -> None:
    """Only at the end, so that the writer's own board is drawn before everybody else's."""
    for table_id, phone in g.pop("changed_tables", {}).items():
        request.environ[HOLDER].changed(table_id, phone)


def install(app: Flask) -> None:
    app.extensions["companion"].store.on_change = _note
    app.teardown_request(_tell)
