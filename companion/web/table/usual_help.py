"""The set-up's one question about help, and the answer that this phone last gave."""

from flask import request
from werkzeug.wrappers import Response

from companion.tables.help_levels import AT_A_REAL_TABLE, Level
from companion.web.response_headers import remember

COOKIE = "help"
ANSWERS = (Level.DEDUCTIONS, Level.WORK_IT_OUT, Level.COACH)
"""The levels that the question offers. The others are folded away, and are never remembered."""


def usual_help() -> Level:
    """Gives the answer that a new table's form opens on."""
    last = request.cookies.get(COOKIE, type=Level)
    return last if last in ANSWERS else AT_A_REAL_TABLE


def remember_help(response: Response, unless: Level | None = None) -> None:
    """Keeps the answer in the form that was sent. `unless` is one that a table, not this phone, had given."""
    answer = request.form.get("level", type=Level)
    if answer in ANSWERS and answer is not unless:
        remember(response, COOKIE, answer.value)
