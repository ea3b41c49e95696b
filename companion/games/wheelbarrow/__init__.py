"""Mystery Wheelbarrow: poker with three cards in the hand and six on the table, one of them face down."""

from companion.games.protocol import Choice, Game
from companion.games.wheelbarrow import coach, controls, deduction, notation, rules
from companion.games.wheelbarrow.entries import ANTE, BETTING, EARLY_LAST_BET, STAKE, Entry
from companion.games.wheelbarrow.referee import Referee

GAME: Game[Entry] = Game(
    key="wheelbarrow",
    title="Mystery Wheelbarrow",
    blurb="Two turns to build the best poker hand, round one face-down card.",
    players=range(2, 5),
    variants=(Choice(BETTING, "Poker betting", "Four rounds of betting, in place of a fixed stake."),),
    options=(
        Choice(
            STAKE,
            "Stake",
            "What each player puts in. The app then keeps the balances.",
            excludes=frozenset({BETTING}),
            amounts=range(1, 100_001),
        ),
        Choice(
            ANTE,
            "Ante",
            "What each player puts in first, even 0. The app then counts the bets and keeps the balances.",
            needs=frozenset({BETTING}),
            amounts=range(100_001),
        ),
        Choice(
            EARLY_LAST_BET,
            "Last bets before the reveal",
            "The fourth round of betting comes before the mystery card is turned up.",
            needs=frozenset({BETTING}),
        ),
    ),
    hidden="the centre card",
    guess="Check a centre card",
    notation=notation,
    rules=rules,
    deduction=deduction,
    controls=controls,
    coach=coach,
    referee=Referee,
    reports=frozenset({"winners"}),
)
