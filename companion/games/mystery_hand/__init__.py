"""Mystery Hand, by Cats at Cards: be the first to name the four cards that nobody was dealt."""

from companion.games.mystery_hand import coach, controls, deduction, notation, rules
from companion.games.mystery_hand.entries import Entry
from companion.games.mystery_hand.referee import Referee
from companion.games.mystery_hand.variants import OPTIONS, VARIANTS
from companion.games.protocol import Game

GAME: Game[Entry] = Game(
    key="mystery-hand",
    title="Mystery Hand",
    blurb="Ask for sets and runs, and be the first to name the four hidden cards.",
    players=range(2, 9),
    variants=VARIANTS,
    options=OPTIONS,
    hidden="in the mystery hand",
    guess="Check a declaration",
    notation=notation,
    rules=rules,
    deduction=deduction,
    controls=controls,
    coach=coach,
    referee=Referee,
    reports=frozenset({"players"}),
)
