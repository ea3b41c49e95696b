"""Sums over the players' values: how they are put together, worked out and set down."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import Any, TypeVar

from companion.games.deck_head.entries import Operation, Sum, Worn
from companion.record import Seat

T = TypeVar("T")

PRINTED_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}


def terms(total: Sum) -> Iterator[Worn | int]:
    """The players and numbers in a sum, from left to right."""
    if isinstance(total, Operation):
        yield from terms(total.left)
        yield from terms(total.right)
    else:
        yield total


def ratio(total: Sum, value_of: Callable[[Seat], Any]) -> tuple[Any, Any]:
    """Work out a sum as an exact numerator and denominator, from whole numbers or arrays of them.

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
    """Join two sums with a sign. A plain run of + or × is put in seat order, so that two phones agree."""
    whole = Operation(sign, left, right)
    if sign in "-/" or not _only(sign, whole):
        return whole
    ordered: list[Sum] = [*sorted(terms(whole), key=lambda term: (isinstance(term, int), term))]
    return reduce(lambda before, term: Operation(sign, before, term), ordered)


def _only(sign: str, total: Sum) -> bool:
    """Whether a sum uses no operator but this one."""
    if not isinstance(total, Operation):
        return True
    return total.sign == sign and _only(sign, total.left) and _only(sign, total.right)


def symbols(total: Sum, name_of: Callable[[Seat], T], printed: bool = False) -> Iterator[T | str]:
    """The pieces of a sum as it is written, with only the brackets that it needs. `printed` uses − × ÷."""
    if not isinstance(total, Operation):
        yield str(total) if isinstance(total, int) else name_of(total.seat)
        return

    def side(part: Sum, binding: int) -> list[T | str]:
        inner = [*symbols(part, name_of, printed)]
        return ["(", *inner, ")"] if isinstance(part, Operation) and _BINDING[part.sign] < binding else inner

    yield from side(total.left, _BINDING[total.sign])
    yield f" {PRINTED_SIGNS[total.sign] if printed else total.sign} "
    yield from side(total.right, _BINDING[total.sign] + 1)
