"""The set-up form, for a new table and for putting a hand right, and for changes between hands."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import AnyGame, Choice
from companion.games.setup import check_players, check_setup, choices_of, objection
from companion.notation.names import check_name
from companion.notation.tokens import name_key
from companion.record import Header, Seat
from companion.tables.corrections import DisturbedEntry, disturbed_entries
from companion.tables.evening import is_over, new_table
from companion.tables.help_levels import AT_A_REAL_TABLE, Level
from companion.tables.setting_up import Plan, set_up
from companion.tables.sight import NotSeated, Sight
from companion.tables.table import Hand, Table
from companion.web import access
from companion.web.table.last_players import last_players
from companion.web.table.usual_help import ANSWERS, remember_help, usual_help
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
    levels: Sequence[Level | None]
    """Each seat's help level, or None where the form did not say."""
    rows: Sequence[int | None] = ()
    """The person that each row began as."""
    ticked: set[str] = field(default_factory=set)
    amounts: dict[str, str] = field(default_factory=dict)
    errors: dict[str, Text] = field(default_factory=dict)

    disturbed_entries: Sequence[DisturbedEntry] = ()
    """What saving would cost, for its sender to agree to."""

    @property
    def players(self) -> tuple[str, ...]:
        """The names, with each blank one as "Player N": its row's number, or the next that nobody has."""
        names = [name.strip() for name in self.names]
        for seat in (seat for seat, name in enumerate(names) if not name):
            numbered = (say(msg("Player {number}", number=number)) for number in count(seat + 1))
            names[seat] = next(each for each in numbered if name_key(each) not in map(name_key, names))
        return tuple(names)

    def _keys(self, choices: tuple[Choice, ...]) -> frozenset[str]:
        """Gives the keys of those choices that are ticked or have an amount, as a header holds them."""
        amounts = (f"{each.key}-{self.amounts[each.key]}" for each in choices if self.amounts.get(each.key))
        return frozenset((*(each.key for each in choices if each.key in self.ticked), *amounts))

    @property
    def header(self) -> Header:
        """The form as a header, with nothing checked and the names as they were typed."""
        variants, options = self._keys(self.game.variants), self._keys(self.game.options)
        return Header(self.game.key, tuple(self.names), self.dealer, self.me, variants, options)

    def _playable(self, choice: Choice, beside: Iterable[str]) -> bool:
        return objection(self.game, choice, len(self.names), beside) is None

    def lists(self, choice: Choice) -> bool:
        """Says whether to show a choice: whether so many players could have it at all."""
        return self._playable(choice, choice.needs)

    def offers(self, choice: Choice) -> bool:
        """Says whether a choice can be played beside what else is chosen, and would spoil none of that."""
        rest = (self.ticked | {key for key, amount in self.amounts.items() if amount}) - {choice.key}
        others = (each for each in (*self.game.variants, *self.game.options) if each.key in rest)
        kept = (each for each in others if self._playable(each, rest))
        return all(self._playable(each, rest | {choice.key}) for each in (choice, *kept))

    def drop_what_is_not_offered(self) -> None:
        for choice in (*reversed(self.game.variants), *self.game.options):
            if not self.offers(choice):
                self.ticked.discard(choice.key)
                self.amounts.pop(choice.key, None)

    def objection(self) -> Text | None:
        """Says why this table cannot be dealt, if it cannot."""
        try:
            check_setup(self.game, replace(self.header, players=self.players))
        except Refused as error:
            return error.message
        return None

    def checked(self) -> Header | None:
        """Gives the header if the form is sound. If not, it fills in `errors` and gives None."""
        names: list[str] = []
        for seat, typed in enumerate(self.players):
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


def form_from(values: MultiDict[str, str]) -> Form:
    """Reads a set-up form as it was sent. A seat or a list that does not fit the names gets its default."""
    game = game_named(values.get("game", GAME_KEYS[0]))
    names = values.getlist("name")[: MAX_SEATS + 1]
    me, dealer = values.get("me", type=int), values.get("dealer", type=int)
    choices = (*game.variants, *game.options)
    levels, rows = values.getlist("help", type=Level), values.getlist("person", type=int)
    return Form(
        game,
        names,
        me if me in range(len(names)) else None,
        dealer if dealer is not None and dealer in range(len(names)) else len(names) - 1,
        levels if len(levels) == len(names) else [values.get("level", type=Level)] * len(names),
        rows if len(rows) == len(names) else (),
        {each.key for each in choices if not each.amounts and each.key in values.getlist("choice")},
        {each.key: values.get(f"amount-{each.key}", "").strip() for each in choices if each.amounts},
    )


def _filled_in(header: Header, levels: Sequence[Level], rows: Sequence[int] = ()) -> Form:
    """Makes the form that shows an existing set-up."""
    form = Form(game_named(header.game), list(header.players), header.me, header.dealer, levels, rows)
    for choice in choices_of(form.game, header):
        if choice.amounts:
            form.amounts[choice.key] = str(header.amount(choice.key))
        else:
            form.ticked.add(choice.key)
    return form


