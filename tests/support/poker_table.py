"""Hands of Mystery Wheelbarrow played for stacks of chips, and paid out one chip at a time.

It writes plain lines of a record, and takes nothing from the game's code. PokerKit ranks the hands.
"""

from collections import Counter
from itertools import combinations
from random import Random

from pokerkit import StandardHighHand


class PokerTable:
    def __init__(self, seed, moves=False, early=False):
        """With `moves`, turns change the cards. With `early`, the last bets come before the reveal."""
        self.moves, self.early = moves, early
        self.rng = rng = Random(seed)
        self.names = ["Ann", "Bob", "Cy", "Dee"][: rng.choice([2, 3, 4, 4])]
        dealer, ante = rng.randrange(len(self.names)), rng.randrange(3)
        self.order = self.names[dealer + 1 :] + self.names[: dealer + 1]
        self.stacks = {name: rng.choice([3, 7, 12, 20, 45, 200]) for name in self.names}
        self.put_in = dict.fromkeys(self.names, ante)
        self.gone = []
        self.header = [
            "game: wheelbarrow",
            f"players: {', '.join(self.names)}",
            f"dealer: {self.names[dealer]}",
            "variants: betting",
            f"options: ante-{ante}" + ", bet-before-reveal" * early,
        ]
        self.lines = []
        # A short pack, so that hands often tie.
        pack = rng.sample([rank + suit for rank in "9TJQKA" for suit in "SHDC"], 18)
        self.hands = {name: pack[at * 3 : at * 3 + 3] for at, name in enumerate(self.names)}
        self.shared = pack[12:]
        self.dealt = {name: " ".join(hand) for name, hand in self.hands.items()}
        self._play()

    @property
    def live(self):
        return [name for name in self.order if name not in self.gone]

    def _play(self):
        stages = (
            list,
            lambda: [f"wheelbarrow: {' '.join(self.shared[:5])}"],
            self._turns,
            lambda: self._turns() + ([] if self.early else self._reveal()),
        )
        for stage in stages:
            if len(self.live) > 1:
                self.lines += stage()
                self._betting_round()
        if self.early and len(self.live) > 1:
            self.lines += self._reveal()
        for name in self.live:
            if len(self.live) > 1 and self.rng.random() < 0.25:
                self.lines.append(f"{name} mucks")
                self.gone.append(name)
            elif len(self.live) > 1:
                self.lines.append(f"{name} shows {' '.join(self.hands[name])}")

    def _reveal(self):
        return [f"mystery: {self.shared[5]}"]

    def _turns(self):
        return [line for name in self.live for line in self._turn(name)]

    def _turn(self, name):
        move = self.rng.choice(["swap", "swap", "keep", "look", "puncture"]) if self.moves else "puncture"
        look = f"{name} peeks: {self.shared[5]}, undecided"
        if move in ("look", "puncture"):
            return [look, f"{name} puts it back"] if move == "look" else [f"{name} punctures"]
        hand, slot, place = self.hands[name], self.rng.randrange(3), self.rng.randrange(5)
        place = 5 if move == "keep" else place
        gives, takes = self.shared[place], hand[slot] = hand[slot], self.shared[place]
        if move == "swap":
            return [f"{name} swaps {gives} for {takes}"]
        return [look, f"{name} swaps {gives} for the mystery: {takes}"]

    def seen_by(self, me):
        """The lines as one player would log them, with another's look in one line."""
        yield f"{me} holds {self.dealt[me]}"
        for line in self.lines:
            name = line.split()[0]
            if name == me or not ("the mystery" in line or "peeks" in line or "puts" in line):
                yield line
            elif "peeks" not in line:
                yield f"{name} peeks" if "puts" in line else f"{name} swaps for the mystery"

    def _betting_round(self):
        staked, spoken = Counter(), set()
        for name in self.order * 100:
            level = max(staked.values(), default=0)
            able = [each for each in self.live if self.stacks[each]]
            due = staked[name] < level or (name not in spoken and len(able) > 1)
            if name in able and due and len(self.live) > 1:
                spoken.add(name)
                self._speak(name, staked, level, may_lift=len(able) > 1)

    def _speak(self, name, staked, level, may_lift):
        dice = self.rng.random()
        if dice < (0.12 if level else 0.02):
            self.lines.append(f"{name} folds")
            self.gone.append(name)
            return
        wanted = level + self.rng.randint(1, 9) * (may_lift and dice > 0.7)
        amount = min(wanted, staked[name] + self.stacks[name])
        self.stacks[name] -= amount - staked[name]
        self.put_in[name] += amount - staked[name]
        staked[name] = amount
        if not self.stacks[name]:
            self.lines.append(f"{name} is all in for {amount}")
        elif amount > level:
            self.lines.append(f"{name} raises to {amount}" if level else f"{name} bets {amount}")
        else:
            self.lines.append(f"{name} calls" if level else f"{name} checks")

    def _strength(self, name):
        fives = ("".join((*self.hands[name], *two)) for two in combinations(self.shared, 2))
        return max(StandardHighHand(five.translate(str.maketrans("SHDC", "shdc"))) for five in fives)

    def pots(self):
        """Each player's nth chips are contested by those who put in an nth chip."""
        pots = Counter()
        for nth in range(1, max(self.put_in.values()) + 1):
            payers = [name for name in self.order if self.put_in[name] >= nth]
            stayed = [name for name in payers if name not in self.gone]
            passed = sum(not self.stacks[name] for name in self.names if name not in payers)
            pots[passed, tuple(stayed or [max(payers, key=self.gone.index)])] += len(payers)
        return [(rivals, chips) for (_, rivals), chips in pots.items()]

    def balances(self):
        net = {name: -paid for name, paid in self.put_in.items()}
        strength = {name: self._strength(name) for name in self.names}
        for rivals, chips in self.pots():
            best = [name for name in rivals if strength[name] == max(map(strength.get, rivals))]
            for chip in range(chips):
                net[best[chip % len(best)]] += 1
        return net
