"""The print studio, and the sheets of a live table. Every route is a GET, so any sheet has a link."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, render_template, request, send_from_directory, url_for
from markupsafe import Markup

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import Choice, Game
from companion.printing import fonts
from companion.printing.filling import Marks, filling_of
from companion.printing.order import MAX_COPIES, PAPERS, Order, kit_of, table_for
from companion.printing.pages import Document, stylesheet
from companion.printing.press import PRESS, Busy, NoPdf, can_make_pdfs, font_warning
from companion.record import MAX_NAME
from companion.tables.marks import IN, marked_seat
from companion.tables.sight import Sight
from companion.web import access

blueprint = Blueprint("studio", __name__)

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")
_PAPER_COOKIE_SECONDS = 400 * 24 * 3600


def _paper() -> str:
    """As asked for, or as last time, or as is usual where the browser's language is from."""
    if asked := request.args.get("paper"):
        return asked
    if (last := request.cookies.get("paper", "")) in PAPERS:
        return last
    country = (request.accept_languages.best or "").rpartition("-")[2]
    return "letter" if country in _LETTER_COUNTRIES else "a4"


@blueprint.after_request
def _remember_paper(response: Response) -> Response:
    # A preview that loads late must not undo a newer choice.
    if request.args.get("paper") in PAPERS and request.endpoint != "studio.preview":
        response.set_cookie("paper", _paper(), _PAPER_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def _number(name: str) -> int:
    """1 if it was left out, and 0 if it is not a number."""
    typed = request.args.get(name, "").strip() or "1"
    return int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0


def _options(game: Game[Any]) -> set[str]:
    amounts = ((choice.key, request.args.get(choice.key, "").strip()) for choice in game.options)
    return {*request.args.getlist("option"), *(f"{key}-{amount}" for key, amount in amounts if amount)}


def _ordered() -> Document:
    """Exactly what the address asks for, or Refused."""
    asked = request.args
    game = game_named(asked.get("game", GAME_KEYS[0]))
    players = asked.get("names", "").strip() or asked.get("players", "")
    header, named = table_for(game, players, asked.getlist("variant"), _options(game))
    ways: dict[str, Any] = {key: asked[key] for key in ("kind", "style", "layout") if key in asked}
    return Document(Order(header, named, paper=_paper(), copies=_number("copies"), **ways))


def _fitting(choices: Sequence[Choice], keys: set[str], count: int, kept: set[str]) -> frozenset[str]:
    """Those of `keys` that can be played here, beside what is already `kept`; which it adds to."""
    found = set()
    for choice in choices:
        given = {key for key in keys if key == choice.key or (choice.amounts and key.startswith(choice.key))}
        if given and count in choice.players and choice.needs <= kept and not choice.excludes & kept:
            kept.add(choice.key)
            found |= given
    return frozenset(found)


@dataclass
class Form:
    """The studio's answers. One that no longer applies, after a change of game or size, falls away."""

    order: Order
    chosen: set[str]
    errors: dict[str, str] = field(default_factory=dict)
    document: Document | None = None

    def offered(self, choices: Sequence[Choice]) -> list[Choice]:
        count = len(self.order.header.players)
        return [choice for choice in choices if count in choice.players and choice.needs <= self.chosen]

    def barred(self, choice: Choice) -> bool:
        return bool(choice.excludes & self.chosen)

    @property
    def query(self) -> dict[str, Any]:
        order, header = self.order, self.order.header
        return {
            "game": header.game,
            **({"names": "\n".join(header.players)} if order.named else {"players": len(header.players)}),
            "variant": sorted(header.variants),
            "option": sorted(header.options),
            **{question: getattr(order, question) for question in ("kind", "style", "layout", "paper")},
        }


def _form() -> Form:
    asked, errors = request.args, {}
    game = game_named(asked.get("game", GAME_KEYS[0]))
    kit, variants = kit_of(game.key), set(asked.getlist("variant"))
    count = min(max(_number("players"), game.players[0]), game.players[-1]) if "players" in asked else ""
    try:
        header, named = table_for(game, asked.get("names", "").strip() or str(count))
    except Refused as refusal:
        errors["names"] = str(refusal)
        header, named = table_for(game, str(count))
    chosen: set[str] = set()
    header = replace(header, variants=_fitting(game.variants, variants, len(header.players), chosen))
    header = replace(header, options=_fitting(game.options, _options(game), len(header.players), chosen))
    ways = {"kind": kit.kinds, "style": kit.styles, "layout": kit.layouts}
    picked: dict[str, Any] = {key: asked[key] for key, known in ways.items() if asked.get(key) in known}
    paper = _paper() if _paper() in PAPERS else "a4"
    form = Form(Order(header, named, paper=paper, **picked), chosen, errors)
    cause = "order"
    try:
        form.document = Document(form.order)
        cause = "copies"
        form.document = Document(replace(form.order, copies=_number("copies")))
    except Refused as refusal:
        errors[cause] = str(refusal)
    return form


def _studio(form: Form) -> str:
    missing = PRESS.uncovered("".join(form.order.header.players))
    return render_template(
        "studio.html",
        form=form,
        games={key: game_named(key) for key in GAME_KEYS},
        papers=PAPERS,
        max_copies=MAX_COPIES,
        max_name=MAX_NAME,
        pdfs=can_make_pdfs(),
        warning=font_warning(missing) if missing else "",
        trouble=PRESS.trouble,
    )


@blueprint.get("/print")
def page() -> str:
    return _studio(_form())


@blueprint.get("/print/<any(a4, letter):paper>.css")
def sheet_css(paper: str) -> Response:
    faces = fonts.font_faces(lambda name: url_for("studio.font", face=Path(name).stem, v=fonts.RELEASE))
    return Response(faces + stylesheet(paper), mimetype="text/css")


@blueprint.get("/print/fonts/<face>.ttf")
def font(face: str) -> Response:
    """In the pocket edition, the service worker answers for these."""
    return send_from_directory(fonts.FOLDER, f"{face}.ttf", mimetype="font/ttf")


def _here(**changes: str) -> str:
    """This request's address, with some of its query changed."""
    query = urlencode(
        [*((k, v) for k, v in request.args.items(multi=True) if k not in changes), *changes.items()]
    )
    return f"{url_for(request.endpoint or '', **(request.view_args or {}))}?{query}"


def _head(document: Document) -> Markup:
    return Markup(render_template("studio-head.html", paper=document.order.paper))


@blueprint.get("/print/preview")
def preview() -> str:
    document = _ordered()
    return document.html(_head(document), only=min(max(_number("page"), 1), len(document.pages)) - 1)


def _delivered(document: Document, back: str) -> Response:
    """As a PDF; or for the browser, if that is asked for or is all that this edition has."""
    if request.args.get("format") == "html" or not can_make_pdfs():
        others = {key: paper for key, paper in PAPERS.items() if key != document.order.paper}
        tools = render_template(
            "studio-tools.html",
            back=back,
            paper=PAPERS[document.order.paper],
            others={_here(paper=key): paper for key, paper in others.items()},
            pdf=_here(format="pdf") if can_make_pdfs() else "",
        )
        return make_response(document.html(_head(document), Markup(tools)))

    def instead(title: str, message: str, status: int, again: tuple[str, str] | None = None) -> Response:
        ways = {"browser": _here(format="html"), "again": again, "back": back}
        return make_response(
            render_template("studio-no-pdf.html", title=title, message=message, **ways), status
        )

    try:
        printed = PRESS.print(document.html, stylesheet(document.order.paper))
    except Busy as busy:
        response = instead("One moment", str(busy), 503, ("Try again", _here()))
        response.headers["Retry-After"] = "3"
        return response
    except NoPdf as trouble:
        return instead("No PDF this time", str(trouble), 503)
    if printed.missing and "anyway" not in request.args:
        anyway = ("Get the PDF anyway", _here(anyway="1"))
        return instead("Some letters are missing", font_warning(printed.missing), 200, anyway)
    disposition = f'inline; filename="{document.file_name}"'
    return Response(printed.pdf, mimetype="application/pdf", headers={"Content-Disposition": disposition})


@blueprint.get("/print/sheets")
def sheets() -> Response:
    try:
        document = _ordered()
    except Refused as refusal:
        form = _form()
        form.errors = form.errors or {"order": str(refusal)}
        return make_response(_studio(form), 422)
    return _delivered(document, f"{url_for('studio.page')}?{request.query_string.decode(errors='replace')}")


def _live_order(sight: Sight, kind: str) -> Order:
    style, layout = request.args.get("style", "standard"), request.args.get("layout", "auto")
    return Order(sight.header, True, kind, style, layout, _paper())


@blueprint.get("/t/<table_id>/pack")
def table_pack(table_id: str) -> Response:
    order = _live_order(access.sight(table_id), "pack")
    return _delivered(Document(order, access.join_link(table_id)), url_for("play.page", table_id=table_id))


def _pencil(sight: Sight) -> Marks:
    marks = sight.marks if sight.allows("notebook") else {}
    certain = tuple(sorted(card for card, mark in marks.items() if mark == IN))
    holders = {card: seat for card, mark in marks.items() if (seat := marked_seat(mark)) is not None}
    return Marks(frozenset(marks).difference(certain), certain, holders)


@blueprint.get("/t/<table_id>/sheet")
def my_sheet(table_id: str) -> Response:
    sight = access.sight(table_id)
    knowledge, pencil = sight.knowledge(), _pencil(sight)
    if not sight.allows("notebook"):
        remark = "Left blank, because this table keeps the score only."
    elif knowledge is None:
        knowledge = sight.game.deduction.seen(sight.view)
        remark = "No deal fits the log, so only cards that you saw are marked."
    elif sight.allows("deductions"):
        remark = "Marked with what is proved so far."
    else:
        remark = "The cards that you saw are marked."
    remark += " Grey marks are yours." * (pencil != Marks())
    filling = filling_of(sight.view, knowledge, pencil, remark)
    document = Document(_live_order(sight, "player"), filling=filling)
    return _delivered(document, url_for("play.page", table_id=table_id))
