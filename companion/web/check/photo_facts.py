"""A photographed sheet at a live table. It adds facts that only its seat sees, and never a turn."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import NotAllowed, OverLimit, Refused
from companion.games.mystery_hand import GAME, variants
from companion.games.mystery_hand.entries import Holds, View
from companion.log.actions import FROM_A_PHOTO, Action
from companion.log.audience import only
from companion.log.replay import Log
from companion.log.writes import MAX_ACTIONS, action_id
from companion.notation.tokens import name_key
from companion.record import MAX_ENTRIES, Header, Seat
from companion.scanning.private_facts import private_facts
from companion.tables.sight import Sight
from companion.tables.table import Table
from companion.wording import msg


def is_offered(sight: Sight) -> bool:
    """Says whether this seat may add a photo: in an open, real hand of Mystery Hand, with a notebook."""
    playing = sight.game is GAME and sight.seat is not None and not (sight.table.practice or sight.closed)
    return playing and sight.allows("notebook")


def check_offered(sight: Sight) -> None:
    """Refuses, with the reason, where a photo is not offered."""
    sight.require("notebook")
    if not is_offered(sight):
        raise NotAllowed(msg("A photo can be added only to an open hand of Mystery Hand that you play in."))


def seats_by_name(sheet: Header, table: Header) -> list[Seat] | None:
    """Gives the table's seat for each of the sheet's. None unless the sheet has just this table's names."""
    ours, theirs = ([name_key(name) for name in header.players] for header in (table, sheet))
    return [ours.index(name) for name in theirs] if sorted(ours) == sorted(theirs) else None


def seats_for(sheet: Header, table: Header) -> list[Seat]:
    """Gives the table's seat for each of the sheet's: by name, or else clockwise from its owner."""
    turned = (table.me or 0) - (sheet.me or 0)
    return seats_by_name(sheet, table) or [(seat + turned) % len(table.players) for seat in sheet.seats]


def check_fits(sheet: Header, table: Header) -> None:
    """Refuses a sheet that is for another number of players, another deal or another player."""
    if len(sheet.players) != len(table.players):
        sizes = msg(
            "This sheet is for {sheet} players, and this hand has {table}. Use Check my sheet for it."
        )
        raise Refused(sizes.given(sheet=len(sheet.players), table=len(table.players)))
    if sheet.variants & variants.DEALS != table.variants & variants.DEALS:
        raise Refused(msg("This sheet is for another deal than this hand’s. Use Check my sheet for it."))
    if sheet.me is not None:
        owner, me = sheet.players[sheet.me], table.players[table.me or 0]
        if name_key(owner) in {name_key(name) for name in table.players if name != me}:
            raise Refused(msg("This is {owner}’s sheet, and you are {me}. Use your own.", owner=owner, me=me))


def _own_hands(view: View) -> set[tuple[int, ...]]:
    """Gives each different hand that the view's owner has entered as their own, and not doubted."""
    held = (line.entry for line in view.lines if not line.doubted)
    return {each.cards for each in held if isinstance(each, Holds) and each.seat == view.header.me}


def facts_for(sight: Sight, sheet: View) -> list[str]:
    """Writes the facts that a sheet adds as lines of the log. Refuses another seat's or hand's sheet."""
    log = sight.log
    check_fits(sheet.header, log.header)
    rows = zip(log.rows, log.view.lines, strict=True)
    logged = replace(log.view, lines=tuple(line for row, line in rows if not row.added.is_from_a_photo))
    if len(_own_hands(sheet) | _own_hands(logged)) > 1:
        raise Refused(
            msg("The hand on this sheet is not the one that you entered here. Is it another hand’s sheet?")
        )
    facts = private_facts(sheet, seats_for(sheet.header, log.header), logged, sight.allows("deductions"))
    texts = [GAME.notation.write(fact, log.unnamed) for fact in facts]
    for text in texts:
        log.entry(text)
    return texts


def _changes(log: Log, seat: Seat, texts: Sequence[str]) -> list[Action]:
    """Makes the actions that replace the earlier photo's facts. One that is in both stays, with any doubt."""
    mine = Action("", "add", seat, audience=only((seat,)), hidden=True)
    earlier = [row for row in log.rows if row.added.is_from_a_photo]
    there = {row.text for row in earlier}
    gone = [replace(mine, kind="delete", target=row.id) for row in earlier if row.text not in texts]
    new = [replace(mine, private=text) for text in texts if text not in there]
    if len(log.rows) + len(new) - len(gone) > MAX_ENTRIES or len(log.actions) + len(gone + new) > MAX_ACTIONS:
        raise OverLimit(msg("This hand’s log has no room for what this sheet shows."))
    return gone + new


def add_facts(table: Table, sight: Sight, write_id: str, texts: Sequence[str]) -> None:
    """Logs a photo's facts in place of any earlier photo's, so that one Undo takes back all."""
    seat = sight.seat or 0
    first = action_id(seat, write_id) + FROM_A_PHOTO
    if first not in sight.log.actions:
        for at, action in enumerate(_changes(sight.log, seat, texts)):
            named = replace(action, id=f"{first}{at}", follows=first) if at else replace(action, id=first)
            table.append(table.hand(sight.hand), named)
