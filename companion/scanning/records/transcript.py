"""Marked boxes as a record, with a question for whatever does not make sense.

Each entry is written as a line of notation and read back, so it passes the same checks as a typed one.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby

from companion.cards import JOKER, Card, code, codes, label
from companion.errors import Refused, Unreadable
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Entry, View
from companion.games.mystery_hand.variants import face_up_size, hand_size, owners_look, two_sided
from companion.games.records import read_entry, spelled_out
from companion.notation import written_name
from companion.record import Header, Record, Seat
from companion.scanning.records import rows
from companion.scanning.records.rows import Row
from companion.scanning.sheet.layout import ALL, DECLARE, FACE_UP, MISSED, MY_FOUR, SEEK, THEIR_FOUR, Box
from companion.wording import Message, Text, msg

Marks = Collection[Box]
"""The marked boxes of one page."""


@dataclass(frozen=True)
class Question:
    """Something on the sheet that does not make sense, for its player to put right."""

    message: Message
    boxes: frozenset[tuple[int, Box]] = frozenset()
    """The marks that it is about, each with the number of its page."""


@dataclass(frozen=True)
class Transcript:
    """The record that a sheet holds, and the questions that it raises.

    While there are questions the record lacks whatever they are about, and must not be deduced from.
    """

    record: View
    questions: tuple[Question, ...]


def page_number(marks: Marks) -> int:
    """The number that is marked on a page, or else 1."""
    return max((box.value for box in marks if box.part == "page"), default=1)


@dataclass
class _Transcriber:
    """Gathers the entries and the questions while a sheet is read."""

    header: Header
    grid: frozenset[tuple[int, Box]]
    entries: list[Entry] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    out: set[Seat] = field(default_factory=set)
    entered: dict[int, list[Card]] = field(default_factory=dict)
    """For each column of the grid, the cards that the entries account for."""

    def name(self, seat: Seat) -> str:
        """A player's name as a record writes it, in quotes if need be."""
        return written_name(self.header.players[seat])

    def column(self, holder: int) -> list[Card]:
        """The cards that are marked in one column of the grid."""
        return sorted(min(card, JOKER) for card in {box.line for _, box in self.grid if box.value == holder})

    def not_yet_entered(self, holder: int) -> list[Card]:
        """The cards of a column that no entry accounts for so far."""
        cards, entered = self.column(holder), self.entered.get(holder, [])
        return [card for at, card in enumerate(cards) if cards[: at + 1].count(card) > entered.count(card)]

    def add(self, line: str, holder: int = 0, cards: Sequence[Card] = ()) -> None:
        """Adds an entry from its notation, and notes which cards of a column it accounts for."""
        self.entries.append(read_entry(GAME, self.header, line))
        self.entered.setdefault(holder, []).extend(cards)

    @contextmanager
    def asking(self, where: Message, boxes: Collection[tuple[int, Box]]) -> Iterator[None]:
        """Turns an Unreadable that is raised in its block into a question about these boxes."""
        try:
            yield
        except Unreadable as error:
            self.questions.append(Question(where.given(cause=error.fault), frozenset(boxes)))

    def pile(self, holder: int, start: str, size: int, title: Text) -> None:
        """Adds the entry for a column that must be marked whole, or a question if it is marked in part."""
        cards = self.column(holder)
        boxes = frozenset(each for each in self.grid if each[1].value == holder)
        if len(cards) == size:
            with self.asking(msg("In the grid: {cause}"), boxes):
                self.add(f"{start} {codes(cards)}", holder, cards)
        elif self.not_yet_entered(holder):
            wrong = msg(
                "{Pile} should have {size} marked in the grid, and has {number}.",
                pile=title,
                size=size,
                number=len(cards),
            )
            self.questions.append(Question(wrong, boxes))

    def turn(self, turn: Sequence[Row]) -> None:
        """Adds the entries for one turn's rows, or raises Unreadable."""
        kind = rows.kind_of(turn[0])
        if kind == DECLARE:
            return self._declaration(turn)
        seat, answers = rows.asker(turn[0]), rows.answers_in(turn, self.header)
        if kind is None:
            return self._ask(turn[0], seat, answers)
        for row in turn:
            if row["joker"] and (kind == SEEK or row["count"] != [4] or not row["from"]):
                raise Unreadable(msg("A joker is marked where none can have been seen."))
            answers |= {other: 4 + len(row["joker"]) for other in row["from"] if row["joker"]}
        shown = {other: count for other, count in answers.items() if other is not None and count != 0}
        blanket = "?" if None in answers.values() else "nobody"
        out = "".join(f", {self.name(other)} out" for other in sorted(self.out - {seat, *shown}))
        if kind == ALL:
            counts = ", ".join(f"{self.name(other)} {count or '?'}" for other, count in shown.items())
            group = rows.group_in(turn[0]).code
            return self.add(f"{self.name(seat)} asks everyone for {group}: {counts or blanket}{out}")
        card, holders = rows.card_in(turn[0]), [other for other, count in shown.items() if count]
        if holders and list(answers.values()) != [1]:
            raise Unreadable(msg("A single card is shown by one player, or by nobody."))
        line = f"{self.name(seat)} seeks {code(card)}: {self.name(holders[0]) if holders else blanket}{out}"
        self.add(line, *((holders[0], [card]) if holders else ()))

    def _ask(self, row: Row, seat: Seat, answers: dict[Seat | None, int | None]) -> None:
        """Adds a request to one player, with the cards shown if the grid tells which they were."""
        (asked, count), *others = answers.items()
        if asked is None or others:
            raise Unreadable(msg("Mark the one player who was asked, or else mark “all”."))
        group, jokers = rows.group_in(row), [JOKER] * len(row["joker"])
        start = f"{self.name(seat)} asks {self.name(asked)} for {group.code}:"
        faces = [card for card in self.column(asked) if card in group.cards]
        seen = two_sided(self.header) or self.header.me in (seat, asked)
        if count is None or (asked in self.out and not count and not jokers):
            self.add(f"{start} ?")
        elif seen and len(faces) == count and faces + jokers:
            self.add(f"{start} {codes(faces + jokers)}", asked, faces + jokers)
        else:
            self.add(f"{start} {count + len(jokers)}")

    def _declaration(self, turn: Sequence[Row]) -> None:
        """Adds a declaration or the revealed mystery hand, and the hand of a player who goes out."""
        first = turn[0]
        if first["count"] not in ([0], [4], [MISSED]) or first["one"] or first["from"] or first["joker"]:
            raise Unreadable(msg("A declaration’s answer is 0 if it was wrong, and 4 if it was right."))
        right, unsure = first["count"] == [4], first["count"] == [MISSED]
        if right and not first["who"]:
            return self.add(f"mystery: {codes(rows.declared_in(turn))}")
        seat = rows.asker(first)
        if not unsure:
            cards = codes(rows.declared_in(turn))
            self.add(f"{self.name(seat)} declares {cards}: {'right' if right else 'wrong'}")
        if not right:
            if seat not in self.out and len(hand := self.column(seat)) == hand_size(self.header):
                self.add(f"{self.name(seat)} shows {codes(hand)}", seat, hand)
            self.out.add(seat)

    def check_holders(self) -> None:
        """Adds a question for each card that is marked in more than one column."""
        for card in sorted({box.line for _, box in self.grid}):
            boxes = frozenset(each for each in self.grid if each[1].line == card)
            if len({box.value for _, box in boxes}) > 1:
                twice = msg("{Card} is marked in more than one column of the grid.", card=label(card))
                self.questions.append(Question(twice, boxes))

    def other_cards_seen(self, seat: Seat) -> None:
        """Adds a fact for the cards that were seen in a hand on no turn of the log.

        A fact cannot speak of a joker, so that is dropped.
        """
        if cards := [card for card in self.not_yet_entered(seat) if card != JOKER]:
            boxes = [each for each in self.grid if each[1].value == seat and each[1].line in cards]
            with self.asking(msg("In the grid: {cause}"), boxes):
                self.add(f"{self.name(seat)} has {codes(cards)}")


