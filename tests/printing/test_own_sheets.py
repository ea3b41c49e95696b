"""A style for each player, and what "My sheet so far" fills in."""

import re

import pytest
from support.sheets import document, text_shown, with_signs

from companion.cards import BY_CODE, DECK, RANK_LABELS, code
from companion.cli import main
from companion.games import game_named
from companion.games.knowledge import FACE_UP, Effort
from companion.games.records import read_record
from companion.printing.drawing import RED
from companion.printing.hand_so_far import HandSoFar, Marks, hand_so_far
from companion.printing.order import Order, table_for
from companion.printing.pages import Document

DEDUCTION = game_named("mystery-hand").deduction
SNEAK = "game: mystery-hand\nplayers: Ann, Bob, Cy, Dee\nvariants: sneak\nme: Ann\n"
ELEVEN = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS"
TICK = 'stroke-width="0.38"'


def sheet_for(view, **ways):
    so_far = hand_so_far(view, DEDUCTION.deduce(view, Effort.NORMAL), Marks())
    return Document(Order(view.header, kind="player", **ways), so_far=so_far)


@pytest.mark.parametrize("style", ["plain", "plain-two-up"])
def test_the_family_sheet_has_each_card_once_and_a_place_for_its_holder(style):
    html = document("mystery-hand", 4, kind="player", style=style).html()
    cards = max(re.findall("<svg .*?</svg>", html), key=len)
    assert text_shown(cards).split() == [*RANK_LABELS] * 4
    assert cards.count("<rect") == 2 * 52


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize(
    ("players", "variants", "style"),
    [("Ann, Dee, Jo", [], "standard"), ("Sam, Kim", ["two-blind"], "large"), ("Bob, Di, Al", [], "plain")],
)
def test_the_examples_have_suit_signs_and_read_back_as_a_record(players, variants, style, named):
    header, _ = table_for(game_named("mystery-hand"), players, variants)
    html = with_signs(Document(Order(header, named, "player", style)).html())
    examples = re.findall("(?:<code>|For example: )([^<]* [^<]*?)\\.? ?<", html)
    assert len(examples) == (1 if style == "plain" else 4)
    assert not re.search(r"\b[2-9AJQKT][SHDC]\b", " ".join(examples))
    top = f"game: mystery-hand\nplayers: {players}\nme: {header.players[0]}\nvariants: {','.join(variants)}\n"
    read = [read_record(top + example).entries for example in examples]
    first = (
        "{1} has 2 of 4D-7D"
        if style == "plain"
        else "{1} asks {2} for 4D-7D: " + ("4D 6D" if variants else "2")
    )
    assert read[0] == read_record(top + first.format(None, *header.players)).entries
    assert all(len(entries) == 1 for entries in read)


def test_a_name_or_an_initial_comes_before_a_blank_sheets_mark():
    top = "game: mystery-hand\nplayers: P2, Bob, Cy\n"
    assert read_record(top + "P2 seeks KS: P3").entries == read_record(top + '"P2" seeks KS: Cy').entries


@pytest.mark.parametrize(
    ("game", "players"), [("mystery-hand", "Al,Jo,Di,Cy,Sam,Hal,Kim,Quin"), ("wheelbarrow", "Al,Jo,Kim,Quin")]
)
def test_no_players_mark_reads_as_a_rank_or_a_suit(game, players):
    header, _ = table_for(game_named(game), players)
    for named in (True, False):
        marks = re.findall(
            r'class="frame initial[^>]*>([^<]*)', Document(Order(header, named, "player")).html()
        )
        assert len(set(marks)) == len(header.players)
        assert {mark.upper() for mark in marks}.isdisjoint({*RANK_LABELS, *"SHDC", *BY_CODE})


@pytest.mark.parametrize(
    ("game", "count", "ways"),
    [
        ("mystery-hand", 4, {}),
        ("mystery-hand", 8, {}),
        ("mystery-hand", 8, {"layout": "grid"}),
        ("mystery-hand", 4, {"style": "plain"}),
        ("wheelbarrow", 4, {}),
    ],
)
def test_my_sheet_so_far_keeps_my_marks_of_who_lacks_a_card(game, count, ways):
    order = Order(*table_for(game_named(game), str(count)), "player", **ways)
    blank, marked = (
        Document(order, so_far=HandSoFar(pencil=Marks(lacks=frozenset(lacks)))).html()
        for lacks in ([], [(1, BY_CODE["7H"])])
    )
    crosses = "".join(re.findall('stroke="#888" stroke-width="0.55" d="([^"]*)', marked)).count("M") / 2
    struck_initials = max(0, marked.count(">P2<") - blank.count(">P2<"))
    assert crosses + struck_initials == 1


def test_red_is_for_hearts_and_diamonds_and_never_for_the_sheet_to_photograph(tmp_path):
    def printed(*options):
        command = ["print", "mystery-hand", "--sheet", "player", "-o", str(tmp_path / "sheet.html")]
        assert main([*command, *options]) == 0
        return (tmp_path / "sheet.html").read_text("utf-8")

    red = printed("--style", "plain", "--red")
    cards = max(re.findall("<svg .*?</svg>", red), key=len)
    assert RED in re.search("For example.*?</p>", red)[0]
    inks = re.findall('<text [^>]*fill="([^"]*)', cards)
    assert [ink == RED for ink in inks] == [code(card)[1] in "HD" for card in DECK]
    assert RED not in printed("--style", "plain") + printed("--style", "scan", "--red")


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
