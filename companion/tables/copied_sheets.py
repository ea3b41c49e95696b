"""Check my sheet. A sheet is a table with one seat taken and one hand, whose log has no turn order.

What its player saw is in the log, and what they concluded is pencil marks, just as in a live hand.
"""

from collections.abc import Iterator
from dataclasses import replace
from string import ascii_uppercase

from companion.cards import JOKER
from companion.errors import Refused, Unreadable
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Entry, Holds, Knows, Request, SetsAside
from companion.games.protocol import TURN
from companion.games.setup import check_players, check_setup
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.log.entry_wording import worded
from companion.log.replay import Log
from companion.log.writes import Write, Writer, action_id
from companion.notation.names import check_name
from companion.record import Header, Seat, seat_word
from companion.scanning.pages import check_pages
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.seat_logs import log_for
from companion.tables.table import Check, Hand, Table
from companion.wording import msg


def lettered(players: int) -> Header:
    """The header of a sheet whose players are lettered, as on the printed one."""
    check_players(GAME, players)
    return Header(GAME.key, tuple(ascii_uppercase[:players]), players - 1, 0)


def new_sheet(table_id: str, phone: str, header: Header) -> Table:
    """An empty sheet of this phone's."""
    table = new_table(table_id, phone, header, Level.WORK_IT_OUT)
    table.check = Check()
    show_answers(table, False)
    return table


def check_of(table: Table) -> Check:
    """What a sheet keeps beside its log. Raises Refused for a real table."""
    if table.check is None:
        raise Refused(msg("That is a table, not a copied sheet."))
    return table.check


def check_sheet(table: Table) -> None:
    """Raise ValueError unless a table from a backup could be a sheet."""
    if [hand.game_key for hand in table.hands] != [GAME.key] or table.host not in table.hand().people:
        raise ValueError
    check_pages(check_of(table).pages)


def own_log(table: Table) -> Log:
    """A sheet's log, as its player sees it."""
    return log_for(table, table.hand(), table.hand().seat_of(table.host))


def show_answers(table: Table, shown: bool) -> None:
    """Show all that the sheet proves, or leave it to its player again."""
    check_of(table)
    table.hand().level = Level.DEDUCTIONS if shown else Level.WORK_IT_OUT


def give_to(table: Table, seat: Seat) -> None:
    """Make it the sheet of the player in this seat."""
    old, new = table.people[table.host], table.people[table.hand().people[seat]]
    old.phone, new.phone = None, old.phone
    table.host = table.founder = table.hand().people[seat]


def _says_again(old: Entry, new: Entry) -> bool:
    """Whether an entry answers the same question as an earlier one. A floor and a ceiling both stand."""
    if isinstance(old, Knows) and isinstance(new, Knows):
        counts = old.is_count and new.is_count and {old.extent, new.extent} != {"at least", "at most"}
        return old == new or (counts and (old.holder, old.cards) == (new.holder, new.cards))
    return isinstance(old, Request) and isinstance(new, Request) and old.move == new.move


class _SheetWriter(Writer):
    """Puts each entry at the end, or else in the place of the one that it says again."""

    def _add(self) -> list[Action]:
        log, entry = self.log, self._entry_before(None)
        if self.rules.topic(entry) == TURN:
            earlier = next((row for row in log.rows[::-1] if _says_again(log.entry(row.text), entry)), None)
        else:
            earlier = self._twin(entry)
        return [self._edit(earlier, stale_from="") if earlier else self._new(None)]


def write_on_sheet(table: Table, hand: Hand, seat: Seat, write: Write) -> None:
    """Append the actions that a write stands for, or raise Refused. One that was sent before adds nothing."""
    log = log_for(table, hand, seat)
    if action_id(seat, write.id) not in log.actions:
        table.append(hand, *_SheetWriter(log, write, table.actions_of(hand), may_overrule=True).actions())


def _carried_over(old: Log, new: Log, me: Seat) -> Iterator[Action]:
    """Log a sheet's entries again under another set-up. My own hand goes with me to another seat."""
    for row, entry in zip(old.rows, old.view.entries, strict=True):
        if isinstance(entry, Holds | SetsAside):
            entry = replace(entry, seat=me)
        elif isinstance(entry, Knows):
            entry = replace(entry, writer=me)
        try:
            new.entry(GAME.notation.write(entry, new.unnamed))
        except Unreadable as error:
            if not isinstance(entry, Holds):
                misfit = msg("Delete this from the log first, as it does not fit: {entry} {cause}")
                raise Refused(
                    misfit.given(entry=GAME.text.tell(entry, old.header), cause=error.fault)
                ) from None
            # The hand is now of another size, so it is kept as far as it goes.
            yield from (
                worded(
                    new,
                    Action(f"{row.id}+{card}", "add", None, audience=EVERYBODY),
                    Knows(me, me, (card,), "all"),
                )
                for card in entry.cards
                if card != JOKER
            )
            continue
        added = worded(new, Action(row.id, "add", None, audience=EVERYBODY), entry)
        yield added
        if row.doubted:
            yield Action(f"{row.id}?", "doubt", None, row.id, audience=EVERYBODY).as_hidden_as(added)


def change_set_up(table: Table, header: Header) -> None:
    """Rename the players, or change whose sheet it is or its rules. Its entries and marks are kept."""
    check_of(table)
    old, hand, me = own_log(table), table.hand(), header.me
    if len(header.players) != len(hand.people) or me is None or me not in header.seats:
        raise Refused(msg("Say which player you are."))
    check_setup(GAME, header)
    for seat, person in enumerate(hand.people):
        table.people[person].name = check_name(header.players[seat], header.players[:seat])
    if header.unnamed() == old.header.unnamed():
        return
    give_to(table, me)
    marks = {seat_word(me): old.marks_over(hand.marks.get(seat_word(old.header.me or 0), {}))}
    variants, options = sorted(header.variants), sorted(header.options)
    # Actions are only ever appended, so entries that read differently need a hand with a new key.
    table.hands = [replace(hand, key=hand.key + 1, variants=variants, options=options, marks=marks)]
    table.append(table.hand(), *_carried_over(old, own_log(table), me))
