"""The keypad's steps for entering a logged entry again."""

from dataclasses import replace
from typing import assert_never

from companion.cards import codes
from companion.games.keypad import Key, Pick, Start, Step, fork
from companion.games.protocol import UNDECIDED
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
    cards_named,
)
from companion.games.wheelbarrow.keypad.keys import (
    FOLD,
    LOOK,
    MUCKS,
    PUNCTURE,
    WHAT_WAS_DONE,
    WHICH_GIVEN,
    WHICH_TAKEN,
    onward,
    picking,
    save,
)
from companion.games.wheelbarrow.rules import actor
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.record import seat_word
from companion.wording import counted, msg, msg_for

_ANOTHER_MOVE = Key(msg("Another move"), go="redo-move", style="quiet")
_IF_SHOWN, _IF_A_TURN = ("{kind} = shown",), ("{kind} = turn",)


def _cards_again(count: int) -> Step:
    """The step for picking a hand or the wheelbarrow again, starting from the cards that were logged."""
    prompt = counted("Which {count} card was it?", "Which {count} cards were they?", count)
    keys = (save("{line} {cards}"), replace(MUCKS, when=_IF_SHOWN))
    return Step(prompt, keys, pick=Pick("cards", count, count, chosen="{was}"))


MENDING_STEPS = {
    "redo-card": picking(
        msg("Which card was it?"),
        "card",
        1,
        save("{line} {card}{ending}"),
        replace(_ANOTHER_MOVE, when=_IF_A_TURN),
    ),
    "redo-take": picking(WHICH_TAKEN, "takes", 1, onward("redo-give"), _ANOTHER_MOVE),
    "redo-give": picking(
        WHICH_GIVEN, "gives", 1, save("{actor} swaps {gives} for {source} {takes}"), without="{takes}"
    ),
    "redo-move": fork(Key("", go="looked", when=("{kind} = look",)), Key("", go="redo-turn")),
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
    **{f"redo-{count}": _cards_again(count) for count in (HAND_SIZE, CORNERS)},
}
"""These offer every card, since the entry that they replace may be anywhere in the log."""


def reopen(view: View, entry: Entry) -> Start:
    """The step at which this entry is entered again.

    Whatever else could have been tapped at that point of the hand is on the step, or one key away.
    """
    progress, seat = Progress(view), actor(entry)
    mine, ends_a_look = seat == view.header.me, isinstance(entry, Keep | PutBack) and seat in progress.looks
    if seat is None:
        seat = view.header.dealer if progress.actor is None else progress.actor
    who = seat_word(seat)
    line, source, kind = "", "", "look" if ends_a_look else "turn"
    match entry:
        case Holds():
            step, line = f"redo-{HAND_SIZE}", f"{who} holds"
        case Shows():
            step, line, kind = f"redo-{HAND_SIZE}", f"{who} shows", "shown"
        case Barrow():
            step, line = f"redo-{CORNERS}", "wheelbarrow:"
        case Mystery():
            step, line, kind = "redo-card", "mystery:", ""
        case Peek() if mine:
            step, line = "redo-card", f"{who} peeks:"
        case Keep() if mine:
            step, source = "redo-take", "the mystery:"
        case Keep() | PutBack() if ends_a_look:
            step = "decide" if mine else "looked"
        case Swap():
            step = "redo-take"
        case Bet() | OutOfChips() | BettingDone():
            step = "bet" if progress.stage is Stage.BETS or progress.skipped else "more"
        case Fold() if progress.stage is Stage.BETS:
            step = "bet"
        case Fold() if progress.revealed:
            step = "show"
        case Mucks():
            step = "show"
        case Ruling():
            step = "ruling"
        case Peek() | Keep() | PutBack() | Puncture() | Fold():
            step = "redo-turn"
        case _:
            assert_never(entry)
    was = codes(cards_named(entry))
    ending = UNDECIDED if isinstance(entry, Peek) and entry.undecided else ""
    return Start(
        step, {"actor": who, "line": line, "ending": ending, "source": source, "kind": kind, "was": was}
    )
