"""The keypad as a whole, and where it starts."""

from functools import lru_cache
from typing import assert_never

from companion.games.keypad import Keypad, SharedSteps, Start, Step
from companion.games.mystery_hand.deduction.constraints import whole_piles
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.keypad.answer_steps import AnswerSteps
from companion.games.mystery_hand.keypad.card_steps import CardSteps, pile_values, start_of_cards
from companion.games.mystery_hand.keypad.fact_steps import fact_steps, start_of_fact
from companion.games.mystery_hand.keypad.next_steps import carried, next_steps
from companion.games.mystery_hand.keypad.panel import panel
from companion.games.mystery_hand.keypad.turn_menu import TurnMenu
from companion.games.mystery_hand.keypad.turn_steps import TurnSteps, start_of
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.mystery_hand.rules.unentered import entered_counts
from companion.record import Header, seat_word
from companion.wording import Text, msg

__all__ = ["build", "hint", "lacking", "panel", "reopen"]


def _fixed_steps(unnamed: Header, hand: Cards, practice: bool) -> dict[str, Step]:
    """Build the steps that stay the same all through a hand."""
    steps = TurnSteps(unnamed, hand, practice).steps()
    if practice:
        return steps
    return steps | AnswerSteps(unnamed).steps() | next_steps(unnamed) | fact_steps(unnamed)


@lru_cache(maxsize=64)
def _steps(menu: TurnMenu, hand: Cards) -> SharedSteps:
    """Build all the steps. Tables in the same position share them, and a phone is sent them once."""
    steps = _fixed_steps(menu.header, hand, menu.practice) | menu.steps()
    return SharedSteps(steps if menu.practice else steps | menu.cards.steps(menu.over))


def build(view: View, practice: bool) -> Keypad:
    """Build the keypad for a view, starting at the next turn or at cards of the deal not yet entered."""
    me, play, cards = view.header.me, replay(view), CardSteps.of(view)
    actor = me if practice and me is not None else play.turn
    hand = () if me is None else whole_piles(view).get(me, ())
    steps = _steps(TurnMenu.of(play, cards, practice), hand if practice else ())
    state = carried(view, play, hand) | pile_values(view)
    bound = play.bound is not None and "bound" in steps
    start = Start("bound" if bound else "turn", {**state, "actor": seat_word(actor)})
    if play.over:
        return Keypad(steps, start, "turn", (), tuple(state))
    begun = any(isinstance(entry, Request | Declare) for entry in view.entries)
    owed = None
    if not practice and not bound and (not begun or me in play.playing) and (deal := cards.deal_keys()):
        values = {name: str(value).format_map(state) for name, value in deal[0].set.items()}
        owed = Start(deal[0].go, {**start.values, **values, "dealing": "yes"})
        start = start if begun else owed
    if practice:
        return Keypad(steps, start, "turn", (actor,), tuple(state))
    return Keypad(steps, start, "turn", tuple(play.playing), tuple(state), owed, "closed")


def reopen(view: View, entry: Entry) -> Start:
    """Say where the keypad starts, to enter this entry's answer or cards again."""
    header = view.header
    match entry:
        case Ask() | Declare():
            return start_of(header, entry.move)
        case AskAll():
            counts = ", ".join(
                f"{seat_word(seat)} {'?' if count is None else count}"
                for seat, count in entered_counts(entry, header).items()
            )
            return Start("tally", {**start_of(header, entry.move, entry.out).values, "preset": counts})
        case Seek():
            return start_of(header, entry.move, entry.out)
        case Passes():
            return Start("turn", {"actor": seat_word(entry.seat)})
        case Holds() | FaceUp() | Shows() | SetsAside() | TurnsUp() | Reveal():
            return start_of_cards(entry)
        case Knows():
            return start_of_fact(entry)
        case _:
            assert_never(entry)


def lacking(view: View, entry: Entry) -> Text | None:
    """Invite the asker to add the faces to a request of theirs that has only a count."""
    unseen = isinstance(entry, Ask) and entry.count and not entry.faces and entry.seat == view.header.me
    return msg("Add the cards you saw") if unseen else None


def hint(view: View, draft: str) -> Text | None:
    """Give no hint. No step asks for one, since all that the keypad needs of my hand travels with it."""
    return None
