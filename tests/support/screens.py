"""Whether a page can be read and tapped, on each kind of screen. One loaded page is resized to them all."""

from pathlib import Path
from typing import NamedTuple


class Screen(NamedTuple):
    width: int
    height: int
    text: int = 100
    """In per cent."""
    notch: int = 0
    """The unsafe strip at each side."""


PHONE, TABLET, LAPTOP = Screen(360, 640), Screen(768, 1024), Screen(1280, 720)
PHONES = (PHONE, Screen(360, 640, 150), Screen(640, 360), Screen(812, 360, 150, notch=44))
SCREENS = (*PHONES, TABLET)
TIGHT = (PHONES[1], PHONES[3])
"""Upright and sideways, with large text."""
USUAL = (PHONE, Screen(390, 664), Screen(390, 720))
"""On these, all that a turn needs is in sight together."""
LONG_NAMES = [
    *(f"{name} Fotheringay" for name in ("Christopher", "Christabel", "Maximilian", "Wilhelmina")),
    *("Grandpa Joe", "Grandma Josephine", "Megan Wolstenholme", "Bartholomew"),
]

LANGUAGES = ("en", "de")
"""German has the longest words."""

_FAULTS = Path(__file__).with_name("screen_faults.js").read_text("utf-8")
_OUT_OF_SIGHT = """(selectors) => selectors.filter((selector) => {
  const parts = [...document.querySelectorAll(selector)];
  return !parts.length || parts.some((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const seen = (y) => part.contains(document.elementFromPoint((left + right) / 2, y));
    return !seen(top + 2) || !seen(bottom - 2);
  });
})"""
_TEXT = """(size) => {
  document.documentElement.style.fontSize = `${size}%`;
  // A page learns of a new size as it draws a frame, so this waits until just after one.
  return new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}"""


def screens_for(language, screens):
    """A translation differs only in the length of its words, so it is tried where the text is largest."""
    largest = max(screen.text for screen in screens)
    return [screen for screen in screens if language == "en" or screen.text == largest]


def faults_now(page, notch=0):
    """Text that is small, cut off, out of its box or on top of other text, and targets that are small."""
    return page.evaluate(_FAULTS, notch)


def out_of_sight(phone, *selectors):
    """By usual screen, the selectors that match nothing, or something that is not wholly in sight."""
    before, found = Screen(**phone.page.viewport_size), {}
    for screen in USUAL:
        resize(phone, screen)
        if hidden := phone.page.evaluate(_OUT_OF_SIGHT, selectors):
            found[screen] = hidden
    resize(phone, before)
    return found


def resize(phone, screen):
    page = phone.page
    page.set_viewport_size({"width": screen.width, "height": screen.height})
    insets = {"left": screen.notch, "right": screen.notch}
    phone.devtools.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    page.evaluate(_TEXT, screen.text)
    if screen.height > PHONE.height:
        page.locator("#beside:not([hidden]) [data-pane]:empty").first.wait_for(state="detached")


def faults_on(phone, screens=SCREENS, look=lambda screen: None):
    """By screen, leaving out those with none. `look` is called on each."""
    before, found = Screen(**phone.page.viewport_size), {}
    for screen in screens:
        resize(phone, screen)
        look(screen)
        if faults := faults_now(phone.page, screen.notch):
            found[screen] = faults
    resize(phone, before)
    return found


def faults_in_each_language(phone, screens=SCREENS):
    """For a page that was reached in English, and that a reload brings back. It is left in English."""
    page, found = phone.page, {"en": faults_on(phone, screens)}
    for language in (*LANGUAGES[1:], "en"):
        page.set_extra_http_headers({"Accept-Language": language})
        page.reload()
        page.wait_for_selector(f"html[lang={language}] #keypad .prompt", state="attached")
        phone.settled()
        if language not in found:
            found[language] = faults_on(phone, screens_for(language, screens))
    return {language: faults for language, faults in found.items() if faults}
