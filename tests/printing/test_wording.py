"""Every sheet in the pseudo-language, where English that escaped the catalogue shows."""

import re
from dataclasses import replace
from itertools import product

import pytest
from support.pseudo_language import CODE, english_in, pseudo_language, widened
from support.sheets import LINK, pages_of, text_shown

from companion.games import GAME_KEYS, game_named
from companion.games.setup import objection
from companion.notation.names import initials
from companion.printing import pdf_worker
from companion.printing.hand_so_far import HandSoFar
from companion.printing.lettering import halved
from companion.printing.order import Order, kit_of, table_for
from companion.printing.pages import Document, stylesheet
from companion.wording.languages import speaking

NAMES = ["Ann", "Bob", "Cy", "Dee", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]


def tables(game):
    """The usual table with no names; and each variant and house rule, at its smallest and largest."""
    yield table_for(game, "")
    for choice in (*game.variants, *game.options):
        key = f"{choice.key}-{choice.amounts[0]}" if choice.amounts else choice.key
        variants, options = ({key}, ()) if choice in game.variants else (choice.needs, {key})
        counts = [count for count in game.players if not objection(game, choice, count, choice.needs)]
        for count in (counts[0], counts[-1]):
            yield table_for(game, ",".join(NAMES[:count]), variants, options)


def escaped_from(document):
    """The log's examples, in `code`, are notation."""
    return english_in(
        text_shown(re.sub("<code>.*?</code>", "", document.html())),
        [*NAMES, *initials(NAMES, document.order.kit.barred_initials)],
    )


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("key", GAME_KEYS)
def test_no_english_escapes_on_any_sheet(key):
    kit, escaped = kit_of(key), set()
    shared = [{"kind": kind} for kind in kit.kinds.keys() - {"pack", "player"}]
    own = [
        {"kind": "player", "style": style, "layout": layout}
        for style, layout in product(kit.styles, kit.layouts.keys() - {"auto"} or ["auto"])
    ]
    for header, named in tables(game_named(key)):
        order = Order(replace(header, me=0), named, language=pseudo_language())
        for ways in [{"kind": "pack"}] if order.no_aids else shared + own:
            escaped |= escaped_from(Document(replace(order, **ways), LINK))
    assert escaped == set()


@pytest.mark.parametrize("me", [0, None])
def test_no_english_escapes_around_the_log_so_far(me):
    header, _ = table_for(game_named("mystery-hand"), "Ann, Bob, Cy")
    order = Order(replace(header, me=me), kind="player", language=pseudo_language())
    assert escaped_from(Document(order, so_far=HandSoFar(entries=("Ann",)))) == set()


@pytest.mark.usefixtures("pango")
def test_an_order_keeps_the_language_that_it_was_placed_in():
    with speaking(pseudo_language()):
        order = Order(*table_for(game_named("deck-head"), "3"), "score")
    laid_out = pdf_worker.lay_out(Document(order).html(), stylesheet("a4"))
    assert laid_out.metadata.lang == CODE
    assert widened("Score sheet") in pages_of(laid_out.write_pdf())[0].pdf.get_metadata_value("Title")


@pytest.mark.parametrize(
    ("label", "halves"),
    [
        ("Mystery card", ("Mystery", "card")),
        ("La carta misteriosa", ("La carta", "misteriosa")),
        ("Geheimkarte", ("Geheimkarte", "")),
    ],
)
def test_a_label_on_the_seam_of_the_mat_loses_no_word(label, halves):
    assert halved(label) == halves
