"""`companion recover`: the links by which a host gets a game back."""

import argparse

from companion.commands.console import add_place_arguments, rescue_text
from companion.errors import Refused
from companion.network import addresses


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_place_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from companion.tables.store import StoreError

    if not args.data.is_dir():
        raise Refused(f"There is no folder {args.data}. Give the same --data as the app was started with.")
    try:
        print(rescue_text(args.data, addresses(args.host, args.port)[0]))
    except StoreError as error:
        raise Refused(str(error)) from None
    return 0
