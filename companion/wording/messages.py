"""Messages, and how they become whole sentences. No other code knows a language's grammar.

A message is a frozen value that belongs to no language, so it may be cached and compared. `say` words it.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from markupsafe import Markup, escape

from companion.wording.languages import Language, current_language, languages
from companion.wording.patterns import WHOLE_LIST, Placeholder, parts_of


class _Sayable:
    """A value that `say` can put into words."""

    __slots__ = ()

    def __str__(self) -> str:
        """Says it in the current language, as a template's `{{ message }}` needs."""
        return say(self)  # type: ignore[arg-type]

    def __format__(self, spec: str) -> str:
        raise TypeError("A message cannot be glued into a string. Make it an argument of another message.")


@dataclass(frozen=True, slots=True)
class Player(_Sayable):
    """A player in a sentence, who is called by name, or "you" if they are the reader."""

    name: str
    is_reader: bool = False


@dataclass(frozen=True, slots=True)
class Message(_Sayable):
    """A sentence or phrase to be translated, with its arguments. The id is its English, as in gettext."""

    id: str
    arguments: tuple[tuple[str, "Value"], ...] = ()
    plural: str = ""
    """The English for any `count` but 1."""
    context: str = ""

    def given(self, **arguments: "Value") -> "Message":
        """A copy with these arguments added or replaced."""
        return Message(self.id, tuple((dict(self.arguments) | arguments).items()), self.plural, self.context)

    def pattern(self, language: Language) -> str:
        """Its words in a language, with the placeholders still in them. What is untranslated is English."""
        count = dict(self.arguments).get("count") if self.plural else 1
        count = count if isinstance(count, int) else 1
        return language.translation((self.context, self.id), count) or (
            self.id if count == 1 else self.plural
        )


@dataclass(frozen=True, slots=True)
class Series(_Sayable):
    """Several things in a row. Between them goes a sign, or a message that joins `first` to `second`."""

    items: tuple["Value", ...]
    between: str | Message
    before_last: Message | None = None

    def __bool__(self) -> bool:
        return bool(self.items)


Text: TypeAlias = str | Message | Series | Player
"""Anything that can be said.

A plain string is never translated: it is a name, a sign, notation or something that a user typed.
"""
Value: TypeAlias = Text | int | float


def msg(id: str, /, **arguments: Value) -> Message:
    """A message, from its English and the values of its placeholders."""
    return Message(id, tuple(arguments.items()))


def counted(one: str, many: str, count: int, /, **arguments: Value) -> Message:
    """A message whose form depends on a number, which it may show as `{count}`."""
    return Message(one, (("count", count), *arguments.items()), many)


def msg_for(context: str, id: str, /, **arguments: Value) -> Message:
    """A message with a context, for English too short to translate without knowing what it is for."""
    return Message(id, tuple(arguments.items()), context=context)


_COMMA = msg_for("list", "{first}, {second}")
_AND = msg_for("list", "{first} and {second}")
OR = msg_for("list", "{first} or {second}")


def all_of(items: Iterable[Value]) -> Series:
    """A list joined by "and": `Ann, Bob and Cy`."""
    return Series(tuple(items), _COMMA, _AND)


def any_of(items: Iterable[Value]) -> Series:
    """A list joined by "or": `Ann, Bob or Cy`."""
    return Series(tuple(items), _COMMA, OR)


def separated(items: Iterable[Value], sign: str = ", ") -> Series:
    """A list with the same sign between its items in every language."""
    return Series(tuple(items), sign)


def spaced(*items: Text | None) -> Series:
    """Joins whole sentences, or a row of cards, with spaces. Any that is None or empty is left out."""
    return Series(tuple(filter(None, items)), " ")


_YOU = msg_for("the reader, among other players", "you")
_NUMBER_SIGNS = {
    ",": msg_for("between thousands", ","),
    ".": msg_for("before decimals", "."),
    "%": msg_for("after a percentage", "%"),
}
# A list's joint is asked for the form that names the next word's first sound: Spanish has "Ana e Inés".
_FIRST_SOUND = re.compile(r"(?:<[^>]*>)*(?:(?P<i>h?[ií](?![aeouáéóú]))|(?P<o>h?[oó]|8))", re.IGNORECASE)


