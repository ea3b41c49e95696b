"""The answer to a request or a declaration, as a record has it."""

from collections.abc import Iterator

from companion.cards import JOKER, Group, code
from companion.games.mystery_hand.entries import Ask, AskAll, Cards, Declare, Request, Seek
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToRequest, ToSeek
from companion.games.mystery_hand.variants import has_jokers, most_shown
from companion.notation import Words
from companion.notation.card_forms import PLURAL_SUITS
from companion.record import Header, Seat
from companion.wording import msg


def _read_count(words: Words, most: int) -> int | None:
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
    if seat == asker:
        words.fail(msg("{name} made the request, and so cannot answer it.", name=words.players[seat]))
    return seat


def read_other(words: Words, asker: Seat) -> Seat:
    return _not_the_asker(words, words.seat(), asker)


def _read_faces(words: Words, header: Header, group: Group) -> Cards:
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
    if words.peek() in (",", ";"):
        words.at += 1
    if words.peek() in ("and", "&") and not words.at_name():
        words.at += 1
    return not words.at_end()


def _take_missed(words: Words) -> list[Seat]:
    """`Bob’s and your answers were missed`."""
    start, seats = words.at, []
    while (seat := words.take_owner()) is not None:
        seats.append(seat)
        if words.take("was missed"):
            return seats
        words.take(",", "and")
    words.at = start
    return []


def _counts(words: Words, most: int, only_out: bool) -> Iterator[tuple[Seat, int | None, bool]]:
    """Each player named in an answer, with their count, and whether they are out."""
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
            bracket = words.take("showed", "(") == "("
            yield seat, _read_count(words, most), False
            if bracket:
                words.expect(")")


def _each_once(words: Words, seat: Seat, asker: Seat, named: set[Seat]) -> None:
    if _not_the_asker(words, seat, asker) in named:
        words.fail(msg("{name} is named twice.", name=words.players[seat]))
    named.add(seat)


def _take_blanket(words: Words) -> str:
    """An answer for everybody at once: `nobody`, or `?`."""
    blanket = words.take("nobody", "?")
    if blanket == "nobody" and not words.done:
        if words.take("showed"):
            words.take("any", "it", "anything")
        words.take("shown")
    return blanket


def _answer_of_all(words: Words, header: Header, move: ToAskAll) -> AskAll:
    most = most_shown(header, everyone=True)
    blanket = _take_blanket(words)
    if not blanket and words.at_end():
        words.wanted(msg("each player’s count, or “{word}”", word="nobody"))
    counts: dict[Seat, int | None] = {}
    out, named = set[Seat](), set[Seat]()
    for other, count, is_out in _counts(words, most, only_out=bool(blanket)):
        _each_once(words, other, move.seat, named)
        if is_out:
            out.add(other)
        elif count != 0:
            counts[other] = count
    if blanket == "?":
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
    blanket = _take_blanket(words)
    holder = None if blanket else read_other(words, move.seat)
    if holder is not None and words.take("showed"):
        words.expect("it")
    out, named = set[Seat](), set() if holder is None else {holder}
    for other, _, _ in _counts(words, 0, only_out=True):
        _each_once(words, other, move.seat, named)
        out.add(other)
    return Seek(move.seat, move.card, holder, blanket == "?", frozenset(out))


def read_answer(words: Words, header: Header, move: ToRequest | ToDeclare) -> Request | Declare:
    if words.done:
        words.expect(":")
    words.to_answer()
    if isinstance(move, ToAsk):
        return _answer_of_one(words, header, move)
    if isinstance(move, ToAskAll):
        return _answer_of_all(words, header, move)
    if isinstance(move, ToSeek):
        return _answer_to_seek(words, move)
    return Declare(move.seat, move.cards, words.expect("right", "wrong") == "right")
