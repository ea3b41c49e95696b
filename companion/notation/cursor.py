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
    """A line cut into words, `keys`, with the place that has been read up to, `at`.

    Set `example` as the line's kind becomes clear: every complaint shows it.
    """

    synonyms = COMMON
    """The other ways to say each phrase. A game's notation puts its own here."""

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
        """Give a coming word in lower case, or nothing at the end, without moving on."""
        try:
            return self.keys[self.at + ahead]
        except IndexError:
            return ""

    def typed(self, first: int, end: int) -> str:
        """Give these words as they stand in the line."""
        return self.text[self.tokens[first].start : self.tokens[end - 1].end] if first < end else ""

    def fail(self, cause: Text, kind: type[Unreadable] = Unreadable) -> NoReturn:
        """Refuse the line, with this cause and the example."""
        raise kind(cause, example=self.example)

    def wanted(self, what: Text) -> NoReturn:
        """Refuse the line, saying what was expected here and what was found."""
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
        """Step over the first of these phrases that comes next, however it is said. Return it, or ""."""
        coming = self.peek()
        for keys, phrase in self.synonyms.by_first_word.get(coming, ()):
            if phrase in phrases and not self._is_a_name(phrase) and self._take_keys(keys):
                return phrase
        for phrase in phrases:
            if phrase.startswith(coming) and self._take_keys(phrase.split()):
                return phrase
        return ""

    def take_heading(self, heading: str) -> bool:
        """Step over an opening such as `mystery :`. Without its colon, a player's name comes first."""
        return self._take_keys(heading.split()) or (not self.at_name() and bool(self.take(heading)))

    def next_column(self) -> None:
        """Step over the commas or semicolons that part the columns of a log, with any blank column."""
        while self.peek() in (",", ";"):
            self.at += 1

    def after_verb(self) -> None:
        """Step over a colon or a column's end, between a verb and what it is about."""
        self.take(":")
        self.next_column()

    def comes(self, *phrases: str) -> bool:
        """Say whether one of these phrases comes next, without moving on."""
        start = self.at
        found, self.at = self.take(*phrases), start
        return bool(found)

    def _is_a_name(self, phrase: str) -> bool:
        """Say whether a word for this phrase is a name here, as `all` is if a player is called All."""
        return phrase in ("everyone", "nobody", "?") and self.at_name()

    def _take_keys(self, keys: list[str]) -> bool:
        """Step over just these words, if they come next."""
        found = self.keys[self.at : self.at + len(keys)] == keys
        if found:
            self.at += len(keys)
        return found

    def _take_name(self, ways: Spellings) -> int | None:
        """Step over the longest name that comes next, if any, and give its seat."""
        for keys, seat in ways.get(self.peek(), ()):
            if self._take_keys(keys):
                return seat
        return None

    def at_name(self) -> bool:
        """Say whether a player's name comes next, without moving on."""
        start = self.at
        seat, self.at = self._take_name(spellings(self.players)), start
        return seat is not None

    def expect(self, *phrases: str) -> str:
        """Take one of these phrases, or else refuse the line."""
        return self.take(*phrases) or self.wanted(
            Series(tuple(msg("“{words}”", words=phrase) for phrase in phrases), OR)
        )

    def at_end(self) -> bool:
        """Whether nothing is left but a sign that closes a sentence."""
        return self.done or (self.peek() in (".", "!", ",", ";") and not self.peek(1))

    def end(self) -> None:
        """Refuse the line if anything is left in it but a closing sign."""
        if not self.at_end():
            self.take(".")
            self.wanted(msg("the end of the line"))
        self.at = len(self.keys)

    def phrase(self, until: str = "") -> str:
        """Take free text as typed: one quoted string, or else all up to the sign `until` or the end."""
        first = self.at
        while not self.done and self.peek() != until:
            self.at += 1
        text = self.typed(first, self.at)
        in_quotes = self.at == first + 1 and self.keys[first].startswith('"') and len(text) > 1
        return unquoted(text) if in_quotes else tidy_text(text)
