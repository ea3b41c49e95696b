"""The taps that log an entry of Mystery Hand at a real table, as docs/players/playing.md gives them."""

from companion.cards import JOKER, PIPS, RANK_LABELS, SETS, code, codes, rank_of, suit_of
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import Ask, AskAll, Declare, Holds, Request, Seek, Shows
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.mystery_hand.variants import most_shown, two_sided
from companion.games.records import view_of
from companion.record import seat_word
from support.keypad_walk import Walk


def _group(group, row=""):
    first, last = (RANK_LABELS[rank_of(card)] for card in (group.cards[0], group.cards[-1]))
    return [f"{row}Set", first] if group in SETS else [row + PIPS[suit_of(group.cards[0])], f"{first}–{last}"]


def _answer(entry, header):
    column = "" if two_sided(header) else f"{seat_word(entry.asked)} "
    faces = list(map(code, entry.faces))
    if entry.asked == header.me:
        usual = f"Show {codes(entry.faces)}" if faces else "I have none"
        return [column + (usual, "+ a joker", "+ both jokers")[entry.faces.count(JOKER)]]
    if entry.count is None:
        return [column + "?"]
    if two_sided(header):
        return faces + ["Save" if faces else "None"] * (entry.count < 4)
    return [f"{column}{entry.count}", *faces]


def _counts(entry, view):
    """Only those who laid cards down are tapped, and then Save if the answer is not plainly complete."""
    header, answers = view.header, entry.answers(view.header.seats)
    others = [seat for seat in answers if seat != header.me and seat not in replay(view).out]
    taps = [f"{seat_word(seat)} {answers[seat]}" for seat in others if answers[seat]]
    complete = taps and (len(taps) == len(others) or entry.total == most_shown(header, everyone=True))
    return taps if complete else [*taps, "Save"]


def taps_for(entry, view):
    """`view` is the log before it, with my hand entered."""
    if isinstance(entry, Ask):
        return _group(entry.group) + _answer(entry, view.header)
    if isinstance(entry, AskAll):
        return _group(entry.group, "Everyone ") + _counts(entry, view)
    if isinstance(entry, Seek):
        holder = "Nobody" if entry.holder is None else seat_word(entry.holder)
        return ["Seek", PIPS[suit_of(entry.card)], RANK_LABELS[rank_of(entry.card)], holder]
    cards = [code(card) for card in entry.cards]
    if isinstance(entry, Declare):
        return ["Declare", *cards, "Right" if entry.right else "Wrong"]
    assert not isinstance(entry, Shows)
    return [*cards, "Save"]


def walked_turns(record):
    """Each turn of a hand as the first seat sees it, with the walk that logged it."""
    view = view_of(record, 0)
    assert isinstance(view.entries[0], Holds)
    for index, entry in enumerate(view.entries):
        if isinstance(entry, Request | Declare):
            before = view.first(index)
            yield entry, Walk(GAME.keypad.build(before, False)).tap(*taps_for(entry, before))
