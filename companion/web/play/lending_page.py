"""Pass the phone: the cover, and the way from it to a borrower's seat or back to the owner's."""

from secrets import token_urlsafe
from typing import Any

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.tables import lending, seating
from companion.tables.sight import NotSeated
from companion.tables.table import Table
from companion.web import access
from companion.web.play import play_page

blueprint = Blueprint("lending", __name__, url_prefix="/t/<table_id>")

_OWNERS_ALONE = ("home.backup", "progress.page", "progress.piece")
"""The pages that tell of the owner's cards, and are about no one table."""


def _owner(table: Table) -> int:
    owner = table.person_with(access.phone())
    if owner is None:
        raise NotSeated
    return owner


def _redirect_to(endpoint: str, table_id: str, **query: Any) -> ResponseReturnValue:
    return redirect(url_for(endpoint, table_id=table_id, **query), 303)


@blueprint.before_app_request
def _wait_for_the_owner() -> ResponseReturnValue | None:
    """Puts the cover in front of those pages, while this phone is lent at any table."""
    if request.endpoint in _OWNERS_ALONE:
        for table in access.store().headings_of(access.phone()):
            if any(each.loan and each.phone == access.phone() for each in table.people):
                return _redirect_to("lending.who", table.id)
    return None


@blueprint.app_url_defaults
def _add_the_key(endpoint: str, values: dict[str, Any]) -> None:
    """Puts the loan's key in each address that a borrower's page may ask for."""
    if g.get("loan") and (access.open_to_borrowers(endpoint) or endpoint == "lending.cover"):
        values["loan"] = g.loan


@blueprint.get("/who")
def who(table_id: str) -> ResponseReturnValue:
    """Shows the cover, which asks who has the phone."""
    table = access.store().table(table_id)
    owner = _owner(table)
    if table.people[owner].loan is None:
        return _redirect_to("play.page", table_id)
    names = {person: table.people[person].name for person in (*lending.on_offer(table), owner)}
    seats = {person: table.hand().seat_of(person) for person in names}
    return render_template("play/lending/who.html", table_id=table_id, names=names, seats=seats, owner=owner)


@blueprint.post("/cover")
def cover(table_id: str) -> ResponseReturnValue:
    """Covers the phone, for its owner or for a borrower, who may also have it `forget` their cards."""
    with access.store().changing(table_id) as table:
        owner = _owner(table)
        borrower = lending.borrower_with(table, owner, access.loan_key())
        if borrower is not None and "forget" in request.form:
            seating.forget_cards(table, borrower)
        lending.cover(table, owner)
    return _redirect_to("lending.who", table_id)


@blueprint.post("/who")
def hand_to(table_id: str) -> ResponseReturnValue:
    """Opens the seat of whoever has the phone.

    A borrower's page is the answer to this form, and has no address, so no reload or link brings it back.
    """
    person, key = request.form.get("person", -1, type=int), token_urlsafe(12)
    with access.store().changing(table_id) as table:
        owner = _owner(table)
        if not access.first_sending(table):
            return _redirect_to("lending.who", table_id)
        if person == owner:
            lending.take_back(table, owner)
            return _redirect_to("play.page", table_id)
        lending.lend(table, owner, person, key)
    g.loan = key
    return play_page.page(table_id)
