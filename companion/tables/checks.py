"""Check my sheet. A check is kept as a table of one hand, so it is stored and backed up like any other."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from companion.errors import OverLimit, Refused
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction.copied_sheet import CopiedSheet, check_mark, copied
from companion.games.mystery_hand.entries import Knows, View
from companion.games.records import read_entry, spelled_out, view_of
from companion.games.setup import check_players, check_setup
from companion.record import MAX_ENTRIES, Header, Record, Seat
from companion.tables.marks import Claim
from companion.tables.table import Check, Table
from companion.wording import msg

MAX_MARKS = 1000


def header_for(players: int, variants: Iterable[str]) -> Header:
    """The players are lettered, as on the printed sheet."""
    check_players(GAME, players)
    return Header(GAME.key, tuple(ascii_uppercase[:players]), players - 1, 0, frozenset(variants))


def check_of(table: Table) -> Check:
    if table.check is None:
        raise Refused(msg("That is a table, not a copied sheet."))
    return table.check


def header_of(table: Table) -> Header:
    return table.header(table.hand(), check_of(table).me)


def sheet_of(table: Table) -> CopiedSheet:
    """Raises Refused if the check holds anything that it should not, as one from a backup may."""
    check, header = check_of(table), header_of(table)
    if header.game != GAME.key or check.me not in header.seats:
        raise Refused(msg("Say which player you are."))
    if len(check.marks) > MAX_MARKS or len(check.entries) > MAX_ENTRIES:
        raise OverLimit(msg("A sheet can have at most {most:,} marks.", most=MAX_MARKS))
    entries = (read_entry(GAME, header.unnamed(), text) for text in check.entries)
    record: View = Record(header)
    return copied(view_of(spelled_out(GAME, record.extended(entries)), check.me), check.marks)


def change_marks(table: Table, made: Sequence[str], rubbed_out: Sequence[str]) -> None:
    """Doing the same again changes nothing, so a phone may safely send it twice."""
    check, header, gone = check_of(table), header_of(table), set(rubbed_out)
    for mark in made:
        check_mark(header, mark)
    check.marks = [*dict.fromkeys(mark for mark in (*check.marks, *made) if mark not in gone)]
    sheet_of(table)


def change_rules(table: Table, me: Seat, variants: Iterable[str]) -> None:
    """Every mark is kept."""
    check_of(table).me, table.hand().variants = me, sorted(variants)
    check_setup(GAME, header_of(table))
    sheet_of(table)


def claims_on(view: View) -> list[Claim]:
    """What the sheet says of single cards."""
    facts = (entry for entry in view.entries if isinstance(entry, Knows) and not entry.is_count)
    return [Claim(card, fact.holder, fact.extent == "all") for fact in facts for card in fact.cards]
