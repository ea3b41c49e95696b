"""The play page: the keypad, the row of heads above the grid, and the answer when it is mine to give."""

from typing import assert_never

from companion.cards import codes
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Shows,
    View,
    Wears,
)
from companion.games.deck_head.keypad.card_steps import (
    card_steps,
    first_step,
    keys_to_missing_cards,
    missing_cards,
)
from companion.games.deck_head.keypad.guess_steps import guess_steps
from companion.games.deck_head.keypad.hints import hint as hint
from companion.games.deck_head.keypad.more_steps import more_steps
from companion.games.deck_head.keypad.next_steps import carried, next_steps
from companion.games.deck_head.keypad.panel import panel as panel
from companion.games.deck_head.keypad.turn_steps import start_of_answer, turn_steps
from companion.games.deck_head.moves import unanswered
from companion.games.deck_head.rules.turn_order import standing
from companion.games.old_keypad import Key, Keypad, Start, Step
from companion.notation import quoted
from companion.record import seat_word
from companion.wording import msg


def build(view: View, practice: bool) -> Keypad:
    """The keypad for this view. In practice it has only my own turns, which are sent without answers."""
    header, me, turn = view.header, view.header.me, standing(view).turn
    over = turn is None
    actors = () if over else (me,) if practice and me is not None else tuple(header.seats)
    values = {"actor": seat_word(turn if turn is not None and turn in actors else me or 0)}
    ending = msg("The hand is over.")
    if practice:
        steps = turn_steps(header, practice) | guess_steps(header, practice) | {"over": Step(ending, ())}
        return Keypad(steps, Start("over" if over else "turn", values), "turn", actors)
    state, cards = carried(view, over), keys_to_missing_cards(header)
    skipped = f"{{without missing {seat_word(me or 0)}}}"
    more = (
        Key(msg("More…"), "more", when=(f"{skipped} = ",), style="quiet"),
        Key(msg("More…"), "more", when=(f"{skipped} != ",), style="quiet", note=msg("cards to enter")),
    )
    steps = turn_steps(header, practice, more) | guess_steps(header, practice) | next_steps(header)
    steps |= card_steps(view, over) | more_steps(header, cards[1:]) | {"over": Step(ending, tuple(cards))}
    start = Start(first_step(view, over), state | values)
    # With `begun` unset, each head leads on to the next, as it does before the first turn.
    heads = (seat for seat in missing_cards(view) if seat != me and not over)
    owed = next((Start(f"wears-{seat}", state | values | {"begun": ""}) for seat in heads), None)
    return Keypad(steps, start, "turn", actors, tuple(state), owed, "" if over else "over")


def reopen(view: View, entry: Entry) -> Start:
    """The step at which this entry's answer or card is entered again, or else the start of a turn."""
    me = view.header.me
    values = {"actor": seat_word((me or 0) if isinstance(entry, Note) else entry.seat)}
    match entry:
        case Asks() | Guesses():
            return start_of_answer(unanswered(entry), view.header)
        case AsksOther():
            return Start("other-answer", values | {"text": quoted(entry.text)})
        case Note():
            return Start("note", values)
        case Wears() if me not in (None, entry.seat):
            return Start(f"wears-{entry.seat}", values)
        # A card is shown only after a win, which may since have been taken out of the log.
        case Shows() if f"shows-{entry.seat}" in build(view, False).steps:
            return Start(f"shows-{entry.seat}", values)
        case CrossesOff() if entry.seat == me:
            return Start("cross", values | {"crossed": codes(entry.cards)})
        case Wears() | Shows() | CrossesOff() | Passes():
            return Start("turn", values)
        case _:
            assert_never(entry)


def lacking(view: View, entry: Entry) -> None:
    """Invite nothing to be added, since no turn of this game has a private part."""
