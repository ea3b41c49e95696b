"""Reading and writing entries as lines of a record, and moves as the same lines without their answers.

The sentences that the app prints for entries are read too.
"""

from typing import assert_never

from companion.cards import DECK, JOKER, JOKERS, Group, code, codes
from companion.errors import Illegal, Unreadable
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    Extent,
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
from companion.games.mystery_hand.notation.answers import name_of, read_answer, read_other, written_answer
from companion.games.mystery_hand.notation.facts import take_fact, write_fact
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
    most_shown,
    owners_look,
    two_sided,
)
from companion.notation import Words, written_name
from companion.notation.card_forms import PLURAL_SUITS
from companion.notation.tokens import CARD_KEYS
from companion.record import Header, Seat
from companion.wording import msg

__all__ = [
    "DECK",
    "JOKER",
    "JOKERS",
    "PLURAL_SUITS",
    "SYNONYMS",
    "Extent",
    "Group",
    "Request",
    "Unreadable",
    "abridge",
    "most_shown",
    "read",
    "read_move",
    "spell_out",
    "write",
    "write_move",
]

_FOUR = "2C 5D 9H KD"
_TURN_VERBS = ("asks", "seeks", "declares")
_PILE_VERBS = ("holds", "shows", "sets aside", "turns up")
_VERBS = (*_TURN_VERBS, *_PILE_VERBS)


def _sorted_cards(words: Words, count: int | None, jokers: bool = False) -> Cards:
    return tuple(sorted(words.cards(count, jokers)))


def _example_cards(count: int) -> str:
    """Make up so many cards, for the example in a complaint."""
    return codes(range(1, 2 * count, 2))


def _read_turn(words: Words, header: Header, seat: Seat, verb: str) -> ToRequest | ToDeclare:
    """Read a request or a declaration, from after its verb up to its answer."""
    words.after_verb()
    if verb == "declares":
        words.example = f"{name_of(header, seat)} declares {_FOUR}: wrong"
        words.take("mystery :")
        return ToDeclare(seat, _sorted_cards(words, 4))
    if verb == "seeks":
        return _read_seek(words, header, seat)
    if not words.at_name() and (words.comes("for", "one card") or words.peek() in CARD_KEYS):
        return _read_open_request(words, header, seat)
    asked = _read_asked(words, header, seat)
    words.after_verb()
    words.take("for", "about")
    words.next_column()
    if asked is None and _at_one_card(words):
        return _read_seek(words, header, seat)
    group = words.take_group() or words.group_before_answer()
    return ToAskAll(seat, group) if asked is None else ToAsk(seat, asked, group)


def _read_asked(words: Words, header: Header, seat: Seat) -> Seat | None:
    """Read who is asked. None is everyone."""
    if not words.take("everyone"):
        return read_other(words, seat)
    if two_sided(header):
        words.fail(msg("In a two-player form the request is put to the opponent, by name."))
    words.example = f"{name_of(header, seat)} asks everyone for JH-AH: {name_of(header, seat + 1)} 2"
    return None


def _read_open_request(words: Words, header: Header, seat: Seat) -> ToRequest:
    """Read a request that does not begin with who is asked: `for KS`, or `for the 5s from Bob`."""
    words.take("for")
    words.next_column()
    if _at_one_card(words):
        return _read_seek(words, header, seat)
    group = words.group()
    if not words.take("from"):
        words.fail(msg("Say who was asked for {group}: a player, or everyone.", group=group.label))
    asked = _read_asked(words, header, seat)
    return ToAskAll(seat, group) if asked is None else ToAsk(seat, asked, group)


def _at_one_card(words: Words) -> bool:
    """Say whether a single card is asked for, and no group, without moving on.

    `5s` is the fives, unless the answer is a player with no count, which only a single card can have.
    """
    if words.comes("one card"):
        return True
    start = words.at
    is_group = words.take_group() is not None
    named = [key for key in words.keys[start : words.at] if key != "the"]
    if len(named) == 1 and named[0] in CARD_KEYS:
        words.to_answer()
        is_group = words.comes("nobody", "?") or words.take_seat() is None or not words.at_end()
    words.at = start
    return not is_group and _cards_ahead(words) == 1


def _read_seek(words: Words, header: Header, seat: Seat) -> ToSeek:
    """Read the card that is sought, if this table allows seeking."""
    if not may_seek(header):
        words.fail(msg("At this table nobody may ask for one card. Ask for a group."))
    words.example = f"{name_of(header, seat)} seeks KS: {name_of(header, seat + 1)}"
    if words.take("one card"):
        words.after_verb()
    return ToSeek(seat, words.card())


