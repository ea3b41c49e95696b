"""The rows of a sheet's log, as turns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.cards import RUNS, SETS, Card, Group
from companion.errors import Unreadable
from companion.record import Header, Seat
from companion.scanning.sheet.layout import ALL, DECLARE, MISSED, SET, Box, Part
from companion.wording import Message, msg


@dataclass(frozen=True)
class Row:
    """The marks in one row of the log. `row[part]` gives the values that are marked in a part."""

    page: int
    number: int
    """The row's number on its page. Both count from 1, as they are printed."""
    marks: frozenset[Box]

    def __getitem__(self, part: Part) -> list[int]:
        return sorted(box.value for box in self.marks if box.part == part)

    def only(self, part: Part, otherwise: Message) -> int:
        """The one value marked in a part. With none or several, it raises Unreadable with `otherwise`."""
        if len(self[part]) != 1:
            raise Unreadable(otherwise)
        return self[part][0]

    def has_only(self, *parts: Part) -> bool:
        return all(box.part in parts for box in self.marks)


def turns_in(rows: Iterable[Row]) -> list[list[Row]]:
    """Groups rows into turns, leaving out the cancelled ones.

    A row with only more answers, or only more declared cards, carries on from the one above.
    """
    turns: list[list[Row]] = []
    kinds: list[int] = []
    for row in rows:
        if row["cancel"]:
            kinds = [] if row["who"] else kinds
        elif (kinds == [ALL] and row.has_only("one", "from", "count", "joker")) or (
            kinds == [DECLARE] and row.has_only("suit", "rank")
        ):
            turns[-1].append(row)
        else:
            turns.append([row])
            kinds = row["kind"]
    return turns


def asker(row: Row) -> Seat:
    """The player whose turn a row is."""
    return row.only("who", msg("Mark one player, whose turn it was."))


def kind_of(row: Row) -> int | None:
    """The kind of turn that is marked: ALL, SEEK or DECLARE, or None for a request to one player."""
    return row.only("kind", msg("Mark only one kind of turn.")) if row["kind"] else None


def _suit_and_rank(row: Row) -> tuple[int, int]:
    return row.only("suit", msg("Mark one suit, or “set” for four of a kind.")), row.only(
        "rank", msg("Mark one rank.")
    )


def group_in(row: Row) -> Group:
    """The set or run that a row asks for."""
    suit, rank = _suit_and_rank(row)
    if suit == SET:
        return SETS[rank]
    if rank > 10:
        raise Unreadable(msg("Mark a run by its lowest card, which is a jack at most."))
    return RUNS[suit * 11 + rank]


def card_in(row: Row) -> Card:
    """The card that a row seeks."""
    suit, rank = _suit_and_rank(row)
    if suit == SET:
        raise Unreadable(msg("A single card needs its suit."))
    return suit * 13 + rank


def declared_in(turn: Sequence[Row]) -> list[Card]:
    """The four cards that a turn declares."""
    if any(len(row["suit"]) != 1 or row["suit"] == [SET] or not row["rank"] for row in turn):
        raise Unreadable(msg("Each row of a declaration needs one suit, and its ranks."))
    cards = [row["suit"][0] * 13 + rank for row in turn for rank in row["rank"]]
    if len(cards) != 4:
        raise Unreadable(msg("A declaration needs four cards, and this has {number}.", number=len(cards)))
    return cards


def answers_in(turn: Sequence[Row], header: Header) -> dict[Seat | None, int | None]:
    """Each player's count in a turn, as it is marked, without jokers.

    None as a key stands for no player, and as a count for a missed answer.
    """
    answers: dict[Seat | None, int | None] = {}
    for row in turn:
        given: list[tuple[Seat | None, int]] = [(seat, 1) for seat in row["one"]]
        named = [1 - asker(turn[0])] if len(header.players) == 2 else row["from"]
        whose: Sequence[Seat | None] = [*named] or [None]
        given += [(seat, count) for seat in whose for count in row["count"]]
        if row["from"] and not row["count"]:
            raise Unreadable(msg("Mark how many cards {name} showed.", name=header.players[named[0]]))
        for seat, count in given:
            if seat in answers:
                raise Unreadable(
                    msg("Two counts are marked.")
                    if seat is None
                    else msg("Two counts are marked for {name}.", name=header.players[seat])
                )
            answers[seat] = None if count == MISSED else count
    if not answers:
        raise Unreadable(msg("Mark the answer: 0 if nothing was shown, or ? if you missed it."))
    if None in answers and (answers[None] or len(answers) > 1):
        raise Unreadable(msg("Mark the player whom the count is for."))
    return answers
