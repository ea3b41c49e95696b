"""What a player can ask about a hand: why, what if, what next, and who slipped."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for

from companion.cards import BY_CODE, JOKER, Card
from companion.errors import NotAllowed, Refused
from companion.games import game_named
from companion.games.keypad import card_codes
from companion.games.knowledge import Clue, Knowledge
from companion.games.mending.audit import audit
from companion.games.protocol import Advice
from companion.games.records import write_record
from companion.games.slots import fill_slots
from companion.jobs.slow_work import slow_work
from companion.record import Record
from companion.tables.deduction_cache import deduce_fully
from companion.tables.sight import Sight
from companion.web import access, grid
from companion.web.play.board import Board
from companion.web.play.log_sentences import log_items
from companion.web.response_headers import download
from companion.wording import msg, say_html

blueprint = Blueprint("drawers", __name__, url_prefix="/t/<table_id>")

NO_DEAL_FITS = msg("No deal fits the log, so nothing can be proved from it. Fix the log first.")


def _sight(table_id: str, level: str) -> Sight:
    """Gives this phone's sight, or refuses if its help level is below `level`."""
    sight = access.sight(table_id)
    sight.require(level)
    return sight


def _knowledge(sight: Sight) -> Knowledge:
    """Gives what the log proves, or refuses if no deal fits it."""
    knowledge = sight.knowledge()
    if knowledge is None:
        raise Refused(NO_DEAL_FITS)
    return knowledge


def card_named(code: str) -> Card:
    """Reads a card's code. Refuses anything else, and a joker too."""
    if BY_CODE.get(code, JOKER) == JOKER:
        raise Refused(msg("That is not a card."))
    return BY_CODE[code]


def _drawer(name: str, sight: Sight, **values: Any) -> str:
    return render_template(f"play/drawers/{name}.html", sight=sight, board=Board(sight), **values)


@blueprint.get("/why")
def why(table_id: str) -> str:
    """Explains what is known of one card, in a player's hand or in the hidden place."""
    sight = _sight(table_id, "deductions")
    card, knowledge = card_named(request.args.get("card", "")), _knowledge(sight)
    seat = request.args.get("seat", type=int)
    if seat not in knowledge.players:
        seat = None
    with slow_work():
        reason = sight.game.deduction.why(sight.view, card, seat)
    bearing = () if reason else sight.game.telling.bearing_on(sight.view, card)
    return _drawer("why", sight, card=card, seat=seat, knowledge=knowledge, reason=reason, bearing=bearing)


def clue_address(sight: Sight, clue: Clue) -> str:
    """Gives the address of a clue's reason."""
    cards = card_codes(clue.cards)
    return url_for("drawers.why_clue", table_id=sight.table_id, hand=sight.hand, card=cards, least=clue.least)


@blueprint.get("/clue")
def why_clue(table_id: str) -> str:
    """Explains why so many of some cards must be hidden."""
    sight = _sight(table_id, "deductions")
    clue = Clue(tuple(map(card_named, request.args.getlist("card"))), request.args.get("least", 1, type=int))
    if clue not in _knowledge(sight).clues:
        raise Refused(msg("That is no longer a clue, since the log has changed."))
    with slow_work():
        reason = sight.game.telling.why_clue(sight.view, clue)
    return _drawer("clue", sight, reason=reason)


@blueprint.get("/known")
def known(table_id: str) -> str:
    """Lists all that is known of the hidden thing."""
    sight = _sight(table_id, "deductions")
    knowledge = _knowledge(sight)
    slots = fill_slots(knowledge)
    return _drawer("known", sight, knowledge=knowledge, clues=(*slots.clues, *slots.other_clues))


@blueprint.get("/full-table")
def full_table(table_id: str) -> str:
    """Shows, for every card, which hands could hold it."""
    sight = _sight(table_id, "notebook")
    knowledge = Board(sight, patient=True).knowledge
    spots = {seat: grid.spots(knowledge, seat) for seat in (None, *knowledge.players)}
    return _drawer("full_table", sight, spots=spots)


@blueprint.get("/entry/<entry_id>")
def entry(table_id: str, entry_id: str) -> str:
    """Shows one entry of the log, with the grid as it stood just after it."""
    sight = _sight(table_id, "notebook")
    item = next((each for each in log_items(sight) if each.id == entry_id), None)
    if item is None:
        raise NotAllowed(msg("That entry is not in your log."))
    then = sight.view.first(item.number)
    knowledge = deduce_fully(then).knowledge if sight.allows("deductions") else sight.kept_for_me(then)
    cells = knowledge and grid.cells(knowledge, sight.header, sight.game.text.CAPTIONS)
    return _drawer("entry", sight, item=item, cells=cells, knowledge=knowledge)


@blueprint.get("/check")
def check(table_id: str) -> str:
    """Lets the player pick a guess at the hidden cards, and gives its odds once it is complete."""
    sight = _sight(table_id, "deductions")
    knowledge = _knowledge(sight)
    cards = sorted({card_named(code) for code in request.args.getlist("card")[:52]})
    odds = exact = None
    if len(cards) == knowledge.size:
        with slow_work():
            odds, exact = sight.game.deduction.chance(sight.view, cards)
    name = "check_result" if "picking" in request.args else "check"
    return _drawer(name, sight, knowledge=knowledge, cards=cards, odds=odds, exact=exact)


@lru_cache(maxsize=128)
def _advice(view: Record[Any]) -> Sequence[Advice[Any]]:
    """Asks the coach for its moves. The answer is remembered, since that can take seconds."""
    with slow_work():
        return game_named(view.header.game).need_coach().advise(view)


@blueprint.get("/advice")
def advice(table_id: str) -> str:
    """Shows the coach's best moves, or what it needs first, or why it has none."""
    sight = _sight(table_id, "coach")
    if sight.seat is None:
        raise NotAllowed(msg("Advice is for a seat in this hand."))
    if sight.over:
        return _drawer("advice", sight)
    try:
        _knowledge(sight)
        if wanted := sight.game.need_coach().wants(sight.view):
            return _drawer("advice", sight, wanted=wanted)
        return _drawer("advice", sight, advised=_advice(sight.view))
    except Refused as error:
        return _drawer("advice", sight, problem=error.message)


@blueprint.get("/chances")
def chances(table_id: str) -> str:
    """Words the seat's chances for the game's panel. It is empty if there is nothing to say."""
    sight = _sight(table_id, "coach")
    if sight.game.chances is None or sight.over or sight.knowledge() is None:
        return ""
    with slow_work():
        return say_html(sight.game.chances(sight.view) or "")


@blueprint.get("/audit")
def audit_log(table_id: str) -> str:
    """Shows the turns that are false, given the cards that have been revealed."""
    sight = _sight(table_id, "deductions")
    log = sight.opened or sight.log
    with slow_work():
        findings = audit(sight.game, Record(sight.header, log.view.lines))
    rows = [(finding, log.rows[finding.number - 1].id) for finding in findings]
    return _drawer("audit", sight, findings=rows)


@blueprint.get("/export")
def export(table_id: str) -> Response:
    """Downloads the hand as a record: this seat's view or, with `whole`, the full record."""
    sight = _sight(table_id, "notebook")
    record = sight.full_record if "whole" in request.args else sight.view
    return download(write_record(record), f"{sight.game.key}-{sight.number}.txt")
