"""`companion pocket`: build the edition that needs no server."""

import argparse
from pathlib import Path

from platformdirs import user_cache_path

from companion.errors import Refused
from companion.wording import msg, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help=say(msg("a new or empty folder, or an earlier build"))
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=user_cache_path("mystery-hand-companion", appauthor=False),
        metavar="DIR",
        help=say(msg("where downloads are kept for the next build (default: %(default)s)")),
    )


def run(args: argparse.Namespace) -> int:
    from companion.pocket.build import build

    try:
        size = build(args.folder, args.cache.resolve(), lambda step: print(say(step)))
    except OSError as error:
        path, cause = str(error.filename or args.folder), error.strerror or str(error)
        raise Refused(msg("The build could not use {path}: {cause}.", path=path, cause=cause)) from None
    built = msg(
        "The site is in {folder}. A phone downloads {size:.1f} MB, once.",
        folder=str(args.folder),
        size=size / 1e6,
    )
    print(say(built))
    print(say(msg("Put the folder on any HTTPS host, open it on the phone, and add it to the home screen.")))
    return 0
