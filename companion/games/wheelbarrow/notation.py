"""Entries and moves as lines of a record."""

from collections.abc import Sequence
from typing import assert_never

from companion.cards import Card, code, codes
from companion.errors import Illegal
from companion.games.protocol import UNDECIDED
from companion.games.wheelbarrow.entries import (
    ALL_IN,
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    high_first,
)
from companion.games.wheelbarrow.moves import Move, OpenMove, SealedPeek
from companion.games.wheelbarrow.synonyms import SYNONYMS as SYNONYMS
from companion.notation import Words, written_name
from companion.notation.amounts import take_amount
from companion.record import Header, Seat
from companion.wording import msg

_EXAMPLES = {
    "holds": "holds QH TH 9H",
    "swaps": "swaps 5D for KS",
    "peeks": "peeks: JH",
    "punctures": "punctures",
    "puts it back": "puts it back",
    "shows": "shows KH KC 5D",
    "folds": "folds",
    "checks": "checks",
    "bets": "bets 5",
    "calls": "calls",
    "raises": "raises to 10",
    ALL_IN: "is all in for 4",
    "has no chips left": "has no chips left",
    "mucks": "mucks",
}


def read(words: Words, header: Header) -> Entry:
    """Read one line as an entry. Raises Unreadable."""
    words.synonyms = SYNONYMS
    first = written_name(header.players[0])
    if words.take_heading("wheelbarrow :"):
        words.example = "wheelbarrow: KS KD 8H 4C 2S"
        words.next_column()
        return Barrow(high_first(words.cards(CORNERS)))
    if words.take_heading("mystery :"):
        words.example = "mystery: JH"
        words.next_column()
        return Mystery(words.cards(1)[0])
    if words.take_heading("winner :"):
        words.example = f"winner: {first}"
        return _read_ruling(words)
    if words.take("betting done"):
        words.example = "betting done"
        return BettingDone()
    words.example = f"{first} swaps 5D for KS"
    if (own := words.take_own_hand()) is not None:
        words.example = f"{first} {_EXAMPLES['holds']}"
        return _read_deed(words, own, "holds")
    seat = words.take_actor()
    if seat is None:
        words.no_player(*(msg("“{words}”", words=each) for each in ("wheelbarrow:", "mystery:")))
    if words.take("takes"):
        words.next_column()
        return _read_taking(words, seat)
    verb = words.expect(*_EXAMPLES)
    words.example = f"{written_name(header.players[seat])} {_EXAMPLES[verb]}"
    return _read_deed(words, seat, verb)


def _read_deed(words: Words, seat: Seat, verb: str) -> Entry:
    """Read the rest of a player's line, after its verb."""
    match verb:
        case "holds":
            words.after_verb()
            return Holds(seat, high_first(words.cards(HAND_SIZE)))
        case "shows":
            words.after_verb()
            return Shows(seat, high_first(words.cards(HAND_SIZE)))
        case "swaps":
            return _read_swap(words, seat)
        case "peeks":
            if words.take("at"):
                words.expect("the mystery")
            return Peek(seat, _read_mystery_card(words), bool(words.take(UNDECIDED)))
        case "punctures":
            return Puncture(seat)
        case "puts it back":
            return PutBack(seat)
        case "folds":
            return Fold(seat)
        case "has no chips left":
            return OutOfChips(seat)
        case "mucks":
            return Mucks(seat)
        case "checks" | "calls":
            return Bet(seat, verb)
    return _read_bet(words, seat, verb)


def _read_bet(words: Words, seat: Seat, verb: str) -> Bet:
    """Read the amount, if the line gives one, of a bet, a raise or going all in."""
    if not words.at_end():
        words.after_verb()
    promised = words.take("for", "with") if verb == ALL_IN else words.take("to")
    if promised:
        words.next_column()
    amount = take_amount(words)
    if promised and amount is None:
        words.wanted(msg("a number"))
    if verb == "raises" and not promised and amount is not None:
        words.fail(msg("Say what the bet is raised to."))
    if amount == 0:
        words.fail(msg("A bet must be at least 1."))
    return Bet(seat, verb, amount)


def _read_mystery_card(words: Words) -> Card | None:
    """Read the mystery card's face, if the line gives it here."""
    if words.at_end() or words.comes("then", "for", "and leaves", UNDECIDED):
        return None
    words.to_answer()
    return None if words.take("?") else words.card()


def _read_swap(words: Words, seat: Seat) -> Swap | Keep:
    """Read what follows `swaps`: `5D for KS`, or `9H for the mystery: JH`."""
    words.after_verb()
    words.take("my", "his", "her", "their")
    gives = None if words.peek() == "for" else words.card()
    if not words.take("and takes"):
        words.next_column()
        words.expect("for")
        words.next_column()
    if words.take("the mystery"):
        return _checked_swap(words, Keep(seat, gives, _read_mystery_card(words)))
    if gives is None:
        words.fail(msg("A swap for a face-up card names both cards."))
    return _checked_swap(words, Swap(seat, gives, words.card()))


