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

from companion.errors import NotAllowed, OverLimit, Refused
from companion.plumbing.recent_cache import RecentCache
from companion.storage.store import Store
from companion.tables.corrections import brought_up_to_date
from companion.tables.lending import borrower_with
from companion.tables.sight import NotSeated, Sight, sight_of
from companion.tables.table import Table
from companion.web.guards.rate_limits import Limiter
from companion.wording import msg

MAX_TABLES = 500
CONNECTED_SECONDS = 10
"""How long a phone counts as connected after it was heard. One that shows its table polls sooner."""
GONE_MINUTES = 5
"""How long a phone must be silent before a hand can be closed without it."""
_WRITE_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

htmx = HTMX()
"""True while the request is a script's, which wants a fragment and not a page."""


@dataclass(frozen=True)
class Edition:
    """How this copy of the app is run, and what all its requests share."""

    store: Store
    address: Callable[[], str] | None
    hosts: frozenset[str]
    pocket: bool
    public_url: str = ""
    limiter: Limiter = field(default_factory=Limiter)
    heard: RecentCache[float] = field(default_factory=lambda: RecentCache(4000))
    """When each phone last asked about each table."""
    started: float = field(default_factory=time.monotonic)


def edition() -> Edition:
    """Gives the edition of the app that is answering this request."""
    found: Edition = current_app.extensions["companion"]
    return found


def store() -> Store:
    return edition().store


def phone() -> str:
    """Identifies this browser, by a digest of its cookie. The pocket edition has just one user."""
    known: str | None = g.get("phone")
    return known or g.setdefault("phone", _identify())


def _identify() -> str:
    """Works out the phone's id, first giving a new browser its cookie."""
    if edition().pocket:
        return "pocket"
    if "phone" not in session:
        session["phone"] = secrets.token_urlsafe(24)
        session.permanent = True
    return sha256(session["phone"].encode()).hexdigest()[:32]


def token_for(purpose: str) -> str:
    """Makes a token for this purpose that nobody can guess, yet is the same whenever this browser asks."""
    digest = hmac.digest(
        store().signing_key.encode(), f"{phone()} {purpose}".encode(errors="replace"), "sha256"
    )
    return urlsafe_b64encode(digest[:18]).decode()


def csrf_token() -> str:
    return token_for("csrf")


def write_id() -> str:
    """Gives the id that the form was sent with, by which a repeat is known. Refuses one that is malformed."""
    sent = request.form.get("id", "")
    if not _WRITE_ID.fullmatch(sent):
        raise Refused(msg("This was sent without a proper id. Reload the page and try again."))
    return sent


def new_table_id(contents: object = "") -> str:
    """Makes the id for a table that this form creates. A form sent twice gets the same, so it lands once."""
    return token_for(f"table {write_id()} {contents}")


def add_tables(tables: list[Table]) -> None:
    """Saves new tables, unless this phone would then have too many."""
    if len(store().headings_of(phone())) + len(tables) > MAX_TABLES:
        raise OverLimit(
            msg("One phone can have at most {most} tables. Delete some old ones first.", most=MAX_TABLES)
        )
    store().add(tables)


def hand_key() -> int | None:
    """Gives the key of the hand that the request names, or None if it names none."""
    return request.values.get("hand", type=int)


def loan_key() -> str:
    """Gives the key that a borrower's page sends. It is empty on any other page."""
    key: str = g.get("loan") or request.args.get("loan", "")
    return key


def open_to_borrowers(endpoint: str) -> bool:
    """Says whether a route is part of the play screen itself. A new route is shut until it is named here."""
    part = endpoint.partition(".")[0]
    return part in ("play", "drawers", "checking") and endpoint not in ("play.page", "drawers.export")


def borrower(table: Table) -> int | None:
    """Gives the person who is asking, if they have borrowed this phone. Every route learns of a loan here.

    Raises Covered if the request is from the page of somebody who does not have the phone now.
    """
    owner = table.person_with(phone())
    found = None if owner is None else borrower_with(table, owner, loan_key())
    if found is not None:
        allowed = request.endpoint == "lending.hand_to" or open_to_borrowers(request.endpoint or "")
        if not allowed or table.hand(hand_key()) is not table.hand():
            raise NotAllowed(msg("Only the phone’s owner can do that."))
        g.loan = loan_key()
    return found


def _asker(table: Table) -> int | None:
    borrowing = borrower(table)
    return table.person_with(phone()) if borrowing is None else borrowing


def sight_at(table: Table, key: int | None) -> Sight:
    """Gives what whoever has this phone may see of a hand. A borrower has only the latest."""
    borrowing = borrower(table)
    return sight_of(table, phone(), key if borrowing is None else None, borrowing)


def sight(table_id: str) -> Sight:
    """Gives what this phone may see of the hand that the request names, or else of the latest."""
    found = sight_at(store().table(table_id), hand_key())
    hear(table_id)
    return found


def hear(table_id: str) -> None:
    """Notes that this phone is connected to the table just now."""
    edition().heard.put((table_id, phone()), time.monotonic())


def connected(table: Table) -> set[str]:
    """Gives the table's phones that have been heard from lately."""
    heard = {each: edition().heard.get((table.id, each)) for each in table.phones()}
    return {
        each for each, at in heard.items() if at is not None and time.monotonic() - at < CONNECTED_SECONDS
    }


def gone(table: Table) -> set[str]:
    """Gives the table's phones that have long been silent. Time before the app started does not count."""
    heard = {each: edition().heard.get((table.id, each)) or edition().started for each in table.phones()}
    return {each for each, at in heard.items() if time.monotonic() - at >= 60 * GONE_MINUTES}


@contextmanager
def seated(table_id: str) -> Iterator[tuple[Table, int]]:
    """Yields the table to change, and the person who is changing it. Refuses a phone with no seat."""
    with store().changing(table_id) as table:
        person = _asker(table)
        if person is None:
            raise NotSeated
        hear(table_id)
        yield table, person


def write_form(table: Table) -> MultiDict[str, str]:
    """Gives what a phone sent to the log, in the terms of the set-up as it stands."""
    return MultiDict(brought_up_to_date(table, _asker(table), request.form.to_dict()))


def sent_before(table: Table) -> bool:
    """Says whether the table has taken this form, with these answers or with others."""
    return any(each.startswith(token_for(f"form {write_id()}")) for each in table.recent_forms)


def first_sending(table: Table) -> bool:
    """Notes this form on the table, and says whether it is new. One corrected after Back counts as new."""
    form = token_for(f"form {write_id()}")
    sent = f"{form} {token_for(str(sorted(request.form.lists())))}"
    if sent in table.recent_forms or form in table.recent_forms:
        return False
    table.recent_forms = [*(each for each in table.recent_forms[-49:] if not each.startswith(form)), sent]
    return True


def address() -> str:
    """Gives the URL at which other phones reach the app."""
    known = edition().address
    return (edition().public_url or (known() if known else request.url_root)).rstrip("/")


def caller() -> str:
    """Names the network that the request comes from. An IPv6 customer's whole /64 counts as one."""
    try:
        source = ip_address(request.remote_addr or "")
    except ValueError:
        return ""
    if isinstance(source, IPv6Address):
        return str(source.ipv4_mapped or int(source) >> 64)
    return str(source)


def join_link(table_id: str) -> str:
    """Gives the link that lets a phone ask for a seat, and no more. It is empty in the pocket edition."""
    if edition().pocket:
        return ""
    return address() + url_for("joining.seats", table_id=table_id).removeprefix(request.script_root)
