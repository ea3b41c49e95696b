"""Pass the phone, by taps: how many it takes, and that nothing brings another's cards back."""

import re

import pytest
from playwright.sync_api import expect
from support.borrowing import borrow_by_taps, could_be_hidden, hand_at, logged_by_ann, tap_in
from support.play_screens import look_as
from support.seen_by import all_seen

pytestmark = pytest.mark.checking
HEADER, LINES = hand_at(20)
LOCK = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
}"""


@pytest.fixture
def phone(server, new_phone):
    phone = new_phone(server, size=(390, 664))
    look_as(phone, logged_by_ann(server, HEADER, LINES))
    return phone


def covered(page):
    page.wait_for_selector("#who")
    assert not re.search("[♠♥♦♣]", page.inner_text("body"))


def hand_back(phone):
    phone.key("Done")
    phone.tap("#who .owner")
    phone.page.wait_for_selector("body:not([data-borrowed]) #keypad .prompt")


def test_a_first_look_takes_a_tap_for_each_card_and_six_more_and_the_next_takes_five(phone):
    stored = "Object.entries(localStorage).filter(([key]) => !key.endsWith(':lent')).sort()"
    phone.key("P2")
    before, phone.taps = phone.page.evaluate(stored), 0
    borrow_by_taps(phone, "Bob")
    tap_in(phone, HEADER, LINES, 1)
    assert phone.grid("possible") | phone.grid("certain") == could_be_hidden(all_seen(LINES, HEADER, 1))
    assert phone.page.evaluate(stored) == before
    assert phone.text("#done").startswith("Saved: You asked")
    assert "Tap any card to check it." in phone.text("#keypad .prompt")
    phone.check_screen()
    hand_back(phone)
    faces = [line.split(": ")[1].split() for line in LINES if re.match(r"P2 asks P[34] .*: \w\w", line)]
    assert phone.taps == 12 + sum(map(len, faces)) + 6 == 25
    assert phone.step == "group", "The owner's half-made entry is still there."

    phone.taps = 0
    borrow_by_taps(phone, "Bob")
    hand_back(phone)
    assert phone.taps == 5


def test_back_a_reload_a_locked_screen_and_another_tab_all_lead_to_the_cover(phone):
    page, other_tabs = phone.page, {path: phone.context.new_page() for path in ("table", "sheet?format=html")}
    for path, tab in other_tabs.items():
        tab.goto(page.url + path)
    borrow_by_taps(phone, "Bob")
    for tab in other_tabs.values():
        covered(tab)
        tab.close()
    tap_in(phone, HEADER, LINES, 1)
    page.reload()
    covered(page)
    phone.check_screen()

    borrow_by_taps(phone, "Bob")
    phone.tab("log")
    for step in ("back", "forward", "back", "back"):
        page.evaluate(f"history.{step}()")
        page.wait_for_timeout(200)
        covered(page)

    borrow_by_taps(phone, "Bob")
    phone.context.set_offline(True)
    page.evaluate(LOCK)
    assert not re.search("[♠♥♦♣]", page.inner_text("body"))
    expect(page.locator("#passing p")).to_be_visible()
    phone.context.set_offline(False)
    covered(page)


def test_the_phone_is_not_passed_while_an_entry_is_unsent(phone):
    phone.page.route("**/write", lambda route: route.abort())
    phone.key("For one card", "♠", "K", "Nobody")
    phone.menu("#pass-the-phone button")
    expect(phone.page.locator("#pass-the-phone [role=alert]")).to_be_visible()
    phone.page.unroute("**/write")
    phone.settled()
    phone.tap("#pass-the-phone button")
    covered(phone.page)
