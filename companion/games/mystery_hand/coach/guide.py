"""The prompts of a guided first hand. They follow from the log, so Undo and reloading keep them in step."""

from companion.games.mystery_hand.entries import Ask, AskAll, Request, Seek, View
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.protocol import Prompt
from companion.wording import msg

MOST_MOVES = 6
"""A player who goes their own way is left alone after so many."""

_TO_TRY: dict[type, Prompt] = {
    Ask: Prompt(msg("Any white card could be hidden. Tap a name, and ask for some of them."), "one"),
    AskAll: Prompt(msg("Now ask all the players at once. Tap Everyone."), "everyone"),
    Seek: Prompt(msg("Now tap “For one card”, and pick a white one."), "seek"),
}
_TO_READ = {
    Ask: msg("A card that you are shown is not hidden, so it goes dark."),
    AskAll: msg("You learn only how many each one has. The app does the counting."),
    Seek: msg("If nobody has a card, it is hidden, and turns gold. Tap any card to see why."),
}
_ONWARD = Prompt(msg("Find all four, and then declare them. Coach suggests moves."), "declare")


def guide(view: View) -> Prompt | None:
    """Give the prompt for now: how to read my last answer, and which kind of request to try next."""
    me, play = view.header.me, replay(view)
    mine = [entry for entry in view.entries if isinstance(entry, Request) and entry.seat == me]
    made = [type(entry) for entry in mine]
    if play.over or me in play.out or len(made) > MOST_MOVES:
        return None
    new_kind = bool(made) and made.count(made[-1]) == 1
    lesson = _TO_READ[made[-1]] if new_kind and view.entries[-1] is mine[-1] else None
    if play.turn != me:
        return Prompt(lesson) if lesson else None
    task = next((task for kind, task in _TO_TRY.items() if kind not in made), _ONWARD if new_kind else None)
    return Prompt(lesson) if lesson and not task else task
