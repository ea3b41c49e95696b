"""What `serve`, `recover` and `restore` share: where the app is, and what the host reads on the console."""

import argparse
import io
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from companion.commands.public_url import public_url
from companion.wording import msg, say

if TYPE_CHECKING:
    from companion.storage.rescue_codes import Rescue

DEFAULT_PORT = 8052


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError(say(msg("a port is a whole number from 0 to 65535")))
    return int(text)


def add_place_arguments(parser: argparse.ArgumentParser) -> None:
    """Adds the options that say where the app listens, and where it keeps its games."""
    parser.add_argument(
        "--host",
        metavar="H",
        help=say(msg("the app's address (default: all of this computer's; 127.0.0.1 keeps phones out)")),
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=DEFAULT_PORT,
        metavar="N",
        help=say(msg("its port (default: %(default)s)")),
    )
    parser.add_argument(
        "--public-url",
        type=public_url,
        metavar="URL",
        help=say(msg("its address behind a proxy, for a club that hosts it")),
    )
    add_data_argument(parser)


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    from platformdirs import user_data_path

    parser.add_argument(
        "--data",
        type=lambda text: Path(os.path.expanduser(text)),
        default=user_data_path("mystery-hand-companion", appauthor=False),
        metavar="DIR",
        help=say(msg("the folder that holds the games (default: %(default)s)")),
    )


def host_of(args: argparse.Namespace) -> str:
    """Gives the address to listen on. Behind a proxy the default is loopback, so nobody can go round it."""
    return str(args.host or ("127.0.0.1" if args.public_url else "0.0.0.0")).strip("[]")


def qr_text(url: str) -> str:
    """Draws a QR code in block characters. It is empty if this console cannot show them."""
    import qrcode

    code = qrcode.QRCode(border=2, error_correction=qrcode.ERROR_CORRECT_L)
    code.add_data(url)
    # Without colours we cannot know the background. Most consoles are dark.
    coloured = sys.stdout.isatty() and (os.name != "nt" or "WT_SESSION" in os.environ)
    drawn = io.StringIO()
    code.print_ascii(drawn, invert=True)
    rows = drawn.getvalue().replace("\xa0", " ").splitlines()
    try:
        "▀▄█".encode(sys.stdout.encoding or "ascii")
    except UnicodeEncodeError:
        return ""
    return "\n".join(f"  \x1b[97;40m{row}\x1b[0m" if coloured else f"  {row}" for row in rows)


def rescue_text(games: "list[Rescue]", data: Path, address: str) -> str:
    """Lists each game with the codes and links by which a host gets it back, and whose seat each opens."""
    if not games:
        return say(msg("There are no games in {folder}.", folder=str(data)))
    rows = [
        say(msg("To get a game back, open its link, or type its code at {page}", page=f"{address}/rescue")),
        say(msg("A code shows its seat’s cards and makes its user the host. Give it only to that player.")),
        say(msg("Newest first:")),
    ]
    for game in games:
        rows.append(f"  {say(game.title)}")
        for name, code in game.codes.items():
            seat = say(msg("{name}’s seat: code {code}", name=name, code=code))
            rows.append(f"    {seat}    {address}/rescue#{code}")
    return "\n".join(rows)
