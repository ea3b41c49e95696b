"""Entries of Wheelbarrow that cross on their way to the log."""

import json
from secrets import token_hex

import pytest
from support.visitor import Visitor, seated

BARROW = "wheelbarrow: KS KD 8H 4C 2S"
NAMES = ("Ann", "Bob", "Cy")


@pytest.fixture
def betting(app):
    return seated(app, 2, game="wheelbarrow", names=NAMES, choice="betting", **{"amount-ante": 1})


@pytest.fixture
def stake(app):
    phones = seated(app, 2, game="wheelbarrow", names=NAMES)
    phones[0].log(BARROW)
    return phones


def chain(phone, after, *texts, released=False):
    """Entries that were all tapped before the first was sent."""
    ids = [token_hex(16) for _ in texts]
    built_on = [{} if released else {"built_on": " ".join(ids[:at])} for at in range(len(texts))]
    fields = zip(ids, texts, built_on, strict=True)
    return [
        phone.write("add", id=key, text=text, after=after, seen=after, **more) for key, text, more in fields
    ]


def statuses(replies):
    return {reply.status for reply in replies}


DONE, EACH, MIXED = ["betting done"], ["P2 {}", "P3 {}"], ["P2 {}", "betting done"]


@pytest.mark.parametrize(("opening", "answer"), [("P1 bets 2", "calls"), ("P1 checks", "checks")])
def test_one_round_logged_in_two_ways_ends_once(app, opening, answer):
    for first, second in ((DONE, EACH), (EACH, DONE), (DONE, MIXED), (MIXED, EACH)):
        ann, bob = seated(app, 2, game="wheelbarrow", names=NAMES, choice="betting", **{"amount-ante": 1})
        after = ann.log(opening).facts["after"]
        assert statuses(chain(ann, after, *(each.format(answer) for each in first))) == {200}
        ended = ann.record()
        assert statuses(chain(bob, after, *(each.format(answer) for each in second), BARROW)) == {200}
        assert ann.record() == [*ended, BARROW] and "Your bet, round 2 of 4." in ann.board().words


def test_undo_takes_back_the_end_of_a_round_though_a_call_crossed_it(betting):
    ann, bob = betting
    after = ann.log("P1 bets 2").facts["after"]
    ann.log("betting done")
    assert "Already logged" in chain(bob, after, "P2 calls")[0].words
    assert "Bob’s bet, round 1" in ann.undo().words


def test_the_end_of_a_round_that_crossed_a_raise_goes_back_with_all_that_followed(betting):
    ann, bob = betting
    after = ann.log("P1 bets 2").facts["after"]
    bob.log("P2 raises to 6")
    done, barrow = chain(ann, after, "betting done", BARROW)
    assert (done.status, done.words) == (422, "Meanwhile another phone logged: Bob raised to 6.")
    assert barrow.status == 422 and "followed an entry that was not saved" in barrow.words
    assert ann.record() == ["Ann bets 2", "Bob raises to 6"]


def test_a_wheelbarrow_that_crossed_a_turn_still_opens_its_round(betting):
    ann, bob = betting
    after = ann.log("betting done").facts["after"]
    bob.log("P1 punctures")
    chain(ann, after, BARROW)
    assert ann.record() == ["betting done", BARROW, "Ann punctures"]


def test_another_version_of_a_turn_goes_back_and_tells_of_no_hidden_card(stake):
    ann, bob = stake
    after = bob.board().facts["after"]
    ann.log("P1 peeks: JH, undecided", "P1 swaps 9H for the mystery: JH")
    [reply] = chain(bob, after, "P1 punctures")
    assert reply.status == 422 and "Ann kept the mystery card and left another." in reply.words
    assert "♥" not in reply.words and len(bob.record()) == 3


def test_a_turn_is_not_put_behind_one_that_has_been_taken_back_with_its_round(stake):
    ann, bob = stake
    after = ann.log("P1 punctures").facts["after"]
    ann.undo()
    [reply] = chain(bob, after, "P1 swaps 9H for KS")
    assert (reply.status, reply.words) == (422, "Meanwhile another phone took this back: Ann punctured.")


