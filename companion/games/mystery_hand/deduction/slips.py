"""What a slip of the finger, the eye or the ear might have stood for, likeliest first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import assert_never

from companion.cards import DECK, JOKER, RUNS, SETS, Group, label
from companion.deduction.certainty import places
from companion.deduction.constraints import Puzzle
from companion.errors import Contradiction
from companion.games.mending import look_alikes, unlikeness
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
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
    WholePile,
)
from companion.games.mystery_hand.rules.unentered import recounted
from companion.games.mystery_hand.text import holding
from companion.games.mystery_hand.variants import hand_size, has_jokers, most_shown
from companion.record import Header, Seat
from companion.wording import Message, msg

Slips = Iterator[tuple[Entry, Message]]
"""Entries that might have been meant, each with a clause that says what differs."""
MAX_SWAPS = 40


def _near_groups(group: Group) -> list[Group]:
    """List the groups that could be mistaken for this one, likeliest first."""
    if group in SETS:
        return [other for other in SETS if abs(other.cards[0] - group.cards[0]) == 1]
    first = group.cards[0]
    near = [run for run in RUNS if run != group and unlikeness(first, run.cards[0]) < 3]
    return sorted(near, key=lambda run: unlikeness(first, run.cards[0]))


def _near_seats(header: Header, seat: Seat, *never: Seat | None) -> list[Seat]:
    """List the other seats, neighbours first, leaving out those in `never`."""
    size = len(header.players)
    others = (other for other in header.seats if other != seat and other not in never)
    return sorted(others, key=lambda other: min((other - seat) % size, (seat - other) % size))


def _other_counts(count: int, most: int) -> list[int]:
    """List the other counts up to `most`, nearest first."""
    return sorted(
        (other for other in range(most + 1) if other != count), key=lambda other: abs(other - count)
    )


def _count_was(header: Header, seat: Seat, count: int) -> Message:
    return msg("{who:your|{who}’s} count was {number}", who=header.player(seat), number=count)


def _of_ask(entry: Ask, header: Header) -> Slips:
    """Yield the slips in one player's answer: a card, the count, or who was asked."""
    who = header.player(entry.asked)
    if entry.faces:
        for card in dict.fromkeys(entry.faces):
            index = entry.faces.index(card)
            faces = entry.faces[:index] + entry.faces[index + 1 :]
            yield (
                replace(entry, count=len(faces), faces=faces),
                msg("{who} did not show {card}", who=who, card=label(card)),
            )
        for card in sorted(set(entry.group.cards) - set(entry.faces)):
            faces = tuple(sorted((*entry.faces, card)))
            yield (
                replace(entry, count=len(faces), faces=faces),
                msg("{who} also showed {card}", who=who, card=label(card)),
            )
            for shown in dict.fromkeys(entry.faces):
                index = faces.index(shown)
                swapped = replace(entry, faces=faces[:index] + faces[index + 1 :])
                yield (
                    swapped,
                    msg("{who} showed {card}, not {other}", who=who, card=label(card), other=label(shown)),
                )
    elif entry.count is not None:
        for count in _other_counts(entry.count, most_shown(header, everyone=False)):
            yield replace(entry, count=count), _count_was(header, entry.asked, count)
    if entry.count is not None:
        for seat in _near_seats(header, entry.asked, entry.seat):
            # Faces stay among the two who saw them.
            if not entry.faces or header.me in (entry.seat, seat):
                yield replace(entry, asked=seat), msg("the player asked was {who}", who=header.player(seat))


def _of_ask_all(entry: AskAll, header: Header) -> Slips:
    """Yield the slips in everyone's answer: one count, or a card put down to the wrong player."""
    known = {seat: count for seat, count in entry.answers(header.seats).items() if count is not None}
    spare = most_shown(header, everyone=True) - entry.total
    changes = [
        (seat, other) for seat, count in known.items() for other in _other_counts(count, count + spare)
    ]
    changes.sort(key=lambda change: (abs(change[1] - known[change[0]]), not known[change[0]]))
    for seat, count in changes:
        yield recounted(entry, {seat: count}, header), _count_was(header, seat, count)
    for seat, count in known.items():
        for other in _near_seats(header, seat) if count else ():
            if other in known:
                more = known[other] + 1
                clause = msg(
                    "{who:your|{who}’s} count was {fewer} and {other:your|{other}’s} was {more}",
                    who=header.player(seat),
                    fewer=count - 1,
                    other=header.player(other),
                    more=more,
                )
                yield recounted(entry, {seat: count - 1, other: more}, header), clause


