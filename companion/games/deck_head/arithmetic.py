"""Sums over the players' values: how they are read, written and worked out."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, NamedTuple, TypeAlias

from companion.record import Seat
from companion.words import Words

MAX_NESTING = 10
MAX_TERMS = 20

_SPOKEN = {"plus": "+", "minus": "-", "times": "*", "x": "*", "divided by": "/"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_PRINTED = {"+": "+", "-": "−", "*": "×", "/": "÷"}


class Worn(NamedTuple):
    """The value of a player's card."""

    seat: Seat


class Operation(NamedTuple):
    sign: str
    left: "Sum"
    right: "Sum"


Sum: TypeAlias = Worn | int | Operation


def terms(total: Sum) -> Iterator[Worn | int]:
    if isinstance(total, Operation):
        yield from terms(total.left)
        yield from terms(total.right)
    else:
        yield total


def ratio(total: Sum, value_of: Callable[[Seat], Any]) -> tuple[Any, Any]:
    """An exact numerator and denominator, from whole numbers or arrays of them.

    A division by zero, however deep, leaves the denominator zero.
    """
    if isinstance(total, Worn):
        return value_of(total.seat), 1
    if isinstance(total, int):
        return total, 1
    a, b = ratio(total.left, value_of)
    c, d = ratio(total.right, value_of)
    if total.sign == "+":
        return a * d + c * b, b * d
    if total.sign == "-":
        return a * d - c * b, b * d
    if total.sign == "*":
        return a * c, b * d
    return a * d, b * c * (d != 0)


def joined(sign: str, left: Sum, right: Sum) -> Sum:
    """A plain run of + or × is put in seat order, so that two phones agree on it."""
    whole = Operation(sign, left, right)
    if sign in "-/" or not _only(sign, whole):
        return whole
    ordered: list[Sum] = [*sorted(terms(whole), key=lambda term: (isinstance(term, int), term))]
    return reduce(lambda before, term: Operation(sign, before, term), ordered)


def _only(sign: str, total: Sum) -> bool:
    if not isinstance(total, Operation):
        return True
    return total.sign == sign and _only(sign, total.left) and _only(sign, total.right)


class _Parser:
    """Recursive descent: a sum is products joined by + or −, and a product is terms joined by × or ÷."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.terms = 0

    def sign(self, among: str) -> str:
        spoken = (word for word, sign in _SPOKEN.items() if sign in among)
        found = self.words.take(*among, *spoken)
        return _SPOKEN.get(found, found)

    def sum(self, depth: int) -> Sum:
        total = self.product(depth)
        while sign := self.sign("+-"):
            total = joined(sign, total, self.product(depth))
        return total

    def product(self, depth: int) -> Sum:
        total = self.term(depth)
        while sign := self.sign("*/"):
            total = joined(sign, total, self.term(depth))
        return total

    def term(self, depth: int) -> Sum:
        words = self.words
        if words.take("("):
            if depth == MAX_NESTING:
                words.fail(f"Brackets can be nested at most {MAX_NESTING} deep.")
            total = self.sum(depth + 1)
            words.expect(")")
            return total
        self.terms += 1
        if self.terms > MAX_TERMS:
            words.fail(f"A sum can have at most {MAX_TERMS} terms.")
        # A player called 7 is written in quotes, so bare digits are always a number.
        number = words.take_number()
        return Worn(words.seat()) if number is None else number


def read_sum(words: Words) -> Sum:
    return _Parser(words).sum(0)


def write_sum(total: Sum, name_of: Callable[[Seat], str], printed: bool = False) -> str:
    """With only the brackets that it needs. `printed` uses − × ÷."""
    if not isinstance(total, Operation):
        return str(total) if isinstance(total, int) else name_of(total.seat)

    def side(part: Sum, binding: int) -> str:
        text = write_sum(part, name_of, printed)
        return f"({text})" if isinstance(part, Operation) and _BINDING[part.sign] < binding else text

    binding = _BINDING[total.sign]
    sign = _PRINTED[total.sign] if printed else total.sign
    return f"{side(total.left, binding)} {sign} {side(total.right, binding + 1)}"
