"""Makes templates quick: most of a board is small pieces that every other board has too."""

from collections.abc import Callable, Container, Hashable, Iterable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from companion.cards import Card
from companion.web.grid import Cell
from companion.wording.languages import Language, current_language


@lru_cache(maxsize=16384, typed=True)
def _drawn(macro: Callable[..., str], _: Language, *arguments: Hashable) -> str:
    return macro(*arguments)


def kept(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Calls a macro that depends on its arguments alone, and never on the request."""
    return _drawn(macro, current_language(), *arguments)


def kept_cells(
    macro: Callable[..., str], cells: Iterable[Cell], tap: str | None, changed: Container[Card]
) -> Markup:
    """A template's own loop would cost several times as much as finding the markup."""
    language = current_language()
    return Markup("".join([_drawn(macro, language, cell, tap, cell.card in changed) for cell in cells]))


def install(environment: Environment) -> None:
    def flat_globals(own: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own is a ChainMap, which it walks in Python for every include and import."""
        return {**environment.globals, **(own or {})}

    environment.cache = {}  # There are few templates, and a plain dict needs no lock.
    environment.globals.update(kept=kept, kept_cells=kept_cells)
    environment.make_globals = flat_globals  # type: ignore[assignment]
