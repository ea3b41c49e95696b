"""Why a card is, or is not, on a head."""

from collections.abc import Callable, Mapping, Sequence

from companion.cards import Card, cards_in, label, labels, mask_of
from companion.deduction.halving import fewest
from companion.errors import Contradiction
from companion.games.deck_head.entries import Asks, CrossesOff, Entry, Guesses, View, in_sight, sighting
from companion.games.deck_head.evidence import Clue, clues, gather
from companion.games.deck_head.odds import can_be
from companion.games.deck_head.questions import EVERY_CARD, named
from companion.games.deck_head.wording import ANSWERS, listed, who, whose, worked
from companion.games.knowledge import Point, Reason
from companion.record import Header, Line, Seat

_FEW = 6
_MOST_TIED = 80
"""With more players named in answers about unseen cards, picking out the ones that matter takes too long."""


def why(view: View, card: Card, seat: Seat | None) -> Reason | None:
    header = view.header
    seat = header.me if seat is None else seat
    if not _can_be(view, {}):
        return None
    seats = [*header.seats] if seat is None else [seat]

    def cannot_have(kept: View) -> bool:
        return not any(_can_be(kept, {each: 1 << card}) for each in seats)

    def cannot_lack(kept: View) -> bool:
        return not _can_be(kept, dict.fromkeys(seats, EVERY_CARD ^ 1 << card))

    has = cannot_lack(view)
    if not has and not cannot_have(view):
        return None
    if seat is None:
        claim = f"{'Somebody' if has else 'Nobody'} wears {label(card)}."
    else:
        claim = f"{label(card)} is{'' if has else ' not'} {whose(seat, header)} card."
    if plain := _at_a_glance(view, card, seat, has):
        return Reason(claim, "seen", (Point(_plainly(plain.entry, header), (plain.number,)),))
    if seat is not None and (points := (_all_but if has else _one_answer)(view, card, seat)):
        return Reason(claim, "chain", points)
    if sum(len(tie.seats) - 1 for tie in gather(view).ties) > _MOST_TIED:
        everything = tuple(line.number for line in _trusted(view))
        return Reason(claim, "otherwise", (Point("It follows from all the answers together.", everything),))
    cited = fewest_lines(view, cannot_lack if has else cannot_have)
    text = "Otherwise, no way of dealing the unseen cards would make all of these true."
    return Reason(claim, "otherwise", (Point(text, cited),))


def fewest_lines(view: View, proves: Callable[[View], bool]) -> tuple[int, ...]:
    """The numbers of a minimal set of lines that still prove what the whole view does.

    The turns are thinned out first, with every card left in sight, since that keeps each test easy.
    """
    cards = [line.number for line in _trusted(view) if sighting(line.entry)]
    simplest = sorted(
        _trusted(view), key=lambda ln: isinstance(ln.entry, Asks) and len(named(ln.entry.question))
    )
    rest = [line.number for line in simplest if not sighting(line.entry)]

    def needed(numbers: list[int], beside: Sequence[int]) -> tuple[int, ...]:
        def enough(kept: list[int]) -> bool:
            return proves(view.trusting_only({*kept, *beside}))

        return () if enough([]) else fewest(numbers, enough)

    turns = needed(rest, cards)
    return tuple(sorted(turns + needed(cards, turns)))


def _can_be(view: View, masks: Mapping[Seat, int]) -> bool:
    try:
        return can_be(gather(view), masks)
    except Contradiction:
        return False


def _trusted(view: View) -> list[Line[Entry]]:
    return [line for line in view.lines if not line.doubted]


def _at_a_glance(view: View, card: Card, seat: Seat | None, has: bool) -> Line[Entry] | None:
    """A line that settles it by itself."""
    for line in _trusted(view):
        entry, seen = line.entry, sighting(line.entry)
        if has:
            if seen and seen[1] == card and seat in (seen[0], None):
                return line
        elif seat is not None and (
            (seen and (seen[0] == seat or seen[1] == card))
            or (isinstance(entry, Guesses | CrossesOff) and not _leaves(entry, seat, {}) >> card & 1)
        ):
            return line
    return None


def _plainly(entry: Entry, header: Header) -> str:
    if isinstance(entry, CrossesOff):
        return f"{who(entry.seat, header)} crossed it off."
    if isinstance(entry, Guesses) and not entry.right:
        return f"{who(entry.seat, header)} tried it, and it was wrong."
    seen = sighting(entry)
    assert seen
    seat, card = seen
    return f"{label(card)} has been seen to be {whose(seat, header)} card."


