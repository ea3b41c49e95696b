"""A phone at the table, driven only by what a player can see and tap."""

import time
from functools import cached_property

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.screens import faults_now
from support.visitor import Visitor

# A test taps faster than any finger. So each touch moves on the two clocks by which pages tell a double tap,
# unless it is meant as one. Playwright's clock would take over the timers too.
UNHURRIED = """{
  const now = performance.now.bind(performance);
  const stamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
  let skipped = 0;
  performance.now = () => now() + skipped;
  Object.defineProperty(Event.prototype, "timeStamp", { get() { return stamp.call(this) + skipped; } });
  window.skipTime = (ms) => void (skipped += ms);
  addEventListener("touchstart", () => window.hurrying || skipTime(260), true);
}"""
_AXE = Axe().axe_script
_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .map(({ id, nodes }) => [id, nodes.map(({ html, failureSummary }) => [html, failureSummary])])"""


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
        self.context.add_init_script(UNHURRIED)
        self.page = self.context.new_page()
        self.page.set_default_timeout(30_000)
        expect.set_options(timeout=30_000)
        self.taps = 0
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._heard)

    @cached_property
    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def _heard(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def visit(self, path="/"):
        self.page.goto(self.address + path)

    def look_as(self, visitor):
        """Becomes that browser, at its table."""
        name, value = visitor.cookie.split("=", 1)
        self.context.add_cookies([{"name": name, "value": value, "url": self.address}])
        self.visit(visitor.url(""))
        self.settled()

    def start(self, names, game="mystery-hand", me=0, dealer=None, choices=(), amounts=None, level="coach"):
        """Sits down at a new table, skipping the form. Returns the same browser without a screen."""
        fields = {f"amount-{key}": amount for key, amount in (amounts or {}).items()}
        fields |= {"dealer": len(names) - 1 if dealer is None else dealer, "choice": list(choices)}
        host = Visitor(self.address).start(names, game, me, level=level or "", **fields)
        self.look_as(host)
        return host

    def set_up(self, names, game="mystery-hand", me=0, dealer=None, choices=(), amounts=None, level="coach"):
        """Goes through the set-up to the play screen. `choices` are the keys of variants and options."""
        page = self.page
        self.visit(f"/new?game={game}")
        for _ in range(len(names), 4):
            page.locator("[data-remove]").last.click()
        for _ in range(4, len(names)):
            page.click("#add-player")
        for seat, name in enumerate(names):
            page.locator("[name=name]").nth(seat).fill(name)
        page.locator("[name=me]").nth(me).check()
        page.locator("[name=name]").last.blur()
        if dealer is not None:
            page.click("#dealer summary")
            page.locator("[name=dealer]").nth(dealer).check()
        if level in ("notebook", "score"):
            page.click("#other-help summary")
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
        self.tap("#to-play")
        page.wait_for_selector("#keypad .prompt")

    def practise(self, button):
        """Starts to practise, from the start page."""
        self.button("Practice")
        self.button(button)

    def _form_settled(self):
        expect(self.page.locator(".htmx-request, .htmx-swapping")).to_have_count(0)

    def tap(self, selector):
        """Counted. It does not wait for the server: call `settled` after the last tap of an entry."""
        self._tap(self.page.locator(selector).first)

    def pause(self, seconds):
        """Lets this long pass between two taps, as far as the page can tell, without waiting."""
        self.page.evaluate("(ms) => skipTime(ms)", 1000 * seconds)

    def _tap(self, target):
        target.tap()
        self.taps += 1

    def tap_quickly(self, *selectors):
        """Touches 120 ms apart by their own clock, however busy the machine, at places measured first."""
        boxes = [self.page.locator(selector).first.bounding_box() for selector in selectors]
        self.page.evaluate("skipTime(260), (window.hurrying = true)")
        session, start = self.devtools, time.time()
        for index, box in enumerate(boxes):
            point = {"x": box["x"] + box["width"] / 2 + index, "y": box["y"] + box["height"] / 2}
            for kind, points, delay in (("touchStart", [point], 0), ("touchEnd", [], 0.02)):
                event = {"type": kind, "touchPoints": points, "timestamp": start + 0.12 * index + delay}
                session.send("Input.dispatchTouchEvent", event)
        self.page.mouse.move(0, 0)  # Input is handled in order, so this returns once the taps have been.
        self.page.evaluate(f"skipTime({120 * len(boxes)}), (window.hurrying = false)")

    @property
    def step(self):
        return self.page.locator("#keypad").get_attribute("data-step")

    def _has(self, selector):
        return self.page.locator(selector).count() > 0

    @staticmethod
    def selector(label):
        """A key by its label in English, with seat words and codes: `P2`, `♦`, `4–7`, `TD`, `Save`."""
        return f'#keypad [data-key="{label}"]'

    def key(self, *labels):
        """One tap for each label."""
        for label in labels:
            self.tap(self.selector(label))

    def cards(self, codes):
        """Picks cards that are not picked yet: `4D 6D JK`."""
        for code in codes.split():
            self.tap(f"{self.selector(code)}[aria-pressed=false]")

    @property
    def due(self):
        """The seat word of whoever the keypad's sentence begins with."""
        return self.page.locator("#prompt [data-name]").first.get_attribute("data-name")

    def actor(self, seat_word):
        """Says whose turn it is, unless it is theirs already."""
        if self.due != seat_word:
            self.tap("#actor")
            self.key(seat_word)

    def ask_for_one(self, card, answer="Nobody"):
        """Logs a request for one card, such as `♠K`, by whoever is due."""
        self.key("For one card", card[0], card[1:], answer)

    def choose(self, name):
        """Turns over one of the menu's switches."""
        self.menu(f"[name={name}]")
        self.tap("#menu [data-close]")

    def menu(self, selector):
        """Opens the menu, and taps something in it."""
        self.tap("#menu-button")
        self.tap(f"#menu {selector}")

    def button(self, name):
        buttons = self.page.get_by_role("button", name=name, exact=True)
        self._tap(buttons.or_(self.page.get_by_role("link", name=name, exact=True)).first)

    def tab(self, key):
        self.tap(f"#tab-{key}")
        self.page.wait_for_selector(f"#tab-{key}[aria-current]")

    def settled(self):
        """Wait until every entry has been answered and the grid is complete."""
        expect(self.page.locator("body[data-waiting], #unfinished")).to_have_count(0)

    def text(self, selector):
        return " ".join(
            self.page.locator(selector).first.inner_text().translate({0xFE0E: None, 0x2060: None}).split()
        )

    def grid(self, state):
        """The codes of the cards shown as `certain`, `possible`, `out` or `mine`."""
        cells = self.page.locator(f"#stage .cell.{state}")
        return {
            cell.removeprefix("cell-") for cell in cells.evaluate_all("all => all.map((each) => each.id)")
        }

    def check_screen(self):
        """No axe violation, no small target, and nothing that scrolls sideways. In play, no fault at all."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(_AXE)
        assert self.page.evaluate(_VIOLATIONS) == []
        kinds = "" if self._has("body.play") else ("small target", "scrolls sideways")
        faults = [fault for fault in faults_now(self.page) if fault.startswith(kinds)]
        assert not faults, faults
