"""Hard logs get their conflict within a counted budget, and nothing is claimed that was not proved."""

from random import Random

import pytest
from support import POSITIONS, tangled_logs

from companion.errors import Superseded
from companion.games import game_named
from companion.games.knowledge import Effort
from companion.games.mending import search
from companion.games.mending.search import Mender, mend
from companion.games.records import read_record, view_of
from companion.jobs.budget import SECOND, limited
from companion.tables.deduction_cache import deduce_further

HARD = {
    **{path.stem: path.read_text() for path in sorted((POSITIONS / "slow").glob("*.txt"))},
    "ten heads, one slip": tangled_logs.deck_head(10, 2000, 1),
    "ten heads, many slips": tangled_logs.deck_head(10, 2000, 200),
    "ten heads, suits": tangled_logs.deck_head(10, 1997, 0) + tangled_logs.SUITS_CLASH,
    "mystery hand": tangled_logs.mystery_hand(4, 2000, 200),
    "wheelbarrow": tangled_logs.wheelbarrow(4, 2000),
}
SMALL = {
    "deck head": tangled_logs.deck_head(5, 60, 1, seed=1),
    "mystery hand": tangled_logs.mystery_hand(8, 150, 3),
    "wheelbarrow": tangled_logs.wheelbarrow(4, 14),
}


def opened(text):
    view = view_of(read_record(text), 0)
    return game_named(view.header.game), view


def assert_proved(game, view, mending):
    fits = game.deduction.fits
    assert not fits(view.trusting_only(mending.conflict))
    for spared in mending.conflict if mending.minimal else ():
        assert fits(view.trusting_only(set(mending.conflict) - {spared}))
    for repair in mending.repairs:
        assert fits(repair.made_in(view))


@pytest.mark.slow
@pytest.mark.parametrize("name", HARD)
def test_the_first_piece_of_work_brings_a_short_conflict(name):
    game, view = opened(HARD[name])
    with limited(2 * SECOND):
        mending = deduce_further(view).mending
    assert len(mending.conflict) <= 20
    assert_proved(game, view, mending)


def test_a_slip_among_long_sums_is_found_with_the_heads_in_sight_and_left_undecided_without():
    text = tangled_logs.deck_head(10, 300, 30, terms=7)
    blind = deduce_further(opened(text)[1])
    assert blind.cut_short and blind.mending is None and len(blind.knowledge.mystery) == 52
    heads = zip(tangled_logs.NAMES, Random(0).sample(tangled_logs.DECK, 10), strict=True)
    game, view = opened(text + "".join(f"\n{name} wears {card}" for name, card in heads))
    assert_proved(game, view, deduce_further(view).mending)


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("name", SMALL)
def test_less_work_claims_less_and_never_anything_false(name, monkeypatch):
    game, view = opened(SMALL[name])
    whole = mend(game, view)
    assert whole.minimal and whole.every_repair_tried and whole.holds
    for work in (0, 300, 3_000, 40_000, 100_000):
        monkeypatch.setattr(search, "CONFLICT_WORK", (work + 1,))
        monkeypatch.setattr(search, "MENDING_WORK", work)
        mending = mend(game, view)
        assert_proved(game, view, mending)
        if mending.every_repair_tried:
            assert bool(mending.repairs) == bool(whole.repairs)
        for repair in whole.repairs if mending.holds else ():
            mended = game.deduction.deduce(repair.made_in(view), Effort.POSSIBLE)
            assert mended.mystery.keys() <= mending.holds.mystery.keys()
        assert work or not (mending.minimal or mending.every_repair_tried or mending.holds)


def test_small_pieces_and_cancelled_ones_come_to_the_same(monkeypatch):
    game, view = opened(SMALL["mystery hand"])
    whole, in_pieces, found = mend(game, view), Mender(game, view), []

    def cancel(_):
        raise Superseded

    monkeypatch.setattr(search, "PIECE_WORK", 1)
    in_pieces._answers["begun"] = True
    while not found or not found[-1].finished:
        found.append(in_pieces.advance())
        if len(found) == 2:
            with pytest.raises(Superseded), limited(meter=cancel):
                in_pieces.advance()
    assert found[-1] == whole
    assert {len(each.repairs) for each in found} == {0, 1, 2}