def _numbered(pages: Sequence[Marks]) -> dict[int, frozenset[Box]]:
    """The pages by their numbers, in order. Two that differ and have one number are refused."""
    numbered: dict[int, frozenset[Box]] = {}
    for marks in pages:
        if numbered.setdefault(number := page_number(marks), frozenset(marks)) != frozenset(marks):
            raise Refused(
                msg(
                    "Two different photos are of page {page}. Use only the latest, "
                    "or mark the number of a further page in its box.",
                    page=number,
                )
            )
    return dict(sorted(numbered.items()))


def _rows(pages: dict[int, frozenset[Box]]) -> Iterator[Row]:
    """Every row of the log that has a mark, in order."""
    for page, marks in pages.items():
        in_order = sorted((box for box in marks if box.in_log), key=lambda box: box.line)
        for line, boxes in groupby(in_order, lambda box: box.line):
            yield Row(page, line + 1, frozenset(boxes))


def transcribe(header: Header, pages: Sequence[Marks]) -> Transcript:
    """Reads the marked boxes of a sheet's pages as a record.

    The header is that of the sheet's layout. Pages come in any order; two of one number are refused.
    """
    numbered = _numbered(pages)

    def marked(part: str) -> frozenset[tuple[int, Box]]:
        return frozenset((page, box) for page, marks in numbered.items() for box in marks if box.part == part)

    owners = {box.value for _, box in marked("me")} if header.me is None else {header.me}
    if len(owners) != 1:
        return Transcript(Record(header), (Question(msg("Mark whose sheet this is."), marked("me")),))
    me = owners.pop()
    turns = rows.turns_in(_rows(numbered))
    starter = next((seat for turn in turns for seat in turn[0]["who"]), 0)
    header = replace(header, me=me, dealer=(starter - 1) % len(header.players))
    writer = _Transcriber(header, marked("card"))
    if missing := set(range(1, max(numbered))) - numbered.keys():
        lost = msg("Page {page} is missing. Photograph every page.", page=min(missing))
        writer.questions.append(Question(lost, marked("page")))
    writer.check_holders()
    for turn in turns:
        where = msg("Row {row}: {cause}") if len(numbered) == 1 else msg("Page {page}, row {row}: {cause}")
        boxes = [(row.page, box) for row in turn for box in row.marks]
        with writer.asking(where.given(page=turn[0].page, row=turn[0].number), boxes):
            writer.turn(turn)
    log, writer.entries = writer.entries, []
    writer.pile(me, f"{writer.name(me)} holds", hand_size(header), msg("your hand"))
    if face_up_size(header):
        writer.pile(FACE_UP, "face up:", face_up_size(header), msg("the face-up column"))
    if owners_look(header):
        writer.pile(MY_FOUR, f"{writer.name(me)} sets aside", 4, msg("your own mystery hand"))
    writer.entries += log
    if two_sided(header):
        if not owners_look(header):
            writer.pile(MY_FOUR, f"{writer.name(me)} turns up", 4, msg("your own mystery hand"))
        writer.pile(THEIR_FOUR, f"{writer.name(1 - me)} turns up", 4, msg("their mystery hand"))
    for seat in header.clockwise_from(me)[:-1]:
        writer.other_cards_seen(seat)
    empty: View = Record(header)
    return Transcript(spelled_out(GAME, empty.extended(writer.entries)), tuple(writer.questions))
