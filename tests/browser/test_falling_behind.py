"""Gaps, Undo and questions from other phones, in a real browser."""

import re

from playwright.sync_api import expect
from support.visitor import Visitor

from companion.web import response_headers

NAMES = ["Ann", "Bob", "Cy", "Dee"]


def two_phones(server, new_phone, level="coach"):
    ann, bob = new_phone(server, size=(360, 640)), Visitor(server)
    ann.start(NAMES, level=level)
    ann.key("Later")
    bob.table = ann.page.evaluate("document.body.dataset.table")
    bob.ask_for(bob, 1)
    return ann, bob


def says(phone, selector, text):
    expect(phone.page.locator(selector).first).to_contain_text(text)


def struck(phone):
    return [cell.get_attribute("data-mark") for cell in phone.page.locator("[data-marked=out]").all()]


def askers(visitor):
    return [line.split()[0] for line in visitor.record()]


def test_a_gap_is_filled_from_one_tap_even_offline_and_a_turn_is_moved(server, new_phone):
    ann, bob = two_phones(server, new_phone)
    bob.log("P1 seeks KS: nobody", "P4 seeks KH: nobody")
    says(ann, ".gap", "Bob’s turn is not logged")
    ann.check_screen()
    ann.actor("P3")
    ann.key("The one that was missed")
    says(ann, ".mending", "Cy’s missed turn")
    ann.ask_for_one("♣K")
    says(ann, "#done", "K♣")
    ann.context.set_offline(True)
    ann.tap(".gap")
    says(ann, ".mending", "Bob’s missed turn")
    ann.ask_for_one("♦K")
    expect(ann.page.locator(".gap")).to_be_hidden()
    ann.context.set_offline(False)
    ann.settled()
    assert askers(bob) == NAMES and ann.text("#status") == "Your turn."
    expect(ann.page.locator(".gap")).to_have_count(0)

    ann.tab("log")
    ann.tap(".log .entry")
    ann.tap("#move summary")
    ann.check_screen()
    ann.tap("#move button:has-text('Before turn 1')")
    says(ann, "#done", "Moved: Dee")
    assert askers(bob) == ["Dee", "Ann", "Bob", "Cy"]


def test_undo_says_what_will_go_and_what_went(server, new_phone):
    ann, bob = two_phones(server, new_phone, "notebook")
    ann.ask_for_one("♠K")
    expect(ann.page.locator("#undo")).to_have_accessible_name(re.compile("Undo “You.*K♠"))
    expect(ann.page.locator("#will-undo")).to_be_empty()
    bob.log("P2 seeks KH: nobody")
    says(ann, "#will-undo", "K♠")
    ann.tap('[data-mark="2D"]')
    ann.settled()
    ann.context.set_offline(True)
    ann.tap('[data-mark="QD"]')
    says(ann, "#will-undo", "your mark on Q♦")
    ann.tap("#undo")
    says(ann, "#done", "Undone: your mark on Q♦")
    assert struck(ann) == ["2D"]
    ann.context.set_offline(False)
    ann.settled()
    ann.tap("#undo")
    ann.settled()
    assert (struck(ann), askers(bob)) == ([], ["Ann", "Bob"])
    ann.tap("#undo")
    says(ann, "#done", "Undone: “You")
    ann.settled()
    assert askers(bob) == ["Bob"]
    expect(ann.page.locator("#undo")).to_be_disabled()


def test_questions_stay_in_sight_however_far_the_page_is_scrolled(server, new_phone):
    ann, bob = two_phones(server, new_phone)
    ann.ask_for_one("♠K")
    ann.settled()
    ann.tab("players")
    ann.page.locator(".holders > li").last.scroll_into_view_if_needed()
    bob.write("add", text="P1 seeks KS: P3")
    expect(ann.page.locator("[data-op=keep-second]")).to_be_in_viewport(ratio=1)
    ann.check_screen()
    ann.tap("[data-op=keep-second]")
    says(ann, "#echo", "Cy showed it")
    Visitor(server).ask_for(bob, None)
    expect(ann.page.get_by_role("button", name="Allow")).to_be_in_viewport(ratio=1)


def test_a_link_leaves_the_keypad_only_when_the_server_answers(server, new_phone):
    ann, _ = two_phones(server, new_phone)
    ann.page.route("**/write", lambda route: route.abort())
    ann.context.set_offline(True)
    ann.ask_for_one("♦K")
    says(ann, "#connection", "1 entry")
    ann.menu("#to-table")
    says(ann, "#drawer", "No connection")
    ann.tap("#drawer [data-close]")
    ann.context.set_offline(False)
    ann.tap("#to-table")
    ann.page.wait_for_url("**/table*")


def test_a_page_left_open_over_an_upgrade_reloads_and_keeps_its_half_entered_turn(
    server, new_phone, monkeypatch, request
):
    ann, bob = two_phones(server, new_phone)
    ann.key("For one card", "♦")
    monkeypatch.setattr(response_headers, "_fingerprint", lambda _: "newer")
    response_headers.keypad_version.cache_clear()
    request.addfinalizer(response_headers.keypad_version.cache_clear)
    bob.log("P4 seeks KH: nobody")
    ann.page.wait_for_selector('script[src$="play.js?v=newer"]', state="attached")
    says(ann, "#keypad [aria-pressed=true]", "♦")
