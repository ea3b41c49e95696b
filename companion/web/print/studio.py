"""The print studio, and the sheets of a live table. Every route is a GET, so any sheet has a link."""

from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, Response, make_response, render_template, request, send_from_directory, url_for
from markupsafe import Markup

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.log.marks import claims_of
from companion.notation.names import MAX_NAME
from companion.printing import fonts
from companion.printing.hand_so_far import Marks, hand_so_far
from companion.printing.order import MAX_COPIES, PAPERS, Order
from companion.printing.pages import Document, stylesheet
from companion.printing.pdf_maker import PDF_MAKER, NoPdf, QueueFull, can_make_pdfs, font_warning
from companion.tables.sight import Sight
from companion.web import access
from companion.web.play.log_sentences import log_items
from companion.web.play.own_word import ruled_lines
from companion.web.print.studio_form import (
    Form,
    asked_document,
    asked_form,
    asked_language,
    asked_number,
    asked_paper,
    asked_red,
    asked_style,
    asked_styles,
)
from companion.web.response_headers import remember
from companion.wording import Text, msg, spaced

blueprint = Blueprint("studio", __name__)


@blueprint.after_request
def _remember_paper(response: Response) -> Response:
    """Keeps the paper size that was asked for as this phone's choice."""
    # A preview that loads late must not undo a newer choice.
    if request.args.get("paper") in PAPERS and request.endpoint != "studio.preview":
        remember(response, "paper", asked_paper())
    return response


def _studio(form: Form) -> str:
    """Draws the studio's page for a form."""
    missing = PDF_MAKER.uncovered("".join(form.order.header.players))
    return render_template(
        "studio/page.html",
        form=form,
        games={key: game_named(key) for key in GAME_KEYS},
        papers=PAPERS,
        max_copies=MAX_COPIES,
        max_name=MAX_NAME,
        pdfs=can_make_pdfs(),
        warning=font_warning(missing) if missing else "",
        trouble=PDF_MAKER.trouble,
    )


@blueprint.get("/print")
def page() -> str:
    return _studio(asked_form())


@blueprint.get("/print/<any(a4, letter):paper>.css")
def sheet_css(paper: str) -> Response:
    """Serves the sheets' stylesheet for one size of paper, with its fonts."""
    faces = fonts.font_faces(lambda name: url_for("studio.font", face=Path(name).stem, v=fonts.RELEASE))
    return Response(faces + stylesheet(paper), mimetype="text/css")


@blueprint.get("/print/fonts/<face>.ttf")
def font(face: str) -> Response:
    """Serves one of the sheets' fonts. In the pocket edition, the service worker answers instead."""
    return send_from_directory(fonts.FOLDER, f"{face}.ttf", mimetype="font/ttf")


def _this_address(**changes: str) -> str:
    """Gives this request's address, with some of its query changed."""
    query = urlencode(
        [*((k, v) for k, v in request.args.items(multi=True) if k not in changes), *changes.items()]
    )
    return f"{url_for(request.endpoint or '', **(request.view_args or {}))}?{query}"


def _head(document: Document, sight: Sight | None = None) -> Markup:
    """Draws what a browser needs in the head of a document's page. `sight` is the seat's, if it has cards."""
    return Markup(render_template("studio/head.html", paper=document.order.paper, sight=sight))


@blueprint.get("/print/preview")
def preview() -> str:
    """Shows one page of the sheets that the address asks for."""
    document = asked_document()
    return document.html(_head(document), only=min(max(asked_number("page"), 1), len(document.pages)) - 1)


