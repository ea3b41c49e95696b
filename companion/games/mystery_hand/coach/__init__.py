"""The best requests and declarations, and the computer players."""

from collections.abc import Sequence
from random import Random
from typing import TYPE_CHECKING, assert_never

from companion.cards import DECK, mask_of
from companion.errors import Contradiction, Refused
from companion.games.keypad import Place
from companion.games.knowledge import Knowledge
from companion.games.mystery_hand import rules
from companion.games.mystery_hand.coach import easy_player
from companion.games.mystery_hand.coach.hindsight import recall
from companion.games.mystery_hand.deduction.known_cards import HIDDEN, missing_cards
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.keypad.places import place_of_answer, place_of_pile
from companion.games.mystery_hand.moves import (
    Move,
    ToAsk,
    ToAskAll,
    ToDeclare,
    ToPass,
    ToSeek,
    ToTurnUp,
)
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.mystery_hand.variants import TWO_BLIND
from companion.games.protocol import Advice, CardsWanted
from companion.record import Header, Seat
from companion.wording import Message, msg

if TYPE_CHECKING:
    from companion.games.mystery_hand.coach.race import Race

__all__ = ["advise", "play", "recall", "sure_to_win", "wants", "weigh"]


def _plea(missing: Holds | SetsAside | FaceUp) -> Message:
    """Ask the player for the cards that the coach lacks."""
    match missing:
        case Holds():
            return msg("The coach needs to know your cards.")
        case SetsAside():
            return msg("The coach needs to know the four that you set aside.")
        case FaceUp():
            return msg("The coach needs to know what lies face up.")
        case _:
            assert_never(missing)


def _seat(view: View) -> Seat:
    """Give the seat to advise, or refuse a view that has none."""
    if view.header.me is None:
        raise Refused(msg("Advice is for one player. Say whose view to take."))
    return view.header.me


def _race(view: View) -> "Race | None":
    """Set up the view's position for weighing moves, or give None if its seat has no more to make."""
    from companion.games.mystery_hand.coach.race import Race

    me, state = _seat(view), replay(view)
    return None if state.over or me in state.out else Race(view, state, me)


def wants(view: View) -> CardsWanted | None:
    """Say which of its own cards the seat must enter before it can be advised, if any."""
    me, state = _seat(view), replay(view)
    if state.over or me in state.out or (entry := missing_cards(view, me)) is None:
        return None
    return CardsWanted(_plea(entry), place_of_pile(entry, view.header))


def _start(race: "Race", move: Move) -> Place:
    """Say where the keypad takes over, to log an advised move."""
    match move:
        case ToTurnUp():
            return place_of_pile(TurnsUp(move.seat, ()), race.view.header)
        case ToAsk() | ToAskAll() | ToSeek() | ToDeclare() | ToPass():
            return place_of_answer(move, race.play.out)
        case _:
            assert_never(move)


def advise(view: View, as_if_turn: bool = False) -> Sequence[Advice[Move]]:
    """Give up to three good moves, best first, each with its reason."""
    if (race := _race(view)) is None:
        return []
    from companion.games.mystery_hand.coach import advice

    shown = advice.moves_to_show(race.ranked(as_if_turn))
    return [
        Advice(
            each.move,
            advice.title(each.move, view.header),
            advice.why(race, each, shown),
            _start(race, each.move),
            each.worth,
            figures=advice.figures(race, each),
            gamble=isinstance(each.move, ToDeclare | ToTurnUp) and not race.proved,
        )
        for each in shown
    ]


def sure_to_win(header: Header, known: Knowledge) -> bool:
    """Say whether a seat can win for certain.

    In the blind form it need only know the eight that are in neither hand, since it turns up four of them.
    """
    return known.solved or (TWO_BLIND in header.variants and len(known.holders) == len(DECK) - 2 * HIDDEN)


def weigh(view: View, entry: Entry) -> float | None:
    """Give the worth of the move that this seat made after the view, or None if the entry is not one."""

    def race() -> "Race | None":
        return _race(view) if rules.actor(entry) == view.header.me else None

    match entry:
        case Ask() | AskAll() | Seek():
            return mine.requests(entry.move)[-1].worth if (mine := race()) else None
        case Declare():
            return mine.declaring(mask_of(entry.cards)).worth if (mine := race()) else None
        case TurnsUp():
            return mine.endings()[0].worth if (mine := race()) and mine.blind else None
        case Passes():
            return mine.passing().worth if (mine := race()) else None
        case Holds() | FaceUp() | Shows() | SetsAside() | Reveal() | Knows():
            return None
        case _:
            assert_never(entry)


def play(view: View, strong: bool, rng: Random) -> Move:
    """Choose a computer player's move: the coach's best if `strong`, or else the easy player's."""
    me, state = _seat(view), replay(view)
    try:
        race = _race(view) if strong else None
        return race.ranked()[0].move if race else easy_player.choose(view, state, me, rng)
    except Contradiction:
        return easy_player.give_up(view, state, me, rng)
