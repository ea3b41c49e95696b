"""The keypad under a careless thumb: double taps, wrong cards, no Wi-Fi and the browser's Back."""

from playwright.sync_api import expect
from support.any_game import between_computers
from support.keypad_walk import Walk
from support.mystery_games import table
from support.mystery_taps import taps_for

from companion.games.keypad import Keypad, Start, Step
from companion.games.mystery_hand.entries import Ask
from companion.games.records import view_of

NAMES = ["Ann", "Bob", "Cy", "Dee"]
HAND = "AS 2S 3S 4H 5H 9H KH 2D 7D 6C 9C QC"


def seated(phone):
    phone.start(NAMES)
    phone.cards(HAND)
    phone.key("Save")
    phone.settled()
    return phone


def whose_turn(phone):
    return phone.page.locator("[data-actor][aria-pressed=true]").get_attribute("data-actor")


def test_a_double_tap_is_one_tap_and_quick_taps_on_different_keys_all_count(server, new_phone):
    phone = new_phone(server)
    phone.start(NAMES)
    phone.tap_quickly(*(phone.selector(card) for card in ("AS", "AS", "2S", "3S", "4S")))
    assert phone.page.locator("#keypad [aria-pressed=true]").count() == 4
    phone.key("Later")
    phone.actor("P2")
    for label, step in (("♦", "run"), ("4–7", "whom"), ("P3 1", "turn")):
        phone.tap_quickly(*[phone.selector(label)] * 2)
        assert phone.step == step
    phone.settled()
    assert phone.text("#echo .sentence").startswith("Bob asked Cy")
    phone.press("Declare", "2C", "5D", "9H")
    phone.tap_quickly(*[phone.selector("KC")] * 2)
    assert phone.step == "verdict"


def test_a_card_entered_as_mine_can_be_shown_to_me_and_leads_to_the_repair(server, new_phone):
    phone = seated(new_phone(server))
    phone.press("♣", "5–8", "P2 2", "7C", "6C")
    phone.tap("#conflict .repair:has-text('was really 5♣')")
    phone.settled()
    expect(phone.page.locator("#conflict")).to_have_count(0)
    assert "5C" in phone.grid("mine")
    assert [phone.text(f"#cell-{card} small") for card in ("6C", "7C")] == ["Bo", "Bo"]


def test_a_whole_hand_offline_from_entering_my_cards(server, new_phone):
    phone = new_phone(server)
    phone.start(NAMES)
    phone.context.set_offline(True)
    phone.cards(HAND)
    phone.press("Save", "Set", "8", "P2 0")
    phone.press("Set", "8", "P3 4")
    assert whose_turn(phone) == "P2"
    phone.press("Set", "2", "P1 Show 2S 2D")
    phone.press("Declare", "3C", "5D", "TH", "KD", "Wrong")
    assert (whose_turn(phone), phone.page.locator("[data-actor]").count()) == ("P4", 3)
    phone.tap("#undo")
    assert (whose_turn(phone), phone.page.locator("[data-actor]").count()) == ("P3", 4)
    phone.press("Declare", "3C", "5D", "TH", "KS", "Wrong", "Everyone Set", "9", "P2 1")
    phone.press("Seek", "♠", "K", "Nobody", "Seek", "♠", "Q", "P4")
    assert whose_turn(phone) == "P4"
    phone.press("Declare", "3C", "5D", "TH", "JS", "Right")
    assert phone.step == "ended"
    phone.context.set_offline(False)
    phone.settled()
    assert phone.text("#status") == "Dee wins."
    expect(phone.page.locator("#refused")).to_be_empty()


def test_the_browser_and_the_tests_walk_agree_on_the_operations(server, new_phone):
    values = {"ring": "P1 P3 P4", "actor": "P4", "bets": "P1 2 P4 10", "note": "{count ring}"}
    filled = {
        "{without ring actor}|{among ring bets}|{first ring}|{count ring JK}": "P1 P3|P1 P4|P1|4",
        "{after ring actor}|{after ring P1}|{after unset actor}|{swap ring P3 P2}": "P1|P3||P1 P2 P4",
        "{sum bets 5}|{minus 3 bets}|{get bets actor}|{get bets P3}": "17|-9|10|",
        "{put bets P1 7}|{put unset actor 1}|{note}": "P1 7 P4 10|P4 1|{count ring}",
        "{at ring 2}|{at ring 4}|{round ring P3}|{round ring P2}": "P3||P4 P1|P1 P3 P4",
        "{whose bets 10}|{drop bets P1}|{drop bets 10}|{put unset ring 0}": "P4|P4 10|P1 2|P1 0 P3 0 P4 0",
        "{minus {get bets actor} {get bets P1}}|{put bets P3 unset}|{first {note}}": "8|P1 2 P4 10|{count",
    }
    phone = new_phone(server)
    phone.start(NAMES)
    walk = Walk(Keypad({"turn": Step("", ())}, Start("turn", values), "turn", ()))
    for text, wanted in filled.items():
        assert phone.page.evaluate("(given) => Walk.fill(...given)", [text, values]) == wanted
        assert walk.fill(text) == wanted


def test_a_seeded_hand_takes_four_taps_a_turn(server, new_phone):
    whole = view_of(between_computers(table("4"), 0, 200), 0)
    phone = new_phone(server, size=(360, 640))
    phone.start(NAMES)
    counts = []
    for index, entry in enumerate(whole.entries):
        before = phone.taps
        phone.press(*taps_for(entry, whole.first(index)))
        counts.append(phone.taps - before)
        if isinstance(entry, Ask) and 0 not in (entry.seat, entry.asked):
            assert counts[-1] == 3
    phone.settled()
    assert "win" in phone.text("#status") and not phone.text("#refused")
    assert sum(counts[1:]) <= 4 * len(counts[1:])


def test_back_closes_a_drawer_then_steps_back_then_skips_the_set_up_form(server, new_phone):
    phone = seated(new_phone(server))
    page, keypad = phone.page, phone.page.locator("#keypad")

    def back():
        page.wait_for_function("() => history.state?.playing")
        page.evaluate("history.back()")

    phone.press("♦", "4–7")
    phone.tap("#cell-KS")
    page.wait_for_selector("#drawer[open]")
    back()
    expect(page.locator("#drawer")).to_be_hidden()
    for step in ("run", "turn"):
        back()
        expect(keypad).to_have_attribute("data-step", step)
    back()
    page.wait_for_url(server + "/")


def test_the_grid_leads_to_a_request_and_to_a_declaration(server, new_phone):
    phone = seated(new_phone(server))
    phone.tap("#fold")
    assert phone.page.locator("#keypad").bounding_box()["height"] < 60
    phone.tap("#cell-KS")
    phone.button("Ask about this card")
    phone.press("Seek", "Nobody")
    for suit, rank in ("♠Q", "♠J", "♦K"):
        phone.settled()
        phone.actor("P1")
        phone.press("Seek", suit, rank, "Nobody")
    phone.settled()
    phone.check_screen()
    phone.button("Declare these")
    phone.press("Declare", "Right")
    expect(phone.page.locator("#status")).to_have_text("You win.")
