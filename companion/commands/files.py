"""What `deduce` and `advise` share: record files in, one answer for each out."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.errors import Refused
from companion.games import game_named
from companion.games.numbered_comments import numbered_comments, warning_of
from companion.games.records import MAX_BYTES, decode, read_record, seat_named, view_of
from companion.games.report import Report
from companion.record import Record
from companion.wording import msg, say

CONSISTENT, CONTRADICTORY, UNREADABLE = 0, 1, 2


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help=say(msg("a record, or - for standard input"))
    )
    parser.add_argument(
        "--seat", metavar="NAME", help=say(msg("whose view to take (default: the record's “me”)"))
    )
    parser.add_argument("--json", action="store_true", help=say(msg("give one line of JSON for each file")))


def read_file(name: str, seat: str | None) -> Record[Any]:
    """Reads the record in a file, or on standard input for "-". With `seat`, that player is its "me".

    Turns that a `#` has made into comments are named on standard error.
    """
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refused(msg("The file cannot be read: {cause}.", cause=error.strerror or str(error))) from None
    record = read_record(data)
    if numbers := numbered_comments(decode(data), record.header):
        print(f"{name}: {say(warning_of(numbers))}", file=sys.stderr)
    if seat is None:
        return record
    return replace(record, header=replace(record.header, me=seat_named(record.header, seat)))


def _clash(record: Record[Any], numbers: list[int]) -> str:
    """Says that no deal fits the record, and quotes the lines with these numbers."""
    notation = game_named(record.header.game).notation
    lines = [line for line in view_of(record, record.header.me).lines if line.number in numbers]
    rows = [say(msg("No deal fits this record. These entries cannot all be true:"))]
    for line in lines:
        cited = msg("line {line}: {entry}", line=line.number, entry=notation.write(line.entry, record.header))
        rows.append(f"  {say(cited)}")
    rows.append(say(msg("Correct one of them, or put ? in front of it to set it aside.")))
    return "\n".join(rows)


def answer_each(
    args: argparse.Namespace,
    answer: Callable[[Record[Any]], Report],
    as_text: Callable[[Record[Any], Report], str],
) -> int:
    """Prints each file's answer in turn, and returns the worst of their statuses."""
    status = CONSISTENT
    for name in args.files:
        try:
            record = read_file(name, args.seat)
            found = answer(record)
        except Refused as error:
            status = UNREADABLE
            if args.json:
                print(json.dumps({"error": say(error.message)}))
            else:
                print(f"{name}: {say(error.message)}", file=sys.stderr)
            continue
        if "conflict" in found:
            status = max(status, CONTRADICTORY)
        if args.json:
            print(json.dumps(found))
        else:
            text = _clash(record, found["conflict"]) if "conflict" in found else as_text(record, found)
            print(f"== {name}\n{text}\n" if len(args.files) > 1 else text)
    return status
