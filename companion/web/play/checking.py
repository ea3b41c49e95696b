"""Checks and hints for a player who works it out. Each is counted, and tells only what was asked."""

from collections.abc import Sequence
from typing import Any, Literal

from flask import Blueprint, render_template, request

from companion.cards import Card
from companion.errors import Refused
from companion.games.knowledge import Knowledge, Reason
from companion.jobs.slow_work import slow_work
from companion.log.marks import IN, OUT, Claim, Marking, grade_marks
from companion.tables.deduction_cache import deduce_fully
from companion.tables.sight import Sight
from companion.web import access
from companion.web.play.board import Board
from companion.web.play.drawers import NO_DEAL_FITS, card_named

blueprint = Blueprint("checking", __name__, url_prefix="/t/<table_id>/checking")

HINT_CANDIDATES = 6


def _sight(table_id: str) -> Sight:
    sight = access.sight(table_id)
    sight.require("work-it-out")
    return sight


def _proved(sight: Sight) -> Knowledge:
    """Gives all that was seen proves. No mark has any part in it."""
    knowledge = deduce_fully(sight.view).knowledge
    if knowledge is None:
        raise Refused(NO_DEAL_FITS)
    return knowledge


def _marking(sight: Sight) -> Marking:
    return grade_marks(sight.marks, _proved(sight), sight.on_the_grid, sight.seat)


def _count(sight: Sight, kind: Literal["hints", "checks"]) -> None:
    """Counts one hint or check, unless the hand is over or the same form has come before."""
    if sight.over:
        return
    with access.seated(sight.table_id) as (table, person):
        if access.first_sending(table):
            table.hand(sight.hand).count_help(person, kind)


def _drawer(name: str, sight: Sight, **values: Any) -> str:
    return render_template(f"play/checking/{name}.html", sight=sight, board=Board(sight), **values)


@blueprint.get("")
def choose(table_id: str) -> str:
    """Offers the two checks and the hint."""
    return _drawer("choose", _sight(table_id))


@blueprint.post("/marks")
def marks(table_id: str) -> str:
    """Grades the player's marks. Which is which is folded away, so that the first answer spoils nothing."""
    sight = _sight(table_id)
    marking = _marking(sight)
    _count(sight, "checks")
    return _drawer("marks", sight, marking=marking)


@blueprint.get("/card")
def pick_card(table_id: str) -> str:
    """Lets the player pick one card to check."""
    return _drawer("pick_card", _sight(table_id))


@blueprint.post("/card")
def card(table_id: str) -> str:
    """Says whether one card is proved to be hidden, or not to be, and whether only a mark says so."""
    sight = _sight(table_id)
    picked = card_named(request.form.get("card", ""))
    odds = _proved(sight).mystery.get(picked, 0)
    _count(sight, "checks")
    marked = not {IN, OUT}.isdisjoint(sight.marks.get(picked, "").split())
    settled = odds in (0, 1)
    return _drawer("card", sight, card=picked, settled=settled, hidden=odds == 1, marked=marked)


def _easiest(sight: Sight, claims: Sequence[Claim]) -> tuple[Card, Reason] | None:
    """Picks, among the first few claims, the card with the simplest reason."""
    followed = _proved(sight).players
    with slow_work():
        reasons = [
            (card, sight.game.deduction.why(sight.view, card, seat if seat in followed else None))
            for card, seat, _ in claims[:HINT_CANDIDATES]
        ]
    found = [(card, reason) for card, reason in reasons if reason]
    return min(found, key=lambda each: (each[1].kind == "otherwise", len(each[1].points)), default=None)


@blueprint.post("/hint")
def hint(table_id: str) -> str:
    """Gives a hint by degrees: the turn, the card, and the reason. A `card` skips to its reason."""
    sight = _sight(table_id)
    degree = request.form.get("degree", 1, type=int)
    if "card" in request.form:
        degree, found = 3, _easiest(sight, [Claim(card_named(request.form["card"]), None, True)])
    else:
        marking = _marking(sight)
        found = _easiest(sight, marking.judged("wrong") or marking.unfound)
    if found and (degree == 1 or "card" in request.form):
        _count(sight, "hints")
    return _drawer("hint", sight, hint=found, degree=degree)
