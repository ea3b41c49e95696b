"""Pass the phone: each borrower gets their own seat's answer, and no door leads to another's cards."""

import io
import re

import pytest
from support.borrowing import NAMES, Borrower, could_be_hidden, hand_at, logged_by_ann, record_of, take_back
from support.seen_by import all_seen
from support.visitor import Visitor, seated
from support.watching import table_paths

from companion.games import GAME_KEYS
from companion.web import create_app

pytestmark = pytest.mark.checking
HEADER, LINES = hand_at(20)
BOBS = LINES[1]


def still_possible(phone):
    return set(phone.board().all(r'id="cell-(\w\w)" class="cell (?:possible|certain)'))


def listed(phone):
    """The whole log that a seat is shown, without the seals."""
    return [phone.get(f"entry/{each}").words.split(" The grid")[0] for each in phone.entry_ids()]


@pytest.fixture
def ann(app):
    return logged_by_ann(app, HEADER, LINES)


@pytest.fixture
def bob(ann):
    bob = Borrower(ann, 1)
    bob.enter(HEADER, LINES)
    return bob


@pytest.fixture
def back_with_ann(ann, bob):
    bob.done()
    take_back(ann)
    return ann


@pytest.mark.parametrize(("pocket", "seed"), [(False, 3), (True, 4)])
def test_three_pencil_players_each_get_their_own_seats_exact_answer(tmp_path, pocket, seed):
    app, (header, lines) = create_app(tmp_path, pocket=pocket), hand_at(20, seed=seed)
    ann, answers = Visitor(app).start(NAMES, dealer=0, level="deductions"), []
    ann.log(*all_seen(lines, header, 0))
    for seat in (1, 2, 3):
        borrower = Borrower(ann, seat)
        borrower.enter(header, lines)
        answers.append(still_possible(borrower))
        assert borrower.board().facts["owed"] == []
        borrower.done()
        take_back(ann)
    answers.insert(0, still_possible(ann))
    assert answers == [could_be_hidden(all_seen(lines, header, seat)) for seat in range(4)]
    assert len(set(map(frozenset, answers))) == 4
    app.extensions["companion"].store.close()


@pytest.mark.parametrize("game", GAME_KEYS)
def test_in_every_game_a_borrower_comes_to_know_what_their_own_phone_would(app, game):
    header, lines = hand_at(6, game)
    ann = logged_by_ann(app, header, lines)
    for seat in (1, 2):
        borrower = Borrower(ann, seat)
        borrower.enter(header, lines)
        own = Visitor(app).open_record(record_of(header, lines, seat))
        # Nobody is asked which cards they showed, since their hand says that.
        told = [sorted(each.partition("asked you")[0] for each in listed(phone)) for phone in (borrower, own)]
        assert told[0] == told[1]
        assert still_possible(borrower) == still_possible(own) != set()
        borrower.done()


def test_a_borrower_has_their_own_level_of_help_and_their_hints_are_counted(app):
    ann = Visitor(app).start(NAMES, dealer=0, help=["coach", "work-it-out", "notebook", "score"])
    ann.log(*all_seen(LINES, HEADER, 0))
    bob = Borrower(ann, 1)
    bob.enter(HEADER, LINES)
    assert bob.get("why", card="AS").status == bob.get("advice").status == 403
    assert {bob.post(f"checking/{kind}", card="AS").status for kind in ("hint", "card")} == {200}
    bob.done()
    assert ann.get("who").all(r'name="person" value="(\d)"') == ["1", "2", "0"]
    assert ann.post("who", person=3).status == 422
    assert Borrower(ann, 2).post("checking/hint").status == 403
    taken = app.extensions["companion"].store.table(ann.table).hand().help_taken
    assert {person: (each.hints, each.checks) for person, each in taken.items()} == {"1": (1, 1)}


def test_only_a_free_seat_at_a_real_table_can_be_borrowed(app):
    ann, _ = seated(app, 2)
    ann.post("cover")
    assert [ann.post("who", person=person).status for person in (1, 9, "x")] == [422] * 3
    for phone in (seated(app, 4)[0], Visitor(app).practise("mystery-hand 3 1")):
        assert "Pass the phone" not in phone.get().words
        assert phone.post("cover").status == phone.post("who", person=1).status == 422


