"""The keypad's steps for entering a logged entry again."""

from companion.cards import codes
from companion.games.keypad import Key, Pick, Start, Step
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Holds,
    Keep,
    Mystery,
    Peek,
    Ruling,
    Shows,
    Swap,
    View,
    cards_named,
)
from companion.games.wheelbarrow.keypad.betting_steps import BET_AGAIN
from companion.games.wheelbarrow.keypad.keys import (
    FOLD,
    LOOK,
    PUNCTURE,
    WHAT_WAS_DONE,
    WHICH_GIVEN,
    WHICH_TAKEN,
    onward,
    picking,
    save,
)
from companion.games.wheelbarrow.rules import actor
from companion.record import seat_word
from companion.wording import counted, msg, msg_for


def _cards_again(count: int) -> Step:
    prompt = counted("Which {count} card was it?", "Which {count} cards were they?", count)
    return Step(prompt, (save("{line} {cards}"),), pick=Pick("cards", count, count, chosen="{was}"))


MENDING_STEPS = {
    "redo-card": picking(msg("Which card was it?"), "card", 1, save("{line} {card}")),
    "redo-take": picking(WHICH_TAKEN, "takes", 1, onward("redo-give")),
    "redo-give": picking(WHICH_GIVEN, "gives", 1, save("{actor} swaps {gives} for {source} {takes}")),
    "redo-turn": Step(
        WHAT_WAS_DONE,
        (
            Key(msg_for("a move", "Swap"), go="redo-take", set={"source": ""}),
            Key(LOOK, send="{actor} peeks", note=msg_for("under “Look”", "and put it back")),
            Key(LOOK, send="{actor} swaps for the mystery", note=msg_for("under “Look”", "and keep it")),
            PUNCTURE,
            FOLD,
        ),
        columns=3,
    ),
    **BET_AGAIN,
    **{f"redo-{count}": _cards_again(count) for count in (HAND_SIZE, CORNERS)},
}
"""These offer every card, since the entry that they replace may be anywhere in the log."""


def reopen(view: View, entry: Entry) -> Start:
    seat = actor(entry)
    who = seat_word(view.header.dealer if seat is None else seat)
    mine = seat == view.header.me
    step, line, source = "redo-turn", "", ""
    match entry:
        case Holds() | Shows():
            step, line = f"redo-{HAND_SIZE}", f"{who} {'holds' if isinstance(entry, Holds) else 'shows'}"
        case Barrow():
            step, line = f"redo-{CORNERS}", "wheelbarrow:"
        case Mystery():
            step, line = "redo-card", "mystery:"
        case Peek() if mine:
            step, line = "redo-card", f"{who} peeks:"
        case Keep() if mine:
            step, source = "redo-take", "the mystery:"
        case Swap():
            step = "redo-take"
        case Bet() | BettingDone():
            step = "redo-bet"
        case Ruling():
            step = "ruling"
    return Start(step, {"actor": who, "line": line, "source": source, "was": codes(cards_named(entry))})
