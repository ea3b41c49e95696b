"""The people that this phone last played with."""

from dataclasses import dataclass

from companion.notation.name_lists import name_in_list
from companion.record import Header
from companion.tables.help_levels import Level
from companion.web import access


@dataclass(frozen=True)
class LastPlayers:
    """The players and help levels of an earlier hand, with which to fill in a form."""

    header: Header
    """The header of their last hand, with this phone's seat as `me`."""
    levels: tuple[Level, ...]

    @property
    def as_typed(self) -> str:
        """The names as they would be typed in a list, one to a line."""
        return "\n".join(map(name_in_list, self.header.players))


def last_players() -> LastPlayers | None:
    """Finds the players at the newest real table where this phone has a seat."""
    for table in access.store().headings_of(access.phone()):
        person, hand = table.person_with(access.phone()), table.hand()
        if person is not None and not (table.practice or table.check):
            header = table.header(hand, hand.seat_of(person))
            return LastPlayers(header, tuple(map(hand.level_of, header.seats)))
    return None
