"""The house rules. Deck Head has no variants."""

from companion.games.protocol import Choice
from companion.record import Header
from companion.wording import msg

NUMBERS = "numbers"
INCLUSIVE_BETWEEN = "inclusive-between"
SEPARATE_DECKS = "separate-decks"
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
    Choice(
        SEPARATE_DECKS,
        msg("Separate decks"),
        msg("Everybody has their own deck, as in a video chat. A card that you can see may be yours too."),
    ),
    Choice(TIMER, msg("Turn timer"), msg("The seconds allowed for each turn."), amounts=range(5, 601)),
)


def one_deck(header: Header) -> bool:
    """Whether all the cards come from one deck, so that no two players can wear the same."""
    return SEPARATE_DECKS not in header.options
