"""Spanish and German as a table meets them: on each phone, on paper and in the terminal."""

import json
import re

import pytest
from support import POSITIONS
from support.said import TRANSLATED, said_in
from support.sheets import pages_of, squeezed, text_of
from support.visitor import Visitor

from companion.cards import BY_CODE, spoken
from companion.cli import main
from companion.games.records import read_record
from companion.wording import Player, all_of, any_of, counted, msg, say
from companion.wording.languages import LOCALES, languages, read_catalogue, speaking
from companion.wording.scripts import for_scripts

SAMPLE = POSITIONS / "standard" / "4p-sensible-0-16.txt"
TURNS = ("P1 asks P2 for 4D-7D: 4D 6D", "P2 asks P1 for set K: 0", "P3 seeks QS: nobody")
WORN = "game: deck-head\nplayers: Ann, Bob, Cy\nme: Ann\nBob wears QH\nCy wears 4C\n"


def spoken_by(reply):
    return reply.all('<html lang="(.*)"')[0]


@pytest.mark.parametrize(
    ("text", "german", "spanish"),
    [
        (spoken(BY_CODE["QH"]), "Herz-Dame", "reina de corazones"),
        (all_of(["Ana", "Bob", "Inés"]), "Ana, Bob und Inés", "Ana, Bob e Inés"),
        (all_of(["Ana", "Hierro"]), "Ana und Hierro", "Ana y Hierro"),
        (any_of(["Ana", "Óscar"]), "Ana oder Óscar", "Ana u Óscar"),
        (all_of(["Ana", Player("Bob", is_reader=True)]), "Ana und du", "Ana y tú"),
        (msg("{a:,} {b:.1f} {c:.0%}", a=12345, b=2.5, c=0.5), *["12.345 2,5 50\xa0%"] * 2),
    ],
)
def test_cards_lists_and_numbers_are_the_languages_own(text, german, spanish):
    assert (said_in("de", text), said_in("es", text)) == (german, spanish)


@pytest.mark.parametrize(
    ("lines", "instead"),
    [
        (r'^"Plural-Forms.*\n', ""),
        (r'(?<=^"Plural-Forms: ).*;', "nplurals=INTEGER; plural=EXPRESSION;"),
        (r"^#:.*\n", ""),
    ],
)
def test_a_catalogue_needs_no_plural_rule_and_no_locations(tmp_path, lines, instead):
    bare, changes = re.subn(lines, instead, (LOCALES / "de.po").read_text("utf-8"), flags=re.MULTILINE)
    assert changes
    (tmp_path / "de.po").write_text(bare, "utf-8")
    language = read_catalogue(tmp_path / "de.po")
    for count in (1, 2):
        wheels = counted("Fetching {count} wheel with pip…", "Fetching {count} wheels with pip…", count)
        with speaking(language):
            said = say(wheels)
        assert said == said_in("de", wheels) != say(wheels)
    assert for_scripts(language) == for_scripts(languages()["de"]) and for_scripts(language)["messages"]


def test_the_switch_outranks_the_browser_and_returns_to_the_page(app):
    phone = Visitor(app, "es-MX, en;q=0.5").start()
    page = phone.get("table")
    assert spoken_by(page) == "es"
    switched = phone.post("/language", language="de", back=page.all('name="back" value="(.*)"')[0])
    assert switched.headers["Location"] == phone.url("table")
    assert {spoken_by(phone.get(path)) for path in ("/", "", "/nowhere")} == {"de"}
    assert spoken_by(Visitor(app, "es").get("/")) == "es"


@pytest.mark.parametrize("back", ["//example.org", "https://example.org/", "/\\example.org", "/a\nb", ""])
def test_the_switch_returns_only_to_the_app(app, back):
    assert Visitor(app).post("/language", language="es", back=back).headers["Location"] == "/"


def test_an_unknown_language_is_refused_by_name(app):
    phone = Visitor(app)
    for reply in (phone.post("/language", language="fr"), phone.get("/print/sheets", language="fr")):
        assert reply.status == 422
        assert "There is no language called “fr”. Choose from en, de, es." in reply.words
    phone.client.set_cookie("language", "fr")
    assert spoken_by(phone.get("/")) == "en"


def test_phones_at_one_table_differ(app):
    ann, bob, cy = Visitor(app, "de").start(), Visitor(app, "es"), Visitor(app)
    bob.ask_for(ann, 1), cy.ask_for(ann, 2)
    ann.log(TURNS[0])
    bob.log(TURNS[1])
    assert "Bob asked Ann for the kings: none shown." in cy.board("log").words
    assert "Könige" in ann.board("log").words and "reyes" not in ann.board("log").words
    assert "reyes" in bob.board("log").words and "Könige" not in bob.board("log").words


@pytest.mark.parametrize("code", TRANSLATED)
def test_records_are_the_same_in_every_language(app, code):
    english, other = (Visitor(app, each).start() for each in ("en", code))
    for phone in (english, other):
        phone.log(*TURNS)
        phone.post("close")
    assert other.get("export").text == english.get("export").text
    reviewed = [read_record(phone.get("review/export").text) for phone in (english, other)]
    assert reviewed[0].entries == reviewed[1].entries != ()


@pytest.mark.parametrize("code", TRANSLATED)
@pytest.mark.parametrize("command", ["deduce", "advise"])
def test_a_command_speaks_it_but_its_json_does_not(capsys, command, code):
    def said(*options):
        assert main([command, str(SAMPLE), *options]) == 0
        return capsys.readouterr().out

    assert said("--language", code) != said()
    assert json.loads(said("--json", "--language", code)) == json.loads(said("--json"))


@pytest.mark.usefixtures("pango")
@pytest.mark.parametrize("code", TRANSLATED)
def test_a_sheet_prints_in_it_whatever_the_phone_speaks(app, tmp_path, code):
    heading, file = said_in(code, msg("Going again")), tmp_path / "rules.pdf"
    assert main(["print", "mystery-hand", "--sheet", "rules", "--language", code, "-o", str(file)]) == 0
    assert squeezed(heading) in text_of(pages_of(file.read_bytes())[0])
    english, other = Visitor(app).start(), Visitor(app, code)
    assert heading in english.get("pack", format="html", language=code).words
    assert f"language={code}" in english.get("/print", language=code).all('<iframe.* src="([^"]*)"')[0]
    assert heading in other.get("/print/sheets", format="html").words
    assert "Going again" in other.get("/print/sheets", format="html", language="en").words


@pytest.mark.parametrize("words", ["Herz-Dame", "Herzdame", "la reina de corazones", "queen of hearts"])
def test_a_note_may_not_name_a_worn_card_in_any_language(app, words):
    phone = Visitor(app, "es").open_record(WORN)
    assert phone.write("add", text=f'note: "Bob: {words}"').status == 422
    assert phone.write("add", text='note: "Bob: Pik-Dame"').status == 200
