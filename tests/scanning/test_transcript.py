"""A record survives being kept on the sheet, and marks that make no sense become questions."""

from dataclasses import replace
from random import Random

import pytest
from support.mystery_games import TABLES, carelessly, random_game, table, view

from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.records import read_record, view_of, write_record
from companion.games.report import report
from companion.scanning.records.marking import marks_for
from companion.scanning.records.transcript import transcribe
from companion.scanning.sheet.box_names import box_name
from companion.scanning.sheet.layout import ALL, DECLARE, MISSED, SEEK, SET, Box, Layout
from companion.wording import say

FOUR = replace(table("4"), me=0)
BOB_ASKS = {"who": [1], "suit": [2], "rank": [3]}


def row(number=1, **parts):
    return {Box(part.rstrip("_"), number - 1, value) for part, values in parts.items() for value in values}


def lines_of(record):
    return write_record(record).partition("\n\n")[2].splitlines()


def through_paper(seen, paper="letter"):
    layout = Layout(seen.header, paper)
    pages = marks_for(seen, layout)
    assert all(page <= layout.places.keys() for page in pages)
    transcript = transcribe(seen.header, pages[::-1])
    assert [say(question.message) for question in transcript.questions] == []
    return read_record(write_record(transcript.record))


@pytest.mark.parametrize("spec", TABLES)
def test_the_same_follows_from_the_sheet_as_from_the_record(spec):
    for seed in range(3):
        whole = random_game(spec, seed, 14, rash=0.08)[0]
        whole = carelessly(whole, Random(seed)) if seed else whole
        # A hand is marked whole, so it is never the entry that is doubted.
        whole = replace(
            whole, lines=tuple(replace(ln, doubted=ln.doubted and ln.number > 10) for ln in whole.lines)
        )
        seen = view_of(whole, seed % len(whole.header.players))
        ours, theirs = (report(each, Effort.NORMAL) for each in (through_paper(seen), seen))
        assert ours["mystery"] == pytest.approx(theirs["mystery"], abs=1e-9 if theirs["exact"] else 0.04)
        assert {name: [*cards] for name, cards in ours["players"].items()} == {
            name: [*cards] for name, cards in theirs["players"].items()
        }


def test_rare_entries_come_back_word_for_word():
    lines = [
        "face up: 2C JK",
        "Ann asks Bob for 4D-7D: 4D JK",
        "Bob asks Cy for set 5: 5",
        "Cy asks everyone for JH-AH: Ann 1, Bob 2, Dee ?",
        "Dee asks everyone for set K: Bob 3, Cy 2",
        "Dee asks everyone for set Q: Bob 5",
        "Ann seeks KS: ?",
        "Bob declares 2S 9H 5D KD: wrong",
        "Cy seeks AS: nobody",
        "Dee declares 3S 4S 5S 6S: right",
        "mystery: 3S 4S 5S 6S",
    ]
    assert lines_of(through_paper(view("4 sneak +jokers-for-everyone", *lines))) == lines


def test_a_long_hand_goes_on_to_further_pages():
    seen = view_of(random_game("5", 1, 80)[0], 2)
    pages = marks_for(seen, Layout(seen.header, "a4"))
    assert len(pages) == 3
    assert lines_of(through_paper(seen)) == lines_of(seen)
    assert "Page 2 is missing" in say(transcribe(seen.header, pages[::2]).questions[0].message)
    with pytest.raises(Refused, match="Two different photos are of page 1"):
        transcribe(seen.header, [pages[0], pages[1] - {Box("page", 0, 2)}])
    with pytest.raises(Refused, match="4 pages have 132"):
        through_paper(view_of(random_game("5", 1, 133)[0], 2))


def test_rows_read_as_the_key_says():
    marks = (
        row(1, **BOB_ASKS, from_=[2], count=[2])
        | row(2, who=[2, 3], rank=[1, 2], cancel=[0])
        | row(4, who=[2], kind=[ALL], suit=[SET], rank=[12], one=[0, 3], from_=[1], count=[2])
        | row(5, who=[3], kind=[DECLARE], count=[MISSED])
        | row(6, who=[0], kind=[SEEK], suit=[0], rank=[0], count=[0])
    )
    assert lines_of(transcribe(FOUR, [marks]).record) == [
        "Bob asks Cy for 4D-7D: 2",
        "Cy asks everyone for set K: Ann 1, Bob 2, Dee 1",
        "Ann seeks AS: nobody, Dee out",
    ]


@pytest.mark.parametrize(
    ("marks", "asked"),
    [
        (row(**BOB_ASKS, one=[2], from_=[2], count=[2]), "Row 1: Two counts are marked for Cy."),
        (row(**BOB_ASKS, from_=[2], count=[2, 3]), "Two counts are marked for Cy."),
        (row(**BOB_ASKS, from_=[2]), "how many cards Cy showed"),
        (row(**BOB_ASKS, kind=[ALL]), "Mark the answer"),
        (row(**BOB_ASKS, kind=[ALL], count=[2]), "whom the count is for"),
        (row(**BOB_ASKS, one=[2, 3]), "the one player who was asked"),
        (row(**BOB_ASKS, one=[1]), "cannot answer it"),
        (row(**BOB_ASKS, kind=[ALL], from_=[2, 3], count=[3]), "add up to 6"),
        (row(**BOB_ASKS, kind=[SEEK], one=[2, 3]), "shown by one player"),
        (row(**BOB_ASKS, kind=[DECLARE], count=[0]), "four cards"),
        (row(who=[1], suit=[0], rank=[11], one=[2]), "lowest card"),
        (row(who=[1], rank=[3], one=[2]), "one suit"),
        (row(**BOB_ASKS, kind=[ALL], one=[2]) | row(2, who=[2], cancel=[0]) | row(3, one=[3]), "Row 3"),
        ({Box("card", card, 0) for card in range(11)}, "should have 12 marked in the grid, and has 11"),
        ({Box("card", 5, 1), Box("card", 5, 2)}, "6♠ is marked in more than one column"),
    ],
)
def test_marks_that_make_no_sense_are_a_question(marks, asked):
    question = transcribe(FOUR, [marks]).questions[0]
    assert asked in say(question.message)
    assert set() < {box for _, box in question.boxes} <= marks


def test_a_sheet_for_anybody_must_say_whose_it_is():
    assert "whose sheet" in say(transcribe(table("4"), [set()]).questions[0].message)
    assert transcribe(table("4"), [{Box("me", 0, 2)}]).record.header.me == 2


@pytest.mark.parametrize("spec", ["3 sneak", "2 two-blind"])
def test_every_box_has_a_name_of_its_own(spec):
    boxes = [box for box in Layout(table(spec), "a4").places if box.line < 53]
    assert len({say(box_name(box, table(spec))) for box in boxes}) == len(boxes)


@pytest.mark.parametrize(
    "names", [("A", "B", "C"), ("Nobody", "AS", 'Jo "#1", Jr'), ("everyone", "out", "2")]
)
def test_any_names_will_do(names):
    seen = view_of(random_game("3", 4, 12, rash=0.1)[0], 1)
    named = replace(seen, header=replace(seen.header, players=names))
    assert through_paper(named).entries == through_paper(seen).entries


def test_a_face_that_no_row_accounts_for_is_a_fact():
    lines = ["Ann asks Bob for 4D-7D: 4D", "Bob has 2S 9C"]
    seen = view_of(
        read_record("\n".join(["game: mystery-hand", "players: Ann, Bob, Cy", "me: Ann", *lines])), 0
    )
    assert lines_of(through_paper(seen)) == lines