def _form_for_this_table(sight: Sight) -> Form:
    """Makes the form for this hand's set-up, with the next dealer if the hand is over."""
    hand = access.store().table(sight.table_id).hand(sight.hand)
    header = replace(sight.header, dealer=sight.next_dealer) if sight.over else sight.header
    return _filled_in(header, [hand.level_of(seat) for seat in header.seats], hand.people)


def _form_for_new_table() -> Form:
    """Makes the form for a new table: blank, or with the last players if the address asks for the `same`."""
    last = last_players() if "same" in request.args else None
    if last is None:
        return Form(game_named(request.args.get("game", GAME_KEYS[0])), [""] * 4, 0, 3, [usual_help()] * 4)
    header = last.header
    if request.args.get("game", header.game) != header.game:
        header = Header(game_named(request.args["game"]).key, header.players, header.dealer, header.me)
    return _filled_in(header, last.levels)


def _page(form: Form, sight: Sight | None = None) -> ResponseReturnValue:
    """Draws the set-up form, with status 422 if it has errors or losses to show."""
    games = [game_named(key) for key in GAME_KEYS]
    last = None if sight or any(form.names) else last_players()
    page = render_template(
        "setup.html", form=form, games=games, sight=sight, last=last, usual=AT_A_REAL_TABLE, answers=ANSWERS
    )
    return page, 422 if form.errors or form.disturbed_entries else 200


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    """Shows the form for a new table, and makes the table when it is sent."""
    if request.method != "POST":
        return _page(_form_for_new_table())
    form = form_from(request.form)
    header = form.checked()
    if header is None:
        return _page(form)
    table_id = access.new_table_id(list(request.form.lists()))
    levels = [level or AT_A_REAL_TABLE for level in form.levels]
    try:
        access.add_tables([new_table(table_id, access.phone(), header, levels)])
    except Refused as error:
        form.errors["players"] = error.message
        return _page(form)
    # A program that posts here is sent to the table's own link, as it always was.
    onward = "table.deal" if request.form.get("then") == "deal" else "play.page"
    response = redirect(url_for(onward, table_id=table_id), 303)
    remember_help(response)
    return response


@blueprint.post("/new/rules")
def rules() -> str:
    """Draws the variants and options that suit the form as it now stands."""
    form = form_from(request.form)
    form.drop_what_is_not_offered()
    return render_template("setup_rules.html", form=form)


class _WouldLoseEntries(Exception):
    """Saving would lose entries. Raising it leaves the table as it was."""


def _hand_meant(table: Table) -> Hand:
    """Finds the hand that a form is about. One corrected after Back means the hand that it dealt."""
    named = table.hand(access.hand_key())
    dealt_from_it = len(table.hands) > 1 and named is table.hands[-2] and access.sent_before(table)
    return table.hand() if dealt_from_it and not is_over(table, table.hand()) else named


def _save(table: Table, person: int, form: Form, header: Header) -> None:
    """Applies the form to the table. Raises _WouldLoseEntries if it costs more than was agreed to."""
    hand = _hand_meant(table)
    if not access.first_sending(table):
        return
    if "correcting" in request.form and is_over(table, hand):
        raise Refused(msg("The hand has ended meanwhile. This form sets up the next one."))
    known, corrections = len(disturbed_entries(table, hand, person)), len(table.corrections)
    rows = form.rows or (hand.people if len(hand.people) == len(form.names) else ())
    person = set_up(table, hand, person, Plan(header, form.levels, rows))
    if len(table.corrections) > corrections:
        found = disturbed_entries(table, table.hand(), person)
        form.disturbed_entries = found[: len(found) - known]
        if len(form.disturbed_entries) > request.form.get("losing", 0, type=int):
            raise _WouldLoseEntries


@blueprint.route("/t/<table_id>/setup", methods=["GET", "POST"])
def change(table_id: str) -> ResponseReturnValue:
    """Shows and saves a table's set-up, to put this hand right or to deal the next."""
    sight = access.sight(table_id)
    if sight.person is None:
        raise NotSeated
    if request.method != "POST":
        return _page(_form_for_this_table(sight), sight)
    form = form_from(request.form)
    header = form.checked()
    if header is None:
        return _page(form, sight)
    try:
        with access.seated(table_id) as (table, person):
            _save(table, person, form, header)
    except _WouldLoseEntries:
        return _page(form, sight)
    except Refused as error:
        form.errors["players"] = error.message
        return _page(form, sight)
    dealing = sight.over and not sight.table.practice
    response = redirect(url_for("table.deal" if dealing else "play.page", table_id=table_id), 303)
    if not sight.table.practice:
        remember_help(response, unless=sight.chosen_level)
    return response
