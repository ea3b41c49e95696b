"""Set-up, seats and the Back button, in a real browser."""

import pytest
from playwright.sync_api import expect
from support.chromium import chromium
from support.phone import Phone
from support.visitor import Visitor

NAMES = ["Ann", "Bob", "Cy"]
NOTE_RESTORED = "addEventListener('pageshow', (event) => (window.restored = event.persisted))"


def host_of(server, guest, seat=1):
    host = Visitor(server).start(NAMES)
    guest.visit(f"/t/{host.table}/join")
    guest.tap(f'[name=person][value="{seat}"]')
    expect(guest.page.locator(".whose-seat")).to_be_visible()
    assert guest.text(".whose-seat") == f"You are {NAMES[seat]}"
    return host


def test_adding_a_player_leaves_the_deal_with_a_winner_in_the_last_row(server, new_phone):
    cy = new_phone(server)
    host = host_of(server, cy, seat=2)
    host.log("P3 declares 2C 5D 9S KD: right")
    cy.visit(f"/t/{host.table}/setup")
    cy.button("Add a player")
    cy.tap("#dealer summary")
    cy.button("Move player 4 up")
    cy.check_screen()
    cy.button("Start")
    cy.tap("#to-play")
    cy.page.wait_for_selector("#keypad .prompt")
    assert 'players: Ann, Bob, "Player 3", Cy\ndealer: Cy' in host.get("export").text


def test_an_offline_turn_outlasts_a_new_order_of_seats(server, new_phone):
    bob = new_phone(server)
    host = host_of(server, bob)
    bob.key("Later")
    bob.context.set_offline(True)
    bob.ask_for_one("♠K", "P3")
    host.post("setup", name=NAMES[::-1])
    bob.context.set_offline(False)
    bob.settled()
    assert host.record() == ["Ann seeks KS: Cy"]


def test_a_phone_that_loses_its_seat_says_so_and_offers_what_it_never_sent(server, new_phone, monkeypatch):
    monkeypatch.setattr("companion.web.access.CONNECTED_SECONDS", 0)
    bob, other = new_phone(server), Visitor(server)
    host = host_of(server, bob)
    bob.key("Later")
    bob.context.set_offline(True)
    bob.ask_for_one("♠K")
    other.ask_for(host, 1)
    host.allow()
    bob.context.set_offline(False)
    expect(bob.page.locator("#why")).to_contain_text("Bob’s seat moved")
    expect(bob.page.locator("#unsent")).to_contain_text("Ann asks everyone for K♠")
    host.post("rename", person=2, name="Cyril")
    expect(bob.page.locator('[name=person][value="2"]')).to_contain_text("Cyril")

    def let_in(choice):
        bob.tap(choice)
        bob.page.get_by_text("Waiting to be let in").wait_for()
        host.allow()
        bob.page.wait_for_selector("#board")

    let_in("[name=screen]")
    host.post("rename", person=2, name="Cy")
    expect(bob.page.locator(".scores")).not_to_contain_text("Cyril")
    host.post("screens")
    let_in('[name=person][value="1"]')
    assert host.record() == []
    bob.tap("#unsent summary")
    bob.button("Send them")
    expect(bob.page.locator("#echo")).to_contain_text("K♠")


@pytest.fixture
def going_back(playwright, server):
    """With the back-forward cache, which Playwright would turn off."""
    browser = playwright.chromium.launch(**chromium(), ignore_default_args=["--disable-back-forward-cache"])
    phone = Phone(browser, server)
    phone.context.add_init_script(NOTE_RESTORED)
    yield phone
    browser.close()
    assert phone.errors == []


def test_back_loses_no_correction_and_shows_nothing_stale(going_back):
    phone, page = going_back, going_back.page

    def back(to):
        # A page that comes out of the cache fires no load event for Playwright to wait for.
        page.evaluate("history.back()")
        expect(page.locator(to)).to_be_visible()

    phone.set_up(NAMES)
    table = page.url
    page.goto(table + "setup")
    for name in ("Rob", "Robin"):
        # Chromium keeps no page that has fetched something, so the name goes in without refreshing the rules.
        page.locator("[name=name]").nth(1).evaluate("(box, name) => (box.value = name)", name)
        phone.button("Save")
        page.wait_for_selector("#keypad .prompt")
        assert f"Ann, {name}, Cy" in page.request.get(table + "export").text()
        back("#setup")
        assert page.evaluate("window.restored")

    phone.visit("/")
    phone.practise("Easy practice at Deck Head")
    page.wait_for_selector("#board")
    back("[name=deal] >> nth=0")
    back("#carry-on a:has-text('Robin')")
    expect(page.locator("a[href^='/t/']:has-text('practice')")).to_have_count(1)

    phone.visit("/print")
    phone.tap("#more > summary")
    phone.tap("[data-names]")
    phone.tap("#game-deck-head")
    preview = page.frame_locator("iframe").locator("body")
    expect(preview).to_contain_text("Deck Head")
    phone.button("Print")
    page.wait_for_selector("[data-print]")
    back("[data-studio]")
    expect(page.locator("#game-deck-head")).to_be_checked()
    expect(preview).to_contain_text("Deck Head")
    expect(preview).to_contain_text("Robin")