def _cards_ahead(words: Words) -> int:
    """Count the cards that come next, stopping at two, without moving on."""
    start, count = words.at, 0
    while count < 2 and words.take_card() is not None:
        count += 1
        words.take(",")
    words.at = start
    return count


def _verb_of_columns(words: Words) -> str:
    """Work out the verb of a row of the sheet's log, which has none. Give "" if it is no such row.

    The player is followed by whom they ask, or else by a blank and the cards.
    """
    start = words.at
    if (
        words.take("-")
        or words.peek() in CARD_KEYS
        or not (words.comes("everyone") or words.take_seat() is not None)
    ):
        words.next_column()
        if not words.at_card():
            return ""
        return "seeks" if _cards_ahead(words) == 1 else "declares"
    words.at = start
    return "asks"


def _read_pile(words: Words, header: Header, seat: Seat, verb: str) -> Entry:
    """Read the cards that a player holds, shows, sets aside or turns up."""
    name = name_of(header, seat)
    words.after_verb()
    if verb in ("holds", "shows"):
        words.example = f"{name} {verb} {_example_cards(hand_size(header))}"
        cards = _sorted_cards(words, hand_size(header), has_jokers(header))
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
    return (SetsAside if verb == "sets aside" else TurnsUp)(seat, _sorted_cards(words, 4))


def _read_face_up(words: Words, header: Header) -> FaceUp:
    if not face_up_size(header):
        words.fail(msg("At this table the deal comes out even, so no card lies face up."))
    words.example = f"face up: {_example_cards(face_up_size(header))}"
    return FaceUp(_sorted_cards(words, face_up_size(header), has_jokers(header)))


def _read_reveal(words: Words, header: Header) -> Reveal:
    if two_sided(header):
        words.example = f"{name_of(header, 0)} turns up {_FOUR}"
        words.fail(msg("In a two-player form each side is revealed by its owner."))
    words.example = f"mystery: {_FOUR}"
    return Reveal(_sorted_cards(words, 4))


def _usual_line(players: tuple[str, ...]) -> str:
    """Make up an ordinary line, for the example in a complaint."""
    return f"{written_name(players[0])} asks {written_name(players[1])} for 4D-7D: 2"


def read(words: Words, header: Header) -> Entry:
    """Read one whole line as an entry."""
    words.synonyms = SYNONYMS
    if fact := take_fact(words, header):
        return fact
    words.example = _usual_line(header.players)
    if words.take_heading("face up :"):
        words.next_column()
        return _read_face_up(words, header)
    if words.take_heading("mystery :"):
        words.next_column()
        return _read_reveal(words, header)
    if (own := words.take_own_hand()) is not None:
        return _read_pile(words, header, own, "holds")
    seat = words.actor()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return Passes(seat)
    verb = words.take(*_VERBS) or _verb_of_columns(words) or words.expect(*_VERBS)
    if verb in _PILE_VERBS:
        return _read_pile(words, header, seat, verb)
    return read_answer(words, header, _read_turn(words, header, seat, verb))


def read_move(words: Words, header: Header) -> Move:
    """Read a line without its answer, as the keypad sends it in practice."""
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
    """Write a move as its entry's line, without the answer."""
    name = name_of(header, move.seat)
    match move:
        case ToAsk():
            return f"{name} asks {name_of(header, move.asked)} for {move.group.code}"
        case ToAskAll():
            return f"{name} asks everyone for {move.group.code}"
        case ToSeek():
            return f"{name} seeks {code(move.card)}"
        case ToDeclare():
            return f"{name} declares {codes(move.cards)}"
        case ToTurnUp():
            return f"{name} turns up"
        case ToPass():
            return f"{name} passes"
        case _:
            assert_never(move)


def write(entry: Entry, header: Header) -> str:
    """Write the line that `read` turns back into this entry."""
    match entry:
        case Ask() | AskAll() | Seek() | Declare():
            return f"{write_move(entry.move, header)}: {written_answer(entry, header)}"
        case Passes():
            return write_move(ToPass(entry.seat), header)
        case Holds():
            return f"{name_of(header, entry.seat)} holds {codes(entry.cards)}"
        case Shows():
            return f"{name_of(header, entry.seat)} shows {codes(entry.cards)}"
        case SetsAside():
            return f"{name_of(header, entry.seat)} sets aside {codes(entry.cards)}"
        case TurnsUp():
            return f"{name_of(header, entry.seat)} turns up {codes(entry.cards)}"
        case FaceUp():
            return f"face up: {codes(entry.cards)}"
        case Reveal():
            return f"mystery: {codes(entry.cards)}"
        case Knows():
            return write_fact(entry, header)
        case _:
            assert_never(entry)
