"""Turns numbered `#1`, `#2`…, which the `#` makes into comments."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import islice

from companion.games import game_named
from companion.games.records import is_meant_as_entry, text_lines
from companion.notation import MAX_LINE, Words
from companion.record import MAX_ENTRIES, Header
from companion.wording import Message, counted, separated

# A spreadsheet writes `#REF!` or the like for a turn's number that it has lost.
_SIGN = re.compile(r"[\s\ufeff]*#(?:\s*(?=\d)|(?:N/A|[A-Z/0]+[!?])[,;\t])")


def numbered_comments(text: str, header: Header) -> list[int]:
    """The line numbers of the comments that read as numbered turns."""
    game = game_named(header.game)
    # `#3 I seek KS: Cy` is a turn, even if the record does not say who wrote it.
    writers = header.seats[:2] if header.me is None else [header.me]
    numbered = (
        (number, row[sign.end() :][: MAX_LINE // 2])
        for number, row in enumerate(text_lines(text), 1)
        if (sign := _SIGN.match(row))
    )
    return [
        number
        for number, row in islice(numbered, MAX_ENTRIES)
        if any(is_meant_as_entry(game, replace(header, me=me), Words(row)) for me in writers)
    ]


def warning_of(numbers: Sequence[int]) -> Message:
    """Say that the turns on these lines were not read, and why."""
    return counted(
        "“#” starts a comment, so the turn on line {lines} was not read. Take the # away to read it.",
        "“#” starts a comment, so the turns on lines {lines} were not read. Take each # away to read them.",
        len(numbers),
        lines=separated(map(str, numbers)),
    )


def uncommented(text: str, numbers: Collection[int]) -> str:
    """The text with the `#` taken off these lines."""
    rows = enumerate(text_lines(text), 1)
    return "\n".join(_SIGN.sub("", row, 1) if number in numbers else row for number, row in rows)
