"""Advice, and the computer players. NumPy is loaded only when a share of the pot is wanted."""

from collections.abc import Sequence
from random import Random

from companion.errors import Contradiction, Illegal
from companion.games.protocol import Advice
from companion.games.wheelbarrow.coach import advice, easy_player
from companion.games.wheelbarrow.coach.advice import wants as wants
from companion.games.wheelbarrow.coach.betting import ranked_wagers
from companion.games.wheelbarrow.coach.decisions import Decision, decision_due, ranked_moves, sealed_peek
from companion.games.wheelbarrow.entries import HAND_SIZE, Entry, Keep, Peek, Puncture, View
from companion.games.wheelbarrow.moves import CardMove, Move
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.rules.seen_cards import as_on_the_table
from companion.wording import Message, msg


def advise(view: View, as_if_turn: bool = False) -> Sequence[Advice[Move]]:
    """The best three moves for the bet or the turn that this seat has coming, or none if it has neither."""
    progress, me = Progress(view), view.header.me
    due = decision_due(view, progress)
    if me is None or due is None:
        return []
    return advice.on_betting(view, progress, me) if due is Decision.BET else advice.on_a_turn(view, me)


def chances(view: View) -> Message | None:
    """A sentence on this seat's share of the pot as the hand stands. None if it is out or lacks its cards."""
    from companion.games.wheelbarrow.coach.equity import share_as_it_stands

    progress, me = Progress(view), view.header.me
    if me is None or me not in progress.live or len(as_on_the_table(view).hands[me]) < HAND_SIZE:
        return None
    try:
        share = share_as_it_stands(view, me).mean
    except Contradiction:  # A doubted line has left the face-up cards at odds with the rest.
        return None
    return msg("Your chances: about {share:.0%}", share=min(max(share, 0.01), 0.99))


def weigh(view: View, entry: Entry) -> float | None:
    """This seat's share of the pot after the turn in the entry. None for a bet, which has no share."""
    if not isinstance(entry, CardMove) or entry.seat != view.header.me:
        return None
    if decision_due(view, Progress(view)) is not Decision.TURN:
        return None
    shares = dict(ranked_moves(view, entry.seat))
    # A mystery swap that was made without knowing the card began as a look; a known card is only put back.
    readings: list[CardMove] = [entry]
    if isinstance(entry, Keep):
        readings = [Keep(entry.seat, entry.gives), Peek(entry.seat)]
    elif isinstance(entry, Peek):
        keeps = sorted((each for each in shares if isinstance(each, Keep | Puncture)), key=shares.__getitem__)
        readings = [Peek(entry.seat), *reversed(keeps)]
    return next((shares[reading].mean for reading in readings if reading in shares), None)


def play(view: View, strong: bool, rng: Random) -> Move:
    """A computer player's bet or turn. A look comes with its decision, so that it is a single move."""
    progress, seen, me = Progress(view), as_on_the_table(view), view.header.me
    due = decision_due(view, progress)
    if me is None or due is None:
        raise Illegal(msg("This seat has no move to make."))
    if due is Decision.BET:
        return (
            ranked_wagers(view, progress, me)[0].move if strong else easy_player.bet(progress, me, seen, rng)
        )
    move = (
        ranked_moves(view, me)[0][0] if strong or progress.deciding == me else easy_player.turn(me, seen, rng)
    )
    return sealed_peek(me, seen) if isinstance(move, Peek) else move
