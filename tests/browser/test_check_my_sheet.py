"""A player with a pencil copies their sheet in mid-game."""

import json

from playwright.sync_api import expect
from support.pencilled import mid_game_sheet, odds_by_pile, wrong_mark
from support.photo_check import SHEET, check_a_photo, odds_shown, press, upload
from support.photos import photo_of, played

from companion.scanning.sheet.layout import Box

READY = "[data-pen][aria-pressed=true]"


def copy(phone, marks):
    """Pen by pen. Returns the most taps that one mark took, and that one count did, leaving pens aside."""
    most = {False: 0, True: 0}
    for mark in sorted(marks):
        pen = f"[data-pen={mark.pen}]" + ("" if mark.pen == "out" else f"[data-seat=P{mark.seat + 1}]")
        if phone.page.get_attribute(pen, "aria-pressed") != "true":
            phone.tap(pen)
        before = phone.taps
        phone.tap(f'[data-card="{mark.cards[0]}"]')
        if mark.group:
            phone.tap(f'[data-code="{mark.group}"] [data-count="{mark.held}"]')
        most[bool(mark.group)] = max(most[bool(mark.group)], phone.taps - before)
    return most[False], most[True]


def check_a_sheet(phone):
    marks = mid_game_sheet(4, seed=1)
    odds = odds_by_pile(4, marks)
    exact = {card: "★" if share == 1 else f"{100 * share:.0f}" for card, share in odds[4].items()}
    wrong = wrong_mark(marks, odds)
    assert [sum(mark.pen == "count" for mark in marks), len(set(marks))] == [10, 50]

    phone.page.get_by_role("link", name="Check my sheet").first.tap()
    phone.button("4")
    phone.page.wait_for_selector(READY)
    assert copy(phone, marks) == (1, 2)
    phone.button("Check")
    assert odds_shown(phone) == exact
    phone.button("Close")

    phone.button("Back")
    phone.page.get_by_role("link", name="Check my sheet").last.tap()
    phone.page.wait_for_selector(READY)
    copy(phone, [wrong])
    phone.button("Check")
    phone.tap(f'#suspects [data-rub="{wrong.text}"]')
    assert odds_shown(phone) == exact
    return wrong


def test_a_copied_sheet_gives_the_exact_answer_and_shows_a_wrong_mark(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    phone.visit()
    wrong = check_a_sheet(phone)
    phone.check_screen()
    phone.button("Close")
    phone.check_screen()
    phone.tap("[data-pen=ask]")
    phone.tap(f'[data-card="{wrong.cards[0]}"]')
    phone.page.get_by_role("button", name=f"Must {'ABCD'[wrong.seat]} hold").tap()
    expect(phone.page.locator("#drawer")).to_contain_text("Impossible.")
    expect(phone.page.locator("#drawer .grid")).to_have_count(0)


def test_marks_made_with_no_connection_outlast_the_page(server, new_phone):
    phone = new_phone(server)
    phone.visit("/check")
    phone.button("4")
    phone.page.wait_for_selector(READY)
    phone.page.route("**/marks", lambda route: route.abort())
    for selector in ("[data-card=AS]", "[data-card=KS]", "[data-pen=lacks]", "[data-card=KS]"):
        phone.tap(selector)
    expect(phone.page.locator("#trouble")).to_contain_text("kept on this phone")
    phone.page.reload()
    phone.page.wait_for_selector(READY)
    phone.page.unroute("**/marks")
    phone.settled()
    phone.page.reload()
    phone.page.wait_for_selector(READY)
    assert json.loads(phone.page.get_attribute("body", "data-sheet"))["marks"] == ["P1 has AS", "P1 lacks KS"]


def test_a_printed_sheet_is_photographed_corrected_and_gives_the_exact_odds(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    check_a_photo(phone, phone.page.request.get(server + SHEET).body(), phone.check_screen)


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
    press(phone, "#photo-close")
    press(phone, "#photo-resume")
    press(phone, "#photo-next")
    page.route("**/review*", lambda route: route.abort())
    press(phone, "[data-tile=who-20-1]")
    expect(page.locator("#photo-trouble")).to_have_text("No connection.")
    page.unroute("**/review*")
    press(phone, "#photo-use")
    expect(page.locator("#undo")).to_have_attribute("aria-label", "Undo the facts from your photo")

    page.goto(page.url.partition("?")[0] + "photo")
    upload(phone, photo)
    expect(page.locator("#photo-note")).to_contain_text("keeps your corrections")
    expect(page.locator("#photo-use")).to_be_visible()
