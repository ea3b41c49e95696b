"""What templates may call."""

import re
import secrets
from collections.abc import Sequence
from functools import lru_cache

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from markupsafe import Markup, escape

from companion import cards
from companion.printing import lettering
from companion.qr import qr_svg
from companion.tables.table import Level
from companion.web import access
from companion.web.keys import filled_fields

LEVELS = {
    Level.COACH: ("Coach", "Deductions, and advice on the next move."),
    Level.DEDUCTIONS: ("Deductions", "Everything that can be proved, with odds and reasons."),
    Level.NOTEBOOK: ("Notebook", "The log, your own marks and the cards that you saw."),
    Level.SCORE: ("Score only", "Whose turn it is, and the score."),
}

_CARD = re.compile("((?:10|[2-9AJQK])?[♠♥♦♣])")


@lru_cache(maxsize=4096)
def pips(text: str) -> Markup:
    """The sentence with its cards marked up. It is escaped piece by piece, so names stay text."""
    pieces = _CARD.split(text)
    card = Markup('<b class="pip{}">{}\ufe0e</b>')
    return Markup().join(
        card.format(" red" * (piece[-1] in "♥♦"), piece) if index % 2 else escape(piece)
        for index, piece in enumerate(pieces)
    )


def percent(odds: float) -> str:
    """Never 0% for what is possible, nor 100% for what is uncertain."""
    if 0 < odds < 0.01:
        return "<1%"
    return ">99%" if 0.99 < odds < 1 else f"{odds:.0%}"


def initials(names: Sequence[str]) -> list[str]:
    """Two letters for each player, or the marks of the printed sheets where those would clash."""
    short = [name[:2].strip() for name in names]
    return short if len(set(short)) == len(short) else list(lettering.initials(names))


def install(app: Flask) -> None:
    if isinstance(app.json, DefaultJSONProvider):
        app.json.default = filled_fields
    app.jinja_env.filters.update(pips=pips, percent=percent, qr=qr_svg)
    app.jinja_env.globals.update(
        deck=cards,
        levels=LEVELS,
        csrf_token=access.csrf_token,
        fresh_id=lambda: secrets.token_hex(16),
        pocket=app.extensions["companion"].pocket,
    )
