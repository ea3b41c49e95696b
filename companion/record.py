"""A hand as a header and entries. What an entry is, each game says for itself."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from companion.notation.names import may_be_called_you, said_names
from companion.wording import Player

E = TypeVar("E")

Seat = int
"""A place at the table, clockwise from 0."""

MAX_ENTRIES = 2000


@dataclass(frozen=True)
class Header:
    """Who plays which game by which rules, and whose view of it this is."""

    game: str
    players: tuple[str, ...]
    dealer: Seat
    me: Seat | None = None
    variants: frozenset[str] = frozenset()
    options: frozenset[str] = frozenset()

    @property
    def seats(self) -> range:
        return range(len(self.players))

    def player(self, seat: Seat) -> Player:
        """The player in a seat, as a message takes them. It says "you" for `me`."""
        is_reader = seat == self.me and may_be_called_you(self.players, seat)
        return Player(said_names(self.players)[seat], is_reader)

    def clockwise_from(self, seat: Seat) -> list[Seat]:
        """Every seat, starting on the left of this one and ending with it."""
        return [(seat + step + 1) % len(self.players) for step in self.seats]

    def from_up_to(self, first: Seat, stop: Seat) -> list[Seat]:
        """The seats clockwise from `first`, stopping short of `stop`."""
        order = self.clockwise_from(first - 1)
        return order[: order.index(stop)]

    def amount(self, option: str) -> int | None:
        """The number in an option such as `stake-5`."""
        for chosen in self.options:
            name, _, number = chosen.rpartition("-")
            if name == option and number.isdecimal():
                return int(number)
        return None

    def unnamed(self) -> "Header":
        """This header with P1, P2… for names. The keypad and the store use those, so renaming is free."""
        return replace(self, players=tuple(map(seat_word, self.seats)))


@dataclass(frozen=True)
class Line(Generic[E]):
    """An entry in its place. Reasons and conflicts cite it by `number`, in a file its line number."""

    number: int
    entry: E
    doubted: bool = False


@dataclass(frozen=True)
class Record(Generic[E]):
    """A hand. Once reduced to what `header.me` may see, it is called a view."""

    header: Header
    lines: tuple[Line[E], ...] = ()

    @property
    def entries(self) -> list[E]:
        return [line.entry for line in self.lines]

    def extended(self, entries: Iterable[E]) -> "Record[E]":
        """This record with more entries at its end, numbered on from its last line."""
        start = self.lines[-1].number + 1 if self.lines else 1
        added = (Line(number, entry) for number, entry in enumerate(entries, start))
        return Record(self.header, (*self.lines, *added))

    def first(self, count: int) -> "Record[E]":
        """This record with only its first lines."""
        return Record(self.header, self.lines[:count])

    def doubting(self, numbers: Collection[int]) -> "Record[E]":
        """This record with these lines doubted. They stay, since turn order and who is out rest on them."""
        lines = (Line(ln.number, ln.entry, True) if ln.number in numbers else ln for ln in self.lines)
        return Record(self.header, tuple(lines))

    def trusting_only(self, numbers: Collection[int]) -> "Record[E]":
        """This record with every other line doubted."""
        return self.doubting({line.number for line in self.lines}.difference(numbers))

    def replacing(self, number: int, entry: E) -> "Record[E]":
        """This record with another entry, undoubted, on one line."""
        lines = (Line(number, entry) if line.number == number else line for line in self.lines)
        return Record(self.header, tuple(lines))


def seat_word(seat: Seat) -> str:
    """What stands for a seat's name in stored entries: `P1` for the first."""
    return f"P{seat + 1}"
