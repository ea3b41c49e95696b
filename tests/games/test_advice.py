"""At every kind of table: advice is legal now, a tap starts that very move, and cards are asked for first."""

import html
import json
from random import Random

import pytest
from support.any_game import TABLES, dealt, header_of
from support.keypad_walk import Walk
from support.visitor import Visitor

from companion.games import GAME_KEYS, game_named
from companion.games.records import read_entry, read_move, view_of
from companion.games.report import advice as command_line_advice
from companion.record import Record
from companion.wording import say

pytestmark = pytest.mark.teaching

COMBINED = (
    "mystery-hand 2 +declare-after-request",
    "mystery-hand 4 keep-em-guessing no-exact-card +declare-after-request",
    "mystery-hand 2 two-seen +declare-after-request",
    "mystery-hand 2 two-blind +declare-after-request",
    "deck-head 3 +numbers",
    "deck-head 3 +separate-decks",
    "deck-head 4 +inclusive-between",
)
COACHED = (*TABLES, *COMBINED)
"""The dealer and the first player take it in turns to be coached."""


def tapped(view, start, rng, practice=False):
    """The line that is sent if the player gives an answer, and changes nothing that the advice filled in."""
    walk = Walk.on(view, start, practice=practice)
    while walk.sent is None:
        assert walk.taps < 30
        live = [key for key in walk.keys if key["live"] and not key.get("pressed")]
        sending = [key for key in live if "send" in key]
        cards = [key for key in live if key["pick"] and "unlikely" not in key["style"]]
        walk.tap((sending[0] if sending else rng.choice(cards) if cards else live[0])["label"])
    return walk.sent


def check_advice(game, record, referee, seat, rng):
    view, header = view_of(record, seat), record.header
    assert game.coach.wants(view) is None
    advised = game.coach.advise(view)
    assert 1 <= len(advised) == len({each.move for each in advised}) <= 3
    for advice in advised:
        after = record.extended(referee.answer(record, advice.move))
        assert len(game.rules.standing(after).notes) == len(game.rules.standing(record).notes)
        assert read_move(game, header, tapped(view, advice.start, rng, practice=True)) == advice.move
        logged = read_entry(game, header, tapped(view, advice.start, rng))
        game.rules.check(view, logged)
        unanswered = game.notation.write_move(advice.move, header)
        assert logged == advice.move or game.notation.write(logged, header).startswith(unanswered)
    return advised


@pytest.mark.slow(keep=3)
@pytest.mark.parametrize("spec", COACHED)
def test_each_advised_move_is_legal_now_and_a_tap_starts_it(spec):
    """One seat follows the coach to the end of a hand, and every move that it is shown is tried."""
    checked, seat = 0, COACHED.index(spec) % 2
    (game, record, referee), rng = dealt(header_of(spec), seat), Random(seat)
    while not (standing := game.rules.standing(record)).winners and seat not in standing.out:
        if seat in (standing.turn, standing.deciding):
            move = check_advice(game, record, referee, seat, rng)[0].move
            checked += 1
        else:
            move = game.coach.play(view_of(record, standing.turn), False, rng)
        record = record.extended(referee.answer(record, move))
    assert checked


@pytest.mark.parametrize("spec", TABLES)
def test_the_coach_asks_for_each_part_of_the_deal_and_a_tap_enters_it(spec):
    game, record, _ = dealt(header_of(spec), 0)
    whole = view_of(record, 0)
    for line in whole.lines:
        view = Record(whole.header).extended(each.entry for each in whole.lines if each is not line)
        sent = tapped(view, game.coach.wants(view).start, Random(0))
        assert game.rules.topic(read_entry(game, record.header, sent)) == game.rules.topic(line.entry)


@pytest.mark.parametrize("key", GAME_KEYS)
def test_the_page_asks_for_the_cards_instead_of_advising(app, key):
    phone = Visitor(app).start(game=key)
    game, record, _ = dealt(header_of(f"{key} 4"), 0)
    view = view_of(record, 0)
    for index, entry in enumerate(view.entries):
        reply = phone.get("advice")
        assert "The coach needs to know" in reply.words and 'class="move' not in reply.text
        [start] = reply.all(r"data-start='([^']*)'")
        assert tapped(view.first(index), json.loads(html.unescape(start)), Random(0))
        phone.log(game.notation.write(entry, record.header))
    assert len(phone.get("advice").all('class="move')) == 3


@pytest.mark.parametrize("key", GAME_KEYS)
def test_the_command_says_which_cards_are_missing(key):
    view = view_of(Record(header_of(f"{key} 4")), 0)
    assert command_line_advice(view)["wants"] == say(game_named(key).coach.wants(view).plea)


def test_in_practice_a_move_cannot_be_tapped_out_of_turn(app):
    phone, seen = Visitor(app).practise("mystery-hand easy"), set()
    while len(seen) < 2:
        facts = phone.board().facts
        waiting = "computer" in facts
        assert len(phone.get("advice").all("disabled><b>")) == 3 * waiting
        seen.add(waiting)
        if waiting:
            phone.write("step", after=facts["after"])
        else:
            walk = Walk(facts["table"], facts["position"]).tap("Everyone", "4 of a kind")
            phone.log(next(key["send"] for key in walk.keys if "send" in key))
