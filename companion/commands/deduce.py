"""`companion deduce`: what follows from a record, as a grid or as JSON."""

import argparse
from collections.abc import Iterable, Mapping
from textwrap import fill
from typing import Any

from companion.cards import BY_CODE, PIPS, RANK_LABELS, RANKS, SUITS, labels
from companion.commands.files import add_file_arguments, answer_each
from companion.games import game_named
from companion.games.knowledge import Clue, Effort
from companion.games.records import view_of
from companion.games.report import Report, report
from companion.record import Record
from companion.wording import Series, Text, all_of, counted, msg, msg_for, say, spaced

CELL = 5
WIDTH = 3 + CELL * len(RANKS)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser)
    parser.add_argument("--exact", action="store_true", help=say(msg("count exactly, even if that is slow")))


def run(args: argparse.Namespace) -> int:
    effort = Effort.EXACT if args.exact else Effort.NORMAL
    return answer_each(args, lambda record: report(record, effort), as_text)


def cell(odds: float) -> str:
    """Writes a card's odds for the grid, never rounding a doubt to 0% or 100%."""
    if odds in (0, 1):
        return say(msg_for("a certain card, in at most four letters", "YES")) if odds else "·"
    percent = round(odds * 100)
    return "<1%" if percent < 1 else ">99%" if percent > 99 else f"{percent}%"


def _row(title: str, cells: Iterable[str]) -> str:
    return f"{title:>3}" + "".join(text.rjust(CELL) for text in cells)


def _grid(odds: Mapping[str, float]) -> list[str]:
    """Lays out the odds as lines of text, with a row for each suit."""
    rows = [
        _row(pip, (cell(odds.get(rank + suit, 0)) for rank in RANKS))
        for suit, pip in zip(SUITS, PIPS, strict=True)
    ]
    return [_row("", RANK_LABELS), *rows]


def _certain(odds: Mapping[str, float]) -> Series:
    return labels(BY_CODE[card] for card, chance in odds.items() if chance == 1)


def _summary(odds: Mapping[str, float]) -> Text:
    """Says which cards are certain, and how many others are still possible."""
    certain, unsettled = _certain(odds), sum(chance < 1 for chance in odds.values())
    if not unsettled:
        return msg("Solved: {cards}", cards=certain)
    if not certain:
        return counted("{count} card is still possible.", "{count} cards are still possible.", unsettled)
    others = counted(
        "{count} other card is still possible.", "{count} other cards are still possible.", unsettled
    )
    return spaced(msg("Certain: {cards}.", cards=certain), others)


def as_text(record: Record[Any], found: Report) -> str:
    """Writes a report for the console: the grid, the clues, who holds what, and any result."""
    header, odds = record.header, found["mystery"]
    game = game_named(header.game)
    if header.me is None:
        title = msg("{game}, as everybody sees it", game=game.title)
    else:
        title = msg("{game}, as {name} sees it", game=game.title, name=header.players[header.me])
    caption = game.text.CAPTIONS.exact_odds if found["exact"] else game.text.CAPTIONS.estimated_odds
    rows: list[Text] = [title, caption, "", *_grid(odds), "", _summary(odds)]
    if game.own_word_in(view_of(record, header.me)):
        rows.append(msg("This takes your own word for what you ruled in or out."))
    clues = [
        Clue(tuple(map(BY_CODE.__getitem__, each["cards"])), each["least"]) for each in found.get("clues", ())
    ]
    rows += [
        msg("Clue: {clue}", clue=clue.label)
        for clue in clues
        if not clue.follows_from(each for each in clues if each != clue)
    ]
    for name, hand in found.get("players", {}).items():
        if held := _certain(hand):
            holds = msg("{name} holds {cards}", name=name, cards=held)
            rows.append(fill(say(holds), WIDTH, subsequent_indent="    "))
    if "winners" in found:
        rows.append(msg("Won by {winners}.", winners=all_of(found["winners"])))
    for name, net in found.get("balances", {}).items():
        rows.append(msg_for("chips won or lost", "{name}: {amount:+,}", name=name, amount=net))
    if not found["exact"]:
        rows.append(msg("Which cards are possible is proved. For exact odds, add --exact."))
    return "\n".join(map(say, rows))
