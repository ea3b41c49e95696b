"""Answers that nobody entered.

Once the counts for everyone reach the most that can be shown, the keypad invites the player to take it that
the rest showed none. No record says who those were, so every none in such an entry rests on its total.
"""

from collections.abc import Mapping
from dataclasses import replace

from companion.games.mystery_hand.entries import AskAll
from companion.games.mystery_hand.variants import most_shown
from companion.record import Header, Seat


def entered_counts(entry: AskAll, header: Header) -> dict[Seat, int | None]:
    """Give each player's count, with None for a none that may only have been inferred from the total."""
    full = entry.total >= most_shown(header, everyone=True)
    return {seat: (count or None) if full else count for seat, count in entry.answers(header.seats).items()}


def recounted(entry: AskAll, changes: Mapping[Seat, int | None], header: Header) -> AskAll:
    """Change some counts. If that lowers the total, the answers that rested on it become unknown."""

    def over(answers: Mapping[Seat, int | None]) -> AskAll:
        counts = {**answers, **changes}
        return replace(entry, counts=tuple(sorted(pair for pair in counts.items() if pair[1] != 0)))

    changed = over(dict(entry.counts))
    return over(entered_counts(entry, header)) if changed.total < entry.total else changed
