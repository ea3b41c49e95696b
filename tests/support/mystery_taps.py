"""The taps that log an entry of Mystery Hand at a real table, as docs/players/playing.md gives them."""

from companion.cards import PIPS, RANK_LABELS, SETS, code, rank_of, suit_of
from companion.games.mystery_hand.entries import Ask, AskAll, Declare, Holds, Request, Seek
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.mystery_hand.variants import may_pad, two_sided
from companion.games.records import view_of
from companion.record import seat_word
from support.keypad_walk import Walk


def _group(group):
    first, last = (RANK_LABELS[rank_of(card)] for card in (group.cards[0], group.cards[-1]))
    return ["4 of a kind", first] if group in SETS else [PIPS[suit_of(group.cards[0])], f"{first}–{last}"]


def _answer(entry, header):
    """The count, and then the faces, unless they are mine or can only be all four."""
    if entry.count is None:
        return ["I missed it"]
    filled_in = entry.asked == header.me or (entry.count == 4 and not may_pad(header, everyone=False))
    if filled_in or not (entry.seat == header.me or two_sided(header)):
        return [str(entry.count)]
    return [str(entry.count), *map(code, entry.faces)]


def _counts(entry, view):
    """Each player's count from the asker's left. One tap ends it if only two or more nones are left."""
    header, answers = view.header, entry.answers(view.header.seats)
    asked = [seat for seat in header.clockwise_from(entry.seat) if seat in answers]
    asked = [seat for seat in asked if seat not in replay(view).out]
    hand = next(each.cards for each in view.entries if isinstance(each, Holds))
    if len(asked) > 1 and not (may_pad(header, everyone=True) and "JK" in map(code, hand)):
        asked = [seat for seat in asked if seat != header.me]
    counts = [answers[seat] for seat in asked]
    said = max((at + 1 for at, count in enumerate(counts) if count != 0), default=0)
    taps = ["I missed it" if count is None else str(count) for count in counts]
    return [*taps[:said], "The rest had none"] if len(counts) - said > 1 else taps


def taps_for(entry, view):
    """`view` is the log before it, with my hand entered."""
    if isinstance(entry, Ask):
        return [seat_word(entry.asked), *_group(entry.group), *_answer(entry, view.header)]
    if isinstance(entry, AskAll):
        return ["Everyone", *_group(entry.group), *_counts(entry, view)]
    if isinstance(entry, Seek):
        holder = "Nobody" if entry.holder is None else seat_word(entry.holder)
        holder = "I missed it" if entry.missed else holder
        return ["For one card", PIPS[suit_of(entry.card)], RANK_LABELS[rank_of(entry.card)], holder]
    cards = [code(card) for card in entry.cards]
    if isinstance(entry, Declare):
        play = replay(view)
        who = [seat_word(entry.seat)] * (play.deciding not in (None, play.turn))
        first = ["Declare"] if play.bound is not None else ["Declares", *who]
        return [*first, *cards, "Right" if entry.right else "Wrong"]
    return [*cards, "Save"]


def walked_turns(record):
    """Each turn of a hand as the first seat sees it, with the walk that logged it."""
    view = view_of(record, 0)
    assert isinstance(view.entries[0], Holds)
    for index, entry in enumerate(view.entries):
        if isinstance(entry, Request | Declare):
            before = view.first(index)
            yield entry, Walk.on(before).tap(*taps_for(entry, before))
