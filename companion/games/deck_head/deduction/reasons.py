"""Why a card is, or is not, on a head."""

from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from operator import and_
from typing import assert_never

from companion.cards import Card, cards_in, label, labels, mask_of
from companion.deduction.minimal_sets import fewest
from companion.errors import Contradiction
from companion.games.deck_head.deduction.evidence import Clue, clues, gather
from companion.games.deck_head.deduction.odds import FEW_HEADS, can_be
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Shows,
    View,
    Wears,
    card_seen,
    visible_cards,
)
from companion.games.deck_head.rules.questions import EVERY_CARD, named
from companion.games.deck_head.text import sentence_of, worked
from companion.games.deck_head.variants import one_deck
from companion.games.knowledge import Point, Reason
from companion.jobs.budget import proved
from companion.record import Header, Line, Seat
from companion.wording import Message, Text, counted, msg

_FEW = 6
_MOST_TIED = 80
"""With more players named in answers about unseen cards, picking out the ones that matter takes too long."""
_WOULD_BE_YES = msg(
    "If {who:your|{who}’s} card were {card}, "
    "the answer to {asker:your|{asker}’s} question would have been yes: {working}."
)
_WOULD_BE_NO = msg(
    "If {who:your|{who}’s} card were {card}, "
    "the answer to {asker:your|{asker}’s} question would have been no: {working}."
)


def why(view: View, card: Card, seat: Seat | None) -> Reason | None:
    """Why a card is, or is not, on a head (None: mine, or in public any). None if that is not settled."""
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
    claim = _claim(header, seat, has).given(card=label(card))
    if plain := _at_a_glance(view, card, seat, has):
        return Reason(claim, "seen", (Point(_plainly(plain.entry, header), (plain.number,)),))
    if seat is not None and (points := (_all_but if has else _one_answer)(view, card, seat)):
        return Reason(claim, "chain", points)
    if sum(len(tie.seats) - 1 for tie in gather(view).ties) > _MOST_TIED:
        everything = tuple(line.number for line in _trusted(view))
        return Reason(
            claim, "otherwise", (Point(msg("It follows from all the answers together."), everything),)
        )
    cited = fewest_lines(view, cannot_lack if has else cannot_have)
    text = msg("Otherwise, no way of dealing the unseen cards would make all of these true.")
    return Reason(claim, "otherwise", (Point(text, cited),))


def fewest_lines(view: View, proves: Callable[[View], bool]) -> tuple[int, ...]:
    """The numbers of a minimal set of lines that still prove what the whole view does.

    The turns are thinned out first, with every card left in sight, since that keeps each test easy.
    Before that, whole heads are dropped, since a tangle of few unseen cards is far easier than one of many.
    """
    cards = [line.number for line in _trusted(view) if card_seen(line.entry)]
    others = (line for line in _trusted(view) if not card_seen(line.entry))
    heads = {line.number: _heads_in(line.entry) for line in others}
    rest = sorted(heads, key=lambda number: len(heads[number]))
    unseen = set(view.header.seats).difference(visible_cards(view))
    for seat in sorted(unseen, reverse=True) if len(unseen) > FEW_HEADS else ():
        fewer = [number for number in rest if seat not in heads[number]]
        if fewer != rest and proved(proves, view.trusting_only({*fewer, *cards})):
            rest = fewer

    def needed(numbers: list[int], beside: Sequence[int]) -> tuple[int, ...]:
        def enough(kept: list[int]) -> bool:
            return proves(view.trusting_only({*kept, *beside}))

        return () if proved(enough, []) else fewest(numbers, enough)

    turns = needed(rest, cards)
    return tuple(sorted(turns + needed(cards, turns)))


def _heads_in(entry: Entry) -> tuple[Seat, ...]:
    """The players whom a question involves, or nobody for any other entry."""
    return (entry.seat, *named(entry.question)) if isinstance(entry, Asks) else ()


def _can_be(view: View, masks: Mapping[Seat, int]) -> bool:
    """Whether a deal fits the view with these seats held to these masks of cards."""
    try:
        return can_be(gather(view), masks)
    except Contradiction:
        return False


def _trusted(view: View) -> list[Line[Entry]]:
    return [line for line in view.lines if not line.doubted]


def _at_a_glance(view: View, card: Card, seat: Seat | None, has: bool) -> Line[Entry] | None:
    """A line that by itself shows the card to be, or not to be, on this head."""
    for line in _trusted(view):
        entry, seen = line.entry, card_seen(line.entry)
        if has:
            if seen and seen[1] == card and seat in (seen[0], None):
                return line
        elif seat is not None and (
            (seen and seen[0] == seat)
            or (not isinstance(entry, Asks) and not _leaves(entry, seat, {}, view.header) >> card & 1)
        ):
            return line
    return None


def _claim(header: Header, seat: Seat | None, has: bool) -> Message:
    """The sentence to be proved, with `card` left to fill in."""
    if seat is None:
        return msg("Somebody wears {card}.") if has else msg("Nobody wears {card}.")
    claim = (
        msg("{card} is {who:your|{who}’s} card.") if has else msg("{card} is not {who:your|{who}’s} card.")
    )
    return claim.given(who=header.player(seat))


