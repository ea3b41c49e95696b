"""Who sees what, what may be logged, and where the hand stands."""

from collections.abc import Iterable

from companion.cards import Card, label
from companion.errors import Refused
from companion.games.protocol import RULING, TURN, Standing
from companion.games.wheelbarrow.course import Course, Stage
from companion.games.wheelbarrow.entries import (
    ANTE,
    BETTING,
    CORNERS,
    HAND_SIZE,
    STAKE,
    TURNS_EACH,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Holds,
    Keep,
    Mystery,
    Peek,
    Play,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
)
from companion.games.wheelbarrow.notation import listed, mention, subject, whose
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.games.wheelbarrow.turns import all_turns
from companion.record import Header, Record, Seat

_MEND = "If that is wrong, mend it in the log."


def dealing(header: Header) -> str:
    opening = header.amount(STAKE) or header.amount(ANTE)
    money = f"Everyone puts in {opening}. " if opening else ""
    then = "After a round of betting, lay" if BETTING in header.variants else "Lay"
    return (
        f"{money}Deal three cards each, face down, with no jokers. "
        f"{then} five face up in a pentagon, and one face down in its centre."
    )


def public(entry: Entry, header: Header) -> Entry | None:
    if isinstance(entry, Peek | Keep):
        return type(entry)(entry.seat)
    return None if isinstance(entry, Holds) else entry


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    if isinstance(entry, Holds | Peek | Keep) and public(entry, header) != entry:
        return frozenset({entry.seat})
    return frozenset(header.seats)


def actor(entry: Entry) -> Seat | None:
    return None if isinstance(entry, Barrow | Mystery | BettingDone | Ruling) else entry.seat


def topic(entry: Entry) -> str:
    match entry:
        case Holds(seat):
            return f"holds {seat}"
        case Shows(seat):
            return f"shows {seat}"
        case Barrow():
            return "wheelbarrow"
        case Mystery():
            return "mystery"
        case Ruling():
            return RULING
    return TURN


def check(view: View, entry: Entry) -> None:
    if topic(entry) == TURN:
        _check_order(Course(view), entry)
    if isinstance(entry, Holds | Barrow):  # These say how the cards were dealt, however late they come.
        deal = (ln for ln in view.lines if isinstance(ln.entry, Holds | Barrow))
        view = Record(view.header, tuple(deal))
    _check_cards(sight_of(view), entry, view.header)


def _check_order(course: Course, entry: Entry) -> None:
    header, seat = course.header, actor(entry)
    if course.winners:
        raise Refused("This hand is over. To change it, undo or edit an entry in the log.")
    if isinstance(entry, Bet | BettingDone):
        _check_betting(course, entry)
    if seat is None:
        return
    has = f"{subject(seat, header)} {'have' if seat == header.me else 'has'}"
    if seat not in course.live:
        raise Refused(f"{has} folded, and can take no more part in this hand.")
    if isinstance(entry, Keep | PutBack) and course.looking == seat:
        return
    if isinstance(entry, PutBack):
        raise Refused(f"{has} not just looked at the mystery card, so there is nothing to put back.")
    if isinstance(entry, Play) and sum(turn.seat == seat for turn in course.turns) >= TURNS_EACH:
        raise Refused(f"{has} had both turns, and nobody gets a third. {_MEND}")


def _check_betting(course: Course, entry: Bet | BettingDone) -> None:
    pot = course.pot
    if not course.betting:
        raise Refused("This hand is played for a fixed stake, so there is no betting.")
    if course.stage is not Stage.BETS:
        raise Refused("No betting round is open just now.")
    if isinstance(entry, BettingDone):
        return
    if pot.lifts and entry.verb in ("checks", "bets"):
        raise Refused("There is already a bet in this round. Call it, raise it or fold.")
    if not pot.lifts and entry.verb in ("calls", "raises"):
        raise Refused("Nobody has bet in this round. Check or bet.")
    if entry.amount is not None and entry.amount <= pot.level:
        raise Refused(f"The bet stands at {pot.level}, so a raise must be to more than that.")


def _check_cards(sight: Sight, entry: Entry, header: Header) -> None:
    """Refuse a card that this seat has plainly seen to be in another place."""

    def in_hand(seat: Seat) -> str:
        return f"in {whose(seat, header)} hand"

    places = {card: in_hand(seat) for seat, hand in enumerate(sight.hands) for card in hand}
    places |= dict.fromkeys(sight.face_up, "face up")
    if sight.centre is not None:
        places[sight.centre] = "in the centre"

    def expect(cards: Iterable[Card | None], place: str, full: bool = False) -> None:
        for card in cards:
            if card is not None and places.get(card, place) != place:
                raise Refused(f"{label(card)} is already {places[card]}. {_MEND}")
            if card is not None and full and card not in places:
                raise Refused(f"{label(card)} is not {place}. {_MEND}")

    match entry:
        case Holds(seat, cards) | Shows(seat, cards):
            expect(cards, in_hand(seat))
        case Barrow(cards):
            expect(cards, "face up")
        case Peek() | Mystery():
            expect([entry.card], "in the centre")
        case Swap() | Keep():
            expect([entry.gives], in_hand(entry.seat), len(sight.hands[entry.seat]) == HAND_SIZE)
            if isinstance(entry, Swap):
                expect([entry.takes], "face up", len(sight.face_up) == CORNERS)
            else:
                expect([entry.takes], "in the centre")


def standing(view: View) -> Standing:
    course, header = Course(view), view.header
    return Standing(
        turn=course.actor,
        status=status(course),
        next_dealer=header.clockwise_from(header.dealer)[0],
        out=frozenset(header.seats).difference(course.live),
        winners=course.winners,
        balances=course.pot.balances(course.winners),
        deciding=course.deciding,
        notes=_notes(view, course),
    )


def status(course: Course) -> str:
    header, seat = course.header, course.actor
    if course.winners:
        first, *others = course.winners
        if not others:
            return f"{subject(first, header)} win{'s' * (first != header.me)}."
        names = [subject(first, header), *(mention(other, header) for other in others)]
        return f"{listed(names)} split the pot."
    if course.deciding is not None and course.deciding == header.me:
        return "Keep it, or put it back."
    if seat is not None:
        owner = "Your" if seat == header.me else whose(seat, header)
        if course.stage is Stage.BETS:
            return f"{owner} bet, in round {course.pot.round} of 4."
        return f"{owner} {'last' if course.round else 'first'} turn."
    return {
        Stage.DEAL: "Deal the wheelbarrow.",
        Stage.REVEAL: "Turn up the mystery card.",
        Stage.SHOWDOWN: "Show the hands.",
        Stage.UNDECIDED: "The log leaves the cards in doubt.",
    }[course.stage]


def _notes(view: View, course: Course) -> dict[int, str]:
    header = view.header
    notes = {number: f"It was {whose(due, header)} turn." for number, due in course.out_of_order.items()}
    missed: list[str] = []
    for turn in all_turns(view):
        if not turn.lines:
            missed.append(whose(turn.seat, header))
        elif missed:
            owners = listed(dict.fromkeys(missed))
            notes[turn.lines[0].number] = f"Until {owners} turn is logged before this, it counts as any move."
            missed = []
    behind = [whose(seat, header) for seat in course.live if course.taken[seat] < TURNS_EACH]
    for line in view.lines:
        if isinstance(line.entry, Mystery) and behind and len(course.live) > 1:
            notes[line.number] = f"Not all of {listed(behind)} turns are logged."
    return notes
