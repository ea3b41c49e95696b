"""Every way that the cards can lie after a log, with its exact weight.

A card is dealt only when somebody first sees it, into a slot that nobody has seen. So a layout says where
the seen cards are, and all other slots are blank. One integer holds it, with a field for each place: a bit
for each card there, and above those a count of cards that were seen but are no longer worth telling apart.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, assert_never

from companion.cards import Card, cards_in, mask_of
from companion.games.wheelbarrow.entries import (
    CENTRE,
    CORNERS,
    FACE_UP,
    HAND_SIZE,
    Barrow,
    Bet,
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
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    View,
)
from companion.games.wheelbarrow.rules.turn_order import all_turns, is_holding
from companion.jobs.budget import charge

PLACES = range(6)
SIZES = (*[HAND_SIZE] * 4, 1, CORNERS)

MAX_UNKNOWN_TURNS = 10
"""With more unknown turns than this, which no hand has, only what was seen after the last is used."""
_PERHAPS_NEVER_TAKEN = 28
"""For a turn that the log only leaves room for. Against 1 for each swap, it is taken one time in ten."""

EVERY_CARD = (1 << 52) - 1
_FORGOTTEN = 1 << 52
_WIDTH = 55
_FIELD = (1 << _WIDTH) - 1
_IN_EACH_PLACE = sum(1 << place * _WIDTH for place in PLACES)

Layout = int
Layouts = dict[Layout, int]
"""Layouts with their weights, which are whole numbers in proportion to the odds."""


class Seen(NamedTuple):
    """A card is seen to be in a place."""

    card: Card
    place: Place


class Moved(NamedTuple):
    """A hand trades a card with a place. Unless it is named, each card there is as likely as the next."""

    hand: Place
    place: Place
    gives: Card | None = None
    takes: Card | None = None


class Unknown(NamedTuple):
    """A turn that is as likely to have been a swap with each of these places as with none."""

    hand: Place
    places: tuple[Place, ...] = (FACE_UP, CENTRE)
    idle: int = 1
    """How many times likelier it is than that to have moved nothing."""


Event = Seen | Moved | Unknown


def _events(entry: Entry) -> Iterator[Event]:
    """What one entry shows and moves."""
    match entry:
        case Holds(seat, cards) | Shows(seat, cards):
            yield from (Seen(card, seat) for card in cards)
        case Barrow(cards):
            yield from (Seen(card, FACE_UP) for card in cards)
        case Peek() | Mystery():
            if entry.card is not None:
                yield Seen(entry.card, CENTRE)
        case Swap() | Keep():
            place = FACE_UP if isinstance(entry, Swap) else CENTRE
            if entry.gives is not None:
                yield Seen(entry.gives, entry.seat)
            if entry.takes is not None:
                yield Seen(entry.takes, place)
            yield Moved(entry.seat, place, entry.gives, entry.takes)
        case PutBack() | Puncture() | Fold() | Bet() | OutOfChips() | BettingDone() | Mucks() | Ruling():
            pass
        case _:
            assert_never(entry)


def events_of(view: View, *, to_the_end: bool = True) -> list[Event]:
    """The events of a view's trusted lines, with the deal first and the showdown last wherever logged."""
    charge(50 + 8 * len(view.lines))
    trusted = list(dict.fromkeys(line.entry for line in view.lines if not line.doubted))
    events = [event for entry in trusted if isinstance(entry, Holds | Barrow) for event in _events(entry)]
    for turn in all_turns(view, to_the_end=to_the_end):
        events += (event for line in turn.lines if not line.doubted for event in _events(line.entry))
        if turn.unknown:
            events.append(Unknown(turn.seat, idle=_PERHAPS_NEVER_TAKEN if turn.maybe else 1))
        elif turn.undecided and not is_holding(view, turn):
            events.append(Unknown(turn.seat, (CENTRE,)))
    unknown = [at for at, event in enumerate(events) if isinstance(event, Unknown)]
    if len(unknown) > MAX_UNKNOWN_TURNS:
        del events[: unknown[-1] + 1]
    return events + [ev for entry in trusted if isinstance(entry, Mystery | Shows) for ev in _events(entry)]


def cards_seen(events: Sequence[Event]) -> int:
    """The mask of all the cards that these events show."""
    return mask_of(event.card for event in events if isinstance(event, Seen))


def tangled(events: Sequence[Event]) -> bool:
    """Whether unknown turns make too many layouts to follow every card at once."""
    return sum(isinstance(event, Unknown) for event in events) > 2


def cards_at(layout: Layout, place: Place) -> tuple[Card, ...]:
    """The cards that a layout has in a place."""
    return cards_in(layout >> place * _WIDTH & EVERY_CARD)


def blanks_at(layout: Layout, place: Place) -> int:
    """How many slots of a place hold a card that nobody has seen."""
    field = layout >> place * _WIDTH & _FIELD
    return SIZES[place] - (field & EVERY_CARD).bit_count() - field // _FORGOTTEN


def _slots(field: int, size: int) -> tuple[tuple[int, int], ...]:
    """What a slot of this place can hold, as its share of the field, with the number of such slots."""
    cards, forgotten = cards_in(field & EVERY_CARD), field // _FORGOTTEN
    kinds = (*((1 << card, 1) for card in cards), (_FORGOTTEN, forgotten), (0, size - len(cards) - forgotten))
    return tuple(kind for kind in kinds if kind[1])


