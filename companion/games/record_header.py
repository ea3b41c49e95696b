"""The header of a record: the game, who plays it, and by which rules."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import dropwhile
from string import ascii_uppercase
from typing import Any

from companion.errors import Refused, Unreadable
from companion.games import game_named
from companion.games.protocol import AnyGame, Choice
from companion.games.setup import check_players, check_setup, keys_typed, options_named, slug, variants_named
from companion.notation import KEYWORDS, Words
from companion.notation.amounts import plain_amounts
from companion.notation.name_lists import checked_names, listed_names
from companion.notation.names import MAX_NAME
from companion.notation.tokens import CARD_KEYS, keys_of, name_key
from companion.record import Header, Seat
from companion.wording import msg, separated

VERSION = 1
EXAMPLES = {
    "game": "game: mystery-hand",
    "players": "players: Ann, Bob, Cy",
    "dealer": "dealer: Cy",
    "me": "me: Ann",
    "variants": "variants: sneak, keep-em-guessing",
    "options": "options: numbers",
    "version": f"version: {VERSION}",
}
_SINGULARS = {"variant": "variants", "option": "options"}
_LEAVES_OPEN = (":", ",", ";", "and", "&")

Row = tuple[int, Words]
Fields = dict[str, Row]


def on_line(error: Refused, number: int, example: str = "") -> Unreadable:
    """The same refusal, with the number of its line."""
    if isinstance(error, Unreadable):
        return type(error)(error.fault, number, error.example or example)
    return Unreadable(error.message, number, example)


def take_field(words: Words, bullets: Sequence[str]) -> str:
    """If the line opens as a header line does, step over its `key:` and return the key; or else ""."""
    if ":" not in words.keys[:3]:
        return ""
    start = int(words.peek() in bullets)
    key = _SINGULARS.get(words.peek(start), words.peek(start))
    if key not in EXAMPLES or words.peek(start + 1) != ":":
        return ""
    words.at = start + 2
    return key


def _rest(words: Words) -> str:
    """The rest of the line as typed, without its comment."""
    return words.typed(words.at, len(words.keys))


def game_key(words: Words) -> str:
    """The key that a `game:` line stands for, whether it gives the key or the title."""
    return slug(_rest(words)).replace("mystery-wheelbarrow", "wheelbarrow")


def seat_named(header: Header, name: str) -> Seat:
    """The seat of the player with this name, or whom an entry could name so. Raises Refused if none."""
    for seat, player in enumerate(header.players):
        if name_key(player) == name_key(name.strip()):
            return seat
    words = Words(name[:100], header.players, header.me)
    if (found := words.take_seat()) is not None and words.at_end():
        return found
    raise Refused(
        msg("“{name}” is not one of the players ({names}).", name=name[:40], names=separated(header.players))
    )


def _number_given(names: Sequence[str]) -> int | None:
    """The number of players, if one stands alone in place of their names."""
    words = Words(names[0] if len(names) == 1 else "")
    count = words.take_number()
    words.take("players")
    return count if words.at_end() else None


def _is_log_row(game: AnyGame, cells: list[str], known: tuple[str, ...]) -> bool:
    """Whether a list is really a row of the log, as `B, C, kings, two` is: a player, and then some play."""
    rest = [Words(cell, known) for cell in dropwhile(str.isdecimal, cells) if cell]
    verbs = game.notation.SYNONYMS.verb_openings
    return (
        len(rest) > 1
        and rest[0].could_be_player()
        and any(
            cell.peek() in verbs or cell.at_card() or cell.take_group() or cell.take_number() is not None
            for cell in rest[1:]
        )
    )


def _holds_only_names(game: AnyGame, typed: str, before: str, sure: bool) -> bool:
    """Whether a line is more names, and not the first entry, however badly typed.

    A name of several words is believed only if it is `sure` that the list goes on.
    """
    with suppress(Refused):
        known = checked_names(listed_names(before))
        names = listed_names(f"{before}\n{typed}")[len(known) :]
        if _is_log_row(game, names, tuple(ascii_uppercase[: _number_given(known) or 0]) or known):
            return False
        for name in names:
            words = Words(name, known)
            has_player = words.take_seat() is not None or any(name_key(each) in words.keys for each in known)
            if len(words.keys) > 1 and (has_player or not sure):
                return False
            if any(key in KEYWORDS or key in CARD_KEYS or key in ":?" for key in words.keys):
                return False
            if any(key in game.notation.SYNONYMS.verb_openings for key in words.keys[1:]):
                return False
        return bool(names)
    return False


def _players(game: AnyGame, fields: Fields, rows: list[Row]) -> tuple[str, ...]:
    """Read the players' names. If the list goes on over the next lines, those are taken out of `rows`."""
    number, words = fields["players"]
    typed, last = _rest(words), words
    while rows and typed.count("\n") <= game.players[-1] + 1:
        at, row = rows[0]
        is_open = last.keys[-1] in _LEAVES_OPEN
        if not (at == number + 1 or (is_open and at > number)):
            break
        sure = is_open or words.done or "," in row.keys or any(line > at for line, _ in fields.values())
        if not _holds_only_names(game, _rest(row), typed, sure):
            break
        typed, last, number = f"{typed}\n{_rest(row)}", row, at
        del rows[0]

    openings: list[list[str]] = []

    def is_one_name(name: str) -> bool:
        """Whether another line opens with it, or gives it as the dealer or as `me`."""
        if not openings:
            others = (*rows, *(fields[key] for key in ("dealer", "me") if key in fields))
            firsts = (row.keys[row.at : row.at + MAX_NAME] for _, row in others)
            openings.extend(
                [*dropwhile(lambda key: key.isdecimal() or key in "?.)", keys)] for keys in firsts
            )
        keys, in_quotes = keys_of(name), ['"' + name_key(name)]
        return any(each[: len(keys)] == keys or each[:1] == in_quotes for each in openings)

    names = listed_names(typed, is_one_name)
    if (count := _number_given(names)) is not None:
        check_players(game, count)
        return tuple(ascii_uppercase[:count])
    if "nobody" in map(name_key, names):
        raise Refused(msg('A player called Nobody needs double quotes, here and in every entry: "Nobody".'))
    check_players(game, len(names))
    return checked_names(names)


