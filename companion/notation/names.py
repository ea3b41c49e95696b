"""What players are called in a record, in a sentence and on a sheet, so that each is read as that player."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from string import ascii_uppercase

from companion.errors import OverLimit, Refused
from companion.notation.tokens import CARD_KEYS, keys_of, name_key, quoted, tidy_text
from companion.wording import msg

MAX_NAME = 24

# These decide which names a version-1 record may leave unquoted, so a further word goes in `_RESERVED`.
KEYWORDS = frozenset(
    """game players dealer me variants options version note notes
    holds face up asks for everyone nobody seeks declares wrong right shows sets aside turns mystery set to of
    out joker wears same colour color suit value as and or higher lower than equal between guesses yes no
    crosses off wheelbarrow swaps the peeks punctures folds bets calls raises checks antes pot winner winners
    passes betting done""".split()  # noqa: SIM905
)
_SECOND_PERSON = frozenset(("you", "your", "yours"))
_STAND_INS = _SECOND_PERSON | frozenset(
    "i me my mine myself all everyone everybody nobody noone no none nothing".split()  # noqa: SIM905
)
"""Words that stand for players, and so could be confused with a name."""
_RESERVED = (
    KEYWORDS
    | _STAND_INS
    | CARD_KEYS.keys()
    | {"has", "lacks", "ruled", "knows", "mucks", "variant", "option"}
)

Spellings = dict[str, list[tuple[list[str], int]]]
"""The ways to type each name, by first word and then longest first: the words, and their seat."""


def written_name(name: str) -> str:
    """Write a name for a record: bare if it is one plain word, or else in quotes."""
    key = name_key(name)
    plain = name.isalnum() and name[0].isalpha() and keys_of(name) == [key]
    return name if plain and key not in _RESERVED else quoted(name)


def _stands_alone(name: str, players: tuple[str, ...]) -> bool:
    """Whether a name can do without its quotes. `Bob 2` cannot if there is a Bob, whose count it might be."""
    keys = keys_of(name)
    if not keys or set(name) & set('#"') or not (name[0].isalnum() or unicodedata.category(name[0]) == "So"):
        return False
    if len(keys) == 1:
        return not keys[0].isdecimal()
    if all(not key[0].isalpha() or key in KEYWORDS or key in CARD_KEYS for key in keys):
        return False
    others = [other for other in map(keys_of, players) if other != keys]
    if any(other == keys[at : at + len(other)] for other in others for at in range(1, len(keys))):
        return False
    following = [keys[len(other)] for other in others if other == keys[: len(other)]]
    return all(key.isalpha() and key not in KEYWORDS for key in following)


@lru_cache(maxsize=128)
def spellings(players: tuple[str, ...], possessive: bool = False) -> Spellings:
    """List the ways in which each player's own name may be typed."""
    ways = [(['"' + name_key(name)], seat) for seat, name in enumerate(players)]
    ways += [(keys_of(name), seat) for seat, name in enumerate(players) if _stands_alone(name, players)]
    if possessive:
        ways += [([*keys[:-1], keys[-1] + ending], seat) for keys, seat in ways for ending in ("'s", "s")]
    found: Spellings = {}
    for keys, seat in sorted(ways, key=lambda way: -len(way[0])):
        found.setdefault(keys[0], []).append((keys, seat))
    return found


def key_name(name: str) -> str:
    """Write a name for the keypad, in quotes if it could be taken for another key, such as Nobody."""
    return f"“{name}”" if name_key(name) in _STAND_INS else name


def _said_name(name: str, players: tuple[str, ...]) -> str:
    """Write one name for a sentence, in quotes unless it is clear without."""
    keys = keys_of(name)
    clear = (
        _stands_alone(name, players)
        and keys[0] not in (_RESERVED if len(keys) == 1 else _STAND_INS)
        and not keys[0].isdecimal()
        and {",", ";", ":", "and", "or"}.isdisjoint(keys)
        and [keys_of(other) for other in players].count(keys) == 1
    )
    return name if clear or not name else f"“{quoted(name)[1:-1]}”"


