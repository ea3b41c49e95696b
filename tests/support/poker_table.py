"""Hands of Mystery Wheelbarrow played for stacks of chips, and paid out one chip at a time.

It writes plain lines of a record, and takes nothing from the game's code. PokerKit ranks the hands.
"""

from collections import Counter
from itertools import combinations
from random import Random

from pokerkit import StandardHighHand


class PokerTable:
    def __init__(self, seed):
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
            f"options: ante-{ante}",
        ]
        self.lines = []
        # A short pack, so that hands often tie.
        pack = rng.sample([rank + suit for rank in "9TJQKA" for suit in "SHDC"], 18)
        self.hands = {name: pack[at * 3 : at * 3 + 3] for at, name in enumerate(self.names)}
        self.shared = pack[12:]
        self._play()

    @property
    def live(self):
        return [name for name in self.order if name not in self.gone]

    def _play(self):
        stages = (
            list,
            lambda: [f"wheelbarrow: {' '.join(self.shared[:5])}"],
            lambda: [f"{name} punctures" for name in self.live],
            lambda: [*(f"{name} punctures" for name in self.live), f"mystery: {self.shared[5]}"],
        )
        for stage in stages:
            if len(self.live) > 1:
                self.lines += stage()
                self._betting_round()
        for name in self.live:
            if len(self.live) > 1 and self.rng.random() < 0.25:
                self.lines.append(f"{name} mucks")
                self.gone.append(name)
            elif len(self.live) > 1:
                self.lines.append(f"{name} shows {' '.join(self.hands[name])}")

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