@pytest.mark.parametrize("turn", ["P1 punctures", "P1 swaps 9H for KS", "P1 peeks", "P1 folds"])
def test_a_slow_phone_does_not_double_what_it_saw_arrive(stake, turn):
    ann, bob = stake
    ann.log(turn)
    bob.log(turn)
    assert len(ann.record()) == 2


def test_the_end_of_a_look_that_was_put_in_its_place_is_not_doubled(stake):
    ann, bob = stake
    ann.log("P1 peeks: JH, undecided")
    after = bob.log("P2 punctures").facts["after"]
    ann.log("P1 swaps 9H for the mystery: JH")
    chain(bob, after, "P1 swaps for the mystery")
    assert bob.record()[1:] == ["Ann peeks, undecided", "Ann swaps for the mystery", "Bob punctures"]


def test_two_phones_fill_a_gap_once_and_in_any_order(stake):
    ann, bob = stake
    gap = ann.log("P3 punctures").facts["gaps"]["P1"]
    for phone, text in (
        (ann, "P2 punctures"),
        (bob, "P1 punctures"),
        (bob, "P2 punctures"),
        (ann, "P1 punctures"),
    ):
        assert phone.write("insert", text=text, target=gap["target"], after=gap["after"]).status == 200
    assert ann.record()[1:] == ["Ann punctures", "Bob punctures", "Cy punctures"]


def answered(phone, after, text, *answers):
    """Send an entry as the scripts do, giving each of these answers to its question in turn."""
    fields = {"id": token_hex(16), "text": text, "after": after, "same_as": "", "apart_from": ""}
    for asks, yes in answers:
        question = json.loads(phone.write("add", **fields).headers["X-Question"])
        assert question["asks"] == asks
        fields["after" if asks == "next" else "same_as" if yes else "apart_from"] = question["entry"]
    assert phone.write("add", **fields).status == 200


@pytest.mark.parametrize("turn", ["P1 punctures", "P1 peeks", "P1 swaps for the mystery"])
@pytest.mark.parametrize("answers", [[("same", True)], [("same", False), ("next", True)]])
def test_a_first_turn_in_the_same_words_is_one_or_two_as_its_writer_says(stake, turn, answers):
    ann, bob = stake
    after = bob.board().facts["after"]
    ann.log(turn)
    answered(bob, after, turn, *answers)
    assert ann.record()[1:] == [turn.replace("P1", "Ann")] * len(answers)


@pytest.mark.parametrize(("earlier", "turn"), [([], "P1 swaps 9H for KS"), (["P3 punctures"], "P1 peeks")])
def test_nobody_is_asked_about_a_swap_or_a_last_turn_that_two_phones_log(stake, earlier, turn):
    ann, bob = stake
    after = ann.log("P1 punctures", "P2 punctures", *earlier).facts["after"]
    ann.log(turn)
    once = ann.record()
    answered(bob, after, turn)
    assert ann.record() == once


def test_an_ending_that_is_of_another_turn_gets_its_own_look_and_is_undone_with_it(stake):
    ann, bob = stake
    after = ann.log("P1 peeks: JH, undecided").facts["after"]
    answered(bob, after, "P1 swaps for the mystery", ("same", False))
    assert bob.record()[1:] == ["Ann peeks, undecided", "Ann peeks", "Ann swaps for the mystery"]
    answered(ann, after, "P1 puts it back")
    bob.undo()
    assert bob.record()[1:] == ["Ann peeks, undecided", "Ann puts it back"]


def test_a_released_phones_chain_lands_if_nothing_crossed_it(stake):
    ann, bob = stake
    turns = ["P1 punctures", "P2 peeks: JH, undecided", "P2 puts it back", "P3 punctures", "P1 punctures"]
    assert statuses(chain(bob, bob.board().facts["after"], *turns, released=True)) == {200}
    assert len(ann.record()) == 1 + len(turns)


def test_the_host_keeps_the_book_only_where_phones_share_a_hand_of_wheelbarrow(app, stake):
    books = [phone.board().facts["book"] for phone in stake]
    assert books == [{"keeper": "Ann", "mine": True}, {"keeper": "Ann", "mine": False}]
    assert Visitor(app).start(game="wheelbarrow").board().facts["book"] is None
    assert seated(app, 2)[1].board().facts["book"] is None
