"""Reading and writing entries as lines of a record, and moves as the same lines without their answers.

The readers of moves and piles come first, then those of answers, then facts, and last the functions that the
rest of the app calls. The sentences that the app prints for entries are read too.
"""

from collections.abc import Iterator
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

__all__ = ["SYNONYMS", "abridge", "read", "read_move", "spell_out", "write", "write_move"]

_FOUR = "2C 5D 9H KD"
_TURN_VERBS = ("asks", "seeks", "declares")
_PILE_VERBS = ("holds", "shows", "sets aside", "turns up")
_VERBS = (*_TURN_VERBS, *_PILE_VERBS)
_RULINGS: dict[str, Extent] = {"ruled out": "none", "ruled in": "all"}
_HAS = ("has", "have")
_LACKS = ("lacks", "lack")
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six")


def _name(header: Header, seat: Seat) -> str:
    """Write a seat's name for a record. Seats wrap round, so an example can name the next player."""
    return written_name(header.players[seat % len(header.players)])


def _sorted_cards(words: Words, count: int | None, jokers: bool = False) -> Cards:
    return tuple(sorted(words.cards(count, jokers)))


def _example_cards(count: int) -> str:
    """Make up so many cards, for the example in a complaint."""
    return codes(range(1, 2 * count, 2))


def _read_turn(words: Words, header: Header, seat: Seat, verb: str) -> ToRequest | ToDeclare:
    """Read a request or a declaration, from after its verb up to its answer."""
    if verb == "declares":
        words.example = f"{_name(header, seat)} declares {_FOUR}: wrong"
        return ToDeclare(seat, _sorted_cards(words, 4))
    if verb == "seeks":
        return _read_seek(words, header, seat)
    asked = None if words.take("everyone") else _read_other(words, seat)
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
    """Read the card that is sought, if this table allows seeking."""
    if not may_seek(header):
        words.fail(msg("At this table nobody may seek a single card. Ask for a group."))
    words.example = f"{_name(header, seat)} seeks KS: {_name(header, seat + 1)}"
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
        start = words.at
        if not words.at_card():
            return ""
        return "seeks" if _cards_ahead(words) == 1 else "declares"
    words.at = start
    return "asks"


def _read_pile(words: Words, header: Header, seat: Seat, verb: str) -> Entry:
    """Read the cards that a player holds, shows, sets aside or turns up."""
    name = _name(header, seat)
    words.take(":")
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
        words.example = f"{_name(header, 0)} turns up {_FOUR}"
        words.fail(msg("In a two-player form each side is revealed by its owner."))
    words.example = f"mystery: {_FOUR}"
    return Reveal(_sorted_cards(words, 4))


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


def _read_other(words: Words, asker: Seat) -> Seat:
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
            bracket = words.take("showed", "(") == "("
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
    holder = None if for_all else _read_other(words, move.seat)
    if holder is not None and words.take("showed"):
        words.expect("it")
    out, named = set[Seat](), set() if holder is None else {holder}
    for other, _, _ in _read_counts(words, 0, only_out=True):
        _note_named(words, other, move.seat, named)
        out.add(other)
    return Seek(move.seat, move.card, holder, for_all == "?", frozenset(out))


def _read_answer(words: Words, header: Header, move: ToRequest | ToDeclare) -> Request | Declare:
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


def _group_or_cards(words: Words) -> Cards:
    """Read the cards of a fact, as a group or else as a list."""
    start = words.at
    try:
        return tuple(sorted(words.group().cards))
    except Unreadable:
        # Once past the first card, it was meant as a group.
        if words.at > start + 1 or words.keys[start : start + 1] == ["set"]:
            raise
    words.at = start
    return tuple(sorted(words.cards()))


def _take_count(words: Words) -> int | None:
    """Take the number in `2 of`. In `two of hearts` it is a card's rank instead."""
    if words.peek(1) != "of" or words.peek(2) in ("spades", "hearts", "diamonds", "clubs"):
        return None
    count = _NUMBERS.index(word) if (word := words.take(*_NUMBERS)) else words.take_number()
    if count is not None:
        words.expect("of")
    return count


def _extent_held(words: Words) -> tuple[Extent, int]:
    """Read the `at least 2 of` or the like that follows `has`. With none, it is all the cards."""
    limit = words.take("at least", "at most", "exactly")
    count = _take_count(words)
    if count is not None:
        return "at least" if limit == "at least" else "at most" if limit == "at most" else "exactly", count
    if limit:
        words.wanted(msg("a number and “{word}”", word="of"))
    return "all", 0


def _check_possible(words: Words, fact: Knows, header: Header) -> None:
    """Refuse a fact that no hand of this size could meet."""
    size = 4 if fact.holder is None else hand_size(header)
    jokers = len(JOKERS) * (has_jokers(header) and fact.holder is not None)
    others = len(DECK) + jokers - len(fact.cards)
    if fact.least > len(fact.cards):
        words.fail(
            msg("Nobody can have {number} of these {given}.", number=fact.least, given=len(fact.cards))
        )
    if fact.least > size:
        words.fail(
            msg("That hand has {size} cards, so it cannot have {number}.", size=size, number=fact.least)
        )
    if fact.most + others < size:
        words.fail(msg("That leaves too few cards for a hand of {size}.", size=size))


