"""Advice, and the computer players. NumPy is loaded only when a share of the pot is wanted."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import TYPE_CHECKING

from companion.cards import code, label
from companion.errors import Refused
from companion.games.keypad import Start
from companion.games.protocol import Move
from companion.games.wheelbarrow.course import Course, Stage
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    TURNS_EACH,
    Bet,
    Entry,
    Fold,
    Keep,
    Peek,
    Play,
    Puncture,
    PutBack,
    Swap,
    View,
)
from companion.games.wheelbarrow.hindsight import recall as recall
from companion.games.wheelbarrow.notation import write, write_deed
from companion.games.wheelbarrow.ranking import Five, Kind, best_five
from companion.games.wheelbarrow.referee import sealed_peek
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.record import Header, Seat, seat_word

if TYPE_CHECKING:
    from companion.games.wheelbarrow.equity import Share

ASSUMED = (
    "This assumes that nobody folds, and that opponents make, and have mostly made, the face-up swap that "
    "most improves their hand."
)
# By how much a share must pass an even one before more money should go in.
_TO_BET, _TO_RAISE = 0.1, 0.25
_MOST_LIFTS = 3


def _table(view: View) -> Sight:
    return replace(sight_of(view), face_up=sight_of(view, as_written=True).face_up)


def _asked(view: View, course: Course) -> str:
    """What the seat has to choose: `turn`, `bet` or nothing."""
    me, table = view.header.me, _table(view)
    if me is None or course.winners or me not in course.live or len(table.hands[me]) < HAND_SIZE:
        return ""
    if course.stage is Stage.BETS and course.deciding != me and me in course.pot.waiting:
        return "bet"
    due = course.deciding == me or (course.taken[me] < TURNS_EACH and not course.revealed)
    return "turn" if due and len(table.face_up) == CORNERS else ""


def _ranked(view: View, me: Seat) -> list[tuple[Play | PutBack, "Share"]]:
    from companion.games.wheelbarrow.equity import shares_by_move

    return sorted(shares_by_move(view, me).items(), key=lambda each: -each[1].mean)


def advise(view: View) -> Sequence[Move]:
    course, me = Course(view), view.header.me
    asked = _asked(view, course)
    if me is None or not asked:
        return []
    if asked == "bet":
        return [_move(view.header, *each) for each in _wagers(view, course, me)]
    ranked, table = _ranked(view, me), _table(view)
    moves = []
    for place, (entry, share) in enumerate(ranked[:3]):
        why = f"{_outcome(entry, table)} {_worth(share)}"
        if place == 0:
            why += f" {ASSUMED}"
        elif place == 2:
            why += _the_rest(ranked[3:])
        moves.append(_move(view.header, entry, why, share.mean))
    return moves


def _worth(share: "Share") -> str:
    return f"Your share of the pot: {share.mean:.0%} (±{share.error * 100:.1f} over {share.deals:,} deals)."


def _the_rest(ranked: Sequence[tuple[Entry, "Share"]]) -> str:
    """The other moves first, then the face-up swaps by the card given."""
    parts, by_given = [], defaultdict(list)
    for entry, share in ranked:
        if isinstance(entry, Swap):
            by_given[entry.gives].append(f"{label(entry.takes)}\u00a0{share.mean:.0%}")
        else:
            parts.append(f"{_title(entry)}: {share.mean:.0%}")
    parts += (f"Swap {label(given)} for: {', '.join(taken)}" for given, taken in by_given.items())
    return "\n".join(("", "Your share after each other move:", *parts)) if parts else ""


def _five_after(entry: Play | PutBack, table: Sight) -> Five:
    after = Sight([list(hand) for hand in table.hands], list(table.face_up), table.centre)
    after.follow(replace(entry, takes=table.centre) if isinstance(entry, Keep) else entry)
    shared = after.face_up if after.centre is None else [*after.face_up, after.centre]
    return best_five(after.hands[entry.seat], shared)


def _outcome(entry: Play | PutBack, table: Sight) -> str:
    if isinstance(entry, Peek):
        return "You learn the centre card, and keep it if it helps."
    if isinstance(entry, Keep) and table.centre is None:
        return f"Only you will know that {label(entry.gives or 0)} is in the centre."
    verb = {Puncture: "keep", PutBack: "put the card back, and keep"}.get(type(entry), "make")
    return f"You {verb} {_five_after(entry, table).name}."


def _title(entry: Entry) -> str:
    match entry:
        case Swap(_, gives, takes):
            return f"Swap {label(gives)} for {label(takes)}"
        case Keep() if entry.gives is not None:
            return f"Keep the mystery card for {label(entry.gives)}"
        case Bet(_, verb, amount):
            return verb[:-1].capitalize() + (
                "" if amount is None else f"{' to' * (verb == 'raises')} {amount}"
            )
    titles = {Peek: "Look at the mystery card", PutBack: "Put it back", Puncture: "Puncture", Fold: "Fold"}
    return titles[type(entry)]


def _move(header: Header, entry: Play | PutBack | Bet | Fold, why: str, worth: float) -> Move:
    values = {"actor": seat_word(entry.seat), "title": _title(entry), "deed": write_deed(entry)}
    step = "see" if isinstance(entry, Peek) else "confirm"
    if isinstance(entry, Keep) and entry.gives is not None:
        step, values["gives"] = "keep", code(entry.gives)
    # In a record, a look that ends with the card put back is the peek alone.
    line = write(Peek(entry.seat) if isinstance(entry, PutBack) else entry, header)
    return Move(line, _title(entry), why, Start(step, values), worth)


def _lift(course: Course, me: Seat) -> Bet:
    """Half the pot for a bet, and double for a raise."""
    pot = course.pot
    amount = max(1, 2 * pot.level if pot.lifts else (pot.total or 0) // 2)
    return Bet(me, "raises" if pot.lifts else "bets", min(amount, 10**9 - 1) if pot.amounts else None)


def _wagers(view: View, course: Course, me: Seat) -> list[tuple[Bet | Fold, str, float]]:
    """Rules of thumb, best first. They neither bluff nor read anything into the others' bets."""
    from companion.games.wheelbarrow.equity import share_as_it_stands

    pot, share, even = course.pot, share_as_it_stands(view, me), 1 / len(course.live)
    edge = share.mean - even
    lift = f"An even share is {even:.0%}, and it pays to put in more when you are well above that."
    wagers: list[tuple[Bet | Fold, str, float]]
    if pot.lifts:
        owed = pot.owed(me)
        price = owed / (pot.total + owed) if pot.total else 1 / (len(course.live) + 2)
        call = share.mean - price
        cost = f"{'A call costs' if pot.total else 'A usual call costs about'} {price:.0%} of the pot."
        wagers = [
            (Bet(me, "calls"), cost, call),
            (Fold(me), f"{cost} Folding loses no more.", 0.0),
            (_lift(course, me), lift, call + edge - _TO_RAISE if pot.lifts < _MOST_LIFTS else -1.0),
        ]
    else:
        wagers = [
            (Bet(me, "checks"), "It costs nothing to stay in.", 0.0),
            (_lift(course, me), lift, edge - _TO_BET),
            (Fold(me), "There is no need, while you can check.", -1.0),
        ]
    (best, why, worth), *others = sorted(wagers, key=lambda each: -each[2])
    return [(best, f"{_worth(share)} {why} {ASSUMED} It reads nothing into their bets.", worth), *others]


