"""The pocket edition, built, installed from a host that then goes away, and used in Chromium.

The first build on a machine fetches Pyodide and the wheels with npm and pip; later ones use its cache.
"""

import gzip
import io
import json
import shutil

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect
from support import FORMATS, POSITIONS
from support.borrowing import borrow_by_taps, could_be_hidden, hand_at, record_of, tap_in
from support.photo_check import SHEET, check_a_photo
from support.pocket_scripts import (
    ADVICE_AND_THEN_A_TAP,
    IN_A_SECOND_PYTHON,
    LOOK_FOR_AN_UPDATE,
    MARK_CARDS,
    STORE,
)
from support.pocket_site import Host, PocketPhone, start_browser, wait_until
from support.pretend import SHARES_AS_CHROME_DOES, WAKE_LOCK_NEEDS_A_TAP
from support.said import said_in
from support.seen_by import all_seen
from support.sheets import FACES_LOADED, SIZES, margins_of, pages_of, picture_of, size_of, text_of
from support.sitting import Sitting
from support.typed_log import mend_a_bad_line

from companion.games import GAME_KEYS, game_named
from companion.games.records import read_record, view_of
from companion.games.report import report
from companion.wording import msg

pytestmark = pytest.mark.timeout(600)  # The first test also builds the site, and may fetch its parts.

DECK_HEAD = "game: deck-head\nplayers: Ann, Bob, Cy\nme: Ann\nBob wears 3C\nCy wears 4C\n"
SLOW_TO_ADVISE = """game: wheelbarrow
players: Ann, Bob, Cy, Dee
me: Ann
Ann holds 2S QD 8C
wheelbarrow: 3S 5H JH 5D 8D
"""
"""Advice here is a long job. A short one would be done before it had looked for a waiting tap."""


def upload(phone, content, leads_to="#keypad .prompt"):
    phone.visit("/import")
    field = phone.page.locator("[type=file]")
    field.set_input_files({"name": "file.txt", "mimeType": "text/plain", "buffer": content})
    phone.button("Import")
    phone.page.wait_for_selector(leads_to)
    phone.settled()


def download(phone, link):
    with getattr(phone, "shell", phone.page).expect_download() as saved:
        phone.page.get_by_role("link", name=link).tap()
    return saved.value.suggested_filename, saved.value.path().read_bytes()


def back_up(phone):
    phone.visit()
    phone.tap("#menu-button")
    return download(phone, "Back up everything")[1]


def spoken_grid(phone):
    return phone.page.locator("#stage .cell").evaluate_all("all => all.map((cell) => cell.ariaLabel)")


def test_the_first_visit_is_small_shows_progress_and_can_be_installed(installed):
    assert sum(size for _, size in installed.host.sent) <= 20_000_000
    assert any(0 < (value or 0) < 1 for value in installed.progress)
    assert installed.faults == []


def test_a_hand_is_played_to_its_end_offline_across_a_restart(pocket):
    phone = pocket.open()
    assert phone.page.get_by_text("Join a table").count() == 0
    assert phone.shell.evaluate("awake") == 0
    sitting = Sitting(phone, "3")
    for _ in range(3):
        sitting.log(sitting.telling_request())
    phone.tap("#stage .cell.out")
    expect(phone.page.locator("#drawer-title")).to_contain_text("not")
    before = spoken_grid(phone)

    pocket.restart()
    phone = sitting.phone = pocket.open()
    assert spoken_grid(phone) == before
    assert phone.shell.evaluate("awake") == 1
    sitting.play_to_the_end()
    phone.shell.wait_for_function("() => awake === 0")

    phone.menu("#to-table")
    name, exported = download(phone, "Save this hand as text")
    assert name.endswith(".txt") and read_record(exported).entries == view_of(sitting.record, 0).entries
    phone.button("Back")
    phone.tap("#how-it-went")
    phone.page.wait_for_selector("#moves .moment")


