"""What Deck Head and Wheelbarrow say of what is known, and what every game says of any log."""

from random import Random

import pytest
from support.any_game import TABLES, battered, played
from support.said import TRANSLATED, said_in

from companion.cards import BY_CODE, DECK, RANK_LABELS, rank_of, suit_of
from companion.errors import Contradiction
from companion.games import game_named
from companion.games.knowledge import Effort, Knowledge
from companion.games.records import read_record, view_of
from companion.games.wheelbarrow.entries import Bet, BettingDone, Fold, OutOfChips
from companion.wording import say

HEADS = ("deck-head", "Bob wears 9H", "Cy wears 4S", "Dee wears TC")
BARROW = ("wheelbarrow", "Ann holds QH TH 9H", "wheelbarrow: KS KD 8H 4C 2S")
BETTING = Bet | BettingDone | Fold | OutOfChips
"""Only these may go without a word on what was learned."""
SUITS = {"spade": {0}, "heart": {1}, "diamond": {2}, "club": {3}, "red": {1, 2}, "black": {0, 3}}


def view(game, *lines):
    return view_of(read_record("\n".join((f"game: {game}", "players: Ann, Bob, Cy, Dee", *lines))), 0)


def learned(log):
    game = game_named(log.header.game)
    earlier = log.first(len(log.lines) - 1)
    known = (game.with_clues(each, game.deduction.deduce(each, Effort.POSSIBLE)) for each in (earlier, log))
    return game.telling.learned(log, *known)


def in_words(cards):
    return say(
        game_named("deck-head").telling.in_words(view(*HEADS), Knowledge(dict.fromkeys(cards, 0.5), 1))
    )


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (HEADS, "That rules out 1 card."),
        ((*HEADS, "Ann asks same colour as Bob: yes"), "Your card is red."),
        ((*HEADS, "Ann asks between Cy and Dee: yes"), "Your card is 5 to 9."),
        ((*HEADS, "Bob asks same value as Ann: no"), "Your card is not 9."),
        ((*HEADS, "Bob asks same suit as Cy: no"), "That rules out nothing for your card."),
        ((*HEADS, "Ann asks same suit as Bob: yes", "Ann asks same value as Cy: yes"), "4♥ is your card."),
        ((*BARROW, "Bob folds"), ""),
        ((*BARROW, "Ann peeks: JH"), "J♥ is the centre card."),
        ((*BARROW, "Ann punctures", "Bob peeks"), "Bob has seen the centre card."),
        ((*BARROW, "Ann punctures", "Bob swaps 5D for KS"), "Bob has K♠. That rules out 5♦."),
        ((*BARROW, "Ann peeks: JH", "Bob swaps for the mystery"), "Bob has J♥. The centre card has changed."),
    ],
)
def test_what_was_learned(lines, said):
    assert say(learned(view(*lines))) == said


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ("5H 6H 7H 8H 5D 6D 7D 8D 9D", "red, and 5 to 9"),
        ("7H 9H", "a heart, 7 or 9"),
        ("7H 9C", "7♥ or 9♣"),
        ("AS 2H 3D KD", "not a club, and A to 3 or K"),
    ],
)
def test_my_card_in_words(cards, said):
    assert in_words(BY_CODE[card] for card in cards.split()) == said


def allowed_by(words):
    """The cards that an English description of suits and values allows."""
    suits, ranks = set(), set()
    tokens = words.replace(",", "").split()
    for index, token in enumerate(tokens):
        suits |= SUITS.get(token, set())
        if token in RANK_LABELS:
            low = tokens[index - 2] if tokens[index - 1] == "to" else token
            ranks |= {*range(RANK_LABELS.index(low), RANK_LABELS.index(token) + 1)}
    not_suit = "not a " in words
    not_ranks = words.count("not ") > not_suit
    return {
        card
        for card in DECK
        if (not suits or (suit_of(card) in suits) != not_suit)
        and (not ranks or (rank_of(card) in ranks) != not_ranks)
    }


def test_the_words_allow_just_the_suits_and_values_that_are_possible():
    rng = Random(1)
    for _ in range(300):
        suits = rng.sample(range(4), rng.randint(1, 4))
        among = [card for card in DECK if suit_of(card) in suits]
        cards = rng.sample(among, rng.randint(3, len(among)))
        suits, ranks = set(map(suit_of, cards)), set(map(rank_of, cards))
        assert allowed_by(in_words(cards)) == {c for c in DECK if suit_of(c) in suits and rank_of(c) in ranks}


def test_the_turns_that_bear_on_a_card():
    questions = (
        "Ann asks higher than Cy: yes",
        "Bob asks same suit as Cy: no",
        "Cy asks same suit as Ann: no",
    )
    heads = view(*HEADS, *questions, "Dee guesses KH: wrong", "Ann asks same suit as Bob: ?")
    assert game_named("deck-head").telling.bearing_on(heads, BY_CODE["KH"]) == (6, 8)
    turns = ("Ann peeks: JH", "Bob swaps for the mystery", "Cy punctures", "Dee swaps for the mystery")
    assert game_named("wheelbarrow").telling.bearing_on(view(*BARROW, *turns), BY_CODE["JH"]) == (5, 6, 8)


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("spec", TABLES)
def test_any_log_that_fits_can_be_told_in_every_language(spec):
    record, told = played(spec).record, 0
    for seat, whole in ((0, record), (None, record), (1, battered(record, Random(spec)))):
        whole = view_of(whole, seat)
        for length in range(1, min(len(whole.lines), 14), 2):
            try:
                said = learned(whole.first(length))
            except Contradiction:
                break
            texts = [said_in(code, said) for code in ("en", *TRANSLATED)]
            if isinstance(whole.entries[length - 1], BETTING) and not any(texts):
                continue
            assert all(text.endswith(".") for text in texts)
            told += 1
    assert told
