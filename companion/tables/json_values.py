"""Dataclasses to and from JSON's plain values. Reading checks types: a backup is anybody's file.

A class that is stored in another shape has the methods `to_stored` and `from_stored`.
"""

from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import UnionType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")


@cache
def _stored_fields(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {each.name: hints[each.name] for each in fields(kind) if not each.metadata.get("apart")}


@cache
def _defaults(kind: type) -> dict[str, Any]:
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(kind)
    }


def to_plain(value: Any, sparse: bool = False) -> Any:
    """With `sparse`, a field that is at its default is left out. So a stored default must never change."""
    if hasattr(value, "to_stored"):
        return value.to_stored()
    if is_dataclass(value):
        kind: type = type(value)
        held, defaults = ((name, getattr(value, name)) for name in _stored_fields(kind)), _defaults(kind)
        return {
            name: to_plain(item, sparse) for name, item in held if not (sparse and item == defaults[name])
        }
    if isinstance(value, list | tuple):
        return [to_plain(item, sparse) for item in value]
    if isinstance(value, dict):
        return {key: to_plain(item, sparse) for key, item in value.items()}
    return value.value if isinstance(value, Enum) else value


def from_plain(kind: type[T], value: Any) -> T:
    """Raises TypeError or ValueError if the value has another shape."""
    return cast(T, _read(kind, value))


def _read(kind: Any, value: Any) -> Any:
    if type(value) is kind:
        return value
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        return None if value is None else _read(parts[0], value)
    if origin is Literal and value in parts:
        return value
    if origin in (list, tuple) and isinstance(value, list):
        return origin(_read(parts[0], item) for item in value)
    if origin is dict and isinstance(value, dict):
        return {key: _read(parts[1], item) for key, item in value.items()}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(value)
    if hasattr(kind, "from_stored"):
        return kind.from_stored(value)
    return fields_from_plain(kind, value)


def fields_from_plain(kind: type[T], value: Any) -> T:
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        known = _stored_fields(kind)
        if value.keys() <= known.keys():
            return kind(**{name: _read(known[name], item) for name, item in value.items()})
    raise TypeError(f"{type(value).__name__} is not {kind}")
