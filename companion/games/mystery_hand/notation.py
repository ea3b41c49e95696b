"""Entries as lines of a record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.cards import JOKER, Group, code, codes
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    leaver,
)
from companion.games.mystery_hand.telling import tell
from companion.games.mystery_hand.variants import (
    DECLARE_AFTER,
    face_up_size,
    hand_size,
    has_jokers,
    may_seek,
    most_shown,
    owners_look,
    two_sided,
)
from companion.record import Header, Seat
from companion.words import Words, written_name

__all__ = ["abridge", "read", "spell_out", "tell", "write"]

_FOUR = "2C 5D 9H KD"
_VERBS = {"holds": Holds, "shows": Shows, "sets aside": SetsAside, "turns up": TurnsUp}


def _name(header: Header, seat: Seat) -> str:
    return written_name(header.players[seat % len(header.players)])


def _sorted(words: Words, count: int | None, jokers: bool = False) -> Cards:
    return tuple(sorted(words.cards(count, jokers)))


def _sample(count: int) -> str:
    return codes(range(1, 2 * count, 2))


def _read_count(words: Words, most: int) -> int | None:
    if words.take("?"):
        return None
    count = words.take_number()
    if count is None:
        words.wanted("a number of cards, or ? for a missed answer")
    if count > most:
        words.fail(f"At most {most} cards can be shown for a group, not {count}.")
    return count


def _read_other(words: Words, asker: Seat) -> Seat:
    seat = words.seat()
    if seat == asker:
        words.fail(f"{words.players[seat]} made the request, and so cannot answer it.")
    return seat


def _read_faces(words: Words, header: Header, group: Group) -> Cards:
    faces = _sorted(words, None, has_jokers(header))
    for card in faces:
        if card != JOKER and card not in group.cards:
            words.fail(f"{code(card)} is not in {group.code}, so it cannot be shown for it.")
    return faces


def _read_ask(words: Words, header: Header, seat: Seat) -> Ask:
    asked = _read_other(words, seat)
    words.expect("for")
    group = words.group()
    words.expect(":")
    if words.at_card():
        faces = _read_faces(words, header, group)
        return Ask(seat, asked, group, len(faces), faces)
    count = 0 if words.take("none", "nothing") else _read_count(words, most_shown(header, everyone=False))
    return Ask(seat, asked, group, count)


def _others(words: Words, asker: Seat, named: set[Seat]) -> Iterator[Seat]:
    """Each further player named in an answer. The caller reads what follows the name."""
    while True:
        words.take(",")
        if words.peek() in ("", "."):
            return
        seat = _read_other(words, asker)
        if seat in named:
            words.fail(f"{words.players[seat]} is named twice.")
        named.add(seat)
        yield seat


def _read_ask_all(words: Words, header: Header, seat: Seat) -> AskAll:
    words.example = f"{_name(header, seat)} asks everyone for JH-AH: {_name(header, seat + 1)} 2"
    words.expect("for")
    group = words.group()
    words.expect(":")
    most = most_shown(header, everyone=True)
    blanket = words.take("nobody", "?")
    if not blanket and words.peek() in ("", ".", ","):
        words.wanted("each player’s count, or “nobody”")
    counts: dict[Seat, int | None] = {}
    out = set()
    for other in _others(words, seat, set()):
        if words.expect("out") if blanket else words.take("out"):
            out.add(other)
        elif (count := _read_count(words, most)) != 0:
            counts[other] = count
    if blanket == "?":
        counts = {other: None for other in header.seats if other != seat and other not in out}
    entry = AskAll(seat, group, tuple(sorted(counts.items())), frozenset(out))
    if entry.total > most:
        words.fail(f"These counts add up to {entry.total}, but at most {most} cards can be shown.")
    return entry


def _read_seek(words: Words, header: Header, seat: Seat) -> Seek:
    if not may_seek(header):
        words.fail("At this table nobody may seek a single card. Ask for a group.")
    words.example = f"{_name(header, seat)} seeks KS: {_name(header, seat + 1)}"
    card = words.card()
    words.expect(":")
    blanket = words.take("nobody", "?")
    holder = None if blanket else _read_other(words, seat)
    out = set()
    for other in _others(words, seat, set() if holder is None else {holder}):
        words.expect("out")
        out.add(other)
    return Seek(seat, card, holder, blanket == "?", frozenset(out))


def _read_sight(words: Words, header: Header, seat: Seat, verb: str) -> Entry:
    name = _name(header, seat)
    words.take(":")
    if verb in ("holds", "shows"):
        words.example = f"{name} {verb} {_sample(hand_size(header))}"
        cards = _sorted(words, hand_size(header), has_jokers(header))
        return Holds(seat, cards) if verb == "holds" else Shows(seat, cards)
    if not two_sided(header):
        words.example = f"mystery: {_FOUR}"
        words.fail("Players have four cards of their own only in the two-player forms.")
    if verb == "sets aside" and not owners_look(header):
        words.example = f"{name} turns up {_FOUR}"
        words.fail("In the blind form nobody sees their four cards until they are turned up.")
    words.example = f"{name} {verb} {_FOUR}"
    return (SetsAside if verb == "sets aside" else TurnsUp)(seat, _sorted(words, 4))


def _read_face_up(words: Words, header: Header) -> FaceUp:
    if not face_up_size(header):
        words.fail("At this table the deal comes out even, so no card lies face up.")
    words.example = f"face up: {_sample(face_up_size(header))}"
    return FaceUp(_sorted(words, face_up_size(header), has_jokers(header)))


def _read_reveal(words: Words, header: Header) -> Reveal:
    if two_sided(header):
        words.example = f"{_name(header, 0)} turns up {_FOUR}"
        words.fail("In a two-player form each side is revealed by its owner.")
    words.example = f"mystery: {_FOUR}"
    return Reveal(_sorted(words, 4))


def read(words: Words, header: Header) -> Entry:
    words.example = f"{_name(header, 0)} asks {_name(header, 1)} for 4D-7D: 2"
    if words.take("face up :", "face - up :"):
        return _read_face_up(words, header)
    if words.take("mystery :"):
        return _read_reveal(words, header)
    seat = words.seat()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return Passes(seat)
    verb = words.expect("asks", "seeks", "declares", *_VERBS)
    if verb == "seeks":
        return _read_seek(words, header, seat)
    if verb == "declares":
        words.example = f"{_name(header, seat)} declares {_FOUR}: wrong"
        cards = _sorted(words, 4)
        words.expect(":")
        return Declare(seat, cards, words.expect("right", "wrong") == "right")
    if verb != "asks":
        return _read_sight(words, header, seat, verb)
    if not words.take("everyone"):
        return _read_ask(words, header, seat)
    if two_sided(header):
        words.fail("In a two-player form the request is put to the opponent, by name.")
    return _read_ask_all(words, header, seat)


def _count(count: int | None) -> str:
    return "?" if count is None else str(count)


def _absent(entry: AskAll | Seek, header: Header) -> str:
    return "".join(f", {_name(header, seat)} out" for seat in sorted(entry.out))


def write(entry: Entry, header: Header) -> str:
    if isinstance(entry, FaceUp | Reveal):
        return f"{'face up' if isinstance(entry, FaceUp) else 'mystery'}: {codes(entry.cards)}"
    name = _name(header, entry.seat)
    if isinstance(entry, Ask):
        answer = codes(entry.faces) or _count(entry.count)
        return f"{name} asks {_name(header, entry.asked)} for {entry.group.code}: {answer}"
    if isinstance(entry, AskAll):
        answer = ", ".join(f"{_name(header, seat)} {_count(count)}" for seat, count in entry.counts)
        return f"{name} asks everyone for {entry.group.code}: {answer or 'nobody'}{_absent(entry, header)}"
    if isinstance(entry, Seek):
        answer = "?" if entry.missed else "nobody" if entry.holder is None else _name(header, entry.holder)
        return f"{name} seeks {code(entry.card)}: {answer}{_absent(entry, header)}"
    if isinstance(entry, Declare):
        return f"{name} declares {codes(entry.cards)}: {'right' if entry.right else 'wrong'}"
    if isinstance(entry, Passes):
        return f"{name} passes"
    verb = next(verb for verb, kind in _VERBS.items() if isinstance(entry, kind))
    return f"{name} {verb} {codes(entry.cards)}"


def _with_those_out(entries: Sequence[Entry]) -> Iterator[tuple[Entry, frozenset[Seat]]]:
    out: frozenset[Seat] = frozenset()
    for entry in entries:
        yield entry, out
        if (seat := leaver(entry)) is not None:
            out |= {seat}


def without(entry: Entry, out: frozenset[Seat]) -> Entry:
    """The request, not put to these players. Anyone logged as showing a card is taken at their word."""
    if isinstance(entry, Ask) and entry.asked in out and entry.count == 0:
        return replace(entry, count=None)
    if out and isinstance(entry, Seek):
        return replace(entry, out=entry.out | out - {entry.seat, entry.holder})
    if out and isinstance(entry, AskAll):
        counts = tuple((seat, count) for seat, count in entry.counts if count or seat not in out)
        return replace(entry, counts=counts, out=entry.out | out - {entry.seat, *dict(counts)})
    return entry


def spell_out(entries: Sequence[Entry]) -> list[Entry]:
    return [without(entry, out) for entry, out in _with_those_out(entries)]


def abridge(entries: Sequence[Entry]) -> list[Entry]:
    return [
        replace(entry, out=entry.out - out) if out and isinstance(entry, AskAll | Seek) else entry
        for entry, out in _with_those_out(entries)
    ]
