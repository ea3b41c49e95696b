"""Messages as sentences, in English and from a catalogue."""

import pytest
from markupsafe import Markup

from companion.wording import Player, all_of, any_of, counted, msg, say, say_html, spaced
from companion.wording.languages import read_catalogue, speaking

ANN, BOB, ME = Player("Ann"), Player("bob"), Player("Cy", is_reader=True)
WINS = msg("{who:you win|{who} wins}")


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (msg("{Who} asked {whom}.", who=ME, whom=BOB), "You asked bob."),
        (msg("{Who} asked {whom}.", who=BOB, whom=ME), "bob asked you."),
        (msg("{Clause}.", clause=WINS.given(who=ME)), "You win."),
        (msg("{Clause}.", clause=WINS.given(who=BOB)), "bob wins."),
        (msg("{Who:your|{who}’s} turns", who=all_of([ME, ANN, BOB])), "Your, Ann’s and bob’s turns"),
        (msg("{Who} may answer.", who=any_of([ME])), "You may answer."),
        (counted("{count} card", "{count} cards", 1), "1 card"),
        (counted("{count} card", "{count} cards", 0), "0 cards"),
        (msg("{most:,} or {odds:.1%}", most=2000, odds=0.125), "2,000 or 12.5%"),
        (msg("{actor} asks {whom}", whom="{actor}"), "{actor} asks {actor}"),
        (spaced(msg("One."), None, "", msg("Two.")), "One. Two."),
    ],
)
def test_english(message, said):
    assert say(message) == said


def test_a_name_is_never_read_as_a_pattern_or_as_markup():
    names = all_of([Player("<i>{who}"), Player("A&B")])
    message = msg("<b>{who}</b> {card}", who=names, card=Markup("<u>5</u>"))
    assert say(message) == "<b><i>{who} and A&B</b> <u>5</u>"
    assert say_html(message, tagged=True) == "<b>&lt;i&gt;{who} and A&amp;B</b> <u>5</u>"
    assert say_html(message) == "&lt;b&gt;&lt;i&gt;{who} and A&amp;B&lt;/b&gt; <u>5</u>"


def test_a_translation_without_markup_is_safe_in_an_attribute():
    assert say_html(msg('Rename "{who}"', who=ANN), tagged=True) == "Rename &#34;Ann&#34;"


def test_players_can_be_picked_out_in_bold():
    said = say_html(msg("{Who} won.", who=all_of([ME, Player("A&B")])), bold_players=True)
    assert said == "<b>You</b> and <b>A&amp;B</b> won."


def test_a_message_cannot_be_glued_into_a_string():
    with pytest.raises(TypeError):
        f"{WINS}."


CATALOGUE = """
msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\\n"

msgid "{count} card for {who}"
msgid_plural "{count:,} cards for {who}"
msgstr[0] "one for {who:thee|{who}}"
msgstr[1] "few for {who:thee|{who}}"
msgstr[2] "{count:,} for {who:thee|{who}}"

msgctxt "list"
msgid "{first} and {second}"
msgstr "{first} & {second}"

msgctxt "between thousands"
msgid ","
msgstr "."

#, fuzzy
msgid "Unchecked"
msgstr "Guess"
"""


def test_a_catalogue_gives_its_own_plurals_lists_and_numbers(tmp_path):
    (tmp_path / "zz.po").write_text(CATALOGUE, encoding="utf-8")
    cards = counted("{count} card for {who}", "{count:,} cards for {who}", 0, who=all_of([ANN, ME]))
    with speaking(read_catalogue(tmp_path / "zz.po")):
        said = [say(cards.given(count=count)) for count in (1, 3, 2000)]
        assert said == ["one for Ann & thee", "few for Ann & thee", "2.000 for Ann & thee"]
        assert say(msg("Unchecked")) == "Unchecked"
    assert say(cards.given(count=2000)) == "2,000 cards for Ann and you"
