"""Reed–Solomon error correction over bytes, in the field that QR codes use."""

from collections.abc import Sequence
from functools import reduce
from itertools import accumulate
from operator import xor

_POWERS = list(accumulate(range(254), lambda x, _: x << 1 ^ (0x11D if x & 0x80 else 0), initial=1))
_LOGS = {power: log for log, power in enumerate(_POWERS)}


def _times(a: int, b: int) -> int:
    return _POWERS[(_LOGS[a] + _LOGS[b]) % 255] if a and b else 0


def _divided(a: int, b: int) -> int:
    return _times(a, _POWERS[-_LOGS[b]])


def _evaluated(polynomial: Sequence[int], x: int) -> int:
    """A polynomial's value at `x`. Its lowest coefficient comes first."""
    return reduce(lambda total, coefficient: _times(total, x) ^ coefficient, reversed(polynomial), 0)


def _term(a: Sequence[int], b: Sequence[int], degree: int) -> int:
    """The coefficient of one degree in the product of two polynomials."""
    return reduce(xor, (_times(x, b[degree - at]) for at, x in enumerate(a) if 0 <= degree - at < len(b)), 0)


def protected(data: bytes, spare: int) -> bytes:
    """The data with `spare` bytes added, which can mend half as many."""
    generator = [1]
    for root in _POWERS[:spare]:
        generator = [_term((1, root), generator, degree) for degree in range(len(generator) + 1)]
    rest = [*data, *bytes(spare)]
    for start in range(len(data)):
        lead = rest[start]
        for at, coefficient in enumerate(generator, start):
            rest[at] ^= _times(lead, coefficient)
    return data + bytes(rest[len(data) :])


def _locator(syndromes: list[int]) -> list[int]:
    """Berlekamp and Massey's polynomial, whose roots give the places of the errors."""
    locator, earlier, errors = [1] + [0] * len(syndromes), [1] + [0] * len(syndromes), 0
    for step in range(len(syndromes)):
        earlier = [0, *earlier[:-1]]
        if miss := _term(locator, syndromes, step):
            better = [a ^ _times(miss, b) for a, b in zip(locator, earlier, strict=True)]
            if 2 * errors <= step:
                earlier, errors = [_divided(a, miss) for a in locator], step + 1 - errors
            locator = better
    return locator[: errors + 1]


def mended(received: bytes, spare: int) -> bytes | None:
    """The data with its errors corrected and its spare bytes taken off, or None if it has too many."""
    word = list(reversed(received))
    syndromes = [_evaluated(word, root) for root in _POWERS[:spare]]
    locator = _locator(syndromes)
    places = [place for place in range(len(word)) if not _evaluated(locator, _POWERS[-place])]
    if len(places) != len(locator) - 1 or 2 * len(places) > spare:
        return None
    evaluator = [_term(locator, syndromes, degree) for degree in range(spare)]
    slope = [coefficient * (degree % 2) for degree, coefficient in enumerate(locator)]
    for place in places:
        word[place] ^= _divided(_evaluated(evaluator, _POWERS[-place]), _evaluated(slope, _POWERS[-place]))
    return bytes(reversed(word[spare:]))
