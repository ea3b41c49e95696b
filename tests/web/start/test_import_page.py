"""One box takes both a record and a backup."""

import io

import pytest
from support.visitor import Visitor

RECORD = "{Friday}\ngame: mystery-hand\nplayers: Ann, Bob and Cy\nme: Bob\nI seek KS: Cy"


def upload(visitor, data):
    return visitor.post("/import", file=(io.BytesIO(data), "anything"))


def test_the_one_box_tells_a_record_from_a_backup(app):
    first, second = Visitor(app), Visitor(app)
    assert first.get("/import").text.count('type="file"') == 1
    assert upload(first, RECORD.encode("utf-16")).status == 303
    backup = first.get("/backup").data
    cut = upload(second, backup[:-40])
    assert cut.status == 422 and "game:" not in cut.words
    assert upload(second, backup).status == 303
    assert "Restored 1 table" in second.get("/").words


@pytest.mark.parametrize("amount", ["0", "-5", "1.5", "lots"])
def test_a_form_is_answered_in_its_own_words(app, amount):
    words = Visitor(app).get("/print", game="wheelbarrow", stake=amount).words
    assert "Stake needs a whole number from 1 to 100,000." in words and "stake-" not in words
