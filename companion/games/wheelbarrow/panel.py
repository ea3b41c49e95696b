"""What the table looks like from one seat, for `panel.html`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from companion.cards import Card, label
from companion.games.knowledge import Knowledge
from companion.games.wheelbarrow.course import Course, Stage
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, View, high_first
from companion.games.wheelbarrow.notation import listed, mention, subject
from companion.games.wheelbarrow.ranking import best_five, why_better
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.record import Seat


@dataclass(frozen=True)
class Row:
    name: str
    cards: tuple[Card, ...]
    backs: int = 0
    shared: tuple[Card, ...] = ()
    """The two from the wheelbarrow that complete the best five."""
    text: str = ""
    won: bool = False


def panel(view: View, knowledge: Knowledge | None) -> Mapping[str, object]:
    course, me = Course(view), view.header.me
    sight = replace(sight_of(view), face_up=sight_of(view, as_written=True).face_up)
    if knowledge is not None and knowledge.certain:
        sight.centre = knowledge.certain[0]
    # While turns are being logged the keypad draws the pentagon, and the hand of whoever is playing.
    on_keypad = course.stage is Stage.TURNS and me is not None and course.deciding != me
    seats = [seat for seat in view.header.seats if seat == me] + [s for s in view.header.seats if s != me]
    rows = [_row(course, seat, sight, knowledge) for seat in seats]
    if course.fives:
        rows = _showdown(course)
    return {
        "face_up": [] if on_keypad or course.fives else sight.face_up,
        "centre": sight.centre,
        "rows": rows,
        "verdict": _verdict(course),
        "money": _money(course),
    }


def _row(course: Course, seat: Seat, sight: Sight, knowledge: Knowledge | None) -> Row:
    name, hand = subject(seat, course.header), sight.hands[seat]
    if knowledge is not None:
        hand = [card for card, odds in knowledge.players.get(seat, {}).items() if odds == 1]
    row = Row(name, high_first(hand), HAND_SIZE - len(hand))
    if seat not in course.live:
        return replace(row, text="folded")
    shared = [card for card in (*sight.face_up, sight.centre) if card is not None and card not in hand]
    if len(hand) == HAND_SIZE and len(shared) >= CORNERS:
        five = best_five(hand, list(dict.fromkeys(shared)))
        return replace(row, shared=tuple(card for card in five.cards if card not in hand), text=five.name)
    return row if knowledge is None else replace(row, text=_perhaps(course, seat, knowledge))


def _perhaps(course: Course, seat: Seat, knowledge: Knowledge) -> str:
    """The cards that are surely still in play and may be in this hand, with where else they may be."""
    by_places: dict[str, list[Card]] = {}
    for card, odds in knowledge.players.get(seat, {}).items():
        holders = {other: held[card] for other, held in knowledge.players.items() if card in held}
        in_play = sum(holders.values()) + knowledge.mystery.get(card, 0) > 1 - 1e-9
        if odds < 1 and in_play:
            places = [f"with {mention(other, course.header)}" for other in holders if other != seat]
            places += ["in the centre"] * (card in knowledge.mystery)
            by_places.setdefault(listed(["in hand", *places], "or"), []).append(card)
    return "; ".join(
        f"{' '.join(map(label, high_first(cards)))} {places}" for places, cards in by_places.items()
    )


def _showdown(course: Course) -> list[Row]:
    rows = []
    for seat, five in sorted(course.fives.items(), key=lambda each: each[1].value, reverse=True):
        hand = course.shown[seat]
        shared = tuple(card for card in five.cards if card not in hand)
        rows.append(Row(subject(seat, course.header), hand, 0, shared, five.name, seat in course.winners))
    return rows


def _verdict(course: Course) -> str:
    if course.ruling:
        return "The host named the winner."
    if len(course.live) == 1:
        return "Everyone else folded."
    if not course.fives:
        return ""
    best, second, *_ = sorted(course.fives.values(), key=lambda five: five.value, reverse=True)
    return (
        "The best hands are equal, and suits break no ties."
        if best.value == second.value
        else why_better(best, second)
    )


def _money(course: Course) -> str:
    pot, header = course.pot, course.header
    if pot.total is None:
        return "A bet has no amount, so the pot is not counted." if pot.amounts else ""
    shares = pot.shares(course.winners)
    if not shares:
        return f"Pot {pot.total:,}"
    if len(shares) == 1:
        return f"The pot of {pot.total:,} goes to {mention(course.winners[0], header)}."
    return (
        f"Pot {pot.total:,}: "
        + ", ".join(f"{n:,} to {mention(seat, header)}" for seat, n in shares.items())
        + "."
    )
