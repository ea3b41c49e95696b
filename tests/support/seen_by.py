"""Who may see each line of a record: what docs/players/rules/ says of it, stated afresh as an oracle.

It reads lines as text, with seat words for names, and takes nothing from the games' code. A line that it does
not know is an error, so a new game or entry is never taken for public because nobody thought about it.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

CARD = "(?:[A2-9TJQK][SHDC]|JK)"
_CARDS = f"{CARD}(?: {CARD})*"
_WHO = r"(?P<who>P\d+)"
_TWO_PLAYER_FORMS = {"two-seen", "two-chosen", "two-blind"}


class Secret(NamedTuple):
    form: str
    """A pattern. Whoever its groups `who` and `whom` name sees the whole line."""
    others_see: Callable[[re.Match[str]], str | None] = lambda _: None
    all_but_them: bool = False


_HOLDS = Secret(f"{_WHO} holds {_CARDS}")
_FACES = Secret(
    rf"(?P<request>{_WHO} asks (?P<whom>P\d+) for [^:]+): (?P<faces>{_CARDS})",
    lambda found: f"{found['request']}: {len(found['faces'].split())}",
)
_CLAIM = r"(?:P\d+ (?:has|lacks)|ruled (?:in|out):) .+"
SECRETS = {
    "mystery-hand": (_HOLDS, Secret(f"{_WHO} sets aside {_CARDS}"), _FACES, Secret(f"{_WHO} knows {_CLAIM}")),
    "deck-head": (Secret(f"{_WHO} wears {CARD}", all_but_them=True), Secret(f"{_WHO} crosses off {_CARDS}")),
    "wheelbarrow": (
        _HOLDS,
        Secret(f"{_WHO} peeks: {CARD}", lambda found: f"{found['who']} peeks"),
        Secret(
            f"{_WHO} swaps (?:{CARD} for the mystery(?:: {CARD})?|for the mystery: {CARD})",
            lambda found: f"{found['who']} swaps for the mystery",
        ),
    ),
}
_PUBLIC = {
    "mystery-hand": (
        f"(face up|mystery): {_CARDS}",
        rf"{_WHO} asks P\d+ for [^:]+: [\d?]",
        f"{_WHO} (asks everyone for|seeks|declares|shows|turns up) .+",
        f"{_WHO} passes",
    ),
    "deck-head": (f"{_WHO} (asks|guesses|shows) .+", f"{_WHO} passes", "note: .+"),
    "wheelbarrow": (
        "(wheelbarrow|mystery|winners?): .+",
        f"{_WHO} (swaps {CARD} for {CARD}|swaps for the mystery|peeks|puts it back|punctures|shows .+)",
        rf"{_WHO} (folds|checks|calls|bets|raises)( to)?( \d+)?",
        rf"{_WHO} (mucks|has no chips left|is all in( for \d+)?)",
        "betting done",
    ),
}


def seen(line, header, seat):
    """What that seat sees of the line: all, a part, or None. With no seat, what an onlooker sees."""
    if re.fullmatch(_CLAIM, line):  # A fact that names no writer is the record's own.
        return line if seat is not None and seat == header.me else None
    for secret in SECRETS[header.game]:
        if found := re.fullmatch(secret.form, line):
            if secret is _FACES and header.variants & _TWO_PLAYER_FORMS:
                return line
            named = seat is not None and f"P{seat + 1}" in (found["who"], found.groupdict().get("whom"))
            return line if seat is not None and named != secret.all_but_them else secret.others_see(found)
    assert any(re.fullmatch(form, line) for form in _PUBLIC[header.game]), f"Who may see “{line}”?"
    return line


def all_seen(lines, header, seat):
    return [shown for line in lines if (shown := seen(line, header, seat))]
