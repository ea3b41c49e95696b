"""The boxes that a player would have marked, had they kept a record on paper."""

from collections.abc import Iterator
from dataclasses import replace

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
from companion.scanning.layout import (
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


def _faces(entry: Entry, header: Header) -> tuple[int, Cards]:
    """The column of the grid that an entry adds to, and the cards."""
    if isinstance(entry, Holds | Shows):
        return entry.seat, entry.cards
    if isinstance(entry, SetsAside | TurnsUp):
        return MY_FOUR if entry.seat == header.me else THEIR_FOUR, entry.cards
    if isinstance(entry, FaceUp):
        return FACE_UP, entry.cards
    if isinstance(entry, Ask):
        return entry.asked, entry.faces
    if isinstance(entry, Seek) and entry.holder is not None:
        return entry.holder, (entry.card,)
    if isinstance(entry, Knows) and entry.holder is not None and entry.extent == "all":
        return entry.holder, entry.cards
    return 0, ()


def _grid(view: View) -> Iterator[Box]:
    """The jokers look alike, so each holder takes the first rows that are free."""
    jokers: dict[int, int] = {}
    for line in view.lines:
        if not line.doubted:
            holder, cards = _faces(line.entry, view.header)
            jokers[holder] = max(jokers.get(holder, 0), cards.count(JOKER))
            yield from (Box("card", card, holder) for card in cards if card != JOKER)
    holders = (holder for holder, count in jokers.items() for _ in range(count))
    yield from (Box("card", JOKER + at % 2, holder) for at, holder in enumerate(holders))


def _card(card: Card) -> _Row:
    return [("suit", suit_of(card)), ("rank", rank_of(card))]


def _group(group: Group) -> _Row:
    first, last = group.cards[0], group.cards[-1]
    return _card(first) if suit_of(first) == suit_of(last) else [("suit", SET), ("rank", rank_of(first))]


def _jokers(count: int) -> _Row:
    return [("joker", at) for at in range(count)]


def _answers(counts: dict[Seat, int | None], header: Header) -> list[_Row]:
    """A row has room for those who showed one card, and for those who share one other count."""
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
    start: _Row
    if isinstance(entry, Ask):
        jokers = entry.faces.count(JOKER)
        start = _group(entry.group) + _jokers(jokers)
        rows = _answers({entry.asked: entry.count and entry.count - jokers}, header)
    elif isinstance(entry, AskAll):
        start, rows = [("kind", ALL), *_group(entry.group)], _answers(dict(entry.counts), header)
    else:
        start = [("kind", SEEK), *_card(entry.card)]
        shown: dict[Seat, int | None] = {} if entry.holder is None else {entry.holder: 1}
        rows = [[("count", MISSED)]] if entry.missed else _answers(shown, header)
    rows[0] += [("who", entry.seat), *start]
    return rows


def _declaration(entry: Declare | Reveal) -> list[_Row]:
    """A row for each suit."""
    rows: list[_Row] = [
        [mark for card in entry.cards if suit_of(card) == suit for mark in _card(card)]
        for suit in dict.fromkeys(map(suit_of, entry.cards))
    ]
    rows[0] += [("kind", DECLARE), ("count", 4 if isinstance(entry, Reveal) or entry.right else 0)]
    if isinstance(entry, Declare):
        rows[0].append(("who", entry.seat))
    return rows


def _goes_out(seat: Seat) -> _Row:
    return [("who", seat), ("kind", DECLARE), ("count", MISSED)]


def _log(view: View) -> Iterator[_Row]:
    """A doubted entry is left out, but still puts its player out."""
    out: set[Seat] = set()
    for line in view.lines:
        entry, gone = line.entry, leaver(line.entry)
        if isinstance(entry, AskAll | Seek):
            yield from map(_goes_out, sorted(entry.out - out))
            out |= entry.out
        if line.doubted or isinstance(entry, Holds | Shows | FaceUp | SetsAside | TurnsUp | Passes):
            if gone is not None and gone not in out:
                yield _goes_out(gone)
        elif isinstance(entry, Request):
            yield from _request(entry, view.header)
        elif isinstance(entry, Declare | Reveal):
            yield from _declaration(entry)
        elif not _faces(entry, view.header)[1]:
            raise Refused(msg("The sheet has no boxes for line {line}.", line=line.number))
        if gone is not None:
            out.add(gone)


def with_boxes(view: View) -> View:
    """Without the facts that the sheet has no box for."""
    kept = (
        line for line in view.lines if not isinstance(line.entry, Knows) or _faces(line.entry, view.header)[1]
    )
    return replace(view, lines=tuple(kept))


def marks_for(view: View, layout: Layout) -> list[frozenset[Box]]:
    """For each page. A further page is another copy of the sheet, with its number marked."""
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
