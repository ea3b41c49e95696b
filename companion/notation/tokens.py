"""Typed text as a row of words and signs, each in one spelling."""

import re
import unicodedata
from typing import NamedTuple

from companion.cards import BY_CODE, PIPS

CARD_KEYS = {text.lower(): card for text, card in BY_CODE.items()}

_QUOTES = str.maketrans("“”„‟", '""""')
_SUIT_SIGNS = dict(zip("♠♥♦♣♤♡♢♧❤", "shdcshdch", strict=True))
_SIGNS = {
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **{sign: PIPS["shdc".index(letter)] for sign, letter in _SUIT_SIGNS.items()},
    **{"×": "*", "÷": "/", "：": ":", "，": ",", "’": "'"},
}
_SYNONYMS = {"color": "colour", "joker": "jk", **{f"10{suit}": f"t{suit}" for suit in "shdc"}}
_LETTER = r"[\w\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff]"
_TOKEN = re.compile(
    rf"""(?P<gap>[\s\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]+)
    | (?P<comment>\#.*)
    | ["“”„‟](?P<quoted>(?:[^"“”„‟]|["“”„‟]{{2}})*)["“”„‟]
    | (?P<rank>10|[2-9atjqk])(?P<suit>[{"".join(_SUIT_SIGNS)}])
    | (?P<word>{_LETTER}+(?:['’]{_LETTER}+)*)
    | (?P<sign>.)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)


def tidy_text(text: str) -> str:
    """Put typed text on one line, with single spaces, straight quotes and no control characters."""
    spaced = " ".join(text.translate(_QUOTES).split())
    kept = "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cs"))
    return unicodedata.normalize("NFC", " ".join(kept.split()))


def name_key(name: str) -> str:
    """Give the form in which names are compared, which ignores case and the shape of an apostrophe."""
    return unicodedata.normalize("NFC", name.casefold()).replace("’", "'")


def quoted(text: str) -> str:
    """Put text in double quotes, doubling any inside it."""
    return '"' + text.replace('"', '""') + '"'


def unquoted(text: str) -> str:
    """Undo `quoted`, and tidy the text."""
    return tidy_text(text[1:-1]).replace('""', '"')


class Token(NamedTuple):
    """A word, a sign or a quoted string, and where it stands in the line."""

    key: str
    """Its text in lower case, with one spelling for each card and sign. A quoted one starts with `"`."""
    start: int
    end: int


def tokens_of(text: str) -> list[Token]:
    """Cut text into tokens, leaving out spaces and any comment."""
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup
        if kind == "word":
            key = name_key(found[0])
        elif kind == "sign":
            key = _SIGNS.get(found[0], found[0])
        elif kind == "suit":
            key = found["rank"].lower() + _SUIT_SIGNS[found["suit"]]
        elif kind == "quoted":
            key = '"' + name_key(unquoted(found[0]))
        else:
            continue
        tokens.append(Token(_SYNONYMS.get(key, key), *found.span()))
    return tokens


def keys_of(text: str) -> list[str]:
    """Cut text into tokens, and give only their keys."""
    return [token.key for token in tokens_of(text)]
