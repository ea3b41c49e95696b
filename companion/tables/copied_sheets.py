"""Check my sheet. A check is kept as a table of one hand, so it is stored and backed up like any other."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from companion.cards import JOKER, code
from companion.errors import OverLimit, Refused
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction.copied_sheet import CopiedSheet, check_copied_mark, copied
from companion.games.mystery_hand.entries import Knows, View
from companion.games.records import read_entry, spelled_out, view_of
from companion.games.setup import check_players, check_setup
from companion.log.marks import Claim
from companion.record import MAX_ENTRIES, Header, Record, Seat, seat_word
from companion.scanning.pages import Page, check_pages
from companion.scanning.sheet.layout import FACE_UP, MY_FOUR
from companion.tables.table import Check, Table
from companion.wording import msg

MAX_MARKS = 1000


def header_for(players: int, variants: Iterable[str]) -> Header:
    """The header of a copied sheet. The players are lettered, as on the printed one."""
    check_players(GAME, players)
    return Header(GAME.key, tuple(ascii_uppercase[:players]), players - 1, 0, frozenset(variants))


def check_of(table: Table) -> Check:
    """The copied sheet that this table holds. Raises Refused for a real table."""
    if table.check is None:
        raise Refused(msg("That is a table, not a copied sheet."))
    return table.check


def header_of(table: Table) -> Header:
    return table.header(table.hand(), check_of(table).me)


def entries_of(table: Table) -> View:
    """The whole lines that came from photos of the sheet, as its owner's view."""
    check, header = check_of(table), header_of(table)
    entries = (read_entry(GAME, header.unnamed(), text) for text in check.entries)
    record: View = Record(header)
    return view_of(spelled_out(GAME, record.extended(entries)), check.me)


def sheet_of(table: Table) -> CopiedSheet:
    """The sheet's marks and entries, ready to deduce from. Raises Refused if any is unsound."""
    check, header = check_of(table), header_of(table)
    if header.game != GAME.key or check.me not in header.seats:
        raise Refused(msg("Say which player you are."))
    if len(check.marks) > MAX_MARKS or len(check.entries) > MAX_ENTRIES:
        raise OverLimit(msg("A sheet can have at most {most:,} marks.", most=MAX_MARKS))
    check_pages(check.pages)
    return copied(entries_of(table), check.marks)


def change_marks(table: Table, made: Sequence[str], rubbed_out: Sequence[str]) -> None:
    """Add some marks and rub others out. A phone may safely send the same change twice."""
    check, header, gone = check_of(table), header_of(table), set(rubbed_out)
    for mark in made:
        check_copied_mark(header, mark)
    check.marks = [*dict.fromkeys(mark for mark in (*check.marks, *made) if mark not in gone)]
    sheet_of(table)


def change_rules(table: Table, me: Seat, variants: Iterable[str]) -> None:
    """Change whose sheet it is, or the variants, and keep every mark."""
    if check_of(table).pages:
        raise Refused(msg("A photographed sheet says whose it is, and how it was dealt."))
    check_of(table).me, table.hand().variants = me, sorted(variants)
    check_setup(GAME, header_of(table))
    sheet_of(table)


def take_photo(table: Table, pages: Sequence[Page], record: View) -> None:
    """Put a photo's record in place of any earlier photo's. Marks that were tapped in are kept."""
    check, unnamed = check_of(table), record.header.unnamed()
    check.me, check.pages, table.hand().dealer = unnamed.me or 0, list(pages), unnamed.dealer
    check.entries = [GAME.notation.write(entry, unnamed) for entry in record.entries]
    sheet_of(table)


def photographed_marks(table: Table) -> list[str]:
    """The grid of a photographed sheet, as the pens would have marked it."""
    grid = (box for page in check_of(table).pages for box in page.marked if box.part == "card")
    openings = {seat: f"{seat_word(seat)} has" for seat in header_of(table).seats}
    openings |= dict.fromkeys((FACE_UP, MY_FOUR), "beside")
    return sorted(
        f"{openings[box.value]} {code(box.line)}"
        for box in grid
        if box.line < JOKER and box.value in openings
    )


def claims_on(view: View) -> list[Claim]:
    """What the sheet says of single cards."""
    facts = (entry for entry in view.entries if isinstance(entry, Knows) and not entry.is_count)
    return [Claim(card, fact.holder, fact.extent == "all") for fact in facts for card in fact.cards]
