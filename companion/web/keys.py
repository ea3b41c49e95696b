"""A keypad in the form that the browser reads."""

from typing import Any

from companion.games.keypad import Keypad
from companion.record import Header, seat_word


def filled_fields(part: Any) -> dict[str, Any]:
    """How the app's JSON writes a step or a key: without the fields that are empty."""
    return {name: value for name, value in vars(part).items() if value}


def keypad_data(keypad: Keypad, header: Header) -> dict[str, Any]:
    return {
        **filled_fields(keypad),
        "actors": [seat_word(seat) for seat in keypad.actors],
        "names": dict(zip(header.unnamed().players, header.players, strict=True)),
    }
