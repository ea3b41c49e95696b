"""Turning messages into whole sentences. No other code knows a language's grammar."""

from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup, escape

from companion.wording.languages import Language, current_language
from companion.wording.messages import Message, Player, Series, Text, Value, msg_for
from companion.wording.patterns import Placeholder, parts_of

_YOU = msg_for("the reader, among other players", "you")
_THOUSANDS = msg_for("between thousands", ",")
_DECIMAL = msg_for("before decimals", ".")


@dataclass(slots=True)
class _Speaker:
    language: Language
    html: bool = False
    bold_players: bool = False

    def _plain(self, text: str) -> str:
        return str(escape(text)) if self.html else text

    def value(self, value: Value, capital: bool = False, number_format: str = "") -> str:
        """Only the catalogue's own words take a capital, so a player called bob stays bob."""
        if isinstance(value, str):
            return self._plain(value)
        if isinstance(value, Message):
            return self.message(value, capital)
        if isinstance(value, Player):
            name = self.message(_YOU, capital) if value.is_reader else self._plain(value.name)
            return f"<b>{name}</b>" if self.bold_players else name
        if isinstance(value, Series):
            return self._joined(
                value, [self.value(each, capital and not at) for at, each in enumerate(value.items)]
            )
        digits = format(value, number_format)
        if "," in digits or "." in digits:
            signs = {44: self.language.pattern(_THOUSANDS, 1), 46: self.language.pattern(_DECIMAL, 1)}
            digits = digits.translate(signs)
        return self._plain(digits)

    def message(self, message: Message, capital: bool = False, tagged: bool = False) -> str:
        arguments = dict(message.arguments)
        count = arguments.get("count") if message.plural else 1
        pattern = self.language.pattern(message, count if isinstance(count, int) else 1)
        # Words without markup are escaped after all, since they may stand in an attribute.
        tagged = tagged and ("<" in pattern or "&" in pattern)
        if capital or "{" in pattern or "}" in pattern:
            return self._filled(pattern, arguments, capital, tagged)
        return pattern if tagged else self._plain(pattern)

    def _filled(self, pattern: str, arguments: Mapping[str, Value], capital: bool, tagged: bool) -> str:
        said = []
        for part in parts_of(pattern):
            if isinstance(part, str):
                words = part[0].upper() + part[1:] if capital else part
                said.append(words if tagged else self._plain(words))
            elif part.name not in arguments:
                said.append(f"{{{part.name}}}")  # The keypad fills this in as it is walked.
            elif part.wordings:
                said.append(self._inflected(part, arguments, capital or part.capital, tagged))
            else:
                said.append(self.value(arguments[part.name], capital or part.capital, part.number_format))
            capital = False
        return "".join(said)

    def _inflected(
        self, part: Placeholder, arguments: Mapping[str, Value], capital: bool, tagged: bool
    ) -> str:
        """In a list, each player gets their own wording: `Ann’s and your`."""
        assert part.wordings
        who = arguments[part.name]
        if isinstance(who, Series):
            said = [
                self._inflected(part, {**arguments, part.name: each}, capital and not at, tagged)
                for at, each in enumerate(who.items)
            ]
            return self._joined(who, said)
        is_reader = isinstance(who, Player) and who.is_reader
        return self._filled(part.wordings[not is_reader], arguments, capital, tagged)

    def _joined(self, series: Series, said: list[str]) -> str:
        if isinstance(series.between, str):
            return self._plain(series.between).join(said)
        whole = said[0] if said else ""
        for at, item in enumerate(said[1:], 2):
            joint = series.before_last if series.before_last and at == len(said) else series.between
            whole = self.message(joint.given(first=Markup(whole), second=Markup(item)))
        return whole


def say(text: Text, capital: bool = False) -> str:
    """In the language that is being spoken, which is English unless a request has chosen another."""
    return text if type(text) is str else _Speaker(current_language()).value(text, capital)


def say_html(text: Text, tagged: bool = False, bold_players: bool = False) -> Markup:
    """Everything is escaped but arguments that are Markup and, if `tagged`, the message's own words."""
    speaker = _Speaker(current_language(), html=True, bold_players=bold_players)
    return Markup(
        speaker.message(text, tagged=True) if tagged and isinstance(text, Message) else speaker.value(text)
    )
