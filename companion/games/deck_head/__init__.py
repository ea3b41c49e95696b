"""Deck Head: everyone wears a card that only they cannot see, and asks how it compares with the others."""

from companion.games.deck_head import coach, deduction, keypad, notation, rules, text
from companion.games.deck_head.entries import Asks, AsksOther, Entry, Shows, Wears
from companion.games.deck_head.moves import Move
from companion.games.deck_head.referee import Referee
from companion.games.deck_head.telling import TELLING
from companion.games.deck_head.variants import OPTIONS
from companion.games.protocol import Game
from companion.wording import msg

GAME: Game[Entry, Move] = Game(
    key="deck-head",
    title=msg("Deck Head"),
    blurb=msg("Everyone sees your card but you. Ask how it compares with theirs, and name it first."),
    players=range(3, 11),
    variants=(),
    options=OPTIONS,
    notation=notation,
    text=text,
    rules=rules,
    deduction=deduction,
    telling=TELLING,
    keypad=keypad,
    sample_deal=rules.sample_deal,
    coach=coach,
    referee=Referee,
    scoreless=(Wears, Shows, Asks, AsksOther),
    recall=deduction.recall,
)
