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
    phone.look_as(Visitor(phone.address).open_record((POSITIONS / name).read_text("utf-8"), level="coach"))


def test_three_phones_and_a_screen_agree_after_an_outage_and_a_restart(new_phone, tmp_path):
    with Served(tmp_path / "data") as server:
        ann, bob, cy = phones = [new_phone(server.address) for _ in NAMES]
        screen = new_phone(server.address, size=(1024, 768))
        ann.start(NAMES)
        ann.menu("#to-table")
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
        bob.ask_for_one("♠K")
        bob.ask_for_one("♥K")
        expect(bob.page.locator("#connection")).to_contain_text("2 entries are kept")
        ann.ask_for_one("♠K")
        ann.settled()
        bob.context.set_offline(False)
        echoes(ann, "K♥")

        # The server dies with one entry finished and another half-entered, and the phone is reloaded.
        server.kill()
        ann.key("Everyone", "4 of a kind", "K", "The rest had none")
        ann.key("P1", "♣")
        expect(cy.page.locator("#connection")).to_contain_text("No connection")
        address = ann.page.url
        ann.page.goto("about:blank")
        server.start()
        ann.page.goto(address)
        echoes(cy, "Ann asked everyone")
        assert ann.text("#prompt") == "Bob asks Ann for which cards?"
        ann.key("A–4")
        ann.tap("#keypad .key.main")
        echoes(cy, "Bob asked Ann")
        expect(cy.page.locator("#connection")).to_be_hidden()

        # Two phones disagree about one turn.
        bob.actor("P3")
        bob.key("P1", "4 of a kind", "2")
        cy.actor("P3")
        cy.key("P1", "4 of a kind", "2")
        cy.key("2", "2S", "2C")
        cy.settled()
        bob.key("1")
        expect(cy.page.locator(".disagreement")).to_be_visible()
        cy.check_screen()
        bob.tap("[data-op=keep-first]")
        expect(cy.page.locator(".disagreement")).to_have_count(0)

        ann.settled()
        assert ann.grid("certain") == KINGS
        ann.actor("P1")
        ann.key("Declares")
        ann.cards(" ".join(KINGS))
        ann.key("Right")
        expect(screen.page.locator("#ending h2")).to_contain_text("Ann wins")
        assert screen.page.locator(".public-log .entry").count() == 7
        screen.check_screen()
        for phone in phones:
            expect(phone.page.locator("#ending")).to_be_visible()
            phone.tab("grid")
            assert phone.grid("certain") == KINGS
            assert [entry.split()[0] for entry in log_of(phone) if entry[0] != "•"] == list("1234567")

        for phone in (ann, cy):
            phone.tab("result")
        ann.tap("#how-it-went")
        bob.button("Close the hand")
        cy.page.wait_for_selector("a#how-it-went")
        cy.tap("#next-hand")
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
    ann.ask_for_one("♠K")
    ann.settled()
    assert len(log_of(ann)) == 1


def test_undo_works_while_offline(server, new_phone):
    ann = new_phone(server)
    host = ann.start(NAMES)
    ann.key("Later")
    ann.ask_for_one("♣K")
    ann.settled()
    ann.context.set_offline(True)
    ann.tap("#undo")
    ann.key("For one card", "♠", "K", "Nobody", "For one card", "♥", "K", "Nobody")
    ann.tap("#undo")
    ann.ask_for_one("♦K")
    ann.context.set_offline(False)
    ann.settled()
    assert host.record() == ["Ann seeks KS: nobody", "Bob seeks KD: nobody"]


def test_a_miscount_is_stopped_and_a_refused_entry_stays_on_the_keypad_beside_its_cause(server, new_phone):
    ann = new_phone(server)
    host = ann.start(NAMES)
    ann.key("Later", "Everyone", "4 of a kind", "K", "3", "4")
    assert ann.text(".said") == "That makes 7 cards, and there are only 4. Count again, or go back."
    ann.page.route(
        "**/write",
        lambda route: route.continue_(post_data=route.request.post_data.replace("P2+3", "P2+7")),
        times=1,
    )
    ann.key("0")
    expect(ann.page.locator("#refused")).to_contain_text("7")
    assert ann.text(".question") == "How many did Cy show? So far: Bob 3"
    ann.check_screen()
    ann.key("1")
    ann.settled()
    assert host.record() == ["Ann asks everyone for set K: Bob 3, Cy 1"]
    expect(ann.page.locator("#refused")).to_be_empty()


@pytest.mark.parametrize(
    ("fixture", "sentence", "taps", "entry"),
    [
        ("phone-1.json", "Bob asks Ann for which cards?", ["4–7", "0"], "Bob asks Ann for 4D-7D: 0"),
        ("phone-2.json", "Bob asks everyone for 4♦–7♦", ["2"], "Bob asks everyone for 4D-7D: Ann 2, Cy 1"),
    ],
)
def test_what_a_phone_stored_is_still_sent_and_resumed(server, new_phone, fixture, sentence, taps, entry):
    ann, host = new_phone(server), Visitor(server).start(NAMES)
    ann.visit("/help")
    stored = json.loads((FORMATS / fixture).read_text("utf-8").replace("TABLE", host.table))
    ann.page.evaluate("(stored) => Object.assign(localStorage, stored) && 0", stored)
    ann.look_as(host)
    assert ann.text("#prompt") == sentence
    ann.key(*taps)
    ann.settled()
    assert host.record() == ["Ann seeks KS: nobody", entry]


def test_one_tap_covers_the_screen_even_through_a_reload(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    ann.button("Cover")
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
        ("grid", "#what-i-know"),
        ("grid", "#menu-button"),
        ("players", "#full-table"),
        ("log", ".log .entry"),
    ):
        phone.tab(tab)
        phone.tap(opener)
        phone.page.wait_for_selector("dialog[open]")
        phone.check_screen()
        phone.button("Close")
        if tab != "grid":
            phone.check_screen()
    phone.tab("coach")
    phone.page.wait_for_selector(".move")
    phone.check_screen()
    table = phone.page.url.removeprefix(server)
    for path in (
        table + "table",
        table + "deal",
        "/",
        "/practice",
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
    expect(ann.page.locator("#prompt")).to_have_text("Cy asks whom?")


def test_a_half_entered_hand_survives_a_look_at_the_last_one(server, new_phone):
    ann = new_phone(server)
    ann.start(NAMES)
    present = ann.page.url
    ann.menu("#to-table")
    ann.tap("summary:text('Abandon this hand')")
    ann.button("Abandon and deal again")
    ann.cards("AS 2S 3S")
    ann.page.goto(f"{present}?hand=1")
    ann.page.goto(present)
    assert ann.text("#keypad .picked") == "3 of 16"
