"""What cannot be logged in live play: an entry at the wrong time, or a card in the wrong place."""

from collections.abc import Iterable
from typing import assert_never

from companion.cards import Card, label
from companion.errors import Illegal, Untimely
from companion.games.wheelbarrow.entries import (
    CENTRE,
    CORNERS,
    FACE_UP,
    HAND_SIZE,
    TURNS_EACH,
    Barrow,
    Bet,
    Betting,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Place,
    Play,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
)
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import seen_cards
from companion.games.wheelbarrow.rules.turn_order import logged_turns
from companion.games.wheelbarrow.text import where
from companion.record import Record, Seat
from companion.wording import Message, msg, spaced


def _at_odds_with_the_log(cause: Message) -> Illegal:
    """A refusal that also says to mend the log, since it may be the log that is wrong."""
    return Untimely(spaced(cause, msg("If that is wrong, fix it in the log.")))


def check_order(progress: Progress, entry: Entry, seat: Seat | None) -> None:
    """Raise Illegal if the hand, or this player's part in it, has no room for the entry now."""
    if progress.winners:
        raise Illegal(msg("This hand is over. To change it, undo or edit an entry in the log."))
    if isinstance(entry, Betting):
        _check_betting(progress, entry)
    if seat is None:
        return
    who = progress.header.player(seat)
    if seat not in progress.live:
        raise Illegal(
            msg("{Who:you have|{who} has} folded, and can take no more part in this hand.", who=who)
        )
    if len(progress.live) == 1 and isinstance(entry, Fold | Mucks):
        raise _at_odds_with_the_log(msg("{Who:you are|{who} is} the last player in.", who=who))
    if isinstance(entry, Mucks) and not progress.revealed and progress.next_turn is not None:
        raise Illegal(msg("A hand is mucked at the showdown. Before that, fold."))
    if isinstance(entry, Keep | PutBack) and seat in progress.looks:
        return
    if isinstance(entry, PutBack):
        raise Illegal(
            msg(
                "{Who:you have|{who} has} not just looked at the mystery card, so there is nothing to "
                "put back.",
                who=who,
            )
        )
    if isinstance(entry, Play) and sum(turn.seat == seat for turn in progress.turns) >= TURNS_EACH:
        third = msg("{Who:you have|{who} has} had both turns, and nobody gets a third.", who=who)
        raise Illegal(_at_odds_with_the_log(third).message)


def _check_betting(progress: Progress, entry: Betting) -> None:
    """Raise Illegal unless a betting round is open, and the bet can follow those before it."""
    if not progress.betting:
        raise Illegal(msg("This hand is played for a fixed stake, so there is no betting."))
    if isinstance(entry, OutOfChips):  # It may come to light at any time.
        if entry.seat in progress.pot.all_in:
            who = progress.header.player(entry.seat)
            raise Illegal(msg("{Who:you are|{who} is} all in, and can bet no more.", who=who))
    elif progress.stage is not Stage.BETS:
        raise Untimely(msg("No betting round is open just now."))
    elif isinstance(entry, Bet) and (clash := progress.pot.clash_with(entry)):
        raise Untimely(clash.cause)


def _when_the_look_ends(view: View, keep: Keep) -> View:
    """The view as it stood when the kept card was looked at, however late the keeping is logged."""
    own = [turn for turn in logged_turns(view) if turn.seat == keep.seat]
    if not (own and own[-1].undecided):
        return view
    later = view.lines[view.lines.index(own[-1].lines[0]) + 1 :]
    lines = (line for line in view.lines if line not in later or isinstance(line.entry, Holds))
    return Record(view.header, tuple(lines))


def check_cards(view: View, entry: Entry) -> None:
    """Refuse a card that this seat has plainly seen to be in another place."""
    header = view.header
    if isinstance(entry, Holds | Barrow):  # These say how the cards were dealt, however late they come.
        view = Record(header, tuple(line for line in view.lines if isinstance(line.entry, Holds | Barrow)))
    elif isinstance(entry, Keep):
        view = _when_the_look_ends(view, entry)
    seen = seen_cards(view)
    places = {card: seat for seat, hand in enumerate(seen.hands) for card in hand}
    places |= dict.fromkeys(seen.face_up, FACE_UP)
    if seen.centre is not None:
        places[seen.centre] = CENTRE

    def expect(cards: Iterable[Card | None], place: Place, full: bool = False) -> None:
        """Refuse cards seen in another place; and, if this one is `full`, any not seen in it."""
        for card in cards:
            if card is not None and places.get(card, place) != place:
                raise _at_odds_with_the_log(
                    msg("{card} is already {where}.", card=label(card), where=where(places[card], header))
                )
            if card is not None and full and card not in places:
                raise _at_odds_with_the_log(
                    msg("{card} is not {where}.", card=label(card), where=where(place, header))
                )

    match entry:
        case Holds(seat, cards) | Shows(seat, cards):
            expect(cards, seat)
        case Barrow(cards):
            expect(cards, FACE_UP)
        case Peek() | Mystery():
            expect([entry.card], CENTRE)
        case Swap() | Keep():
            expect([entry.gives], entry.seat, len(seen.hands[entry.seat]) == HAND_SIZE)
            if isinstance(entry, Swap):
                expect([entry.takes], FACE_UP, len(seen.face_up) == CORNERS)
            else:
                expect([entry.takes], CENTRE)
        case PutBack() | Puncture() | Fold() | Bet() | OutOfChips() | BettingDone() | Mucks() | Ruling():
            pass
        case _:
            assert_never(entry)
