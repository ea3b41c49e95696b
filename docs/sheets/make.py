"""Writes the ready-made PDFs, the studio's pictures and the manual's: `python docs/sheets/make.py`."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import pypdfium2
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from companion.cli import main
from companion.games import GAME_KEYS, game_named
from companion.printing.order import PAPERS, Order, kit_of, table_for
from companion.printing.pages import Document, stylesheet
from companion.printing.pdf_worker import lay_out

ROOT = Path(__file__).parents[2]
SHEETS = {
    "mystery-hand-plain": "mystery-hand --players 4 --style plain",
    **{
        f"mystery-hand-{count}-players": f"mystery-hand --sheet player --players {count}"
        for count in range(2, 9)
    },
    "mystery-hand-2-players": "mystery-hand --sheet player --variant two-seen",
    "mystery-hand-to-photograph": "mystery-hand --players 4 --style scan",
    "mystery-hand-rules": "mystery-hand --sheet rules",
    "deck-head": "deck-head --players 4",
    "wheelbarrow": "wheelbarrow --players 4",
}


def make(folder: Path) -> None:
    for name, options in SHEETS.items():
        for paper in PAPERS:
            if status := main(
                ["print", *options.split(), "--paper", paper, "-o", f"{folder / name}-{paper}.pdf"]
            ):
                raise SystemExit(status)


def pictures() -> Iterator[tuple[Path, str, int]]:
    """Yields each picture's file, the HTML of the page that it shows, and its width in pixels."""

    def page(game: str, style: str, red: bool = False) -> str:
        return Document(Order(*table_for(game_named(game), ""), style=style, red=red)).html(only=0)

    yield ROOT / "docs/images/sheet.png", page("mystery-hand", "plain", red=True), 840
    for game in GAME_KEYS:
        for style in kit_of(game).styles:
            yield ROOT / f"companion/web/static/styles/{game}-{style}.png", page(game, style), 210


def stamp(html: str) -> str:
    """A digest of what a picture is drawn from. The picture carries it, so a test can tell a stale one."""
    return sha256((html + stylesheet("a4")).encode()).hexdigest()


def draw(path: Path, html: str, width: int) -> None:
    page = pypdfium2.PdfDocument(lay_out(html, stylesheet("a4")).write_pdf())[0]
    picture = page.render(scale=4).to_pil().resize((width, width * 297 // 210), Image.Resampling.LANCZOS)
    notes = PngInfo()
    notes.add_text("Source", stamp(html))
    # Thin lines fade as a page shrinks, so the greys are darkened. Sixteen levels keep the file small.
    picture = picture.point(lambda level: 17 * round(15 * (level / 255) ** (1.8 if width < 400 else 1)))
    picture.quantize(64).save(path, optimize=True, pnginfo=notes)


if __name__ == "__main__":
    make(Path(__file__).parent)
    for picture in pictures():
        draw(*picture)
