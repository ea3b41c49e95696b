"""A view as a puzzle: everything that it proves, as counts of cards in piles.

The piles are the hands in seat order, then the mystery hand, then any face-up cards. In a two-player form
they are the two hands, then each seat's set-aside four.
"""

from collections.abc import Iterator
from typing import assert_never

from companion.cards import DECK, JOKER, JOKERS, mask_of
from companion.deduction.constraints import Constraint, Puzzle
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
from companion.games.mystery_hand.moves import (
    wanted,
)
from companion.games.mystery_hand.variants import (
    GUESSING,
    face_up_size,
    hand_size,
    has_jokers,
    may_pad,
    two_sided,
)
from companion.jobs.budget import charge
from companion.record import Header, Line, Seat

BOTH_JOKERS = mask_of(JOKERS)

# How a constraint is known.
RULE = "rule"
SEEN = "seen"
UNSHOWN = "unshown"
COUNT = "count"
BACKS = "backs"
LEGAL = "legal"
WRONG = "wrong"
STATED = "stated"


def aside_pile(seat: Seat) -> int:
    """Give the pile of the four that a seat sets aside in a two-player form."""
    return 2 + seat


def sought_by(header: Header, seat: Seat) -> int:
    """Give the pile that a seat is trying to name."""
    return aside_pile(1 - seat) if two_sided(header) else len(header.players)


def target(header: Header) -> int:
    """Give the pile that the view's seat seeks. In a public view, that is the first seat's."""
    return sought_by(header, header.me or 0)


def face_up_pile(header: Header) -> int | None:
    """Give the pile of the face-up cards, or None if the deal comes out even."""
    return len(header.players) + 1 if face_up_size(header) else None


def sizes(header: Header) -> tuple[int, ...]:
    """Give the number of cards in each pile."""
    rest = (4, 4) if two_sided(header) else (4, face_up_size(header))
    return (hand_size(header),) * len(header.players) + tuple(size for size in rest if size)


def faces_in(entry: Entry, header: Header) -> tuple[int, Cards] | None:
    """Give the pile in which an entry shows card faces, and those cards, or None if it shows none."""
    match entry:
        case Ask():
            return (entry.asked, entry.faces) if entry.faces else None
        case Seek():
            return None if entry.holder is None else (entry.holder, (entry.card,))
        case Declare():
            return (sought_by(header, entry.seat), entry.cards) if entry.right else None
        case Holds() | Shows():
            return entry.seat, entry.cards
        case SetsAside() | TurnsUp():
            return aside_pile(entry.seat), entry.cards
        case FaceUp():
            return len(header.players) + 1, entry.cards
        case Reveal():
            return len(header.players), entry.cards
        case AskAll() | Passes() | Knows():
            return None
        case _:
            assert_never(entry)


def faces_seen(view: View) -> Iterator[tuple[Line[Entry], int, Cards]]:
    """Yield each trusted line that shows card faces, with their pile and those cards."""
    for line in view.lines:
        if not line.doubted and (found := faces_in(line.entry, view.header)):
            yield line, *found


def cards_placed(view: View) -> Iterator[tuple[int, Cards]]:
    """Yield the faces seen, each with its pile. Those that this seat noted in a hand count too."""
    for line in view.lines:
        entry = line.entry
        if line.doubted:
            continue
        if found := faces_in(entry, view.header):
            yield found
        elif (
            isinstance(entry, Knows)
            and entry.extent == "all"
            and entry.writer == view.header.me
            and entry.holder is not None
        ):
            yield entry.holder, entry.cards


def whole_piles(view: View) -> dict[int, Cards]:
    """Give the cards of each pile that has been seen whole."""
    full = sizes(view.header)
    return {pile: cards for _, pile, cards in faces_seen(view) if len(cards) == full[pile]}


