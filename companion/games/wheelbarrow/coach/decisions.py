"""What a seat has to decide, and what each move with the cards would give it."""

from dataclasses import replace
from enum import Enum, auto
from typing import TYPE_CHECKING

from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, TURNS_EACH, Keep, View
from companion.games.wheelbarrow.moves import CardMove, SealedPeek
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.ranking import Five, best_five
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, as_on_the_table
from companion.record import Seat

if TYPE_CHECKING:
    from companion.games.wheelbarrow.coach.equity import Share


class Decision(Enum):
    """What a seat can be advised on: a turn with the cards, or a bet."""

    TURN = auto()
    BET = auto()


def decision_due(view: View, progress: Progress) -> Decision | None:
    """What this seat has to decide next. None if nothing, or if it lacks the cards to decide by."""
    me, seen = view.header.me, as_on_the_table(view)
    if (
        me is None
        or progress.winners
        or progress.held
        or me not in progress.live
        or len(seen.hands[me]) < HAND_SIZE
    ):
        return None
    if progress.stage is Stage.BETS and progress.deciding != me and me in progress.pot.waiting:
        return Decision.BET
    due = progress.deciding == me or (progress.taken[me] < TURNS_EACH and not progress.revealed)
    return Decision.TURN if due and len(seen.face_up) == CORNERS else None


def ranked_moves(view: View, me: Seat) -> list[tuple[CardMove, "Share"]]:
    """Each move with the cards that is open to me, with my share of the pot after it, best first."""
    from companion.games.wheelbarrow.coach.equity import shares_by_move

    return sorted(shares_by_move(view, me).items(), key=lambda each: -each[1].mean)


def five_after(move: CardMove, seen: SeenCards) -> Five:
    """The best poker hand that the mover could make after this move, from the cards in sight."""
    after = SeenCards([list(hand) for hand in seen.hands], list(seen.face_up), seen.centre)
    after.follow(replace(move, takes=seen.centre) if isinstance(move, Keep) else move)
    return best_five(after.hands[move.seat], after.shared)


def sealed_peek(me: Seat, seen: SeenCards) -> SealedPeek:
    """A look at the centre, with the card to leave for each centre card that is worth keeping."""
    from companion.games.wheelbarrow.coach.equity import worth_keeping

    return SealedPeek(me, tuple(sorted(worth_keeping(seen.hands[me], seen.face_up).items())))
