"""What templates may call."""

import re
import secrets
from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from flask.templating import Environment
from markupsafe import Markup, escape

from companion import cards
from companion.games.number_words import in_words
from companion.plumbing.own_command import own_command
from companion.plumbing.qr import qr_svg
from companion.tables.help_levels import Level
from companion.tables.scores import scoreboard
from companion.web import access
from companion.web.grid import percent
from companion.web.play.drawers import clue_address
from companion.web.table.last_players import last_players
from companion.wording import Message, Player, Series, Text, msg, msg_for, say, templates
from companion.wording.languages import Language, current_language
from companion.wording.scripts import for_scripts

LEVELS = {
    Level.DEDUCTIONS: (
        msg_for("help level", "Show me the answers"),
        msg("The app shows all that can be proved, and why."),
    ),
    Level.WORK_IT_OUT: (
        msg_for("help level", "Let me work it out"),
        msg("You mark the cards. The app checks them, or gives a hint, when you ask."),
    ),
    Level.COACH: (msg_for("help level", "Coach me"), msg("The answers, and advice on your next move.")),
    Level.NOTEBOOK: (
        msg_for("help level", "Notebook"),
        msg("The log, your own marks and the cards that you saw."),
    ),
    Level.SCORE: (msg_for("help level", "Score only"), msg("Whose turn it is, and the score.")),
}

_CARD = re.compile("((?:10|[2-9AJQK])?[♠♥♦♣])")
_BARE_SUIT = re.compile("[♠♥♦♣](?!\ufe0e)")


def pips(text: Text) -> Markup:
    """Says the text with its cards marked up. It is escaped piece by piece, so names stay text."""
    pieces = _CARD.split(say(text))
    card = Markup('<b class="pip{} suit-{}">{}\ufe0e</b>')
    return Markup().join(
        card.format(" red" * (piece[-1] in "♥♦"), "SHDC"["♠♥♦♣".index(piece[-1])], piece)
        if index % 2
        else escape(piece)
        for index, piece in enumerate(pieces)
    )


def _keeping_suits_plain(say_it: Callable[..., Markup]) -> Callable[..., str]:
    """Wraps a wording function so that it marks suit signs as text. A phone might draw them as emoji."""

    def said(*words: Any, **values: Any) -> Markup:
        return Markup(_BARE_SUIT.sub("\\g<0>\ufe0e", say_it(*words, **values)))

    return said


def drawn_once(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Calls a macro that depends on its arguments alone, or recalls what it gave in this language.

    It is for the grid, which is half of a board's work. Without it, 50 tables are too many.
    """
    return _drawn(macro, current_language(), *arguments)


@lru_cache(maxsize=16384)
def _drawn(macro: Callable[..., str], _: Language, *arguments: Hashable) -> str:
    return macro(*arguments)


def _said_in_json(part: object) -> str:
    """Puts a message that stands in JSON into words."""
    if not isinstance(part, Message | Series | Player):
        raise TypeError(f"{type(part).__name__} cannot be written as JSON.")
    return say(part)


class FlatEnvironment(Environment):
    """Gives each template a plain copy of the globals, which must all be set before the first is loaded.

    Jinja's own chain of mappings is searched at every include and import, which is a tenth of a tap's work.
    """

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    """Gives templates their filters and globals, and lets the app's JSON hold messages."""
    if isinstance(app.json, DefaultJSONProvider):
        app.json.default = _said_in_json
    templates.install(app.jinja_env)
    wording: dict[str, Any] = app.jinja_env.globals
    wording.update({name: _keeping_suits_plain(wording[name]) for name in ("msg", "counted", "msg_for")})
    app.jinja_env.filters.update(pips=pips, percent=percent, card_code=cards.code, qr=qr_svg)
    app.jinja_env.globals.update(
        deck=cards,
        drawn_once=drawn_once,
        number_in_words=in_words,
        clue_address=clue_address,
        own_command=own_command,
        levels=LEVELS,
        last_players=last_players,
        scores_at=lambda sight: scoreboard(access.store().table(sight.table_id))[0],
        for_scripts=for_scripts,
        csrf_token=access.csrf_token,
        fresh_id=lambda: secrets.token_hex(16),
        pocket=app.extensions["companion"].pocket,
    )
