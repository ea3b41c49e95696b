"""A photographed page as it is kept: what was read, and what its player has corrected. Never the picture.

A later photo of a page takes the place of the earlier, and inherits its corrections.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from companion.errors import Refused
from companion.games.mystery_hand import GAME
from companion.games.setup import check_setup
from companion.notation.names import check_name
from companion.record import Header, Seat
from companion.scanning.records.rows import in_void_rows
from companion.scanning.records.transcript import Question, Transcript, page_number, transcribe
from companion.scanning.sheet.layout import PAGES, Box, Layout
from companion.wording import msg

_STILL_THERE = 0.8
"""The share of its marks that a later photo of a page must have.

Pencil marks only grow in number, so with fewer it is another hand's sheet.
"""
_CHANGED = 20
"""The change in a box's ink, out of 100, that shows it to have been marked or rubbed out."""

NOT_A_PAGE = msg("That is not a page of a photographed sheet. Take the photo again.")


def box_id(box: Box) -> str:
    """A box's name in JSON and in the page's HTML, such as `rank-3-10`."""
    return "-".join(map(str, box))


@dataclass
class Code:
    """What is printed at the foot of a sheet. Every copy has the same, whichever hand it is used for."""

    players: list[str]
    owner: Seat | None
    variants: list[str]
    options: list[str]

    @staticmethod
    def of(header: Header) -> "Code":
        return Code(list(header.players), header.me, sorted(header.variants), sorted(header.options))

    @property
    def header(self) -> Header:
        choices = frozenset(self.variants), frozenset(self.options)
        return Header(GAME.key, tuple(self.players), len(self.players) - 1, self.owner, *choices)


@lru_cache(maxsize=4)
def _boxes(header: Header) -> dict[str, Box]:
    """Every box of a sheet, by its id. A4 has every box that Letter has."""
    return {box_id(box): box for box in Layout(header, "a4").places}


@dataclass
class Page:
    """One photographed page: what was read on it, and what its player corrected. Boxes go by `box_id`."""

    code: Code
    read: list[str]
    unsure: list[str] = field(default_factory=list)
    ink: dict[str, int] = field(default_factory=dict)
    """Each box's ink, out of 100. For a corrected box, it is as it was when it was corrected."""
    corrections: dict[str, bool] = field(default_factory=dict)
    """Whether each corrected box is marked, by the player's word."""

    def _as_boxes(self, ids: Collection[str]) -> frozenset[Box]:
        boxes = _boxes(self.code.header)
        return frozenset(boxes[each] for each in ids)

    @property
    def marked(self) -> frozenset[Box]:
        """The boxes that count as marked, after the corrections."""
        said = dict.fromkeys(self.read, True) | self.corrections
        return self._as_boxes([each for each, marked in said.items() if marked])

    @property
    def in_doubt(self) -> list[Box]:
        """The unsure boxes that the player has yet to settle, from the top of the page down.

        In a row that counts as void, only the void box itself matters.
        """
        unsure = self._as_boxes({*self.unsure} - self.corrections.keys())
        idle = {box for box in in_void_rows(unsure, self.marked) if box.part != "cancel"}
        return sorted(unsure - idle, key=_down_the_page)

    def unconfirmed(self, transcript: Transcript) -> list[Box]:
        """This page's marks that no row explains, and that the player has yet to vouch for."""
        own = self.number
        boxes = (box for number, box in transcript.unexplained if number == own)
        return sorted(box for box in boxes if box_id(box) not in self.corrections)

    @property
    def number(self) -> int:
        return page_number(self.marked)


def _down_the_page(box: Box) -> tuple[object, ...]:
    return box.in_log, box.part == "card", box.line, box


def check_pages(pages: Sequence[Page]) -> None:
    """Raises Refused unless these could be the pages of one sheet. They come from a phone or a backup."""
    if len(pages) > PAGES or any(page.code != pages[0].code for page in pages):
        raise Refused(NOT_A_PAGE)
    for page in pages:
        header = page.code.header
        check_setup(GAME, header)
        named = [check_name(name, header.players[:seat]) for seat, name in enumerate(header.players)]
        if named != page.code.players or header.me not in (None, *header.seats):
            raise Refused(NOT_A_PAGE)
        if not {*page.read, *page.unsure, *page.ink, *page.corrections} <= _boxes(header).keys():
            raise Refused(NOT_A_PAGE)


def _is_same_paper(old: Page, new: Page) -> bool:
    """Whether the new photo is of the same piece of paper as the old, then or later."""
    struck = in_void_rows(old.marked, old.marked | new.marked)
    was = {*old.read} - {*old.unsure} - old.corrections.keys() - {*map(box_id, struck)}
    return old.code == new.code and len(was & {*new.read, *new.unsure}) >= _STILL_THERE * len(was)


def _with_corrections_of(old: Page, new: Page) -> Page:
    """The new page with the old one's corrections.

    Where the paper seems to have changed, the correction is dropped and the box is asked about.
    """
    boxes, kept, unsure = _boxes(new.code.header), {}, {*new.unsure}
    added = {*new.read} - {*old.read} - old.corrections.keys()
    written_in = {boxes[each].line for each in added if boxes[each].in_log}
    for each, marked in old.corrections.items():
        more, box = new.ink.get(each, 0) - old.ink.get(each, 0), boxes[each]
        seems_marked = more > _CHANGED or (box.in_log and box.line in written_in)
        changed = more < -_CHANGED if marked else seems_marked
        if not changed or (each not in unsure and (each in new.read) == marked):
            kept[each] = marked
        else:
            unsure.add(each)
    ink = new.ink | {each: old.ink.get(each, 0) for each in kept.keys() - new.corrections.keys()}
    return replace(new, unsure=sorted(unsure), ink=ink, corrections=kept | new.corrections)


def updated(earlier: Sequence[Page], new: Page) -> list[Page] | None:
    """The pages with a later photo, first, in place of the one that it shows.

    None if it shows none of them.
    """
    for old in earlier:
        if _is_same_paper(old, new):
            page = _with_corrections_of(old, new)
            # A page with next to nothing on it looks like any other, but for its number.
            if page.number == old.number or len(old.read) > 2 * PAGES:
                return [page, *(each for each in earlier if each is not old and each.number != page.number)]
    return None


def could_join(earlier: Sequence[Page], new: Page) -> bool:
    """Whether the new page could be a further page of the same sheet.

    Nothing on it says which hand it is of, so its player has to.
    """
    return bool(earlier) and all(old.code == new.code and old.number != new.number for old in earlier)


def transcript_of(pages: Sequence[Page]) -> Transcript:
    """Transcribes the pages, with a question for each but the first that still has a box in doubt."""
    transcript = transcribe(pages[0].code.header, [page.marked for page in pages])
    again = msg("Page {page} still has a box in doubt. Photograph it again.")
    open_pages = (page for page in pages[1:] if page.in_doubt or page.unconfirmed(transcript))
    left = (Question(again.given(page=page.number)) for page in open_pages)
    return replace(transcript, questions=(*transcript.questions, *left))
