"""The set-up's one question, its folds, and the step after Start."""

import pytest
from support.visitor import Visitor

from companion.web import create_app

NAMES = ["Ann", "Bob", "Cy", "Dee"]


def answer_in(form):
    return form.all(r'name="level" value="([\w-]+)" checked')


def open_in(form):
    return form.all(r'<details id="([\w-]+)"[^>]* open')


def test_a_phone_remembers_its_answer_but_not_less_help(app):
    ann = Visitor(app)
    assert answer_in(ann.get("/new")) == ["deductions"]
    for level in ("work-it-out", "score", "nonsense"):
        ann.start(level=level)
        assert answer_in(ann.get("/new")) == ["work-it-out"]
    assert ann.get("/new").all(r'value="([\w-]+)" selected') == ["work-it-out"] * 4
    assert answer_in(Visitor(app).get("/new")) == ["deductions"]
    for kept in ("score", "nonsense"):
        ann.client.set_cookie("help", kept)
        assert answer_in(ann.get("/new")) == ["deductions"]


def test_a_guest_remembers_only_an_answer_that_they_changed(app):
    ann, bob = Visitor(app).start(level="coach"), Visitor(app)
    bob.ask_for(ann, 1)
    for sent, remembered in (("coach", "deductions"), ("work-it-out", "work-it-out")):
        ann.log("P3 declares 2C 5D 9S KD: right")
        assert bob.post("setup", name=NAMES, level=sent).headers["Location"] == bob.url("deal")
        assert answer_in(bob.get("/new")) == [remembered]


@pytest.mark.parametrize(
    ("fields", "folds"),
    [
        ({}, []),
        ({"dealer": 1}, ["dealer"]),
        ({"level": "notebook"}, ["other-help"]),
        ({"help": ["coach"] * 3 + ["deductions"]}, ["other-help"]),
        ({"choice": "sneak"}, ["variants"]),
    ],
)
def test_a_fold_opens_when_it_holds_a_choice(app, fields, folds):
    ann = Visitor(app)
    assert open_in(ann.get("/new")) == []
    assert open_in(ann.post("/new", name=["Ann"] * 4, me=0, **fields)) == folds
    assert open_in(ann.start(**fields).get("setup")) == folds


def test_a_table_that_cannot_be_dealt_is_told_so_before_start(app):
    assert "3 to 10 players" in Visitor(app).post("/new/rules", game="deck-head", name=NAMES[:2]).words


@pytest.mark.parametrize("pocket", [False, True])
def test_start_leads_to_the_deal_and_a_correction_back_to_the_hand(tmp_path, pocket):
    ann = Visitor(create_app(tmp_path, pocket=pocket))
    [then] = ann.get("/new").all('name="then" value="([^"]+)"')
    step = ann.post("/new", name=NAMES, me=0, dealer=1, then=then).headers["Location"]
    ann.table, page = step.split("/")[2], ann.get(step)
    assert "Bob deals" in page.words and "Deal 12 cards each" in page.words
    assert page.all('class="short-code">([^<]+)') == ann.get("table").all('class="short-code">([^<]+)')
    assert ("Invite" in page.words) is not pocket
    assert ann.post("setup", name=NAMES, me=0).headers["Location"] == ann.url("")


def test_a_stranger_is_not_shown_the_code(app):
    ann = Visitor(app).start()
    assert "short-code" not in Visitor(app).get(ann.url("deal")).text
