"""The Table page: the score, the seats, and going from hand to hand."""

from hashlib import sha256
from typing import Any

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import NotAllowed, Refused
from companion.tables import evening, seating
from companion.tables.corrections import note_disturbed_entries
from companion.tables.scores import payments, scoreboard
from companion.tables.sight import Sight
from companion.web import access, held_polls
from companion.wording import msg

blueprint = Blueprint("table", __name__, url_prefix="/t/<table_id>")


def _to(endpoint: str, table_id: str, hand: int | None = None) -> ResponseReturnValue:
    return redirect(url_for(endpoint, table_id=table_id, hand=hand), 303)


def _standing(table_id: str) -> dict[str, Any]:
    """Gathers what the Table page shows of the evening, with a stamp that changes when that does.

    An ordinary turn leaves the stamp as it is, so that it closes no panel that a player has opened.
    """
    sight = access.sight(table_id)
    scores, results = scoreboard(access.store().table(table_id), sight.person)
    hand = (sight.hand, sight.header.dealer, sorted(sight.header.options), len(sight.disturbed_entries))
    shown = (sight.person, sight.table, scores, results, hand, sight.over, sight.sealed, sight.may_go_back)
    return {
        "sight": sight,
        "scores": scores,
        "results": results,
        "payments": payments({score.name: score.balance or 0 for score in scores}),
        "stamp": sha256(repr(shown).encode()).hexdigest()[:16],
    }


def _link(sight: Sight) -> str:
    """Gives the link that invites other phones. It is empty where none can join."""
    return "" if sight.table.practice else access.join_link(sight.table_id)


def _page(table_id: str, **errors: object) -> str:
    """Draws the Table page, with any errors from one of its forms."""
    standing = _standing(table_id)
    link = _link(standing["sight"])
    return render_template("table/page.html", link=link, address=access.address(), **standing, **errors)


@blueprint.get("/table")
def page(table_id: str) -> str:
    return _page(table_id)


@blueprint.get("/deal")
def deal(table_id: str) -> str:
    """Says how to deal the hand that was just set up, and offers to invite the other players' phones."""
    sight = access.sight(table_id)
    return render_template("table/deal.html", sight=sight, link=_link(sight), address=access.address())


@blueprint.get("/seats")
def seats(table_id: str) -> ResponseReturnValue:
    """Keeps an open Table page up to date: all of it but the names that are being typed."""
    return held_polls.answer(
        table_id,
        lambda: _standing(table_id)["stamp"],
        lambda: render_template("table/refreshed.html", **_standing(table_id)),
    )


@blueprint.post("/next")
def next_hand(table_id: str) -> ResponseReturnValue:
    """Deals the next hand, abandoning this one if the form says so."""
    with access.seated(table_id) as (table, person):
        if access.first_sending(table):
            evening.next_hand(table, table.hand(access.hand_key()), person, "abandon" in request.form)
    return _to("play.page", table_id)


@blueprint.get("/back")
def offer_to_go_back(table_id: str) -> str:
    """Says what going back costs, in the play screen's drawer, since the card picker leaves no room."""
    return render_template("table/go_back.html", sight=access.sight(table_id), in_drawer=True)


@blueprint.post("/back")
def go_back(table_id: str) -> ResponseReturnValue:
    """Drops a hand that was dealt by mistake, and puts the one before back in play."""
    with access.seated(table_id) as (table, person):
        evening.go_back(table, access.hand_key(), person)
    return _to("play.page", table_id)


@blueprint.post("/close")
def close(table_id: str) -> ResponseReturnValue:
    """Asks to close the hand, closes it `alone`, or says to `keep` it. A closed hand leads to its review."""
    with access.seated(table_id) as (table, person):
        hand = table.hand(access.hand_key())
        if not access.first_sending(table):
            pass
        elif "keep" in request.form:
            evening.keep_open(hand, person)
        elif "alone" in request.form:
            evening.close_alone(table, hand, person, access.gone(table))
        else:
            evening.close_hand(table, hand, person)
    reviewing = hand.closed and "keep" not in request.form
    return _to("review.page", table_id, hand.key) if reviewing else _to("play.page", table_id)


@blueprint.post("/knock")
def answer_knock(table_id: str) -> ResponseReturnValue:
    """Allows or refuses a phone that has asked to join."""
    with access.seated(table_id) as (table, person):
        number, welcome = request.form.get("knock", 0, type=int), "welcome" in request.form
        seating.answer_knock(table, person, number, welcome, access.connected(table))
    return _to("table.page" if "stay" in request.form else "play.page", table_id)


@blueprint.post("/screens")
def remove_screens(table_id: str) -> ResponseReturnValue:
    with access.seated(table_id) as (table, person):
        if access.first_sending(table):
            seating.remove_screens(table, person)
    return _to("table.page", table_id)


@blueprint.post("/noted")
def noted(table_id: str) -> ResponseReturnValue:
    """Notes that this player has read which of their entries a corrected set-up disturbed."""
    with access.seated(table_id) as (table, person):
        note_disturbed_entries(table, table.hand(access.hand_key()), person)
    return _to("play.page", table_id)


@blueprint.post("/rename")
def rename(table_id: str) -> ResponseReturnValue:
    renamed, typed = request.form.get("person", -1, type=int), request.form.get("name", "")
    try:
        with access.seated(table_id) as (table, person):
            if access.first_sending(table):
                seating.rename(table, person, renamed, typed)
    except Refused as error:
        return _page(table_id, renamed=renamed, typed=typed, rename_error=error.message), 422
    return _to("table.page", table_id)


@blueprint.post("/leave")
def leave(table_id: str) -> ResponseReturnValue:
    """Takes this phone from the table. If its seat was taken by mistake, it goes on to choose another."""
    with access.store().changing(table_id) as table:
        access.sight(table_id)
        seating.leave(table, access.phone(), by_mistake="mistake" in request.form)
    if "mistake" in request.form:
        return _to("joining.seats", table_id)
    return redirect(url_for("home.start"), 303)


@blueprint.post("/delete")
def delete(table_id: str) -> ResponseReturnValue:
    if not access.sight(table_id).is_host:
        raise NotAllowed(msg("Only the host can delete the table."))
    access.store().delete(table_id)
    return redirect(url_for("home.start"), 303)
