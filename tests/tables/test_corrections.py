"""Putting the set-up right in mid-hand."""

import io
import re
from random import Random

import pytest
from support.any_game import between_computers, header_of, lines_of
from support.sample_hand import BOBS_HAND, HAND, NAMES, TURN, TURNS, WRITTEN
from support.seen_by import all_seen, seen
from support.visitor import Visitor, seated

from companion.games import GAME_KEYS


def named(line, names):
    return re.sub(r"\bP(\d)\b", lambda found: names[int(found[1]) - 1], line)


def words_of(line):
    """In any order, since an answer lists its players by seat."""
    return sorted(re.findall(r"[\w?]+", line))


def correct(phone, names, **fields):
    reply = phone.post("setup", name=names, losing=99, **fields)
    assert reply.status == 303, reply.words


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("key", GAME_KEYS)
def test_in_any_order_of_seats_each_phone_keeps_all_that_it_saw_and_no_more(app, key):
    header, rng = header_of(f"{key} 4"), Random(key)
    lines = lines_of(between_computers(header, 5, 6))
    phones = seated(app, game=key, dealer=0, level="notebook")
    for line in lines:
        next(phone for seat, phone in enumerate(phones) if seen(line, header, seat) == line).log(line)
    for _ in range(3):
        order = rng.sample(NAMES, 4)
        correct(rng.choice(phones), order, game=key, dealer=order.index("Ann"))
        for seat, phone in enumerate(phones):
            expected = [words_of(named(line, NAMES)) for line in all_seen(lines, header, seat)]
            assert list(map(words_of, phone.record())) == expected
            board = phone.board()
            assert board.facts["seat"] == order.index(NAMES[seat]) and "not hold" not in board.words


def test_edits_marks_and_undo_come_through(ann):
    ann.log(*TURNS)
    ann.write("mark", target="2S", text="P2")
    ann.write("edit", target=ann.entry_ids()[0], text="P2 asks P3 for set 2: 2")
    correct(ann, ["Bob", "Cy", "Dee", "Ann"])
    assert ann.record()[0] == "Bob asks Cy for set 2: 2" and [*ann.board().facts["marks"].values()] == ["P1"]
    ann.undo()
    assert ann.record() == WRITTEN


def test_a_forgotten_variant_keeps_the_log_and_the_dealer_keeps_the_key(ann):
    ann.log(HAND, TURN)
    before = ann.record()
    correct(ann, NAMES, dealer=0)
    assert ann.board().facts["hand"] == 1 and "dealer: Ann" in ann.get("export").text
    correct(ann, NAMES, choice="sneak")
    assert ann.record() == before and "variants: sneak" in ann.get("export").text


def test_what_will_not_hold_is_said_first_and_then_to_each_seat_that_saw_it(app):
    ann, bob, cy = seated(app, 3)
    ann.log(HAND, TURN, "P3 asks everyone for set 9: P2 1", "P4 seeks KS: nobody")
    bob.log(BOBS_HAND)
    asked = ann.post("setup", name=[*NAMES, "Eve"])
    assert "1 entry would not hold" in asked.words and "5♠ 7♠" in asked.words and len(ann.record()) == 4
    assert "2♠" not in asked.words
    correct(ann, [*NAMES, "Eve"])
    # Eve's silence is no evidence: she may hold a nine, or the king.
    assert cy.record()[1:] == ["Cy asks everyone for set 9: Bob 1, Eve ?", "Dee seeks KS: nobody, Eve out"]
    told = [phone.board().all(r'(?s)id="disturbed".*?</ul>') for phone in (ann, bob, cy)]
    assert [("8♠" in "".join(each), "3♠" in "".join(each)) for each in told] == [(1, 0), (0, 1), (0, 0)]
    bob.post("noted")
    assert "not hold" not in bob.board().words and "not hold" in ann.board().words
    assert "3♠" in bob.get("table").words


def test_an_earlier_wording_does_not_come_back_when_a_player_is_removed(ann):
    ann.log("P2 seeks KS: P3", "P4 seeks KH: P3", "P1 seeks KD: P2")
    first, second, _ = ann.entry_ids()
    ann.write("edit", target=first, text="P2 seeks KS: P4")
    ann.write("edit", target=second, text="P3 seeks KH: P1")
    correct(ann, NAMES[:3])
    assert ann.record() == ["Cy seeks KH: Ann", "Ann seeks KD: Bob"]
    assert "1 entry does not hold" in ann.board().words


def test_my_hand_follows_me_and_answers_given_from_it_for_another_are_doubted(ann):
    ann.log(HAND, "P3 asks P1 for 4D-7D: 4D 6D", "P4 seeks KS: P3")
    correct(ann, NAMES, me=1)
    assert ann.record() == [HAND.replace("P1", "Bob"), "? Cy asks Ann for 4D-7D: 2", "Dee seeks KS: Cy"]
    assert "came from the wrong hand" in ann.board().words and "Delete the table" in ann.get("table").words
    real_ann = Visitor(ann.client.application)
    real_ann.ask_for(ann, 0)
    ann.allow()
    assert len(real_ann.record()) == 2
    assert not re.search("5♠|4♦ 6♦", real_ann.board("log").words + real_ann.get("table").words)


