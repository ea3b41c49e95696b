"""Which tables can be set up: the number of players, the variants and the options."""

import re
from collections.abc import Collection, Iterable, Sequence

from companion.errors import Refused
from companion.games.protocol import AnyGame, Choice
from companion.record import Header
from companion.wording import Message, Text, msg, msg_for, say, separated, spaced


def _span(numbers: range) -> Text:
    """A range in words: `3 to 10`, or the one number."""
    if len(numbers) == 1:
        return str(numbers[0])
    return msg_for("range of numbers", "{least:,} to {most:,}", least=numbers[0], most=numbers[-1])


def _not_for(title: Text, players: range, count: int) -> Message:
    """The refusal of a game or a choice for this number of players."""
    return msg("{title} is for {span} players, not {given}.", title=title, span=_span(players), given=count)


def check_players(game: AnyGame, count: int) -> None:
    """Raise Refused unless the game can be played by so many."""
    if count not in game.players:
        raise Refused(_not_for(game.title, game.players, count))


def slug(text: str) -> str:
    """Text as a key: in lower case, without apostrophes, and with hyphens between its words."""
    return re.sub(r"[\W_]+", "-", re.sub("['’‘]", "", text.lower())).strip("-")


def keys_typed(choices: Sequence[Choice], typed: str) -> frozenset[str]:
    """The keys in a typed list of keys or titles: `The Sneak and Keep ’em Guessing`, `Turn timer: 30`."""
    keys = {slug(say(choice.label)): choice.key for choice in choices}
    # `Two players, seen` is one title, though it has a comma.
    items = [
        item for item in map(slug, re.split(r"(?i)[,，;·•&]|\band\b", typed)) if item not in ("", "none")
    ]
    found = set()
    while items:
        item = items.pop(0)
        if items and f"{item}-{items[0]}" in keys:
            item += f"-{items.pop(0)}"
        title, amount = re.sub(r"-\d+$", "", item), "".join(re.findall(r"-\d+$", item))
        found.add(keys.get(title, title) + amount)
    return frozenset(found)


def _named(
    choices: Sequence[Choice], keys: Collection[str], unknown: Message, known: Message
) -> list[Choice]:
    """The choices with these keys. Raises Refused for one that is unknown, repeated or has a bad number."""
    by_key = {choice.key: choice for choice in choices}
    found = []
    for key in sorted(keys):
        counted = (each for each in choices if each.amounts and key.startswith(f"{each.key}-"))
        choice = by_key.get(key) or next(counted, None)
        if choice is None:
            offer = known.given(keys=separated(by_key)) if by_key else msg("This game has none.")
            raise Refused(spaced(unknown.given(key=key[:40]), offer))
        number = key[len(choice.key) + 1 :]
        if choice.amounts and not (number.isdecimal() and len(number) < 10 and int(number) in choice.amounts):
            raise Refused(
                msg(
                    "{choice} needs a whole number from {span}.",
                    choice=choice.label,
                    span=_span(choice.amounts),
                )
            )
        if choice in found:
            raise Refused(msg("{choice} is given twice.", choice=choice.label))
        found.append(choice)
    return found


def variants_named(game: AnyGame, keys: Collection[str]) -> list[Choice]:
    return _named(
        game.variants, keys, msg("There is no variant called “{key}”."), msg("The variants are {keys}.")
    )


def options_named(game: AnyGame, keys: Collection[str]) -> list[Choice]:
    return _named(
        game.options, keys, msg("There is no option called “{key}”."), msg("The options are {keys}.")
    )


def choices_of(game: AnyGame, header: Header) -> list[Choice]:
    """The variants and then the options that a header names."""
    return variants_named(game, header.variants) + options_named(game, header.options)


def objection(game: AnyGame, choice: Choice, players: int, beside: Iterable[str]) -> Message | None:
    """Why a variant or option cannot be played beside the choices with these keys, if it cannot.

    This is the one check behind both what the forms offer and what a record or a table may have.
    """
    by_key = {each.key: each for each in (*game.variants, *game.options)}
    others = by_key.keys() & set(beside)
    if players not in choice.players:
        return _not_for(choice.label, choice.players, players)
    if clash := choice.excludes & others:
        return msg(
            "{choice} cannot be played with {other}.", choice=choice.label, other=by_key[min(clash)].label
        )
    if missing := choice.needs - others:
        return msg("{choice} needs {other}.", choice=choice.label, other=by_key[min(missing)].label)
    return None


def check_setup(game: AnyGame, header: Header) -> None:
    """Raise Refused unless the header's players, variants and options can be played together."""
    check_players(game, len(header.players))
    choices = choices_of(game, header)
    for choice in choices:
        if cause := objection(game, choice, len(header.players), (each.key for each in choices)):
            raise Refused(cause)
