"""A question in a record: in the notation's few words, or as it is said at the table."""

from companion.games.deck_head.entries import RELATIONS, TRAITS, Between, Compare, Question, Same, Sum, Worn
from companion.games.deck_head.rules.arithmetic import joined
from companion.games.deck_head.variants import INCLUSIVE_BETWEEN
from companion.notation import Words
from companion.record import Header, Seat
from companion.wording import any_of, msg

MAX_NESTING = 10
MAX_TERMS = 20

_OPENINGS = ("same", *RELATIONS, "between", "match")
_LINKS = ("is", "am", "are", "was", "does", "do", "has", "have")
_OWN = "my mine i i'm it it's its his her hers their theirs he she they".split()  # noqa: SIM905


def _take_lead_in(words: Words, asker: Seat) -> str:
    """Step over `is my card the` or `if hers is`. Returns any trait named here: `is my suit the`."""
    words.take(":", ",")
    words.take("'", "‘")
    words.take("if", "whether")
    words.take(*_LINKS)
    words.take("the")
    trait = words.take(*TRAITS)
    words.take("of")
    start = words.at
    own = (*_OWN, "your", "yours") if asker == words.me else _OWN
    if not (words.comes(*_OPENINGS) or words.take(*own)) and words.take_owner() != asker:
        words.at = start
    words.take("card", "card's")
    trait = trait or words.take(*TRAITS)
    words.take(*_LINKS)
    if words.take("worth"):
        trait = trait or "value"
    if not words.comes(*_OPENINGS):
        words.take("of", "in", "wearing", "fall", "lie", "somewhere")
    words.take("the", "a")
    words.take("card")
    return trait


def at_question(words: Words, asker: Seat) -> bool:
    """Whether a question comes next in the line. It reads nothing."""
    start = words.at
    _take_lead_in(words, asker)
    found, words.at = words.comes(*_OPENINGS), start
    return found


def read_question(words: Words, header: Header, asker: Seat) -> Question:
    """Read a question, without its answer. `equal to` one player's card is read as `same value as`."""
    trait = "" if words.comes(*_OPENINGS) else _take_lead_in(words, asker)
    # Only values are higher, lower or between.
    openings = _OPENINGS if trait in ("", "value") else ("same", "match")
    opening = words.take(*openings)
    if opening == "same":
        trait = trait or words.expect(*TRAITS)
        words.expect("as")
        return _same(words, trait)
    if opening == "match":
        # In `does my card match Bob’s suit`, the trait comes after the player.
        return _same(words, trait or _trait_ahead(words))
    if opening == "between":
        one = _card_of(words)
        words.expect("and")
        return Between(tuple(sorted((one, _card_of(words)))), INCLUSIVE_BETWEEN in header.options)
    if not opening:
        offered = any_of(msg("“{words}”", words=each) for each in openings if each != "match")
        words.wanted(
            msg("a question that compares cards ({words}), or any other in double quotes", words=offered)
        )
    total = _SumReader(words).sum(0)
    if opening == "equal to" and isinstance(total, Worn):
        return Same("value", (total.seat,))
    return Compare(opening, total)


def _trait_ahead(words: Words) -> str:
    """The one trait that the rest of the line names. It reads nothing, and refuses none or several."""
    named = [trait for trait in TRAITS if trait in words.keys[words.at :]]
    if len(named) != 1:
        words.fail(msg("Say what is to match: the colour, the suit or the value."))
    return named[0]


def _card_of(words: Words, trait: str = "value") -> Seat:
    """Read whose card is meant: `Bob`, `Bob’s`, `Bob’s card`, `yours`."""
    if not words.at_name():
        words.take("that of", f"the {trait} of")
    seat = words.take_owner()
    if seat is None:
        words.no_player()
    words.take("card", "cards", "card's")
    words.take(trait, f"{trait}s", f"in {trait}", "is")
    return seat


def _take_joiner(words: Words, *joiners: str) -> str:
    """Take one of these joining words, if it comes next. A dash or comma before the answer is not one."""
    start = words.at
    joiner = words.take(*joiners)
    after = words.at
    if joiner in (",", "-") and (
        words.peek() in ("-", ">") or (words.take("yes", "no", "?") and words.at_end())
    ):
        words.at = start
        return ""
    words.at = after
    return joiner


def _same(words: Words, trait: str) -> Same:
    """Read the players after `same colour`, `same suit` or `same value`, joined by "and" or by "or"."""
    promised = {"both": "and", "either": "or"}.get("" if words.at_name() else words.take("both", "either"))
    seats, joiners = [_card_of(words, trait)], {promised} if promised else set()
    while joiner := _take_joiner(words, ", and", ", or", "and", "or", ","):
        joiners.add(joiner.removeprefix(", "))
        seats.append(_card_of(words, trait))
    if joiners and len(joiners - {","}) != 1:
        words.fail(msg("Join the players with either “{one}” or “{other}”.", one="and", other="or"))
    return Same(trait, tuple(sorted(seats)), "or" not in joiners or len(seats) == 1)


class _SumReader:
    """Reads a sum as products joined by + or −, and a product as terms joined by × or ÷."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.terms = 0

    def sum(self, depth: int) -> Sum:
        words = self.words
        listed = "" if words.at_name() else words.take("the sum of", "the total of", "the product of")
        if listed or (depth == 0 and self._ends_combined()):
            sign = "*" if listed == "the product of" else "+"
            total = self.product(depth)
            while _take_joiner(words, ", and", "and", ",", sign):
                total = joined(sign, total, self.product(depth))
            words.take("combined")
        else:
            total = self.product(depth)
        while sign := _take_joiner(words, "+", "-"):
            total = joined(sign, total, self.product(depth))
        return total

    def _ends_combined(self) -> bool:
        """Whether the cards are listed and then added, as in `Bob’s and Cy’s combined`. It reads nothing."""
        words, start = self.words, self.words.at
        while words.take_owner() is not None or words.take("and", ",", "card", "cards", "+"):
            pass
        found, words.at = words.comes("combined"), start
        return found

    def product(self, depth: int) -> Sum:
        total = self.term(depth)
        while sign := self.words.take("*", "/"):
            total = joined(sign, total, self.term(depth))
        return total

    def term(self, depth: int) -> Sum:
        """Read one operand: a number, a player's card, or a sum in brackets."""
        words = self.words
        if words.take("("):
            if depth == MAX_NESTING:
                words.fail(msg("Brackets can be nested at most {most} deep.", most=MAX_NESTING))
            total = self.sum(depth + 1)
            words.expect(")")
            return total
        self.terms += 1
        if self.terms > MAX_TERMS:
            words.fail(msg("A sum can have at most {most} terms.", most=MAX_TERMS))
        # A player called 7 is written in quotes, so bare digits are always a number.
        number = words.take_number() if words.peek().isdecimal() or not words.at_name() else None
        return Worn(_card_of(words)) if number is None else number
