"""A copied sheet is stored as a table, but nobody can sit or deal at it."""

import pytest
from support.visitor import Visitor


@pytest.fixture
def owner(app):
    return Visitor(app).copy_sheet(4, "P1 knows P1 has 7H")


def test_its_link_does_not_let_another_phone_read_it(app, owner):
    friend = Visitor(app)
    asked = friend.ask_for(owner, 1)
    assert "has 7H" not in friend.get("export").text + friend.get("/backup").text
    assert "for one phone" in asked.words


def test_setting_it_up_as_a_table_cannot_spoil_the_backup(app, owner):
    owner.post("setup", game="deck-head", name=["A", "B", "C", "D"])
    assert Visitor(app).post("/import", text=owner.get("/backup").text).status == 303
