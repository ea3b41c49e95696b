"""`companion pocket`: build the edition that needs no server."""

import argparse
from pathlib import Path

from platformdirs import user_cache_path

from companion.errors import Refused


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder, or an earlier build")
    parser.add_argument(
        "--cache",
        type=Path,
        default=user_cache_path("mystery-hand-companion", appauthor=False),
        metavar="DIR",
        help="where downloads are kept for the next build (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    from companion.pocket.build import build

    try:
        size = build(args.folder, args.cache.resolve(), lambda step: print(f"{step}…"))
    except OSError as error:
        raise Refused(f"The build could not use {error.filename or args.folder}: {error.strerror}.") from None
    print(f"The site is in {args.folder}. A phone downloads {size / 1e6:.1f} MB, once.")
    print("Put the folder on any HTTPS host, open it on the phone, and add it to the home screen.")
    return 0