@lru_cache(maxsize=512)
def said_names(players: tuple[str, ...]) -> tuple[str, ...]:
    """Write the names for sentences, quoting any that looks like other words: `“Nobody” showed it`."""
    return tuple(_said_name(name, players) for name in players)


@lru_cache(maxsize=512)
def may_be_called_you(players: tuple[str, ...], seat: int) -> bool:
    """Say whether sentences may call this seat "you". They may not if that is another's name."""
    others = (keys_of(name) for other, name in enumerate(players) if other != seat)
    return not any(len(keys) == 1 and keys[0] in _SECOND_PERSON for keys in others)


def _letters(name: str) -> list[str]:
    return [letter for letter in name if letter.isalnum()]


def _second_letters(name: str) -> Iterator[str]:
    """Yield what may follow a shared initial, best first: a surname's initial, own letters, a digit."""
    later_initials = [letters[0].upper() for word in name.split()[1:] if (letters := _letters(word))]
    for letter in (*later_initials, *_letters(name)[1:]):
        if len(letter) == 1 and (letter.isdigit() or letter.lower() != letter.upper()):
            yield letter
    yield from map(str, count(1))


def _first_letters(names: Sequence[str]) -> list[str]:
    """Give each name's first letter, or else its seat's. A digit would read as a turn or a count."""
    return [
        next(filter(str.isalpha, name), ascii_uppercase[seat]).upper()[0] for seat, name in enumerate(names)
    ]


def initials(names: Sequence[str], barred: str = "", avoided: frozenset[str] = _STAND_INS) -> tuple[str, ...]:
    """Give each player a different mark of one or two letters, to write in a cell or in the log.

    None reads as anything else: Theo as “Th” would be a card, and Ian as “I” the writer. A `barred` letter
    never stands alone.
    """
    return _initials(tuple(names), barred, avoided)


@lru_cache(maxsize=512)
def _initials(names: tuple[str, ...], barred: str, avoided: frozenset[str]) -> tuple[str, ...]:
    firsts = _first_letters(names)
    marks: list[str] = []
    for name, first in zip(names, firsts, strict=True):
        others = (" ".join(keys_of(other)) for other in names if other != name)
        taken = {*CARD_KEYS, *avoided, *others, *map(name_key, marks)}
        if firsts.count(first) == 1 and first not in barred and name_key(first) not in taken:
            marks.append(first)
        else:
            longer = (first + letter for letter in _second_letters(name))
            marks.append(next(mark for mark in longer if name_key(mark) not in taken))
    return tuple(marks)


@lru_cache(maxsize=64)
def seats_by_initial(players: tuple[str, ...]) -> dict[str, set[int]]:
    """Find everybody whom each mark could stand for, on a sheet or as a player would write it."""
    firsts = _first_letters(players)
    marks = [*enumerate(firsts), *enumerate(initials(players, barred="".join(firsts)))]
    marks += [
        (seat, mark)
        for seat, mark in enumerate(initials(players, avoided=frozenset()))
        if name_key(mark) in _STAND_INS
    ]
    # A sheet without names has A, B, C… by seat, which is safe unless one is another player's initial.
    by_seat = ascii_uppercase[: len(players)]
    if all(by_seat.find(first) in (seat, -1) for seat, first in enumerate(firsts)):
        marks += enumerate(by_seat)
    seats: dict[str, set[int]] = {}
    for seat, mark in marks:
        seats.setdefault(name_key(mark), set()).add(seat)
    # Or it has P1, P2…, which give way to anybody's initial.
    return {f"p{seat + 1}": {seat} for seat in range(len(players))} | seats


def check_name(typed: str, taken: Iterable[str] = ()) -> str:
    """Tidy a name for keeping. Refuse it if it is empty, too long or already taken."""
    name = tidy_text(typed)
    if not any(unicodedata.category(letter)[0] not in "CZM" for letter in name):
        raise Refused(msg("Each player needs a name."))
    if len(name) > MAX_NAME:
        raise OverLimit(
            msg(
                "A name can have at most {most} characters, and this one has {length}.",
                most=MAX_NAME,
                length=len(name),
            )
        )
    if name_key(name) in map(name_key, taken):
        raise Refused(msg("Two players are called {name}. Add an initial to one of them.", name=name))
    return name
