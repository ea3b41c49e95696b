"""Practice hands, where the app holds the cards and computers take the other seats."""

from random import Random

import pytest
from support.sample_hand import askers
from support.visitor import Visitor

from companion.cards import code, label, spoken
from companion.games import GAME_KEYS, game_named
from companion.games.records import read_record
from companion.record import Record
from companion.tables import practice
from companion.wording import say


@pytest.mark.parametrize("key", GAME_KEYS)
def test_undo_in_practice_takes_back_the_computers_replies_too(app, monkeypatch, key):
    monkeypatch.setattr(practice.secrets, "randbits", lambda _: 1)
    me, game = Visitor(app).practise(f"{key} easy"), game_named(key)
    dealt, view = me.record(), read_record(me.get("export").text)
    unnamed = Record(view.header.unnamed(), view.lines)
    move = game.coach.play(unnamed, False, Random(1))
    facts = me.log(game.notation.write_move(move, unnamed.header)).facts
    for _ in range(2):
        me.write("step", after=facts["after"])
    played = me.record()
    assert askers(me)[len(dealt) :].count("Ada") == 1
    me.undo()
    assert me.record() == dealt
    me.undo("redo")
    assert me.record() == played
    assert me.write("delete", target=me.entry_ids()[-1]).status == 422


def test_a_computers_move_ends_redo(app):
    me = Visitor(app).practise("wheelbarrow easy")
    me.log("P1 peeks")
    held = me.record()[0].split()[2]
    facts = me.log(f"P1 swaps {held} for the mystery").facts
    me.write("step", after=facts["after"])
    me.write("step", after=me.undo().facts["after"])
    me.write("redo", target=facts["after"])
    assert askers(me).count("Ada") == 1


def chosen(app, deal, **fields):
    me = Visitor(app)
    return me._arrive(me.post("/practice", deal=deal, **fields))


@pytest.mark.parametrize("key", GAME_KEYS)
def test_any_number_of_players_that_the_game_allows_can_practise(app, key):
    allowed = game_named(key).players
    for count in (allowed[0], allowed[-1]):
        me = chosen(app, f"{key} easy", players=count)
        assert len(read_record(me.get("export").text).header.players) == count
    for count in (allowed[0] - 1, allowed[-1] + 1):
        refusal = me.post("/practice", deal=f"{key} easy", players=count)
        assert (refusal.status, f"not {count}" in refusal.words) == (422, True)


def test_rules_that_clash_are_named(app):
    refusal = Visitor(app).post("/practice", deal="mystery-hand easy", choice="jokers-for-everyone")
    assert (refusal.status, "needs The Sneak" in refusal.words) == (422, True)


def test_with_no_memory_sheet_my_hand_stays_and_answers_last_until_my_next_move(app, monkeypatch):
    monkeypatch.setattr(practice.secrets, "randbits", lambda _: 1)
    me = chosen(app, "mystery-hand easy", players=2, choice="no-memory-sheet")
    table = app.extensions["companion"].store.table(me.table)
    mine, hers, *_ = table.hand().game.referee(table.header(table.hand()), 1).piles
    assert me.board().all(r'class="face(?: red)? suit-\w" role="img" aria-label="([^"]+)"') == [
        say(spoken(card)) for card in mine
    ]
    board = me.log(f"P1 seeks {code(hers[0])}")
    while "computer" in board.facts:
        board = me.write("step", after=board.facts["after"])
    answer = f"You asked everyone for {say(label(hers[0]))}: Ada showed it."
    assert answer in board.words
    assert answer not in me.log(f"P1 seeks {code(hers[1])}").words
    assert {me.get(path).status for path in ("export", "checking", "advice")} == {403}


@pytest.mark.parametrize("key", GAME_KEYS)
def test_training_grades_marks_and_shows_no_deduction(app, key):
    me = chosen(app, f"{key} easy", level="notebook")
    for tab in ("grid", "players", "log", "coach"):
        board = me.board(tab)
        assert "data-why" not in board.text and 'id="found"' not in board.text
    seen = me.board().all(r'id="cell-(..)" class="cell (?:mine|out)')[0]
    me.write("mark", target=seen, text="in")
    assert "1 mark is wrong" in me.post("checking/marks").words
    assert {me.get("why", card=seen).status, me.get("advice").status} == {403}


def test_a_notebook_at_a_real_table_is_not_graded(app):
    assert Visitor(app).start(level="notebook").post("checking/marks").status == 403


@pytest.mark.parametrize("ending", ["close", "next"])
@pytest.mark.parametrize("key", GAME_KEYS)
def test_a_hand_that_was_given_up_has_no_advice_and_nobody_playing(app, monkeypatch, key, ending):
    monkeypatch.setattr(practice.secrets, "randbits", lambda _: 1)
    me, game = Visitor(app).practise(f"{key} easy"), game_named(key)
    view = read_record(me.get("export").text)
    unnamed = Record(view.header.unnamed(), view.lines)
    me.log(game.notation.write_move(game.coach.play(unnamed, False, Random(1)), unnamed.header))
    assert 'class="move' in me.get("advice").text
    me.post(ending, abandon="")
    board = me.board("coach", hand=1)
    assert 'id="advice"' not in board.text and 'class="move' not in me.get("advice", hand=1).text
    assert "others are playing" not in board.text and "computer" not in board.facts


def test_only_the_first_hand_is_guided(app):
    me = Visitor(app).practise("mystery-hand guided")
    assert 'id="guide"' in me.board().text
    me.post("next", abandon="")
    assert "Hand 2" in me.get("table").words and 'id="guide"' not in me.board().text
