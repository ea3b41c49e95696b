"""Which tables can be set up: the number of players, the variants and the options."""

from collections.abc import Collection, Iterable, Sequence

from companion.errors import Refused
from companion.games.protocol import AnyGame, Choice
from companion.record import Header
from companion.wording import Message, Text, msg, msg_for, separated, spaced


def _span(numbers: range) -> Text:
    if len(numbers) == 1:
        return str(numbers[0])
    return msg_for("range of numbers", "{least:,} to {most:,}", least=numbers[0], most=numbers[-1])


def _not_for(title: Text, players: range, count: int) -> Message:
    return msg("{title} is for {span} players, not {given}.", title=title, span=_span(players), given=count)


def check_players(game: AnyGame, count: int) -> None:
    if count not in game.players:
        raise Refused(_not_for(game.title, game.players, count))


def _named(
    choices: Sequence[Choice], keys: Collection[str], unknown: Message, known: Message
) -> list[Choice]:
    by_key = {choice.key: choice for choice in choices}
    found = []
    for key in sorted(keys):
        name, _, number = key.rpartition("-")
        choice = by_key.get(key) or by_key.get(name)
        if choice is None or (choice.amounts is None and choice.key != key):
            offer = known.given(keys=separated(by_key)) if by_key else msg("This game has none.")
            raise Refused(spaced(unknown.given(key=key[:40]), offer))
        if choice.amounts and not (number.isdecimal() and len(number) < 10 and int(number) in choice.amounts):
            raise Refused(
                msg(
                    "{choice} needs a whole number from {span}, as in {example}.",
                    choice=choice.label,
                    span=_span(choice.amounts),
                    example=f"{choice.key}-{choice.amounts[0]}",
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
    check_players(game, len(header.players))
    choices = choices_of(game, header)
    for choice in choices:
        if cause := objection(game, choice, len(header.players), (each.key for each in choices)):
            raise Refused(cause)
