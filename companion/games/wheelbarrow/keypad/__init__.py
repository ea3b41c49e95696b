"""The keypad: which steps it has, and which of them the hand needs next."""

from dataclasses import replace

from companion.games.old_keypad import Keypad, Start, Step
from companion.games.wheelbarrow.entries import Barrow, Entry, Holds, Keep, Peek, View, cards_named
from companion.games.wheelbarrow.keypad.betting_steps import betting_steps
from companion.games.wheelbarrow.keypad.card_steps import card_steps, with_proved_cards
from companion.games.wheelbarrow.keypad.mending_steps import MENDING_STEPS, reopen
from companion.games.wheelbarrow.keypad.more_steps import more_steps
from companion.games.wheelbarrow.keypad.next_steps import carried, next_steps
from companion.games.wheelbarrow.keypad.panel import panel
from companion.games.wheelbarrow.keypad.turn_steps import TurnSteps
from companion.games.wheelbarrow.rules import actor
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import seen_cards
from companion.record import seat_word
from companion.wording import Message, msg

__all__ = ["build", "hint", "lacking", "panel", "reopen"]

_FIRST_STEPS = {
    Stage.BETS: "bet",
    Stage.DEAL: "barrow",
    Stage.TURNS: "turn",
    Stage.REVEAL: "reveal",
    Stage.SHOWDOWN: "show",
    Stage.UNDECIDED: "over",
    Stage.OVER: "over",
}
_OWN_CARDS = ("holds", "decide-seen", "decide-unseen", "keep-any", "keep")
"""The steps for my hand as dealt, and for the end of my look. Neither can land in a wrong place."""


def build(view: View, practice: bool) -> Keypad:
    """The keypad for this view, opened at what the hand needs next. In practice it has only my moves."""
    progress, me = Progress(view), view.header.me
    showdown = progress.stage is Stage.SHOWDOWN  # No bet or turn is left for a deduction to help with.
    state = carried(progress, with_proved_cards(view) if showdown else seen_cards(view, as_written=True))
    steps = TurnSteps(view.header, practice).steps() | betting_steps(progress.pot, practice)
    first, seat = _FIRST_STEPS[progress.stage], progress.actor
    if seat is None:
        seat = (progress.unshown or progress.live)[0]
    turn = "bet" if first == "bet" else "turn"
    if me in progress.looks and me in progress.live and first != "over":
        first, seat = "decide", me
    values = {**state, "actor": seat_word(seat)}
    if practice:
        if first != "decide" and (me is None or progress.actor != me):
            first = "wait"
        turn = "decide" if first == "decide" else turn
        prompt = msg("That is the hand.") if progress.winners else msg("The others are playing.")
        steps["wait"] = Step(prompt, ())
        return Keypad(steps, Start(first, values), turn, (seat,), tuple(state))
    steps |= card_steps(view.header) | more_steps(progress) | next_steps(view.header) | MENDING_STEPS
    steps |= {name: replace(steps[name], own_cards=True) for name in _OWN_CARDS if name in steps}
    if first == "turn" and not any(isinstance(entry, Barrow) for entry in view.entries):
        first = "barrow"
    # Once I have played without my cards they are only `owed`, so that one Later puts them off for good.
    begun = any(actor(entry) == me for entry in view.entries)
    if me in progress.live and not begun and not progress.winners:
        first = "holds"
    entered = any(isinstance(entry, Holds) and entry.seat == me for entry in view.entries)
    due = me in progress.live and not entered and first not in ("show", "over")
    owed = Start("holds", values) if due else None
    actors, if_closed = tuple(sorted(progress.live)), "" if progress.winners else "closed"
    return Keypad(steps, Start(first, values), turn, actors, tuple(state), owed, if_closed)


def lacking(view: View, entry: Entry) -> Message | None:
    """An invitation to add the cards to a look or a mystery swap of mine that was logged without them."""
    if isinstance(entry, Peek) and entry.seat == view.header.me and entry.card is None:
        return msg("Add the card you saw")
    if isinstance(entry, Keep) and entry.seat == view.header.me and len(cards_named(entry)) < 2:
        return msg("Add the cards you swapped")
    return None


def hint(view: View, draft: str) -> None:
    """Give no hint, since no step of this keypad asks for one."""
