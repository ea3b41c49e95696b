"""Each seat's help level holds until the hand is closed."""

import pytest
from support.sample_hand import HAND, NAMES, TURN
from support.visitor import Visitor, seated

NEEDS = {
    "export": "notebook",
    "hint": "notebook",
    "why?card=2S": "deductions",
    "check": "deductions",
    "full-table": "notebook",
    "checking": "deductions",
    "known": "deductions",
    "audit": "deductions",
    "advice": "coach",
}
LEVELS = ["score", "notebook", "deductions", "coach"]


@pytest.mark.parametrize("level", LEVELS)
def test_the_help_level_is_enforced_until_the_hand_is_closed(app, level):
    ann, bob = seated(app, 2, level=level)
    ann.log(HAND, "P2 asks everyone for set 2: P3 2, P4 2")
    for path, needed in NEEDS.items():
        assert ann.get(path).status == (200 if LEVELS.index(level) >= LEVELS.index(needed) else 403), path
    pages = " ".join(ann.board(tab).words for tab in ("grid", "players", "log", "coach"))
    assert ("asked everyone" in pages) == ("asks everyone" in ann.get("/backup").text) == (level != "score")
    assert ("%" in pages) == ("cards could be there" in pages) == (level in LEVELS[2:])
    assert (ann.write("mark", target="2S", text="out").status == 200) == (level != "score")
    ann.post("close")
    bob.post("close")
    assert {ann.get(path).status for path in NEEDS} == {200}


def test_the_level_is_fixed_by_the_first_turn_even_if_that_is_undone(app):
    ann, bob = seated(app, 2, level="coach")
    names = ["Ann", "Bob", "Cy", "Dee"]
    ann.log(HAND)
    assert bob.post("setup", name=names, level="notebook").status == 303
    assert "Notebook" in ann.get("table").words and len(ann.record()) == 1
    ann.log(TURN)
    ann.undo()
    assert ann.post("setup", name=names, level="coach").status == 422


def test_each_seat_has_its_own_help_which_all_can_see_and_the_next_hand_keeps(app):
    phones = seated(app, help=LEVELS)
    for _ in range(2):
        phones[0].log(TURN)
        for level, phone in enumerate(phones):
            opened = {path for path in NEEDS if phone.get(path).status == 200}
            assert opened == {path for path, needed in NEEDS.items() if LEVELS.index(needed) <= level}
            assert ("asks" in phone.get("/backup").text) == (level > 0)
            assert (phone.write("mark", target="2S", text="out").status == 200) == (level > 0)
            assert phone.get("table").all('class="badge">([^<]+)') == [
                "Score only",
                "Notebook",
                "Show me the answers",
                "Coach me",
            ]
        phones[0].post("next", abandon="")


def test_a_real_table_starts_at_deductions(app):
    ann = Visitor(app)
    assert ann.get("/new").all(r'value="(\w+)" selected') == ["deductions"] * 4
    ann.table = ann.post("/new", name=NAMES, me=0).headers["Location"].split("/")[2]
    assert (ann.get("check").status, ann.get("advice").status) == (200, 403)


def test_nobody_raises_their_help_once_another_has_entered_cards(app):
    ann, bob = seated(app, 2, help=["coach", "notebook", "coach", "coach"])
    ann.log(HAND)
    assert "cannot be raised" in bob.post("setup", name=NAMES, level="coach").words
    assert "cannot be raised" in bob.post("setup", name=NAMES, me=2, level="coach").words
    assert bob.post("setup", name=NAMES, game="deck-head").status == 303
    assert "cannot be raised" in bob.post("setup", name=NAMES, level="coach").words


def test_no_memory_sheet_holds_the_table_to_the_score(app):
    ann = Visitor(app).start(choice="no-memory-sheet", level="coach")
    board = ann.log(TURN)
    assert (
        "No aids at this table" in board.words and "Cy’s turn" in board.words and "asked" not in board.words
    )


def test_the_level_cannot_be_raised_for_a_look_at_dealt_cards(app):
    ann, _ = seated(app, 2, level="score")
    assert ann.post("setup", name=NAMES, level="notebook").status == 303
    ann.log(HAND)
    assert "cannot be raised" in ann.post("setup", name=NAMES, level="coach").words
