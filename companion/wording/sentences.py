"""Turning messages into whole sentences. No other code knows a language's grammar."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from companion.wording.languages import Language, current_language, languages
from companion.wording.messages import Message, Player, Series, Text, Value, msg_for
from companion.wording.patterns import WHOLE_LIST, Placeholder, parts_of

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
    language: Language
    html: bool = False
    bold_players: bool = False

    def _plain(self, text: str) -> str:
        return str(escape(text)) if self.html else text

    def value(self, value: Value, capital: bool = False, number_format: str = "", form: str = "") -> str:
        """Only the catalogue's own words take a capital, so a player called bob stays bob."""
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
            signs = {ord(sign): self.language.pattern(said, 1) for sign, said in _NUMBER_SIGNS.items()}
            digits = digits.translate(signs)
        return self._plain(digits)

    def message(self, message: Message, capital: bool = False, tagged: bool = False, form: str = "") -> str:
        arguments = dict(message.arguments)
        count = arguments.get("count") if message.plural else 1
        pattern = self.language.pattern(message, count if isinstance(count, int) else 1)
        # Words without markup are escaped after all, since they may stand in an attribute.
        tagged = tagged and ("<" in pattern or "&" in pattern)
        if capital or "{" in pattern or "}" in pattern:
            return self._filled(pattern, arguments, capital, tagged, form)
        return pattern if tagged else self._plain(pattern)

    def _filled(
        self, pattern: str, arguments: Mapping[str, Value], capital: bool, tagged: bool, form: str
    ) -> str:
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
        """In a list, each player gets their own wording: `Ann’s and your`."""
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
    if isinstance(who, Series):
        return any(map(_holds_reader, who.items))
    return isinstance(who, Player) and who.is_reader


def say(text: Text, capital: bool = False) -> str:
    """In the language that is being spoken, which is English unless a request has chosen another."""
    return text if type(text) is str else _Speaker(current_language()).value(text, capital)


def in_each_language(text: Text) -> dict[str, str]:
    """By the language's code, for when the reader's is not known."""
    return {code: _Speaker(language).value(text) for code, language in languages().items()}


def say_html(text: Text, tagged: bool = False, bold_players: bool = False) -> Markup:
    """Everything is escaped but arguments that are Markup and, if `tagged`, the message's own words."""
    speaker = _Speaker(current_language(), html=True, bold_players=bold_players)
    return Markup(
        speaker.message(text, tagged=True) if tagged and isinstance(text, Message) else speaker.value(text)
    )
