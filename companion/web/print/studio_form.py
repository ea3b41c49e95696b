"""What the studio's address asks for: exactly, to print it; or as far as it can be had, to show the form."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from flask import request

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import AnyGame, Choice
from companion.games.setup import objection
from companion.notation.name_lists import name_in_list
from companion.printing.order import PAPERS, Order, kit_of, language_named, table_for
from companion.printing.pages import Document
from companion.record import Header, Seat
from companion.wording import Text
from companion.wording.languages import Language, current_language, languages

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


def asked_paper() -> str:
    """Gives the paper that was asked for, or else last time's, or else the usual in the browser's country."""
    if asked := request.args.get("paper"):
        return asked
    if (last := request.cookies.get("paper", "")) in PAPERS:
        return last
    country = (request.accept_languages.best or "").rpartition("-")[2]
    return "letter" if country in _LETTER_COUNTRIES else "a4"


def asked_language() -> Language:
    """Gives the language of the sheets, which need not be the phone's."""
    return language_named(request.args.get("language") or current_language().code)


def asked_number(name: str) -> int:
    """Reads a number from the address: 1 if it was left out, and 0 if it is not a number."""
    typed = request.args.get(name, "").strip() or "1"
    return int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0


def _options(game: AnyGame) -> set[str]:
    """Reads the keys of the house rules from the address, each with its amount if it has one."""
    amounts = ((choice.key, request.args.get(choice.key, "").strip()) for choice in game.options)
    return {*request.args.getlist("option"), *(f"{key}-{amount}" for key, amount in amounts if amount)}


def asked_style(game: str) -> str:
    """Reads the style from the address. An empty one is the game's first, on which the choices open too.

    Any other address that names no style means `standard`, as the command does.
    """
    bare = request.endpoint in ("studio.page", "studio.for_table") and request.args.keys() <= {"game", "hand"}
    return request.args.get("style", "" if bare else "standard") or next(iter(kit_of(game).styles))


def asked_red() -> bool:
    return request.args.get("red") == "1"


def asked_styles(header: Header) -> dict[Seat, str]:
    """Reads the players' own styles from the address: `style-2=large` gives the second large print."""
    return {seat: style for seat in header.seats if (style := request.args.get(f"style-{seat + 1}"))}


def asked_document() -> Document:
    """Makes exactly the document that the address asks for, or raises Refused."""
    asked = request.args
    game = game_named(asked.get("game", GAME_KEYS[0]))
    players = asked.get("names", "").strip() or asked.get("players", "")
    header, named = table_for(game, players, asked.getlist("variant"), _options(game))
    ways: dict[str, Any] = {key: asked[key] for key in ("kind", "layout") if key in asked}
    ways |= {"style": asked_style(game.key), "red": asked_red()}
    ways |= {"own_styles": asked_styles(header), "language": asked_language()}
    return Document(Order(header, named, paper=asked_paper(), copies=asked_number("copies"), **ways))


def _playable(
    game: AnyGame, choices: Sequence[Choice], keys: set[str], count: int, kept: set[str]
) -> frozenset[str]:
    """Picks those of `keys` that can be played beside what is already `kept`, and adds them to it."""
    found = set()
    for choice in choices:
        given = {key for key in keys if key == choice.key or (choice.amounts and key.startswith(choice.key))}
        if given and not objection(game, choice, count, kept):
            kept.add(choice.key)
            found |= given
    return frozenset(found)


@dataclass
class Form:
    """The studio's answers. One that no longer applies, after a change of game or size, falls away."""

    order: Order
    chosen: set[str]
    errors: dict[str, Text] = field(default_factory=dict)
    document: Document | None = None

    def _objected_to(self, choice: Choice, beside: set[str]) -> bool:
        return objection(self.order.game, choice, len(self.order.header.players), beside) is not None

    def offered(self, choices: Sequence[Choice]) -> list[Choice]:
        """Picks the choices to show. One that only clashes with what is chosen stays in sight, barred."""
        return [choice for choice in choices if not self._objected_to(choice, self.chosen - choice.excludes)]

    def barred(self, choice: Choice) -> bool:
        """Says whether a choice cannot be played beside what is chosen."""
        return self._objected_to(choice, self.chosen)

    @property
    def unfolded(self) -> bool:
        """Whether the further choices are shown, since one of them has been made or is at fault."""
        order = self.document.order if self.document else self.order
        made = (order.named, self.chosen, order.own_styles, order.red, self.errors)
        return any(made) or (order.kind, order.layout, order.copies) != ("pack", "auto", 1)

    @property
    def query(self) -> dict[str, Any]:
        """The form's answers, as the query of an address that asks for the same sheets."""
        order, header = self.order, self.order.header
        return {
            "game": header.game,
            **(
                {"names": "\n".join(map(name_in_list, header.players))}
                if order.named
                else {"players": len(header.players)}
            ),
            "variant": sorted(header.variants),
            "option": sorted(header.options),
            **{question: getattr(order, question) for question in ("kind", "style", "layout", "paper")},
            "language": order.language.code,
            "red": 1 if order.red else None,
            **{f"style-{seat + 1}": style for seat, style in order.own_styles.items()},
        }


def asked_form() -> Form:
    """Reads as much of the address as can be had into a form, noting errors beside their questions."""
    asked = request.args
    errors: dict[str, Text] = {}
    game = game_named(asked.get("game", GAME_KEYS[0]))
    kit, variants = kit_of(game.key), set(asked.getlist("variant"))
    count = min(max(asked_number("players"), game.players[0]), game.players[-1]) if "players" in asked else ""
    try:
        header, named = table_for(game, asked.get("names", "").strip() or str(count))
    except Refused as refusal:
        errors["names"] = refusal.message
        header, named = table_for(game, str(count))
    chosen: set[str] = set()
    seats = len(header.players)
    header = replace(header, variants=_playable(game, game.variants, variants, seats, chosen))
    header = replace(header, options=_playable(game, game.options, _options(game), seats, chosen))
    ways = {"kind": kit.kinds, "layout": kit.layouts}
    picked: dict[str, Any] = {key: asked[key] for key, known in ways.items() if asked.get(key) in known}
    style = asked_style(game.key)
    picked |= {"style": style if style in kit.styles else next(iter(kit.styles)), "red": asked_red()}
    picked["own_styles"] = {seat: key for seat, key in asked_styles(header).items() if key in kit.styles}
    picked["language"] = languages().get(asked.get("language", ""), current_language())
    paper = asked_paper() if asked_paper() in PAPERS else "a4"
    form = Form(Order(header, named, paper=paper, **picked), chosen, errors)
    cause = "order"
    try:
        form.document = Document(form.order)
        cause = "copies"
        form.document = Document(replace(form.order, copies=asked_number("copies")))
    except Refused as refusal:
        errors[cause] = refusal.message
    return form