def _of_seek(entry: Seek, header: Header) -> Slips:
    """Yield the slips in a seek: who showed the card, or which card it was."""
    if not entry.missed:
        holders = _near_seats(
            header, entry.seat if entry.holder is None else entry.holder, entry.seat, *entry.out
        )
        for seat in holders:
            yield (
                replace(entry, holder=seat),
                msg("{who} showed {card}", who=header.player(seat), card=label(entry.card)),
            )
    if entry.holder is not None:
        yield replace(entry, holder=None), msg("nobody showed {card}", card=label(entry.card))
    for card in sorted(look_alikes(entry.card), key=partial(unlikeness, entry.card)):
        yield replace(entry, card=card), msg("the card asked for was {card}", card=label(card))


def _of_request(entry: Request, header: Header) -> Slips:
    """Yield the slips in a request: its answer, then its group, then who made it."""
    match entry:
        case Seek():
            yield from _of_seek(entry, header)
            answering = [entry.holder, *entry.out]
        case Ask():
            yield from _of_ask(entry, header)
            if entry.faces:
                return
            answering = [entry.asked]
        case AskAll():
            yield from _of_ask_all(entry, header)
            answering = [*dict(entry.counts), *entry.out]
        case _:
            assert_never(entry)
    if not isinstance(entry, Seek):
        for group in _near_groups(entry.group):
            yield replace(entry, group=group), msg("the request was for {group}", group=group.label)
    for seat in _near_seats(header, entry.seat, *answering):
        yield replace(entry, seat=seat), msg("the request was made by {who}", who=header.player(seat))


def _of_cards(view: View, entry: WholePile | Declare) -> Slips:
    """Yield swaps of one card for another. Of hundreds, the rest of the log points to a few."""
    if not (found := constraints.faces_in(entry, view.header)):
        return
    pile, cards = found
    numbers = {line.number for line in view.lines if line.entry == entry}
    whole = constraints.puzzle(view)
    try:
        may = places(
            Puzzle(whole.sizes, tuple(each for each in whole.constraints if each.line not in numbers))
        )
    except Contradiction:
        return
    others = [cards for other, cards in enumerate(may) if other != pile]
    spare = [card for card in DECK if card not in cards] + [JOKER] * (
        cards.count(JOKER) < 2 * has_jokers(view.header)
    )
    wrong = [card for card in cards if not may[pile] >> card & 1]
    missing = [card for card in spare if not any(mask >> card & 1 for mask in others)]
    if len(wrong) > 1 or len(missing) > 1:
        return
    offered = missing or [card for card in spare if may[pile] >> card & 1]
    swaps = [(old, new) for old in wrong or dict.fromkeys(cards) for new in offered if old != new]
    for old, new in sorted(swaps, key=lambda swap: unlikeness(*swap))[:MAX_SWAPS]:
        index = cards.index(old)
        swapped = tuple(sorted((*cards[:index], new, *cards[index + 1 :])))
        yield (
            replace(entry, cards=swapped),
            msg("{card} was really {other}", card=label(old), other=label(new)),
        )


def _near_facts(fact: Knows, header: Header) -> Iterator[Knows]:
    """Yield the facts that differ from this one in their count, sense, holder or cards."""
    if fact.is_count:
        yield from (replace(fact, count=count) for count in _other_counts(fact.count, len(fact.cards))[:4])
    elif len(fact.cards) == 1:
        yield replace(fact, extent="none" if fact.extent == "all" else "all")
    else:
        yield from (replace(fact, cards=tuple(c for c in fact.cards if c != card)) for card in fact.cards)
    if fact.holder is not None:
        yield from (replace(fact, holder=seat) for seat in _near_seats(header, fact.holder))
    if fact.group:
        yield from (replace(fact, cards=tuple(sorted(group.cards))) for group in _near_groups(fact.group))
    elif len(fact.cards) == 1:
        near = sorted(look_alikes(fact.cards[0]), key=partial(unlikeness, fact.cards[0]))
        yield from (replace(fact, cards=(card,)) for card in near)


def _of_fact(fact: Knows, header: Header) -> Slips:
    """Yield the slips in a fact, without those that need more cards than a hand has."""
    for near in _near_facts(fact, header):
        if near.least > hand_size(header):
            continue
        if left_out := len(near.cards) < len(fact.cards) and set(fact.cards) - set(near.cards):
            yield near, msg("{card} does not belong in this entry", card=label(min(left_out)))
        else:
            yield near, holding(near, header)


def alternatives(view: View, entry: Entry) -> list[tuple[Entry, Message]]:
    """List what might have been meant by an entry, each with a clause: `Bob’s count was 1`."""
    match entry:
        case Ask() | AskAll() | Seek():
            return list(_of_request(entry, view.header))
        case Declare():
            verdict = msg("the declaration was wrong") if entry.right else msg("the declaration was right")
            return [*_of_cards(view, entry), (replace(entry, right=not entry.right), verdict)]
        case Holds() | FaceUp() | Shows() | SetsAside() | TurnsUp() | Reveal():
            return list(_of_cards(view, entry))
        case Knows():
            return list(_of_fact(entry, view.header))
        case Passes():
            return []
        case _:
            assert_never(entry)
