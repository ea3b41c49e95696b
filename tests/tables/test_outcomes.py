"""The remembered score, against a table read afresh."""

from support.visitor import seated

from companion.tables import outcomes
from companion.tables.evening import standing_of
from companion.tables.sight import scoreboard


def test_the_score_follows_a_change_to_any_hand_and_replays_no_other(app, monkeypatch):
    ann, _ = seated(app, 2)
    store, replayed = app.extensions["companion"].store, []

    def counted(table, hand, viewer):
        replayed.append(hand.key)
        return standing_of(table, hand, viewer)

    def winners():
        replayed.clear()
        return [result.winners for result in scoreboard(store.table(ann.table), 0)[1]]

    monkeypatch.setattr(outcomes, "standing_of", counted)
    ann.log("P2 declares 2C 5D 9H KD: right")
    first = ann.entry_ids()[0]
    ann.post("next")
    ann.log("P3 declares 2C 5D 9H KD: right")
    assert winners() == [("Bob",), ("Cy",)]
    assert (winners(), replayed) == ([("Bob",), ("Cy",)], [])
    ann.post("rename", person=1, name="Rob")
    assert winners() == [("Rob",), ("Cy",)]
    assert ann.write("delete", target=first, hand=1, after=first).status == 200
    assert (winners(), replayed) == ([(), ("Cy",)], [1])
