"""Entries as lines of a record, and moves as the same lines without their answers."""

from collections.abc import Iterator

from companion.cards import JOKER, Group, code, codes
from companion.errors import Illegal
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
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
)
from companion.games.mystery_hand.moves import (
    Move,
    ToAsk,
    ToAskAll,
    ToDeclare,
    ToPass,
    ToRequest,
    ToSeek,
    ToTurnUp,
)
from companion.games.mystery_hand.rules.fact_notation import take_fact, write_fact
from companion.games.mystery_hand.rules.legality import NO_MOVE
from companion.games.mystery_hand.rules.players_out import abridge, spell_out
from companion.games.mystery_hand.variants import (
    DECLARE_AFTER,
    TWO_BLIND,
    face_up_size,
    hand_size,
    has_jokers,
    may_seek,
    most_shown,
    owners_look,
    two_sided,
)
from companion.line_reader import Words, written_name
from companion.record import Header, Seat
from companion.wording import msg

__all__ = ["abridge", "read", "read_move", "spell_out", "write", "write_move"]

_FOUR = "2C 5D 9H KD"
_TURN_VERBS = ("asks", "seeks", "declares")
_PILE_VERBS = {"holds": Holds, "shows": Shows, "sets aside": SetsAside, "turns up": TurnsUp}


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
        words.wanted(msg("a number of cards, or ? for a missed answer"))
    if count > most:
        words.fail(msg("At most {most} cards can be shown for a group, not {given}.", most=most, given=count))
    return count


def _read_other(words: Words, asker: Seat) -> Seat:
    seat = words.seat()
    if seat == asker:
        words.fail(msg("{name} made the request, and so cannot answer it.", name=words.players[seat]))
    return seat


def _read_faces(words: Words, header: Header, group: Group) -> Cards:
    faces = _sorted(words, None, has_jokers(header))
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
    if words.at_card():
        faces = _read_faces(words, header, move.group)
        return Ask(move.seat, move.asked, move.group, len(faces), faces)
    count = 0 if words.take("none", "nothing") else _read_count(words, most_shown(header, everyone=False))
    return Ask(move.seat, move.asked, move.group, count)


def _others(words: Words, asker: Seat, named: set[Seat]) -> Iterator[Seat]:
    """Each further player named in an answer. The caller reads what follows the name."""
    while True:
        words.take(",")
        if words.peek() in ("", "."):
            return
        seat = _read_other(words, asker)
        if seat in named:
            words.fail(msg("{name} is named twice.", name=words.players[seat]))
        named.add(seat)
        yield seat


def _answer_of_all(words: Words, header: Header, move: ToAskAll) -> AskAll:
    most = most_shown(header, everyone=True)
    blanket = words.take("nobody", "?")
    if not blanket and words.peek() in ("", ".", ","):
        words.wanted(msg("each player’s count, or “{word}”", word="nobody"))
    counts: dict[Seat, int | None] = {}
    out = set()
    for other in _others(words, move.seat, set()):
        if words.expect("out") if blanket else words.take("out"):
            out.add(other)
        elif (count := _read_count(words, most)) != 0:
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
    blanket = words.take("nobody", "?")
    holder = None if blanket else _read_other(words, move.seat)
    out = set()
    for other in _others(words, move.seat, set() if holder is None else {holder}):
        words.expect("out")
        out.add(other)
    return Seek(move.seat, move.card, holder, blanket == "?", frozenset(out))


def _read_answer(words: Words, header: Header, move: ToRequest | ToDeclare) -> Request | Declare:
    words.expect(":")
    if isinstance(move, ToAsk):
        return _answer_of_one(words, header, move)
    if isinstance(move, ToAskAll):
        return _answer_of_all(words, header, move)
    if isinstance(move, ToSeek):
        return _answer_to_seek(words, move)
    return Declare(move.seat, move.cards, words.expect("right", "wrong") == "right")


def _read_turn(words: Words, header: Header, seat: Seat, verb: str) -> ToRequest | ToDeclare:
    """From after the verb up to the answer."""
    if verb == "declares":
        words.example = f"{_name(header, seat)} declares {_FOUR}: wrong"
        return ToDeclare(seat, _sorted(words, 4))
    if verb == "seeks":
        if not may_seek(header):
            words.fail(msg("At this table nobody may seek a single card. Ask for a group."))
        words.example = f"{_name(header, seat)} seeks KS: {_name(header, seat + 1)}"
        return ToSeek(seat, words.card())
    asked = None if words.take("everyone") else _read_other(words, seat)
    if asked is None:
        if two_sided(header):
            words.fail(msg("In a two-player form the request is put to the opponent, by name."))
        words.example = f"{_name(header, seat)} asks everyone for JH-AH: {_name(header, seat + 1)} 2"
    words.expect("for")
    return ToAskAll(seat, words.group()) if asked is None else ToAsk(seat, asked, words.group())


