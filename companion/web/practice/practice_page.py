"""Starting to practise: with one tap, with a guide, or with a choice of players, rules and help."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.setup import check_players
from companion.tables import practice
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.table import Strength
from companion.web import access
from companion.web.table.setup_page import Form, form_from
from companion.web.table.usual_help import ANSWERS
from companion.wording import msg_for, say

blueprint = Blueprint("practice", __name__, url_prefix="/practice")

USUAL_PLAYERS = 4
USUAL_HELP = Level.COACH


def _form(values: MultiDict[str, str], key: str) -> Form:
    """Makes the set-up form for a guest in the first seat, and computers in the rest."""
    game_named(key).need_referee()
    count = values.get("players", USUAL_PLAYERS, type=int)
    check_players(game_named(key), count)
    seated = MultiDict(values)
    # A name is stored, so it stays in the language in which the table was started.
    guest = say(msg_for("a name for whoever is practising", "Guest"))
    seated.setlist("name", [guest, *practice.COMPUTER_NAMES[: count - 1]])
    for name, value in (("game", key), ("me", 0), ("dealer", count - 1)):
        seated[name] = str(value)
    return form_from(seated)


def _chosen_help(form: Form) -> Level:
    return form.levels[0] or USUAL_HELP


def _page(form: Form) -> str:
    return render_template("practice/form.html", form=form, chosen=_chosen_help(form))


@blueprint.get("")
def choose() -> str:
    """Offers the games to practise. For one `game`, it shows the form for players, rules and help."""
    if "game" not in request.args:
        games = [game for game in map(game_named, GAME_KEYS) if game.offers_practice]
        return render_template("practice/games.html", games=games, answers=ANSWERS, usual=USUAL_HELP)
    form = _form(request.args, request.args["game"])
    form.drop_what_is_not_offered()
    return _page(form)


@blueprint.post("")
def deal() -> ResponseReturnValue:
    """Starts a practice table. `deal` is a game and `easy`, `strong` or `guided`; all else has a default.

    With `choose` instead, it leads to that game's form, and the answer about help goes along.
    """
    key, _, manner = request.form.get("deal", "").partition(" ")
    form = _form(request.form, key)
    level = _chosen_help(form)
    if manner == "choose":
        return redirect(url_for("practice.choose", game=key, level=level.value), 303)
    if (header := form.checked()) is None:
        if "rules" not in form.errors:
            raise Refused(next(iter(form.errors.values())))
        return _page(form), 422
    against: Strength = "strong" if manner == "strong" else "easy"
    table_id = access.new_table_id(list(request.form.lists()))
    table = new_table(table_id, access.phone(), header, level, against)
    if manner == "guided" and form.game.guide:
        practice.guide(table)
    access.add_tables([table])
    return redirect(url_for("play.page", table_id=table_id), 303)