def _read_taking(words: Words, seat: Seat) -> Swap | Keep:
    """Read a swap told from its other end: `takes KS for 5D`, `kept the mystery card, J♥, and left 9♥`."""
    if not words.take("the mystery"):
        taken = words.card()
        words.expect("for", "and leaves")
        return _checked_swap(words, Swap(seat, words.card(), taken))
    takes = _read_mystery_card(words)
    gives = words.card() if words.take("for", "and leaves") and not words.take("another") else None
    return _checked_swap(words, Keep(seat, gives, _read_mystery_card(words) if takes is None else takes))


def _checked_swap(words: Words, entry: Swap | Keep) -> Swap | Keep:
    """Return the swap, or refuse the line if it swaps a card for itself."""
    if entry.gives is not None and entry.gives == entry.takes:
        words.fail(msg("{card} cannot be swapped for itself.", card=code(entry.gives)))
    return entry


def _read_ruling(words: Words) -> Ruling:
    """Read the winners, and after each `then` those who come next for the side pots."""
    places = [{words.seat()}]
    while joint := words.take(", then", "then", ",", "and"):
        if joint.endswith("then"):
            places.append(set())
        places[-1].add(words.seat())
    winners, *runners_up = (tuple(sorted(place)) for place in places)
    return Ruling(winners, tuple(runners_up))


def write(entry: Entry, header: Header) -> str:
    """The entry as a line of a record."""
    match entry:
        case Barrow(cards):
            return f"wheelbarrow: {codes(cards)}"
        case Mystery(card):
            return f"mystery: {code(card)}"
        case BettingDone():
            return "betting done"
        case Ruling(winners):
            named = ((written_name(header.players[seat]) for seat in place) for place in entry.places)
            names = ", then ".join(map(", ".join, named))
            return f"winner{'s' * (len(winners) > 1)}: {names}"
        case Holds() | Swap() | Peek() | Keep() | PutBack():
            return f"{written_name(header.players[entry.seat])} {write_deed(entry)}"
        case Puncture() | Fold() | Bet() | OutOfChips() | Shows() | Mucks():
            return f"{written_name(header.players[entry.seat])} {write_deed(entry)}"
        case _:
            assert_never(entry)


def write_deed(entry: Holds | Shows | Mucks | OutOfChips | OpenMove) -> str:
    """A player's entry as a line, without their name."""
    match entry:
        case Holds(_, cards):
            return f"holds {codes(cards)}"
        case Shows(_, cards):
            return f"shows {codes(cards)}"
        case Swap(_, gives, takes):
            return f"swaps {code(gives)} for {code(takes)}"
        case Keep():
            given = "" if entry.gives is None else f"{code(entry.gives)} "
            return f"swaps {given}for the mystery{_write_mystery_card(entry.takes)}"
        case Peek(_, card, undecided):
            return f"peeks{_write_mystery_card(card)}{UNDECIDED * undecided}"
        case Puncture():
            return "punctures"
        case PutBack():
            return "puts it back"
        case Fold():
            return "folds"
        case OutOfChips():
            return "has no chips left"
        case Mucks():
            return "mucks"
        case Bet():
            return entry.verb + _write_amount(entry)
        case _:
            assert_never(entry)


def _write_mystery_card(card: Card | None) -> str:
    return "" if card is None else f": {code(card)}"


def _write_amount(bet: Bet) -> str:
    before = {"raises": " to", ALL_IN: " for"}.get(bet.verb, "")
    return "" if bet.amount is None else f"{before} {bet.amount}"


def read_move(words: Words, header: Header) -> Move:
    """Read a move of a practice hand. Any face given to the mystery card is dropped: the referee knows it."""
    entry = read(words, header)
    if not isinstance(entry, OpenMove):
        raise Illegal(msg("In practice the dealer does that for you."))
    if isinstance(entry, Peek):
        return _read_seal(words, entry.seat) if words.take("then") else Peek(entry.seat)
    return Keep(entry.seat, entry.gives) if isinstance(entry, Keep) else entry


def _read_seal(words: Words, seat: Seat) -> SealedPeek:
    """Read a sealed look's choices, `/ 3C for JH 8H / TH for KC`: each card to give, and for which."""
    gives_for: dict[Card, Card] = {}
    while words.take("/"):
        given = words.card()
        words.expect("for")
        gives_for |= dict.fromkeys(words.cards(), given)
    return SealedPeek(seat, tuple(sorted(gives_for.items())))


def write_move(move: Move, header: Header) -> str:
    """The move as a line of a record."""
    match move:
        case SealedPeek():
            return f"{write(Peek(move.seat), header)} then{_write_seal(move)}"
        case PutBack():  # In a record, a look that ends with the card put back is the peek alone.
            return write(Peek(move.seat), header)
        case Swap() | Peek() | Keep() | Puncture() | Bet() | Fold():
            return write(move, header)
        case _:
            assert_never(move)


def _write_seal(peek: SealedPeek) -> str:
    """A sealed look's choices, as `_read_seal` reads them."""
    return "".join(
        f" / {code(given)} for {codes(centre for centre, gives in peek.gives_for if gives == given)}"
        for given in sorted({gives for _, gives in peek.gives_for})
    )


def spell_out(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Return the entries as they are, since none in this game leans on an earlier one."""
    return entries


def abridge(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries
