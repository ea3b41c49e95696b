"""The studio and a live table's sheets over HTTP."""

import re
import secrets
import sys
import threading
from html import unescape

import pytest
from playwright.sync_api import expect
from support.pseudo_language import CODE, english_in, offer_to_requests, widened
from support.sheets import (
    SIZES,
    links_in,
    pages_of,
    picture_of,
    sheets_link,
    squeezed,
    text_of,
    text_shown,
)

from companion.games import GAME_KEYS
from companion.notation import read_names
from companion.printing.order import kit_of
from companion.printing.pdf_maker import PDF_MAKER, NoPdf, Printed, QueueFull, how_to_get

MY_HAND = "P1 holds AS 5S 6S TS JS 2D 4D 6D AC 8C TC KC"


@pytest.fixture
def client(app):
    return app.test_client()


def post(client, path, **form):
    csrf = re.search(r'name="csrf" value="([^"]+)"', client.get("/new").text)[1]
    response = client.post(path, data={**form, "csrf": csrf, "id": secrets.token_hex(8)})
    assert response.status_code < 400, response.text
    return response


def table_with(client, level, *entries):
    made = post(client, "/new", game="mystery-hand", name=["Ann", "Bob", "Cy", "Dee"], me=0, level=level)
    table = made.location.rstrip("/")
    for entry in entries:
        post(client, f"{table}/write", op="add", text=entry)
    return table


def link_to(page: str, words: str) -> str:
    return unescape(re.search(rf'href="([^"]+)">{words}', page)[1])


@pytest.mark.usefixtures("pango")
def test_a_pdf_comes_with_a_safe_name(client):
    response = client.get(sheets_link(names='Ann, "; x=é, Cy', kind="rules", paper="letter"))
    assert response.mimetype == "application/pdf"
    assert response.headers["Content-Disposition"] == 'inline; filename="mystery-hand-rules-letter.pdf"'
    assert "x=é" in text_of(pages_of(response.data)[0])


def test_the_paper_is_guessed_and_then_remembered(client):
    def chosen(path="/print", **headers):
        return re.search(r'id="paper-(\w+)"[^>]* checked', client.get(path, headers=headers).text)[1]

    assert chosen() == "a4"
    assert chosen(**{"Accept-Language": "en-US,en;q=0.5"}) == "letter"
    assert chosen("/print?paper=letter") == chosen() == "letter"
    assert "letter.css" in client.get(f"{table_with(client, 'coach')}/pack?format=html").text


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        ({"names": "Ann, <i>Bob, ann"}, "names-error", "Two players are called"),
        ({"names": "Ann, " + "x" * 25}, "names-error", "at most 24"),
        ({"copies": "²"}, "copies-error", "from 1 to 20"),
        ({"players": "8", "copies": "20"}, "copies-error", "180 pages"),
        ({"players": "99"}, "summary", "not 99"),
        ({"variant": "wild"}, "summary", "no variant called"),
        ({"game": "deck-head", "timer": "1"}, "summary", "from 5 to 600"),
        ({"paper": "a3"}, "summary", "no paper size"),
    ],
)
def test_bad_input_gets_a_message_beside_its_cause_and_keeps_what_was_typed(client, query, place, cause):
    response = client.get(sheets_link(**query))
    assert response.status_code == 422
    assert cause in response.text.split(f'id="{place}"')[1].split("</div>")[0]
    assert query.get("names", "") in unescape(response.text) and "<i>Bob" not in response.text


@pytest.mark.parametrize(
    "trouble", [NoPdf(how_to_get("pango", "linux")), QueueFull("Try again in a few seconds.")]
)
def test_with_no_pdf_the_browser_is_offered_the_same_sheets(client, monkeypatch, trouble):
    def refuse(*_):
        raise trouble

    monkeypatch.setattr(PDF_MAKER, "print", refuse)
    response = client.get(sheets_link(names="Ann, Bob, Cy", variant="sneak"))
    assert response.status_code == 503 and str(trouble) in response.text
    instead = client.get(link_to(response.text, "Print the same sheets")).text
    assert instead.count('class="page"') == 4 and "Joker" in instead and "Bob" in instead


def test_missing_letters_are_told_before_the_pdf(client, monkeypatch):
    monkeypatch.setattr(PDF_MAKER, "print", lambda *_: Printed(b"%PDF", "王"))
    assert "No installed font has 王" in client.get("/print?names=王,Bob").text
    warned = client.get(sheets_link(names="王,Bob")).text
    assert "No installed font has 王" in warned
    assert client.get(link_to(warned, "Get the PDF anyway")).data == b"%PDF"


def test_the_pocket_edition_offers_only_the_browser(client, monkeypatch):
    monkeypatch.setattr("companion.web.print.studio.can_make_pdfs", lambda: False)
    for path in ("/print", sheets_link(players=3), f"{table_with(client, 'coach')}/sheet"):
        page = client.get(path).text
        assert ">Print<" in page and "PDF" not in page and "Pango" not in page


@pytest.mark.usefixtures("pango")
def test_a_live_pack_has_the_code_to_join_and_no_cards(app, client):
    table = table_with(client, "coach")
    before = client.get(f"{table}/pack?format=html").text
    post(client, f"{table}/write", op="add", text=MY_HAND)
    assert client.get(f"{table}/pack?format=html").text == before
    pages = pages_of(client.get(f"{table}/pack").data)
    assert [links_in(picture_of(page)) for page in pages] == [[f"http://localhost{table}/join"]] * 5
    for route in ("pack", "sheet"):
        assert app.test_client().get(f"{table}/{route}").status_code == 403


@pytest.mark.parametrize(
    ("level", "faded", "ringed"), [("score", 0, 0), ("notebook", 14, 0), ("deductions", 14, 1)]
)
def test_my_sheet_so_far_respects_the_help_level(client, level, faded, ringed):
    table = table_with(client, level, *([] if level == "score" else [MY_HAND]))
    post(client, f"{table}/write", op="add", text="P1 seeks KS: nobody")
    page = client.get(f"{table}/sheet?format=html").text
    # My twelve cards, with both my aces twice. The key has one ring of its own.
    assert len(re.findall('fill="#999" text-anchor="end" font-weight', page)) == faded
    assert len(re.findall(r'<rect [^>]*stroke-width="0.38"', page)) == ringed + 1
    assert ("You asked everyone for K♠" in page) == (level != "score")


@pytest.mark.usefixtures("pango")
def test_my_sheet_so_far_has_my_marks_and_survives_a_log_that_cannot_be_true(client):
    table = table_with(client, "coach", MY_HAND, "P2 seeks AS: P3")
    post(client, f"{table}/write", op="mark", target="9H", text="P2")
    assert 'stroke="#888"' in client.get(f"{table}/sheet?format=html").text
    sheet, log = map(text_of, pages_of(client.get(f"{table}/sheet").data))
    assert squeezed("No deal fits the log") in sheet and squeezed("Bob asked everyone for A♠") in log


def test_my_sheet_so_far_numbers_turns_as_the_app_does(client):
    table = table_with(client, "notebook", MY_HAND, "P1 seeks KS: nobody", "P2 seeks QS: P3")
    sheet, log = client.get(f"{table}/sheet?format=html").text.split('class="page"')[1:]
    assert re.findall(r"<span>(.+?)</span>(\w+ \w+)", log.replace("<span></span>", "")) == [
        ("1.", "You asked"),
        ("2.", "Bob asked"),
    ]
    assert re.findall(r'fill="#555" text-anchor="end">(\d+)<', sheet)[0] == "3"


def test_a_live_table_offers_paper_and_styles_and_only_sheets_that_it_can_print(client):
    table = table_with(client, "coach")
    page = client.get(f"{table}/print").text
    assert (
        all(f'id="{each}"' in page for each in ("paper-letter", "style-plain", "style-4"))
        and "/sheet" in page
    )
    assert re.search('id="style-plain"[^>]* checked', page)
    pack = client.get(f"{table}/pack?format=html&paper=letter&style=two-up&style-1=large&style-2=plain").text
    assert pack.count('class="page"') == 5 and "letter.css" in pack
    names = {"game": "mystery-hand", "name": ["Ann", "Bob", "Cy"], "me": 0}
    from_memory = post(client, "/new", choice="no-memory-sheet", **names).location.rstrip("/")
    assert "/sheet" not in client.get(f"{from_memory}/print").text + client.get(f"{from_memory}/table").text


def test_the_last_players_is_offered_as_it_was_and_a_checked_sheet_is_none(client):
    post(client, "/new", game="mystery-hand", name=["Smith, J", "Bob", "Cy"], me=0)
    post(client, "/check/new", players=5)
    names = unescape(re.search('data-names="([^"]+)"', client.get("/print").text)[1])
    assert read_names(names) == ("Smith, J", "Bob", "Cy")


def test_a_practice_pack_asks_nobody_to_join(client):
    table = post(client, "/practice", deal="mystery-hand easy").location.rstrip("/")
    pack = client.get(f"{table}/pack?format=html").text
    assert 'class="page"' in pack and "Scan to join" not in pack


@pytest.fixture
def escaped(client, monkeypatch):
    """Gives the app the pseudo-language, and finds the English on a page in it. Notation is left out."""
    offer_to_requests(monkeypatch)

    def escaped(path, *allowed):
        page = re.sub("<code>.*?</code>", "", client.get(path, headers={"Accept-Language": CODE}).text)
        return english_in(text_shown(page), ["Ann", "Bob", "Cy", "Dee", "An", "De", *allowed])

    return escaped


@pytest.mark.parametrize("game", GAME_KEYS)
def test_no_english_escapes_in_the_studio(escaped, game):
    kit = kit_of(game)
    answers = [("kind", kit.kinds), ("style", kit.styles), ("layout", kit.layouts), ("paper", SIZES)]
    answers += [("players", "2"), ("names", ["Ann,Bob,Cy", "Ann,Ann"]), ("copies", ["0", "20"])]
    answers += [("variant", ["sneak", "no-memory-sheet", "betting"])]
    for question, keys in answers:
        for key in keys:
            assert escaped(f"/print?game={game}&{question}={key}") == set()
    assert escaped(f"/print/preview?game={game}") == escaped(sheets_link(game=game, format="html")) == set()
    assert escaped(sheets_link(game=game, paper="a3"), "letter") == set()


def test_no_english_escapes_when_there_is_no_pdf(escaped, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(PDF_MAKER, "_places", threading.Semaphore(0))
        assert escaped(sheets_link()) == set()
    for script in ("", """print('{"lacking": "pango"}', input() and '')"""):
        PDF_MAKER.close()
        monkeypatch.setattr(PDF_MAKER, "trouble", "")
        monkeypatch.setattr(PDF_MAKER, "command", (sys.executable, "-c", script))
        assert escaped(sheets_link()) == escaped("/print") == set()
    monkeypatch.setattr(PDF_MAKER, "print", lambda *_: Printed(b"%PDF", "\ufdd0"))
    assert escaped(sheets_link(), "FDD0") == escaped("/print?names=王,Bob", "FDD0") == set()


@pytest.mark.parametrize("level", ["score", "notebook", "coach"])
def test_no_english_escapes_on_my_sheet_so_far(escaped, client, level):
    table = table_with(client, level)
    assert escaped(f"{table}/sheet?format=html") == set()
    if level != "score":
        for entry in (MY_HAND, "P2 seeks AS: P3"):
            post(client, f"{table}/write", op="add", text=entry)
        post(client, f"{table}/write", op="mark", target="9H", text="P2")
        assert escaped(f"{table}/sheet?format=html") == set()


def test_the_studios_script_speaks_the_pages_language(escaped, server, new_phone):
    phone = new_phone(server, language=CODE)
    phone.visit("/print")
    expect(phone.page.locator("[data-pager] span")).to_have_text(widened("1 of 5"))


def test_a_browser_fetches_each_font_once_and_nothing_else_from_there(client):
    addresses = re.findall(r'url\("(.+?)"\)', client.get("/print/a4.css").text)
    assert len(addresses) == 4
    for address in addresses:
        with client.get(address, headers={"Accept-Encoding": "gzip"}) as response:
            assert response.mimetype == "font/ttf" and response.content_encoding == "gzip"
            assert response.cache_control.immutable
    for name in ("Arial.ttf?v=1", "fonts.css", "%00.ttf", "x" * 300 + ".ttf"):
        response = client.get(f"/print/fonts/{name}")
        assert response.status_code == 404 and response.cache_control.no_store


@pytest.mark.parametrize(
    ("query", "style", "unfolded"),
    [
        ("", "plain", False),
        ("game=mystery-hand", "plain", False),
        ("game=deck-head&style=plain", "standard", False),
        ("game=mystery-hand&style=scan", "scan", False),
        ("game=mystery-hand&players=5", "standard", False),
        ("style=&red=1", "plain", True),
        ("names=Ann,Ann", "standard", True),
    ],
)
def test_the_studio_opens_on_the_family_sheet_and_a_link_keeps_its_meaning(client, query, style, unfolded):
    page = client.get(f"/print?{query}").text
    assert re.findall(r'id="style-([\w-]+)"[^>]* checked', page) == [style]
    assert ('id="more" open' in page) == unfolded
    assert ("red=1" in re.search('<iframe.* src="([^"]*)"', page)[1]) == ("red" in query)
