"""Every kind of sheet, laid out by WeasyPrint and read back from the PDF."""

import re
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from PIL import ImageChops
from support import POSITIONS
from support.sheets import (
    LINK,
    NAMES,
    SIZES,
    document,
    fonts_in,
    links_in,
    margins_of,
    overflows,
    pages_of,
    picture_of,
    size_of,
    squeezed,
    text_of,
)

from companion import resource_folder
from companion.cards import DECK, JOKER, code
from companion.errors import Refused
from companion.games import GAME_KEYS, game_named
from companion.games.knowledge import Effort
from companion.games.records import read_record, view_of
from companion.notation import read_names
from companion.notation.names import initials
from companion.printing import pdf_worker
from companion.printing.grids import SMALLEST_CELL, Grids
from companion.printing.hand_so_far import HandSoFar, Marks, hand_so_far
from companion.printing.lettering import width_of, wrapped
from companion.printing.order import MAX_COPIES, Order, kit_of, table_for
from companion.printing.pages import Document, stylesheet
from companion.wording import say
from companion.wording.languages import languages

MYSTERY, HEAD, BARROW = GAME_KEYS
HOUSE_RULES = "jokers-for-everyone declare-after-request extra-turn-only-for-everyone"

# A table, how to print it, the number of pages, and words that must be on them in English.
EVERY_SHEET = [
    ((MYSTERY, 8, "sneak keep-em-guessing", HOUSE_RULES), {}, 9, ["asker or mystery", "6 cards each"]),
    ((MYSTERY, 4, "sneak"), {"kind": "player"}, 1, ["Joker 2", "The mystery hand", "holds it", "51"]),
    ((MYSTERY, 2, "two-blind"), {"kind": "player"}, 1, ["The eight missing cards", "Their mystery hand"]),
    ((MYSTERY, 2, "two-seen"), {"kind": "player", "style": "fold"}, 1, ["My mystery hand", "fold back here"]),
    ((MYSTERY, 7, "sneak"), {"style": "two-up"}, 5, ["cut here"]),
    ((MYSTERY, 8), {"kind": "player", "style": "large"}, 2, ["MF asks Z for 4"]),
    ((MYSTERY, 4), {"kind": "player", "style": "plain"}, 1, ["Clues", "Ask for one card", "four of a kind"]),
    ((MYSTERY, 3), {"style": "plain-two-up", "own_styles": {2: "two-up"}}, 3, ["cut here"]),
    ((MYSTERY, 8, "sneak keep-em-guessing"), {"kind": "player", "style": "scan"}, 1, ["a wrong row"]),
    ((MYSTERY, 3, "no-memory-sheet"), {}, 2, ["The evening’s score", "No Memory Sheet"]),
    ((HEAD, 10, "", "numbers timer-30"), {"kind": "rules"}, 1, ["Turn timer: 30", "up to 8 players"]),
    ((HEAD, 5, "", "separate-decks"), {}, 6, ["their own deck", "may be yours too"]),
    ((HEAD, 10), {"kind": "player"}, 1, ["Hand 6", "I can see", "between"]),
    ((HEAD, 3), {"style": "two-up"}, 3, ["just one player"]),
    ((HEAD, 8), {"kind": "player", "style": "large"}, 1, ["Hand 2"]),
    ((HEAD, 10), {"kind": "score"}, 1, ["Winning card", "Total"]),
    ((BARROW, 4, "betting", "ante-5 bet-before-reveal"), {}, 7, ["Full house", "before the myst", "50 mm"]),
    ((BARROW, 2, "", "stake-2"), {"kind": "player", "style": "two-up"}, 1, ["Puncture", "Bet 4"]),
    ((BARROW, 3), {"kind": "player", "style": "large"}, 2, ["Straight flush"]),
    ((BARROW, 4), {"kind": "score"}, 1, ["Pot"]),
]  # fmt: skip


def printed(sheets: Document) -> list:
    laid_out = pdf_worker.lay_out(sheets.html(), stylesheet(sheets.order.paper))
    assert overflows(laid_out) == []
    pages = pages_of(laid_out.write_pdf())
    assert len(pages) == len(sheets.pages)
    assert [font for font in fonts_in(pages) if not font.startswith("Sheet-")] == []
    return pages


def seated(sheets: Document, seat: int) -> Document:
    return replace(sheets, order=replace(sheets.order, header=replace(sheets.order.header, me=seat)))


