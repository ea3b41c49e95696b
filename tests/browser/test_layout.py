"""The play screen where room is short: small phones, crowded tables and long names."""

import pytest
from playwright.sync_api import expect
from support.phone import CUT_OFF, SMALL_TARGETS

NAMES = ["Ann", "Bob", "Cy", "Dee"]
DEALS = {
    "mystery-hand": ["AS 2S 3S 4H 5H 9H KH 2D 7D 8C 9C QC"],
    "deck-head": ["2S", "3H", "9D"],
    "wheelbarrow": ["QH TH 3C", "KS KD 9H 8H 2S"],
}
RESIZE_TEXT = """(size) => {
  document.documentElement.style.fontSize = `${size}%`;
  dispatchEvent(new Event("resize"));
}"""


def bottom(phone, selector):
    box = phone.page.locator(selector).bounding_box()
    return box["y"] + box["height"]


@pytest.mark.parametrize("game", DEALS)
def test_the_whole_deck_and_then_the_whole_grid_are_in_sight(server, new_phone, game):
    phone = new_phone(server)
    phone.start(NAMES, game=game)
    sizes = [{"width": 360, "height": 620}, {"width": 740, "height": 360}]
    for size in sizes:
        phone.page.set_viewport_size(size)
        expect(phone.page.locator('#keypad [data-card="KC"]')).to_be_in_viewport(ratio=1)
    for cards in DEALS[game]:
        phone.cards(cards)
        if game == "mystery-hand":
            phone.key("Save")
        phone.settled()
    for size in sizes:
        phone.page.set_viewport_size(size)
        assert bottom(phone, ".wb-table" if game == "wheelbarrow" else "#cell-KC") <= bottom(phone, "#stage")


ALIKE = [
    "Christopher",
    "Christine",
    "Christina",
    "Megan",
    "Grandpa Joe",
    "Grandma Josephine",
    "Wilhelmina",
    "Max",
]


@pytest.mark.parametrize(("players", "dark"), [(4, False), (8, True)])
def test_no_key_is_cut_off_and_every_player_keeps_a_place_and_a_name(server, new_phone, players, dark):
    phone = new_phone(server, dark=dark)
    phone.start(ALIKE[:players], me=1)
    page = phone.page
    for taps in ([], ["Later"], ["♦"], ["4–7"], ["P3 1", "Everyone Set"], ["K"], ["Save", "Seek", "♠", "K"]):
        phone.press(*taps)
        phone.settled()
        for width, height, text in ((740, 360, 100), (740, 360, 150), (360, 640, 150), (360, 640, 100)):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(RESIZE_TEXT, text)
            assert page.evaluate(CUT_OFF) == []
            assert page.evaluate(SMALL_TARGETS) == []
            names = page.locator(".by-seat [data-name]").all_inner_texts()
            assert len(set(names)) == len(names) in (0, players)
        if names:
            lefts = page.locator(".by-seat > div").evaluate_all("all => all.map((each) => each.offsetLeft)")
            assert lefts == [4 + 352 * seat // players for seat in range(players)]
    phone.check_screen()


def test_ten_long_names_can_all_be_given_the_turn(server, new_phone):
    phone = new_phone(server)
    phone.start([f"{letter}. Montgomery-Fotheringa" for letter in "ABCDEFGHIJ"], game="deck-head")
    phone.key("Later")
    expect(phone.page.locator('[data-actor="P10"]')).to_be_in_viewport(ratio=1)
    phone.check_screen()
    phone.key("Same suit", "P2")
    expect(phone.page.locator("#keypad .hint")).to_have_text("Anyone not named may answer.")