def _source(entry: Entry, header: Header) -> str:
    """An entry as the subject of a sentence."""
    if seen := sighting(entry):
        return f"Seeing {whose(seen[0], header)} card"
    if isinstance(entry, Asks):
        return f"The answer to {whose(entry.seat, header)} question"
    return "A wrong guess" if isinstance(entry, Guesses) else "Crossing off"


def _usable(entry: Asks, seat: Seat, sight: Mapping[Seat, Card]) -> list[Clue]:
    """The parts of an answer that involve this seat and otherwise only cards in sight."""
    return [clue for clue in clues(entry) if {s for s in clue.seats if s == seat or s not in sight} == {seat}]


def _leaves(entry: Entry, seat: Seat, sight: Mapping[Seat, Card]) -> int:
    """The mask of cards that this entry and the cards in sight allow on a head that is not seen."""
    mask = EVERY_CARD
    if seen := sighting(entry):
        mask = 1 << seen[1] if seen[0] == seat else mask ^ 1 << seen[1]
    elif isinstance(entry, Guesses | CrossesOff) and entry.seat == seat:
        mask ^= 1 << entry.card if isinstance(entry, Guesses) else mask_of(entry.cards)
    elif isinstance(entry, Asks):
        for clue in _usable(entry, seat, sight):
            mask &= clue.allows(seat, sight)
    return mask


def _sightings(view: View, seats: set[Seat]) -> list[Line[Entry]]:
    by_seat = {seen[0]: line for line in _trusted(view) if (seen := sighting(line.entry))}
    return [by_seat[seat] for seat in sorted(seats)]


def _seen_point(view: View, seats: set[Seat]) -> Point:
    sight = in_sight(view)
    text = listed([f"{whose(seat, view.header)} card is {label(sight[seat])}" for seat in sorted(seats)])
    text = "Y" + text[1:] if min(seats) == view.header.me else text
    return Point(text + ".", tuple(sorted(line.number for line in _sightings(view, seats))))


def _one_answer(view: View, card: Card, seat: Seat) -> tuple[Point, ...]:
    """The simplest answer that would have been different with this card."""
    header, sight = view.header, in_sight(view)
    against = [
        (clue, line)
        for line in _trusted(view)
        if isinstance(line.entry, Asks)
        for clue in _usable(line.entry, seat, sight)
        if not clue.allows(seat, sight) >> card & 1
    ]
    if not against:
        return ()
    clue, line = min(against, key=lambda found: len(found[0].seats))
    working = worked(clue.question, clue.asker, {**sight, seat: card})
    supposed = f"If {whose(seat, header)} card were {label(card)}"
    outcome = f"the answer to {whose(clue.asker, header)} question would have been {ANSWERS[not clue.yes]}"
    return _seen_point(view, set(clue.seats) - {seat}), Point(
        f"{supposed}, {outcome}: {working}.", (line.number,)
    )


def _all_but(view: View, card: Card, seat: Seat) -> tuple[Point, ...]:
    """The entries that between them rule out every other card, and what each one leaves."""
    sight = in_sight(view)
    masks = {line.number: _leaves(line.entry, seat, sight) for line in _trusted(view)}

    def enough(numbers: list[int]) -> bool:
        left = EVERY_CARD
        for number in numbers:
            left &= masks[number]
        return left == 1 << card

    strongest = sorted(masks, key=lambda number: masks[number].bit_count())
    if not enough(strongest):
        return ()
    cited = fewest(strongest, enough)
    # Answers come first, since they leave few enough cards for each sighting to matter.
    lines = sorted((ln for ln in view.lines if ln.number in cited), key=lambda ln: bool(sighting(ln.entry)))
    asked = (line.entry for line in lines if isinstance(line.entry, Asks))
    others = {other for entry in asked for clue in _usable(entry, seat, sight) for other in clue.seats} - {
        seat
    }
    points, left = [_seen_point(view, others)] if others else [], EVERY_CARD
    for line in lines:
        left &= masks[line.number]
        size = left.bit_count()
        rest = f"{size} cards" if size > _FEW else "only " * (size == 1) + labels(cards_in(left))
        points.append(Point(f"{_source(line.entry, view.header)} leaves {rest}.", (line.number,)))
    return tuple(points)
