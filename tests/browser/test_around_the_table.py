"""What happens around a hand, in a real browser: double taps, open pages, and cards entered late."""

import pytest
from playwright.sync_api import expect
from support.sample_hand import CY_WINS, TURN
from support.visitor import Visitor, seated


def joined(server, new_phone, **setup):
    """The host, and Bob's phone at the host's table."""
    host, bob = Visitor(server).start(**setup), new_phone(server, size=(360, 640))
    bob.visit(f"/t/{host.table}/join")
    bob.tap('[name=person][value="1"]')
    bob.page.wait_for_selector("#keypad .prompt")
    return host, bob


def test_a_double_tap_on_undo_takes_one_turn_and_a_deleted_table_takes_none(server, new_phone):
    host, bob = joined(server, new_phone)
    bob.key("Later")
    for rank in "KQ":
        bob.key("For one card", "♠", rank, "Nobody")
        bob.settled()
    bob.tap_quickly("#undo", "#undo")
    bob.settled()
    assert host.record() == ["Ann seeks KS: nobody"]

    bob.context.set_offline(True)
    bob.ask_for_one("♠J")
    host.post("delete")
    bob.context.set_offline(False)
    expect(bob.page.locator("#why")).to_contain_text("It may have been deleted")
    expect(bob.page.locator("#unsent")).to_contain_text("Bob asks everyone for J♠")
    expect(bob.page.locator("#keypad")).to_have_count(0)


def test_a_slow_second_tap_on_right_neither_closes_the_hand_nor_deals_the_next(server, new_phone):
    phone = new_phone(server, size=(360, 640))
    phone.start(["Ann", "Bob", "Cy"])
    phone.key("Later", "Declares", "AS", "2S", "3S", "4S")
    # The page's own observer looks, since a busy machine may not get back to this test within the pause.
    phone.page.evaluate("""new MutationObserver(() => {
      window.first ??= document.getElementById("onward")?.checkVisibility({ visibilityProperty: true });
    }).observe(document.body, { childList: true, subtree: true })""")
    phone.key("Right")
    expect(phone.page.locator("#that-was-wrong")).to_be_visible()
    assert phone.page.evaluate("first") is False


def test_a_head_that_another_phone_enters_first_still_gets_my_tap(server, new_phone):
    host, bob = joined(server, new_phone, game="deck-head", choice="separate-decks")
    assert bob.due == "P3"
    host.log("P3 wears 3S")
    expect(bob.page.locator("#echo")).to_contain_text("Cy")
    assert bob.due == "P3"
    bob.key("3S")
    bob.settled()
    assert (host.record(), bob.due) == (["Cy wears 3S"], "P4")
    host.log("P4 wears KS")
    expect(bob.page.locator("#echo")).to_contain_text("Dee")
    bob.key("KS", "9D")
    expect(bob.page.locator("#keypad")).to_have_attribute("data-step", "turn")


def test_an_open_table_page_follows_the_score_and_keeps_a_half_typed_name(server, new_phone):
    host, bob = joined(server, new_phone)
    bob.visit(f"/t/{host.table}/table")
    bob.page.get_by_text("Rename a player").tap()
    box = bob.page.get_by_label("New name for Bob")
    box.fill("Rob")
    host.log(CY_WINS)
    expect(bob.page.locator(".scores tr", has_text="Cy").locator("b")).to_have_text("1")
    expect(bob.page.get_by_text("Won by Cy")).to_be_visible()
    expect(bob.page.get_by_text("Abandon this hand")).to_have_count(0)
    expect(box).to_have_value("Rob")
    expect(box).to_be_focused()
    host.post("delete")
    expect(bob.page.locator("#why")).to_contain_text("It may have been deleted")


@pytest.mark.parametrize(
    ("game", "entries", "cards"),
    [
        ("mystery-hand", ["P1 seeks KS: P3", "P2 seeks QS: P3"], None),
        ("deck-head", ["P1 passes", "P2 passes"], "AS 2S 3S"),
        ("wheelbarrow", ["wheelbarrow: KS KD 8H 4C 2S", "P1 punctures", "P2 punctures"], "AS 3S 4S"),
    ],
)
def test_my_cards_are_asked_for_until_entered_or_put_off(server, new_phone, game, entries, cards):
    host, bob = joined(server, new_phone, game=game)
    host.log(*entries)
    expect(bob.page.locator("#status")).to_contain_text("Cy")
    step = bob.step
    expect(bob.page.locator("#keypad .deck")).to_be_visible()
    if cards:
        bob.cards(cards)
        if bob.step == step:
            bob.key("Save")
        bob.settled()
    else:
        bob.key("Later")
    host.log(entries[-1].replace("P2", "P3").replace("QS: P3", "JS: P1"))
    bob.page.reload()
    assert bob.due == "P4"


def test_the_table_screen_marks_a_disputed_turn_until_it_is_settled(app):
    (ann, bob), screen = seated(app, 2), Visitor(app)
    screen.ask_for(ann, None)
    ann.allow()
    ann.write("add", text=TURN)
    (dispute,) = set(bob.write("add", text=TURN[:-1] + "2").all(r'"keep-first" data-target="([^"]+)"'))
    assert "Two phones disagree" in screen.board().words and len(screen.board().all("entry disputed")) == 1
    bob.write("keep-second", target=dispute)
    assert "disagree" not in screen.board().words and not screen.board().all("entry disputed")
