"""`companion print`: any sheet that needs no live table, as a PDF or as a page for a browser."""

import argparse
import sys
from pathlib import Path
from typing import Any

from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.setup import keys_typed
from companion.notation.tokens import name_key, tidy_text
from companion.printing.order import MAX_COPIES, PAPERS, Order, kit_of, table_for
from companion.record import Header, Seat
from companion.wording import Text, counted, msg, say

NO_PDF = 1


def _keys(question: str) -> str:
    """Lists, for --help, every game's keys of one sort: "kinds", "styles" or "layouts"."""
    return ", ".join(dict.fromkeys(key for game in GAME_KEYS for key in getattr(kit_of(game), question)))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    def add(*names: str, help: Text, **settings: Any) -> None:
        parser.add_argument(*names, help=say(help), **settings)

    add("game", metavar="GAME", help=", ".join(GAME_KEYS))
    add("--players", default="", metavar="N|NAMES", help=msg("how many, or their names with commas between"))
    add("--variant", action="append", default=[], metavar="V", help=msg("such as sneak; may be repeated"))
    add("--option", action="append", default=[], metavar="O", help=msg("a house rule; may be repeated"))
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help=msg("default: %(default)s"))
    add(
        "--sheet",
        default="pack",
        metavar="KIND",
        help=msg("{keys} (default: %(default)s)", keys=_keys("kinds")),
    )
    add("--style", default="standard", help=msg("of the players' sheets: {keys}", keys=_keys("styles")))
    add(
        "--style-for",
        action="append",
        default=[],
        metavar="PLAYER=STYLE",
        help=msg("another style for one player, by name or number; may be repeated"),
    )
    add("--layout", default="auto", help=msg("of a memory sheet: {keys}", keys=_keys("layouts")))
    add("--red", action="store_true", help=msg("red hearts and diamonds, for a colour printer"))
    add("--copies", type=int, default=1, metavar="N", help=msg("1 to {most}", most=MAX_COPIES))
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=msg("the PDF to write; or, if it ends in .html, a page to print from a browser"),
    )


def _own_styles(given: list[str], header: Header) -> dict[Seat, str]:
    """Reads each PLAYER=STYLE of --style-for into a style by seat."""
    seats = {str(seat + 1): seat for seat in header.seats}
    seats |= {name_key(name): seat for seat, name in enumerate(header.players)}
    styles = {}
    for each in given:
        player, _, style = tidy_text(each).rpartition("=")
        if (seat := seats.get(name_key(player.strip()))) is None:
            raise Refused(
                msg(
                    "“{given}” must start with a player’s name or number, as in {example}.",
                    given=tidy_text(each)[:40],
                    example="--style-for 2=large",
                )
            )
        styles[seat] = style.strip()
    return styles


def _write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        cause = error.strerror or str(error)
        raise Refused(msg("Cannot write {path}: {cause}.", path=str(path), cause=cause)) from None


def run(args: argparse.Namespace) -> int:
    """Writes the sheets as a PDF, or as a page for a browser if the file's name ends in .html."""
    from companion.printing.pages import Document, stylesheet
    from companion.printing.pdf_maker import PDF_MAKER, NoPdf, font_warning

    game = game_named(args.game)
    variants = keys_typed(game.variants, ",".join(args.variant))
    header, named = table_for(game, args.players, variants, keys_typed(game.options, ",".join(args.option)))
    order = Order(
        header,
        named,
        args.sheet,
        args.style,
        args.layout,
        args.paper,
        args.copies,
        own_styles=_own_styles(args.style_for, header),
        red=args.red,
    )
    document = Document(order)
    if args.output.suffix.lower() in (".html", ".htm"):
        _write(args.output, document.standalone().encode())
    else:
        try:
            printed = PDF_MAKER.print(document.html(), stylesheet(order.paper))
        except NoPdf as trouble:
            other = msg(
                "To print the same sheets from a browser instead, use -o sheets.html and open that file."
            )
            print(say(trouble.message), say(other), sep="\n", file=sys.stderr)
            return NO_PDF
        finally:
            PDF_MAKER.close()
        _write(args.output, printed.pdf)
        if printed.missing:
            print(say(msg("Warning: {warning}", warning=font_warning(printed.missing))), file=sys.stderr)
    if order.kind == "pack" and order.no_aids:
        instead = msg(
            "With {variant}, the pack has a score sheet in place of the players' sheets.",
            variant=order.no_aids.label,
        )
        print(say(instead))
    wrote = counted(
        "Wrote {file}: {count} {paper} page.",
        "Wrote {file}: {count} {paper} pages.",
        len(document.pages),
        file=str(args.output),
        paper=PAPERS[order.paper].label,
    )
    print(say(wrote))
    return 0
