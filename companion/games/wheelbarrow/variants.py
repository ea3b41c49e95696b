"""The variant and the house rules, which are all about what the hand is played for."""

from companion.games.protocol import Choice
from companion.record import Header
from companion.wording import msg

BETTING = "betting"

STAKE = "stake"
ANTE = "ante"
EARLY_LAST_BET = "bet-before-reveal"

VARIANTS = (Choice(BETTING, msg("Poker betting"), msg("Four rounds of betting, in place of a fixed stake.")),)

OPTIONS = (
    Choice(
        STAKE,
        msg("Stake"),
        msg("What each player puts in. The app then keeps the balances."),
        excludes=frozenset({BETTING}),
        amounts=range(1, 100_001),
    ),
    Choice(
        ANTE,
        msg("Ante"),
        msg("What each player puts in first, even 0. The app then counts the bets and keeps the balances."),
        needs=frozenset({BETTING}),
        amounts=range(100_001),
    ),
    Choice(
        EARLY_LAST_BET,
        msg("Last bets before the reveal"),
        msg("The fourth round of betting comes before the mystery card is turned up."),
        needs=frozenset({BETTING}),
    ),
)


def opening_amount(header: Header) -> int | None:
    """What everyone puts in before the deal; None at a table that keeps no amounts."""
    return header.amount(STAKE) or header.amount(ANTE)
