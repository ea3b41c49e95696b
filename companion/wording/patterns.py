"""A message's placeholders: `{name}`, `{Name}`, `{odds:.0%}`, `{who:you win|{who} wins}` and `{who!d}`."""

from collections.abc import Iterator
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

WHOLE_LIST = "*"
"""The form that takes one wording for a whole list: the first, if the reader is in it."""


class Placeholder(NamedTuple):
    """One `{…}` of a pattern, taken apart."""

    name: str
    """The argument that fills it.

    It is empty in `{!d:den Assen|die Asse}`, where the wording depends on the form that was asked for.
    """
    capital: bool
    """Whether its name was written with a capital, so that its words start with one."""
    form: str = ""
    """A letter of the translator's choice, which asks for a grammatical case or the like."""
    number_format: str = ""
    wordings: tuple[str, str] | None = None
    """The words for the reader and for anybody else; or for the form and for any other."""


def _wordings(spec: str) -> tuple[str, str] | None:
    """Splits `you win|{who} wins` at its outermost bar. None if it has no bar."""
    depth = 0
    for at, sign in enumerate(spec):
        depth += (sign == "{") - (sign == "}")
        if sign == "|" and not depth:
            return spec[:at], spec[at + 1 :]
    return None


@lru_cache(maxsize=4096)
def parts_of(pattern: str) -> tuple[str | Placeholder, ...]:
    """Splits a pattern into its plain words and its placeholders, in order."""
    parts: list[str | Placeholder] = []
    for words, name, spec, form in Formatter().parse(pattern):
        if words:
            parts.append(words)
        if name is not None:
            wordings = _wordings(spec or "")
            number_format = "" if wordings else spec or ""
            parts.append(Placeholder(name.lower(), name[:1].isupper(), form or "", number_format, wordings))
    return tuple(parts)


def placeholders_in(pattern: str) -> Iterator[Placeholder]:
    """Every placeholder of a pattern, including those inside another's wordings."""
    for part in parts_of(pattern):
        if isinstance(part, Placeholder):
            yield part
            for wording in part.wordings or ():
                yield from placeholders_in(wording)