def _example(key: str, choices: Sequence[Choice]) -> str:
    """An example of a `variants:` or `options:` line for this game, with a number if any choice takes one."""
    shown = next((each for each in choices if each.amounts), choices[0] if choices else None)
    if shown is None:
        return f"{key}: none"
    return f"{key}: {shown.key}" + (f"-{shown.amounts[0]}" if shown.amounts else "")


def read_header(fields: Fields, rows: list[Row], end: int) -> tuple[AnyGame, Header]:
    """Read the game and the header from the header's lines. A missing one is reported at line `end`."""

    @contextmanager
    def field(key: str, example: str = "") -> Iterator[Words]:
        """Give the words of a header line, and put its number and an example on any refusal."""
        number, words = fields.get(key) or (end, None)
        try:
            if words is None:
                raise Refused(msg("The record needs a “{key}:” line above its entries.", key=key))
            yield words
        except Refused as error:
            raise on_line(error, number, example or EXAMPLES[key]) from None

    if "version" in fields:
        with field("version") as words:
            if not 1 <= words.number() <= VERSION:
                raise Refused(
                    msg(
                        "This release reads records up to version {version}. Update it to open this one.",
                        version=VERSION,
                    )
                )
            words.end()
    with field("game") as words:
        game = game_named(game_key(words))
    with field("players"):
        names = _players(game, fields, rows)
    header = Header(game.key, names, dealer=len(names) - 1)
    for key in ("me", "dealer"):
        if key in fields:
            with field(key) as words:
                change: dict[str, Any] = {key: seat_named(header, words.phrase())}
                header = replace(header, **change)
    for key, choices, named in (
        ("variants", game.variants, variants_named),
        ("options", game.options, options_named),
    ):
        if key in fields:
            with field(key, _example(key, choices)) as words:
                change = {key: keys_typed(choices, plain_amounts(_rest(words)))}
                named(game, change[key])
                header = replace(header, **change)
                check_setup(game, header)
    return game, header
