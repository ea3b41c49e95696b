"""Logs that are within the limits but hard to work out, as records seen by their first player."""

from fractions import Fraction
from operator import add, mul, sub, truediv
from random import Random

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo")
RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
SUITS_CLASH = (
    "\nAnn asks same suit as Jo: yes\nJo asks same suit as Eve: yes\nEve asks same colour as Ann: no"
)
_SIGNS = {"+": add, "-": sub, "*": mul, "/": truediv}


def _record(game, players, lines):
    return f"game: {game}\nplayers: {', '.join(NAMES[:players])}\nme: Ann\n\n" + "\n".join(lines)


def deck_head(players, turns, wrong, seed=0, terms=3):
    """No head is entered, and every question is about a sum."""
    rng, lines = Random(seed), []
    values = [RANKS.index(card[0]) + 1 for card in rng.sample(DECK, players)]
    slips = rng.sample(range(turns), wrong)
    for turn in range(turns):
        asker, sign = turn % players, rng.choice([*_SIGNS])
        one, two, *rest = rng.sample([seat for seat in range(players) if seat != asker], terms)
        total, text = _SIGNS[sign](Fraction(values[one]), values[two]), f"{NAMES[one]} {sign} {NAMES[two]}"
        for seat in rest:
            sign = rng.choice("+-")
            total, text = _SIGNS[sign](total, values[seat]), f"{text} {sign} {NAMES[seat]}"
        yes = (values[asker] > total) != (turn in slips)
        lines.append(f"{NAMES[asker]} asks higher than {text}: {'yes' if yes else 'no'}")
    return _record("deck-head", players, lines)


def mystery_hand(players, turns, wrong, seed=0):
    """Counts alone, with no hand entered."""
    rng, lines, size = Random(seed), [], 48 // players
    deck = rng.sample(DECK, 52)
    slips = rng.sample(range(turns), wrong)
    for turn in range(turns):
        asker, start = turn % players, rng.randrange(10)
        asked, suit = rng.choice([seat for seat in range(players) if seat != asker]), rng.choice("SHDC")
        run = [rank + suit for rank in RANKS[start : start + 4]]
        count = len({*run} & {*deck[asked * size : (asked + 1) * size]})
        count += (turn in slips) * (-1 if count else 1)
        lines.append(f"{NAMES[asker]} asks {NAMES[asked]} for {run[0]}-{run[-1]}: {count}")
    return _record("mystery-hand", players, lines)


def wheelbarrow(players, turns, seed=0):
    """Every turn of the hand is doubted, and far too many sights of cards follow."""
    rng = Random(seed)
    deck = rng.sample(DECK, 52)
    lines = [f"Ann holds {' '.join(deck[:3])}", f"wheelbarrow: {' '.join(deck[3:8])}"]
    lines += [f"? {NAMES[turn % players]} punctures" for turn in range(2 * players)]
    while len(lines) < turns:
        lines.append(f"{rng.choice(NAMES[:players])} shows {' '.join(rng.sample(deck[:20], 3))}")
    return _record("wheelbarrow", players, lines)
