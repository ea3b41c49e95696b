"""Runs WeasyPrint in a process of its own: it is slow to import, not thread-safe, and can crash.

Each line of input is a job, and each line of output its answer, both as JSON. The process ends with its
input. It is run as a script, and imports nothing of the app.
"""

import base64
import json
import logging
import os
import re
import sys
from functools import cache, lru_cache
from pathlib import Path
from typing import Any


class MissingLetters(logging.Handler):
    """Collects the characters that WeasyPrint says it drew as empty boxes."""

    def __init__(self) -> None:
        super().__init__()
        self.letters: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.letters[str(record.args[0])] = None


def lacking() -> str:
    """Names what this machine needs before it can make a PDF: `weasyprint`, `pango` or nothing."""
    try:
        import weasyprint  # noqa: F401
    except ImportError:
        return "weasyprint"
    except OSError:
        return "pango"
    return ""


@cache
def _fonts() -> Any:
    """Loads the sheets' own fonts beside the machine's, once, so that a job need fetch nothing."""
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration
    from weasyprint.urls import URLFetcher

    # Inside the package in a wheel, and beside it in a checkout.
    places = (parent / "printables" / "fonts" for parent in Path(__file__).parents[1:3])
    rules, fonts = next(filter(Path.is_dir, places)) / "fonts.css", FontConfiguration()
    CSS(filename=rules, url_fetcher=URLFetcher(allowed_protocols=("file",)), font_config=fonts)
    return fonts


def _fetcher(figures: dict[str, str]) -> Any:
    """A URL fetcher that hands over these figures, and fetches nothing from the network or the disk."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    class Figures(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in figures:
                raise ValueError("A sheet may not fetch anything.")
            return URLFetcherResponse(url, figures[url], {"Content-Type": "image/svg+xml"})

    return Figures(allowed_protocols=())


@lru_cache(maxsize=4)
def _stylesheet(css: str) -> Any:
    from weasyprint import CSS

    return CSS(string=css, url_fetcher=_fetcher({}), font_config=_fonts())


def _draw_once(image: Any) -> None:
    """Makes an image a PDF form, which is drawn once and which pages refer to.

    A pack repeats its grid, and drawing that is most of the work of a page. WeasyPrint has no public way to
    do this, so its version is pinned.
    """
    draw, forms = image.draw, {}

    def refer(stream: Any, width: float, height: float, style: Any) -> None:
        if (width, height) not in forms:
            form = forms[width, height] = stream.add_group(0, 0, width, height)
            # Nothing here is see-through, and some printers turn a transparency group into coarse dots.
            form.extra.pop("Group", None)
            draw(form, width, height, style)
        stream.draw_x_object(forms[width, height].id)

    image.draw = refer


def lay_out(html: str, css: str) -> Any:
    """Lays HTML out as a WeasyPrint document, which may be written only once.

    Each distinct SVG in it becomes an image, to be read and drawn one time.
    """
    from weasyprint import HTML

    addresses: dict[str, str] = {}

    def as_image(svg: re.Match[str]) -> str:
        return f'<img src="{addresses.setdefault(svg[0], f"figure:{len(addresses)}")}">'

    html = re.sub("<svg .*?</svg>", as_image, html, flags=re.DOTALL)
    source = HTML(string=html, url_fetcher=_fetcher({url: svg for svg, url in addresses.items()}))
    images: dict[str, Any] = {}
    document = source.render(font_config=_fonts(), stylesheets=[_stylesheet(css)], cache=images)
    for url in addresses.values():
        _draw_once(images[url])
    return document


def answer(html: str, css: str) -> dict[str, str]:
    """Does one job, and returns the PDF in base 64 with the letters that no font has."""
    missing, logger = MissingLetters(), logging.getLogger("weasyprint")
    logger.addHandler(missing)
    try:
        pdf = lay_out(html, css).write_pdf()
    finally:
        logger.removeHandler(missing)
    return {"pdf": base64.b64encode(pdf).decode(), "missing": "".join(missing.letters)}


def main() -> None:
    # Libraries print their complaints, and those must not land among the answers.
    answers = os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(2, 1)
    if hasattr(os, "nice"):
        os.nice(5)
    needed = lacking()
    for line in sys.stdin.buffer:
        try:
            reply = {"lacking": needed} if needed else answer(**json.loads(line))
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"[:200]}
        print(json.dumps(reply), file=answers, flush=True)


if __name__ == "__main__":
    main()
