"""`companion deduce`: what follows from a record, as a grid or as JSON."""

import argparse
from collections.abc import Iterable, Mapping
from textwrap import fill
from typing import Any

from companion.cards import BY_CODE, PIPS, RANK_LABELS, RANKS, SUITS, labels
from companion.commands.files import add_file_arguments, answer_each
from companion.games import game_named
from companion.games.knowledge import Effort
from companion.games.report import Report, report
from companion.record import Record

CELL = 5
WIDTH = 3 + CELL * len(RANKS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--exact", action="store_true", help="count exactly, however long it takes")


def run(args: argparse.Namespace) -> int:
    effort = Effort.EXACT if args.exact else Effort.NORMAL
    return answer_each(args, lambda record: report(record, effort), as_text)


def cell(odds: float) -> str:
    if odds in (0, 1):
        return "YES" if odds else "·"
    percent = round(odds * 100)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def _row(title: str, cells: Iterable[str]) -> str:
    return f"{title:>3}" + "".join(text.rjust(CELL) for text in cells)


def _grid(odds: Mapping[str, float]) -> list[str]:
    rows = [
        _row(pip, (cell(odds.get(rank + suit, 0)) for rank in RANKS))
        for suit, pip in zip(SUITS, PIPS, strict=True)
    ]
    return [_row("", RANK_LABELS), *rows]


def _certain(odds: Mapping[str, float]) -> str:
    return labels(BY_CODE[card] for card, chance in odds.items() if chance == 1)


def as_text(record: Record[Any], found: Report) -> str:
    header, odds = record.header, found["mystery"]
    game = game_named(header.game)
    viewer = "everybody" if header.me is None else header.players[header.me]
    precision = "Exact odds" if found["exact"] else "Estimated odds"
    rows = [f"{game.title}, as {viewer} sees it", f"{precision} that each card is {game.hidden}:", ""]
    rows += [*_grid(odds), ""]
    unsettled = sum(chance < 1 for chance in odds.values())
    if not unsettled:
        rows.append(f"Solved: {_certain(odds)}")
    elif _certain(odds):
        rows.append(f"Certain: {_certain(odds)}. {unsettled} other cards are still possible.")
    else:
        rows.append(f"{unsettled} cards are still possible.")
    for name, hand in found.get("players", {}).items():
        if held := _certain(hand):
            rows.append(fill(f"{name} holds {held}", WIDTH, subsequent_indent="    "))
    if "winners" in found:
        rows.append(f"Won by {' and '.join(found['winners'])}.")
    if not found["exact"]:
        rows.append("Which cards are possible is proved. For exact odds, add --exact.")
    return "\n".join(rows)
