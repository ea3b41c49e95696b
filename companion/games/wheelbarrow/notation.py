"""Entries as lines of a record, and as sentences."""

from collections.abc import Iterable, Sequence

from companion.cards import Card, code, codes, label, labels
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mystery,
    Peek,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
    high_first,
)
from companion.record import Header, Seat
from companion.words import Words, written_name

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
}


def read(words: Words, header: Header) -> Entry:
    first = written_name(header.players[0])
    if words.take("wheelbarrow :"):
        words.example = "wheelbarrow: KS KD 8H 4C 2S"
        return Barrow(high_first(words.cards(CORNERS)))
    if words.take("mystery :"):
        words.example = "mystery: JH"
        return Mystery(words.cards(1)[0])
    if words.take("winner :", "winners :"):
        words.example = f"winner: {first}"
        return _read_ruling(words)
    if words.take("betting done"):
        words.example = "betting done"
        return BettingDone()
    words.example = f"{first} swaps 5D for KS"
    seat = words.take_seat()
    if seat is None:
        words.wanted(f"a player ({', '.join(header.players)}), “wheelbarrow:” or “mystery:”")
    verb = words.expect(*_EXAMPLES)
    words.example = f"{written_name(header.players[seat])} {_EXAMPLES[verb]}"
    return _read_deed(words, seat, verb)


def _read_deed(words: Words, seat: Seat, verb: str) -> Entry:
    match verb:
        case "holds":
            return Holds(seat, high_first(words.cards(HAND_SIZE)))
        case "shows":
            return Shows(seat, high_first(words.cards(HAND_SIZE)))
        case "swaps":
            return _read_swap(words, seat)
        case "peeks":
            return Peek(seat, _read_sight(words))
        case "punctures":
            return Puncture(seat)
        case "puts it back":
            return PutBack(seat)
        case "folds":
            return Fold(seat)
        case "checks" | "calls":
            return Bet(seat, verb)
    if verb == "raises" and words.peek().isdecimal():
        words.fail("Say what the bet is raised to.")
    amount = words.number() if words.take("to") else words.take_number()
    if amount == 0:
        words.fail("A bet must be at least 1.")
    return Bet(seat, verb, amount)


def _read_sight(words: Words) -> Card | None:
    return words.card() if words.take(":") and not words.take("?") else None


def _read_swap(words: Words, seat: Seat) -> Swap | Keep:
    gives = None if words.peek() == "for" else words.card()
    words.expect("for")
    entry: Swap | Keep
    if words.take("the mystery card", "the mystery", "mystery"):
        entry = Keep(seat, gives, _read_sight(words))
    elif gives is None:
        words.fail("A swap for a face-up card names both cards.")
    else:
        entry = Swap(seat, gives, words.card())
    if gives is not None and gives == entry.takes:
        words.fail(f"{code(gives)} cannot be swapped for itself.")
    return entry


def _read_ruling(words: Words) -> Ruling:
    winners = {words.seat()}
    while words.take(",", "and"):
        winners.add(words.seat())
    return Ruling(tuple(sorted(winners)))


def write(entry: Entry, header: Header) -> str:
    match entry:
        case Barrow(cards):
            return f"wheelbarrow: {codes(cards)}"
        case Mystery(card):
            return f"mystery: {code(card)}"
        case BettingDone():
            return "betting done"
        case Ruling(winners):
            names = ", ".join(written_name(header.players[seat]) for seat in winners)
            return f"winner{'s' * (len(winners) > 1)}: {names}"
    return f"{written_name(header.players[entry.seat])} {write_deed(entry)}"


def write_deed(entry: Holds | Shows | Swap | Keep | Peek | Puncture | PutBack | Fold | Bet) -> str:
    match entry:
        case Holds(_, cards):
            return f"holds {codes(cards)}"
        case Shows(_, cards):
            return f"shows {codes(cards)}"
        case Swap(_, gives, takes):
            return f"swaps {code(gives)} for {code(takes)}"
        case Keep():
            given = "" if entry.gives is None else f"{code(entry.gives)} "
            return f"swaps {given}for the mystery{_write_sight(entry.takes)}"
        case Peek(_, card):
            return f"peeks{_write_sight(card)}"
        case Puncture():
            return "punctures"
        case PutBack():
            return "puts it back"
        case Fold():
            return "folds"
    return entry.verb + _write_amount(entry)


def _write_sight(card: Card | None) -> str:
    return "" if card is None else f": {code(card)}"


def _write_amount(bet: Bet) -> str:
    return "" if bet.amount is None else f"{' to' * (bet.verb == 'raises')} {bet.amount}"


def spell_out(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries


def abridge(entries: Sequence[Entry]) -> Sequence[Entry]:
    return entries


def subject(seat: Seat, header: Header) -> str:
    return "You" if seat == header.me else header.players[seat]


def mention(seat: Seat, header: Header) -> str:
    return "you" if seat == header.me else header.players[seat]


def whose(seat: Seat, header: Header) -> str:
    return "your" if seat == header.me else f"{header.players[seat]}’s"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *early, last = items
    return f"{', '.join(early)} {joint} {last}" if early else last


def tell(entry: Entry, header: Header) -> str:
    match entry:
        case Barrow(cards):
            return f"The wheelbarrow was dealt: {labels(cards)}."
        case Mystery(card):
            return f"The mystery card is {label(card)}."
        case BettingDone():
            return "The betting round ended."
        case Ruling(winners):
            return f"The host gave the pot to {listed(mention(seat, header) for seat in winners)}."
    return f"{subject(entry.seat, header)} {_tell_deed(entry, entry.seat == header.me)}."


def _tell_deed(
    entry: Holds | Shows | Swap | Keep | Peek | Puncture | PutBack | Fold | Bet, mine: bool
) -> str:
    match entry:
        case Holds(_, cards):
            return f"{'were' if mine else 'was'} dealt {labels(cards)}"
        case Shows(_, cards):
            return f"showed {labels(cards)}"
        case Swap(_, gives, takes):
            return f"gave {label(gives)} and took {label(takes)}"
        case Keep():
            taken = "" if entry.takes is None else f", {label(entry.takes)},"
            left = "another" if entry.gives is None else label(entry.gives)
            return f"kept the mystery card{taken} and left {left}"
        case Peek(_, card):
            return "looked at the mystery card" + ("" if card is None else f": {label(card)}")
        case Puncture():
            return "punctured"
        case PutBack():
            return "put the mystery card back"
        case Fold():
            return "folded"
    done = {"checks": "checked", "bets": "bet", "calls": "called", "raises": "raised"}[entry.verb]
    return done + _write_amount(entry)
