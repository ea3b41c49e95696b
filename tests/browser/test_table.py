"""Several phones at one table, and every shared screen, in a real browser."""

import json

import pytest
from playwright.sync_api import expect
from support import FORMATS, POSITIONS
from support.served import Served
from support.visitor import Visitor

NAMES = ["Ann", "Bob", "Cy"]
SPADES = "AS 2S 3S 4S 5S 6S 7S 8S 9S TS JS QS"
HANDS = [
    f"{SPADES} AC 2C 3C 4C",
    f"{SPADES.replace('S', 'H')} 5C 6C 7C 8C",
    f"{SPADES.replace('S', 'D')} 9C TC JC QC",
]
KINGS = {"KS", "KH", "KD", "KC"}


def echoes(phone, text):
    expect(phone.page.locator("#echo")).to_contain_text(text)


def log_of(phone):
    phone.tab("log")
    entries = phone.page.locator(".log .entry").all_inner_texts()
    phone.tab("grid")
    return [" ".join(entry.replace("\ufe0e", "").split()) for entry in reversed(entries)]


def open_record(phone, name):
    phone.visit("/import")
    phone.page.set_input_files("[name=file] >> nth=0", POSITIONS / name)
    phone.button("Import")
    phone.page.wait_for_selector("#keypad .prompt")
    phone.settled()


def test_three_phones_and_a_screen_agree_after_an_outage_and_a_restart(new_phone, tmp_path):
    with Served(tmp_path / "data") as server:
        ann, bob, cy = phones = [new_phone(server.address) for _ in NAMES]
        screen = new_phone(server.address, size=(1024, 768))
        ann.start(NAMES)
        ann.button("Table")
        code = ann.text(".short-code")
        for phone, choice in (
            (bob, '[name=person][value="1"]'),
            (cy, '[name=person][value="2"]'),
            (screen, "[name=screen]"),
        ):
            phone.visit("/join")
            phone.page.fill("#code", code)
            phone.button("Go to the table")
            phone.page.wait_for_selector(choice)
            if phone is bob:
                phone.check_screen()
            phone.tap(choice)
        ann.button("Allow")
        screen.page.wait_for_selector(".public-log")
        ann.button("Back")
        for phone, hand in zip(phones, HANDS, strict=True):
            phone.cards(hand)
            phone.key("Save")
            phone.settled()

        # Cy logs the count while Bob is halfway through the same turn; then Ann adds the faces.
        bob.key("P3", "♦")
        cy.key("P3", "♦", "J–A")
        cy.tap("#keypad .key.main")
        echoes(bob, "Ann asked Cy")
        bob.key("J–A", "3")
        bob.settled()
        echoes(ann, "Q♦")
        assert len(log_of(bob)) == 2

        # Bob's Wi-Fi drops. He logs two turns, and Ann logs the first of them too.
        bob.context.set_offline(True)
        bob.key("Seek", "♠", "K", "Nobody")
        bob.key("Seek", "♥", "K", "Nobody")
        expect(bob.page.locator("#connection")).to_contain_text("2 entries are kept")
        ann.key("Seek", "♠", "K", "Nobody")
        ann.settled()
        bob.context.set_offline(False)
        echoes(ann, "Cy sought")

        # The server dies with one entry finished and another half-entered, and the phone is reloaded.
        server.kill()
        ann.key("Everyone", "Set", "K", "Save")
        ann.key("P1", "♣")
        expect(cy.page.locator("#connection")).to_contain_text("No connection")
        address = ann.page.url
        ann.page.goto("about:blank")
        server.start()
        ann.page.goto(address)
        echoes(cy, "Ann asked everyone")
        assert "Which run" in ann.text("#prompt")
        ann.key("A–4")
        ann.tap("#keypad .key.main")
        echoes(cy, "Bob asked Ann")
        expect(cy.page.locator("#connection")).to_be_hidden()

        # Two phones disagree about one turn.
        bob.actor("P3")
        bob.key("P1", "Set", "2")
        cy.actor("P3")
        cy.key("P1", "Set", "2")
        cy.cards("2S 2C")
        cy.settled()
        bob.key("1")
        expect(cy.page.locator(".disagreement")).to_be_visible()
        cy.check_screen()
        bob.tap("[data-op=keep-first]")
        expect(cy.page.locator(".disagreement")).to_have_count(0)

        ann.settled()
        assert ann.grid("certain") == KINGS
        ann.actor("P1")
        ann.key("Declare")
        ann.cards(" ".join(KINGS))
        ann.key("Right")
        expect(screen.page.locator("#status")).to_contain_text("Ann wins")
        assert screen.page.locator(".public-log .entry").count() == 7
        screen.check_screen()
        for phone in phones:
            expect(phone.page.locator("#ending")).to_be_visible()
            assert phone.grid("certain") == KINGS
            assert [entry.split()[0] for entry in log_of(phone) if entry[0] != "•"] == list("1234567")

        ann.button("Ask to open all cards")
        bob.button("Close the hand")
        cy.page.get_by_role("link", name="Review").wait_for()
        cy.button("Next hand")
        expect(ann.page.locator("#prompt")).to_contain_text("Tap your 16 cards")
        expect(screen.page.locator(".scores tbody tr").first).to_have_text("Ann11")


