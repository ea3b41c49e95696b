"""A phone at the table, driven only by what a player can see and tap."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SMALL_TARGETS = """() => [...document.querySelectorAll('a, button, summary, input, select, textarea')]
  .filter((each) => each.checkVisibility() && !each.matches('.cell, .prose a, p a'))
  .map((each) => [each, (each.closest('label') || each).getBoundingClientRect()])
  .filter(([, box]) => box.width < 43.5 || box.height < 43.5)
  .map(([each, box]) => `${each.outerHTML.slice(0, 80)} is ${box.width} by ${box.height}`)"""
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll('#stage, #keypad, dialog')]
  .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.id || 'page')"""


class Phone:
    def __init__(self, browser, address, dark=False, size=(360, 740), scale=1, language=None):
        self.address = address
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=True,
            device_scale_factor=scale,
            color_scheme="dark" if dark else "light",
            locale=language,
        )
        self.page = self.context.new_page()
        self.page.set_default_timeout(30_000)
        expect.set_options(timeout=30_000)
        self.taps = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def visit(self, path="/"):
        self.page.goto(self.address + path)

    def start(self, names, game="mystery-hand", me=0, dealer=None, choices=(), amounts=None, level="coach"):
        """Fill in the set-up form. `choices` are the keys of variants and options."""
        page = self.page
        self.visit(f"/new?game={game}")
        for _ in range(len(names), 4):
            page.locator("[data-remove]").last.click()
        for _ in range(4, len(names)):
            page.click("#add-player")
        for seat, name in enumerate(names):
            page.locator("[name=name]").nth(seat).fill(name)
        page.locator("[name=me]").nth(me).check()
        page.locator("[name=dealer]").nth(len(names) - 1 if dealer is None else dealer).check()
        page.locator("[name=name]").last.blur()
        if level:
            page.click(f"#level-{level}")
        if choices or amounts:
            self._form_settled()
            page.click("#variants summary")
        for key in choices:
            page.click(f"#choice-{key}")
            self._form_settled()
        for key, amount in (amounts or {}).items():
            page.fill(f"#amount-{key}", str(amount))
            page.locator(f"#amount-{key}").blur()
        self._form_settled()
        self.button("Start")
        page.wait_for_selector("#keypad .prompt")

    def _form_settled(self):
        expect(self.page.locator(".htmx-request, .htmx-swapping")).to_have_count(0)

    def tap(self, selector):
        """Counted. It does not wait for the server: call `settled` after the last tap of an entry."""
        self.taps += 1
        self.page.locator(selector).first.tap()

    def key(self, *labels):
        """Keys by their labels in the keypad's data, values filled in: `P2`, `4–7`, `Save`."""
        for label in labels:
            self.tap(f'#keypad [data-key="{label}"]')

    def cards(self, codes):
        """Pick cards that are not picked yet: `4D 6D JK`."""
        for code in codes.split():
            self.tap(f'#keypad [data-card="{code}"][aria-pressed=false]')

    def tally(self, seat_word, times=1):
        for _ in range(times):
            self.tap(f'#keypad [data-tally="{seat_word}"]')

    def actor(self, seat_word):
        """Override whose turn it is, unless it is theirs already."""
        chip = f'#keypad [data-actor="{seat_word}"]'
        if self.page.locator(chip).get_attribute("aria-pressed") != "true":
            self.tap(chip)

    def button(self, name):
        self.taps += 1
        buttons = self.page.get_by_role("button", name=name, exact=True)
        buttons.or_(self.page.get_by_role("link", name=name, exact=True)).first.tap()

    def tab(self, key):
        self.tap(f"#tab-{key}")
        self.page.wait_for_selector(f"#tab-{key}[aria-current]")

    def settled(self):
        """Wait until every entry has been answered and the grid is complete."""
        expect(self.page.locator("body[data-waiting], #unfinished")).to_have_count(0)

    def text(self, selector):
        return " ".join(self.page.locator(selector).first.inner_text().replace("\ufe0e", "").split())

    def grid(self, state):
        """The codes of the cards shown as `certain`, `possible`, `out` or `mine`."""
        cells = self.page.locator(f"#stage .cell.{state}")
        return {
            cell.removeprefix("cell-") for cell in cells.evaluate_all("all => all.map((each) => each.id)")
        }

    def check_screen(self):
        """No axe violation, no small target, and nothing that scrolls sideways."""
        results = Axe().run(self.page)
        assert results.violations_count == 0, results.generate_report()
        assert self.page.evaluate(SMALL_TARGETS) == []
        assert self.page.evaluate(SIDEWAYS) == []

    def shot(self, path, whole=False):
        self.page.screenshot(path=path, full_page=whole)
