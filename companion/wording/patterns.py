"""The placeholders in a message: `{name}`, `{Name}`, `{odds:.0%}` and `{who:you win|{who} wins}`."""

from collections.abc import Iterator
from functools import lru_cache
from string import Formatter
from typing import NamedTuple


class Placeholder(NamedTuple):
    name: str
    capital: bool
    """It was written with a capital, and so starts with one."""
    number_format: str = ""
    wordings: tuple[str, str] | None = None
    """For the reader, and for anybody else."""


def _wordings(spec: str) -> tuple[str, str] | None:
    depth = 0
    for at, sign in enumerate(spec):
        depth += (sign == "{") - (sign == "}")
        if sign == "|" and not depth:
            return spec[:at], spec[at + 1 :]
    return None


@lru_cache(maxsize=4096)
def parts_of(pattern: str) -> tuple[str | Placeholder, ...]:
    parts: list[str | Placeholder] = []
    for words, name, spec, _ in Formatter().parse(pattern):
        if words:
            parts.append(words)
        if name is not None:
            wordings = _wordings(spec or "")
            parts.append(
                Placeholder(name.lower(), name[:1].isupper(), "" if wordings else spec or "", wordings)
            )
    return tuple(parts)


def names_in(pattern: str) -> Iterator[str]:
    for part in parts_of(pattern):
        if isinstance(part, Placeholder):
            yield part.name
            for wording in part.wordings or ():
                yield from names_in(wording)
