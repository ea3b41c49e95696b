"""My progress: wins, and how well each hand was played.

Rating a hand is slow, so the page asks for a piece at a time. The phone keeps the ratings and sends them
back, so they outlast a restart without changing any table.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from math import inf
from typing import NamedTuple

from flask import Blueprint, render_template, request

from companion.errors import OutOfWork
from companion.games import GAME_KEYS, game_named
from companion.jobs.slow_work import Busy, slow_work
from companion.tables.my_hands import Played, hands_played
from companion.web import access
from companion.web.review.review_page import PIECE_WORK, review_of
from companion.wording import Message, Text
from companion.wording.dates import day_and_month

blueprint = Blueprint("progress", __name__, url_prefix="/progress")

MOST_RATED = 30
"""How many of each game's latest hands are listed and rated."""
_KEPT = re.compile(r"\b([0-9a-f]{12}):([0-9]{1,3}):([0-9]{1,3}):([0-9]{0,4});")


class Rating(NamedTuple):
    """How well one hand was played."""

    good: int
    """How many moves were as good as the coach's choice."""
    weighed: int
    late: int | None
    """How many turns were taken with the answer proved but not named, where that applies."""


@dataclass(frozen=True)
class Row:
    """One hand in the list, with its rating if it has one yet."""

    played: Played
    rating: Rating | None

    @property
    def day(self) -> Text:
        return day_and_month(date.fromisoformat(self.played.day))


@dataclass(frozen=True)
class Section:
    """One game's part of the page."""

    title: Message
    played: int
    won: int
    wins: Sequence[tuple[Text, int, int]]
    """Each opponent, with the hands played and won against them."""
    rows: Sequence[Row]


def _by_game() -> dict[str, list[Played]]:
    """Gathers the hands that this phone has played, by game."""
    with slow_work(inf):
        hands = hands_played(access.store().tables_of(access.phone()), access.phone())
    return {key: [each for each in hands if each.view.header.game == key] for key in GAME_KEYS}


def _section(key: str, hands: Sequence[Played], ratings: Mapping[str, Rating]) -> Section:
    """Counts one game's wins, and lists its latest hands. One that nobody won is listed but not counted."""
    decided = [each for each in hands if each.outcome != "nobody won"]
    mine = [each for each in hands if each.outcome == "won"]
    played, won = (Counter(name for each in some for name in each.opponents) for some in (decided, mine))
    wins = [(opponent, count, won[opponent]) for opponent, count in played.most_common()]
    rows = [Row(each, ratings.get(each.digest)) for each in hands[-MOST_RATED:]]
    return Section(game_named(key).title, len(decided), len(mine), wins, rows)


def _rate(played: Played) -> Rating | None:
    """Does one piece of the work of rating a hand. Gives the rating, or None if more is due."""
    seat = played.view.header.me or 0
    try:
        with slow_work() as budget:
            review = review_of(played.view)
            for task in review.verdicts_due(seat):
                task()
                if budget.spent > PIECE_WORK:
                    return None
            verdicts = review.verdicts(seat)
            return Rating(sum(each.as_good for each in verdicts), len(verdicts), review.turns_late(seat))
    except OutOfWork:
        return Rating(0, 0, None)


@blueprint.get("")
def page() -> str:
    return render_template("progress/page.html")


@blueprint.post("")
def piece() -> str:
    """Draws the progress from the ratings that the phone kept, first working on one more if asked to."""
    by_game = _by_game()
    shown = [each for hands in by_game.values() for each in hands[-MOST_RATED:] if each.settled]
    digests = {each.digest for each in shown}
    ratings = {
        digest: Rating(int(good), int(weighed), int(late) if late else None)
        for digest, good, weighed, late in _KEPT.findall(request.form.get("kept", ""))
        if digest in digests and int(good) <= int(weighed)
    }
    due, busy = [each for each in shown if each.digest not in ratings], False
    # The first answer has the wins at once.
    if due and "rate" in request.form:
        busy = True
        with suppress(Busy):
            if rating := _rate(due[-1]):
                ratings[due.pop().digest] = rating
            busy = False
    kept = "".join(
        f"{digest}:{good}:{weighed}:{'' if late is None else late};"
        for digest, (good, weighed, late) in ratings.items()
    )
    sections = [_section(key, hands, ratings) for key, hands in by_game.items() if hands]
    return render_template("progress/games.html", sections=sections, kept=kept, due=len(due), busy=busy)