# Both papers have the same frames across, so the translations, which are longer, get the shorter one.
@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(
    ("language", "paper"), [(each, "a4" if each == "en" else "letter") for each in languages()]
)
@pytest.mark.parametrize(("table", "ways", "count", "words"), EVERY_SHEET, ids=str)
def test_a_sheet_fits_its_paper_and_says_what_it_should(table, ways, count, words, language, paper):
    sheets = seated(document(*table, paper=paper, language=languages()[language], **ways), 1)
    pages = printed(sheets)
    assert len(pages) == count
    text = "".join(map(text_of, pages))
    if language == "en":
        assert [word for word in words if squeezed(word) not in text] == []
    for page, plan in zip(pages, sheets.pages, strict=True):
        assert size_of(page) == pytest.approx(SIZES[paper], abs=0.1)
        for owner in {*plan.owners} - {None}:
            assert plan.part or squeezed(NAMES[owner]) in text_of(page)
    for plan, page in {
        (p.kind, p.part, p.style): (p, page) for p, page in zip(sheets.pages, pages, strict=True)
    }.values():
        picture = picture_of(page)
        left, top, right, bottom = margins_of(picture)
        assert min(left, right) >= 9.5 and min(top, bottom) >= 12
        red, green, _ = picture.convert("RGB").split()
        assert ImageChops.difference(red, green).getbbox() is None
        if plan.part == 0 and plan.kind != "mat" and plan.style != "scan":
            assert set(links_in(picture)) == {LINK}


def test_the_list_above_has_every_kind_and_style():
    for game in GAME_KEYS:
        made = [document(*table, **ways) for table, ways, _, _ in EVERY_SHEET if table[0] == game]
        assert {sheets.order.style for sheets in made} == set(kit_of(game).styles)
        assert {page.kind for sheets in made for page in sheets.pages} == set(kit_of(game).kinds) - {"pack"}


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<div class="frame line x0 y0 w10 h5">Too long for ten millimetres</div>', "out of its frame"),
        ('<div class="frame x0 y0 w10 h5">Too many words for one line</div>', "out of its frame"),
        ('<div class="frame x185 y0 w10 h5"></div>', "off the page"),
        ('<div class="frame x0 y0 w10 h5"></div><div class="frame x5 y3 w10 h5"></div>', "overlap"),
    ],
)
def test_the_overflow_check_notices(html, fault):
    found = overflows(pdf_worker.lay_out(f'<div class="page">{html}</div>', stylesheet("a4")))
    assert [each.split(":")[0] for each in found] == [fault]


@pytest.mark.usefixtures("pango")
def test_drawing_a_figure_once_changes_nothing_on_the_page():
    from weasyprint import CSS, HTML

    html = document(MYSTERY, 5, layout="columns", style="two-up").html(only=1)
    plain = HTML(string=html).write_pdf(
        stylesheets=[CSS(string=stylesheet("a4"))], font_config=pdf_worker._fonts()
    )
    quick = pdf_worker.lay_out(html, stylesheet("a4")).write_pdf()
    difference = ImageChops.difference(
        *(picture_of(pages_of(pdf)[0], 3).convert("L") for pdf in (plain, quick))
    )
    assert sum(difference.histogram()[100:]) < 50


@pytest.mark.usefixtures("pango")
def test_a_sheet_cannot_fetch_a_file(tmp_path):
    (tmp_path / "secret.css").write_text("p::after { content: 'secret' }")
    html = f'<link rel="stylesheet" href="{(tmp_path / "secret.css").as_uri()}"><p>plain</p>'
    assert text_of(pages_of(pdf_worker.lay_out(html, "").write_pdf())[0]) == "plain"


def shapes(markup: object, tag: str) -> list[ElementTree.Element]:
    drawings = re.findall("<svg .*?</svg>", str(markup), re.DOTALL)
    return [shape for svg in drawings for shape in ElementTree.fromstring(svg).iterfind(f"{{*}}{tag}")]


@pytest.mark.parametrize("paper", SIZES)
def test_poker_cards_fit_on_the_mat_without_touching(paper):
    sheets, places = document(BARROW, 4, kind="mat", paper=paper), set()
    for tile in (0, 1):
        for rect in shapes(sheets.html(only=tile), "rect"):
            x, y, w, h = (float(rect.get(side)) for side in ("x", "y", "width", "height"))
            if w >= 63:
                assert h >= 88 and y >= 0 and y + h <= {"a4": 271, "letter": 254}[paper]
                places.add((round(x + tile * 189.6, 1), y, w, h))
    assert len(places) == 6
    for one in places:
        assert one[0] >= 0 and one[0] + one[2] <= 380
        assert all(abs(one[0] - x) >= w or abs(one[1] - y) >= h for x, y, w, h in places - {one})


