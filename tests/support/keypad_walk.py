"""The phones' own keypad scripts, tapped without a browser. Node runs them."""

import atexit
import json
import shutil
import subprocess
import weakref
from functools import cache
from itertools import count
from pathlib import Path

import companion.web
from companion.games import game_named
from companion.games.keypad import seat_words, word_or_none
from companion.wording import say

_ids, _done = count(), []


@cache
def _node():
    assert shutil.which("node"), "This test needs Node. `python3 run.py test` installs it."
    driver, static = (
        Path(__file__).with_name("keypad_driver.js"),
        Path(companion.web.__file__).with_name("static"),
    )
    node = subprocess.Popen(
        ["node", driver, static], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    )
    atexit.register(node.communicate)
    return node


def _ask(do, **fields):
    node, done = _node(), [_done.pop() for _ in range(len(_done))]
    request = json.dumps({"do": do, "done": done, **fields}, default=say)
    try:
        print(request, file=node.stdin, flush=True)
        reply = json.loads(node.stdout.readline())
    except BaseException:
        # It has died, or the test's time has run out. The next test gets a new one.
        _node.cache_clear()
        atexit.unregister(node.communicate)
        node.kill()
        node.communicate()
        raise
    assert "error" not in reply, reply["error"]
    return reply["answer"]


def as_sent(position):
    """A position as the phone gets it."""
    return json.loads(json.dumps(position, default=say))


class Walk:
    """A phone's keypad with no connection, so each entry that it sends moves its own position on."""

    def __init__(self, table, position, start=None, changing=False, kept=None, inserting=False):
        self.id, self.taps = next(_ids), 0
        weakref.finalize(self, _done.append, self.id)
        mend = {"op": "edit" if changing else "insert", "target": "", "after": "", "title": ""}
        mend = mend if changing or inserting else None
        opening = {"table": table, "position": position, "start": start, "mend": mend, "kept": kept or {}}
        self.screen = _ask("open", id=self.id, **opening)

    @classmethod
    def on(cls, view, start=None, changing=False, kept=None, **table):
        """Opens the keypad for a view. `table` overrides what a real table's host would have."""
        header = view.header
        seats = seat_words(header.seats)
        usual = {
            "game": header.game,
            "seats": seats,
            "me": word_or_none(header.me),
            "names": dict(zip(seats, header.players, strict=True)),
            "rules": sorted(header.variants | header.options),
            "practice": False,
            "closed": False,
            "mayOverrule": True,
            "open": None,
        }
        return cls(usual | table, game_named(header.game).keypad.position(view), start, changing, kept)

    @property
    def step(self):
        return self.screen["place"]["step"]

    @property
    def actor(self):
        return self.screen["place"]["actor"]

    @property
    def position(self):
        return _ask("position", id=self.id)

    @property
    def lines(self):
        """All that it has sent."""
        return self.screen["lines"]

    @property
    def sent(self):
        return self.lines[-1] if self.lines else None

    @property
    def keys(self):
        """Every key, greyed or not, as a dict."""
        return [key for row in self.screen["rows"] for key in row.get("keys", ())]

    @property
    def labels(self):
        """Those of the keys that lead somewhere."""
        return [key["label"] for key in self.keys if key["live"]]

    @property
    def picked(self):
        return [key["label"] for key in self.keys if key["pick"] and key["pressed"]]

    def tap(self, *labels):
        """Keys by their labels: `P2`, `♦`, `4–7`, `TD`, `Back`. Of two jokers, one that is not picked."""
        self.taps += len(labels)
        self.screen = _ask("tap", id=self.id, labels=labels)
        return self

    def turn_of(self, actor):
        """Says whose turn it is, unless it is theirs already."""
        if actor != self.actor:
            assert actor in self.screen.get("actors", ()), (actor, self.step)
            self.taps += 1
            _ask("actor", id=self.id)
            self.tap(actor)
        return self

    def type(self, text):
        self.screen = _ask("type", id=self.id, text=text)
        return self

    def at_random(self, rng):
        """The next line that some taps send. None if they lead to no keys, or round in circles."""
        before, last_tap, choices = len(self.lines), self.taps + 80, _ask("stray", id=self.id)
        while choices and self.taps < last_tap:
            self.taps += 1
            choices = _ask("stray", id=self.id, choice=rng.randrange(choices))
        self.screen = _ask("look", id=self.id)
        return self.sent if len(self.lines) > before else None

    def sendings(self, rng):
        """The step and the line of each sending key that taps can reach. Cards are picked at random."""
        return [tuple(each) for each in _ask("sendings", id=self.id, dice=[rng.random() for _ in range(97)])]
