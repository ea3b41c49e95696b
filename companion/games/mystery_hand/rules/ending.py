"""The four cards that everybody sees when a hand ends."""

from companion.games.mystery_hand.entries import Cards, Declare, Reveal, View


def revealed(view: View) -> Cards:
    for entry in reversed(view.entries):
        if isinstance(entry, Reveal) or (isinstance(entry, Declare) and entry.right):
            return entry.cards
    return ()