def test_the_app_shares_its_own_address_and_remembers_the_help_offline(pocket, installed):
    phone = pocket.open()
    phone.button("Share this app")
    picture = Image.open(io.BytesIO(phone.page.locator(".qr").screenshot()))
    assert zxingcpp.read_barcode(picture).text == installed.host.url
    phone.set_up(["Ann", "Bob", "Cy"], level="work-it-out")
    pocket.restart()
    expect(pocket.open("#/new").page.locator("#level-work-it-out")).to_be_checked()


def test_every_sample_position_gives_the_servers_deductions(phone):
    paths = sorted(POSITIONS.glob("*/*.txt"))
    texts = [path.read_text(encoding="utf-8") for path in paths]
    found = phone.shell.workers[0].evaluate(IN_A_SECOND_PYTHON, texts)
    assert len(found) > 100
    for path, text, theirs in zip(paths, texts, found, strict=True):
        ours = report(read_record(text))
        # An estimate rests on sums whose last digit may differ between processors.
        close = 1e-9 if ours.get("exact") else 0.02
        assert theirs.pop("mystery", {}) == pytest.approx(ours.pop("mystery", {}), abs=close), path
        hands = theirs.pop("players", {})
        for name, hand in ours.pop("players", {}).items():
            assert hands[name] == pytest.approx(hand, abs=4 * close), path
        assert theirs == ours, path


def test_backups_pass_between_the_editions_and_show_the_same_screens(pocket, server, new_phone):
    phone, laptop = pocket.open(), new_phone(server)
    upload(phone, (POSITIONS / "secrets/5p-0.txt").read_text().encode("utf-16"))
    grid = spoken_grid(phone)
    upload(laptop, back_up(phone), ".hero")
    laptop.tap(".links a")
    laptop.page.wait_for_selector("#stage .cell")
    assert len(grid) == 52 and spoken_grid(laptop) == grid

    upload(laptop, (POSITIONS / "slips/4p-0.txt").read_bytes())
    mending = laptop.text("#stage")
    upload(phone, back_up(laptop), ".hero")
    phone.tap(".links a")
    phone.page.wait_for_selector("#stage [role=alert]")
    phone.settled()
    assert phone.text("#stage") == mending


def test_each_game_has_its_coach_computers_and_sheets(phone):
    for key in GAME_KEYS:
        phone.visit()
        phone.practise(f"Strong practice at {game_named(key).title!s}")
        phone.page.wait_for_selector("#keypad .prompt")
        phone.tab("coach")
        before = phone.text("#echo")
        phone.tap("#stage .move.best")
        if phone.page.locator("body[data-waiting]").count() == 0 and phone.text("#echo") == before:
            phone.tap("#keypad .key.main")
        phone.tab("log")
        phone.settled()
        assert phone.text("#echo") != before and phone.text("#refused") == ""

        phone.visit(f"/print?game={key}")
        assert phone.page.get_by_role("button", name="PDF").count() == 0
        phone.page.wait_for_function("() => [...document.images].every((each) => each.naturalWidth)")
        phone.tap("#more > summary")
        expect(phone.page.frame_locator("iframe").locator("svg").first).to_be_attached()
        phone.button("Print")
        expect(phone.page.locator("[data-print]")).to_be_in_viewport(ratio=0.99)
        assert phone.page.evaluate(FACES_LOADED) == 4


def test_a_typed_log_is_mended_at_the_cursor(phone):
    mend_a_bad_line(phone)


def test_my_progress_is_rated(phone):
    phone.visit("/import")
    phone.page.fill("textarea", (POSITIONS / "review-one-slip.txt").read_text("utf-8"))
    phone.button("Import")
    phone.tap("#how-it-went")
    expect(phone.page.locator("#slips")).to_contain_text("Turn 18")
    phone.visit("/progress")
    expect(phone.page.locator("#progress")).to_contain_text("Moves as good", timeout=120_000)


