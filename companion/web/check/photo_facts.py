"""How a photographed sheet lands in a log, in place of any earlier photo.

A copied sheet takes its whole record. A live table gets what only that seat sees, and never a turn.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from operator import eq

from companion.errors import NotAllowed, OverLimit, Refused
from companion.games.mystery_hand import GAME, variants
from companion.games.mystery_hand.entries import Holds, SetsAside, View
from companion.games.protocol import TURN
from companion.log.actions import FROM_A_PHOTO, Action
from companion.log.audience import EVERYBODY
from companion.log.entry_wording import worded
from companion.log.replay import Log
from companion.log.writes import MAX_ACTIONS, action_id
from companion.notation.tokens import name_key
from companion.record import MAX_ENTRIES, Header, Seat, seat_word
from companion.scanning.private_facts import private_facts
from companion.tables.sight import Sight
from companion.tables.table import Hand, Table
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


def _without_photos(log: Log, sheet: View) -> View:
    """Gives the log less any earlier photo. Refuses if the sheet is another seat's, or another hand's."""
    check_fits(sheet.header, log.header)
    rows = zip(log.rows, log.view.lines, strict=True)
    logged = replace(log.view, lines=tuple(line for row, line in rows if not row.added.is_from_a_photo))
    if len(_own_hands(sheet) | _own_hands(logged)) > 1:
        raise Refused(
            msg("The hand on this sheet is not the one that you entered here. Is it another hand’s sheet?")
        )
    return logged


def record_for(log: Log, sheet: View) -> list[str]:
    """Writes a sheet's whole record as lines of a log, less any pile that the log has already."""
    entered = set(map(GAME.rules.topic, _without_photos(log, sheet).entries)) - {TURN}
    seated = replace(log.unnamed, players=tuple(map(seat_word, seats_for(sheet.header, log.header))))
    texts = [GAME.notation.write(entry, seated) for entry in sheet.entries]
    entries = [entry for entry in map(log.entry, texts) if GAME.rules.topic(entry) not in entered]
    return [GAME.notation.write(entry, log.unnamed) for entry in entries]


def facts_for(sight: Sight, sheet: View) -> list[str]:
    """Writes what a sheet adds at a live table: my own cards as the keypad enters them, and then facts."""
    log = sight.log
    mine = [each for each in map(log.entry, record_for(log, sheet)) if isinstance(each, Holds | SetsAside)]
    logged = _without_photos(log, sheet).extended(mine)
    facts = private_facts(sheet, seats_for(sheet.header, log.header), logged, sight.allows("work-it-out"))
    texts = [GAME.notation.write(entry, log.unnamed) for entry in (*mine, *facts)]
    for text in texts:
        log.entry(text)
    return texts


def _changes(log: Log, texts: Sequence[str]) -> list[Action]:
    """Makes the actions that replace the earlier photo's lines. One that is in both stays, with any doubt.

    Turns stay only as far as the two photos agree, since their order says who was out.
    """
    mine = Action("", "add", log.header.me, audience=EVERYBODY)
    earlier = [row for row in log.rows if row.added.is_from_a_photo]
    agreed = len([*takewhile(bool, map(eq, (row.text for row in earlier), texts))])
    earlier, texts = earlier[agreed:], texts[agreed:]
    staying = {row.text for row in earlier if not row.public and row.text in texts}
    deleting = replace(mine, kind="delete")
    gone = [
        replace(deleting, target=row.id).as_hidden_as(row.added) for row in earlier if row.text not in staying
    ]
    new = [worded(log, mine, log.entry(text)) for text in texts if text not in staying]
    if len(log.rows) + len(new) - len(gone) > MAX_ENTRIES or len(log.actions) + len(gone + new) > MAX_ACTIONS:
        raise OverLimit(msg("This hand’s log has no room for what this sheet shows."))
    return gone + new


def land(table: Table, hand: Hand, log: Log, write_id: str, texts: Sequence[str]) -> None:
    """Logs a photo's lines in place of any earlier photo's, so that one Undo takes back all."""
    first = action_id(log.header.me or 0, write_id) + FROM_A_PHOTO
    if first not in log.actions:
        for at, action in enumerate(_changes(log, texts)):
            named = replace(action, id=f"{first}{at}", follows=first) if at else replace(action, id=first)
            table.append(hand, named)
