"""Entries as lines of a record, and moves as the same lines without their answers."""

from companion.cards import code, codes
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
from companion.games.mystery_hand.rules.answer_notation import read_answer, read_other
from companion.games.mystery_hand.rules.fact_notation import take_fact, write_fact
from companion.games.mystery_hand.rules.legality import NO_MOVE
from companion.games.mystery_hand.rules.players_out import abridge, spell_out
from companion.games.mystery_hand.synonyms import SYNONYMS
from companion.games.mystery_hand.variants import (
    DECLARE_AFTER,
    TWO_BLIND,
    face_up_size,
    hand_size,
    has_jokers,
    may_seek,
    owners_look,
    two_sided,
)
from companion.notation import Words, written_name
from companion.notation.tokens import CARD_KEYS
from companion.record import Header, Seat
from companion.wording import msg

__all__ = ["SYNONYMS", "abridge", "read", "read_move", "spell_out", "write", "write_move"]

_FOUR = "2C 5D 9H KD"
_TURN_VERBS = ("asks", "seeks", "declares")
_PILE_VERBS = {"holds": Holds, "shows": Shows, "sets aside": SetsAside, "turns up": TurnsUp}
_VERBS = (*_TURN_VERBS, *_PILE_VERBS)


def _name(header: Header, seat: Seat) -> str:
    return written_name(header.players[seat % len(header.players)])


def _sorted(words: Words, count: int | None, jokers: bool = False) -> Cards:
    return tuple(sorted(words.cards(count, jokers)))


def _sample(count: int) -> str:
    return codes(range(1, 2 * count, 2))


def _read_turn(words: Words, header: Header, seat: Seat, verb: str) -> ToRequest | ToDeclare:
    """From after the verb up to the answer."""
    if verb == "declares":
        words.example = f"{_name(header, seat)} declares {_FOUR}: wrong"
        return ToDeclare(seat, _sorted(words, 4))
    if verb == "seeks":
        return _read_seek(words, header, seat)
    asked = None if words.take("everyone") else read_other(words, seat)
    if asked is None:
        if two_sided(header):
            words.fail(msg("In a two-player form the request is put to the opponent, by name."))
        words.example = f"{_name(header, seat)} asks everyone for JH-AH: {_name(header, seat + 1)} 2"
    words.take("for")
    group = words.take_group()
    if group is None and asked is None and _cards_ahead(words) == 1:
        return _read_seek(words, header, seat)
    group = group or words.group()
    return ToAskAll(seat, group) if asked is None else ToAsk(seat, asked, group)


def _read_seek(words: Words, header: Header, seat: Seat) -> ToSeek:
    if not may_seek(header):
        words.fail(msg("At this table nobody may seek a single card. Ask for a group."))
    words.example = f"{_name(header, seat)} seeks KS: {_name(header, seat + 1)}"
    return ToSeek(seat, words.card())


def _cards_ahead(words: Words) -> int:
    """None, one, or 2 for any more."""
    start, count = words.at, 0
    while count < 2 and words.take_card() is not None:
        count += 1
        words.take(",")
    words.at = start
    return count


def _verb_of_columns(words: Words) -> str:
    """The sheet's log has no verbs: who is followed by whom they ask, or by a blank and the cards."""
    start = words.at
    if (
        words.take("-")
        or words.peek() in CARD_KEYS
        or not (words.comes("everyone") or words.take_seat() is not None)
    ):
        start = words.at
        if not words.at_card():
            return ""
        return "seeks" if _cards_ahead(words) == 1 else "declares"
    words.at = start
    return "asks"


def _read_pile(words: Words, header: Header, seat: Seat, verb: str) -> Entry:
    name = _name(header, seat)
    words.take(":")
    if verb in ("holds", "shows"):
        words.example = f"{name} {verb} {_sample(hand_size(header))}"
        cards = _sorted(words, hand_size(header), has_jokers(header))
        if verb == "shows":
            words.take("face up :")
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


def _usual_line(players: tuple[str, ...]) -> str:
    return f"{written_name(players[0])} asks {written_name(players[1])} for 4D-7D: 2"


def read(words: Words, header: Header) -> Entry:
    words.synonyms = SYNONYMS
    if fact := take_fact(words, header):
        return fact
    words.example = _usual_line(header.players)
    if words.take_heading("face up :"):
        return _read_face_up(words, header)
    if words.take_heading("mystery :"):
        return _read_reveal(words, header)
    seat = words.actor()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return Passes(seat)
    verb = words.take(*_VERBS) or _verb_of_columns(words) or words.expect(*_VERBS)
    if verb in _PILE_VERBS:
        return _read_pile(words, header, seat, verb)
    return read_answer(words, header, _read_turn(words, header, seat, verb))


def read_move(words: Words, header: Header) -> Move:
    words.synonyms = SYNONYMS
    seat = words.actor()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return ToPass(seat)
    if TWO_BLIND in header.variants and words.take("turns up"):
        return ToTurnUp(seat)
    if not (verb := words.take(*_TURN_VERBS)):
        raise Illegal(NO_MOVE)
    words.example = _usual_line(header.players)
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
