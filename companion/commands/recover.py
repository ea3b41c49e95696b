"""`companion recover`: the links by which a host gets a game back."""

import argparse

from companion.commands.console import add_place_arguments, host_of, rescue_text
from companion.errors import Refused
from companion.plumbing.network import addresses
from companion.wording import msg


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_place_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from companion.storage.rescue_codes import rescue_codes
    from companion.storage.store_errors import StoreError

    if not args.data.is_dir():
        raise Refused(
            msg(
                "There is no folder {folder}. Give the same --data as the app was started with.",
                folder=str(args.data),
            )
        )
    try:
        games = rescue_codes(args.data)
    except StoreError as error:
        raise Refused(error.message) from None
    print(rescue_text(games, args.data, args.public_url or addresses(host_of(args), args.port)[0]))
    return 0
