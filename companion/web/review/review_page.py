"""The review of a closed hand. Its slow parts arrive in small pieces, so that no tap waits behind them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from flask import Blueprint, Response, render_template, request

from companion.errors import OutOfWork, Refused
from companion.games.review import Review, Task, Trail
from companion.games.review import text as review_text
from companion.jobs.budget import SECOND
from companion.jobs.slow_work import Busy, slow_work
from companion.record import Record
from companion.tables.deduction_cache import deduce_fully, possibilities
from companion.tables.sight import Sight
from companion.web import access, grid
from companion.web.response_headers import download
from companion.wording import msg, say_html

blueprint = Blueprint("review", __name__, url_prefix="/t/<table_id>/review")

COUNTS_A_PIECE = 24
VERDICTS_A_PIECE = 1
PIECE_WORK = SECOND // 2
EXPORT_WORK = 60 * SECOND
"""The budget of an export, which weighs every move in one go."""
WIDTH, HEIGHT = 260, 40
"""The size of one player's plot, in the chart's own units."""


@dataclass(frozen=True)
class Plot:
    """One player's line on the chart, with a star where their view first proved the answer."""

    trail: Trail
    points: Sequence[tuple[float, float]]
    star: tuple[float, float] | None


@lru_cache(maxsize=32)
def review_of(record: Record[Any]) -> Review:
    """Gives a hand's review. It is remembered, since its slow parts are filled in over many requests."""
    with slow_work():
        return Review(record)


def _sight_and_review(table_id: str) -> tuple[Sight, Review]:
    """Gives this phone's sight of the hand, and the hand's review."""
    sight = access.sight(table_id)
    return sight, review_of(sight.full_record)


def _render(name: str, sight: Sight, review: Review, **values: Any) -> str:
    return render_template(f"review/{name}.html", sight=sight, review=review, text=review_text, **values)


def _do_a_piece(due: Sequence[Task], piece: int, sight: Sight) -> str:
    """Does up to `piece` of the tasks. If more are due, it returns a fragment that asks again."""
    busy, done = False, 0
    try:
        with slow_work() as budget:
            while done < min(piece, len(due)) and budget.spent < PIECE_WORK:
                due[done]()
                done += 1
    except Busy:
        busy = True
    if busy or len(due) > done:
        return render_template("review/waiting.html", sight=sight, endpoint=request.endpoint, busy=busy)
    return ""


def _across(review: Review, step: int) -> float:
    """Gives a step's place along the chart."""
    return round(WIDTH * step / max(review.horizon, 1), 1)


def _plots(review: Review) -> list[Plot]:
    """Scales each player's counts to points on the chart."""
    trails = [review.trail(seat) for seat in review.seats]
    most = max((count for trail in trails for _, count in trail.counts), default=1)
    plots = []
    for trail in trails:
        points = [
            (_across(review, step), round(HEIGHT * (1 - count / most), 1)) for step, count in trail.counts
        ]
        star = None
        if trail.knew is not None:
            x = _across(review, trail.knew)
            star = x, next((y for across, y in points if across >= x), HEIGHT)
        plots.append(Plot(trail, points, star))
    return plots


def _ticks(review: Review) -> list[tuple[float, int]]:
    """Picks round turn numbers, each with its place along the chart."""
    last = review.turns[review.horizon]
    gap = next((gap for gap in (1, 2, 5, 10, 20, 50, 100, 200) if last <= 6 * gap), 500)
    return [(_across(review, review.turns.index(turn)), turn) for turn in range(0, last + 1, gap)]


@blueprint.get("")
def page(table_id: str) -> str:
    sight, review = _sight_and_review(table_id)
    with slow_work():
        cards = review.cards
    return _render("page", sight, review, cards=cards)


@blueprint.get("/first")
def first(table_id: str) -> str:
    """Says who could have known first. It is empty in a game that is no race, or if the work runs out."""
    try:
        _, review = _sight_and_review(table_id)
        with slow_work():
            sentence = review_text.who_knew_first(review)
    except (OutOfWork, Busy):
        return ""
    return say_html(sentence or "")


@blueprint.get("/chart")
def chart(table_id: str) -> str:
    """Draws the chart, or does one more piece of its counting and asks the page to come back."""
    sight, review = _sight_and_review(table_id)
    try:
        if waiting := _do_a_piece(review.counts_due(review.seats), COUNTS_A_PIECE, sight):
            return waiting
        with slow_work():
            plots, ticks = _plots(review), _ticks(review)
    except OutOfWork:
        return _render("uncharted", sight, review)
    return _render("chart", sight, review, plots=plots, ticks=ticks, width=WIDTH, height=HEIGHT)


@blueprint.get("/moves")
def moves(table_id: str) -> str:
    """Tells of this seat's best and worst moves, or weighs one more and asks the page to come back."""
    sight, review = _sight_and_review(table_id)
    due = [] if sight.seat is None else review.verdicts_due(sight.seat)
    return _do_a_piece(due, VERDICTS_A_PIECE, sight) or _render("moves", sight, review)


@blueprint.get("/step")
def step(table_id: str) -> str:
    """Shows the hand at one step as one seat saw it, with the verdict if that seat moved there."""
    sight, review = _sight_and_review(table_id)
    if not review.seats:
        return _render("step", sight, review)
    seat = request.args.get("seat", sight.seat if sight.seat in review.seats else review.seats[0], type=int)
    if seat is None or seat not in review.seats:
        raise Refused(msg("That seat’s cards are not known, so the hand cannot be seen from it."))
    at = request.args.get("step", 0, type=int) + request.args.get("by", 0, type=int)
    at = min(max(at, 0), len(review.steps))
    try:
        with slow_work():
            fits = review.count(seat, at) is not None
            verdict = review.verdict(seat, at) if at in review.moves(seat) else None
        known = deduce_fully(review.view(seat, at)).knowledge if fits else None
    except OutOfWork as error:
        return _render("step", sight, review, seat=seat, step=at, stopped=error.message)
    before = possibilities(review.view(seat, at - 1)) if known and at else None
    captions = review_text.captions_at(review, seat)
    return _render(
        "step",
        sight,
        review,
        seat=seat,
        step=at,
        known=known,
        cells=known and grid.cells(known, review_text.header_at(review, seat), captions),
        changed=grid.settled_between(before, known) if known and before else (),
        verdict=verdict,
    )


@blueprint.get("/export")
def export(table_id: str) -> Response:
    """Downloads the whole review as text."""
    sight, review = _sight_and_review(table_id)
    with slow_work(EXPORT_WORK):
        text = review_text.exported(review)
    return download(text, f"{sight.game.key}-{sight.number}-review.txt")
