"""`companion advise`: a seat's best moves, as if it were its turn."""

import argparse
from textwrap import fill
from typing import Any

from companion.commands.files import add_file_arguments, answer_each
from companion.games import game_named
from companion.games.records import view_of
from companion.games.report import Report, advice
from companion.record import Record
from companion.wording import msg, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)


def run(args: argparse.Namespace) -> int:
    return answer_each(args, advice, as_text)


def as_text(record: Record[Any], found: Report) -> str:
    """Lists the advised moves for the console, best first, each with its reason."""
    rows = [
        f"{rank}. {move['entry']}\n" + fill(move["why"], 78, initial_indent="   ", subsequent_indent="   ")
        for rank, move in enumerate(found["moves"], 1)
    ]
    if rows and game_named(record.header.game).own_word_in(view_of(record, record.header.me)):
        rows.append(say(msg("This takes your own word for what you ruled in or out.")))
    if "wants" in found:
        rows.insert(0, found["wants"])
    return "\n".join(rows) or say(msg("This seat has no move to make."))
