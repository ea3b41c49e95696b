"""`companion print`: any sheet that needs no live table, as a PDF or as a page for a browser."""

import argparse
import sys
from pathlib import Path

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.printing.order import MAX_COPIES, PAPERS, Order, kit_of, table_for
from companion.record import tidy_text

NO_PDF = 1


def _keys(question: str) -> str:
    return ", ".join(dict.fromkeys(key for game in GAME_KEYS for key in getattr(kit_of(game), question)))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", metavar="GAME", help=", ".join(GAME_KEYS))
    add("--players", default="", metavar="N|NAMES", help="how many, or their names with commas between")
    add("--variant", action="append", default=[], metavar="V", help="such as sneak; may be repeated")
    add("--option", action="append", default=[], metavar="O", help="a house rule; may be repeated")
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")
    add("--sheet", default="pack", metavar="KIND", help=f"{_keys('kinds')} (default: pack)")
    add("--style", default="standard", help=f"of the players' sheets: {_keys('styles')}")
    add("--layout", default="auto", help=f"of a memory sheet: {_keys('layouts')}")
    add("--copies", type=int, default=1, metavar="N", help=f"1 to {MAX_COPIES}")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help="the PDF to write; or, if it ends in .html, a page to print from a browser",
    )


def _listed(given: list[str]) -> set[str]:
    return {tidy_text(key).lower() for each in given for key in each.split(",")} - {""}


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None


def run(args: argparse.Namespace) -> int:
    from companion.printing.pages import Document, stylesheet
    from companion.printing.press import PRESS, NoPdf, font_warning

    header, named = table_for(
        game_named(args.game), args.players, _listed(args.variant), _listed(args.option)
    )
    order = Order(header, named, args.sheet, args.style, args.layout, args.paper, args.copies)
    document = Document(order)
    if args.output.suffix.lower() in (".html", ".htm"):
        _write(args.output, document.standalone().encode())
    else:
        try:
            printed = PRESS.print(document.html(), stylesheet(order.paper))
        except NoPdf as trouble:
            other = "To print the same sheets from a browser instead, use -o sheets.html and open that file."
            print(trouble, other, sep="\n", file=sys.stderr)
            return NO_PDF
        finally:
            PRESS.close()
        _write(args.output, printed.pdf)
        if printed.missing:
            print(f"Warning: {font_warning(printed.missing)}", file=sys.stderr)
    if order.kind == "pack" and order.no_aids:
        print(f"With {order.no_aids.label}, the pack has a score sheet in place of the players' sheets.")
    count = len(document.pages)
    print(f"Wrote {args.output}: {count} {PAPERS[order.paper].label} page{'s' * (count != 1)}.")
    return 0
