"""QR codes for pages and sheets."""

from functools import lru_cache
from itertools import groupby

from markupsafe import Markup

from companion.wording import msg, say


@lru_cache(maxsize=64)
def _squares(text: str) -> tuple[int, str]:
    """A QR code's width in squares, and an SVG path with one stroke for each run of dark ones."""
    import qrcode

    code = qrcode.QRCode(border=4)
    code.add_data(text)
    rows = code.get_matrix()
    strokes = []
    for y, row in enumerate(rows):
        x = 0
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                strokes.append(f"M{x} {y}h{length}v1H{x}z")
            x += length
    return len(rows), "".join(strokes)


def qr_svg(text: str) -> Markup:
    """A QR code of the text, in black on white whatever the page's colours."""
    return Markup(
        '<svg xmlns="http://www.w3.org/2000/svg" class="qr" role="img" aria-label="{label}"'
        ' viewBox="0 0 {0} {0}" shape-rendering="crispEdges">'
        '<path fill="#fff" d="M0 0h{0}v{0}H0z"/><path d="{1}"/></svg>'
    ).format(*_squares(text), label=say(msg("QR code")))
