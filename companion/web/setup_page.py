"""The set-up form, for a new table and for changes between hands."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import AnyGame, Choice
from companion.games.setup import check_players, check_setup, choices_of, objection
from companion.record import Header, Seat, check_name
from companion.tables.evening import new_table, set_up
from companion.tables.help_levels import Level
from companion.tables.sight import NotSeated, Sight
from companion.web import access
from companion.wording import Text, msg, say

blueprint = Blueprint("setup", __name__)

MAX_SEATS = 10


@dataclass
class Form:
    """What was entered, kept as it was so that it can be shown again beside any error."""

    game: AnyGame
    names: list[str]
    me: Seat | None
    dealer: Seat
    level: Level = Level.COACH
    ticked: set[str] = field(default_factory=set)
    amounts: dict[str, str] = field(default_factory=dict)
    errors: dict[str, Text] = field(default_factory=dict)

    def _keys(self, choices: tuple[Choice, ...]) -> frozenset[str]:
        amounts = (f"{each.key}-{self.amounts[each.key]}" for each in choices if self.amounts.get(each.key))
        return frozenset((*(each.key for each in choices if each.key in self.ticked), *amounts))

    @property
    def header(self) -> Header:
        variants, options = self._keys(self.game.variants), self._keys(self.game.options)
        return Header(self.game.key, tuple(self.names), self.dealer, self.me, variants, options)

    def _playable(self, choice: Choice, beside: Iterable[str]) -> bool:
        return objection(self.game, choice, len(self.names), beside) is None

    def lists(self, choice: Choice) -> bool:
        """Whether so many players could have it at all."""
        return self._playable(choice, choice.needs)

    def offers(self, choice: Choice) -> bool:
        """Whether it can be played beside what else is chosen, and would spoil none of that."""
        rest = (self.ticked | {key for key, amount in self.amounts.items() if amount}) - {choice.key}
        others = (each for each in (*self.game.variants, *self.game.options) if each.key in rest)
        kept = (each for each in others if self._playable(each, rest))
        return all(self._playable(each, rest | {choice.key}) for each in (choice, *kept))

    def drop_what_is_not_offered(self) -> None:
        for choice in (*reversed(self.game.variants), *self.game.options):
            if not self.offers(choice):
                self.ticked.discard(choice.key)
                self.amounts.pop(choice.key, None)

    def dealing(self) -> Text:
        """How to deal, or why this table cannot."""
        names = tuple(
            name.strip() or say(msg("Player {number}", number=number))
            for number, name in enumerate(self.names, 1)
        )
        header = replace(self.header, players=names)
        try:
            check_setup(self.game, header)
        except Refused as error:
            return error.message
        return self.game.text.dealing(header)

    def checked(self) -> Header | None:
        names: list[str] = []
        for seat, typed in enumerate(self.names):
            try:
                names.append(check_name(typed, names))
            except Refused as error:
                self.errors[f"name-{seat}"] = error.message
        place = "players"
        try:
            check_players(self.game, len(self.names))
            place = "rules"
            check_setup(self.game, self.header)
        except Refused as error:
            self.errors[place] = error.message
        return None if self.errors else replace(self.header, players=tuple(names))


def _sent(values: MultiDict[str, str]) -> Form:
    game = game_named(values.get("game", GAME_KEYS[0]))
    names = values.getlist("name")[: MAX_SEATS + 1]
    me, dealer = values.get("me", type=int), values.get("dealer", type=int)
    choices = (*game.variants, *game.options)
    return Form(
        game,
        names,
        me if me in range(len(names)) else None,
        dealer if dealer is not None and dealer in range(len(names)) else len(names) - 1,
        values.get("level", Level.COACH, type=Level),
        {each.key for each in choices if not each.amounts and each.key in values.getlist("choice")},
        {each.key: values.get(f"amount-{each.key}", "").strip() for each in choices if each.amounts},
    )


def _as_it_stands(sight: Sight) -> Form:
    header = sight.header
    dealer = sight.standing.next_dealer if sight.over else header.dealer
    form = Form(sight.game, list(header.players), None, dealer, sight.chosen_level)
    for choice in choices_of(sight.game, header):
        if choice.amounts:
            form.amounts[choice.key] = str(header.amount(choice.key))
        else:
            form.ticked.add(choice.key)
    return form


def _page(form: Form, sight: Sight | None = None) -> ResponseReturnValue:
    games = [game_named(key) for key in GAME_KEYS]
    return render_template("setup.html", form=form, games=games, sight=sight), 422 if form.errors else 200


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    if request.method != "POST":
        return _page(Form(game_named(request.args.get("game", GAME_KEYS[0])), [""] * 4, me=0, dealer=3))
    form = _sent(request.form)
    header = form.checked()
    if header is None:
        return _page(form)
    table_id = access.new_table_id(list(request.form.lists()))
    try:
        access.add_tables(new_table(table_id, access.phone(), header, form.level))
    except Refused as error:
        form.errors["players"] = error.message
        return _page(form)
    return redirect(url_for("play.page", table_id=table_id), 303)


@blueprint.post("/new/rules")
def rules() -> str:
    """The variants and options that suit the form as it now stands."""
    form = _sent(request.form)
    form.drop_what_is_not_offered()
    return render_template("setup_rules.html", form=form)


@blueprint.route("/t/<table_id>/setup", methods=["GET", "POST"])
def change(table_id: str) -> ResponseReturnValue:
    sight = access.sight(table_id)
    if sight.person is None:
        raise NotSeated
    if request.method != "POST":
        return _page(_as_it_stands(sight), sight)
    form = _sent(request.form)
    header = form.checked()
    if header is None:
        return _page(form, sight)
    try:
        with access.seated(table_id) as (table, person):
            if access.first_sending(table):
                set_up(table, table.hand(access.hand_key()), person, header, form.level)
    except Refused as error:
        form.errors["players"] = error.message
        return _page(form, sight)
    return redirect(url_for("play.page", table_id=table_id), 303)
