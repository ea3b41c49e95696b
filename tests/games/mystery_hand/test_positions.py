"""Mystery Hand's deductions against the known answers for the sample positions."""

import json
from typing import Any

import pytest
from support import POSITIONS

from companion.cards import SETS, code
from companion.deduction import counting
from companion.errors import Contradiction, OverBudget, Refused
from companion.games.knowledge import Effort, Knowledge
from companion.games.mystery_hand import deduction
from companion.games.mystery_hand.entries import Ask, Declare, View
from companion.games.records import read_record, view_of
from companion.wording import say


def answers(*folders: str) -> dict[str, dict[str, Any]]:
    return {
        f"{folder}/{answer['file']}": answer
        for folder in folders
        for answer in map(json.loads, (POSITIONS / folder / "answers.jsonl").read_text().splitlines())
    }


SOUND = answers("standard", "variants", "secrets", "facts")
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
    assert known.precision == "exact"
    check(known, view, SOUND[name])


@pytest.mark.parametrize("name", ["8p-directed-0-16", "8p-directed-0-28"])
def test_estimates(name: str, monkeypatch: pytest.MonkeyPatch) -> None:
    name = f"standard/{name}.txt"
    view = position(name)
    monkeypatch.setattr(counting, "NORMAL", counting.Limits(0, 1500))
    known = deduction.deduce(view, Effort.NORMAL)
    assert known.precision == "estimate"
    check(known, view, SOUND[name])


def check(known: Knowledge, view: View, answer: dict[str, Any]) -> None:
    for index, (ours, theirs) in enumerate(compared(known, view, answer)):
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


def test_running_out_of_budget(monkeypatch: pytest.MonkeyPatch) -> None:
    view = position("standard/8p-directed-0-16.txt")
    monkeypatch.setattr(counting, "QUICK", counting.Limits(100))
    monkeypatch.setattr(counting, "EXACT", counting.Limits(1000))
    with pytest.raises(OverBudget):
        deduction.deduce(view, Effort.QUICK)
    with pytest.raises(Refused, match="too much memory"):
        deduction.deduce(view, Effort.EXACT)


def test_a_crowd_that_cannot_fit() -> None:
    """Three players lack the same seven sets, which fill the other hands. An eighth leaves no room."""
    view = position("standard/8p-crowded-0-3.txt")
    view = view.extended(Ask(0, seat, SETS[1], 0) for seat in (1, 2, 3))
    lines = set(deduction.conflict(view))
    assert not deduction.fits(view.trusting_only(lines))
    assert all(deduction.fits(view.trusting_only(lines - {line})) for line in lines)
    assert len(lines) > 20


def test_listed_hands_agree_with_the_odds_and_with_a_declaration() -> None:
    listed = 0
    for name in SOUND:
        if name.startswith(("standard/7p", "standard/8p")):
            continue
        view = position(name)
        known = deduction.deduce(view, Effort.NORMAL)
        if not known.hands:
            continue
        listed += 1
        for card, odds in known.mystery.items():
            assert sum(share for hand, share in known.hands if card in hand) == pytest.approx(odds)
        hand, share = known.hands[-1]
        assert deduction.chance(view, hand) == (pytest.approx(share), True)
        refuted = view.extended(Declare(view.header.me or 0, hand, False) for hand, _ in known.hands)
        assert not deduction.fits(refuted)
    assert listed >= 5


def test_cards_that_are_elsewhere() -> None:
    known = deduction.deduce(position("standard/5p-random-0-16.txt"), Effort.QUICK)
    assert {code(card): say(where.label) for card, where in known.elsewhere.items()} == dict.fromkeys(
        ("9S", "JS", "JH"), "face up"
    )
    known = deduction.deduce(position("variants/2p-two-seen-0-10.txt"), Effort.POSSIBLE)
    assert [say(where.label) for where in known.elsewhere.values()] == ["set aside"] * 4
