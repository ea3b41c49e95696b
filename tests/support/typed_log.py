"""Typing a log in, which both editions must do alike."""

from playwright.sync_api import expect

LOG = "me: Ann\n#1 Ann asks for 🂮: Bob\n" + "Bob asks Cy for kings: 1\n" * 20 + "asks Ann for fives: 0\n"


def mend_a_bad_line(phone):
    """Answer the page's questions, and mend the last line by typing where the cursor has been put."""
    phone.visit("/import")
    phone.page.fill("textarea", LOG)
    phone.button("Import")
    phone.page.get_by_label("Who played?").fill("Ann, Bob and Cy")
    phone.button("Read the hand")
    expect(phone.page.locator("#record-error code")).to_have_text("asks Ann for fives: 0")
    box = phone.page.locator("textarea")
    expect(box).to_be_focused()
    assert box.evaluate("box => box.scrollTop") > 0
    getattr(phone, "shell", phone.page).keyboard.type("Cy ")
    assert box.input_value().endswith("\nCy asks Ann for fives: 0\n")
    phone.button("Import")
    phone.button("Read it as a turn")
    phone.page.wait_for_selector("#keypad")
