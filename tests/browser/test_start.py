"""From the start page to the first card, in a real browser."""

import pytest
from playwright.sync_api import expect

from companion.wording.languages import languages

NAMES = ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("language", languages())
def test_the_start_page_is_one_screen_and_the_qr_code_is_for_a_laptop(server, new_phone, language):
    phone = new_phone(server, size=(360, 640), language=language)
    phone.start([f"Bartholomew the {count}th" for count in range(4, 12)])
    phone.visit()
    assert phone.page.evaluate("document.documentElement.scrollHeight") <= 640
    expect(phone.page.locator(".qr")).to_be_hidden()
    phone.page.set_viewport_size({"width": 1280, "height": 650})
    expect(phone.page.locator(".qr")).to_be_in_viewport(ratio=1)


def test_a_returning_host_is_entering_their_hand_within_four_taps(server, new_phone):
    ann = new_phone(server, size=(360, 640))
    ann.start(NAMES, me=1)
    ann.visit()
    ann.button("New game")
    ann.tap("#same-players")
    expect(ann.page.locator("[name=name]").first).to_have_value("Ann")
    ann.button("Start")
    ann.button("Next: tap in the cards")
    expect(ann.page.locator("#prompt")).to_contain_text("Tap your 16 cards")
    assert (ann.taps, ann.text(".whose-seat")) == (4, "You are Bob")


def test_the_deal_and_the_help_stay_with_a_player_who_is_moved(server, new_phone):
    phone = new_phone(server)
    page = phone.page
    phone.visit("/new")
    for seat, name in enumerate(["Ann", "Eve", "Bob", "Cy"]):
        page.locator("[name=name]").nth(seat).fill(name)
    for fold in ("#dealer", "#other-help"):
        phone.tap(f"{fold} summary")
    page.get_by_role("radio", name="Bob").check()
    page.get_by_role("combobox", name="Bob").select_option("score")
    phone.button("Remove player 2")
    phone.button("Move player 2 up")
    phone.button("Start")
    expect(page.locator("h1")).to_have_text("Bob deals")
    phone.tap("#to-play")
    phone.menu("#to-table")
    expect(page.locator(".places b")).to_have_text(["Bob", "Ann", "Cy"])
    expect(page.locator(".places .badge")).to_have_text(["Score only", *["Show me the answers"] * 2])
    expect(page.locator(".places li").nth(1)).to_contain_text("This phone")
