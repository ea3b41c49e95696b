"""What is to be said, as frozen values that belong to no language and so may be cached and compared."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias


@cache
def _sayer() -> Callable[["Text"], str]:
    from companion.wording.sentences import say

    return say


class _Unsaid:
    __slots__ = ()

    def __str__(self) -> str:
        """For the edges, such as a template's `{{ message }}`."""
        return _sayer()(self)  # type: ignore[arg-type]

    def __format__(self, spec: str) -> str:
        raise TypeError("A message cannot be glued into a string. Make it an argument of another message.")


@dataclass(frozen=True, slots=True)
class Player(_Unsaid):
    """Said as their name, or as "you" to themselves."""

    name: str
    is_reader: bool = False


@dataclass(frozen=True, slots=True)
class Message(_Unsaid):
    """The id is the English, as usual with gettext."""

    id: str
    arguments: tuple[tuple[str, "Value"], ...] = ()
    plural: str = ""
    """The English for any `count` but 1."""
    context: str = ""

    def given(self, **arguments: "Value") -> "Message":
        return Message(self.id, tuple((dict(self.arguments) | arguments).items()), self.plural, self.context)


@dataclass(frozen=True, slots=True)
class Series(_Unsaid):
    """Several things in a row, with a sign between them; or a message that joins `first` to `second`."""

    items: tuple["Value", ...]
    between: str | Message
    before_last: Message | None = None

    def __bool__(self) -> bool:
        return bool(self.items)


Text: TypeAlias = str | Message | Series | Player
"""A plain string is never translated: it is a name, a sign, notation, or something that a user typed."""
Value: TypeAlias = Text | int | float


def msg(id: str, /, **arguments: Value) -> Message:
    return Message(id, tuple(arguments.items()))


def counted(one: str, many: str, count: int, /, **arguments: Value) -> Message:
    """A message whose form depends on a number, which it may show as `{count}`."""
    return Message(one, (("count", count), *arguments.items()), many)


def msg_for(context: str, id: str, /, **arguments: Value) -> Message:
    """For English that is too short to translate without knowing what it is for."""
    return Message(id, tuple(arguments.items()), context=context)


_COMMA = msg_for("list", "{first}, {second}")
_AND = msg_for("list", "{first} and {second}")
OR = msg_for("list", "{first} or {second}")


def all_of(items: Iterable[Value]) -> Series:
    """`Ann, Bob and Cy`."""
    return Series(tuple(items), _COMMA, _AND)


def any_of(items: Iterable[Value]) -> Series:
    """`Ann, Bob or Cy`."""
    return Series(tuple(items), _COMMA, OR)


def separated(items: Iterable[Value], sign: str = ", ") -> Series:
    return Series(tuple(items), sign)


def spaced(*items: Text | None) -> Series:
    """Whole sentences one after another, or a row of cards. Any that is None or empty is left out."""
    return Series(tuple(filter(None, items)), " ")
