"""What the play screen adds for a lent phone: what a borrower is asked for, and the broken seals."""

from collections.abc import Iterator
from typing import Any

from companion.games.keypad import Place
from companion.log.replay import Row
from companion.record import Record
from companion.tables.sight import Sight
from companion.web.play.log_sentences import LogItem
from companion.wording import Message, msg


def place_for_details(sight: Sight, before: Record[Any], entry: Any) -> Place:
    """Gives the place that takes just what this seat saw of an entry, and leaves the rest as it is."""
    return sight.game.place_of_faces(entry) or sight.game.keypad.reopen(before, entry)


def _dealt(sight: Sight) -> Iterator[dict[str, object]]:
    """Lists the parts of the deal that this seat alone can enter. They go in front of the first turn."""
    game, view, header = sight.game, sight.log.view, sight.header
    entered = set(map(game.rules.topic, view.entries))
    first = next((row.id for row in sight.log.rows if row.public), "")
    mend = {"op": "insert" if first else "add", "target": first, "after": "", "title": ""}
    for entry in game.sample_deal(header):
        secret = game.rules.public(entry, header) is None and sight.seat in game.rules.audience(entry, header)
        if secret and (topic := game.rules.topic(entry)) not in entered:
            yield {
                "start": {**game.keypad.reopen(view, entry), "picked": []},
                "mend": {**mend, "owed": topic},
            }


def _shown(sight: Sight, row: Row, item: LogItem) -> dict[str, object]:
    before, entry = sight.view.first(item.number - 1), sight.view.lines[item.number - 1].entry
    mend = {"op": "edit", "target": row.id, "after": item.revision, "title": "", "owed": row.id}
    return {
        "start": place_for_details(sight, before, entry),
        "mend": {
            **mend,
            "position": sight.game.keypad.position(before),
            "turn": item.turn,
            "asItIs": row.public,
        },
    }


def owed_cards(sight: Sight, items: list[LogItem]) -> list[dict[str, object]]:
    """Lists what a borrower's keypad asks for: their hand, and then the faces that they were shown."""
    lacking = (
        _shown(sight, row, item)
        for row, line, item in zip(sight.log.rows, sight.view.lines, items, strict=True)
        if not (row.private or row.doubted) and sight.game.keypad.lacking(sight.view, line.entry)
    )
    return [] if sight.over else [*_dealt(sight), *lacking]


def broken_seals(sight: Sight, items: list[LogItem]) -> dict[int, list[Message]]:
    """Words each opening of a seat, by the turn that it followed, the latest first."""
    names = {place.person: place.name for place in sight.table.places}
    last = max((item.turn or 0 for item in items), default=0)
    seals: dict[int, list[Message]] = {}
    for opening in reversed(sight.openings):
        seal = (
            msg("The phone went back to {owner}.")
            if opening.person == opening.owner
            else msg("{player}’s cards were opened on {owner}’s phone.").given(player=names[opening.person])
        )
        seals.setdefault(min(opening.turns, last), []).append(seal.given(owner=names[opening.owner]))
    return seals