def test_faces_that_are_not_remembered_are_not_asked_for_again(ann):
    bob = Borrower(ann, 1)
    _, first, *rest = (each["mend"] for each in bob.board().facts["owed"])
    bob.write("edit", target=first["target"], after=first["after"], text=first["asItIs"])
    bob.done()
    assert [each["mend"] for each in Borrower(ann, 1).board().facts["owed"]][1:] == rest


def test_a_borrower_changes_nothing_that_the_table_sees(app, ann, bob):
    turn, before = bob.entry_ids()[2], listed(bob)
    tries = [
        bob.write("add", text="P1 seeks KS: nobody", after=bob.board().facts["after"]),
        bob.write("edit", target=turn, text="P3 asks P4 for 8D-JD: 2"),
        *(bob.write(op, target=turn) for op in ("delete", "doubt", "move", "undo")),
    ]
    assert [each.status for each in tries] == [422] * 6
    assert listed(bob) == before
    shut = ("table", "setup", "deal", "export", "sheet", "pack", "print", "review", "photo", "")
    assert {bob.get(path).status for path in shut} == {403}
    forms = ("close", "next", "back", "setup", "knock", "rename", "leave", "delete", "screens")
    assert {bob.post(path).status for path in forms} == {403}


def test_a_page_left_over_from_somebody_else_is_sent_to_the_cover_by_every_route(app, ann, bob):
    entry, cover = bob.entry_ids()[1], f"/t/{ann.table}/who"
    bob.done()
    cy = Borrower(ann, 2)
    elsewhere = re.compile(r"^/check/|/(who|join)$")
    for phone in (ann, bob):
        for method in ("GET", "POST"):
            for path in table_paths(app, ann.table, entry, method):
                if not elsewhere.search(path):
                    reply = phone.get(path) if method == "GET" else phone.post(path)
                    assert reply.headers.get("Location") == cover, path
    assert ann.get("/backup").headers["Location"] == ann.get("/progress").headers["Location"] == cover
    assert not re.search("[♠♥♦♣]", ann.get("who").words)
    # Not 422, so that the owner's phone keeps the entry, and sends it once it is theirs again.
    waiting = {"id": "a-waiting-entry", "target": "AS", "text": "in"}
    assert ann.write("mark", **waiting).status == bob.write("mark", **waiting).status == 409
    assert cy.board().facts["marks"] == {}
    take_back(ann)
    assert cy.board().status == 303
    assert ann.write("mark", **waiting).facts["marks"] == {"AS": "in"}


def test_sending_the_form_again_leads_to_the_cover(ann):
    ann.post("cover")
    assert [ann.post("who", person=1, id="the-same-form").status for _ in range(2)] == [200, 303]


def test_each_opening_shows_in_every_log_and_is_no_entry(app):
    ann, dee = Visitor(app).start(NAMES), Visitor(app)
    screen = Visitor(app)
    dee.ask_for(ann, 3)
    screen.ask_for(ann, None)
    ann.allow()
    ann.log("P1 seeks KS: nobody")
    stamp = dee.board().facts["stamp"]
    Borrower(ann, 1).done()
    assert dee.get("board", stamp=stamp, tab="grid").data
    take_back(ann)
    ann.log("P1 seeks QS: P2")
    for phone in (ann, dee, screen):
        seals = "The phone went back to Ann. Bob’s cards were opened on Ann’s phone."
        assert re.search(f"Q♠.* {seals} 1 .*K♠", phone.board("log").words)
    ann.undo()
    ann.undo()
    assert ann.record() == []
    assert seals in dee.board("log").words


def test_a_slip_in_the_borrowers_cards_is_a_conflict_that_they_can_fix(ann):
    bob = Borrower(ann, 1)
    bob.enter(HEADER, [line.replace("P2 holds 4S", "P2 holds 5S") for line in LINES])
    board = bob.board()
    assert "No deal fits this log. Look at your cards again." in board.words
    offered = board.all(r'data-op="(\w+)" data-target="([^"]+)" data-after="([^"]+)" data-text="([^"]+)"')
    op, target, after, text = next(each for each in offered if each[3] == BOBS)
    assert bob.write(op, target=target, after=after, text=text).status == 200
    assert still_possible(bob) == could_be_hidden(all_seen(LINES, HEADER, 1))


