"""Missed turns and outages, through the real scripts, HTTP and SQLite."""

from random import Random

import pytest
from playwright.sync_api import expect
from support.sample_hand import askers
from support.visitor import Visitor, seated

NAMES = ["Ann", "Bob", "Cy", "Dee"]
CARDS = [(suit, rank) for suit in "♠♥♦♣" for rank in ("2", "3", "4", "5", "6", "7", "8", "9")]


def on_a_phone(visitor, server, new_phone):
    phone = new_phone(server, size=(360, 640))
    phone.look_as(visitor)
    phone.key("Later")
    return phone


def seek(phone, player, card, which=None):
    """Log a turn. `which` answers the question that a tap on the name may raise."""
    if which or phone.due != player:
        phone.tap("#actor")
        phone.key(player)
        if which or phone.step == "which-turn":
            phone.key("The one that was missed" if which == "missed" else "The one being played now")
    if which == "missed":
        expect(phone.page.locator(".mending")).to_be_visible()
    phone.key("For one card", *card, "I missed it")


@pytest.mark.parametrize("online", [True, False])
def test_a_tap_on_a_skipped_players_name_asks_which_turn_is_meant(server, new_phone, online):
    visitor = Visitor(server).start()
    ann = on_a_phone(visitor, server, new_phone)
    ann.context.set_offline(not online)
    turns = [("P1", None), ("P1", None), ("P2", "missed"), ("P3", "missed"), ("P4", "present")]
    for card, (player, which) in zip(CARDS, turns, strict=False):
        seek(ann, player, card, which)
        if online:
            ann.settled()
    ann.context.set_offline(False)
    ann.settled()
    assert askers(visitor) == ["Ann", "Bob", "Cy", "Ann", "Dee"]
    ann.actor("P2")
    ann.check_screen()


@pytest.mark.out_of_step
@pytest.mark.parametrize("seed", range(2))
def test_two_phones_that_miss_turns_and_lose_the_wifi_make_the_true_log(server, new_phone, seed):
    rng, visitors = Random(seed), seated(server, 2)
    phones = [on_a_phone(visitor, server, new_phone) for visitor in visitors]
    online, logged = [True, True], []
    for turn, card in enumerate(rng.sample(CARDS, 11)):
        for at, phone in enumerate(phones):
            if rng.random() < 0.3:
                online[at] = not online[at]
                phone.context.set_offline(not online[at])
            if rng.random() < 0.5:
                seek(phone, f"P{turn % 4 + 1}", card)
                logged.append(f"{NAMES[turn % 4]} seeks {card[1]}{'SHDC'['♠♥♦♣'.index(card[0])]}: ?")
    for phone in phones:
        phone.context.set_offline(False)
        phone.settled()
    truth, ann = [*dict.fromkeys(logged)], phones[0]
    for _ in truth:
        ann.page.reload()
        if ann.page.locator("[data-op=keep-both]").count():
            ann.tap("[data-op=keep-both]")
        elif choices := ann.page.locator("#which-first button").all():
            order = dict(zip(visitors[0].entry_ids(), visitors[0].record(), strict=True))
            min(choices, key=lambda each: truth.index(order[each.get_attribute("data-target")])).tap()
        else:
            break
        ann.settled()
    assert visitors[0].record() == visitors[1].record() == truth
