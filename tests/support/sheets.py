"""Orders that between them show every kind of sheet, and the means to read a PDF back."""

import re
from html import unescape
from typing import Any
from urllib.parse import urlencode

import pypdfium2
import zxingcpp

from companion.games import game_named
from companion.notation.name_lists import name_in_list
from companion.printing import figures
from companion.printing.order import Order, table_for
from companion.printing.pages import Document

MM = 72 / 25.4
SIZES = {"a4": (210, 297), "letter": (215.9, 279.4)}
LINK = "http://192.168.100.200:8000/t/Qm9vay1vZi1jYXJkcy0xMjM0/join"
NAMES = (
    "Maximiliana Featherstone",
    "Zoë O’Brien-Łukasiewicz",
    "<b>Bob</b> &amp; {{ 7 }}",
    "W" * 24,
    'Françoise "Fan", Aubigné',
    "Ægir Þórðarson </svg>",
    "Mary-Margaret McAllister",
    "<svg onload=x></svg> Q",
    "Дарья Щербакова",
    "Jo",
)
FACES_LOADED = """async () => {
  if (document.readyState !== "complete") await new Promise((done) => addEventListener("load", done));
  document.body.getBoundingClientRect();  // fonts are asked for when the page is laid out
  return [...await document.fonts.ready].filter((face) => face.status === "loaded").length;
}"""


def listed(count: int) -> str:
    return "\n".join(map(name_in_list, NAMES[:count]))


def document(game: str, count: int, variants: str = "", options: str = "", **ways: Any) -> Document:
    header, named = table_for(game_named(game), listed(count), variants.split(), options.split())
    return Document(Order(header, named, **ways), LINK)


def text_shown(html: str) -> str:
    """All that a page shows, or gives a screen reader."""
    html = re.sub(r'<script.*?</script>|<[^>]* translate="no"[^>]*>[^<]*', "", html, flags=re.DOTALL)
    labels = re.findall(r' (?:aria-label|title|placeholder|alt)="([^"]*)"', html)
    return unescape(" ".join([*labels, re.sub(r"<[^>]*>", " ", html)]))


def with_signs(html: str) -> str:
    """Each suit's sign in running text, as the character that a player would type for the drawing."""
    for size in (2.5, 7 * 0.29, 11 * 0.29):
        for suit, sign in enumerate("♠♥♦♣"):
            html = html.replace(str(figures.suits(size, [suit]).__html__()), sign)
    return html


def pages_of(pdf: bytes) -> list[Any]:
    return list(pypdfium2.PdfDocument(pdf))


def squeezed(text: str) -> str:
    """Without spaces or case, since a PDF keeps neither reliably."""
    return "".join(text.split()).lower()


def text_of(page: Any) -> str:
    return squeezed(page.get_textpage().get_text_range())


def fonts_in(pages: list[Any]) -> set[str]:
    """The fonts that draw any text, such as `Sheet-Sans-Bold`."""
    texts = (each for page in pages for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT]))
    return {text.get_font().get_base_name().rpartition("+")[2] for text in texts}


def size_of(page: Any) -> tuple[float, float]:
    return page.get_width() / MM, page.get_height() / MM


def picture_of(page: Any, dots_per_mm: float = 6) -> Any:
    return page.render(scale=dots_per_mm / MM).to_pil()


def links_in(picture: Any) -> list[str]:
    return [code.text for code in zxingcpp.read_barcodes(picture, zxingcpp.BarcodeFormat.QRCode)]


def margins_of(picture: Any, dots_per_mm: float = 6) -> list[float]:
    """The white round all the ink, in millimetres: left, top, right, bottom."""
    left, top, right, bottom = picture.convert("L").point(lambda grey: 255 * (grey < 250)).getbbox()
    return [dots / dots_per_mm for dots in (left, top, picture.width - right, picture.height - bottom)]


def _extent(box: Any) -> tuple[float, float, float, float]:
    x, y = box.border_box_x(), box.border_box_y()
    return x, y, x + box.border_width(), y + box.border_height()


def _inside(box: Any) -> Any:
    for child in getattr(box, "children", ()):
        child = getattr(child, "_box", child)
        yield child
        yield from _inside(child)


def _having(box: Any, *wanted: str) -> list[Any]:
    """WeasyPrint gives an element's lines and text its attributes too; only its own box is positioned."""
    return [
        each
        for each in _inside(box)
        if each.style["position"] != "static" and {*wanted} & {*each.element.get("class", "").split()}
    ]


def overflows(laid_out: Any) -> list[str]:
    """Whatever leaves its frame, table cell or page, or lies on top of something else."""
    slack, found = 1.5, []

    def within(outer: Any, inner: Any, sides: slice = slice(4)) -> bool:
        (left, top, right, bottom), (x0, y0, x1, y1) = _extent(outer), _extent(inner)
        return max([left - x0, x1 - right, top - y0, y1 - bottom][sides]) <= slack

    def name(box: Any) -> str:
        return f"{box.element.get('class')}: {' '.join(''.join(box.element.itertext()).split())[:40]}"

    for page in laid_out.pages:
        for sheet in _having(page._page_box, "page", "half"):
            found += [
                f"off the page: {name(b)}" for b in _having(sheet, "frame", "figure") if not within(sheet, b)
            ]
        frames = _having(page._page_box, "frame")
        for box in _inside(page._page_box):
            if box in frames or type(box).__name__ == "TableCellBox":
                for each in _inside(box):
                    # Letters may stand taller than their line, so only their width counts.
                    sides = slice(2) if type(each).__name__ in ("TextBox", "InlineBox") else slice(4)
                    if not within(box, each, sides):
                        found.append(f"out of its frame: {name(box)}")
        # The mat is a backdrop, with words in its corners.
        parts = [b for b in _having(page._page_box, "frame", "figure") if b.height < 950]
        for index, one in enumerate(parts):
            for other in parts[:index]:
                a, b = _extent(one), _extent(other)
                if min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) > slack:
                    found.append(f"overlap: {name(one)} / {name(other)}")
    return sorted(set(found))


def sheets_link(**query) -> str:
    return f"/print/sheets?{urlencode(query, doseq=True)}"
