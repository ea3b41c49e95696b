"""Dataclasses to and from JSON's plain values. Reading checks types: a backup is anybody's file.

A class that is stored in another shape has the methods `to_stored` and `from_stored`.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, partial
from types import UnionType
from typing import Any, Literal, NoReturn, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")
Reader = Callable[[Any], Any]
_PLAIN = frozenset((str, int, bool, float, type(None)))


@cache
def _stored_fields(kind: type) -> dict[str, Any]:
    """The names and types of a dataclass's fields, less those marked as stored `apart`."""
    hints = get_type_hints(kind)
    return {each.name: hints[each.name] for each in fields(kind) if not each.metadata.get("apart")}


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(kind)
    }


def to_plain(value: Any, sparse: bool = False) -> Any:
    """Turn a value into the lists, dicts, strings and numbers that JSON can hold.

    With `sparse`, a field that is at its default is left out. So a stored default must never change.
    """
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, list | tuple):
        return [item if type(item) in _PLAIN else to_plain(item, sparse) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item, sparse) for key, item in value.items()}
    if hasattr(value, "to_stored"):
        return value.to_stored()
    if isinstance(value, Enum):
        return value.value
    defaults, plain = _defaults(kind), {}
    for name in _stored_fields(kind):
        item = getattr(value, name)
        if not (sparse and item == defaults[name]):
            plain[name] = item if type(item) in _PLAIN else to_plain(item, sparse)
    return plain


def from_plain(kind: type[T], value: Any) -> T:
    """Build a value of this type from what JSON held. Raises TypeError or ValueError if it does not fit."""
    return cast(T, _reader(cast(Any, kind))(value))


@cache
def _reader(kind: Any) -> Reader:
    """The function that builds values of one type. Asking a type about itself is slow, so it is kept."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        present = _reader(parts[0])
        return lambda value: None if value is None else present(value)
    if origin is Literal:
        return lambda value: value if value in parts else _refuse(kind, value)
    if origin in (list, tuple):
        item = _reader(parts[0])
        return lambda value: origin(map(item, value)) if isinstance(value, list) else _refuse(kind, value)
    if origin is dict:
        item = _reader(parts[1])
        return lambda value: (
            {key: item(each) for key, each in value.items()}
            if isinstance(value, dict)
            else _refuse(kind, value)
        )
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind
    other = getattr(kind, "from_stored", None) or partial(fields_from_plain, kind)
    return lambda value: value if type(value) is kind else other(value)


@cache
def _field_readers(kind: type) -> dict[str, Reader]:
    return {name: _reader(hint) for name, hint in _stored_fields(kind).items()}


def fields_from_plain(kind: type[T], value: Any) -> T:
    """Build a dataclass from a dict of its fields."""
    if isinstance(value, dict) and isinstance(kind, type) and is_dataclass(kind):
        readers = _field_readers(kind)
        if value.keys() <= readers.keys():
            return kind(**{name: readers[name](item) for name, item in value.items()})
    _refuse(kind, value)


def _refuse(kind: object, value: object) -> NoReturn:
    raise TypeError(f"{type(value).__name__} is not {kind}")
