"""The house rules. Deck Head has no variants."""

from companion.games.protocol import Choice
from companion.wording import msg

NUMBERS = "numbers"
INCLUSIVE_BETWEEN = "inclusive-between"
TIMER = "timer"

OPTIONS = (
    Choice(
        NUMBERS, msg("Plain numbers"), msg("A question may use numbers too, as in “higher than hers plus 3”.")
    ),
    Choice(
        INCLUSIVE_BETWEEN,
        msg("Between includes the ends"),
        msg("A value equal to either of the two counts as between them."),
    ),
    Choice(TIMER, msg("Turn timer"), msg("The seconds allowed for each turn."), amounts=range(5, 601)),
)
