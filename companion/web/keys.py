"""A keypad in the form that the browser reads."""

from collections.abc import Mapping
from dataclasses import is_dataclass
from typing import Any

from companion.games.keypad import Keypad
from companion.record import Header, seat_word


def compact(value: Any) -> Any:
    """As JSON's plain values, without the fields that are empty."""
    if isinstance(value, str | int):
        return value
    if is_dataclass(value):
        return {name: compact(item) for name, item in vars(value).items() if item}
    if isinstance(value, Mapping):
        return {name: compact(item) for name, item in value.items()}
    return [compact(item) for item in value]


def keypad_data(keypad: Keypad, header: Header) -> dict[str, Any]:
    return {
        **compact(keypad),
        "actors": [seat_word(seat) for seat in keypad.actors],
        "names": dict(zip(header.unnamed().players, header.players, strict=True)),
    }
