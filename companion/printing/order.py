"""What to print, checked: the table, the kind of sheet, its style, the paper and the number of copies."""

import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from companion import resource_folder
from companion.errors import Refused
from companion.games import game_named
from companion.games.protocol import AnyGame, Choice
from companion.games.setup import check_players, check_setup, variants_named
from companion.notation import read_names
from companion.notation.tokens import tidy_text
from companion.record import Header, Seat, seat_word
from companion.wording import Message, Text, msg, msg_for, separated, spaced
from companion.wording.languages import Language, current_language, languages

T = TypeVar("T")

MAX_COPIES = 20
MAX_PAGES = 60
MAX_TYPED = 1000


@dataclass(frozen=True)
class Paper:
    """A paper size, in millimetres.

    Sheets fill `WIDTH` by `room` in its middle, which any printer reaches.
    """

    label: Text
    width: float
    height: float
    room: int


WIDTH = 190
PAPERS = {
    "a4": Paper("A4", 210, 297, 271),
    "letter": Paper(msg_for("paper size", "Letter"), 215.9, 279.4, 254),
}


@dataclass(frozen=True)
class Offer:
    """One thing that the studio offers: a kind of sheet, a style or a layout."""

    label: Message
    help: Message
    pages: int = 1
    fixed: bool = False
    """Whether it is a style that has no choice of layout."""
    halved: bool = False
    """Whether it is a style that puts two players' sheets on a page."""


@dataclass(frozen=True)
class Kit:
    """What a game prints, as its `kit.toml` says."""

    players: int
    pack: list[str]
    """The kinds that follow the players' own sheets in a table pack."""
    kinds: dict[str, Offer]
    styles: dict[str, Offer]
    """The studio shows them in this order, and opens on the first."""
    layouts: dict[str, Offer] = field(default_factory=dict)
    barred_initials: str = ""
    """Letters that never stand alone for a player, since they would read as part of a card."""


def _offer(label: str, help: str, **more: Any) -> Offer:
    """Makes an Offer from its table in `kit.toml`, where the catalogue gathers these words too."""
    return Offer(Message(label), Message(help), **more)


@cache
def kit_of(game: str) -> Kit:
    data = tomllib.loads((resource_folder("printables") / game / "kit.toml").read_text("utf-8"))
    for question in data.keys() & {"kinds", "styles", "layouts"}:
        data[question] = {key: _offer(**offer) for key, offer in data[question].items()}
    return Kit(**data)


@dataclass(frozen=True)
class Order:
    """A request for sheets: for which table, of which kind and style, and on which paper."""

    header: Header
    named: bool = True
    """Whether the players' names are printed. If not, room is left to write them in."""
    kind: str = "pack"
    style: str = "standard"
    layout: str = "auto"
    paper: str = "a4"
    copies: int = 1
    language: Language = field(default_factory=current_language)
    """The language of the sheets, whichever thread or process makes them."""
    own_styles: Mapping[Seat, str] = field(default_factory=dict)
    """The styles of the players whose sheets are not in `style`."""
    red: bool = False
    """Whether hearts and diamonds are red, for a colour printer."""

    def style_of(self, seat: Seat | None) -> str:
        return self.style if seat is None else self.own_styles.get(seat, self.style)

    @property
    def has_layout(self) -> bool:
        """Whether any player's style leaves a choice of layout."""
        return not all(self.kit.styles[self.style_of(seat)].fixed for seat in self.header.seats)

    @property
    def game(self) -> AnyGame:
        return game_named(self.header.game)

    @property
    def kit(self) -> Kit:
        return kit_of(self.header.game)

    @property
    def no_aids(self) -> Choice | None:
        """The variant that forbids a player's own sheet, if there is one."""
        played = (choice for choice in self.game.variants if choice.key in self.header.variants)
        return next((choice for choice in played if choice.no_aids), None)


def _one_of(choices: Mapping[str, T], key: str, unknown: Message) -> T:
    """Looks a key up, or refuses with `unknown` and the keys that there are."""
    if key not in choices:
        offer = msg("Choose from {keys}.", keys=separated(choices))
        known = offer if choices else msg("This game has none to choose from.")
        raise Refused(spaced(unknown.given(key=tidy_text(key)[:40]), known))
    return choices[key]


def paper_named(key: str) -> Paper:
    return _one_of(PAPERS, key, msg("There is no paper size called “{key}”."))


def language_named(code: str) -> Language:
    return _one_of(languages(), code, msg("There is no language called “{key}”."))


def check_order(order: Order) -> None:
    """Raises Refused, with the cause, for an order that cannot be printed."""
    kit, title = order.kit, order.game.title
    check_setup(order.game, order.header)
    paper_named(order.paper)
    _one_of(kit.kinds, order.kind, msg("There is no {game} sheet called “{key}”.").given(game=title))
    for style in (order.style, *order.own_styles.values()):
        _one_of(kit.styles, style, msg("There is no {game} style called “{key}”.").given(game=title))
    if order.layout != "auto":
        _one_of(kit.layouts, order.layout, msg("There is no {game} layout called “{key}”.").given(game=title))
    if order.kind == "player" and order.no_aids:
        raise Refused(
            msg(
                "With {variant}, players have no sheets. Print the table pack instead.",
                variant=order.no_aids.label,
            )
        )
    if not 1 <= order.copies <= MAX_COPIES:
        raise Refused(msg("Copies must be a whole number from 1 to {most}.", most=MAX_COPIES))


def usual_count(game: AnyGame, variants: Collection[str]) -> int:
    """The size of table to print for when none is given: the nearest to the usual that the variants allow."""
    choices = variants_named(game, variants)
    counts = [count for count in game.players if all(count in choice.players for choice in choices)]
    return min(counts or game.players, key=lambda count: abs(count - kit_of(game.key).players))


def table_for(
    game: AnyGame, players: str, variants: Collection[str] = (), options: Collection[str] = ()
) -> tuple[Header, bool]:
    """Makes a header from a number of players, their names or nothing, and says whether it has real names."""
    if len(players) > MAX_TYPED:
        raise Refused(msg("The list of names can have at most {most:,} characters.", most=MAX_TYPED))
    number = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*", players)
    names = () if number else read_names(players)
    count = int(number[1]) if number else len(names) or usual_count(game, variants)
    check_players(game, count)
    seats = names or tuple(map(seat_word, range(count)))
    return Header(game.key, seats, count - 1, None, frozenset(variants), frozenset(options)), bool(names)
