"""A style for each player, and what "My sheet so far" fills in."""

import re

import pytest
from support.sheets import document, text_shown

from companion.cards import BY_CODE, RANK_LABELS
from companion.cli import main
from companion.games import game_named
from companion.games.knowledge import FACE_UP, Effort
from companion.games.records import read_record
from companion.printing.hand_so_far import Marks, hand_so_far
from companion.printing.order import Order, table_for
from companion.printing.pages import Document

DEDUCTION = game_named("mystery-hand").deduction
SNEAK = "game: mystery-hand\nplayers: Ann, Bob, Cy, Dee\nvariants: sneak\nme: Ann\n"
ELEVEN = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS"
TICK = 'stroke-width="0.38"'


def sheet_for(view, **ways):
    so_far = hand_so_far(view, DEDUCTION.deduce(view, Effort.NORMAL), Marks())
    return Document(Order(view.header, kind="player", **ways), so_far=so_far)


def test_the_plain_sheet_has_the_52_cards_and_nothing_else():
    html = document("mystery-hand", 4, "sneak", kind="player", style="plain").html()
    assert sorted(text_shown(html.partition("<body>")[2]).split()) == sorted([*RANK_LABELS] * 4)


def test_each_player_gets_their_own_style_and_halves_share_a_page():
    pack = document("mystery-hand", 4, own_styles={0: "two-up", 1: "large", 3: "two-up"})
    assert [(page.owners, page.style) for page in pack.pages if page.kind == "player"] == [
        ((1,), "large"),
        ((1,), "large"),
        ((2,), "standard"),
        ((0, 3), "two-up"),
    ]


def test_the_command_takes_a_style_for_a_name_or_a_number(tmp_path, capsys):
    command = ["print", "mystery-hand", "--players", "Ann,Bob,Cy", "-o", str(tmp_path / "pack.html")]
    assert main([*command, "--style-for", "bob=large", "--style-for", "3=large"]) == 0
    assert "6 A4 pages" in capsys.readouterr().out
    for given, cause in (("Zed=large", "a player’s name or number"), ("Bob=huge", "style called “huge”")):
        assert main([*command, "--style-for", given]) == 2
        assert cause in capsys.readouterr().err


@pytest.mark.parametrize("players", ["Jo, Kim, Al, Quin, 10, Bo", "10"])
def test_no_initial_on_deck_heads_card_reads_as_a_rank(players):
    html = Document(Order(*table_for(game_named("deck-head"), players), kind="player")).html()
    marks = re.findall(r'class="frame initial[^>]*>([^<]*)', html)
    assert len(set(marks)) == len(marks) >= 6
    assert {mark.upper() for mark in marks}.isdisjoint({*RANK_LABELS, "T", *BY_CODE})


@pytest.mark.parametrize(
    ("entries", "seen", "proved"),
    [
        (f"Ann holds {ELEVEN} JK\nface up: KD JK", (0, FACE_UP), (0, FACE_UP)),
        ("Ann asks Bob for set 5: JK\nAnn asks Bob for set 6: JK", (1,), (1,)),
        ("Cy asks Bob for set 5: 5", (), (1,)),
        (f"Ann holds {ELEVEN} QS\nCy asks Dee for 2S-5S: 2", (), (3, 3)),
        ("Cy asks Bob for set 5: 4", (), ()),
    ],
)
@pytest.mark.parametrize("layout", ["grid", "columns"])
def test_known_jokers_are_marked(entries, seen, proved, layout):
    view = read_record(SNEAK + entries)
    assert DEDUCTION.seen(view).jokers == seen
    assert DEDUCTION.deduce(view, Effort.NORMAL).jokers == proved
    so_far = hand_so_far(view, None, Marks())
    blank, marked = (
        Document(Order(view.header, kind="player", layout=layout), so_far=each).html(only=0)
        for each in (so_far, type(so_far)(Marks(jokers=proved), entries=so_far.entries))
    )

    def strokes(html):
        return "".join(re.findall(f'{TICK} d="([^"]*)', html)).count("M")

    assert strokes(marked) - strokes(blank) == len(proved)


def test_the_blind_forms_missing_cards_are_written_in():
    hand = " ".join(rank + suit for suit in "SH" for rank in "A23456789TJ")
    view = read_record(
        f"game: mystery-hand\nplayers: Ann, Bob\nvariants: two-blind\nme: Ann\nAnn holds {hand}\n"
        "Ann asks Bob for set K: KS KH"
    )
    sheet = sheet_for(view)
    assert sheet.so_far.known.in_no_hand == (BY_CODE["KD"], BY_CODE["KC"])
    boxes = sheet.html(only=0).partition("The eight missing cards")[2].partition("</svg>")[0]
    assert re.findall(r">(\w+)</text>", boxes) == ["K", "K"]


def test_the_spare_half_of_a_page_is_blank():
    view = read_record(f"{SNEAK}Ann holds {ELEVEN} JK")
    _, mine, spare = sheet_for(view, style="two-up").html(only=0).split('class="half')
    assert mine.count("M") > spare.count("M")
    blank = Document(Order(view.header, kind="player", style="two-up")).html(only=0)
    assert spare == blank.split('class="half')[2]
