"""The boxes that a player would have marked, had they kept a record on paper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from companion.cards import JOKER, Card, Group, rank_of, suit_of
from companion.errors import OverLimit, Refused
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    leaver,
)
from companion.record import Header, Seat
from companion.scanning.sheet.layout import (
    ALL,
    DECLARE,
    FACE_UP,
    MISSED,
    MY_FOUR,
    PAGES,
    SEEK,
    SET,
    THEIR_FOUR,
    Box,
    Layout,
    Part,
)
from companion.wording import msg

_Row = list[tuple[Part, int]]
"""The marks in one row of the log, each as its part and value."""
_NO_FACES: tuple[int, Cards] = (0, ())


def _faces(entry: Entry, header: Header) -> tuple[int, Cards]:
    """The column of the grid that an entry adds to, and the cards."""
    match entry:
        case Holds() | Shows():
            return entry.seat, entry.cards
        case SetsAside() | TurnsUp():
            return MY_FOUR if entry.seat == header.me else THEIR_FOUR, entry.cards
        case FaceUp():
            return FACE_UP, entry.cards
        case Ask():
            return entry.asked, entry.faces
        case Seek():
            return _NO_FACES if entry.holder is None else (entry.holder, (entry.card,))
        case Knows():
            return _NO_FACES if entry.holder is None or entry.extent != "all" else (entry.holder, entry.cards)
        case AskAll() | Declare() | Reveal() | Passes():
            return _NO_FACES
        case _:
            assert_never(entry)


def _grid(view: View) -> Iterator[Box]:
    """The marked boxes of the grid.

    The jokers look alike, so each holder takes the first rows that are free.
    """
    jokers: dict[int, int] = {}
    for line in view.lines:
        if not line.doubted:
            holder, cards = _faces(line.entry, view.header)
            jokers[holder] = max(jokers.get(holder, 0), cards.count(JOKER))
            yield from (Box("card", card, holder) for card in cards if card != JOKER)
    holders = (holder for holder, count in jokers.items() for _ in range(count))
    yield from (Box("card", JOKER + at % 2, holder) for at, holder in enumerate(holders))


def _card(card: Card) -> _Row:
    """The marks that name a card: its suit and its rank."""
    return [("suit", suit_of(card)), ("rank", rank_of(card))]


def _group(group: Group) -> _Row:
    """The marks that name a group: a run's lowest card, or "set" and a rank."""
    first, last = group.cards[0], group.cards[-1]
    return _card(first) if suit_of(first) == suit_of(last) else [("suit", SET), ("rank", rank_of(first))]


def _jokers(count: int) -> _Row:
    return [("joker", at) for at in range(count)]


def _answers(counts: dict[Seat, int | None], header: Header) -> list[_Row]:
    """The rows that hold some answers.

    Each has room for those who showed one card, and for those who share one other count.
    """
    if not counts:
        return [[("count", 0)]]
    if len(header.players) == 2:
        return [[("count", MISSED if count is None else count) for count in counts.values()]]
    rows: list[_Row] = []
    for count in dict.fromkeys(count for count in counts.values() if count != 1):
        number: _Row = [("count", MISSED if count is None else min(count, 4)), *_jokers((count or 0) - 4)]
        rows.append([*(("from", seat) for seat in counts if counts[seat] == count), *number])
    rows = rows or [[]]
    rows[0] += [("one", seat) for seat, count in counts.items() if count == 1]
    return rows


def _request(entry: Request, header: Header) -> list[_Row]:
    """The rows for a request and its answers."""
    start: _Row
    match entry:
        case Ask():
            jokers = entry.faces.count(JOKER)
            start = _group(entry.group) + _jokers(jokers)
            rows = _answers({entry.asked: entry.count and entry.count - jokers}, header)
        case AskAll():
            start, rows = [("kind", ALL), *_group(entry.group)], _answers(dict(entry.counts), header)
        case Seek():
            start = [("kind", SEEK), *_card(entry.card)]
            shown: dict[Seat, int | None] = {} if entry.holder is None else {entry.holder: 1}
            rows = [[("count", MISSED)]] if entry.missed else _answers(shown, header)
        case _:
            assert_never(entry)
    rows[0] += [("who", entry.seat), *start]
    return rows


def _declaration(entry: Declare | Reveal) -> list[_Row]:
    """The rows for a declaration or the revealed mystery hand, one for each suit in it."""
    rows: list[_Row] = [
        [mark for card in entry.cards if suit_of(card) == suit for mark in _card(card)]
        for suit in dict.fromkeys(map(suit_of, entry.cards))
    ]
    rows[0] += [("kind", DECLARE), ("count", 4 if isinstance(entry, Reveal) or entry.right else 0)]
    if isinstance(entry, Declare):
        rows[0].append(("who", entry.seat))
    return rows


def _goes_out(seat: Seat) -> _Row:
    """The row that only puts a player out: a declaration whose cards were missed."""
    return [("who", seat), ("kind", DECLARE), ("count", MISSED)]


def _rows(entry: Entry, line: int, header: Header) -> list[_Row]:
    """The rows of the log that an entry takes: none, if it shows only in the grid or is a pass."""
    match entry:
        case Ask() | AskAll() | Seek():
            return _request(entry, header)
        case Declare() | Reveal():
            return _declaration(entry)
        case Holds() | Shows() | FaceUp() | SetsAside() | TurnsUp() | Passes():
            return []
        case Knows():
            if not _faces(entry, header)[1]:
                raise Refused(msg("The sheet has no boxes for line {line}.", line=line))
            return []
        case _:
            assert_never(entry)


def _log(view: View) -> Iterator[_Row]:
    """Every row of the log. A doubted entry is left out, but still puts its player out."""
    out: set[Seat] = set()
    for line in view.lines:
        entry, gone = line.entry, leaver(line.entry)
        if isinstance(entry, AskAll | Seek):
            yield from map(_goes_out, sorted(entry.out - out))
            out |= entry.out
        if not line.doubted and (rows := _rows(entry, line.number, view.header)):
            yield from rows
        elif gone is not None and gone not in out:
            yield _goes_out(gone)
        if gone is not None:
            out.add(gone)


def with_boxes(view: View) -> View:
    """The view without the facts that the sheet has no box for."""
    kept = (
        line for line in view.lines if not isinstance(line.entry, Knows) or _faces(line.entry, view.header)[1]
    )
    return replace(view, lines=tuple(kept))


def marks_for(view: View, layout: Layout) -> list[frozenset[Box]]:
    """The boxes to mark on each page. A further page is another copy of the sheet, with its number marked."""
    rows = list(_log(view))
    if len(rows) > PAGES * layout.rows:
        raise OverLimit(
            msg(
                "This record needs {rows} rows, and {pages} pages have {most}.",
                rows=len(rows),
                pages=PAGES,
                most=PAGES * layout.rows,
            )
        )
    pages = [set(_grid(view))] + [
        {Box("page", 0, page + 2)} for page in range((len(rows) - 1) // layout.rows)
    ]
    for number, row in enumerate(rows):
        page, line = divmod(number, layout.rows)
        pages[page] |= {Box(part, line, value) for part, value in row}
    owner = {Box("me", 0, view.header.me or 0)} if layout.header.me is None else set()
    return [frozenset(page | owner) for page in pages]
