"""A keypad walked as the browser walks it, for tests that need no browser."""

import re
from random import Random

from companion.cards import DECK, code
from companion.games.keypad import Key, Keypad, Start
from companion.wording import Text, say


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


class Walk:
    def __init__(self, keypad: Keypad, start: Start | None = None) -> None:
        self.keypad = keypad
        self.values = {**keypad.start.values, **(start.values if start else {})}
        self.sent: str | None = None
        self.taps = 0
        self._arrive((start or keypad.start).step)

    def fill(self, text: Text) -> str:
        return re.sub(r"\{(\w+)\}", lambda found: say(self.values.get(found[1], "")), say(text))

    def _holds(self, condition: str) -> bool:
        left, test, right = re.fullmatch(r"(.*?) ?(!=|=|\bhas\b|\blacks\b) ?(.*)", condition).groups()
        a, b = self.fill(left).strip(), self.fill(right).strip()
        return {"=": a == b, "!=": a != b, "has": b in _words(a), "lacks": b not in _words(a)}[test]

    @property
    def keys(self) -> list[Key]:
        return [key for key in self.step.keys if all(map(self._holds, key.when))]

    @property
    def cards(self) -> list[str]:
        """Those that can still be picked."""
        pick = self.step.pick
        cards = _words(self.fill(pick.among)) if pick.among else [code(card) for card in DECK]
        cards += _words(self.fill(pick.extra))
        for card in self.picked:
            cards.remove(card)
        return [card for card in cards if card not in _words(self.fill(pick.without))]

    @property
    def tallied(self) -> list[str]:
        return [seat for seat in _words(self.fill(self.step.tally.seats)) if seat != self.values["actor"]]

    def _arrive(self, name: str) -> None:
        self.name, self.step = name, self.keypad.steps[name]
        self.picked = _words(self.fill(self.step.pick.chosen)) if self.step.pick else []
        preset = self.fill(self.step.tally.preset) if self.step.tally else ""
        self.counts = dict(re.findall(r"(P\d+) (\d+|\?)", preset))
        self._store()
        if self.step.fork:
            self._take(self.keys[0])

    def _store(self) -> None:
        step = self.step
        if step.pick:
            self.values |= {step.pick.into: " ".join(self.picked), "picked": str(len(self.picked))}
        if step.tally:
            counts = (f"{seat} {self.counts[seat]}" for seat in self.tallied if seat in self.counts)
            self.values[step.tally.into] = ", ".join(counts) or "nobody"
        if step.text_into:
            self.values[step.text_into] = '"what was ""said"""'

    def _take(self, key: Key) -> None:
        self.values |= {name: self.fill(text) for name, text in key.set.items()}
        if key.send:
            self.sent = self.fill(key.send)
        else:
            self._arrive(self.fill(key.go))

    def tap(self, *labels: str) -> "Walk":
        """Keys by their labels, cards by their codes, and players in a tally by their seat words."""
        for label in labels:
            assert self.sent is None
            self.taps += 1
            pick = self.step.pick
            if pick and label in self.cards:
                self.picked.append(label)
                self._store()
                if pick.at_once and len(self.picked) == pick.most:
                    self._take(self.step.keys[0])
            elif self.step.tally and label in self.tallied:
                self.counts[label] = str(int(self.counts.get(label, "0").replace("?", "0")) + 1)
                self._store()
            else:
                [key] = [key for key in self.keys if self.fill(key.label) == label]
                assert not (pick and key is self.step.keys[0] and len(self.picked) < pick.least)
                self._take(key)
        return self

    def at_random(self, rng: Random) -> str | None:
        """What some taps send; None if they lead to a step with no keys, or round in circles."""
        for _ in range(60):
            if self.sent is not None or not self.keys:
                break
            pick = self.step.pick
            if pick:
                wanted = rng.randint(pick.least, pick.most) - len(self.picked)
                self.picked += rng.sample(self.cards, max(0, min(wanted, len(self.cards))))
            if self.step.tally and self.tallied and not self.counts:
                self.counts[rng.choice(self.tallied)] = rng.choice("012?")
            self._store()
            if pick and len(self.picked) < pick.least:
                keys = [key for key in self.keys if key is not self.step.keys[0]]
            else:
                keys = self.keys
            if not keys:
                break
            self._take(rng.choice(keys))
        return self.sent


def reachable(keypad: Keypad, *starts: str) -> set[str]:
    """The steps that some keys lead to, whatever their conditions."""
    found, waiting = set(), list(starts)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            for key in keypad.steps[name].keys:
                if "{" in key.go:
                    waiting += [step for step in keypad.steps if step.startswith(key.go.partition("{")[0])]
                elif key.go:
                    waiting.append(key.go)
    return found
