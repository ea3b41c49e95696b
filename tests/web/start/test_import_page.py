"""One box takes both a record and a backup."""

import html
import io
import re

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


def box(reply, name="text"):
    return html.unescape(re.search(rf'<textarea name="{name}"[^>]*>\n(.*?)</textarea>', reply.text, re.S)[1])


def test_a_bare_log_is_asked_about_and_read(app):
    ann, log = Visitor(app), "#1 I ask B for kings: none\n#2 Bob asks for KS: Cy"
    first = ann.post("/import", text=log)
    assert "Which game" in first.words and "Who played" in first.words and box(first) == log
    second = ann.post("/import", text=log, game="mystery-hand", players="Ann #1, Bob and Cy")
    assert "Which are you?" in second.words
    third = ann.post("/import", text=box(second), me="Ann #1")
    assert "“#” starts a comment" in third.words and box(third).endswith(log)
    ann.open_record(box(third), numbered="read")
    assert ann.get("export").text.endswith('"Ann #1" asks Bob for set K: 0\nBob seeks KS: Cy\n')
    ann.open_record(box(third), numbered="leave")
    assert "seeks" not in ann.get("export").text


def test_only_what_is_missing_is_asked(app):
    ann, text = Visitor(app), "Friday\ngame: deck-head\nI ask higher than B: yes"
    words = ann.post("/import", text=text).words
    assert "Who played" in words and "Which game" not in words
    asked = ann.post("/import", text=text, players="3")
    assert "Which are you?" in asked.words
    assert ann.post("/import", text=box(asked), me="C").status == 303


def test_the_bad_line_is_quoted_as_text(app):
    reply = Visitor(app).post("/import", text=f"{RECORD}\u2028Bob <b>sneezes")
    assert 'data-bad-line="6"' in reply.text and "<code>Bob &lt;b&gt;sneezes</code>" in reply.text
    assert box(reply) == f"{RECORD}\nBob <b>sneezes"


def test_a_file_does_not_wipe_out_what_was_typed(app):
    ann = Visitor(app)
    reply = ann.post("/import", text="typed", file=(io.BytesIO(b"game: whist"), "a"))
    assert (box(reply), box(reply, "kept")) == ("game: whist", "typed")
    reply = ann.post("/import", text="typed", file=(io.BytesIO(b"%PDF-1.4 \0 and so on"), "a"))
    assert "not plain text" in reply.words and box(reply) == "typed"