def weigh(view: View, entry: Entry) -> float | None:
    """Only turns are weighed, since a bet has no share of its own."""
    me = view.header.me
    if not isinstance(entry, Play | PutBack) or entry.seat != me or _asked(view, Course(view)) != "turn":
        return None
    shares = dict(_ranked(view, entry.seat))
    # A mystery swap that was made without knowing the card began as a look; a known card is only put back.
    readings: list[Play | PutBack] = [entry]
    if isinstance(entry, Keep):
        readings = [Keep(entry.seat, entry.gives), Peek(entry.seat)]
    elif isinstance(entry, Peek):
        keeps = sorted((each for each in shares if isinstance(each, Keep | Puncture)), key=shares.__getitem__)
        readings = [Peek(entry.seat), *reversed(keeps)]
    return next((shares[reading].mean for reading in readings if reading in shares), None)


def greedy(me: Seat, table: Sight, rng: Random) -> Swap | Puncture:
    """The face-up swap that most improves the hand in sight, if any does."""
    table = replace(table, centre=None)
    swaps = [Swap(me, gives, takes) for gives in table.hands[me] for takes in table.face_up]
    rng.shuffle(swaps)
    moves: list[Swap | Puncture] = [Puncture(me), *swaps]
    return max(moves, key=lambda move: _five_after(move, table).value)


def play(view: View, strong: bool, rng: Random) -> str:
    course, table, me = Course(view), _table(view), view.header.me
    asked = _asked(view, course)
    if me is None or not asked:
        raise Refused("This seat has no move to make.")
    entry: Play | PutBack | Bet | Fold
    if asked == "bet":
        entry = _wagers(view, course, me)[0][0] if strong else _easy_bet(course, me, table, rng)
    elif strong or course.deciding == me:
        entry = _ranked(view, me)[0][0]
    else:
        entry = Peek(me) if rng.random() < 0.3 else greedy(me, table, rng)
    if isinstance(entry, Peek):
        from companion.games.wheelbarrow.equity import worth_keeping

        return sealed_peek(me, worth_keeping(table.hands[me], table.face_up))
    return f"{seat_word(me)} {write_deed(entry)}"


def _easy_bet(course: Course, me: Seat, table: Sight, rng: Random) -> Bet | Fold:
    kind = best_five(table.hands[me], table.face_up).value[0] if len(table.face_up) == CORNERS else Kind.PAIR
    if course.pot.lifts:
        return Fold(me) if kind <= Kind.PAIR and rng.random() < 0.2 else Bet(me, "calls")
    return _lift(course, me) if kind >= Kind.THREE and rng.random() < 0.6 else Bet(me, "checks")
