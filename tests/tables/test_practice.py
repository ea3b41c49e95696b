"""Practice hands, where the app holds the cards and computers take the other seats."""

from random import Random

import pytest
from support.sample_hand import askers
from support.visitor import Visitor

from companion.games import GAME_KEYS, game_named
from companion.games.records import read_record
from companion.record import Record
from companion.tables import practice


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
