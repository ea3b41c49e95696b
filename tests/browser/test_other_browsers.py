"""The ways of older browsers and of WebKit, imitated in Chromium."""

from io import BytesIO

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect
from support.pretend import without

NAMES = ["Ann", "Bob", "Cy", "Dee"]
UNSEEN = "rgba(0, 0, 0, 0)"


@pytest.mark.parametrize("feature", [":has(", ":nth-child(1 of", "container-type", "nothing"])
def test_a_browser_that_is_too_old_is_told_so(server, new_phone, feature):
    phone = new_phone(server)
    without(feature, phone.context)
    for path in ("/", "/import"):
        phone.visit(path)
        assert phone.page.get_by_text("This browser is too old").is_visible() == (feature != "nothing")


def test_without_has_deck_heads_cards_stay_covered(server, new_phone):
    phone = new_phone(server)
    page = phone.page
    without(":has(", phone.context)
    phone.start(NAMES, game="deck-head")
    expect(page.locator("#old-browser")).to_be_in_viewport()
    phone.cards("7H")
    phone.settled()
    expect(page.locator("#cell-7H")).to_have_css("outline-style", "none")
    expect(page.locator("#cell-7H")).to_have_css("box-shadow", "none")
    expect(page.locator("#cell-7H small")).to_be_hidden()
    expect(page.locator("#in-words")).to_be_hidden()
    expect(page.locator("#echo .sentence .pip")).to_have_css("color", UNSEEN)


def test_only_a_tap_adds_to_the_history(server, new_phone):
    phone = new_phone(server)
    phone.start(NAMES)
    phone.page.wait_for_load_state()
    phone.page.evaluate("document.getElementById('status').click()")
    before, state = phone.page.evaluate("[history.length, history.state]")
    assert state is None
    phone.key("Later", "For one card")
    assert phone.page.evaluate("history.length") == before + 1


def test_a_photo_is_turned_upright_without_create_image_bitmap(server, new_phone):
    photo, notes, file = Image.new("L", (40, 20), "white"), Image.Exif(), BytesIO()
    photo.paste("black", (0, 0, 20, 20))
    notes[ExifTags.Base.Orientation] = 6  # Its left side is the top.
    photo.save(file, "JPEG", exif=notes)
    phone = new_phone(server)
    phone.visit("/check")
    shrink = """async (bytes) => {
      window.createImageBitmap = undefined;
      const limits = { side: 40, bytes: 1e6, pixels: 1e6 };
      const sent = await shrunkPhoto(new Blob([Uint8Array.from(bytes)]), limits);
      return [...new Uint8Array(await sent.arrayBuffer())];
    }"""
    sent = Image.open(BytesIO(bytes(phone.page.evaluate(shrink, list(file.getvalue()))))).convert("L")
    assert sent.size == (20, 40) and sent.getpixel((15, 5)) < 50 and sent.getpixel((5, 35)) > 200
