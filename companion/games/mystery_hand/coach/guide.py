"""The prompts of a guided first hand. They follow from the log, so Undo and reloading keep them in step."""

from companion.games.mystery_hand.entries import Ask, AskAll, Request, Seek, View
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.protocol import Prompt
from companion.wording import msg, spaced

MOST_MOVES = 6
"""A player who goes their own way is left alone after so many."""

_WELCOME = msg("In the grid, your cards say “me”. Any white card could be one of the hidden four.")
_TO_TRY: dict[type, Prompt] = {
    Ask: Prompt(msg("Ask one player: tap a suit in the top row, then a run of four, then a name."), "one"),
    AskAll: Prompt(msg("Next, ask everyone at once: tap a suit in the second row, then a run."), "everyone"),
    Seek: Prompt(msg("The third request is for a single card. Tap Seek, and pick a white one."), "seek"),
}
_TO_READ = {
    Ask: msg(
        "A player shows you those of the four that they hold. The others learn only how many. "
        "A card in somebody’s hand is not hidden, so it goes dark, with the start of their name."
    ),
    AskAll: msg(
        "This time you saw no faces, only how many each player holds. The grid does the counting: "
        "the number on a white card is its chance of being hidden. If all four are shown, you go again."
    ),
    Seek: msg(
        "Whoever holds a sought card shows the table. If nobody does, it is hidden, and gets a ★. "
        "Tap any card in the grid to see what is known about it, and why."
    ),
}
_ONWARD = Prompt(
    msg("Play on until four cards have a ★, and then Declare them. The Coach tab suggests moves."), "declare"
)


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
    return task and Prompt(spaced(lesson if made else _WELCOME, task.text), task.keys)
