"""A seeded mid-game sheet, and its odds by dealing card after card, as an oracle."""

from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

RANKS, SUITS = "A23456789TJQK", "SHDC"
CARDS = [rank + suit for suit in SUITS for rank in RANKS]


class Mark(NamedTuple):
    pen: str
    """`has`, `lacks`, `out` or `count`."""
    seat: int
    """For `out`, the number of players."""
    cards: tuple[str, ...]
    held: int
    group: str = ""

    @property
    def text(self):
        if self.pen == "count":
            return f"P{self.seat + 1} has {self.held} of {self.group}"
        opening = "ruled out:" if self.pen == "out" else f"P{self.seat + 1} {self.pen}"
        return f"{opening} {self.cards[0]}"


def _groups():
    for rank in RANKS:
        yield f"set {rank}", tuple(rank + suit for suit in SUITS)
    for suit in SUITS:
        for low in range(11):
            run = tuple(rank + suit for rank in (RANKS + "A")[low : low + 4])
            yield f"{run[0]}-{run[-1]}", run


def mid_game_sheet(players, seed):
    """Forty marks and ten counts, all true, as the first player would have them."""
    rng, size = Random(seed), 48 // players
    deck = rng.sample(CARDS, 52)
    place = {card: min(at // size, players) for at, card in enumerate(deck)}
    others = rng.sample(deck[size:48], 48 - size)
    marks = [Mark("has", place[card], (card,), 1) for card in deck[:size] + others[: 28 - size]]
    marks += [Mark("out", players, (card,), 0) for card in others[28 - size : 31 - size]]
    unplaced = others[28 - size :] + deck[48:]
    for card in rng.sample(unplaced, 9):
        seat = rng.choice([seat for seat in range(1, players) if seat != place[card]])
        marks.append(Mark("lacks", seat, (card,), 0))
    for name, cards in rng.sample([each for each in _groups() if len({*each[1]} & {*unplaced}) > 1], 10):
        seat = rng.randrange(1, players)
        marks.append(Mark("count", seat, cards, sum(place[card] == seat for card in cards), name))
    return marks


def odds_by_pile(players, marks):
    """For each hand and then the mystery hand, the odds of each card that can be there."""
    piles = range(players + 1)
    marks = [*marks, *(Mark("size", pile, CARDS, 4 if pile == players else 48 // players) for pile in piles)]

    @cache
    def bearing_on(at):
        """The marks that name a card, each with how many of its cards are still to come."""
        later = {*CARDS[at + 1 :]}
        return [(i, m.seat, len(later & {*m.cards})) for i, m in enumerate(marks) if CARDS[at] in m.cards]

    def moves(at, owed):
        """Each pile that can take the card, with what every mark is then still owed."""
        for pile in piles:
            if all(0 <= owed[i] - (seat == pile) <= to_come for i, seat, to_come in bearing_on(at)):
                rest = list(owed)
                for i, seat, _ in bearing_on(at):
                    rest[i] -= seat == pile
                yield pile, tuple(rest)

    @cache
    def endings(at, owed):
        return 1 if at == len(CARDS) else sum(endings(at + 1, rest) for _, rest in moves(at, owed))

    start = tuple(mark.held for mark in marks)
    ways, reached = [Counter() for _ in piles], {start: 1}
    for at, card in enumerate(CARDS):
        before, reached = reached, Counter()
        for owed, count in before.items():
            for pile, rest in moves(at, owed):
                if later := endings(at + 1, rest):
                    reached[rest] += count
                    ways[pile][card] += count * later
    return [{card: count / endings(0, start) for card, count in each.items()} for each in ways]


def copy_by_taps(phone, marks):
    """Copies what a four-player sheet's owner saw: their hand, each player's single cards, and the counts."""

    def cards(pen, seat):
        return " ".join(mark.cards[0] for mark in marks if (mark.pen, mark.seat) == (pen, seat))

    phone.cards(cards("has", 0))
    phone.key("Save")
    for pen, key in (("has", "Cards I saw"), ("lacks", "Cards they lack")):
        for seat in (seat for seat in (1, 2, 3) if cards(pen, seat)):
            phone.key(key)
            phone.cards(cards(pen, seat))
            phone.key(f"P{seat + 1}")
    for mark in (mark for mark in marks if mark.group):
        first, last = (card[0].replace("T", "10") for card in (mark.cards[0], mark.cards[-1]))
        run = "♠♥♦♣"[SUITS.index(mark.cards[0][1])], f"{first}–{last}"
        phone.key(f"P{mark.seat + 1}", *(("4 of a kind", first) if first == last else run), str(mark.held))
    phone.settled()
