"""An answer from a proxy or a Wi-Fi sign-in page is no connection, wherever a script reads one."""

import re

import pytest
from playwright.sync_api import expect
from support import POSITIONS, ROOT
from support.visitor import Visitor

NAMES = ["Ann", "Bob", "Cy", "Dee"]
EVERYTHING = re.compile("")


def answer_for_the_app(page, status, asked=EVERYTHING):
    page.route(asked, lambda route: route.fulfill(status=status, content_type="text/html", body="<p>Gateway"))


def test_no_script_fetches_without_checking_whose_answer_it_is():
    scripts = (path for path in (ROOT / "companion/web/static").rglob("*.js") if "vendor" not in path.parts)
    asking = [path.name for path in scripts if re.search(r"\bfetch\(", path.read_text("utf-8"))]
    assert asking == ["own_answers.js"]


@pytest.mark.parametrize("status", [200, 422])
def test_the_play_screen_keeps_its_keypad_and_its_entries(server, new_phone, status):
    ann, bob = new_phone(server), Visitor(server)
    page = ann.page
    ann.start(NAMES)
    ann.key("Later")
    bob.table = page.get_attribute("body", "data-table")
    bob.ask_for(bob, 1)
    Visitor(server).ask_for(bob, None)
    page.get_by_role("button", name="Allow").wait_for()

    answer_for_the_app(page, status)
    expect(page.locator("#connection")).to_have_text("No connection. Keep logging.")
    ann.ask_for_one("♦K")
    expect(page.locator("#connection")).to_contain_text("No connection. Keep logging. 1 entry is kept")
    for leaving in (["#cell-KS"], ["#questions form button"], ["#menu-button", "#to-table"]):
        for selector in leaving:
            ann.tap(selector)
        expect(page.locator("#drawer[open] p")).to_have_text(
            "No connection, so this cannot be shown just now."
        )
        ann.tap("#drawer [data-close]")
    assert "Gateway" not in page.content() and bob.record() == []

    page.unroute(EVERYTHING)
    ann.settled()
    assert len(bob.record()) == 1


def test_a_form_is_sent_in_spite_of_the_warning_if_the_app_answers(server, new_phone):
    ann, bob = new_phone(server), Visitor(server)
    ann.start(NAMES)
    bob.table = ann.page.get_attribute("body", "data-table")
    bob.ask_for(bob, 1)
    Visitor(server).ask_for(bob, None)
    ann.page.get_by_role("button", name="Allow").wait_for()
    answer_for_the_app(ann.page, 502, "**/board*")
    expect(ann.page.locator("#connection")).to_be_visible()
    with ann.page.expect_event("load"):
        ann.button("Allow")
    expect(ann.page.get_by_role("button", name="Allow")).to_have_count(0)
    ann.page.unroute_all(behavior="wait")


@pytest.mark.parametrize("status", [200, 502])
def test_a_part_that_htmx_asks_for_is_not_replaced(server, new_phone, status):
    phone = new_phone(server)
    answer_for_the_app(phone.page, status, "**/advice*")
    phone.start(NAMES)
    phone.key("Later")
    phone.tab("coach")
    expect(phone.page.locator("#advice")).to_have_text("No connection.")
    answer_for_the_app(phone.page, status, "**/review/moves*")
    phone.look_as(Visitor(server).open_record((POSITIONS / "review-one-slip.txt").read_text("utf-8")))
    phone.tap("#how-it-went")
    expect(phone.page.locator(".dropped p")).to_have_text("This part did not arrive. Check the connection.")


def test_marks_are_kept_and_the_studio_says_so(server, new_phone):
    phone = new_phone(server)
    page = phone.page
    phone.visit("/check")
    phone.button("4")
    page.wait_for_load_state()
    answer_for_the_app(page, 422, "**/marks")
    phone.tap("[data-card=AS]")
    expect(page.locator("#trouble")).to_contain_text("kept on this phone")

    phone.visit("/print")
    answer_for_the_app(page, 200)
    phone.tap("#game-deck-head")
    expect(page.locator("[data-offline]")).to_be_visible()
