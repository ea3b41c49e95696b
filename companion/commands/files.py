"""What `deduce` and `advise` share: record files in, one answer for each out."""

import argparse
import json
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.errors import Refused
from companion.games import game_named
from companion.games.records import MAX_BYTES, read_record, seat_named, view_of
from companion.games.report import Report
from companion.record import Record

CONSISTENT, CONTRADICTORY, UNREADABLE = 0, 1, 2


def add_file_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a record, or - for standard input")
    parser.add_argument("--seat", metavar="NAME", help="whose view to take (default: the record's “me”)")
    parser.add_argument("--json", action="store_true", help="give one line of JSON for each file")


def _read(name: str, seat: str | None) -> Record[Any]:
    try:
        with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
            record = read_record(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise Refused(f"The file cannot be read: {error.strerror or error}.") from None
    if seat is None:
        return record
    return replace(record, header=replace(record.header, me=seat_named(record.header, seat)))


def _clash(record: Record[Any], numbers: list[int]) -> str:
    notation = game_named(record.header.game).notation
    lines = [line for line in view_of(record, record.header.me).lines if line.number in numbers]
    rows = [f"  line {line.number}: {notation.write(line.entry, record.header)}" for line in lines]
    advice = "Correct one of them, or put ? in front of it to set it aside."
    return "\n".join(["No deal fits this record. These entries cannot all be true:", *rows, advice])


def answer_each(
    args: argparse.Namespace,
    answer: Callable[[Record[Any]], Report],
    as_text: Callable[[Record[Any], Report], str],
) -> int:
    """Print each file's answer in turn, and return the worst of their statuses."""
    status = CONSISTENT
    for name in args.files:
        try:
            record = _read(name, args.seat)
            found = answer(record)
        except Refused as error:
            status = UNREADABLE
            if args.json:
                print(json.dumps({"error": str(error)}))
            else:
                print(f"{name}: {error}", file=sys.stderr)
            continue
        if "conflict" in found:
            status = max(status, CONTRADICTORY)
        if args.json:
            print(json.dumps(found))
        else:
            text = _clash(record, found["conflict"]) if "conflict" in found else as_text(record, found)
            print(f"== {name}\n{text}\n" if len(args.files) > 1 else text)
    return status
