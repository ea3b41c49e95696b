"""Which tables can be set up: the number of players, the variants and the options."""

from collections.abc import Collection, Sequence
from typing import Any

from companion.errors import Refused
from companion.games.protocol import Choice, Game
from companion.record import Header


def _span(numbers: range) -> str:
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]:,} to {numbers[-1]:,}"


def check_players(game: Game[Any], count: int) -> None:
    if count not in game.players:
        raise Refused(f"{game.title} is for {_span(game.players)} players, not {count}.")


def chosen(choices: Sequence[Choice], keys: Collection[str], kind: str) -> list[Choice]:
    """The choices that these keys name."""
    by_key = {choice.key: choice for choice in choices}
    found = []
    for key in sorted(keys):
        name, _, number = key.rpartition("-")
        choice = by_key.get(key) or by_key.get(name)
        if choice is None or (choice.amounts is None and choice.key != key):
            known = f"The {kind}s are {', '.join(by_key)}." if by_key else "This game has none."
            raise Refused(f"There is no {kind} called “{key[:40]}”. {known}")
        if choice.amounts and not (number.isdecimal() and len(number) < 10 and int(number) in choice.amounts):
            example = f"{choice.key}-{choice.amounts[0]}"
            raise Refused(
                f"{choice.label} needs a whole number from {_span(choice.amounts)}, as in {example}."
            )
        if choice in found:
            raise Refused(f"{choice.label} is given twice.")
        found.append(choice)
    return found


def choices_of(game: Game[Any], header: Header) -> list[Choice]:
    return chosen(game.variants, header.variants, "variant") + chosen(game.options, header.options, "option")


def check_setup(game: Game[Any], header: Header) -> None:
    check_players(game, len(header.players))
    labels = {choice.key: choice.label for choice in (*game.variants, *game.options)}
    choices = choices_of(game, header)
    keys = {choice.key for choice in choices}
    for choice in choices:
        if len(header.players) not in choice.players:
            raise Refused(
                f"{choice.label} is for {_span(choice.players)} players, not {len(header.players)}."
            )
        if clash := choice.excludes & keys:
            raise Refused(f"{choice.label} cannot be played with {labels[min(clash)]}.")
        if missing := choice.needs - keys:
            raise Refused(f"{choice.label} needs {labels[min(missing)]}.")