def _read_pile(words: Words, header: Header, seat: Seat, verb: str) -> Entry:
    name = _name(header, seat)
    words.take(":")
    if verb in ("holds", "shows"):
        words.example = f"{name} {verb} {_sample(hand_size(header))}"
        cards = _sorted(words, hand_size(header), has_jokers(header))
        return Holds(seat, cards) if verb == "holds" else Shows(seat, cards)
    if not two_sided(header):
        words.example = f"mystery: {_FOUR}"
        words.fail(msg("Players have four cards of their own only in the two-player forms."))
    if verb == "sets aside" and not owners_look(header):
        words.example = f"{name} turns up {_FOUR}"
        words.fail(msg("In the blind form nobody sees their four cards until they are turned up."))
    words.example = f"{name} {verb} {_FOUR}"
    return (SetsAside if verb == "sets aside" else TurnsUp)(seat, _sorted(words, 4))


def _read_face_up(words: Words, header: Header) -> FaceUp:
    if not face_up_size(header):
        words.fail(msg("At this table the deal comes out even, so no card lies face up."))
    words.example = f"face up: {_sample(face_up_size(header))}"
    return FaceUp(_sorted(words, face_up_size(header), has_jokers(header)))


def _read_reveal(words: Words, header: Header) -> Reveal:
    if two_sided(header):
        words.example = f"{_name(header, 0)} turns up {_FOUR}"
        words.fail(msg("In a two-player form each side is revealed by its owner."))
    words.example = f"mystery: {_FOUR}"
    return Reveal(_sorted(words, 4))


def _usual_line(header: Header) -> str:
    return f"{_name(header, 0)} asks {_name(header, 1)} for 4D-7D: 2"


def read(words: Words, header: Header) -> Entry:
    if fact := take_fact(words, header):
        return fact
    words.example = _usual_line(header)
    if words.take("face up :", "face - up :"):
        return _read_face_up(words, header)
    if words.take("mystery :"):
        return _read_reveal(words, header)
    seat = words.seat()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return Passes(seat)
    verb = words.expect(*_TURN_VERBS, *_PILE_VERBS)
    if verb in _PILE_VERBS:
        return _read_pile(words, header, seat, verb)
    return _read_answer(words, header, _read_turn(words, header, seat, verb))


def read_move(words: Words, header: Header) -> Move:
    seat = words.seat()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return ToPass(seat)
    if TWO_BLIND in header.variants and words.take("turns up"):
        return ToTurnUp(seat)
    if not (verb := words.take(*_TURN_VERBS)):
        raise Illegal(NO_MOVE)
    words.example = _usual_line(header)
    return _read_turn(words, header, seat, verb)


def write_move(move: Move, header: Header) -> str:
    name = _name(header, move.seat)
    if isinstance(move, ToAsk | ToAskAll):
        whom = _name(header, move.asked) if isinstance(move, ToAsk) else "everyone"
        return f"{name} asks {whom} for {move.group.code}"
    if isinstance(move, ToSeek):
        return f"{name} seeks {code(move.card)}"
    if isinstance(move, ToDeclare):
        return f"{name} declares {codes(move.cards)}"
    return f"{name} turns up" if isinstance(move, ToTurnUp) else f"{name} passes"


def _count(count: int | None) -> str:
    return "?" if count is None else str(count)


def _written_answer(entry: Request | Declare, header: Header) -> str:
    if isinstance(entry, Ask):
        return codes(entry.faces) or _count(entry.count)
    if isinstance(entry, Declare):
        return "right" if entry.right else "wrong"
    if isinstance(entry, AskAll):
        shown = [f"{_name(header, seat)} {_count(count)}" for seat, count in entry.counts]
    else:
        shown = ["?"] if entry.missed else [] if entry.holder is None else [_name(header, entry.holder)]
    return ", ".join((*(shown or ["nobody"]), *(f"{_name(header, seat)} out" for seat in sorted(entry.out))))


def write(entry: Entry, header: Header) -> str:
    if isinstance(entry, Knows):
        return write_fact(entry, header)
    if isinstance(entry, Request | Declare):
        return f"{write_move(entry.move, header)}: {_written_answer(entry, header)}"
    if isinstance(entry, FaceUp | Reveal):
        return f"{'face up' if isinstance(entry, FaceUp) else 'mystery'}: {codes(entry.cards)}"
    if isinstance(entry, Passes):
        return write_move(ToPass(entry.seat), header)
    verb = next(verb for verb, kind in _PILE_VERBS.items() if isinstance(entry, kind))
    return f"{_name(header, entry.seat)} {verb} {codes(entry.cards)}"
