"""A player with a pencil copies their sheet in mid-game, or photographs it."""

import json

import pytest
from playwright.sync_api import expect
from support.habits import with_habit
from support.pencilled import copy_by_taps, mid_game_sheet, odds_by_pile
from support.photo_check import SHEET, check_a_photo, odds_shown, press, upload
from support.photos import photo_of, played

from companion.scanning.sheet.layout import Box


@pytest.mark.checking
def test_a_sheet_is_copied_marked_checked_and_only_then_answered(server, new_phone):
    phone, marks = new_phone(server, size=(360, 640)), mid_game_sheet(4, seed=1)
    page, seen = phone.page, [mark for mark in marks if mark.pen != "out"]
    odds = odds_by_pile(4, seen)[4]
    guess = next(card for card, share in odds.items() if share < 1)
    phone.visit()
    page.get_by_role("link", name="Check my sheet").first.tap()
    phone.button("4")
    copy_by_taps(phone, seen)
    phone.tap("[data-slot]")
    phone.tap(f"#cell-{guess}")
    phone.settled()
    phone.check_screen()
    phone.tap("#lamp")
    phone.tap("#check-marks")
    expect(page.locator("#verdict")).to_have_text("1 mark is not proved yet. Only your own mark says so.")
    page.go_back()
    expect(page.locator("#drawer")).to_be_hidden()
    assert odds_shown(phone) == {
        card: "★" if share == 1 else f"{100 * share:.0f}%" for card, share in odds.items()
    }
    phone.check_screen()
    phone.tap("#hide-answers")
    expect(page.locator("[data-slot]").first).to_have_attribute("data-slot", guess)

    # Marks that an earlier release left waiting on the phone.
    table, struck = page.get_attribute("body", "data-table"), list(odds)[-1]
    waiting = json.dumps([[f"ruled out: {struck}", True], ["P2 has at most 3 of set 5", True]])
    page.evaluate(
        "([key, value]) => localStorage.setItem(key, value)", [f"companion:1:{table}:marks", waiting]
    )
    phone.visit(f"/check/{table}/")
    expect(page.locator(f"#cell-{struck}")).to_have_attribute("data-marked", "out")
    expect(page.locator("#echo")).to_contain_text("B has at most 3")
    assert phone.errors == []


def test_a_printed_sheet_is_photographed_corrected_and_gives_the_exact_odds(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    check_a_photo(phone, phone.page.request.get(server + SHEET).body(), phone.check_screen)


def test_a_cross_for_lacks_and_a_hand_that_is_only_struck_are_asked_about(server, new_phone):
    _, layout, (marks,) = played("4", seed=3, turns=10, rash=0)
    phone = new_phone(server)
    phone.page.goto(server + "/check")
    upload(phone, photo_of(layout, with_habit("struck hand", layout, marks | {Box("card", 51, 3)}, 0)))
    expect(phone.page.locator("#photo-question")).to_contain_text("Did you see this: Dee has K♣?")
    phone.check_screen()
    press(phone, "[data-answer=no]")
    expect(phone.page.locator("#photo-question")).to_contain_text("Your hand should have 12")
    phone.check_screen()
    press(phone, "#photo-without")
    press(phone, "#photo-use")
    phone.page.wait_for_url("**/t/*/")
    phone.page.go_back()
    assert phone.page.url == server + "/check/new"


def test_at_a_live_table_a_photo_outlasts_a_bad_one_and_no_connection(server, new_phone):
    _, layout, (marks,) = played("4", seed=3, turns=10, rash=0)
    phone, slip = new_phone(server, dark=True), Box("who", 20, 1)
    page, photo = phone.page, photo_of(layout, marks | {slip})
    phone.start(layout.header.players)
    phone.key("Later")
    phone.menu("#to-photo")
    upload(phone, photo)
    expect(page.locator("#photo-question")).to_contain_text("Row 21:")
    upload(phone, b"not a photo")
    expect(page.locator("#photo-status")).to_contain_text("not a picture")
    for close in (lambda: press(phone, "#photo-close"), page.go_back):
        close()
        expect(page.locator("#photo")).to_be_hidden()
        press(phone, "#photo-resume")
    press(phone, "#photo-next")
    page.route("**/review*", lambda route: route.abort())
    press(phone, "[data-tile=who-20-1]")
    expect(page.locator("#photo-trouble")).to_have_text("No connection.")
    page.unroute("**/review*")
    press(phone, "#photo-use")
    expect(page.locator("#undo")).to_have_attribute("aria-label", "Undo the notes from your photo")

    page.goto(page.url.partition("?")[0] + "photo")
    upload(phone, photo)
    expect(page.locator("#photo-note")).to_contain_text("keeps your corrections")
    expect(page.locator("#photo-use")).to_be_visible()