def _trade(layouts: Layouts, move: Moved, after: Layouts, barred: int, scale: int = 1) -> None:
    """Add to `after` each layout that a trade can lead to, but for those with a card in a `barred` place."""
    near, far, size = move.hand * _WIDTH, move.place * _WIDTH, SIZES[move.place]
    across = (1 << far) - (1 << near)
    gives = () if move.gives is None else ((1 << move.gives, 1),)
    takes = () if move.takes is None else ((1 << move.takes, 1),)
    for layout, weight in layouts.items():
        offered = takes or _slots(layout >> far & _FIELD, size)
        for given, ways in gives or _slots(layout >> near & _FIELD, HAND_SIZE):
            for taken, more_ways in offered:
                traded = layout + (given - taken) * across
                if not traded & barred:
                    after[traded] += weight * ways * more_ways * scale


def _barred_after(events: Sequence[Event]) -> list[int]:
    """After each event, the places from which a card could not get to where it is next seen."""
    allowed: dict[Card, set[Place]] = {}
    barred, mask = [], 0
    for event in reversed(events):
        barred.append(mask)
        if isinstance(event, Seen):
            allowed[event.card] = {event.place}
            mask |= _IN_EACH_PLACE << event.card
            mask ^= 1 << event.place * _WIDTH + event.card
            continue
        others = {event.place} if isinstance(event, Moved) else set(event.places)
        for card, places in allowed.items():
            reached = (others if event.hand in places else set()) | (
                {event.hand} if places & others else set()
            )
            places |= reached
            mask &= ~sum(1 << place * _WIDTH + card for place in reached)
    return barred[::-1]


def _forget(layouts: Layouts, card: Card) -> Layouts:
    """Stop telling a card apart, which merges the layouts that then look alike."""
    after: Layouts = defaultdict(int)
    for layout, weight in layouts.items():
        bit = layout & _IN_EACH_PLACE << card
        after[layout - bit + (bit >> card) * _FORGOTTEN] += weight
    return after


def trace(events: Sequence[Event], follow: int = 0) -> Layouts:
    """The layouts that fit. Cards outside the mask `follow` are forgotten once they are last named."""
    last: dict[Card | None, int] = {}
    for at, event in enumerate(events):
        if not isinstance(event, Unknown):
            last |= dict.fromkeys(
                (event.card,) if isinstance(event, Seen) else (event.gives, event.takes), at
            )
    endings = defaultdict(list)
    for card, at in last.items():
        if card is not None and not follow >> card & 1:
            endings[at].append(card)
    layouts: Layouts = {0: 1}
    dealt: set[Card] = set()
    for at, (event, barred) in enumerate(zip(events, _barred_after(events), strict=True)):
        charge(15 + len(layouts) * {Seen: 0.5, Moved: 2, Unknown: 8}[type(event)])
        layouts = _after(layouts, event, barred, dealt)
        if not layouts:
            break
        for card in endings[at]:
            layouts = _forget(layouts, card)
    return layouts


def _after(layouts: Layouts, event: Event, barred: int, dealt: set[Card]) -> Layouts:
    """The layouts after one more event. `dealt` is the cards seen so far, and gains any new one."""
    if isinstance(event, Seen):
        bit = 1 << event.place * _WIDTH + event.card
        if event.card in dealt:
            return {layout: weight for layout, weight in layouts.items() if layout & bit}
        dealt.add(event.card)
        return {
            layout | bit: weight * blanks
            for layout, weight in layouts.items()
            if (blanks := blanks_at(layout, event.place))
        }
    after: Layouts = defaultdict(int)
    if isinstance(event, Moved):
        _trade(layouts, event, after, barred)
    else:  # There are 15 face-up swaps and 3 mystery swaps, so these scales make the kinds equal.
        idle = 15 * event.idle
        after.update({layout: idle * weight for layout, weight in layouts.items() if not layout & barred})
        for place in event.places:
            _trade(layouts, Moved(event.hand, place), after, barred, scale=CORNERS // SIZES[place])
    return after


def odds_by_place(events: Sequence[Event]) -> list[dict[Card, float]] | None:
    """The cards that can be in each place, with their odds; None if nothing fits."""
    seen = cards_seen(events)
    unseen = cards_in(EVERY_CARD & ~seen)
    odds: list[dict[Card, float]] = [{} for _ in PLACES]
    for follow in [1 << card for card in cards_in(seen)] if tangled(events) and seen else [seen]:
        layouts = trace(events, follow)
        if not layouts:
            return None
        total = sum(layouts.values())
        for place in PLACES:
            ways: dict[Card, int] = defaultdict(int)
            for layout, weight in layouts.items():
                for card in cards_at(layout, place):
                    ways[card] += weight
            odds[place] |= {card: count / total for card, count in ways.items()}
    for place in PLACES:
        if blanks := sum(weight * blanks_at(layout, place) for layout, weight in layouts.items()):
            odds[place] |= dict.fromkeys(unseen, blanks / (total * len(unseen)))
    return [dict(sorted(each.items())) for each in odds]


def places_of(events: Sequence[Event], card: Card) -> set[Place | None]:
    """Where the card can be at the end. None stands for the undealt pack."""
    layouts = trace(events, 1 << card)
    if cards_seen(events) >> card & 1:
        return {place for layout in layouts for place in PLACES if layout >> place * _WIDTH + card & 1}
    return {None, *(place for layout in layouts for place in PLACES if blanks_at(layout, place))}
