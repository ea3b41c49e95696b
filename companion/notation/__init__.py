"""Reading one line of a record, however it was typed.

A game's notation asks `Words` for a player, a card, a group, a number or one of its own clean phrases, and
gets the same value from every way of typing it.
"""

from companion.notation.cursor import MAX_LINE
from companion.notation.name_lists import read_names
from companion.notation.names import KEYWORDS, written_name
from companion.notation.synonyms import Synonyms
from companion.notation.tokens import quoted
from companion.notation.words import Words

__all__ = ["KEYWORDS", "MAX_LINE", "Synonyms", "Words", "quoted", "read_names", "written_name"]