def seen_in_hands(view: View) -> list[int]:
    """Give, for each seat, a mask of the cards seen in that hand.

    Doubted lines count. This only ever waives evidence, and a doubt must not bring that evidence back.
    """
    masks = [0] * len(view.header.players)
    for line in view.lines:
        if (found := faces_in(line.entry, view.header)) and found[0] < len(masks):
            masks[found[0]] |= mask_of(found[1])
    return masks


def _seen(pile: int, cards: Cards, whole: bool, number: int) -> Iterator[Constraint]:
    """Yield what follows from seeing these cards in a pile. With `whole`, they are all that it has."""
    jokers = cards.count(JOKER)
    if plain := len(cards) - jokers:
        yield Constraint(pile, mask_of(cards) & ~BOTH_JOKERS, plain, plain, number, SEEN)
    if jokers:
        yield Constraint(pile, BOTH_JOKERS, jokers, jokers if whole else 2, number, SEEN)
        if whole:
            yield Constraint(pile, mask_of(DECK) & ~mask_of(cards), 0, 0, number, SEEN)


def _counted(pile: int, group: int, count: int | None, padded: bool, number: int) -> Iterator[Constraint]:
    """Yield what follows from a count of cards shown face down. If `padded`, some may be jokers."""
    if count is None:
        return
    if not padded or count == 0:
        yield Constraint(pile, group, count, count, number, COUNT)
        return
    if count < 4:
        yield Constraint(pile, group, 0, count, number, BACKS)
    yield Constraint(pile, group | BOTH_JOKERS, count, 6, number, BACKS)


def evidence(entry: Entry, header: Header, number: int) -> Iterator[Constraint]:
    """Yield the constraints that an entry proves, leaving aside that a request must have been legal."""
    if found := faces_in(entry, header):
        yield from _seen(*found, not isinstance(entry, Ask), number)
    match entry:
        case Ask():
            if not entry.faces:
                yield from _counted(entry.asked, entry.group.mask, entry.count, has_jokers(header), number)
            elif rest := entry.group.mask & ~mask_of(entry.faces):
                yield Constraint(entry.asked, rest, 0, 0, number, UNSHOWN)
        case AskAll():
            padded = may_pad(header, everyone=True)
            for seat, count in entry.answers(header.seats).items():
                yield from _counted(seat, entry.group.mask, count, padded, number)
        case Seek():
            if entry.holder is None and not entry.missed:
                for seat in header.seats:
                    if seat != entry.seat and seat not in entry.out:
                        yield Constraint(seat, 1 << entry.card, 0, 0, number, UNSHOWN)
        case Declare():
            if not entry.right:
                yield Constraint(sought_by(header, entry.seat), mask_of(entry.cards), 0, 3, number, WRONG)
        case Knows():
            # The review and the audit read every seat's lines, and must not take another's word as evidence.
            if entry.writer == header.me:
                pile = target(header) if entry.holder is None else entry.holder
                yield Constraint(pile, mask_of(entry.cards), entry.least, entry.most, number, STATED)
        case Passes() | Holds() | FaceUp() | Shows() | SetsAside() | TurnsUp() | Reveal():
            pass  # These prove no more than their faces.
        case _:
            assert_never(entry)


def puzzle(view: View) -> Puzzle:
    """Gather the constraints of every trusted line, with those that the rules add."""
    header = view.header
    constraints = [Constraint(target(header), BOTH_JOKERS, 0, 0, 0, RULE)] if has_jokers(header) else []
    held = None if GUESSING in header.variants else seen_in_hands(view)
    for line in view.lines:
        if line.doubted:
            continue
        entry = line.entry
        constraints.extend(evidence(entry, header, line.number))
        if held is not None and isinstance(entry, Request):
            cards = wanted(entry.move)
            # A request that this seat could see was illegal earns a warning instead.
            if cards & ~held[entry.seat]:
                constraints.append(
                    Constraint(entry.seat, cards, 0, cards.bit_count() - 1, line.number, LEGAL)
                )
    charge(2 * len(view.lines) + 3 * len(constraints))
    return Puzzle(sizes(header), tuple(constraints))
