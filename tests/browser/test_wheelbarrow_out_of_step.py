"""Seeded hands of Wheelbarrow on two phones that fall out of step, through the scripts, HTTP and SQLite."""

import re
from functools import partial
from random import Random

import pytest
from playwright.sync_api import expect
from support.wheelbarrow_out_of_step import DONE, kind_of, to_the_showdown
from support.wheelbarrow_taps import taps_for

pytestmark = pytest.mark.out_of_step

SHUT = "Another phone keeps the log for now"
KEEPS_THE_BOOK = "No connection, so Ann keeps the log, and you enter only your own cards."


def sit_down(server, new_phone, names, **setup):
    ann, bob = new_phone(server, size=(360, 640)), new_phone(server, size=(360, 640))
    ann.start(names, game="wheelbarrow", **setup)
    bob.visit(f"/t/{ann.page.get_attribute('body', 'data-table')}/join")
    bob.tap('[name=person][value="1"]')
    bob.page.wait_for_selector("#keypad .prompt")
    return ann, bob


def in_step(*phones):
    """Wait until all is sent, and these phones have the same log."""
    for phone in phones:
        phone.settled()
    latest = (
        'async () => (await (await fetch(document.body.dataset.board)).text()).match(/"after": ?"(.*?)"/)[1]'
    )
    after = phones[0].page.evaluate(latest)
    for phone in phones:
        facts = phone.page.locator("#facts")
        expect(facts).to_have_attribute("data-json", re.compile(f'"after": ?"{re.escape(after)}"'))


def hold_writes(phone):
    """Keep the phone's writes in flight. Returns what lets them go."""
    held = []
    phone.page.route("**/write", lambda route: held.append(route))

    def release():
        while not held:
            phone.page.evaluate("0")
        held[0].continue_()
        phone.page.unroute("**/write")

    return release


def enter(phone, me, line):
    """Tap what a player would for a line of the true hand."""
    keys = phone.page.locator("#keypad .key:enabled")
    labels = partial(keys.evaluate_all, "all => all.map((each) => each.dataset.key)")
    if kind_of(line) == "look" and not line.startswith(me):
        phone.key("Look")
    else:
        for label in taps_for(line, me, lambda: phone.step, labels):
            phone.key(label)


@pytest.mark.parametrize("seed", [23, 24])
def test_a_hand_with_an_outage_and_a_call_that_crosses_the_end_of_its_round(server, new_phone, seed):
    rng, true = Random(seed), to_the_showdown(seed)
    amounts = {"stake": 5} if true.stake else {"ante": int(re.search(r"ante-(\d+)", true.header[4])[1])}
    choices = [] if true.stake else ["betting", *["bet-before-reveal"] * true.early]
    dealer = true.names.index(true.order[-1])
    ann, bob = sit_down(server, new_phone, true.names, dealer=dealer, choices=choices, amounts=amounts)
    phones = {"Ann": ann, "Bob": bob}
    for name, phone in phones.items():
        phone.key(*true.dealt[name].split(), "Save")
    turns = [at for at, line in enumerate(true.lines) if kind_of(line) in ("look", "turn")]
    cut, back, races = turns[1], turns[-1], 0
    for at, line in enumerate(true.lines):
        if at == back:
            for phone in phones.values():
                phone.context.set_offline(False)
            expect(bob.page.locator("#prompt")).not_to_have_text(SHUT)
        offline = cut <= at < back
        if at == cut or not (offline or kind_of(line) == "ending"):
            in_step(ann, bob)
        if at == cut:
            for phone in phones.values():
                phone.context.set_offline(True)
        if kind_of(line) != "ending":
            name = "Ann" if offline else rng.choice(list(phones))
        if line.endswith(("calls", "checks")) and true.lines[at + 1] == DONE and not offline:
            first, second = rng.sample([ann, bob], 2)
            release = hold_writes(second)
            for phone in (second, first):
                enter(bob, "Bob", line) if phone is bob else ann.key("Betting done")
            first.settled()
            release()
            races += 1
        elif line != DONE:
            enter(phones[name], name, line)
        if at == cut:
            expect(bob.page.locator("#connection")).to_contain_text(KEEPS_THE_BOOK)
            expect(bob.page.locator("#prompt")).to_have_text(SHUT)
    in_step(ann, bob)
    assert races or true.stake
    for phone in phones.values():
        gains = phone.page.locator(".score-tiles b")
        expect(gains).to_have_count(len(true.names))
        assert sorted(int(each.replace("−", "-")) for each in gains.all_inner_texts()) == sorted(
            true.balances().values()
        )
        assert not phone.text("#refused")


def test_a_write_in_flight_comes_back_and_can_be_entered_again(server, new_phone):
    ann, bob = sit_down(server, new_phone, ["Ann", "Bob"], choices=["betting"], amounts={"ante": 1})
    ann.key("QH", "TH", "3C", "Save")
    in_step(ann, bob)
    bob.context.set_offline(True)
    expect(bob.page.locator("#connection")).to_have_text(KEEPS_THE_BOOK)
    bob.key("Later", "My cards", "5D", "6D", "7C", "Save")
    expect(bob.page.locator("#keypad .key:enabled")).to_have_count(0)
    expect(bob.page.locator("#prompt")).to_have_text(SHUT)
    bob.context.set_offline(False)
    in_step(ann, bob)

    release = hold_writes(bob)
    bob.key("Betting done")
    bob.key("KS", "KD", "9H", "8H", "2S", "Save")
    ann.key("Bet", "2", "Save")
    ann.settled()
    release()
    expect(bob.page.locator("#question")).to_contain_text("Did yours come after")
    bob.tap("#question button:last-child")
    refusals = bob.page.locator("#refused p")
    expect(refusals).to_contain_text(["Meanwhile another phone logged: Ann bet 2.", "This followed an entry"])
    in_step(ann, bob)
    bob.check_screen()
    bob.key("Call 2")
    bob.tap("#refused > div:last-child button")
    bob.key("Save")
    expect(ann.page.locator("#status")).to_have_text("Your bet, round 2 of 4.")
    expect(refusals).to_have_count(1)


def test_entries_wait_behind_a_question_and_then_land_as_it_is_answered(server, new_phone):
    ann, bob = sit_down(server, new_phone, ["Ann", "Bob", "Cy"], dealer=1, amounts={"stake": 5})
    ann.key("QH", "TH", "3C", "Save")
    ann.key("KS", "KD", "9H", "8H", "2S", "Save")
    bob.key("5D", "6D", "7C", "Save")
    in_step(ann, bob)
    release = hold_writes(bob)
    for phone in (bob, bob, ann):
        phone.key("Puncture")
    ann.settled()
    release()
    question = bob.page.locator("#question")
    expect(question).to_contain_text(
        "Ann logged: Cy punctured. Yours: Cy punctures. Did you both log the very same"
    )
    bob.page.reload()
    bob.check_screen()
    bob.tap("#question button:last-child")
    expect(question).to_contain_text("Did yours come after")
    bob.tap("#question button:first-of-type")
    in_step(ann, bob)
    expect(ann.page.locator("#status")).to_have_text("Bob’s last turn.")
    assert not bob.text("#refused")
