"""The best question or guess, and the computer players.

The hand is a race. A move is worth the chance of winning it afterwards, averaged over the cards that mine
could be, from how many candidates it leaves to me and to each rival. That one measure weighs what a question
gives away against what it gains, and turns to guessing sooner when a rival is close.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from operator import mul
from random import Random

from companion.cards import DECK, Card, label, mask_of
from companion.errors import Contradiction, Refused
from companion.games.deck_head import menu
from companion.games.deck_head.controls import reopen
from companion.games.deck_head.deduction import deduce
from companion.games.deck_head.entries import Asks, AsksOther, Entry, Guesses, Passes, View, Wears, in_sight
from companion.games.deck_head.notation import write_move
from companion.games.deck_head.questions import Question, named, yes_cards
from companion.games.deck_head.rivals import candidates
from companion.games.deck_head.rules import winner
from companion.games.deck_head.wording import listed, phrase
from companion.games.knowledge import Effort
from companion.games.protocol import Move
from companion.record import Header, Seat

Menu = Callable[[Header, Sequence[Seat]], Iterable[Question]]

MY_PACE = 2.2
"""By how much a round divides my candidates, with what the others' questions tell me."""
RIVAL_PACE = 1.7
RIVAL_CARE = 0.8
"""The most that a rival's chance of winning on any one turn is taken to be."""
TURNS = 8
MOST_WEIGHED = 80
"""Only so many of the most even splits are weighed in full."""
EASY_GUESSES_AT = 3


@lru_cache(maxsize=64)
def _finishing(size: int) -> tuple[float, ...]:
    """With so many candidates, the chance that I first guess right on each coming turn."""
    done = [0.0, *(min(1.0, MY_PACE**turn / size) for turn in range(TURNS))]
    return tuple(after - before for before, after in pairwise(done))


@lru_cache(maxsize=64)
def _lasting(size: int) -> tuple[float, ...]:
    """With so many candidates, the chance that a rival has still not won after each coming turn."""
    chances = [1.0]
    for turn in range(TURNS):
        chances.append(max(1 - RIVAL_PACE**turn / max(size, 1), chances[-1] * (1 - RIVAL_CARE)))
    return tuple(chances[1:])


@lru_cache(maxsize=16384)
def _winning(mine: int, *rivals: int) -> float:
    """My chance from these numbers of candidates, when every rival moves before I do."""
    lasting = map(prod, zip(*map(_lasting, rivals), strict=True))
    return float(sum(map(mul, _finishing(mine), lasting)))


class Race:
    """One seat's position, ready for moves to be weighed."""

    def __init__(self, view: View) -> None:
        if view.header.me is None:
            raise Refused("Advice is for one player. Say whose view to take.")
        self.view, self.me = view, view.header.me
        self.odds = deduce(view, Effort.NORMAL).mystery
        self.mask = mask_of(self.odds)
        self.sight = {seat: card for seat, card in sorted(in_sight(view).items()) if seat != self.me}
        self.rivals = candidates(view, [*self.odds])
        self.sizes = {seat: [mask.bit_count() for mask in masks] for seat, masks in self.rivals.items()}

    def yes(self, question: Question) -> int:
        return self.mask & yes_cards(question, self.me, self.me, self.sight)

    def splits(self, question: Question) -> bool:
        return self.yes(question) not in (0, self.mask)

    def sizes_after(self, question: Question) -> dict[Seat, list[int]]:
        """Each rival's number of candidates after the answer, for each card that mine could be."""
        yes, sizes, cards = self.yes(question), dict(self.sizes), dict(self.sight)
        for seat in named(question):
            sizes[seat] = []
            for card, mask in zip(self.odds, self.rivals[seat], strict=True):
                cards[self.me] = card
                theirs = yes_cards(question, self.me, seat, cards)
                sizes[seat].append((mask & (theirs if yes >> card & 1 else ~theirs)).bit_count())
        return sizes

    def _worth(self, left: Callable[[Card], int], sizes: dict[Seat, list[int]]) -> float:
        """`left` gives my candidates afterwards, or 0 if I have won."""
        worlds = zip(self.odds.items(), zip(*sizes.values(), strict=True), strict=True)
        return sum(
            odds * (_winning(n, *rivals) if (n := left(card)) else 1) for (card, odds), rivals in worlds
        )

    def worth(self, move: Entry) -> float:
        size = len(self.odds)
        if isinstance(move, Guesses) and move.card in self.odds:
            return self._worth(lambda card: 0 if card == move.card else size - 1, self.sizes)
        if isinstance(move, Asks) and self.sight.keys() >= set(named(move.question)):
            yes = self.yes(move.question)
            sides = (size - yes.bit_count(), yes.bit_count())
            return self._worth(lambda card: sides[yes >> card & 1], self.sizes_after(move.question))
        return self._worth(lambda card: size, self.sizes)

    def ranked(self, questions: Menu = menu.wide) -> list[tuple[float, Asks | Guesses]]:
        """Best first, and of equals the simplest."""
        size = len(self.odds)
        splits = {q: self.yes(q).bit_count() for q in questions(self.view.header, [*self.sight])}
        even = sorted(splits, key=lambda question: abs(size - 2 * splits[question]))[:MOST_WEIGHED]
        useful = [question for question in even if 0 < splits[question] < size]
        moves: list[Asks | Guesses] = [Guesses(self.me, card, False) for card in self.odds]
        moves += (
            Asks(self.me, question, None) for question in (useful if len(moves + useful) > 2 else even[:3])
        )
        return sorted(((self.worth(move), move) for move in moves), key=lambda pair: -round(pair[0], 12))

    def mean(self, sizes: Sequence[int]) -> float:
        return float(sum(map(mul, self.odds.values(), sizes)))


