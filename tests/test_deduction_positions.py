"""Mystery Hand's deductions against the known answers for the sample positions."""

import json
from pathlib import Path
from typing import Any

import pytest

from companion.cards import code
from companion.errors import Contradiction
from companion.games.knowledge import Effort, Knowledge
from companion.games.mystery_hand import deduction
from companion.games.mystery_hand.entries import View
from companion.games.records import read_record, view_of

POSITIONS = Path(__file__).parent / "positions"


def answers(*folders: str) -> dict[str, dict[str, Any]]:
    return {
        f"{folder}/{answer['file']}": answer
        for folder in folders
        for answer in map(json.loads, (POSITIONS / folder / "answers.jsonl").read_text().splitlines())
    }


SOUND = answers("standard", "variants", "secrets")
SLIPS = answers("slips")


def position(name: str) -> View:
    record = read_record((POSITIONS / name).read_bytes())
    return view_of(record, record.header.me)


def compared(known: Knowledge, view: View, answer: dict[str, Any]) -> list[tuple[dict[str, float], Any]]:
    """Our odds beside the answer's: the mystery hand, then each player."""
    ours = [known.mystery, *(known.players[seat] for seat in view.header.seats)]
    theirs = [answer["mystery"], *(answer["players"][name] for name in view.header.players)]
    spelt = [{code(card): value for card, value in odds.items()} for odds in ours]
    return list(zip(spelt, theirs, strict=True))


@pytest.mark.parametrize("name", SOUND)
def test_odds(name: str) -> None:
    view = position(name)
    known = deduction.deduce(view, Effort.NORMAL)
    assert known.precision == "exact" or len(view.header.players) > 6
    for index, (ours, theirs) in enumerate(compared(known, view, SOUND[name])):
        within = 1e-8 if known.precision == "exact" else 0.08 if index else 0.02
        assert ours == pytest.approx(theirs, abs=within)
        assert all((ours[card] == 1) == (theirs[card] == 1) and ours[card] > 0 for card in ours)


@pytest.mark.parametrize("name", SOUND)
def test_possible_places(name: str) -> None:
    view = position(name)
    for ours, theirs in compared(deduction.deduce(view, Effort.POSSIBLE), view, SOUND[name]):
        assert {card: odds == 1 for card, odds in ours.items()} == {
            card: odds == 1 for card, odds in theirs.items()
        }


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_in_a_minimal_conflict(name: str) -> None:
    view = position(name)
    for effort in Effort:
        with pytest.raises(Contradiction):
            deduction.deduce(view, effort)
    lines = set(deduction.conflict(view))
    assert SLIPS[name]["slip"] in lines
    assert not deduction.fits(view.trusting_only(lines))
    assert all(deduction.fits(view.trusting_only(lines - {line})) for line in lines)
