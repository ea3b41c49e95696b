"""Who is asking, and what they may see and change. Every route about a table comes through here."""

import hmac
import re
import secrets
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from ipaddress import IPv6Address, ip_address

from flask import current_app, g, request, session, url_for
from flask_htmx import HTMX
from werkzeug.datastructures import MultiDict

from companion.errors import OverLimit, Refused
from companion.plumbing.recent_cache import RecentCache
from companion.storage.store import Store
from companion.tables.corrections import brought_up_to_date
from companion.tables.sight import NotSeated, Sight, sight_of
from companion.tables.table import Table
from companion.web.guards.rate_limits import Limiter
from companion.wording import msg

MAX_TABLES = 500
CONNECTED_SECONDS = 10
"""A phone that shows its table asks for news several times in this long."""
_WRITE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

htmx = HTMX()
"""True while the request is a script's, which wants a fragment and not a page."""


@dataclass(frozen=True)
class Edition:
    store: Store
    address: Callable[[], str] | None
    hosts: frozenset[str]
    pocket: bool
    public_url: str = ""
    limiter: Limiter = field(default_factory=Limiter)
    heard: RecentCache[float] = field(default_factory=lambda: RecentCache(4000))
    """When each phone last asked about each table."""


def edition() -> Edition:
    found: Edition = current_app.extensions["companion"]
    return found


def store() -> Store:
    return edition().store


def phone() -> str:
    """This browser, by a digest of its cookie. The pocket edition has one user, whom it cannot lose."""
    known: str | None = g.get("phone")
    return known or g.setdefault("phone", _identify())


def _identify() -> str:
    if edition().pocket:
        return "pocket"
    if "phone" not in session:
        session["phone"] = secrets.token_urlsafe(24)
        session.permanent = True
    return sha256(session["phone"].encode()).hexdigest()[:32]


def token_for(purpose: str) -> str:
    """Unguessable, yet the same each time that this browser asks."""
    digest = hmac.digest(
        store().signing_key.encode(), f"{phone()} {purpose}".encode(errors="replace"), "sha256"
    )
    return urlsafe_b64encode(digest[:18]).decode()


def csrf_token() -> str:
    return token_for("csrf")


def write_id() -> str:
    sent = request.form.get("id", "")
    if not _WRITE_ID.fullmatch(sent):
        raise Refused(msg("This was sent without a proper id. Reload the page and try again."))
    return sent


def new_table_id(contents: object = "") -> str:
    """The same form sent twice names the same table, so it lands once."""
    return token_for(f"table {write_id()} {contents}")


def add_tables(tables: list[Table]) -> None:
    if len(store().headings_of(phone())) + len(tables) > MAX_TABLES:
        raise OverLimit(
            msg("One phone can have at most {most} tables. Delete some old ones first.", most=MAX_TABLES)
        )
    store().add(tables)


def hand_key() -> int | None:
    return request.values.get("hand", type=int)


def sight(table_id: str) -> Sight:
    """Of the hand that the request names, or else of the latest."""
    found = sight_of(store().table(table_id), phone(), hand_key())
    hear(table_id)
    return found


def hear(table_id: str) -> None:
    edition().heard.put((table_id, phone()), time.monotonic())


def connected(table: Table) -> set[str]:
    heard = {each: edition().heard.get((table.id, each)) for each in table.phones()}
    return {
        each for each, at in heard.items() if at is not None and time.monotonic() - at < CONNECTED_SECONDS
    }


@contextmanager
def seated(table_id: str) -> Iterator[tuple[Table, int]]:
    """The table to change, and the person who is changing it."""
    with store().changing(table_id) as table:
        person = table.person_with(phone())
        if person is None:
            raise NotSeated
        hear(table_id)
        yield table, person


def write_form(table: Table) -> MultiDict[str, str]:
    """What a phone sent to the log, in the terms of the set-up as it stands."""
    return MultiDict(brought_up_to_date(table, table.person_with(phone()), request.form.to_dict()))


def sent_before(table: Table) -> bool:
    """Whether the table has taken this form, with these answers or with others."""
    return any(each.startswith(token_for(f"form {write_id()}")) for each in table.recent_forms)


def first_sending(table: Table) -> bool:
    """False for a form sent twice. One that is corrected after Back has its old id, but other answers."""
    form = token_for(f"form {write_id()}")
    sent = f"{form} {token_for(str(sorted(request.form.lists())))}"
    if sent in table.recent_forms or form in table.recent_forms:
        return False
    table.recent_forms = [*(each for each in table.recent_forms[-49:] if not each.startswith(form)), sent]
    return True


def address() -> str:
    """Where other phones reach the app."""
    known = edition().address
    return (edition().public_url or (known() if known else request.url_root)).rstrip("/")


def caller() -> str:
    """Where the request comes from. An IPv6 customer has a whole /64 of addresses, which count as one."""
    try:
        source = ip_address(request.remote_addr or "")
    except ValueError:
        return ""
    if isinstance(source, IPv6Address):
        return str(source.ipv4_mapped or int(source) >> 64)
    return str(source)


def join_link(table_id: str) -> str:
    """It only lets a phone ask for a seat. Empty in the pocket edition."""
    if edition().pocket:
        return ""
    return address() + url_for("joining.seats", table_id=table_id).removeprefix(request.script_root)
