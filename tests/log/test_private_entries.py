"""Cards stay with their audience through edits, imports and the keypad."""

from support.sample_hand import BOBS_HAND, HAND
from support.visitor import Visitor, seated


def test_private_parts_keep_their_audience_through_every_edit(app):
    ann, bob, cy, dee = seated(app)
    ann.log("P1 asks P2 for 4D-7D: 5D 7D")
    (entry,) = cy.entry_ids()
    cy.write("edit", target=entry, text="P3 asks P2 for 4D-7D: 2")
    assert cy.record() == ["Cy asks Bob for 4D-7D: 2"]
    cy.undo()
    assert ann.record() == bob.record() == ["Ann asks Bob for 4D-7D: 5D 7D"]
    ann.write("edit", target=entry, text="P1 asks P4 for 4D-7D: 5D 7D")
    assert ann.record() == ["Ann asks Dee for 4D-7D: 5D 7D"]
    assert dee.record() == cy.record() == ["Ann asks Dee for 4D-7D: 2"]


def test_a_worn_card_cannot_be_edited_into_its_wearers_sight(app):
    ann, bob, cy, _ = seated(app, game="deck-head")
    ann.log("P2 wears QH")
    assert cy.record() == ["Bob wears QH"]
    assert ann.write("edit", target=ann.entry_ids()[0], text="P3 wears QH").status == 422
    cy.write("add", text="P2 wears QD")
    assert "Two phones disagree" in ann.board().words
    assert bob.write("add", text="P3 wears QH").status == 200
    assert bob.record() == ["Cy wears QH"] and "disagree" not in bob.board().words


def test_my_answer_is_filled_in_on_my_phone_alone(app):
    _, bob, cy, _ = seated(app)

    def keypad(phone):
        facts = phone.board().facts
        return facts["table"], facts["position"]

    before = [keypad(bob), keypad(cy)]
    bob.log(BOBS_HAND)
    assert keypad(bob) != before[0]
    assert keypad(cy) == before[1]
    cy.log("P3 asks P2 for set A: ?")
    assert cy.record() == ["Cy asks Bob for set A: ?"]


def test_an_imported_record_keeps_the_other_seats_secrets_until_closed(app):
    text = "game: mystery-hand\nplayers: P1, P2, P3, P4\n" + "\n".join((HAND, BOBS_HAND))
    ann = Visitor(app)
    assert "Which are you?" in ann.post("/import", text=text).words
    ann.open_record(text, me="P1")
    assert len(ann.record()) == 1
    ann.post("close")
    assert len(ann.record(whole=1)) == 2
