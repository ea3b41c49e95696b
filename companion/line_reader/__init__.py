"""One line of a record, however it was typed.

A game's notation asks `Words` for a player, a card, a group, a number or one of its own clean phrases, and
gets the same value from every way of typing it. Each reader tries the clean form first.
"""

from companion.line_reader.cursor import MAX_LINE
from companion.line_reader.name_lists import read_names
from companion.line_reader.sayings import Sayings
from companion.line_reader.words import Words
from companion.names import KEYWORDS, written_name
from companion.tokens import quoted

__all__ = ["KEYWORDS", "MAX_LINE", "Sayings", "Words", "quoted", "read_names", "written_name"]
