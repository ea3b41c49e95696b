"""Practice as a newcomer meets it, on a small phone."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from support import ROOT
from support.screens import PHONES, faults_in_each_language, out_of_sight

from companion.games import GAME_KEYS, game_named
from companion.games.records import read_record, view_of
from companion.tables import practice
from companion.wording import say

pytestmark = pytest.mark.teaching

SEED = 3
MOST_TAPS = 200
TOGETHER = ("#slots li", ".cell", "#keypad button:not([hidden])")
# Only the sentences that lie wholly in sight, with nothing scrolled or tapped.
IN_SIGHT = """() => [...document.querySelectorAll('#recent li, .sentence')].filter((each) => {
  const box = each.getBoundingClientRect();
  const frame = each.closest('#recent, #stage, main').getBoundingClientRect();
  return box.height && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1
    && each.scrollHeight <= each.clientHeight + 2;
}).map((each) => each.innerText.replaceAll('\\ufe0e', ''))"""


@pytest.fixture
def phone(server, new_phone, monkeypatch):
    monkeypatch.setattr(practice, "secrets", SimpleNamespace(randbits=lambda _: SEED))
    phone = new_phone(server, size=(360, 640))
    phone.visit("/practice")
    return phone


def pause(phone):
    phone.tap("#pause")
    expect(phone.page.locator("#pause")).to_have_text("Play on")


def follow_the_coach(phone):
    """The computers are stepped by hand. Returns every sentence that was in sight at any time."""
    page, seen = phone.page, set()
    phone.tab("coach")
    while phone.taps < MOST_TAPS:
        phone.settled()
        page.wait_for_selector("#ending, #pace, #stage .move")
        seen.update(page.evaluate(IN_SIGHT))
        if page.locator("#ending").count():
            phone.tab("log")
            seen.update(page.evaluate(IN_SIGHT))
            phone.tab("result")
            return seen
        if page.locator("#pace").count():
            if phone.text("#pause") == "Pause":
                pause(phone)
            else:
                phone.tap("#next-move")
            continue
        phone.tap("#stage .move.best")
        phone.tap("#keypad .key.main")
        phone.settled()
        assert phone.text("#refused") == ""
    raise AssertionError("The hand did not end.")


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_entry_of_a_practice_hand_is_seen_and_the_hand_is_reviewed(key, phone):
    game, page = game_named(key), phone.page
    phone.button(f"Easy practice at {say(game.title)}")
    page.wait_for_selector("#keypad .prompt")
    assert phone.taps == 1
    seen = follow_the_coach(phone)
    result = phone.text("#ending h2")
    assert phone.text("#how-it-ended")

    phone.tap("#how-it-went")
    page.wait_for_selector("#moves .moment")
    assert phone.text("h1") == result
    assert "Your best move" in phone.text("#moves") and "missed" not in phone.text("#moves")
    expect(page.locator("#steps form, #chart")).to_have_count(0)
    phone.check_screen()
    for fold in ("cards", "trails", "steps", "exports"):
        phone.tap(f"#{fold} > summary")
    expect(page.locator("#chart .trail")).to_have_count(4)
    phone.check_screen()

    phone.tap("#later")
    expect(page.locator("#slider")).to_have_value("1")
    phone.tap("#seat-2")
    expect(page.locator("#step .inset")).to_contain_text("Blaise, after turn 1")
    with page.expect_download() as saved:
        phone.tap("#exports li:first-child a")
    record = read_record(saved.value.path().read_text("utf-8"))
    dealt = len(game.referee(record.header.unnamed(), SEED).opening())
    mine = view_of(replace(record, lines=record.lines[dealt:]), 0)
    assert game.rules.standing(record).winners
    assert seen == {say(game.text.tell(entry, mine.header)) for entry in mine.entries}

    phone.button("Next hand")
    phone.menu("#to-table")
    expect(page.locator("main")).to_contain_text("Hand 2")


def test_the_slots_the_grid_and_the_keypad_are_in_sight_after_a_round(phone):
    phone.button("Easy practice at Mystery Hand")
    phone.key("Everyone", "♥", "A–4")
    phone.tap("#hurry")
    phone.page.wait_for_selector("#prompt")
    phone.settled()
    assert out_of_sight(phone, *TOGETHER, "#recent li:last-child") == {}


def test_a_wrong_declaration_is_warned_of_and_announced(phone):
    page = phone.page
    phone.button("Easy practice at Mystery Hand")
    phone.key("Declare", "AS", "2S", "3S", "4S")
    assert "ends your game" in phone.text("#keypad .question")
    phone.key("Declare")
    expect(page.locator("#out")).to_contain_text("You are out")
    assert "wrong" in phone.text("#out")
    # The computers play on by themselves.
    expect(page.locator("#echo")).to_contain_text("Ada")
    pause(phone)
    phone.check_screen()
    phone.button("Skip to the end")
    expect(page.locator("#how-it-ended")).to_contain_text("right")
    expect(page.locator("#pace, #out")).to_have_count(0)


def test_the_guided_hand_teaches_each_request_and_the_rules_are_in_the_menu(phone):
    page, guide = phone.page, phone.page.locator("#guide")
    phone.button("New to it? Play a guided hand")
    for task, taps, lesson in (
        ("Tap a name", ("P2", "♦", "4–7"), "goes dark"),
        ("Tap Everyone", ("Everyone", "♥", "A–4"), "only how many"),
        ("For one card", ("For one card", "♣", "9"), "turns gold"),
    ):
        expect(guide).to_contain_text(task)
        expect(page.locator(phone.selector(taps[0]))).to_be_visible()
        assert out_of_sight(phone, *TOGETHER, "#guide") == {}
        phone.key(*taps)
        expect(guide).to_contain_text(lesson)
        assert out_of_sight(phone, *TOGETHER, "#guide") == {}
        phone.button("Got it")
        phone.settled()
        phone.tap("#hurry")
    expect(guide).to_contain_text("declare them")
    phone.settled()
    assert faults_in_each_language(phone, PHONES) == {}
    phone.menu("#to-rules")
    expect(page.locator(".picture .face").first).to_be_visible()
    phone.check_screen()
    phone.button("Back to the game")
    expect(guide).to_contain_text("declare them")


def test_a_discreet_phone_covers_what_i_was_shown_in_the_list_of_moves(phone):
    page = phone.page
    phone.button("New to it? Play a guided hand")
    phone.key("P2", "♦", "4–7")
    phone.button("Got it")
    phone.tap("#hurry")
    page.wait_for_selector("#prompt")
    phone.settled()
    expect(page.locator("#will-undo")).to_be_hidden()
    phone.choose("discreet")
    mine, theirs = (page.locator("#recent li").nth(at).locator(".pip").last for at in (0, 1))
    expect(mine).to_have_css("color", "rgba(0, 0, 0, 0)")
    expect(theirs).not_to_have_css("color", "rgba(0, 0, 0, 0)")


def test_the_answer_about_help_goes_to_a_quick_deal_and_to_the_form_but_not_to_the_guide(phone):
    page, tabs = phone.page, phone.page.locator("[data-tab]")
    phone.tap("#level-work-it-out")
    phone.button("Choose how to practise Mystery Hand")
    expect(page.locator("#practice-form #level-work-it-out")).to_be_checked()
    page.go_back()
    phone.tap("#level-work-it-out")
    phone.button("Easy practice at Mystery Hand")
    expect(page.locator("#lamp")).to_be_visible()
    expect(tabs).to_have_text(["Cards", "Players", "Log"])
    phone.visit("/practice")
    phone.tap("#level-work-it-out")
    phone.button("New to it? Play a guided hand")
    expect(tabs).to_have_text(["Cards", "Players", "Log", "Coach"])


def test_the_form_follows_the_number_of_players_and_training_grades_marks(phone):
    page = phone.page
    phone.button("Choose how to practise Mystery Hand")
    phone.tap("#variants summary")
    phone.tap("#players-2")
    expect(page.locator("#choice-sneak")).to_have_count(0)
    phone.tap("#choice-two-seen")
    expect(page.locator("#choice-two-blind")).to_be_disabled()
    phone.tap("#level-work-it-out")
    phone.check_screen()
    phone.button("Deal")
    expect(page.locator("[data-tab]")).to_have_text(["Cards", "Players", "Log"])
    phone.tap(".cell.possible")
    phone.settled()
    phone.tap("#lamp")
    phone.button("Check my marks")
    expect(page.locator("#verdict")).to_contain_text("1 mark is not proved")
    phone.button("Close")
    phone.key("P2", "♥", "3–6")
    phone.settled()
    expect(page.locator("#recent li").first).to_contain_text("You asked")
    page.wait_for_selector("#prompt")
    assert out_of_sight(phone, *TOGETHER) == {}


def test_a_dropped_part_of_the_review_is_asked_for_again_and_a_slip_is_mended(phone):
    page = phone.page
    phone.visit("/import")
    page.fill("textarea", (ROOT / "tests/positions/review-one-slip.txt").read_text("utf-8"))
    phone.button("Import")
    page.route("**/review/chart*", lambda route: route.abort())
    phone.tap("#how-it-went")
    phone.tap("#trails > summary")
    expect(page.locator(".dropped")).to_contain_text("did not arrive")
    page.unroute("**/review/chart*")
    phone.button("Try again")
    expect(page.locator("#chart .trail")).to_have_count(4)
    phone.tap("#slips > summary")
    phone.button("Fix the log")
    phone.tap("#drawer .repair")
    phone.settled()
    phone.tap("#how-it-went")
    page.wait_for_selector("#steps")
    expect(page.locator("#slips")).to_have_count(0)

    phone.visit()
    phone.tap("#menu-button")
    page.get_by_text("My progress").tap()
    expect(page.locator("#progress")).to_contain_text("Moves as good")
    phone.check_screen()
    asked = []
    page.on("request", lambda request: request.method == "POST" and asked.append(request))
    page.reload()
    expect(page.locator("#progress")).to_contain_text("Moves as good")
    assert len(asked) == 1