def _delivered(document: Document, back: str, sight: Sight | None = None) -> Response:
    """Sends a document as a PDF, or as a page to print if that is asked for or is all this edition has."""
    if request.args.get("format") == "html" or not can_make_pdfs():
        others = {key: paper for key, paper in PAPERS.items() if key != document.order.paper}
        tools = render_template(
            "studio/tools.html",
            back=back,
            paper=PAPERS[document.order.paper],
            others={_this_address(paper=key): paper for key, paper in others.items()},
            pdf=_this_address(format="pdf") if can_make_pdfs() else "",
        )
        return make_response(document.html(_head(document, sight), Markup(tools)))

    def instead(title: Text, message: Text, status: int, again: tuple[Text, str] | None = None) -> Response:
        """Draws the page that says why no PDF came, and offers other ways to print."""
        ways = {"browser": _this_address(format="html"), "again": again, "back": back}
        return make_response(
            render_template("studio/no_pdf.html", title=title, message=message, **ways), status
        )

    try:
        printed = PDF_MAKER.print(document.html, stylesheet(document.order.paper))
    except QueueFull as busy:
        response = instead(msg("One moment"), busy.message, 503, (msg("Try again"), _this_address()))
        response.headers["Retry-After"] = "3"
        return response
    except NoPdf as trouble:
        return instead(msg("No PDF this time"), trouble.message, 503)
    if printed.missing and "anyway" not in request.args:
        anyway = (msg("Get the PDF anyway"), _this_address(anyway="1"))
        return instead(msg("Some letters are missing"), font_warning(printed.missing), 200, anyway)
    disposition = f'inline; filename="{document.file_name}"'
    return Response(printed.pdf, mimetype="application/pdf", headers={"Content-Disposition": disposition})


@blueprint.get("/print/sheets")
def sheets() -> Response:
    """Delivers the sheets that the address asks for, or shows the studio with what is wrong."""
    try:
        document = asked_document()
    except Refused as refusal:
        form = asked_form()
        form.errors = form.errors or {"order": refusal.message}
        return make_response(_studio(form), 422)
    return _delivered(document, f"{url_for('studio.page')}?{request.query_string.decode(errors='replace')}")


def _live_order(sight: Sight, kind: str) -> Order:
    """Makes the order for one copy of a live table's sheets, in the style that the address asks for."""
    style, layout = asked_style(sight.header.game), request.args.get("layout", "auto")
    paper, language, own_styles = asked_paper(), asked_language(), asked_styles(sight.header)
    return Order(sight.header, True, kind, style, layout, paper, 1, language, own_styles, asked_red())


@blueprint.get("/t/<table_id>/print")
def for_table(table_id: str) -> str:
    """Shows the printing choices for a live table."""
    sight = access.sight(table_id)
    return render_template(
        "studio/live_table.html", sight=sight, order=_live_order(sight, "pack"), papers=PAPERS
    )


@blueprint.get("/t/<table_id>/pack")
def table_pack(table_id: str) -> Response:
    """Delivers a live table's pack of sheets, with its link for joining."""
    sight = access.sight(table_id)
    link = "" if sight.table.practice else access.join_link(table_id)
    return _delivered(Document(_live_order(sight, "pack"), link), url_for("play.page", table_id=table_id))


def _pencil_marks(sight: Sight) -> Marks:
    """Turns this seat's pencil marks into marks for a printed sheet."""
    claims = claims_of(sight.marks if sight.allows("notebook") else {})
    certain = tuple(card for card, seat, inside in claims if seat is None and inside)
    holders = {card: seat for card, seat, inside in claims if seat is not None and inside}
    out = (card for card, seat, inside in claims if seat is None and not inside)
    lacks = frozenset((seat, card) for card, seat, inside in claims if seat is not None and not inside)
    held = holders if sight.game.deduction.seen(sight.view).one_deck else {}
    return Marks(frozenset((*out, *held)), certain, holders, lacks)


@blueprint.get("/t/<table_id>/sheet")
def my_sheet(table_id: str) -> Response:
    """Delivers this seat's sheet, marked with as much of the hand so far as its help level allows."""
    sight = access.sight(table_id)
    knowledge, pencil = sight.knowledge(), _pencil_marks(sight)
    if not sight.allows("notebook"):
        remark = msg("Left blank, because this table keeps the score only.")
    elif knowledge is None:
        knowledge = sight.game.deduction.seen(sight.view)
        remark = msg("No deal fits the log, so only cards that you saw are marked.")
    elif sight.allows("deductions") and ruled_lines(sight):
        remark = msg("This takes your own word for what you ruled in or out.")
    elif sight.allows("deductions"):
        remark = msg("Marked with what is proved so far.")
    else:
        remark = msg("The cards that you saw are marked.")
    grey = msg("Grey marks are yours.") if pencil != Marks() else None
    turns = [item.turn for item in log_items(sight)]
    so_far = hand_so_far(sight.view, knowledge, pencil, spaced(remark, grey), turns)
    document = Document(_live_order(sight, "player"), so_far=so_far)
    return _delivered(document, url_for("play.page", table_id=table_id), sight)
