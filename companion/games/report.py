"""What follows from a record, in the shape of the commands' JSON. The seat is the record's `header.me`."""

from typing import Any

from companion.cards import JOKER, code
from companion.errors import Contradiction, Refused
from companion.games import game_named
from companion.games.knowledge import Effort, Odds
from companion.games.records import view_of
from companion.record import Record
from companion.wording import msg, say

Report = dict[str, Any]


def _rounded(odds: float) -> float:
    """Round odds to 12 significant digits, so that nothing possible becomes 0 nor anything uncertain 1."""
    short = float(f"{odds:.12g}")
    return short if short < 1 else float(odds)


def _by_code(odds: Odds) -> dict[str, float]:
    """The rounded odds by card code, without jokers."""
    return {code(card): _rounded(odds[card]) for card in sorted(odds) if card < JOKER}


def _conflict(view: Record[Any]) -> Report:
    """The report on a view that no deal fits, which names the lines in conflict."""
    return {"consistent": False, "conflict": sorted(game_named(view.header.game).deduction.conflict(view))}


def report(record: Record[Any], effort: Effort = Effort.NORMAL) -> Report:
    """What the record's seat can deduce, as `companion deduce --json` prints it."""
    header = record.header
    game, view = game_named(header.game), view_of(record, header.me)
    try:
        known = game.deduction.deduce(view, effort)
    except Contradiction:
        return _conflict(view)
    found: Report = {
        "consistent": True,
        "exact": known.precision == "exact",
        "mystery": _by_code(known.mystery),
    }
    if "players" in game.reports:
        found["players"] = {
            header.players[seat]: _by_code(known.players[seat]) for seat in sorted(known.players)
        }
    if "clues" in game.reports:
        found["clues"] = [
            {"cards": [code(card) for card in clue.cards], "least": clue.least}
            for clue in game.telling.clues(view, known)
        ]
    if "winners" in game.reports and (standing := game.rules.standing(view)).winners:
        found["winners"] = [header.players[seat] for seat in sorted(standing.winners)]
        if standing.balances:
            found["balances"] = {header.players[seat]: net for seat, net in sorted(standing.balances.items())}
    return found


def advice(record: Record[Any]) -> Report:
    """The best moves for the record's seat, as `companion advise --json` prints them."""
    header = record.header
    game, view = game_named(header.game), view_of(record, header.me)
    coach = game.need_coach()
    if not game.deduction.fits(view):
        return _conflict(view)
    if header.me is None:
        raise Refused(
            msg(
                "Advice is for one seat. Add --seat NAME, or a line such as “me: {name}”.",
                name=header.players[0],
            )
        )
    moves = [
        {"entry": game.notation.write_move(each.move, header), "why": say(each.whole_reason)}
        for each in coach.advise(view, as_if_turn=True)
    ]
    wanted = coach.wants(view)
    return {"moves": moves, "wants": say(wanted.plea)} if wanted else {"moves": moves}