@pytest.mark.parametrize(
    "style", [style for style in kit_of(MYSTERY).styles if not style.startswith(("plain", "scan"))]
)
@pytest.mark.parametrize("count", [3, 4, 5, 8])
def test_cells_are_big_enough_for_a_pencil(count, style):
    html = document(MYSTERY, count, "sneak", kind="player", style=style, paper="letter").html(only=0)
    grid = max(re.findall("<svg .*?</svg>", html, re.DOTALL), key=lambda svg: svg.count("C"))
    ends = re.findall(r"M([\d.]+) ([\d.]+)L([\d.]+) ([\d.]+)", grid)
    for lines in (
        {float(x) for x, _, x2, _ in ends if x == x2},
        {float(y) for _, y, _, y2 in ends if y == y2},
    ):
        ordered = sorted(lines)
        assert len(ordered) > 6
        assert min(b - a for a, b in pairwise(ordered)) >= SMALLEST_CELL


def test_the_grid_has_runs_across_sets_down_and_the_ace_at_both_ends():
    rows: dict[str, list[str]] = {}
    for label in shapes(Grids("AB", None).by_suit(190, 100).__html__(), "text"):
        if label.get("font-weight"):
            rows.setdefault(label.get("y"), []).append(label.text)
    assert [" ".join(row) for row in rows.values()] == ["A 2 3 4 5 6 7 8 9 10 J Q K A"] * 4


@pytest.mark.parametrize(
    ("table", "absent"),
    [
        ((MYSTERY, 4), ["Joker", "asker or mystery", "missing cards"]),
        ((MYSTERY, 4, "no-exact-card"), ["seeks", "Ask for one card", "for a card of your own"]),
        ((MYSTERY, 2, "two-chosen"), ["everyone", "Going again", "missing cards"]),
        ((HEAD, 3), ["between", "Sums"]),
    ],
)
def test_a_sheet_leaves_out_what_the_table_does_not_play(table, absent):
    html = document(*table).html() + document(*table, style=next(iter(kit_of(table[0]).styles))).html()
    assert [word for word in absent if word in html] == []


@pytest.mark.parametrize("game", GAME_KEYS)
def test_templates_name_only_real_variants_and_options(game):
    source = "".join(path.read_text("utf-8") for path in (resource_folder("printables") / game).iterdir())
    named = re.findall(r'"([a-z-]+)" (?:not )?in header\.(variants|options)', source)
    assert named
    for key, kind in named:
        assert key in [choice.key for choice in getattr(game_named(game), kind)]


@pytest.mark.parametrize("game", GAME_KEYS)
def test_a_blank_pack_has_no_names_and_no_code(game):
    html = Document(Order(*table_for(game_named(game), "3"))).html()
    assert "<bdi>P1" not in html and "QR code" not in html and 'style="' not in html
    assert html.count(">Name<") == 3


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize("name", ["secrets/5p-0", "secrets/4p-0", "deck-head/5p-0-10"])
def test_my_sheet_so_far_marks_just_what_is_proved(name):
    record = read_record((POSITIONS / f"{name}.txt").read_bytes())
    view = view_of(record, record.header.me)
    knowledge = game_named(view.header.game).deduction.deduce(view, Effort.POSSIBLE)
    so_far = hand_so_far(view, knowledge, Marks())
    assert so_far.known.ruled_out == set(DECK) - set(knowledge.mystery)
    assert all(knowledge.players[seat][card] == 1 for card, seat in so_far.known.holders.items())
    assert all(card not in knowledge.players[seat] for seat, card in so_far.known.lacks)
    sheet, log = printed(Document(Order(view.header, kind="player"), so_far=so_far))
    assert squeezed(view.header.players[view.header.me]) in text_of(sheet)
    assert len(so_far.entries) == len(view.lines)
    assert all(squeezed(say(entry)) in text_of(log) for entry in so_far.entries)


@pytest.mark.parametrize("figure", ["by_suit", "by_player"])
def test_a_tick_lands_under_its_card_and_player(figure):
    so_far = HandSoFar(Marks(holders={13 + 6: 2}))
    svg = getattr(Grids("WXYZ", None, so_far), figure)(190, 100).__html__()
    (tick,) = (path.get("d") for path in shapes(svg, "path") if path.get("stroke-width") == "0.38")
    x, y = map(float, re.match(r"M([\d.]+) ([\d.]+)", tick).groups())
    labels = [(each.text, float(each.get("x")), float(each.get("y"))) for each in shapes(svg, "text")]
    _, seven_x, seven_y = [label for label in labels if label[0] == "7"][1]
    if figure == "by_suit":
        assert -7 < x - seven_x < 0 and 12 < y - seven_y < 20
    else:
        _, column, _ = [label for label in labels if label[0] == "Y"][1]
        assert abs(y - seven_y) < 2 and abs(x - column) < 2


