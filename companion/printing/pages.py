"""An order as pages of HTML, the same for a PDF and for a browser."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from markupsafe import Markup

from companion import resource_folder
from companion.errors import Refused
from companion.games.setup import options_named, variants_named
from companion.notation.names import initials
from companion.plumbing.qr import qr_svg
from companion.printing import figures
from companion.printing.drawing import red_suits
from companion.printing.fonts import embedded, font_faces
from companion.printing.grids import Grids
from companion.printing.hand_so_far import HandSoFar
from companion.printing.lettering import fitting, wrapped
from companion.printing.order import MAX_PAGES, PAPERS, WIDTH, Order, check_order, paper_named
from companion.printing.scan_sheet import marks_so_far, players_labels, scan_sheet
from companion.record import Seat, seat_word
from companion.scanning.sheet.code import lettered
from companion.wording import Message, Text, counted, msg, msg_for, say, templates
from companion.wording.languages import speaking

_LOG_WIDTH, _LOG_POINTS, _LOG_LINES = 82, 8, 46
"""The size of each of the two columns in which the entries so far are printed."""


@dataclass(frozen=True)
class Page:
    """The plan of one printed page."""

    kind: str
    owners: tuple[Seat | None, ...] = (None,)
    """Whose sheets are on it: two in a halved style, and None for anybody's."""
    part: int = 0
    """Which page it is, from 0, of a sheet that has several."""
    style: str = "standard"
    lines: tuple[tuple[str, str], ...] = ()


def _plain(text: Text) -> str:
    """The letters of a text as they will be seen. A template's own messages come already escaped."""
    return text.unescape() if isinstance(text, Markup) else say(text)


@pass_context
def _pips(_context: object, text: Text, *size: float) -> Markup:
    """Draws a text's suit signs. Asking for the context stops Jinja from keeping the first sheet's colour."""
    return figures.with_pips(_plain(text), *size)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resource_folder("printables")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.install(environment)
    environment.globals.update(players_labels=players_labels, lettered=lettered, wrapped=wrapped)
    environment.globals.update(draw=figures, fitting=fitting, Grids=Grids, scan_sheet=scan_sheet, WIDTH=WIDTH)
    environment.filters.update(pips=_pips, plain=_plain)
    return environment


def stylesheet(paper: str) -> str:
    """The sheets' CSS for a paper size."""
    return _templates().get_template("sheet.css").render(paper=paper_named(paper))


def _players_pages(order: Order, seats: Iterable[Seat | None]) -> list[Page]:
    """The pages of these seats' own sheets. Half sheets of one style share pages, which come last."""
    pages: list[Page] = []
    halves: dict[str, list[Seat | None]] = {}
    for seat in seats:
        style = order.style_of(seat)
        owner = seat if order.named or style == "scan" else None  # Its printed code says whose it is.
        if order.kit.styles[style].halved:
            halves.setdefault(style, []).append(owner)
        else:
            pages += [Page("player", (owner,), part, style) for part in range(order.kit.styles[style].pages)]
    # An odd half is a spare, with nothing on it.
    return pages + [
        Page("player", (*owners[at : at + 2], None)[:2], style=style)
        for style, owners in halves.items()
        for at in range(0, len(owners), 2)
    ]


def _pages_of(order: Order, kind: str) -> list[Page]:
    """The pages of one copy of a kind of sheet, or of the whole pack."""
    if kind == "player":
        return _players_pages(order, [order.header.me])
    if kind != "pack":
        return [Page(kind, part=part) for part in range(order.kit.kinds[kind].pages)]
    shared = [page for each in order.kit.pack for page in _pages_of(order, each)]
    if order.no_aids:
        return shared + _pages_of(order, "score")
    return _players_pages(order, order.header.seats) + shared


def _initials(order: Order) -> tuple[str, ...]:
    """The marks that stand for the players on the sheets. None reads as a card, and a record reads each."""
    if order.named:
        return initials(order.header.players, order.kit.barred_initials)
    return tuple(map(seat_word, order.header.seats))


@dataclass(frozen=True)
class Document:
    """The pages of an order, ready to become HTML. Making one raises Refused if it cannot be printed."""

    order: Order
    join_link: str = ""
    so_far: HandSoFar | None = None

    def __post_init__(self) -> None:
        check_order(self.order)
        # A long log is not the user's choice, and has a limit of its own.
        if not self.so_far and (count := len(self.pages)) > MAX_PAGES:
            raise Refused(
                counted(
                    "That makes {count} page, and one file can have at most {most}.",
                    "That makes {count} pages, and one file can have at most {most}.",
                    count,
                    most=MAX_PAGES,
                )
            )

    @property
    def pages(self) -> list[Page]:
        """Every page of every copy, with the log so far after the sheets."""
        with speaking(self.order.language):
            lines = self.so_far.log_lines(_LOG_WIDTH, _LOG_POINTS) if self.so_far else []
        starts = range(0, len(lines), 2 * _LOG_LINES)
        log = [Page("so-far", lines=tuple(lines[start : start + 2 * _LOG_LINES])) for start in starts]
        sheets = _pages_of(self.order, self.order.kind)
        if self.so_far and self.so_far.view and sheets[0].style == "scan":
            copies = marks_so_far(self.order, self.so_far.view)
            sheets = [replace(sheets[0], part=part) for part in range(len(copies))]
        return (sheets + log) * self.order.copies

    @property
    def title(self) -> Message:
        sheet = msg("My sheet so far") if self.so_far else self.order.kit.kinds[self.order.kind].label
        return msg_for("title of a file", "{game}: {sheet}", game=self.order.game.title, sheet=sheet)

    @property
    def file_name(self) -> str:
        """The PDF's name. It is made of keys alone, so nothing that a user typed is in it."""
        order = self.order
        return f"{order.header.game}-{'so-far' if self.so_far else order.kind}-{order.paper}.pdf"

    def html(self, head: Markup | None = None, top: Markup | None = None, only: int | None = None) -> str:
        """Renders every page, or `only` one.

        A browser needs the stylesheet in `head`, and may get a tool bar in `top`.
        """
        wanted = self.pages if only is None else [self.pages[only]]
        template, whole = map(_templates().get_template, ("page.html", "document.html"))
        with speaking(self.order.language):
            context = self._context()
            made = {}
            for page in set(wanted):
                # The photo reader expects black print.
                with red_suits(self.order.red and page.style != "scan"):
                    made[page] = Markup(template.render(context, page=page))
            return whole.render(title=self.title, head=head or "", top=top or "", pages=map(made.get, wanted))

    def _context(self) -> dict[str, object]:
        """The values that the sheets' templates use."""
        order, header, game = self.order, self.order.header, self.order.game
        count = len(header.players)
        return {
            "order": order,
            "game": game,
            "header": header,
            "count": count,
            "names": header.players if order.named else [""] * count,
            "initials": _initials(order),
            "variants": variants_named(game, header.variants),
            "options": options_named(game, header.options),
            "dealing": game.text.dealing(header),
            "room": PAPERS[order.paper].room,
            "qr": qr_svg(self.join_link) if self.join_link else "",
            "so_far": self.so_far or HandSoFar(),
            "blank": HandSoFar(),
            "log_lines": _LOG_LINES,
        }

    def standalone(self) -> str:
        """Renders one HTML file, with its styles and fonts inside, that a browser can open and print."""
        css = font_faces(embedded) + stylesheet(self.order.paper)
        return self.html(Markup("<style>{}</style>").format(Markup(css)))
