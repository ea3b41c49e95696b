"""A pencilled sheet, copied mark by mark, as a view that can be deduced like any other.

A mark is a fact of one card, or a count of one group, in record notation: `P2 lacks 7H`, `P3 has 2 of set 5`.
Two more kinds have no line in a record until their pile is whole: `beside 9S` is a card that lies face up, or
that I set aside, and `mine JK1` is a joker in my hand. The jokers are `JK1` and `JK2`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from companion.cards import BY_CODE, DECK, JOKER, Card, code
from companion.errors import Refused, Unreadable
from companion.games.mystery_hand.entries import Cards, Entry, FaceUp, Holds, Knows, SetsAside, View
from companion.games.mystery_hand.notation.facts import take_fact, write_fact
from companion.games.mystery_hand.variants import face_up_size, hand_size, has_jokers, owners_look
from companion.notation import Words
from companion.record import Header, Seat
from companion.wording import Message, counted, msg

JOKER_NAMES = ("JK1", "JK2")
FACE_MARKS = {"out": "ruled out:", "in": "ruled in:", "beside": "beside"}
"""By pen, how each mark on a card's own face begins."""
_BESIDE = {f"beside {name}": BY_CODE[name[:2]] for name in (*map(code, DECK), *JOKER_NAMES)}
_MY_JOKERS = tuple(f"mine {name}" for name in JOKER_NAMES)

_Marked = tuple[Entry, tuple[str, ...]]
"""An entry, and the marks that it stands for."""


@dataclass(frozen=True)
class CopiedSheet:
    """A sheet's marks as a view, with the way back from each line to its marks."""

    view: View
    marks_of: Mapping[int, tuple[str, ...]]
    """The marks behind each line, by its number. A line that was given as an entry has none."""
    notes: tuple[Message, ...]
    """Remarks on marks that cannot yet be used in full."""


def beside_size(header: Header) -> int:
    """Count the cards that I can see and that are in nobody's hand."""
    return 4 if owners_look(header) else face_up_size(header)


@lru_cache(maxsize=4096)
def _fact(unnamed: Header, mark: str) -> Knows:
    """Read a mark as a fact, or refuse it. It is cached, since every tap reads the whole sheet again."""
    try:
        fact = take_fact(Words(mark, unnamed.players), unnamed)
    except Unreadable:
        fact = None
    fits_a_box = fact and (fact.group if fact.is_count else len(fact.cards) == 1)
    if fact is None or not fits_a_box or fact.writer != unnamed.me or write_fact(fact, unnamed) != mark:
        raise Refused(msg("That is not a mark on a sheet."))
    return fact


def check_copied_mark(header: Header, mark: str) -> None:
    """Refuse text that is not a mark on a sheet."""
    if mark not in _BESIDE and mark not in _MY_JOKERS:
        _fact(header.unnamed(), mark)


def _beside(header: Header, me: Seat, marks: Sequence[str]) -> tuple[list[_Marked], Message | None]:
    """Turn the `beside` marks into their pile, or only rule them out, with a note, until it is whole."""
    cards = {mark: card for mark in marks if (card := _BESIDE.get(mark)) is not None}
    cards = {mark: card for mark, card in cards.items() if card != JOKER or has_jokers(header)}
    size = beside_size(header)
    if size and len(cards) == size:
        whole: Cards = tuple(sorted(cards.values()))
        return [(SetsAside(me, whole) if owners_look(header) else FaceUp(whole), tuple(cards))], None
    if owners_look(header):
        note = msg("You set four cards aside, and have marked {marked}.")
    else:
        note = counted(
            "{count} card lies face up, and you have marked {marked}.",
            "{count} cards lie face up, and you have marked {marked}.",
            size,
        )
    out: list[_Marked] = [
        (Knows(me, None, (card,), "none"), (mark,)) for mark, card in cards.items() if card != JOKER
    ]
    return out, note.given(marked=len(cards)) if size else None


def _with_my_jokers(
    header: Header, me: Seat, facts: Mapping[str, Knows], marks: Sequence[str]
) -> tuple[list[_Marked], Message | None]:
    """Turn facts into entries, or into my whole hand if it has a joker, which no fact can count."""
    singly: list[_Marked] = [(fact, (mark,)) for mark, fact in facts.items()]
    held: dict[str, Card] = {mark: JOKER for mark in _MY_JOKERS if mark in marks and has_jokers(header)}
    if not held:
        return singly, None
    held |= {mark: fact.cards[0] for mark, fact in facts.items() if (fact.holder, fact.extent) == (me, "all")}
    if len(held) != hand_size(header):
        note = msg("A joker counts once your whole hand is marked: {size} cards, not {marked}.")
        return singly, note.given(size=hand_size(header), marked=len(held))
    hand = Holds(me, tuple(sorted(held.values())))
    return [(hand, tuple(held)), *(each for each in singly if each[1][0] not in held)], None


def copied(given: View, marks: Sequence[str]) -> CopiedSheet:
    """Make a view of the marks, after any entries that are `given` whole."""
    header, unnamed, me = given.header, given.header.unnamed(), given.header.me or 0
    facts = {mark: _fact(unnamed, mark) for mark in marks if mark not in _BESIDE and mark not in _MY_JOKERS}
    beside, of_beside = _beside(header, me, marks)
    rest, of_jokers = _with_my_jokers(header, me, facts, marks)
    if not beside and any(isinstance(entry, FaceUp | SetsAside) for entry in given.entries):
        of_beside = None
    view = given.extended(entry for entry, _ in (*beside, *rest))
    pairs = zip(view.lines[len(given.lines) :], (*beside, *rest), strict=True)
    return CopiedSheet(
        view,
        {line.number: its_marks for line, (_, its_marks) in pairs},
        tuple(note for note in (of_beside, of_jokers) if note),
    )