def test_changing_who_i_am_shows_me_nothing_new(app):
    ann, bob = seated(app, 2, game="deck-head")
    bob.log("P1 wears QH", "P4 wears 2C")
    assert "not yours" in ann.post("setup", game="deck-head", name=NAMES, me=1).words
    correct(ann, NAMES, game="deck-head", me=2)
    assert ann.record() == ["Dee wears 2C"] and len(bob.record()) == 2
    assert "QH" not in ann.get("/backup").text and "Q♥" not in ann.get("table").words


def test_a_name_typed_over_keeps_its_entries_but_not_anothers_score(ann):
    ann.log("P2 declares 2C 5D 9S KD: right")
    ann.post("next")
    ann.log(TURN)
    correct(ann, ["Ann", "Eve", "Cy", "Dee"])
    assert ann.record() == ["Eve asks Cy for set 2: 1"] and "Bob 1 1" in ann.get("table").words


def test_writes_made_offline_before_two_corrections_land_once_or_are_handed_back(app):
    ann, bob = seated(app, 2)
    offline = {"hand": 1, "seat": 1}
    bob.write("add", id="landed-unheard", text=TURNS[0], **offline)
    correct(ann, ["Bob", "Ann", "Cy", "Dee"])
    correct(ann, ["Cy", "Ann", "Bob", "Dee"], choice="no-exact-card")
    replies = [
        bob.write("add", id="landed-unheard", text=TURNS[0], **offline),
        bob.write("add", text=TURNS[1], after="1.landed-unheard", **offline),
        bob.write("add", text=BOBS_HAND, **offline),
        bob.write("add", id="soon-undone", text=TURNS[2], after="1.landed-unheard", **offline),
        bob.write("undo", target="1.soon-undone", **offline),
    ]
    assert [reply.status for reply in replies] == [200, 422, 200, 200, 200]
    assert "set-up was corrected" in replies[1].text
    assert bob.record() == [WRITTEN[0], BOBS_HAND.replace("P2", "Bob")] and ann.record() == WRITTEN[:1]


def test_a_backup_has_the_corrected_hand_and_nothing_of_other_phones(app):
    ann, bob, cy = seated(app, 3)
    ann.log(TURN)
    bob.write("mark", target="QC", text="in")
    cy.write("add", id="soon-withdrawn", text=BOBS_HAND.replace("P2", "P3"))
    cy.post("leave", mistake="")
    cy.ask_for(ann, None)
    ann.post("knock", knock=1)
    correct(ann, NAMES[::-1])
    backup, other = ann.get("/backup"), Visitor(app)
    assert not re.search("QC|soon-withdrawn|refused", backup.text)
    other.post("/restore", file=(io.BytesIO(backup.data), "backup.json"))
    other.table = other.get("/").all(r'href="/t/([^/]+)/"')[0]
    assert other.record() == WRITTEN[:1]


def test_an_unsent_move_and_an_unsent_fill_find_their_places_in_a_new_order(ann):
    ann.log(TURNS[0], TURNS[2])
    hand, (first, last) = ann.board().facts["hand"], ann.entry_ids()
    correct(ann, ["Bob", "Cy", "Dee", "Ann"])
    ann.write("insert", hand=hand, seat=0, target=last, after=first, text=TURNS[1])
    assert ann.record() == WRITTEN
    ann.write("move", hand=hand, seat=0, target=last, text=first)
    assert ann.record() == [WRITTEN[2], *WRITTEN[:2]]


def test_faces_added_from_the_wrong_seat_to_another_phones_turn_are_doubted(app):
    ann, bob = seated(app, 2)
    ann.log(HAND)
    bob.log("P2 asks P1 for 4D-7D: 2")
    ann.write("edit", target=ann.entry_ids()[1], text="P2 asks P1 for 4D-7D: 4D 6D")
    correct(ann, NAMES, me=2)
    assert bob.record() == ["? Bob asks Ann for 4D-7D: 4D 6D"]


def test_a_third_player_is_not_shown_the_faces_that_two_saw(app):
    ann, bob = seated(app, 2, names=NAMES[:2], choice="two-seen")
    ann.log("P2 asks P1 for 4D-7D: 4D 6D", "P1 asks P2 for set 2: 2S", "P2 turns up 3H 9S JD QC")
    ann.write("edit", target=ann.entry_ids()[1], text="P1 asks P2 for set 2: 1")
    correct(ann, NAMES[:3])
    cy = Visitor(app)
    if cy.ask_for(ann, 2) and 'name="knock"' in ann.board().text:
        ann.allow()
    assert ann.record() == bob.record() == ["Bob asks Ann for 4D-7D: 4D 6D", "Ann asks Bob for set 2: 1"]
    assert cy.record() == ["Bob asks Ann for 4D-7D: 2", "Ann asks Bob for set 2: 1"]
    assert not re.search("4♦ 6♦|J♦ Q♣", cy.board("log").words + cy.get("table").words)
    assert "4D 6D" not in cy.get("/backup").text
