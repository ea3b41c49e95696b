"""Reads and writes facts, such as `Bob lacks 5S`, in a record's words or in the app's own sentences."""

from companion.cards import DECK, JOKERS, codes
from companion.errors import NoWriter, Unreadable
from companion.games.mystery_hand.entries import (
    Cards,
    Extent,
    Knows,
)
from companion.games.mystery_hand.variants import (
    hand_size,
    has_jokers,
)
from companion.notation import Words, written_name
from companion.notation.card_forms import PLURAL_SUITS
from companion.record import Header, Seat
from companion.wording import msg

_RULINGS: dict[str, Extent] = {
    "ruled out": "none",
    "ruled in": "all",
    "not in the mystery hand": "none",
    "in the mystery hand": "all",
}
_HAS = ("has", "have")
_LACKS = ("lacks", "lack")
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six")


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
    """Take the number in `2 of`. In `two of hearts` it is a card's rank, unless a run follows."""
    if words.peek(1) != "of":
        return None
    if words.peek(2) in PLURAL_SUITS:
        start, words.at = words.at, words.at + 2
        run, words.at = words.take_group(), start
        if run is None:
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
    """Take `Bob has`, `Bob lacks`, or a ruling such as `ruled in`. Give the holder, if any, and the verb."""
    start = words.at
    if verb := words.take(*_RULINGS):
        return None, verb
    if (holder := words.take_seat()) is not None:
        words.next_column()
        if verb := words.take(*_HAS, *_LACKS):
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
        cause = msg("A fact is one player’s own. Add a “{key}:” line, or say who knows it.", key="me")
        words.fail(cause, NoWriter)
    holder, verb = opening
    words.example = f"{verb}: 2S 3S" if holder is None else f"{second} has 2 of 4D-7D"
    words.after_verb()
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