def test_a_lost_answer_does_not_log_the_turn_twice(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    ann.key("Later")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ann.page.route("**/write", lose_the_answer, times=2)
    ann.key("Seek", "♠", "K", "Nobody")
    ann.settled()
    assert len(log_of(ann)) == 1


def test_undo_works_while_offline(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    ann.key("Later")
    ann.key("Seek", "♣", "K", "Nobody")
    ann.settled()
    ann.context.set_offline(True)
    ann.tap("#undo")
    ann.key("Seek", "♠", "K", "Nobody", "Seek", "♥", "K", "Nobody")
    ann.tap("#undo")
    ann.key("Seek", "♦", "K", "Nobody")
    ann.context.set_offline(False)
    ann.settled()
    assert [entry.split(":")[0] for entry in log_of(ann)] == ["1 You sought K♠", "2 Bob sought K♦"]


def test_a_refused_entry_stays_on_the_keypad_beside_its_cause(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    ann.key("Later", "Everyone", "Set", "K")
    ann.tally("P2", 3)
    ann.tally("P3", 4)
    ann.key("Save")
    expect(ann.page.locator("#refused")).to_contain_text("7")
    assert ann.text('[data-tally="P2"][aria-pressed=true]') == "3"
    ann.check_screen()
    ann.tally("P3", 0)
    ann.key("Save")
    echoes(ann, "Bob showed 3")
    expect(ann.page.locator("#refused")).to_be_empty()


def test_what_version_1_stored_on_a_phone_is_still_sent_and_resumed(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    table = ann.page.evaluate("document.body.dataset.table")
    ann.visit("/help")
    for key, value in json.loads((FORMATS / "phone-1.json").read_bytes()).items():
        ann.page.evaluate(
            "([key, value]) => localStorage.setItem(key, value)", [key.replace("TABLE", table), value]
        )
    ann.visit(f"/t/{table}/")
    echoes(ann, "You sought")
    assert ann.text("#prompt") == "Which run in ♦?"


def test_one_tap_covers_the_screen_even_through_a_reload(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    ann.button("Cover the screen")
    ann.page.reload()
    assert ann.page.locator("#cover").bounding_box() == {"x": 0, "y": 0, "width": 360, "height": 740}
    ann.tap("#cover button")
    expect(ann.page.locator("#cover")).to_be_hidden()


@pytest.mark.parametrize("dark", [False, True], ids=["light", "dark"])
def test_every_screen_is_accessible_and_fits(server, new_phone, dark):
    phone = new_phone(server, dark=dark)
    open_record(phone, "standard/8p-sensible-0-28.txt")
    phone.check_screen()
    for tab, opener in (
        ("grid", "#cell-AS"),
        ("grid", "#check"),
        ("log", ".log .entry"),
        ("marks", ".summary .button"),
    ):
        phone.tab(tab)
        phone.tap(opener)
        phone.page.wait_for_selector("#drawer[open]")
        phone.check_screen()
        phone.button("Close")
        if tab != "grid":
            phone.check_screen()
    for tab, ready in (("players", ".matrix"), ("coach", ".move")):
        phone.tab(tab)
        phone.page.wait_for_selector(ready)
        phone.check_screen()
    table = phone.page.url.removeprefix(server)
    for path in (
        table + "table",
        "/",
        "/new",
        "/import",
        "/help",
        "/rescue",
        "/rules/mystery-hand",
        "/nowhere",
    ):
        phone.visit(path)
        phone.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
        phone.check_screen()
    open_record(phone, "slips/4p-0.txt")
    phone.check_screen()


def test_putting_off_my_hand_does_not_stop_the_keypad_following_the_turn(server, new_phone):
    ann, bob = new_phone(server), Visitor(server)
    ann.start(NAMES)
    ann.key("Later")
    bob.table = ann.page.evaluate("document.body.dataset.table")
    bob.ask_for(bob, 1)
    bob.log("P1 seeks KS: nobody", "P2 seeks KH: nobody")
    expect(ann.page.locator("#prompt")).to_have_text("Whom does Cy ask?")


def test_a_half_entered_hand_survives_a_look_at_the_last_one(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    present = ann.page.url
    ann.button("Table")
    ann.tap("summary:text('Abandon this hand')")
    ann.button("Abandon and deal again")
    ann.cards("AS 2S 3S")
    ann.page.goto(f"{present}?hand=1")
    ann.page.goto(present)
    assert ann.text("#keypad .prompt > span") == "3 of 16"
