"""`companion restore`: put back a copy of the file of saved games."""

import argparse
from pathlib import Path

from companion.commands.console import add_data_argument
from companion.errors import Refused
from companion.storage.putting_back import put_back
from companion.storage.store_errors import StoreError
from companion.wording import msg, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = say(msg("a copy of the file of saved games, or one of its .bak files"))
    parser.add_argument("copy", type=Path, metavar="FILE", help=about)
    add_data_argument(parser)


def run(args: argparse.Namespace) -> int:
    try:
        kept = put_back(args.copy, args.data)
    except StoreError as error:
        raise Refused(error.message) from None
    print(say(msg("The copy has been put back in {folder}.", folder=str(args.data))))
    if kept:
        print(say(msg("The file that it replaced is kept as {file}.", file=str(kept))))
    return 0
