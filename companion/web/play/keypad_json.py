"""A keypad in the form that the browser reads."""

import json
from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from companion.games.keypad import Keypad, SharedSteps
from companion.notation.names import key_name
from companion.plumbing.recent_cache import RecentCache
from companion.record import Header, seat_word
from companion.tables.writing import Terms
from companion.web.grid import short_tags
from companion.wording import Message, Player, Series, say
from companion.wording.languages import current_language

SHORT_ENOUGH = 10
CLIPPED_TO = 4

_tags: RecentCache[tuple[SharedSteps, str]] = RecentCache(256)
"""Recent tags: making one is a fifth of a board's work. The steps are held so that no id is reused."""


def json_value(part: Any) -> Any:
    """Turns a message, a step or a key into something that JSON can hold."""
    if isinstance(part, Message | Series | Player):
        return say(part)
    return part.data if isinstance(part, SharedSteps) else _filled_fields(part)


def _filled_fields(part: Any) -> dict[str, Any]:
    """Gives a dataclass's fields by name, without those that are empty."""
    return {name: value for name, value in vars(part).items() if value}


def to_json(whole: Any, **_: object) -> str:
    """Writes compact JSON for a page, in the order given: it ignores Jinja's wish for sorted keys."""
    return json.dumps(whole, default=json_value, separators=(",", ":"))


def steps_tag(keypad: Keypad) -> str:
    """Gives a digest of the steps, by which a page can say that it has them. Empty if they are not shared."""
    if not isinstance(keypad.steps, SharedSteps):
        return ""
    key = id(keypad.steps), current_language()
    known = _tags.get(key)
    if known is None:
        known = _tags.put(key, (keypad.steps, sha256(to_json(keypad.steps).encode()).hexdigest()[:16]))
    return known[1]


def short_names(names: Sequence[str]) -> list[str]:
    """Shortens long names for the keys, keeping them distinct. A key would only cut off their ends."""

    def forms(name: str) -> list[str]:
        first, *rest = name.split()
        return [first, f"{first[:7]} {rest[-1][0]}."] if rest and len(name) > SHORT_ENOUGH else []

    def shortest(name: str) -> str:
        taken = {form for other in names if other != name for form in (other, *forms(other))}
        return next((form for form in forms(name) if form not in taken), name)

    return [shortest(name) for name in names]


def shorter_names(names: Sequence[str]) -> list[list[str]]:
    """Lists what stands for each name where it does not fit, longest first. No two players share a form."""
    short, tags = short_names(names), short_tags(names)
    starts = [name[:CLIPPED_TO].strip() for name in short]
    ends = [f"{name[:2]}’{name[-2:].strip()}" if len(name) > CLIPPED_TO else name for name in short]

    def own(form: str, rivals: list[str]) -> bool:
        return [rival.casefold() for rival in (*rivals, *tags)].count(form.casefold()) == 1

    return [
        [start, tag] if own(start, starts) else [end, tag] if own(end, ends) else [tag]
        for start, end, tag in zip(starts, ends, tags, strict=True)
    ]


def on_terms(keypad: Keypad, terms: Terms) -> Keypad:
    """Hides the keys for a ruling, unless this seat may make one, and those that a closed hand rules out."""
    keypad = keypad.carrying(closed="yes") if terms.closed else keypad
    return keypad if terms.may_overrule and not terms.closed else keypad.carrying(overrule="no")


def keypad_data(keypad: Keypad, header: Header) -> dict[str, Any]:
    """Gives the keypad as its script reads it, with the players' names by seat."""
    words = [seat_word(seat) for seat in header.seats]
    return {
        **_filled_fields(keypad),
        "actors": [seat_word(seat) for seat in keypad.actors],
        "names": dict(zip(words, map(key_name, short_names(header.players)), strict=True)),
        "shorter": dict(zip(words, shorter_names(header.players), strict=True)),
    }
