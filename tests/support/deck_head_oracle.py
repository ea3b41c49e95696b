"""Deck Head by brute force, from the text of a record. Its answers and deals use none of the game's code."""

import ast
import operator
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from random import Random

from companion.errors import Unreadable
from companion.games.records import read_record, view_of

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal", "Ivy", "Jo"]
FIRST = 4
CARDS = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
SIGNS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
RELATIONS = {"higher than": operator.gt, "lower than": operator.lt, "equal to": operator.eq}


def value(card):
    return "A23456789TJQK".index(card[0]) + 1


TRAITS = {"colour": lambda card: card[1] in "HD", "suit": lambda card: card[1], "value": value}


@cache
def tree(text):
    return ast.parse(text, mode="eval").body


def total(node, deal):
    if isinstance(node, ast.BinOp):
        return SIGNS[type(node.op)](total(node.left, deal), total(node.right, deal))
    return Fraction(value(deal[node.id]) if isinstance(node, ast.Name) else node.value)


def truth(asker, question, deal, inclusive=False):
    words = question.split()
    if words[0] == "same":
        trait = TRAITS[words[1]]
        return (any if "or" in words else all)(
            trait(deal[name]) == trait(deal[asker]) for name in words[3::2]
        )
    own = value(deal[asker])
    if words[0] == "between":
        low, high = sorted(value(deal[name]) for name in words[1::2])
        return low <= own <= high if inclusive else low < own < high
    try:
        return RELATIONS[" ".join(words[:2])](own, total(tree(" ".join(words[2:])), deal))
    except ZeroDivisionError:
        return False


@cache
def parts(line):
    return re.fullmatch(r"(\w+) (asks|wears|guesses|crosses off) ([^:]*)(?:: (.*))?", line).groups()


def holds(line, deal, inclusive=False):
    name, verb, rest, outcome = parts(line)
    if verb == "asks":
        return truth(name, rest, deal, inclusive) == (outcome == "yes")
    return (deal[name] in rest.split()) == (verb == "wears" or outcome == "right")


def deals(lines, players, inclusive=False, deck=CARDS, separate=False):
    """Every deal from the deck, or from a separate one for each player, that makes all the lines true."""
    worn = {name: rest for name, verb, rest, _ in map(parts, lines) if verb == "wears"}
    if not separate and len(set(worn.values())) < len(worn):
        return []
    unknown = [name for name in NAMES[:players] if name not in worn]
    spare = [card for card in deck if card not in worn.values()]
    draws = product(deck, repeat=len(unknown)) if separate else permutations(spare, len(unknown))
    every = (worn | dict(zip(unknown, cards, strict=True)) for cards in draws)
    return [deal for deal in every if all(holds(line, deal, inclusive) for line in lines)]


def odds(fitting, names):
    """For each card, by its number, the share of deals in which one of these players wears it."""
    counts = Counter(CARDS.index(card) for deal in fitting for card in {deal[name] for name in names})
    return {card: count / len(fitting) for card, count in counts.items()}


def random_sum(rng, terms):
    if len(terms) == 1:
        return terms[0]
    cut = rng.randrange(1, len(terms))
    return f"({random_sum(rng, terms[:cut])} {rng.choice('+--*//')} {random_sum(rng, terms[cut:])})"


def random_question(rng, others, most=3):
    names = rng.sample(others, rng.randint(1, min(most, len(others) - 1)))
    kind = rng.random()
    if kind < 0.4:
        return f"same {rng.choice([*TRAITS])} as " + rng.choice([" and ", " or "]).join(names[:3])
    if kind < 0.55 and len(names) > 1:
        return f"between {names[0]} and {names[1]}"
    terms = names + [str(rng.randint(1, 3))] * (rng.random() < 0.3)
    return f"{rng.choice([*RELATIONS])} {random_sum(rng, rng.sample(terms, len(terms)))}"


def legal_question(rng, asker, names, most):
    """Now and then a random sum has a card that cannot matter. The reader weeds those out."""
    while True:
        question = random_question(rng, [name for name in names if name != asker], most)
        with suppress(Unreadable):
            view([f"{asker} asks {question}: ?"], len(names))
            return question


def random_hand(seed, players, turns, inclusive=False, deck=CARDS, most=3, separate=False):
    """A deal, and truthful turns that nobody wins."""
    rng, names = Random(seed), NAMES[:players]
    cards = rng.choices(deck, k=players) if separate else rng.sample(deck, players)
    deal = dict(zip(names, cards, strict=True))
    lines = []
    for turn in range(turns):
        asker = names[turn % players]
        if rng.random() < 0.1:
            lines.append(f"{asker} guesses {rng.choice([c for c in deck if c != deal[asker]])}: wrong")
        else:
            question = legal_question(rng, asker, names, most)
            lines.append(
                f"{asker} asks {question}: {'yes' if truth(asker, question, deal, inclusive) else 'no'}"
            )
    return deal, lines


def wearing(deal, names):
    return [f"{name} wears {deal[name]}" for name in names]


def view(lines, players=4, me=0, options="numbers"):
    """The lines as a seat sees them. They are numbered from FIRST."""
    head = ["game: deck-head", f"players: {', '.join(NAMES[:players])}", f"options: {options}"]
    return view_of(read_record("\n".join([*head, *lines])), me)
