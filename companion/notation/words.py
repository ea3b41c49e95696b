"""The things that a line names: players, numbers, cards and groups."""

from typing import NoReturn

from companion.cards import GROUPS, JOKER, Card, Group, code, mask_of
from companion.errors import NoWriter
from companion.notation import card_forms
from companion.notation.cursor import Cursor
from companion.notation.names import seats_by_initial, spellings, written_name
from companion.notation.tokens import CARD_KEYS
from companion.wording import Text, any_of, counted, msg, separated

_ME = ("i", "me", "you", "myself")
_MINE = ("my", "mine", "your", "yours")
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: number for number, word in enumerate(_UNITS.split())},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), 2)},
}
_BEFORE_ANSWER = ("- >", "= >", "- -", "-", ",", ";", "=", "→", ". . .", "…", ".")
_GROUPS_BY_MASK = {group.mask: group for group in GROUPS}


class Words(Cursor):
    """A cursor that reads players, numbers, cards and groups from one line.

    A `take_…` method gives None, and stays put, if the thing is not next. One named for the thing alone, such
    as `seat`, refuses the line instead.
    """

    def _could_be(self, key: str) -> set[int | None]:
        """Find whom an initial or a pronoun could mean. None is a writer whom the record does not name."""
        seats: set[int | None] = {*seats_by_initial(self.players).get(key, ())}
        return seats | {self.me} if key in _ME or key in _MINE else seats

    def _take_stand_in(self, key: str) -> int | None:
        """Step over an initial or a pronoun, if it can mean only one player, and give their seat."""
        seats = self._could_be(key)
        seat = seats.pop() if len(seats) == 1 else None
        if seat is not None:
            self.at += 1
            if self.peek() == "." and self.peek(1):
                self.at += 1
        return seat

    def take_seat(self) -> int | None:
        """Take a player: by name, which always comes first; by initial; or as `I`, `me` or `you`."""
        seat = self._take_name(spellings(self.players))
        return self._take_stand_in(self.peek()) if seat is None and self.peek() not in _MINE else seat

    def seat(self) -> int:
        """Take a player, or else refuse the line."""
        seat = self.take_seat()
        return self.no_player() if seat is None else seat

    def take_owner(self) -> int | None:
        """Take a player as `take_seat` does, or as in `Bob’s`, `mine` and `your`."""
        seat = self._take_name(spellings(self.players, True))
        if seat is None:
            seat = self._take_stand_in(self.peek().removesuffix("'s"))
        if seat is not None:
            self.take("' s", "'")
        return seat

    def take_own_hand(self) -> int | None:
        """Take an opening such as `My hand:` or `My cards are`, and give the writer's seat.

        Another player's hand is not taken, since it might be either held in secret or shown to all.
        """
        start = self.at
        seat = None if self.at_name() else self.take_owner()
        if seat is not None and seat == self.me and self.take("hand", "cards"):
            self.take("is", "are", "was", "were", "-", "=")
            return seat
        self.at = start
        return None

    def could_be_player(self) -> bool:
        """Say whether a name, an initial or a pronoun comes next, even one that several players share."""
        return self.at_name() or bool(self._could_be(self.peek()))

    def take_actor(self) -> int | None:
        """Take who a line is about: the player who opens it, or `me` for an order such as `Ask Bob…`."""
        seat = self._take_opener()
        if seat is not None:
            self.next_column()
        return seat

    def _take_opener(self) -> int | None:
        if self.peek() not in self.synonyms.orders:
            return self.take_seat()
        start = self.at
        seat = self.take_seat()
        verb = self.peek(self.peek() in (",", ";"))
        if seat is not None and (self.at > start + 1 or verb in self.synonyms.verb_openings):
            return seat
        self.at = start
        return self._no_writer() if self.me is None else self.me

    def actor(self) -> int:
        """Take who a line is about, or else refuse the line."""
        seat = self.take_actor()
        return self.no_player() if seat is None else seat

    def take_seat_and_digit(self) -> tuple[int, int] | None:
        """Take an initial and a count that are run together: `B2`."""
        key = self.peek()
        if (
            len(key) < 2
            or key[-1] not in "0123456789"
            or key in spellings(self.players)
            or self._could_be(key)
        ):
            return None
        seat = self._take_stand_in(key[:-1])
        return None if seat is None else (seat, int(key[-1]))

    def _no_writer(self) -> NoReturn:
        """Refuse a line that speaks of "me" in a record that does not say who that is."""
        self.example = f"me: {written_name(self.players[0])}"
        cause = msg("The record does not say who you are. Name the player, or add a line to the header.")
        self.fail(cause, NoWriter)

    def no_player(self, *or_else: Text) -> NoReturn:
        """Refuse the line, saying why what comes next is no player."""
        seats = self._could_be(self.peek().removesuffix("'s"))
        if None in seats:
            self._no_writer()
        if len(seats) > 1:
            names = any_of(name for seat, name in enumerate(self.players) if seat in seats)
            typed = self.typed(self.at, self.at + 1)
            self.fail(msg("“{typed}” could be {names}. Write the name.", typed=typed, names=names))
        self.wanted(any_of((msg("a player ({names})", names=separated(self.players)), *or_else)))

    def take_number(self) -> int | None:
        """Take a whole number, in digits or in words."""
        key = self.peek()
        if not (key.isascii() and key.isdecimal()):
            return self._take_number_in_words()
        if len(key) > 9:
            self.fail(msg("A number can have at most nine digits."))
        self.at += 1
        return int(key)

    def _take_below_hundred(self) -> int | None:
        """Take a number in words, from `zero` to `ninety-nine`."""
        number = _NUMBERS.get(self.peek())
        if number is not None:
            self.at += 1
            hyphen = self.peek() == "-"
            if number >= 20 and 0 < (units := _NUMBERS.get(self.peek(hyphen), 0)) < 10:
                self.at += 1 + hyphen
                return number + units
        return number

    def _take_number_in_words(self) -> int | None:
        number = 1 if self.peek(1) == "thousand" and self.take("a") else self._take_below_thousand()
        if number and self.take("thousand"):
            if self.peek(1) in _NUMBERS:
                self.take("and")
            return 1000 * number + (self._take_below_thousand() or 0)
        return number

    def _take_below_thousand(self) -> int | None:
        number = 1 if self.peek(1) == "hundred" and self.take("a") else self._take_below_hundred()
        if number and self.take("hundred"):
            if self.peek(1) in _NUMBERS:
                self.take("and")
            return 100 * number + (self._take_below_hundred() or 0)
        return number

    def number(self) -> int:
        number = self.take_number()
        return self.wanted(msg("a number")) if number is None else number

    def to_answer(self) -> None:
        """Step over the colon before an answer, or over whatever stands for it, if anything does."""
        if self.peek() == ":":
            self.at += 1
            return
        if self.peek() == "?":
            spaced = self.text[self.tokens[self.at].start - 1].isspace()
            self.at += 1
            if spaced and self.at_end():
                self.at -= 1  # By itself it is the answer: one that was missed.
        self.take("'")  # It closes a question in single quotes.
        self.take(":", *_BEFORE_ANSWER)

    def at_card(self) -> bool:
        """Say whether a card comes next, without moving on."""
        return self.peek() in CARD_KEYS or card_forms.at_cards(self)

    def _no_card(self) -> NoReturn:
        self.wanted(msg("a card, such as 7H or 10♦"))

    def _check(self, cards: list[Card], jokers: bool) -> None:
        """Refuse a card that is there twice, a third joker, or any joker unless `jokers` allows them."""
        if JOKER in cards and not jokers:
            self.fail(msg("A joker cannot be here."))
        if cards.count(JOKER) > 2:
            self.fail(msg("There are only two jokers."))
        for card in cards:
            if card != JOKER and cards.count(card) > 1:
                self.fail(msg("{card} is here twice.", card=code(card)))

    def take_card(self) -> Card | None:
        return card_forms.take_card(self)

    def card(self, jokers: bool = False) -> Card:
        """Take one card, or else refuse the line."""
        card = self.take_card()
        if card is None:
            self._no_card()
        self._check([card], jokers)
        return card

    def cards(self, count: int | None = None, jokers: bool = False) -> tuple[Card, ...]:
        """Take one or more different cards, in the order typed: just `count` of them, if that is given."""
        cards = card_forms.take_cards(self) or self._no_card()
        self._check(cards, jokers)
        if count is not None and len(cards) != count:
            if len(cards) < count and self.peek()[:1].isalnum():
                self._no_card()
            self.fail(
                counted(
                    "This needs {count} card, not {given}.",
                    "This needs {count} cards, not {given}.",
                    count,
                    given=len(cards),
                )
            )
        return tuple(cards)

    def take_group(self) -> Group | None:
        """Take a set or a run, but not a mere list of cards."""
        return card_forms.take_group(self)

    def group_before_answer(self) -> Group:
        """Take a group as `group` does. With no colon to end it, a list of its cards ends at the fourth."""
        start = self.at
        if ":" not in self.keys[start:]:
            if found := _GROUPS_BY_MASK.get(mask_of(card_forms.take_four(self))):
                return found
            self.at = start
        return self.group()

    def group(self) -> Group:
        """Take a set or a run, even as a list of its four cards, or else refuse the line."""
        start = self.at
        found = self.take_group() or _GROUPS_BY_MASK.get(mask_of(card_forms.take_cards(self)))
        if found is None:
            self.at = start
            self.wanted(msg("a group, such as 4D-7D or set 5"))
        return found