@dataclass(slots=True)
class _Speaker:
    """Puts values into the words of one language, as plain text or as HTML."""

    language: Language
    html: bool = False
    bold_players: bool = False

    def _plain(self, text: str) -> str:
        return str(escape(text)) if self.html else text

    def value(self, value: Value, capital: bool = False, number_format: str = "", form: str = "") -> str:
        """Words any value.

        Only the catalogue's own words take a capital, so a player called bob stays bob.
        """
        if isinstance(value, str):
            return self._plain(value)
        if isinstance(value, Message):
            return self.message(value, capital, form=form)
        if isinstance(value, Player):
            name = self.message(_YOU, capital, form=form) if value.is_reader else self._plain(value.name)
            return f"<b>{name}</b>" if self.bold_players else name
        if isinstance(value, Series):
            said = [self.value(each, capital and not at, form=form) for at, each in enumerate(value.items)]
            return self._joined(value, said, form)
        digits = format(value, number_format)
        if not digits.isdigit():
            signs = {ord(sign): said.pattern(self.language) for sign, said in _NUMBER_SIGNS.items()}
            digits = digits.translate(signs)
        return self._plain(digits)

    def message(self, message: Message, capital: bool = False, tagged: bool = False, form: str = "") -> str:
        """Words a message. If `tagged`, any HTML in its own words is kept."""
        pattern = message.pattern(self.language)
        # Words without markup are escaped after all, since they may stand in an attribute.
        tagged = tagged and ("<" in pattern or "&" in pattern)
        return self._filled(pattern, dict(message.arguments), capital, tagged, form)

    def _filled(
        self, pattern: str, arguments: Mapping[str, Value], capital: bool, tagged: bool, form: str
    ) -> str:
        """A pattern with its placeholders filled in."""
        said = []
        for part in parts_of(pattern):
            if isinstance(part, str):
                words = part[0].upper() + part[1:] if capital else part
                said.append(words if tagged else self._plain(words))
            elif part.name and part.name not in arguments:
                said.append(f"{{{part.name}}}")  # The keypad fills this in as it is walked.
            elif part.wordings:
                said.append(self._inflected(part, arguments, capital or part.capital, tagged, form))
            else:
                value = arguments[part.name]
                said.append(self.value(value, capital or part.capital, part.number_format, part.form))
            capital = capital and not said[-1]
        return "".join(said)

    def _inflected(
        self, part: Placeholder, arguments: Mapping[str, Value], capital: bool, tagged: bool, form: str
    ) -> str:
        """Choose a placeholder's first wording for the reader, or for the form asked for; else the second.

        In a list, each player gets their own: `Ann’s and your`.
        """
        assert part.wordings
        who = arguments.get(part.name, "")
        if isinstance(who, Series) and part.form != WHOLE_LIST:
            said = [
                self._inflected(part, {**arguments, part.name: each}, capital and not at, tagged, form)
                for at, each in enumerate(who.items)
            ]
            return self._joined(who, said, part.form)
        takes_first = _holds_reader(who) if part.name else part.form in form
        return self._filled(part.wordings[not takes_first], arguments, capital, tagged, form)

    def _joined(self, series: Series, said: list[str], form: str) -> str:
        """Joins the items of a series, which have been worded already."""
        if isinstance(series.between, str):
            return self._plain(series.between).join(said)
        whole = said[0] if said else ""
        for at, item in enumerate(said[1:], 2):
            joint = series.before_last if series.before_last and at == len(said) else series.between
            sound = _FIRST_SOUND.match(item)
            joined = joint.given(first=Markup(whole), second=Markup(item))
            whole = self.message(joined, form=form + ((sound and sound.lastgroup) or ""))
        return whole


def _holds_reader(who: Value) -> bool:
    """Whether this is the reader, or a list with the reader in it."""
    if isinstance(who, Series):
        return any(map(_holds_reader, who.items))
    return isinstance(who, Player) and who.is_reader


def say(text: Text, capital: bool = False) -> str:
    """Words a text in the current language, which is English unless a request has chosen another."""
    return text if type(text) is str else _Speaker(current_language()).value(text, capital)


def in_each_language(text: Text) -> dict[str, str]:
    """Words a text in every language, by code, for when the reader's is not known."""
    return {code: _Speaker(language).value(text) for code, language in languages().items()}


def say_html(text: Text, tagged: bool = False, bold_players: bool = False) -> Markup:
    """Words a text as HTML.

    Everything is escaped but arguments that are Markup and, if `tagged`, the message's own words.
    """
    speaker = _Speaker(current_language(), html=True, bold_players=bold_players)
    return Markup(
        speaker.message(text, tagged=True) if tagged and isinstance(text, Message) else speaker.value(text)
    )
