"""Every play screen where room is short: small phones, large text, crowded tables and long names."""

from pprint import pformat

import pytest
from playwright.sync_api import expect
from support.play_screens import hand_with_long_names, names_on_the_keypad, play_screens, sit_down
from support.screens import LANGUAGES, TIGHT, Screen, faults_now, faults_on, out_of_sight, resize

from companion.games import GAME_KEYS, game_named
from companion.wording.languages import languages

NAMES = ["Ann", "Bob", "Cy", "Dee"]
DEALS = {
    "mystery-hand": ["AS 2S 3S 4H 5H 9H KH 2D 7D 8C 9C QC"],
    "deck-head": ["2S", "3H", "9D"],
    "wheelbarrow": ["QH TH 3C", "KS KD 9H 8H 2S"],
}
IN_SIGHT = {"mystery-hand": ["#slots li", ".cell"], "deck-head": [".cell"], "wheelbarrow": [".wb-table"]}
SPOILERS = [
    ("#slots small", "font-size: 10px", "small text"),
    ("#status", "width: 30px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "cut off"),
    ("#echo", "max-height: 6px; overflow: hidden", "cut off"),
    ("#keypad", "min-height: 0; height: 100px", "cut off"),
    ("#cell-TS b", "font-size: 30px", "spills"),
    ("#slots small", "margin-top: -16px", "overlap"),
    ("#menu-button", "margin-left: -30px", "overlap"),
    ("#menu-button", "height: 40px", "small target"),
    (".grid", "width: 500px", "scrolls sideways"),
]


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
        expect(phone.page.locator('#keypad [data-key="KC"]')).to_be_in_viewport(ratio=1)
    for cards in DEALS[game]:
        phone.cards(cards)
        if game != "deck-head":
            phone.key("Save")
        phone.settled()
    assert out_of_sight(phone, *IN_SIGHT[game], "#keypad .key") == {}
    for size in sizes:
        phone.page.set_viewport_size(size)
        assert bottom(phone, ".wb-table" if game == "wheelbarrow" else "#cell-KC") <= bottom(phone, "#stage")


@pytest.mark.parametrize("game", GAME_KEYS)
def test_every_screen_can_be_read_and_tapped(server, new_phone, game):
    """In German, which has the longest words. The tests that play whole hands check the English."""
    phone, found = new_phone(server, size=(360, 640), language="de"), {}

    def names_differ(_):
        names = names_on_the_keypad(phone)
        assert len(set(names)) == len(names)

    for name, screens in play_screens(phone, game_named(game)):
        found[name] = faults_on(phone, screens, names_differ)
    assert not any(found.values()), pformat(
        {name: faults for name, faults in found.items() if faults}, width=200
    )


def test_the_checker_finds_each_kind_of_fault(server, new_phone):
    phone = new_phone(server)
    phone.start(NAMES)
    phone.key("Later")
    page = phone.page
    assert faults_now(page) == []
    for selector, style, fault in SPOILERS:
        spoilt = page.locator(selector)
        spoilt.evaluate("(element, style) => (element.style.cssText = style)", style)
        assert fault in {each.split(":")[0] for each in faults_now(page)}, style
        spoilt.evaluate("(element) => (element.style.cssText = '')")
    page.locator(".grid").evaluate("(grid) => (grid.style.minHeight = '400px')")
    assert list(out_of_sight(phone, "#cell-AS", "#cell-KC", "#none").values()) == [["#cell-KC", "#none"]] * 3
    page.locator(".grid").evaluate("(grid) => (grid.style.cssText = '')")
    resize(phone, Screen(812, 360, notch=44))
    assert faults_now(page, notch=44) == []
    page.locator("main").evaluate("(element) => (element.style.padding = 0)")
    assert any(each.startswith("cut off: “A”") for each in faults_now(page, notch=44))


@pytest.mark.parametrize("players", [4, 8])
def test_the_grid_and_each_players_key_keep_their_places(server, new_phone, players):
    phone = new_phone(server, dark=True)
    phone.start([f"Chris {seat}" for seat in range(players)], me=1)

    def places(selector):
        return phone.page.locator(selector).evaluate_all(
            "all => all.map((each) => each.getBoundingClientRect().toJSON())"
        )

    phone.key("Later")
    keypad, lefts = places("#keypad"), [box["left"] for box in places(".players .key")]
    for taps in (["P3"], ["♦", "4–7"], ["1"], ["Everyone", "4 of a kind"], ["K"], ["The rest had none"]):
        phone.key(*taps)
        phone.settled()
        assert places("#keypad") == keypad
    phone.key("For one card", "♠", "Q")
    assert [box["left"] for box in places(".players .key")] == lefts and len(lefts) == players
    phone.check_screen()


def test_ten_long_names_can_all_be_given_the_turn(server, new_phone):
    phone = new_phone(server)
    phone.start([f"{letter}. Montgomery-Fotheringa" for letter in "ABCDEFGHIJ"], game="deck-head")
    phone.key("Later")
    phone.tap("#actor")
    expect(phone.page.locator(phone.selector("P10"))).to_be_in_viewport(ratio=1)
    phone.check_screen()
    phone.key("P1")
    phone.key("Same suit", "P2")
    expect(phone.page.locator("#keypad .hint")).to_have_text("Anyone not named may answer.")


@pytest.mark.parametrize("language", languages())
def test_the_pages_around_a_hand_fit_at_large_text(server, new_phone, language):
    phone, found = new_phone(server, language=language), {}
    pages = [path + game for game in GAME_KEYS for path in ("/rules/", "/new?game=", "/print?game=")]
    for path in (*pages, "/practice", "/check"):
        phone.visit(path)
        if path == "/check":
            phone.tap('[name=players][value="8"]')
            phone.page.wait_for_selector("#keypad .prompt")
        found[path] = faults_on(phone, [Screen(360, 640, 150)])
    assert {path: faults for path, faults in found.items() if faults} == {}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_correction_fits_with_eight_long_names(server, new_phone, language):
    phone = new_phone(server, language=language)
    sit_down(phone, hand_with_long_names(game_named("mystery-hand")).first(12))
    assert out_of_sight(phone, *IN_SIGHT["mystery-hand"], "#keypad .key") == {}
    phone.tab("log")
    phone.tap(".log .entry")
    phone.tap("#drawer [data-reopen]")
    phone.page.wait_for_selector(".mending")
    assert faults_on(phone, TIGHT) == {}
