"""The best three moves, each with its reason, and the cards that the coach needs first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, assert_never

from companion.cards import Card, label
from companion.games.keypad import place
from companion.games.protocol import Advice, Aside, CardsWanted
from companion.games.wheelbarrow.coach.betting import ranked_wagers
from companion.games.wheelbarrow.coach.decisions import five_after, ranked_moves
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Barrow,
    Holds,
    Keep,
    Peek,
    Puncture,
    PutBack,
    Swap,
    View,
)
from companion.games.wheelbarrow.keypad.places import place_of_move
from companion.games.wheelbarrow.moves import CardMove, Move, OpenMove, title
from companion.games.wheelbarrow.rules.hand_names import name_of
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, as_on_the_table
from companion.record import Seat
from companion.wording import Message, Text, counted, msg, msg_for, separated, spaced

if TYPE_CHECKING:
    from companion.games.wheelbarrow.coach.equity import Share

_ASSUMED = msg(
    "This assumes that nobody folds, and that opponents make, and have mostly made, the face-up swap that "
    "most improves their hand."
)


def wants(view: View) -> CardsWanted | None:
    """Ask for the cards that this seat has seen and not entered, without which no move can be weighed."""
    progress, seen, me = Progress(view), as_on_the_table(view), view.header.me
    if me is None or me not in progress.live:
        return None
    if progress.stage not in (Stage.BETS, Stage.DEAL, Stage.TURNS) and progress.deciding != me:
        return None
    if len(seen.hands[me]) < HAND_SIZE:
        if not any(isinstance(each, Holds) and each.seat == me for each in view.entries):
            return CardsWanted(
                msg("The coach needs to know the cards that you were dealt."), place("hand", me, picked=[])
            )
        return CardsWanted(msg("The coach has lost track of your hand. Complete your entries in the log."))
    if progress.stage is not Stage.BETS and len(seen.face_up) < CORNERS:
        if not any(isinstance(each, Barrow) for each in view.entries):
            return CardsWanted(
                msg("The coach needs to know what lies face up."), place("barrow", me, picked=[])
            )
        return CardsWanted(msg("The coach has lost track of the face-up cards. Check the swaps in the log."))
    if progress.deciding == me and seen.centre is None:
        return CardsWanted(msg("The coach needs to know the card that you saw. Add it in the log."))
    return None


def _advice(move: OpenMove, why: Text, worth: float, figures: Text = "") -> Advice[Move]:
    return Advice(move, title(move), why, place_of_move(move), worth, figures=figures)


def on_a_turn(view: View, me: Seat) -> list[Advice[Move]]:
    """The best three moves with the cards. The last has the shares of all the others in an aside."""
    ranked, seen = ranked_moves(view, me), as_on_the_table(view)
    *better, last = (
        _advice(move, _outcome(move, seen), share.mean, spaced(_worth(share), None if place else _ASSUMED))
        for place, (move, share) in enumerate(ranked[:3])
    )
    return [*better, replace(last, aside=_the_rest(ranked[3:]))]


def on_betting(view: View, progress: Progress, me: Seat) -> list[Advice[Move]]:
    """The ways to bet, best first. The first also says what my share of the pot is."""
    from companion.games.wheelbarrow.coach.equity import share_as_it_stands

    best, *others = ranked_wagers(view, progress, me)
    share = _worth(share_as_it_stands(view, me))
    figures = spaced(share, _ASSUMED, msg("It reads nothing into their bets."))
    return [replace(_advice(*best), figures=figures), *(_advice(*wager) for wager in others)]


def _worth(share: "Share") -> Message:
    """A sentence that gives a share of the pot, with its margin of error."""
    return counted(
        "Your share of the pot: {share:.0%} (±{error:.1f} over {count:,} deal).",
        "Your share of the pot: {share:.0%} (±{error:.1f} over {count:,} deals).",
        share.deals,
        share=share.mean,
        error=share.error * 100,
    )


def _outcome(move: CardMove, seen: SeenCards) -> Message:
    """A sentence on what the move would leave me with."""
    match move:
        case Peek():
            return msg("You learn the centre card, and keep it if it helps.")
        case Keep(_, int(gives)) if seen.centre is None:
            return msg("Only you will know that {card} is in the centre.", card=label(gives))
        case Puncture():
            outcome = msg_for("a poker hand", "You keep {hand}.")
        case PutBack():
            outcome = msg_for("a poker hand", "You put the card back, and keep {hand}.")
        case Swap() | Keep():
            outcome = msg_for("a poker hand", "You make {hand}.")
        case _:
            assert_never(move)
    return outcome.given(hand=name_of(five_after(move, seen)))


def _the_rest(ranked: Sequence[tuple[CardMove, "Share"]]) -> Aside | None:
    """An aside with the shares of the moves not advised. Face-up swaps come last, by the card given."""
    items: list[Text] = []
    by_given: dict[Card, list[Text]] = defaultdict(list)
    for move, share in ranked:
        if isinstance(move, Swap):
            by_given[move.gives].append(
                msg("{card}\u00a0{share:.0%}", card=label(move.takes), share=share.mean)
            )
        else:
            items.append(msg("{move}: {share:.0%}", move=title(move), share=share.mean))
    items += (
        msg("Swap {card} for: {cards}", card=label(given), cards=separated(taken))
        for given, taken in by_given.items()
    )
    return Aside(msg("Your share after each other move"), tuple(items)) if items else None
