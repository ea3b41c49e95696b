"""The deck, drawn for marking with a pencil: as a 4 by 13 grid, or with a column for each player."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

from companion.cards import DECK, JOKERS, RANK_LABELS, Card, rank_of, suit_of
from companion.printing.drawing import BOLD, FAINT, HAIR, INK, MARK, PENCIL, RULE, SOFT, Drawing, Pen
from companion.printing.hand_so_far import HandSoFar, Marks
from companion.printing.lettering import MM_PER_POINT, fitting, width_of, wrapped
from companion.record import Seat
from companion.wording import msg, msg_for, say

SMALLEST_CELL = 4.4
"""No place that takes a pencil mark is narrower or lower than this, in millimetres."""

_INITIALS_PLACE: Pen = (FAINT, 0.2, "")
_CARD_EDGE: Pen = (INK, 0.3, "")
_BEFORE_HIGH_ACE: Pen = (INK, 0.3, "0.9 0.7")


@dataclass(frozen=True)
class Grids:
    """Draws the deck for one player's sheet, in each of its layouts, with any marks made so far."""

    initials: Sequence[str]
    owner: Seat | None
    so_far: HandSoFar = field(default_factory=HandSoFar)

    @property
    def _layers(self) -> tuple[tuple[Marks, Pen], ...]:
        """The known marks and then the pencilled, each with its pen. The first to mark a card wins."""
        return (self.so_far.known, MARK), (self.so_far.pencil, PENCIL)

    def _mark_card(self, page: Drawing, card: Card, x: float, y: float, w: float, h: float) -> None:
        """Rings a card that is certain, or strikes out one that is ruled out."""
        for marks, pen in self._layers:
            if card in marks.certain:
                return page.ring(pen, x, y, w, h)
            if card in marks.ruled_out:
                return page.strike(pen, x, y, w * 0.9, h * 0.8)

    def _ink(self, card: Card, again: bool) -> str:
        """The colour of a card's label. It fades once ruled out, and the repeated ace (`again`) is grey."""
        return FAINT if card in self.so_far.known.ruled_out else SOFT if again else INK

    def _holder(self, card: Card) -> tuple[Seat | None, Pen]:
        """Who is marked as holding a card, if anybody, and in which pen."""
        return next(((m.holders[card], pen) for m, pen in self._layers if card in m.holders), (None, MARK))

    def _mark_place(self, page: Drawing, seat: Seat, card: Card, x: float, y: float) -> bool:
        """Ticks or crosses a player's box for a card, and says whether it did either."""
        holder, pen = self._holder(card)
        if (seat, card) in self.so_far.known.lacks:
            page.cross(MARK, x, y, 2.6)
        elif holder == seat:
            page.tick(pen, x, y, 3.2)
        elif (seat, card) in self.so_far.pencil.lacks:
            page.cross(PENCIL, x, y, 2.6)
        else:
            return False
        return True

    def _write_holder(self, page: Drawing, card: Card, x: float, y: float) -> bool:
        """Writes the initial of a card's holder, and says whether there is one.

        A card that is either with one player or hidden gets that player's initial and a question mark.
        """
        holder, pen = self._holder(card)
        if holder is not None:
            page.text(self.initials[holder], x, y, 10, pen[0], bold=True)
        elif card in self.so_far.known.either:
            page.text(f"{self.initials[self.so_far.known.either[card]]}?", x, y, 10, bold=True)
        return holder is not None

    def _write_lacking(self, page: Drawing, card: Card, x: float, y: float, w: float) -> None:
        """Writes, struck through, the initials of those who are pencilled as lacking a card.

        It is for a card that has no box for each player to cross.
        """
        lacking = [
            mark for seat, mark in enumerate(self.initials) if (seat, card) in self.so_far.pencil.lacks
        ]
        points = 8 if len(lacking) < 3 else 5
        lines = wrapped(" ".join(lacking), w, points) if lacking else []
        for row, line in enumerate(lines):
            middle, length = y + (row - (len(lines) - 1) / 2) * points * 0.34, width_of(line, points)
            page.text(line, x, middle, points, SOFT)
            page.across(RULE, x - length / 2, middle, length)

    def by_suit(self, width: float, height: float, jokers: bool = False) -> Drawing:
        """Draws a row for each suit, so that runs lie across and sets down, with the ace at both ends.

        Under each card is a box for each player, where those would be big enough; otherwise that room is left
        open for initials.
        """
        page = Drawing(width, height)
        count, w = len(self.initials), (width - 0.4) / 14
        h = (height - 0.4 - 13 * jokers) / 4
        across = count if count == 2 or (count == 3 and h < 17) else ceil(count / 2)
        down = ceil(count / across)
        face = max(5, min(h * 0.42, h - down * 5.4)) if down > 1 else h * 0.55
        slot_w, slot_h = w / across, (h - face) / down
        boxed = min(slot_w, slot_h) >= SMALLEST_CELL
        face = face if boxed else min(h * 0.45, 8)
        points = min(13, face * 2.1)
        for suit in range(4):
            top = 0.2 + suit * h
            page.wash(0.2, top, w * 14, face)
            if boxed:
                for row in range(down):
                    page.across(HAIR, 0.2, top + face + row * slot_h, w * 14)
            for column in range(14):
                card, left = suit * 13 + column % 13, 0.2 + column * w
                page.card(card, left + w / 2, top + face / 2, points, self._ink(card, column == 13))
                self._mark_card(page, card, left + w / 2, top + face / 2, w - 1.4, min(face - 1, 7.5))
                if not boxed:
                    if not self._write_holder(page, card, left + w / 2, top + (face + h) / 2):
                        self._write_lacking(page, card, left + w / 2, top + (face + h) / 2, w)
                    continue
                for step in range(1, across):
                    page.down(HAIR, left + step * slot_w, top + face, h - face)
                for seat, initial in enumerate(self.initials):
                    x, y = left + (seat % across + 0.5) * slot_w, top + face + (seat // across + 0.5) * slot_h
                    if not self._mark_place(page, seat, card, x, y):
                        page.text(initial, x, y, fitting(initial, slot_w - 0.6, 7), FAINT)
            if suit:
                page.across(BOLD, 0.2, top, w * 14)
        for column in range(1, 14):
            page.down(_BEFORE_HIGH_ACE if column == 13 else RULE, 0.2 + column * w, 0.2, h * 4)
        page.box(BOLD, 0.2, 0.2, w * 14, h * 4, 1)
        if jokers:
            self._joker_rows(page, 0.2, h * 4 + 2.2, w, 5.5)
        return page

    def _joker_column(self, joker: int) -> int | None:
        """The column to tick for a joker: its holder's, or the one after the last seat's if it is face up."""
        places = self.so_far.known.jokers[joker : joker + 1]
        return next((place if isinstance(place, int) else len(self.initials) for place in places), None)

    def _joker_rows(self, page: Drawing, left: float, top: float, w: float, h: float) -> None:
        """Draws a row for each joker, under the grid of `by_suit`."""
        count = len(self.initials)
        page.wash(left, top, w * 2, h * 2)
        page.across(RULE, left, top + h, w * 14)
        for row in range(len(JOKERS)):
            y = top + (row + 0.5) * h
            page.text(say(msg("Joker {number}", number=row + 1)), left + w, y, 9, bold=True)
            for column, label in enumerate((*self.initials, say(msg_for("where a joker is", "face up")))):
                page.text(label, left + (column + 2.5) * w, y, 7, FAINT)
            if (found := self._joker_column(row)) is not None:
                page.tick(MARK, left + (found + 2.5) * w + (w * 0.3 if found < count else 0), y, 3.2)
        for column in range(2, count + 4):
            page.down(RULE, left + column * w, top, h * 2)
        page.box(BOLD, left, top, w * 14, h * 2, 1)

    def by_player(
        self, width: float, height: float, jokers: bool = False, large: bool = False, high_ace: bool = True
    ) -> Drawing:
        """Draws a block for each suit, with a column for each player, so that runs lie down.

        The blocks stand side by side. In large print, more than three players need them two by two.
        """
        page = Drawing(width, height)
        abreast = 2 if large and len(self.initials) > 3 else 4
        gap, tiers = (3 if large else 1.2), 4 // abreast
        w = (width - 0.4 - gap * (abreast - 1)) / abreast
        ranks = [*range(13), 0][: 13 + high_ace]
        h = (height - 0.4 - gap * (tiers - 1 + jokers)) / ((len(ranks) + 1) * tiers + jokers)
        block_h = h * (len(ranks) + 1)
        for suit in range(4):
            left, top = 0.2 + suit % abreast * (w + gap), 0.2 + suit // abreast * (block_h + gap)
            self._block(page, suit, ranks, left, top, w, h, large)
        for index in range(len(JOKERS) * jokers):
            self._joker_row(page, index, 0.2 + index * (w + gap), 0.2 + tiers * (block_h + gap), w, h, large)
        return page

    def _column_widths(self, w: float, large: bool) -> tuple[float, float]:
        """The widths of a block's column of labels, and of each player's column."""
        label = 15 if large else max(7.4, min(11, w - len(self.initials) * 6.4))
        return label, (w - label) / len(self.initials)

    def _block(
        self, page: Drawing, suit: int, ranks: list[int], x: float, y: float, w: float, h: float, large: bool
    ) -> None:
        """Draws one suit's block of `by_player`."""
        label, cell = self._column_widths(w, large)
        full, points = h * (len(ranks) + 1), 16 if large else min(10.5, label * 1.12)
        page.wash(x, y, w, h)
        page.wash(x, y, label, full)
        page.pip(suit, x + label / 2, y + h / 2, min(h * 0.66, 6))
        for seat, initial in enumerate(self.initials):
            left = x + label + seat * cell
            if seat == self.owner:
                page.beneath = page.beneath or Drawing(page.width, page.height)
                page.beneath.wash(left, y, cell, full)
            page.down(RULE if seat % 2 == 0 else HAIR, left, y, full)
            size = fitting(initial, cell - 0.4, 16 if large else 9)
            page.text(initial, left + cell / 2, y + h / 2, size, bold=True)
        for row, rank in enumerate(ranks, 1):
            card, top = suit * 13 + rank, y + row * h
            page.across({1: BOLD, 14: _BEFORE_HIGH_ACE}.get(row, RULE), x, top, w)
            page.card(card, x + label / 2, top + h / 2, points, self._ink(card, row == 14))
            ring_h = min(h - 0.6, points * MM_PER_POINT * 1.7)
            self._mark_card(page, card, x + label / 2, top + h / 2, label - 0.5, ring_h)
            for seat in range(len(self.initials)):
                self._mark_place(page, seat, card, x + label + (seat + 0.5) * cell, top + h / 2)
        page.box(BOLD, x, y, w, full, 1)

    def _joker_row(
        self, page: Drawing, index: int, x: float, y: float, w: float, h: float, large: bool
    ) -> None:
        """Draws one joker's row, under the blocks of `by_player`."""
        label, cell = self._column_widths(w, large)
        page.wash(x, y, label, h)
        joker = say(msg("Joker"))
        page.text(joker, x + label / 2, y + h / 2, fitting(joker, label - 0.6, 14), bold=True)
        for seat in range(len(self.initials)):
            page.down(RULE if seat % 2 == 0 else HAIR, x + label + seat * cell, y, h)
        if (found := self._joker_column(index)) == len(self.initials):
            page.strike(MARK, x + label / 2, y + h / 2, label * 0.85, h * 0.7)
        elif found is not None:
            page.tick(MARK, x + label + (found + 0.5) * cell, y + h / 2, 3.2)
        page.box(BOLD, x, y, w, h, 1)

    def plain(self, width: float, height: float) -> Drawing:
        """Lays the deck out as playing cards, a suit to a row, each over a place for its holder's initial."""
        page, gap = Drawing(width, height), 1.3
        w, between = (width - 0.4 - 12 * gap) / 13, height / 48
        h = (height - 0.4 - 3 * between) / 4
        face = h * (0.66 if h > w * 2 else 0.52)
        below = h - face - 0.6
        for card in DECK:
            x, y = 0.2 + rank_of(card) * (w + gap), 0.2 + suit_of(card) * (h + between)
            page.box(_CARD_EDGE, x, y, w, face, 1.8)
            page.ring(_INITIALS_PLACE, x + w / 2, y + h - below / 2, w - 2.4, below)
            page.face(card, x, y, w, face, self._ink(card, False))
            self._mark_card(page, card, x + w / 2, y + face / 2, w - 1.2, face - 1.2)
            if not self._write_holder(page, card, x + w / 2, y + (face + h) / 2):
                self._write_lacking(page, card, x + w / 2, y + (face + h) / 2, w - 1.8)
        return page

    def small(self, width: float, height: float, holders: bool = False) -> Drawing:
        """Draws one cell for each card, to cross off or to write its holder in."""
        page = Drawing(width, height)
        w, h = (width - 0.4) / 14, (height - 0.4) / 4
        points = min(w * 1.3, h * 0.95 if holders else 16)
        page.wash(0.2, 0.2, w, h * 4)
        for suit in range(4):
            y = 0.2 + (suit + 0.5) * h
            page.pip(suit, 0.2 + w / 2, y, min(w, h) * 0.6)
            for card in range(suit * 13, suit * 13 + 13):
                x, rank = 0.2 + (rank_of(card) + 1.5) * w, RANK_LABELS[rank_of(card)]
                if holders:
                    page.text(rank, x - w / 2 + 0.8, y - h / 2 + points * 0.26, points, SOFT, "start")
                else:
                    page.text(rank, x, y, points, SOFT)
                if not (holders and self._write_holder(page, card, x + 1.5, y + 0.5)):
                    self._mark_card(page, card, x, y, w - 0.8, h - 0.8)
                    self._write_lacking(page, card, x + 1, y + 1, w - 2)
            if suit:
                page.across(RULE, 0.2, 0.2 + suit * h, w * 14)
        for column in range(1, 14):
            page.down(RULE, 0.2 + column * w, 0.2, h * 4)
        page.box(BOLD, 0.2, 0.2, w * 14, h * 4, 1)
        return page
