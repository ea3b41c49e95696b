"""A list of names, as typed in a record, in the studio or on the command line."""

import re
from collections.abc import Callable, Iterator

from companion.errors import Refused
from companion.notation.names import check_name
from companion.notation.tokens import quoted, tidy_text, unquoted
from companion.wording import msg

_QUOTED = r'"(?:[^"]|"")*"'
_SEPARATOR = re.compile(rf"{_QUOTED}|([,;，；、])")
# `R&B` is a name, and `Bob&Cy` is two.
_AND = re.compile(rf"{_QUOTED}|((?:^| )(?:and|&)(?: |$)|(?<=\w\w)&(?=\w\w))", re.IGNORECASE)
_BULLET = re.compile(r"^(?:[-–—*•◦▪‣·●]|\d{1,2}[.)]) ")


def _split(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """Split the text at each separator that is outside quotes."""
    start = 0
    for found in separator.finditer(text):
        if found[1]:
            yield text[start : found.start()].strip()
            start = found.end()
    yield text[start:].strip()


def listed_names(typed: str, is_one_name: Callable[[str], bool] = lambda _: False) -> list[str]:
    """Split a list into names, each as typed, with its quotes.

    `is_one_name` may know that a `Tom and Jerry` is a single player.
    """
    rows = [row for row in map(tidy_text, typed.splitlines()) if row]
    items: list[str] = []
    for row in rows:
        found = list(_split(_BULLET.sub("", row) if len(rows) > 1 else row, _SEPARATOR))
        while found and not found[-1]:
            found.pop()
        items += found
    names: list[str] = []
    for place, item in enumerate(items, 1):
        parts = list(_split(item, _AND))
        named = [part for part in parts if part]
        if len(parts) == 1 or is_one_name(item) or not (named or place == len(items) - 1):
            names.append(item)
        elif len(named) > 1 and place < len(items):
            raise Refused(
                msg(
                    "“{typed}” could be one player or more. Put commas between players, "
                    "or double quotes round one name.",
                    typed=item[:60],
                )
            )
        else:
            if place == len(items) and named[-1].find(".") == len(named[-1]) - 1:
                named[-1] = named[-1][:-1]  # The full stop of “Ann, Bob and Cy.”
            names += named
    return names


def checked_names(listed: list[str]) -> tuple[str, ...]:
    """Take the quotes off each name, and refuse any that is empty, too long or there twice."""
    names: list[str] = []
    for typed in listed:
        names.append(check_name(unquoted(typed) if re.fullmatch(_QUOTED, typed) else typed, names))
    return tuple(names)


def read_names(typed: str) -> tuple[str, ...]:
    """Read names between commas, semicolons or line ends, with `and` or `&` before the last."""
    return checked_names(listed_names(typed))


def name_in_list(name: str) -> str:
    """Write a name so that `read_names` reads it back, in quotes if need be."""
    plain = not ('"' in name or _SEPARATOR.search(name) or _AND.search(name) or _BULLET.match(name))
    return name if plain else quoted(name)