def test_the_browsers_own_print_gives_the_sheets_whole(phone):
    phone.visit("/print/sheets?game=mystery-hand&names=Ann,Bob,Cy&paper=a4")
    phone.shell.wait_for_function("() => document.fonts.size === 4 && document.fonts.status === 'loaded'")
    pages = pages_of(phone.shell.pdf(prefer_css_page_size=True))
    assert [size_of(page) for page in pages] == [pytest.approx(SIZES["a4"], abs=0.5)] * 4
    assert "ann" in text_of(pages[0]) and "therulesatthistable" in text_of(pages[3])
    left, top, right, bottom = margins_of(picture_of(pages[0], 3), 3)
    assert 9 < left < 11 and 9 < right < 11 and 12 < top < 17 and 12 < bottom < 15
    phone.visit()
    expect(phone.shell.locator("#paper")).to_have_count(0)


def test_closing_the_app_on_a_sheet_in_mid_hand_reopens_at_the_hand(pocket):
    phone = pocket.open()
    upload(phone, DECK_HEAD.encode())
    phone.page.wait_for_selector("#keypad .prompt")
    hand = phone.page.url
    phone.page.goto(f"{hand}sheet")
    expect(phone.shell.locator("#paper")).to_have_count(1)
    phone.shell.close()
    assert pocket.open().page.url == hand


def test_the_home_screen_app_stays_awake_from_a_tap_and_offers_a_backup_to_the_share_sheet(pocket):
    pocket.browser.add_init_script(SHARES_AS_CHROME_DOES)
    phone = pocket.open()
    phone.shell.evaluate(f"() => {{ {WAKE_LOCK_NEEDS_A_TAP} }}")
    upload(phone, DECK_HEAD.encode())
    assert phone.shell.evaluate("awake") == 0
    phone.key("Guess")
    assert phone.shell.evaluate("awake") == 1
    phone.visit()
    phone.tap("#menu-button")
    phone.page.get_by_role("link", name="Back up").tap()
    phone.shell.get_by_role("button", name="Save or share").tap()
    assert phone.shell.evaluate("shared.name").startswith("companion-backup")
    upload(phone, phone.shell.evaluate("shared.text()").encode(), "text=in that backup is here already")


def test_two_tabs_writing_at_once_lose_nothing(pocket):
    first = pocket.open()
    upload(first, DECK_HEAD.encode())
    second = pocket.open(first.page.url.partition("companion/")[2])  # a link opened in a new tab
    suits = {first: "S", second: "H"}
    for phone, suit in suits.items():
        phone.shell.bring_to_front()
        phone.page.evaluate(MARK_CARDS, [rank + suit for rank in "A23456789"])
    for phone in suits:
        assert phone.page.evaluate("statuses") == [200] * 9
    first.shell.close()
    pocket.restart()
    phone = pocket.open()
    facts = json.loads(phone.page.get_attribute("#facts", "data-json"))
    assert [*facts["marks"].values()] == ["out"] * 18


def test_an_entry_that_cannot_be_stored_is_not_shown_as_saved(pocket, installed):
    phone = pocket.open()
    sitting = Sitting(phone, "3")
    before, origin = phone.text("#echo .sentence"), installed.host.url.partition("/card")[0]
    # Chromium remembers how much room there was, so it must not have looked yet.
    pocket.restart()
    storage = pocket.browser.new_cdp_session(pocket.browser.pages[0])
    storage.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    phone = sitting.phone = pocket.open()
    phone.key("P2", "4 of a kind", "5", "I missed it")
    expect(phone.page.locator("#connection")).to_contain_text("storage is full")
    assert phone.text("#echo .sentence") == before

    phone.visit()
    phone.practise("Easy practice at Deck Head")
    expect(phone.shell.locator("#notice")).to_contain_text("storage is full")
    with phone.shell.expect_download() as saved:
        phone.shell.get_by_role("button", name="Back up").tap()
    assert "holds" in saved.value.path().read_text() and "set 5" not in saved.value.path().read_text()

    storage.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    phone.visit()
    phone.tap("#carry-on a")
    expect(phone.page.locator("#echo")).to_contain_text("the 5s")
    assert back_up(phone).count(b"set 5") == 1