def _take_writer(words: Words) -> Seat | None:
    """Take an opening `Ann knows`, and give her seat."""
    start, writer = words.at, words.take_seat()
    if writer is not None and words.take("knows", "know"):
        words.take("that these are", "that", ":")
        return writer
    words.at = start
    return None


def _take_opening(words: Words) -> tuple[Seat | None, str] | None:
    """Take `Bob has`, `Bob lacks`, `ruled in` or `ruled out`. Give the holder, if any, and the verb."""
    start = words.at
    if verb := words.take(*_RULINGS):
        return None, verb
    if (holder := words.take_seat()) is not None and (verb := words.take(*_HAS, *_LACKS)):
        return holder, verb
    words.at = start
    return None


def take_fact(words: Words, header: Header) -> Knows | None:
    """Read a fact. Give None, with nothing taken, if the line is of another kind."""
    named = _take_writer(words)
    opening = _take_opening(words)
    if opening is None and named is None:
        return None
    first, second = (written_name(name) for name in header.players[:2])
    words.example = f"{first} knows {second} has 2 of 4D-7D"
    if opening is None:
        words.wanted(msg("a fact"))
    writer = header.me if named is None else named
    if writer is None:
        words.fail(msg("A fact is one player’s own. Add a “{key}:” line, or say who knows it.", key="me"))
    holder, verb = opening
    words.example = f"{verb}: 2S 3S" if holder is None else f"{second} has 2 of 4D-7D"
    words.take(":")
    extent, count = _extent_held(words) if verb in _HAS else (_RULINGS.get(verb, "none"), 0)
    fact = Knows(writer, holder, _group_or_cards(words), extent, count)
    _check_possible(words, fact, header)
    return fact


def _written_claim(fact: Knows, header: Header) -> str:
    """Write what a fact says, without who knows it."""
    if fact.holder is None:
        return f"ruled {'in' if fact.extent == 'all' else 'out'}: {codes(fact.cards)}"
    name = written_name(header.players[fact.holder])
    if not fact.is_count:
        return f"{name} {'has' if fact.extent == 'all' else 'lacks'} {codes(fact.cards)}"
    limit = "" if fact.extent == "exactly" else f"{fact.extent} "
    return f"{name} has {limit}{fact.count} of {fact.group.code if fact.group else codes(fact.cards)}"


def write_fact(fact: Knows, header: Header) -> str:
    """Write a fact's line, which names its writer unless that is `me`."""
    claim = _written_claim(fact, header)
    return claim if fact.writer == header.me else f"{written_name(header.players[fact.writer])} knows {claim}"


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
        return _read_face_up(words, header)
    if words.take_heading("mystery :"):
        return _read_reveal(words, header)
    seat = words.actor()
    if DECLARE_AFTER in header.options and words.take("passes"):
        return Passes(seat)
    verb = words.take(*_VERBS) or _verb_of_columns(words) or words.expect(*_VERBS)
    if verb in _PILE_VERBS:
        return _read_pile(words, header, seat, verb)
    return _read_answer(words, header, _read_turn(words, header, seat, verb))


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
    name = _name(header, move.seat)
    match move:
        case ToAsk():
            return f"{name} asks {_name(header, move.asked)} for {move.group.code}"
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


def _written_count(count: int | None) -> str:
    return "?" if count is None else str(count)


def _written_answer(entry: Request | Declare, header: Header) -> str:
    """Write what follows the colon of a request or a declaration."""
    match entry:
        case Ask():
            return codes(entry.faces) or _written_count(entry.count)
        case Declare():
            return "right" if entry.right else "wrong"
        case AskAll():
            shown = [f"{_name(header, seat)} {_written_count(count)}" for seat, count in entry.counts]
        case Seek():
            shown = ["?"] if entry.missed else [] if entry.holder is None else [_name(header, entry.holder)]
        case _:
            assert_never(entry)
    return ", ".join((*(shown or ["nobody"]), *(f"{_name(header, seat)} out" for seat in sorted(entry.out))))


def write(entry: Entry, header: Header) -> str:
    """Write the line that `read` turns back into this entry."""
    match entry:
        case Ask() | AskAll() | Seek() | Declare():
            return f"{write_move(entry.move, header)}: {_written_answer(entry, header)}"
        case Passes():
            return write_move(ToPass(entry.seat), header)
        case Holds():
            return f"{_name(header, entry.seat)} holds {codes(entry.cards)}"
        case Shows():
            return f"{_name(header, entry.seat)} shows {codes(entry.cards)}"
        case SetsAside():
            return f"{_name(header, entry.seat)} sets aside {codes(entry.cards)}"
        case TurnsUp():
            return f"{_name(header, entry.seat)} turns up {codes(entry.cards)}"
        case FaceUp():
            return f"face up: {codes(entry.cards)}"
        case Reveal():
            return f"mystery: {codes(entry.cards)}"
        case Knows():
            return write_fact(entry, header)
        case _:
            assert_never(entry)
