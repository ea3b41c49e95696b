"""A keypad in the form that the browser reads."""

import json
import secrets
from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256
from operator import add
from typing import Any

from companion.games.keypad import Key, Keypad, SharedSteps, Step
from companion.notation.names import key_name
from companion.record import Header, seat_word
from companion.web.grid import short_tags
from companion.wording import Message, Player, Series, say
from companion.wording.languages import Language, current_language

SHORT_ENOUGH = 10
CLIPPED_TO = 4


_WORDS = (Message, Series, Player)
_KEPT = (Step, Key, SharedSteps)
_WRITTEN = "_written"
_GAP = secrets.token_hex(8)
"""Stands for a step until its JSON is put in. No player can type it, since it is never shown."""


def json_value(part: Any) -> Any:
    """How the app's JSON writes a message, a step or a key."""
    if isinstance(part, _WORDS):
        return say(part)
    return part.data if isinstance(part, SharedSteps) else filled_fields(part)


def filled_fields(part: Any) -> dict[str, Any]:
    return {name: value for name, value in vars(part).items() if value and name != _WRITTEN}


def _written(part: object) -> str:
    """A game shares most steps and keys between its keypads, so each keeps its JSON, by language."""
    language = current_language()
    written: dict[Language, str] = vars(part).setdefault(_WRITTEN, {})
    return written.get(language) or written.setdefault(language, to_json(part))


@lru_cache(maxsize=128)
def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]


def steps_tag(keypad: Keypad) -> str:
    """Names the steps word for word, so that a page can say that it has them. Empty if not shared."""
    return _digest(_written(keypad.steps)) if isinstance(keypad.steps, SharedSteps) else ""


def to_json(whole: Any, **_: object) -> str:
    pieces: list[str] = []

    def plain(part: Any) -> Any:
        if part is whole or not isinstance(part, _KEPT):
            return json_value(part)
        pieces.append(_written(part))
        return _GAP

    first, *rest = json.dumps(whole, default=plain, check_circular=False, separators=(",", ":")).split(
        f'"{_GAP}"'
    )
    return first + "".join(map(add, pieces, rest))


def short_names(names: Sequence[str]) -> list[str]:
    """Keys cut a long name off at its end, which is often where two names differ."""

    def forms(name: str) -> list[str]:
        first, *rest = name.split()
        return [first, f"{first[:7]} {rest[-1][0]}."] if rest and len(name) > SHORT_ENOUGH else []

    def shortest(name: str) -> str:
        taken = {form for other in names if other != name for form in (other, *forms(other))}
        return next((form for form in forms(name) if form not in taken), name)

    return [shortest(name) for name in names]


def shorter_names(names: Sequence[str]) -> list[list[str]]:
    """What stands for each name where it does not fit, longest first. No two players share a form."""
    short, tags = short_names(names), short_tags(names)
    starts = [name[:CLIPPED_TO].strip() for name in short]
    ends = [f"{name[:2]}’{name[-2:].strip()}" if len(name) > CLIPPED_TO else name for name in short]

    def own(form: str, rivals: list[str]) -> bool:
        return [rival.casefold() for rival in (*rivals, *tags)].count(form.casefold()) == 1

    return [
        [start, tag] if own(start, starts) else [end, tag] if own(end, ends) else [tag]
        for start, end, tag in zip(starts, ends, tags, strict=True)
    ]


@lru_cache(maxsize=512)
def _by_seat_word(names: tuple[str, ...], _: Language) -> dict[str, dict[str, Any]]:
    words = [seat_word(seat) for seat in range(len(names))]
    return {
        "names": dict(zip(words, map(key_name, short_names(names)), strict=True)),
        "shorter": dict(zip(words, shorter_names(names), strict=True)),
    }


def keypad_data(keypad: Keypad, header: Header) -> dict[str, Any]:
    return {
        **filled_fields(keypad),
        "actors": [seat_word(seat) for seat in keypad.actors],
        **_by_seat_word(header.players, current_language()),
    }
