"""Lines as a spreadsheet saves them, or as a table is drawn in plain text."""

import re

from companion.notation.tokens import name_key, unquoted
from companion.notation.words import Words

SEPARATORS = (",", ";", "|")

_CELL = r'"(?:[^"]|"")*"'
_QUOTED_CELL = re.compile(rf"(?:^|(?<=[,;\t]))({_CELL})(?=[,;\t]|$)")
_KEY = r"(?:game|players|dealer|me|variants?|options?|version) *:"
_HEADER_CELL = re.compile(rf'(?="{_KEY})({_CELL})(?:[,;\s]|"")*', re.IGNORECASE)
_KEY_CELL = re.compile(rf"^({_KEY})[,;]", re.IGNORECASE)
_ONE_VALUE = re.compile(r"(?:dealer|me|version) *:", re.IGNORECASE)
_EMPTY = re.compile(r'(?:[,;\s]|"")*|```|\|[-:|\s]*')


def is_empty(row: str) -> bool:
    """Say whether a row has only blank cells, or is a table's rule or the fence round pasted text."""
    return bool(_EMPTY.fullmatch(row))


def header_line(row: str) -> str:
    """Take off what a spreadsheet puts round a header line. Other lines stay as they are."""
    if found := _HEADER_CELL.fullmatch(row):
        return unquoted(found[1])
    row = _KEY_CELL.sub(r"\1 ", row)
    return row.rstrip(",; \t") if _ONE_VALUE.match(row) else row


def plain_row(words: Words) -> Words | None:
    """The row without bars, blank cells at its ends, or quotes round its cells. None if it has none of those.

    A player's name keeps its quotes.
    """
    names = {name_key(name) for name in words.players}
    typed = words.typed(0, len(words.keys))
    plain = _QUOTED_CELL.sub(
        lambda cell: cell[0] if name_key(unquoted(cell[0])) in names else unquoted(cell[0]), typed
    )
    if plain.startswith("|") or plain.count("|") > 3:
        plain = plain.replace("|", "\t")
    plain = plain.strip(",; \t")
    return None if plain == typed else Words(plain)