def _plainly(entry: Entry, header: Header) -> Message:
    """The sentence for an entry that settles a card at a glance."""
    if isinstance(entry, CrossesOff):
        return msg("{Who} crossed it off.", who=header.player(entry.seat))
    if isinstance(entry, Guesses) and not entry.right:
        return msg("{Who} tried it, and it was wrong.", who=header.player(entry.seat))
    seen = card_seen(entry)
    assert seen
    seat, card = seen
    return msg(
        "{card} has been seen to be {who:your|{who}’s} card.", card=label(card), who=header.player(seat)
    )


def _what_is_left(entry: Entry, left: int, header: Header) -> Message | None:
    """A sentence on the cards that are left after an entry. None for a kind that rules nothing out."""
    size = left.bit_count()
    cards: Text = counted("{count} card", "{count} cards", size) if size > _FEW else labels(cards_in(left))
    if size == 1:
        cards = msg("only {card}", card=cards)
    match entry:
        case Guesses(right=False):
            return msg("A wrong guess leaves {cards}.", cards=cards)
        case Wears() | Shows() | Guesses():
            who = header.player(entry.seat)
            return msg("Seeing {who:your|{who}’s} card leaves {cards}.", who=who, cards=cards)
        case Asks():
            who = header.player(entry.seat)
            return msg("The answer to {who:your|{who}’s} question leaves {cards}.", who=who, cards=cards)
        case CrossesOff():
            return msg("Crossing off leaves {cards}.", cards=cards)
        case AsksOther() | Passes() | Note():
            return None
        case _:
            assert_never(entry)


def _usable(entry: Asks, seat: Seat, visible: Mapping[Seat, Card]) -> list[Clue]:
    """The parts of an answer that involve this seat and otherwise only cards in sight."""
    return [
        clue for clue in clues(entry) if {s for s in clue.seats if s == seat or s not in visible} == {seat}
    ]


def _leaves(entry: Entry, seat: Seat, visible: Mapping[Seat, Card], header: Header) -> int:
    """The mask of cards that this entry and the cards in sight allow on a head that is not seen."""
    match entry:
        case Guesses(right=False):
            return EVERY_CARD ^ 1 << entry.card if entry.seat == seat else EVERY_CARD
        case Wears() | Shows() | Guesses():
            if entry.seat == seat:
                return 1 << entry.card
            return EVERY_CARD ^ 1 << entry.card if one_deck(header) else EVERY_CARD
        case CrossesOff():
            return EVERY_CARD ^ mask_of(entry.cards) if entry.seat == seat else EVERY_CARD
        case Asks():
            return reduce(
                and_, (clue.allows(seat, visible) for clue in _usable(entry, seat, visible)), EVERY_CARD
            )
        case AsksOther() | Passes() | Note():
            return EVERY_CARD
        case _:
            assert_never(entry)


def _seen_point(view: View, seats: set[Seat]) -> Point:
    """The point that says which cards these players are seen to wear."""
    visible = visible_cards(view)
    numbers = {seen[0]: line.number for line in _trusted(view) if (seen := card_seen(line.entry))}
    clauses = (
        msg("{who:your|{who}’s} card is {card}", who=view.header.player(seat), card=label(visible[seat]))
        for seat in sorted(seats)
    )
    return Point(sentence_of(clauses), tuple(sorted(numbers[seat] for seat in seats)))


def _one_answer(view: View, card: Card, seat: Seat) -> tuple[Point, ...]:
    """A proof that rules out a card by the simplest answer that it would have changed, if there is one."""
    header, visible = view.header, visible_cards(view)
    against = [
        (clue, line)
        for line in _trusted(view)
        if isinstance(line.entry, Asks)
        for clue in _usable(line.entry, seat, visible)
        if not clue.allows(seat, visible) >> card & 1
    ]
    if not against:
        return ()
    clue, line = min(against, key=lambda found: len(found[0].seats))
    supposing = (_WOULD_BE_NO if clue.yes else _WOULD_BE_YES).given(
        who=header.player(seat),
        card=label(card),
        asker=header.player(clue.asker),
        working=worked(clue.question, clue.asker, {**visible, seat: card}),
    )
    return _seen_point(view, set(clue.seats) - {seat}), Point(supposing, (line.number,))


def _all_but(view: View, card: Card, seat: Seat) -> tuple[Point, ...]:
    """A proof of a card by the entries that rule out every other, with what each leaves, if there is one."""
    visible = visible_cards(view)
    masks = {line.number: _leaves(line.entry, seat, visible, view.header) for line in _trusted(view)}

    def enough(numbers: list[int]) -> bool:
        left = EVERY_CARD
        for number in numbers:
            left &= masks[number]
        return left == 1 << card

    strongest = sorted(masks, key=lambda number: masks[number].bit_count())
    if not enough(strongest):
        return ()
    cited = fewest(strongest, enough)
    # Answers come first, since they leave few enough cards for each card seen to matter.
    lines = sorted((ln for ln in view.lines if ln.number in cited), key=lambda ln: bool(card_seen(ln.entry)))
    asked = (line.entry for line in lines if isinstance(line.entry, Asks))
    involved = {other for entry in asked for clue in _usable(entry, seat, visible) for other in clue.seats}
    others = involved - {seat}
    points, left = [_seen_point(view, others)] if others else [], EVERY_CARD
    for line in lines:
        left &= masks[line.number]
        if text := _what_is_left(line.entry, left, view.header):
            points.append(Point(text, (line.number,)))
    return tuple(points)
