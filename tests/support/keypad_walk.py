"""A keypad walked as the browser walks it, for tests that need no browser."""

import re
from collections.abc import Iterator
from copy import copy
from random import Random

from companion.cards import DECK, code
from companion.games.keypad import Key, Keypad, Start
from companion.wording import Text, say


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _total(words: list[str]) -> int:
    return sum(int(word) for word in words if word.removeprefix("-").isdigit())


def _pairs(words: list[str]) -> dict[str, str]:
    return dict(zip(words[::2], words[1::2], strict=False))


OPERATIONS = {
    "without": lambda a, b: [word for word in a if word not in b],
    "among": lambda a, b: [word for word in a if word in b],
    "first": lambda a: a[:1],
    "at": lambda a, place: a[int(place[0]) - 1 :][:1],
    "round": lambda a, x: (a * 2)[a.index(x[0]) + 1 :][: len(a) - 1] if x and x[0] in a else a,
    "count": lambda *lists: [sum(map(len, lists))],
    "after": lambda a, x: (a * 2)[a.index(x[0]) + 1 :][:1] if x and x[0] in a else a[:1],
    "swap": lambda a, x, y: [each for word in a for each in (y if [word] == x else [word])],
    "sum": lambda *lists: [sum(map(_total, lists))],
    "minus": lambda a, b: [_total(a) - _total(b)],
    "get": lambda a, x: [value for key, value in _pairs(a).items() if [key] == x],
    "put": lambda a, b, y: sum((_pairs(a) | {word: other for word in b for other in y}).items(), ()),
    "whose": lambda a, y: [key for key, value in _pairs(a).items() if [value] == y],
    "drop": lambda a, b: sum((pair for pair in _pairs(a).items() if not set(pair) & set(b)), ()),
}


class Walk:
    def __init__(self, keypad: Keypad, start: Start | None = None) -> None:
        self.keypad = keypad
        self.values = {**keypad.start.values, **(start.values if start else {})}
        self.sent: str | None = None
        self.next: Start | None = None
        """Where the next entry begins, if the key that sent this one says."""
        self.taps = 0
        self._arrive((start or keypad.start).step)

    def _filled(self, found: re.Match) -> str:
        name, *arguments = re.findall(r"\{.*?\}|\w+", found[1])
        if not arguments:
            return say(self.values.get(name, ""))
        lists = (_words(self.fill(f"{{{each}}}" if each[0].islower() else each)) for each in arguments)
        return " ".join(map(str, OPERATIONS[name](*lists)))

    def fill(self, text: Text) -> str:
        return re.sub(r"\{(\w+(?: \w+| \{[\w ]+\})*)\}", self._filled, say(text))

    def _holds(self, condition: str) -> bool:
        left, test, right = re.fullmatch(r"(.*?) ?(!=|=|<|\bhas\b|\blacks\b) ?(.*)", condition).groups()
        a, b = self.fill(left).strip(), self.fill(right).strip()
        if test == "<":
            return _total(_words(a)) < _total(_words(b))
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
            unsaid = "0?" if _total(list(self.counts.values())) >= step.tally.most else "0"
            counts = (
                f"{seat} {self.counts[seat]}"
                for seat in self.tallied
                if self.counts.get(seat, "0") not in unsaid
            )
            self.values[step.tally.into] = ", ".join(counts) or "nobody"
        if step.text_into:
            self.values[step.text_into] = '"what was ""said"""'

    def _take(self, key: Key) -> None:
        self.values |= {name: self.fill(text) for name, text in key.set.items()}
        if key.send:
            self.sent = self.fill(key.send)
            self.next = self._onward(self.fill(key.then)) if key.then else None
        else:
            self._arrive(self.fill(key.go))

    def after(self, key: Key) -> "Walk":
        """Another walk, in which this key is pressed."""
        other = copy(self)
        other.values = dict(self.values)
        other._store()
        other._take(key)
        return other

    def _onward(self, name: str) -> Start:
        kept = {"actor", *self.keypad.carries}
        while (step := self.keypad.steps.get(name)) and step.fork:
            key = next(key for key in step.keys if all(map(self._holds, key.when)))
            self.values |= {name: self.fill(text) for name, text in key.set.items()}
            kept |= set(key.set)
            name = self.fill(key.go)
        return Start(name, {each: self.values.get(each, "") for each in kept})

    @property
    def _counted_out(self) -> bool:
        total = _total(list(self.counts.values()))
        return total >= self.step.tally.most or set(self.tallied) <= set(self.counts)

    def _key(self, label: str) -> Key:
        def name(key: Key) -> str:
            text = self.fill(key.label)
            return f"Everyone {text}" if "everyone" in key.style else text

        named = [key for key in self.keys if f"{key.seat} {name(key)}" == label]
        found = named or [key for key in self.keys if name(key) == label]
        assert len(found) == 1, (label, self.name, [name(key) for key in self.keys])
        return found[0]

    def tap(self, *labels: str) -> "Walk":
        """Keys by their labels, and cards by their codes. A count in a player's column is `P2 3`."""
        for label in labels:
            assert self.sent is None
            self.taps += 1
            pick = self.step.pick
            if pick and label in self.cards:
                self.picked.append(label)
                self._store()
                if pick.at_once and len(self.picked) == pick.most:
                    self._take(self.step.keys[0])
            elif self.step.tally and label.partition(" ")[0] in self.tallied:
                was_complete = self._counted_out
                seat, self.counts[seat] = label.split()
                self._store()
                if self._counted_out and not was_complete:
                    self._take(self.step.keys[0])
            else:
                key = self._key(label)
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


def sendings(keypad: Keypad, rng: Random, start: Start | None = None) -> Iterator[tuple[str, str]]:
    """A line from each sending key that taps can reach, with its step. Cards are picked at random."""
    waiting, pressed = [Walk(keypad, start)], set()
    while waiting:
        walk = waiting.pop(0)
        if walk.sent is not None:
            yield walk.name, walk.sent
            continue
        keys, pick = walk.keys, walk.step.pick
        if pick:
            cards = [card for card in walk.cards if card not in _words(walk.fill(pick.doubtful))]
            walk.picked += rng.sample(cards, max(0, min(pick.least - len(walk.picked), len(cards))))
            keys = [key for key in keys if len(walk.picked) >= pick.least or key is not walk.step.keys[0]]
        for key in rng.sample(keys, len(keys)):
            if id(key) not in pressed:
                pressed.add(id(key))
                waiting.append(walk.after(key))


def reachable(keypad: Keypad, *starts: str, onward: bool = False) -> set[str]:
    """The steps that some keys lead to, whatever their conditions. `onward` goes past the end of an entry."""
    found, waiting = set(), list(starts)
    while waiting:
        if (name := waiting.pop()) not in found:
            found.add(name)
            for key in keypad.steps[name].keys:
                to = key.go or key.then * onward
                if "{" in to:
                    waiting += [step for step in keypad.steps if step.startswith(to.partition("{")[0])]
                elif to:
                    waiting.append(to)
    return found