def test_a_card_that_may_have_gone_to_the_centre_gets_a_query():
    entries = (
        "Ann holds QH TH 9H\nwheelbarrow: KS KD 8H 4C 2S\nBob swaps 5D for KS\nBob swaps for the mystery"
    )
    view = read_record(f"game: wheelbarrow\nplayers: Ann, Bob\nme: Ann\n{entries}")
    deduction = game_named(BARROW).deduction
    for knowledge, queries in ((deduction.deduce(view, Effort.NORMAL), 1), (deduction.seen(view), 0)):
        so_far = hand_so_far(view, knowledge, Marks())
        assert Document(Order(view.header, kind="player"), so_far=so_far).html().count(">B?<") == queries


@pytest.mark.parametrize("name", ["secrets/4p-0", "secrets/8p-0"])
def test_a_notebook_sheet_claims_nothing_that_is_not_proved(name):
    record = read_record((POSITIONS / f"{name}.txt").read_bytes())
    view, deduction = view_of(record, record.header.me), game_named(MYSTERY).deduction
    proved, seen = (
        deduction.deduce(view, Effort.POSSIBLE),
        hand_so_far(view, deduction.seen(view), Marks()).known,
    )
    assert seen.holders and seen.ruled_out.isdisjoint(proved.mystery)
    assert [place for place in seen.lacks if place[1] in proved.players[place[0]]] == []


@pytest.mark.usefixtures("pango")
def test_a_long_log_of_long_names_runs_on_over_pages():
    hand = " ".join(code(card) for card in range(0, JOKER, 2))
    so_far = HandSoFar(entries=(f"{NAMES[3]} asks {NAMES[0]} for {hand}",) * 30)
    sheets = replace(document(MYSTERY, 8, kind="player", paper="letter"), so_far=so_far)
    pages = printed(sheets)
    assert len(pages) == 3
    assert "".join(map(text_of, pages[1:])).count("maximiliana") == 30


def test_wrapping_loses_nothing():
    text = "W" * 60 + " asks everyone for set 5: 王小明 1, Zoë 2"
    lines = wrapped(text, 40, 8)
    assert squeezed("".join(lines)) == squeezed(text)
    assert max(width_of(line, 8) for line in lines) <= 40


@pytest.mark.parametrize(
    ("names", "marks"),
    [
        (["Ann", "bob", "Émile"], "A B É"),
        (["Ann", "Andy", "Ann B"], "An Ay AB"),
        (["Theo", "Tom"], "Te To"),
        (["<i>", "🙂", "Bob"], "I1 B1 Bo"),
        (["王小明", "王大同"], "王1 王2"),
    ],
)
def test_initials_tell_players_apart_and_never_read_as_cards(names, marks):
    assert " ".join(initials(names)) == marks


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Ann,Bob , Cy,", ("Ann", "Bob", "Cy")),
        ('"Smith, J"\r\n\nBob\n', ("Smith, J", "Bob")),
        ('"Smith, J", “Bob”, "Q" & A', ("Smith, J", "Bob", "Q", "A")),
    ],
)
def test_names_as_people_type_them(typed, names):
    assert read_names(typed) == names


@pytest.mark.parametrize(
    ("players", "ways", "cause"),
    [
        ("9", {}, "2 to 8 players, not 9"),
        ("Ann", {}, "not 1"),
        ("Ann,,Bob", {}, "needs a name"),
        ("Ann,ann", {}, "Two players are called"),
        ("Ann," + "x" * 25, {}, "at most 24 characters"),
        ("a," * 9999, {}, "at most 1,000 characters"),
        ("4", {"copies": MAX_COPIES + 1}, "from 1 to 20"),
        ("4", {"copies": 0}, "from 1 to 20"),
        ("8", {"copies": 7}, "63 pages"),
        ("4", {"kind": "mat"}, "no Mystery Hand sheet called “mat”"),
        ("4", {"paper": "a3"}, "a4, letter"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_order_is_refused_with_its_cause(players, ways, cause):
    with pytest.raises(Refused, match=cause):
        Document(Order(*table_for(game_named(MYSTERY), players), **ways))
