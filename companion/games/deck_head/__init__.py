"""Deck Head: everyone wears a card that only they cannot see, and asks how it compares with the others."""

from companion.games.deck_head import coach, controls, deduction, notation, rules
from companion.games.deck_head.entries import Entry
from companion.games.deck_head.referee import Referee
from companion.games.protocol import Choice, Game

GAME: Game[Entry] = Game(
    key="deck-head",
    title="Deck Head",
    blurb="Everyone sees your card but you. Ask how it compares with theirs, and name it first.",
    players=range(3, 11),
    variants=(),
    options=(
        Choice(
            "numbers", "Plain numbers", "A question may use numbers too, as in “higher than hers plus 3”."
        ),
        Choice(
            "inclusive-between",
            "Between includes the ends",
            "A value equal to either of the two counts as between them.",
        ),
        Choice("timer", "Turn timer", "The seconds allowed for each turn.", amounts=range(5, 601)),
    ),
    hidden="your card",
    guess="Check a guess",
    notation=notation,
    rules=rules,
    deduction=deduction,
    controls=controls,
    coach=coach,
    referee=Referee,
)
