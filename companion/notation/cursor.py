"""A place in one line: its coming words, and the complaints that point at them."""

import unicodedata
from collections.abc import Sequence
from typing import NoReturn

from companion.errors import Unfinished, Unreadable
from companion.notation.names import Spellings, spellings
from companion.notation.synonyms import COMMON
from companion.notation.tokens import tidy_text, tokens_of, unquoted
from companion.wording import Series, Text, msg
from companion.wording.messages import OR

MAX_LINE = 1000


class Cursor:
    """Set `example` as the line's kind becomes clear: every complaint shows it."""

    synonyms = COMMON
    """A game's notation puts its own here."""

    def __init__(self, text: str, players: Sequence[str] = (), me: int | None = None) -> None:
        if len(text) > MAX_LINE:
            raise Unreadable(msg("A line can have at most {most:,} characters.", most=MAX_LINE))
        self.text = unicodedata.normalize("NFC", text)
        self.players = tuple(players)
        self.me = me
        self.tokens = tokens_of(self.text)
        self.keys = [token.key for token in self.tokens]
        self.at = 0
        self.example = ""

    @property
    def done(self) -> bool:
        return self.at >= len(self.keys)

    def peek(self, ahead: int = 0) -> str:
        """A coming word in lower case, or nothing at the end."""
        try:
            return self.keys[self.at + ahead]
        except IndexError:
            return ""

    def typed(self, first: int, end: int) -> str:
        """These words as they stand in the line."""
        return self.text[self.tokens[first].start : self.tokens[end - 1].end] if first < end else ""

    def fail(self, cause: Text, kind: type[Unreadable] = Unreadable) -> NoReturn:
        raise kind(cause, example=self.example)

    def wanted(self, what: Text) -> NoReturn:
        if self.done:
            self.fail(msg("Expected {what}, but the line ends.", what=what), Unfinished)
        typed = self.typed(self.at, self.at + 1)
        shown = tidy_text(typed)[:40]
        if shown and shown.isprintable():
            self.fail(msg("Expected {what}, but found “{found}”.", what=what, found=shown), Unfinished)
        sign = f"U+{ord(typed[0]):04X}"
        self.fail(
            msg("Expected {what}, but found a hidden character ({sign}).", what=what, sign=sign), Unfinished
        )

    def take(self, *phrases: str) -> str:
        """Step over the first of these phrases that comes next, however it is said, and return it; or
        return nothing."""
        coming = self.peek()
        for keys, phrase in self.synonyms.by_first_word.get(coming, ()):
            if phrase in phrases and not self._is_a_name(phrase) and self._take_keys(keys):
                return phrase
        for phrase in phrases:
            if phrase.startswith(coming) and self._take_keys(phrase.split()):
                return phrase
        return ""

    def take_heading(self, heading: str) -> bool:
        """A phrase such as `mystery :`, which opens a line. Without its colon, it may be a player's name."""
        return self._take_keys(heading.split()) or (not self.at_name() and bool(self.take(heading)))

    def comes(self, *phrases: str) -> bool:
        start = self.at
        found, self.at = self.take(*phrases), start
        return bool(found)

    def _is_a_name(self, phrase: str) -> bool:
        """At a table with a player called All, `all` is that player."""
        return phrase in ("everyone", "nobody", "?") and self.at_name()

    def _take_keys(self, keys: list[str]) -> bool:
        found = self.keys[self.at : self.at + len(keys)] == keys
        if found:
            self.at += len(keys)
        return found

    def _take_name(self, ways: Spellings) -> int | None:
        for keys, seat in ways.get(self.peek(), ()):
            if self._take_keys(keys):
                return seat
        return None

    def at_name(self) -> bool:
        start = self.at
        seat, self.at = self._take_name(spellings(self.players)), start
        return seat is not None

    def expect(self, *phrases: str) -> str:
        return self.take(*phrases) or self.wanted(
            Series(tuple(msg("“{words}”", words=phrase) for phrase in phrases), OR)
        )

    def at_end(self) -> bool:
        """Whether nothing is left but a sign that closes a sentence."""
        return self.done or (self.peek() in (".", "!", ",", ";") and not self.peek(1))

    def end(self) -> None:
        if not self.at_end():
            self.take(".")
            self.wanted(msg("the end of the line"))
        self.at = len(self.keys)

    def phrase(self, until: str = "") -> str:
        """Free text as typed: one quoted string, or else all up to the sign `until` or the end."""
        first = self.at
        while not self.done and self.peek() != until:
            self.at += 1
        text = self.typed(first, self.at)
        in_quotes = self.at == first + 1 and self.keys[first].startswith('"') and len(text) > 1
        return unquoted(text) if in_quotes else tidy_text(text)
