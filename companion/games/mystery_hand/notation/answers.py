"""Reads and writes the answer to a request or a declaration, as a record has it."""

from collections.abc import Iterator
from typing import assert_never

from companion.cards import JOKER, Group, code, codes
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Request,
    Seek,
)
from companion.games.mystery_hand.moves import (
    ToAsk,
    ToAskAll,
    ToDeclare,
    ToRequest,
    ToSeek,
)
from companion.games.mystery_hand.variants import (
    has_jokers,
    most_shown,
)
from companion.notation import Words, written_name
from companion.notation.card_forms import PLURAL_SUITS
from companion.record import Header, Seat
from companion.wording import msg


def name_of(header: Header, seat: Seat) -> str:
    """Write a seat's name for a record. Seats wrap round, so an example can name the next player."""
    return written_name(header.players[seat % len(header.players)])


def _read_count(words: Words, most: int) -> int | None:
    """Read how many cards were shown, or None for a missed answer."""
    if words.take("?"):
        return None
    count = words.take_number()
    if count is None and words.take("none", "nothing", "no"):
        count = 0
    if count is None:
        words.wanted(msg("a number of cards, or ? for a missed answer"))
    if words.peek() in ("card", "cards") and not words.at_name():
        words.at += 1
    if count > most:
        words.fail(msg("At most {most} cards can be shown for a group, not {given}.", most=most, given=count))
    return count


def _not_the_asker(words: Words, seat: Seat, asker: Seat) -> Seat:
    """Give the seat back, or refuse the line if it is the asker's."""
    if seat == asker:
        words.fail(msg("{name} made the request, and so cannot answer it.", name=words.players[seat]))
    return seat


def read_other(words: Words, asker: Seat) -> Seat:
    """Read a player other than the asker."""
    return _not_the_asker(words, words.seat(), asker)


def _read_faces(words: Words, header: Header, group: Group) -> Cards:
    """Read the cards that were shown, which must be in the group or be jokers."""
    faces = tuple(sorted(words.cards(None, has_jokers(header))))
    for card in faces:
        if card != JOKER and card not in group.cards:
            words.fail(
                msg(
                    "{card} is not in {group}, so it cannot be shown for it.",
                    card=code(card),
                    group=group.code,
                )
            )
    return faces


def _answer_of_one(words: Words, header: Header, move: ToAsk) -> Ask:
    """Read one player's answer: the cards shown, their count, or `?`."""
    faces: Cards = ()
    start, most = words.at, most_shown(header, everyone=False)
    if not (words.take_seat() == move.asked and words.take("showed")):
        words.at = start
    if words.peek(1) in PLURAL_SUITS and words.peek() in ("2", "3", "4", "two", "three", "four"):
        typed = words.typed(words.at, words.at + 2)
        words.fail(msg("“{typed}” could be a count or a card.", typed=typed))
    if words.at_card():
        faces = _read_faces(words, header, move.group)
    count = len(faces) or _read_count(words, most)
    words.take("shown")
    return Ask(move.seat, move.asked, move.group, count, faces)


def _more_answers(words: Words) -> bool:
    """Step over what parts two answers, and say whether the line goes on."""
    if words.peek() in (",", ";"):
        words.at += 1
    if words.peek() in ("and", "&") and not words.at_name():
        words.at += 1
    return not words.at_end()


def _take_missed(words: Words) -> list[Seat]:
    """Take the players in `Bob’s and your answers were missed`, or nothing."""
    start, seats = words.at, []
    while (seat := words.take_owner()) is not None:
        seats.append(seat)
        if words.take("was missed"):
            return seats
        words.take(",", "and")
    words.at = start
    return []


def _read_counts(words: Words, most: int, only_out: bool) -> Iterator[tuple[Seat, int | None, bool]]:
    """Yield each player named in an answer, with their count, and whether they are out."""
    while _more_answers(words):
        if not only_out and (missed := _take_missed(words)):
            yield from ((seat, None, False) for seat in missed)
        elif not only_out and (together := words.take_seat_and_digit()):
            yield *together, False
        else:
            seat = words.seat()
            if words.expect("out") if only_out else words.take("out"):
                yield seat, 0, True
                continue
            bracket = words.take("showed", "(", ",") == "("
            yield seat, _read_count(words, most), False
            if bracket:
                words.expect(")")


