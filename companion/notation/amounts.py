"""Amounts of money or chips as people type them: `$5`, `5 €`, `1,000 chips`."""

import re
import unicodedata

from companion.notation.words import Words
from companion.wording import msg

_UNITS = ("chips", "chip", "dollars", "dollar", "euros", "euro", "pounds", "pound")
_THOUSANDS = r"[1-9]\d{0,2}(?P<mark>[,.'’ \u00a0\u2009\u202f])\d{3}(?:(?P=mark)\d{3})*(?!\d)"
_DIGITS = re.compile(rf"(?P<whole>{_THOUSANDS}|\d+)(?:[.,]00?(?!\d))?", re.ASCII)
_FRACTION = re.compile(r"[.,/]\d|\s*(\d+/\d|[¼-¾⅐-⅞¢]|(and )?(a )?half\b|cents?\b|point\b)", re.IGNORECASE)


def _take_currency(words: Words) -> bool:
    found = len(words.peek()) == 1 and unicodedata.category(words.peek()) == "Sc"
    words.at += found
    return found


def _refuse_fraction(words: Words, place: int) -> None:
    """Refuse the line if a fraction stands at this place in its text."""
    if _FRACTION.match(words.text, place):
        words.fail(msg("Amounts are whole numbers. Count in the smallest coin or chip."))


def _take_figure(words: Words) -> int | None:
    """Take a whole number, with any separator for thousands."""
    if words.done:
        return None
    start = words.tokens[words.at].start
    _refuse_fraction(words, start)
    found = _DIGITS.match(words.text, start)
    if found is None:
        number = 1 if words.take("a chip") else words.take_number()
        _refuse_fraction(words, words.tokens[words.at - 1].end)
        return number
    _refuse_fraction(words, found.end())
    if found[0] == found["whole"] and found[0].count(".") == 1:
        words.fail(
            msg(
                "“{typed}” could be thousands or a fraction. Amounts are whole numbers: leave out the point.",
                typed=found[0],
            )
        )
    digits, ends = re.sub(r"\D", "", found["whole"]), [token.end for token in words.tokens]
    if len(digits) > 9:
        words.fail(msg("A number can have at most nine digits."))
    if found.end() not in ends:
        return None
    words.at = ends.index(found.end()) + 1
    return int(digits)


def take_amount(words: Words) -> int | None:
    """Take an amount, or give None if none comes next. Refuse a fraction."""
    signed = _take_currency(words)
    amount = _take_figure(words)
    if amount is None:
        return words.wanted(msg("a number")) if signed else None
    if not signed:
        _take_currency(words)
    words.take(*_UNITS)
    return amount


def plain_amounts(text: str) -> str:
    """Rewrite the amounts in a list of options, so that no comma inside one can part the list."""
    whole = re.sub(
        r"(?<![\d.,])" + _THOUSANDS,
        lambda found: found[0] if found["mark"] == "." else re.sub(r"\D", "", found[0]),
        text,
    )
    bare = re.sub(rf"(?i)(?<=\d)([.,]00?(?!\d)| *({'|'.join(_UNITS)})\b)", "", whole)
    return re.sub(r"(?<=\d),(?=\d)", ".", bare)