@pytest.fixture
def newer(site, tmp_path):
    newer = shutil.copytree(site, tmp_path / "newer")
    listing, _, code = (site / "sw.js").read_text(encoding="utf-8").partition(";\n")
    release = json.loads(listing.partition("=")[2])
    release["version"] = release["files"]["shell.css"]["hash"] = "newer"
    (newer / "sw.js").write_text(f"const RELEASE = {json.dumps(release)};\n{code}", encoding="utf-8")
    return newer


def test_an_update_waits_for_the_hand_and_keeps_the_games(pocket, installed, newer):
    version = "async () => (await fetch('version')).text()"

    playing = pocket.open()
    upload(playing, DECK_HEAD.encode())
    with Host(newer, installed.host.port) as host:
        idle = pocket.open("#/")
        wait_until(idle.shell, "async () => Boolean((await navigator.serviceWorker.ready).waiting)")
    assert {path for path, _ in host.sent} == {"sw.js", "shell.css"}
    idle.visit()
    assert playing.shell.locator("#notice").is_hidden()
    assert "new version" not in idle.shell.inner_text("#notice")
    assert playing.shell.evaluate(version) != "newer"

    playing.shell.close()
    with idle.shell.expect_navigation():
        idle.shell.get_by_role("button", name="Update").tap()
    assert idle.started().shell.evaluate(version) == "newer"
    assert "Ann, Bob, Cy" in idle.text(".links")


def test_a_late_answer_about_storage_does_not_hide_the_update(pocket, installed, newer):
    pocket.browser.add_init_script(
        "window.asked = []; navigator.storage.persisted = () => new Promise((answer) => asked.push(answer))"
    )
    phone = pocket.open("#/")
    phone.shell.wait_for_function("() => asked.length")
    with Host(newer, installed.host.port):
        wait_until(phone.shell, LOOK_FOR_AN_UPDATE)
    expect(phone.shell.locator("#notice")).to_contain_text("new version")
    phone.shell.evaluate("asked.forEach((answer) => answer(false))")
    assert "new version" in phone.shell.inner_text("#notice")


def test_a_tap_overtakes_all_the_advice_that_is_ahead_of_it(phone):
    upload(phone, SLOW_TO_ADVISE.encode())
    # The page's own request would also make the advice give way.
    expect(phone.page.locator("#chances")).not_to_be_empty()
    answers = phone.page.evaluate(ADVICE_AND_THEN_A_TAP)
    assert answers == ["tap 200", "advice 200", "advice 200"]


def test_a_hand_is_shown_before_python_is_up_and_never_out_of_date(pocket):
    phone = pocket.open()
    upload(phone, DECK_HEAD.encode())
    phone.tab("log")
    phone.page.evaluate(MARK_CARDS, ["AS"])
    phone.tab("grid")
    phone.settled()
    address = phone.page.url
    kept = f"async () => Boolean(await (await import('./disk.js')).keptPage({address!r}))"
    wait_until(phone.shell, kept)
    expect(phone.page.locator("#tab-grid")).to_have_attribute("aria-current", "page")
    grid, undo = spoken_grid(phone), phone.page.get_attribute("#undo", "aria-label")
    assert "mark" in undo

    pocket.restart()
    with_python = pocket.open("#/")
    pocket.browser.add_init_script("window.Worker = class { postMessage() {} }")
    without = pocket.open("#" + address.removeprefix(phone.address))
    assert (spoken_grid(without), without.page.get_attribute("#undo", "aria-label")) == (grid, undo)
    without.shell.close()
    upload(with_python, DECK_HEAD.replace("3C", "5C").encode())
    assert not with_python.shell.evaluate(kept)


