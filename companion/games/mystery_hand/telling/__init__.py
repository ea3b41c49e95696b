"""What a seat knows of Mystery Hand, as a player would put it."""

from companion.cards import Card
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.reasons import why_clue
from companion.games.mystery_hand.entries import Entry, View, WholePile
from companion.games.mystery_hand.telling.clues import clues
from companion.games.mystery_hand.telling.learned import learned
from companion.games.mystery_hand.telling.open_counts import about_player
from companion.games.telling import Telling


def bearing_on(view: View, card: Card) -> tuple[int, ...]:
    """Give the numbers of the trusted turns and facts that count this card among others, or alone."""
    counting = {each.line for each in constraints.puzzle(view).constraints if each.cards >> card & 1}
    return tuple(
        line.number
        for line in view.lines
        if line.number in counting and not isinstance(line.entry, WholePile)
    )


TELLING: Telling[Entry] = Telling(learned, bearing_on, clues, why_clue, about_player)