def _note_named(words: Words, seat: Seat, asker: Seat, named: set[Seat]) -> None:
    """Add a player to those `named` in an answer. Refuse the asker, or anyone named twice."""
    if _not_the_asker(words, seat, asker) in named:
        words.fail(msg("{name} is named twice.", name=words.players[seat]))
    named.add(seat)


def _take_answer_for_all(words: Words) -> str:
    """Take an answer for everybody at once, `nobody` or `?`, if one comes next."""
    if not words.could_be_player() and words.take("n"):
        return "nobody"
    for_all = words.take("nobody", "?")
    if for_all == "nobody" and not words.done:
        if words.take("showed"):
            words.take("any", "it", "anything")
        words.take("shown")
    return for_all


def _answer_of_all(words: Words, header: Header, move: ToAskAll) -> AskAll:
    """Read everyone's counts for a group, and who was out."""
    most = most_shown(header, everyone=True)
    for_all = _take_answer_for_all(words)
    if not for_all and words.at_end():
        words.wanted(msg("each player’s count, or “{word}”", word="nobody"))
    counts: dict[Seat, int | None] = {}
    out, named = set[Seat](), set[Seat]()
    for other, count, is_out in _read_counts(words, most, only_out=bool(for_all)):
        _note_named(words, other, move.seat, named)
        if is_out:
            out.add(other)
        elif count != 0:
            counts[other] = count
    if for_all == "?":
        counts = {other: None for other in header.seats if other != move.seat and other not in out}
    entry = AskAll(move.seat, move.group, tuple(sorted(counts.items())), frozenset(out))
    if entry.total > most:
        words.fail(
            msg(
                "These counts add up to {total}, but at most {most} cards can be shown.",
                total=entry.total,
                most=most,
            )
        )
    return entry


def _answer_to_seek(words: Words, move: ToSeek) -> Seek:
    """Read who showed a sought card, and who was out."""
    for_all = _take_answer_for_all(words)
    holder = None if for_all else read_other(words, move.seat)
    if holder is not None and words.take("showed") and words.keys[words.at - 1 :] != ["showed"]:
        words.expect("it")
    out, named = set[Seat](), set() if holder is None else {holder}
    for other, _, _ in _read_counts(words, 0, only_out=True):
        _note_named(words, other, move.seat, named)
        out.add(other)
    return Seek(move.seat, move.card, holder, for_all == "?", frozenset(out))


def read_answer(words: Words, header: Header, move: ToRequest | ToDeclare) -> Request | Declare:
    """Read the answer to a request or a declaration, and give the whole entry."""
    if words.done:
        words.expect(":")
    words.to_answer()
    match move:
        case ToAsk():
            return _answer_of_one(words, header, move)
        case ToAskAll():
            return _answer_of_all(words, header, move)
        case ToSeek():
            return _answer_to_seek(words, move)
        case ToDeclare():
            return Declare(move.seat, move.cards, words.expect("right", "wrong") == "right")
        case _:
            assert_never(move)


def _written_count(count: int | None) -> str:
    return "?" if count is None else str(count)


def written_answer(entry: Request | Declare, header: Header) -> str:
    """Write what follows the colon of a request or a declaration."""
    match entry:
        case Ask():
            return codes(entry.faces) or _written_count(entry.count)
        case Declare():
            return "right" if entry.right else "wrong"
        case AskAll():
            shown = [f"{name_of(header, seat)} {_written_count(count)}" for seat, count in entry.counts]
        case Seek():
            shown = ["?"] if entry.missed else [] if entry.holder is None else [name_of(header, entry.holder)]
        case _:
            assert_never(entry)
    return ", ".join(
        (*(shown or ["nobody"]), *(f"{name_of(header, seat)} out" for seat in sorted(entry.out)))
    )
