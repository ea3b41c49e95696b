"""What must hold in every game, checked over random hands through the protocol."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from support.any_game import TABLES, battered, computer_moves, header_of, lines_of, played
from support.hidden_cards import hidden_cards
from support.keypad_walk import Walk
from support.seen_by import all_seen

from companion.cards import DECK
from companion.errors import Refused
from companion.games import game_named
from companion.games.knowledge import Effort
from companion.games.mending.audit import audit
from companion.games.mending.search import mend
from companion.games.records import read_entry, read_move, spelled_out, view_of
from companion.record import Record, seat_word
from companion.wording import say

pytestmark = pytest.mark.parametrize("spec", TABLES)

MOST_EASY_MOVES = 60


def moments(spec, count, seed=0):
    """Some points in a hand, the last included: the record so far, and a seat's view of it."""
    game, record, referee = played(spec, seed)
    rng = Random(count)
    lengths = range(len(referee.opening()), len(record.lines))
    for length in [*rng.sample(lengths, min(count - 1, len(lengths))), len(record.lines)]:
        yield game, record.first(length), view_of(record.first(length), rng.choice(record.header.seats))


def test_the_truth_is_never_ruled_out(spec):
    for game, record, view in moments(spec, 6):
        truth = hidden_cards(record, 0, view.header.me)
        knowledge = game.deduction.deduce(view, Effort.POSSIBLE)
        assert set(knowledge.certain) <= set(truth) <= set(knowledge.mystery)
        assert set(knowledge.mystery) <= set(game.deduction.seen(view).mystery)


def test_doubting_only_widens_what_is_possible(spec):
    rng = Random(spec)
    for game, _, view in moments(spec, 4):
        doubted = view.doubting({line.number for line in view.lines if rng.random() < 0.3})
        before, after = (game.deduction.deduce(each, Effort.POSSIBLE) for each in (view, doubted))
        assert set(before.mystery) <= set(after.mystery)


def test_entries_and_their_public_parts_read_back(spec):
    game, record, _ = played(spec)
    header = record.header
    for entry in record.entries:
        shown = game.rules.public(entry, header)
        for each in (entry, shown or entry):
            assert read_entry(game, header, game.notation.write(each, header)) == each
        assert shown is None or game.rules.public(shown, header) == shown
        # At a table of two, both players can see what an onlooker cannot.
        if shown == entry or len(header.seats) > 2:
            assert (shown == entry) == (game.rules.audience(entry, header) == set(header.seats))
    assert list(game.notation.spell_out(game.notation.abridge(record.entries))) == record.entries


