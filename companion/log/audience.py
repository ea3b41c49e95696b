"""Who may see something. It is always stated and never empty, so forgetting a seat cannot open a secret."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.plumbing.json_values import from_plain
from companion.record import Seat


@dataclass(frozen=True)
class Audience:
    """Who may see something: `only` some seats, or `EVERYBODY`, onlookers included."""

    seats: frozenset[Seat] | None

    def __post_init__(self) -> None:
        if self.seats is not None and not self.seats:
            raise ValueError("An audience needs a seat.")

    def __contains__(self, seat: Seat | None) -> bool:
        return self.seats is None or seat in self.seats

    def to_stored(self) -> list[Seat]:
        """The seats as the stored formats list them, where an empty list is everybody."""
        return sorted(self.seats or ())

    @staticmethod
    def from_stored(value: object) -> "Audience":
        seats = from_plain(list[Seat], value)
        return only(seats) if seats else EVERYBODY


EVERYBODY = Audience(None)


def only(seats: Iterable[Seat]) -> Audience:
    return Audience(frozenset(seats))