def test_a_damaged_site_says_so(site, playwright, tmp_path):
    damaged = shutil.copytree(site, tmp_path / "damaged")
    min((damaged / "files").iterdir(), key=lambda path: path.stat().st_size).write_text("Not found")
    with Host(damaged) as host, start_browser(playwright, tmp_path / "profile") as browser:
        shell = PocketPhone(browser, host.url).shell
        expect(shell.locator("#status")).to_contain_text("is damaged")
        assert shell.get_by_role("button", name="Try again").is_visible()


def test_a_sheet_is_checked_and_kept(pocket):
    phone = pocket.open()
    phone.page.get_by_role("link", name="Check my sheet").first.tap()
    phone.button("4")
    phone.key("Later", "Cards I saw", "AS", "P1")
    for selector in ("[data-slot]", "#cell-KS"):
        phone.tap(selector)
    phone.settled()
    for selector in ("#lamp", "#check-marks"):
        phone.tap(selector)
    expect(phone.page.locator("#drawer")).to_contain_text("Only your own mark says so.")
    pocket.restart()
    phone = pocket.open("#/check")
    expect(phone.page.locator("#cell-KS")).to_have_attribute("data-marked", "in")
    assert phone.grid("mine") == {"AS"}


def test_a_sheet_printed_from_the_browser_is_photographed_and_gives_the_exact_odds(phone):
    phone.visit(SHEET)
    phone.shell.wait_for_function("() => document.fonts.size === 4 && document.fonts.status === 'loaded'")
    check_a_photo(phone, phone.shell.pdf(prefer_css_page_size=True))


def test_it_follows_the_browsers_language_until_the_switch_is_used(pocket):
    def shell_speaks():
        return phone.shell.evaluate("[document.documentElement.lang, dismiss.textContent]")

    pocket.restart(language="es-MX")
    phone = pocket.open()
    assert shell_speaks() == ["es", said_in("es", msg("Not now"))]
    phone.tap("#menu-button")
    phone.button("Deutsch")
    expect(phone.page.locator(".jobs .main")).to_have_text(said_in("de", msg("New game")))
    expect(phone.shell.locator("#dismiss")).to_have_text(said_in("de", msg("Not now")))
    phone.visit("/print/sheets?language=en")
    expect(phone.page.locator("html")).to_have_attribute("lang", "en")

    pocket.restart(language="es-MX")
    phone = pocket.open("#/new")
    assert phone.page.title() == said_in("de", msg("New game"))
    pocket.browser.add_init_script("window.Worker = class { postMessage() {} }")
    starting = PocketPhone(pocket.browser, phone.address.removesuffix("app"), "#/").shell
    expect(starting.locator("#status")).to_have_text(said_in("de", msg("Shuffling…")))


def test_what_the_first_release_stored_opens(pocket, installed):
    page = pocket.browser.new_page()
    page.goto(f"{installed.host.url}icon.svg")
    page.evaluate(STORE, json.loads(gzip.decompress((FORMATS / "pocket-1.json.gz").read_bytes())))
    phone = pocket.open()
    phone.page.get_by_role("link", name="Ann, Bob, Cy").tap()
    phone.tab("log")
    assert "Bob asked everyone for K♠: nobody showed it." in phone.text("#stage")
    assert "You asked Bob for 4♦–7♦: 4♦ 6♦ shown." in phone.text("#stage")


@pytest.mark.checking
def test_one_phone_is_lent_to_three_pencil_players(phone):
    header, lines = hand_at(20)
    upload(phone, record_of(header, lines).encode())
    for seat, name in enumerate(("Bob", "Cy", "Dee"), 1):
        borrow_by_taps(phone, name)
        tap_in(phone, header, lines, seat)
        assert phone.grid("possible") | phone.grid("certain") == could_be_hidden(
            all_seen(lines, header, seat)
        )
        if name == "Dee":
            phone.shell.reload()
            phone.started()
        else:
            phone.key("Done")
        phone.page.wait_for_selector("#who")
    phone.tap("#who .owner")
    phone.page.wait_for_selector("#keypad .prompt")
    phone.settled()
    assert phone.grid("possible") | phone.grid("certain") == could_be_hidden(all_seen(lines, header, 0))