def test_a_slip_in_the_owners_log_is_a_conflict_that_names_the_turn(app):
    wrong = [line.replace("P3 asks P2 for 5S-8S: 8S", "P3 asks P2 for 5S-8S: 0") for line in LINES]
    ann = logged_by_ann(app, HEADER, wrong)
    bob = Borrower(ann, 1)
    bob.enter(HEADER, wrong)
    conflict = bob.board().words.replace("\u2060", "")
    assert re.search("ask Ann to check the turns below.* 19 Cy asked you for 5♠–8♠", conflict)
    assert all(target.startswith("1.") for target in bob.board().all(r'data-op="\w+" data-target="([^"]+)"'))


def test_the_phone_forgets_a_borrowers_cards_and_marks(ann, bob):
    bob.write("mark", target="AS", text="in")
    bob.done(forget="")
    again = Borrower(ann, 1)
    facts = again.board().facts
    assert (len(facts["owed"]), facts["marks"], facts["undo"]) == (4, {}, {})
    again.enter(HEADER, LINES)
    assert still_possible(again) == could_be_hidden(all_seen(LINES, HEADER, 1))


def test_a_borrower_carries_on_with_their_own_phone_once_that_is_allowed(app, ann, bob):
    bob.write("mark", target="AS", text="in")
    had = listed(bob)
    take_back(ann)
    own = Visitor(app)
    own.ask_for(ann, 1)
    assert own.board().status == 403
    ann.allow()
    assert (listed(own), own.board().facts["marks"]) == (had, {"AS": "in"})
    assert ann.post("cover").status == 303
    assert ann.post("who", person=1).status == 422
    take_back(ann)
    ann.post("close")
    own.post("close")
    assert BOBS.replace("P2", "Bob") in [line.replace("10", "T") for line in ann.record(whole=1)]


@pytest.mark.parametrize("ending", [("close",), ("next", "back"), ("next",), ("setup", "close")])
def test_no_ending_opens_a_borrowers_cards_to_the_owner_a_backup_or_a_newcomer(app, back_with_ann, ending):
    ann = back_with_ann
    mine = sorted(ann.record())
    for step in ending:
        # The set-up has Bob's name typed over, and the seats turned by one.
        fields = {
            "game": "mystery-hand",
            "name": ["Dee", "Ann", "Rob", "Cy"],
            "person": [3, 0, 1, 2],
            "dealer": 1,
        }
        assert ann.post(step, hand=ann.board().facts["hand"], abandon="", **fields).status == 303
    closed = ending[-1] != "back"
    key = ann.board().facts["hand"] if ending != ("next",) else 1
    opened = ann.record(hand=key, **({"whole": 1} if closed else {}))
    assert len(opened) == len(mine)
    assert "setup" in ending or sorted(opened) == mine
    backup = ann.get("/backup")
    assert BOBS[9:] not in backup.text
    assert "7C 8C 9C" not in backup.text
    assert Visitor(app).post("/restore", file=(io.BytesIO(backup.data), "backup.json")).status == 303
    newcomer = Visitor(app)
    newcomer.ask_for(ann, 1)
    assert newcomer.board().status == 403


def test_a_corrected_set_up_keeps_a_borrowers_cards_theirs(back_with_ann):
    ann, form = back_with_ann, {"game": "mystery-hand", "dealer": 0}
    assert "may hold cards that are not yours" in ann.post("setup", name=NAMES, me=1, **form).words
    assert ann.post("setup", name=["Ann", "Cy", "Dee", "Bob"], **form).status == 303
    assert "Bob’s cards were opened" in ann.board("log").words
    assert "You hold 4♠ 8♠" in listed(Borrower(ann, 1))[0]


def test_a_loan_ends_when_the_seat_is_taken_or_the_hand_is_replaced(app):
    ann, dee = Visitor(app).start(NAMES), Visitor(app)
    dee.ask_for(ann, 3)
    bob, own = Borrower(ann, 1), Visitor(app)
    own.ask_for(ann, 1)
    dee.allow()
    assert bob.board().status == 303
    take_back(ann)
    cy = Borrower(ann, 2)
    dee.post("next", abandon="")
    assert cy.board().status == 303
    take_back(ann)
    assert ann.board().status == 200
