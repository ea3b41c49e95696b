"""The studio on a phone, and its sheets as Chromium prints them."""

import pytest
from playwright.sync_api import expect
from support.sheets import (
    FACES_LOADED,
    NAMES,
    SIZES,
    document,
    fonts_in,
    links_in,
    listed,
    margins_of,
    pages_of,
    picture_of,
    sheets_link,
    size_of,
    squeezed,
    text_of,
)

SPILLS = """() => [...document.querySelectorAll('.frame, th, td')].filter((frame) => {
  const range = document.createRange(), box = frame.getBoundingClientRect();
  range.selectNodeContents(frame);
  const used = range.getBoundingClientRect(), oneLine = frame.matches('.line, .initial, .caption');
  return used.right > box.right + 1.5 || (!oneLine && used.bottom > box.bottom + 1.5);
}).map((frame) => frame.textContent.trim().slice(0, 40))"""


@pytest.mark.parametrize("paper", SIZES)
def test_chromium_prints_the_same_pages(server, new_phone, paper):
    phone = new_phone(server)
    rules = {
        "variant": ["sneak", "keep-em-guessing"],
        "option": ["jokers-for-everyone", "declare-after-request"],
    }
    for game, count, query, expected in [
        ("mystery-hand", 8, rules, 9),
        ("mystery-hand", 2, {"variant": "two-blind", "style": "fold"}, 3),
        ("mystery-hand", 4, {"style": "plain-two-up", "style-1": "plain", "style-2": "two-up"}, 4),
        ("mystery-hand", 8, {"style": "large", "kind": "player", "copies": 2}, 4),
        ("deck-head", 10, {"style": "two-up"}, 6),
        ("deck-head", 10, {"kind": "player"}, 1),
        ("deck-head", 10, {"kind": "score"}, 1),
        ("wheelbarrow", 4, {"variant": "betting"}, 7),
    ]:
        phone.visit(sheets_link(game=game, names=listed(count), paper=paper, format="html", **query))
        assert phone.page.evaluate(FACES_LOADED) >= 3
        assert phone.page.evaluate(SPILLS) == []
        pages = pages_of(phone.page.pdf(prefer_css_page_size=True))
        assert [size_of(page) for page in pages] == [pytest.approx(SIZES[paper], abs=0.5)] * expected
        assert squeezed(NAMES[0]) in "".join(map(text_of, pages)) and "printon" not in text_of(pages[0])
        assert [font for font in fonts_in(pages) if not font.startswith("Liberation")] == []
        left, top, right, bottom = margins_of(picture_of(pages[0], 3), 3)
        assert 9 < left < 14 and right > 9 and 11.5 < top < 17 and bottom > 11.5


def test_a_saved_page_carries_its_fonts(server, new_phone, tmp_path):
    (tmp_path / "sheets.html").write_text(document("wheelbarrow", 4).standalone(), "utf-8")
    page = new_phone(server).page
    page.goto((tmp_path / "sheets.html").as_uri())
    assert page.evaluate(FACES_LOADED) == 4


def test_the_code_decodes_when_chromium_prints_it(server, new_phone):
    phone = new_phone(server)
    phone.start(["Ann", "Bob", "Cy", "Dee"])
    table = phone.page.url.split("?")[0].rstrip("/")
    phone.page.goto(f"{table}/pack?format=html&style=two-up")
    page = pages_of(phone.page.pdf(prefer_css_page_size=True))[0]
    assert set(links_in(picture_of(page, 8))) == {f"{table}/join"}


@pytest.mark.parametrize(
    ("choice", "pages", "words"), [("#players-3", 4, "Clues"), ("#game-deck-head", 5, "You may ask")]
)
def test_three_taps_print_a_pack(server, new_phone, choice, pages, words):
    phone = new_phone(server, size=(360, 640), language="en")
    page = phone.page
    page.add_init_script(
        "window.print = () => { document.title = [...document.fonts].map((face) => face.status) }"
    )
    phone.visit("/")
    phone.tap("a[href='/print']")
    page.wait_for_selector("#more")
    page.wait_for_load_state()
    expect(page.locator(".print-by .main")).to_be_in_viewport(ratio=1)
    assert page.evaluate("[...document.images].map((each) => each.naturalWidth)") == [210] * 7
    phone.tap(choice)
    phone.button("Print")
    expect(page).to_have_title("loaded,loaded,loaded,loaded", timeout=20_000)
    expect(page.locator(".page")).to_have_count(pages)
    expect(page.locator(".page").first).to_contain_text(words)
    assert "#" not in page.url


@pytest.mark.parametrize("dark", [False, True])
def test_the_studio_on_a_phone(server, new_phone, dark):
    phone = new_phone(server, dark=dark)
    page, preview = phone.page, phone.page.frame_locator("iframe").locator("body")
    phone.visit("/print")
    phone.check_screen()
    phone.tap("#more > summary")
    expect(preview).to_contain_text("Clues")

    phone.tap("#style-standard")
    phone.tap("#players-2")
    phone.tap("#variant-two-blind")
    expect(preview).to_contain_text("The eight missing cards")
    expect(page.locator("#variant-two-seen")).to_be_disabled()
    page.fill("#names", "Ann, ann")
    expect(page.locator("#names-error")).to_contain_text("Two players are called")
    page.fill("#names", "Ann, <b>Bob</b>, Cy")
    expect(preview).to_contain_text("<b>Bob</b>")
    expect(page.locator("#names")).to_be_focused()
    expect(page.locator("#variant-two-blind")).to_have_count(0)
    phone.button("Previous page")
    expect(preview).to_contain_text("The rules at this table")
    assert preview.evaluate(FACES_LOADED) == 4
    expect(page.locator("iframe")).to_be_in_viewport()

    phone.tap("#game-deck-head")
    page.fill("#amount-timer", "30")
    phone.tap("#kind-rules")
    expect(preview).to_contain_text("Turn timer: 30")
    phone.tap("#paper-a4")
    expect(page.locator("#summary")).to_contain_text("1 A4 page")
    phone.check_screen()

    phone.button("Print")
    page.wait_for_selector(".tools")
    page.wait_for_load_state()
    page.evaluate("window.print = () => { document.title = 'printed' }; 0")
    phone.button("Print")
    expect(page).to_have_title("printed")
    phone.button("Back")
    expect(page.locator("#names")).to_have_value("Ann, <b>Bob</b>, Cy")
    phone.visit("/print")
    expect(page.locator("#paper-a4")).to_be_checked()
