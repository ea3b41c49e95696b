"""Lines as a spreadsheet saves them, or as a table is drawn in plain text."""

import re

from companion.notation.tokens import name_key, unquoted
from companion.notation.words import Words

SEPARATORS = (",", ";", "|")

_CELL = r'"(?:[^"]|"")*"'
_QUOTED_CELL = re.compile(rf"(?:^|(?<=[,;\t]))({_CELL})(?=[,;\t]|$)")
_HEADER_CELL = re.compile(rf'(?="(?:players|variants?|options?):)({_CELL})[,;\s]*', re.IGNORECASE)
_PADDED_HEADER = re.compile(r"((?:dealer|me|version) *:[^#]*?)[,;]{2,}", re.IGNORECASE)


def header_line(row: str) -> str:
    """Take the quotes and the blank cells off a header line that filled one cell. Others stay as they are."""
    if found := _HEADER_CELL.fullmatch(row):
        return unquoted(found[1])
    found = _PADDED_HEADER.fullmatch(row[:200])
    return found[1] if found and len(row) <= 200 else row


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
