"""Hands of Mystery Wheelbarrow for tests: typed ones, and random ones whose true cards are known."""

from dataclasses import dataclass
from random import Random

from companion.cards import BY_CODE
from companion.games.records import read_record, view_of
from companion.games.wheelbarrow.entries import (
    Barrow,
    Holds,
    Keep,
    Mystery,
    Peek,
    Puncture,
    Shows,
    Swap,
    high_first,
)
from companion.record import Header, Record

DEAL = "Ann holds QH TH 9H; wheelbarrow: KS KD 8H 4C 2S"


def cards(text):
    return [BY_CODE[each] for each in text.split()]


def typed(entries, players="Ann, Bob", me="Ann", rules=""):
    """The view of entries parted by semicolons, which are numbered from 1."""
    text = f"game: wheelbarrow\nplayers: {players}\n" + f"me: {me}\n" * bool(me) + f"{rules};{entries}"
    record = read_record(text.replace(";", "\n"))
    lines = tuple(type(line)(at, line.entry, line.doubted) for at, line in enumerate(record.lines, 1))
    return view_of(Record(record.header, lines), record.header.me)


@dataclass
class Played:
    record: Record
    hands: list
    face_up: list
    centre: int


def played(seed, players, turns=None, showdown=False):
    """Random moves with real cards, kept apart from the referee."""
    rng = Random(seed)
    pack = rng.sample(range(52), 18)
    hands, face_up, centre = [pack[at * 3 : at * 3 + 3] for at in range(players)], pack[12:17], pack[17]
    entries = [Holds(seat, high_first(hand)) for seat, hand in enumerate(hands)] + [
        Barrow(high_first(face_up))
    ]
    for turn in range(2 * players if turns is None else turns):
        seat, slot, corner, dice = turn % players, rng.randrange(3), rng.randrange(5), rng.random()
        hand = hands[seat]
        if dice < 0.35:
            entries.append(Swap(seat, hand[slot], face_up[corner]))
            hand[slot], face_up[corner] = face_up[corner], hand[slot]
        elif dice < 0.8:
            entries += [Peek(seat, centre)] * (dice < 0.45) + [Keep(seat, hand[slot], centre)]
            hand[slot], centre = centre, hand[slot]
        else:
            entries.append(Peek(seat, centre) if dice < 0.93 else Puncture(seat))
    if showdown:
        entries += [Mystery(centre), *(Shows(seat, high_first(hand)) for seat, hand in enumerate(hands))]
    header = Header("wheelbarrow", ("Ann", "Bob", "Cy", "Dee")[:players], dealer=players - 1)
    return Played(Record(header).extended(entries), hands, face_up, centre)