def advise(view: View) -> Sequence[Move]:
    if winner(view) is not None:
        return []
    race, header = Race(view), view.header
    ranked = race.ranked()
    # Guesses are much alike, so all but the best give way to any question that would narrow my card.
    guesses = [pair for pair in ranked if isinstance(pair[1], Guesses)]
    useful = [pair for pair in ranked if isinstance(pair[1], Asks) and race.splits(pair[1].question)]
    first = [pair for pair in ranked if pair is guesses[0] or pair in useful]
    best = sorted([*dict.fromkeys((*first, *guesses, *ranked))][:3], key=ranked.index)
    moves = []
    for worth, move in best:
        if isinstance(move, Guesses):
            title, why = f"Guess {label(move.card)}", _why_guess(race, move.card, move is best[0][1])
        else:
            title, why = f"Ask if yours is {phrase(move.question, header)}", _why_ask(race, move.question)
        moves.append(Move(write_move(move, header), title, why, reopen(view, move), worth))
    return moves


def _why_guess(race: Race, card: Card, best: bool) -> str:
    size = len(race.odds)
    if size == 1:
        return "It is the only card left, so this wins."
    odds = min(max(race.odds[card], 0.01), 0.99)
    why = f"With {size} cards left, the chance is {odds:.0%}, and a miss tells the others nothing."
    seat = min(race.sizes, key=lambda rival: race.mean(race.sizes[rival]))
    closest = round(race.mean(race.sizes[seat]))
    if best and closest <= 3:
        name = race.view.header.players[seat]
        why += f" {name} is down to about {closest}, so you may not get another turn."
    elif best:
        why += " No question gains enough to pay for the turn and for what it gives away."
    return why


def _why_ask(race: Race, question: Question) -> str:
    size, yes, names = len(race.odds), race.yes(question).bit_count(), race.view.header.players
    gain = f"Of your {size} cards, yes leaves {yes} and no leaves {size - yes}."
    after = race.sizes_after(question)
    told, untold = [], []
    for seat in named(question):
        was, now = race.mean(race.sizes[seat]), race.mean(after[seat])
        if after[seat] == race.sizes[seat]:
            untold.append(f"{names[seat]} learns nothing")
        elif round(was) == round(now):
            untold.append(f"{names[seat]} learns next to nothing")
        else:
            told.append(f"{names[seat]} goes from about {was:.0f} cards to {now:.0f}")
    return f"{gain if 0 < yes < size else 'You know the answer already.'} {listed(told + untold)}."


def weigh(view: View, entry: Entry) -> float | None:
    if isinstance(entry, Asks | AsksOther | Guesses | Passes) and entry.seat == view.header.me:
        # What a free question gained is not in the log, so it cannot be weighed.
        return None if isinstance(entry, AsksOther) else Race(view).worth(entry)
    return None


def _easy(view: View, me: Seat, rng: Random) -> Asks | Guesses:
    """Any usual question that would narrow its card; a guess at three cards or fewer, or if none would."""
    cards = [*deduce(view, Effort.POSSIBLE).mystery]
    if len(cards) > EASY_GUESSES_AT:
        sight, mask = in_sight(view), mask_of(cards)
        questions = [*menu.usual(view.header, [seat for seat in sorted(sight) if seat != me])]
        rng.shuffle(questions)
        for question in questions:
            if mask & yes_cards(question, me, me, sight) not in (0, mask):
                return Asks(me, question, None)
    return Guesses(me, rng.choice(cards), False)


def play(view: View, strong: bool, rng: Random) -> str:
    me = view.header.me
    if me is None:
        raise Refused("A computer player needs a seat.")
    try:
        move = Race(view).ranked()[0][1] if strong else _easy(view, me, rng)
    except Contradiction:
        # An edit has made the log untrue. Guessing keeps the game going.
        move = Guesses(me, rng.choice([card for card in DECK if card not in in_sight(view).values()]), False)
    return write_move(move, view.header.unnamed())


def recall(record: View) -> View:
    """For the review: a card that came out at the end was in everybody else's sight from the deal."""
    worn = {line.entry.seat for line in record.lines if isinstance(line.entry, Wears) and not line.doubted}
    return record.extended(Wears(seat, card) for seat, card in in_sight(record).items() if seat not in worn)