@pytest.mark.slow(keep=4)
def test_every_move_of_a_computer_player_reads_back(spec):
    header = header_of(spec)
    game, named = game_named(header.game), replace(header, players=("Mary Ann", "Zoë", *header.players[2:]))
    easy = [*islice(computer_moves(header, 1), MOST_EASY_MOVES)]
    moves = [move for move, _ in (*easy, *islice(computer_moves(header, 1, strong=True), 2))]
    _, halfway = easy[len(easy) // 2 - 1]
    advice = game.coach.advise(view_of(halfway, game.rules.standing(halfway).turn))
    for move in {*moves, *(each.move for each in advice)}:
        for names in (header, named):
            assert read_move(game, names, game.notation.write_move(move, names)) == move


@pytest.mark.parametrize("seed", range(2))
def test_a_view_holds_just_what_the_rules_let_its_seat_see(spec, seed):
    record = played(spec, seed).record
    lines, header = lines_of(record), record.header
    for seat in (*header.seats, None):
        assert lines_of(view_of(record, seat)) == all_seen(lines, header, seat) != lines


def test_every_seat_agrees_on_how_the_hand_stands(spec):
    for game, record, _ in moments(spec, 5):
        views = (view_of(record, seat) for seat in (*record.header.seats, None))
        standings = [game.rules.standing(view) for view in views]
        assert len({(each.turn, each.out, each.winners, each.next_dealer) for each in standings}) == 1


def test_the_lines_that_a_reason_cites_prove_it(spec):
    rng, reasons = Random(spec), 0
    for game, _, view in moments(spec, 3):
        odds = game.deduction.deduce(view, Effort.POSSIBLE).mystery
        for card in {*rng.sample(DECK, 8), *list(odds)[:2]}:
            reason = game.deduction.why(view, card, None)
            assert (reason is not None) == (odds.get(card) in (None, 1))
            if reason:
                alone = game.deduction.deduce(view.trusting_only(reason.lines), Effort.POSSIBLE)
                assert alone.mystery.get(card) == odds.get(card), reason
                reasons += 1
    assert reasons


def test_a_slip_is_found_mended_and_audited(spec):
    game, record, _ = played(spec)
    view, rng = view_of(record, 0), Random(spec)
    truth = hidden_cards(record, 0, 0)
    assert not audit(game, view)
    slips = [
        (line.number, spelled_out(game, view.replacing(line.number, entry)))
        for line in view.lines
        for entry, _ in game.deduction.alternatives(view, line.entry)[:2]
    ]
    rng.shuffle(slips)
    clashing = list(islice((slip for slip in slips if not game.deduction.fits(slip[1])), 2))
    assert clashing
    for number, slipped in clashing:
        mending = mend(game, slipped)
        assert number in mending.conflict
        assert not game.deduction.fits(slipped.trusting_only(mending.conflict))
        for spared in mending.conflict:
            assert game.deduction.fits(slipped.trusting_only(set(mending.conflict) - {spared}))
        for repair in mending.repairs:
            assert game.deduction.fits(repair.made_in(slipped))
        assert set(mending.holds.certain) <= set(truth) <= set(mending.holds.mystery)


def test_the_keypad_always_leads_to_an_entry_while_the_hand_goes_on(spec):
    game, record, _ = played(spec)
    whole, rng = view_of(record, 0), Random(spec)
    for index in range(0, len(whole.lines), max(2, len(whole.lines) // 6)):
        view = whole.first(index)
        assert Walk.on(view).sendings(rng) or game.rules.standing(view).winners
        if game.rules.standing(view).turn == 0 and not game.coach.wants(view):
            assert Walk.on(view, practice=True).sendings(rng)


def test_random_taps_give_entries_that_can_be_read(spec):
    rng, read = Random(spec), 0
    for game, _, view in moments(spec, 3):
        for who in (view, view_of(view, None), Record(view.header)):
            for _ in range(4):
                walk = Walk.on(who, me="P1" if who.header.me is None else seat_word(who.header.me))
                if "Later" in walk.labels and rng.random() < 0.7:
                    walk.tap("Later")
                if sent := walk.turn_of(rng.choice(walk.screen.get("actors") or [walk.actor])).at_random(rng):
                    try:
                        read_entry(game, view.header, sent)
                        read += 1
                    except Refused as refusal:
                        # Taps can break a rule, such as by naming a player twice, but not the grammar.
                        assert game.key != "mystery-hand" and "Expected" not in str(refusal), sent
    assert read > 10


def test_any_entry_can_be_entered_again(spec):
    game, record, _ = played(spec)
    view = view_of(record, 0)
    for index, entry in enumerate(view.entries):
        before = view.first(index)
        Walk.on(before, game.keypad.reopen(before, entry), changing=True).at_random(Random(index))
        # Other entries may have gone since, so it must also reopen with nothing before it.
        assert Walk.on(view.first(0), game.keypad.reopen(view.first(0), entry), changing=True).screen[
            "sentence"
        ]
        assert say(game.text.tell(entry, view.header)).rstrip("”").endswith((".", "!", "?"))


def test_nothing_fails_on_a_battered_log(spec):
    game, record, _ = played(spec)
    for seed in range(3):
        rng = Random(seed)
        view = view_of(spelled_out(game, battered(record, rng)), rng.choice([None, 0, 1]))
        view = replace(view, header=replace(view.header, dealer=rng.choice(view.header.seats)))
        assert game.rules.standing(view).status
        assert game.keypad.panel(view, game.deduction.seen(view))
        assert game.keypad.panel(view, None)
        for practice in (False, True):
            assert Walk.on(view, practice=practice, me=seat_word(view.header.me or 0)).screen["sentence"]
        if not game.deduction.fits(view):
            assert mend(game, view).holds.mystery
        audit(game, view)
