"""The single statements that reasons are made of, each with its own subject and verb."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from companion.cards import PIPS, RANK_LABELS, SETS, Card, Group, cards_in, label, labels, rank_of, suit_of
from companion.deduction.arguments import Bound, Placed
from companion.deduction.cases import SUPPOSED
from companion.deduction.constraints import Constraint
from companion.games.knowledge import FACE_UP, Clue
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import Ask, AskAll, Knows, Seek, View
from companion.games.mystery_hand.variants import two_sided
from companion.games.number_words import in_words
from companion.wording import Message, Player, Series, Text, all_of, any_of, counted, msg, msg_for, spaced
from companion.wording.messages import OR, Value

_MOST_NAMED = 8
"""Longer lists of cards are counted instead."""
_OUTRIGHT = (constraints.SEEN, constraints.STATED, SUPPOSED)
"""Kinds of constraint that need no word on how they are known."""


class Clause(NamedTuple):
    """One statement of a reason."""

    text: Message | Series
    in_parts: bool = False
    """Whether it has a pause of its own."""

    @property
    def joins_well(self) -> bool:
        """Whether it would still be clear in a list of clauses."""
        return not self.in_parts and not _has_list(self.text)


def _has_list(value: Value) -> bool:
    """Say whether a text has a list that would blur where a clause ends. `A or B` does not."""
    if isinstance(value, Message):
        return any(_has_list(each) for _, each in value.arguments)
    if isinstance(value, Series) and value.before_last:
        return len(value.items) > (2 if value.before_last == OR else 1)
    return False


def sentence(clauses: Sequence[Clause]) -> Text:
    """Join clauses into a sentence, or into several if they have lists or pauses of their own."""
    if len(clauses) > 1 and not all(clause.joins_well for clause in clauses):
        return spaced(*(sentence([clause]) for clause in clauses))
    joined = Series(
        tuple(clause.text for clause in clauses),
        msg_for("between clauses", "{first}, {second}"),
        msg_for("before the last clause", "{first}, and {second}"),
    )
    return msg_for("clauses as a sentence", "{Clauses}.", clauses=joined)


def _plain_labels(mask: int) -> list[Text]:
    """List the labels of a mask's cards, without the jokers."""
    return [label(card) for card in cards_in(mask & ~constraints.BOTH_JOKERS)]


def every_card(mask: int) -> Text:
    """Name cards with "and" between, or count them if they are many."""
    if mask.bit_count() > _MOST_NAMED:
        return msg("{number} known cards", number=mask.bit_count())
    jokers = ([], [msg("a joker")], [msg("the jokers")])[(mask & constraints.BOTH_JOKERS).bit_count()]
    return all_of((*_plain_labels(mask), *jokers))


def _any_card(mask: int) -> Text:
    """Name cards with "or" between, or count them if they are many."""
    if mask.bit_count() > _MOST_NAMED:
        return msg("any of {number} known cards", number=mask.bit_count())
    return any_of((*_plain_labels(mask), *[msg("a joker")] * bool(mask & constraints.BOTH_JOKERS)))


def _runs_then_sets(group: Group) -> tuple[bool, str, str]:
    """Give a group's place in a fixed order, which is the same in every language."""
    return group in SETS, RANK_LABELS[rank_of(group.cards[0])], PIPS[suit_of(group.cards[0])]


class Clauses:
    """Words the clauses of a reason, as said to the seat whose view it is."""

    def __init__(self, view: View) -> None:
        self.header = view.header
        self.entries = {line.number: line.entry for line in view.lines}

    def _is_hand(self, pile: int) -> bool:
        return pile in self.header.seats

    def _owner(self, pile: int) -> Player:
        """Name the player who set this pile aside."""
        return self.header.player(pile - constraints.aside_pile(0))

    def holder(self, pile: int) -> Text:
        """Name a pile as the subject of a clause."""
        if self._is_hand(pile):
            return self.header.player(pile)
        if two_sided(self.header):
            return msg_for("what holds cards", "{who:your|{who}’s} mystery hand", who=self._owner(pile))
        if pile == constraints.target(self.header):
            return msg_for("what holds cards", "the mystery hand")
        return msg_for("what holds cards", "the face-up pile")

    def holders(self, piles: Iterable[int]) -> Series:
        return all_of(map(self.holder, piles))

    def place(self, pile: int) -> Message:
        """Name a pile as where a card is: `in Bob’s hand`."""
        if self._is_hand(pile):
            return msg_for("where a card is", "in {who:your|{who}’s} hand", who=self.header.player(pile))
        if two_sided(self.header):
            return msg_for("where a card is", "in {who:your|{who}’s} mystery hand", who=self._owner(pile))
        if pile == constraints.target(self.header):
            return msg_for("where a card is", "in the mystery hand")
        return FACE_UP.label

    def has(self, pile: int, cards: int) -> Clause:
        """Say that a pile has all these cards."""
        if self._is_hand(pile):
            return Clause(
                msg("{who:you hold|{who} holds} {cards}", who=self.holder(pile), cards=every_card(cards))
            )
        said = counted("{cards} is {place}", "{cards} are {place}", cards.bit_count())
        return Clause(said.given(cards=every_card(cards), place=self.place(pile)))

    def clue(self, pile: int, clue: Clue) -> Clause:
        """Say that a clue holds of a pile."""
        said = counted("{cards} is {place}", "{cards} are {place}", clue.least)
        return Clause(said.given(cards=clue.label, place=self.place(pile)))

    def lacks(self, piles: Sequence[int], cards: int) -> Clause:
        """Say that these piles have none of these cards."""
        if all(map(self._is_hand, piles)):
            said = counted(
                "{who:you do|{who} does} not hold {cards}", "{who} do not hold {cards}", len(piles)
            )
            return Clause(said.given(who=self.holders(piles), cards=_any_card(cards)))
        places = any_of(
            msg_for("where a card is", "with {who}", who=self.holder(pile))
            if self._is_hand(pile)
            else self.place(pile)
            for pile in piles
        )
        said = counted("{cards} is not {places}", "{cards} are not {places}", cards.bit_count())
        return Clause(said.given(cards=every_card(cards), places=places))

    def _group(self, constraint: Constraint) -> Group:
        """Give the group that was asked for in the request that a constraint comes from."""
        entry = self.entries[constraint.line]
        assert isinstance(entry, Ask | AskAll)
        return entry.group

    def _requested(self, constraint: Constraint) -> Text:
        """Name the cards that a constraint's line was about, as a group if they were one."""
        if constraint.kind == SUPPOSED:
            return every_card(constraint.cards)
        entry = self.entries[constraint.line]
        if isinstance(entry, Knows):
            return entry.group.label if entry.group else labels(entry.cards)
        return every_card(constraint.cards) if isinstance(entry, Seek) else self._group(constraint).label

    def _size(self, bound: Bound) -> Message:
        """Say how many cards a pile has."""
        return counted(
            "{who:you hold|{who} holds} {number} card",
            "{who:you hold|{who} holds} {number} cards",
            bound.most,
            who=self.holder(bound.pile),
            number=in_words(bound.most),
        )

    def _counting(self, bound: Bound, number: int, said: Message, in_parts: bool = False) -> Clause:
        """Fill in a clause about a bound, naming its cards as a group if they were asked for as one."""
        constraint = bound.source
        cards = self._requested(constraint) if isinstance(constraint, Constraint) else every_card(bound.cards)
        return Clause(said.given(who=self.holder(bound.pile), number=in_words(number), cards=cards), in_parts)

    def at_least(self, bound: Bound) -> Clause:
        """Say a bound's lower limit, in words that show how it is known."""
        constraint, clause = bound.source, partial(self._counting, bound, bound.least)
        if constraint is None:
            return Clause(self._size(bound))
        if not isinstance(constraint, Constraint) or constraint.kind == constraints.STATED:
            return clause(msg("{who:you hold|{who} holds} at least {number} of {cards}"))
        if constraint.kind == constraints.COUNT:
            return clause(msg("{who} showed {number} of {cards}"))
        if constraint.kind == constraints.BACKS:
            return clause(msg("{who} showed {number} for {cards}, counting any jokers"), in_parts=True)
        return Clause(msg("{who:you hold|{who} holds} a joker", who=self.holder(bound.pile)))

    def at_most(self, bound: Bound) -> Clause:
        """Say a bound's upper limit, in words that show how it is known."""
        constraint, clause = bound.source, partial(self._counting, bound, bound.most)
        if constraint is None:
            return Clause(self._size(bound))
        if not isinstance(constraint, Constraint) or constraint.kind in (constraints.STATED, SUPPOSED):
            return clause(msg("{who:you hold|{who} holds} at most {number} of {cards}"))
        if constraint.kind == constraints.COUNT:
            return clause(msg("{who} showed only {number} of {cards}"))
        if constraint.kind == constraints.BACKS:
            return clause(msg("{who} showed only {number} for {cards}"))
        if constraint.kind == constraints.LEGAL:
            return clause(msg("{who} asked for {cards}, and so cannot hold all four"), in_parts=True)
        who = self.holder(bound.pile)
        if constraint.kind == constraints.WRONG:
            said = msg("{cards} was a wrong declaration, so {pile} holds at most three of them")
            return Clause(said.given(cards=labels(cards_in(constraint.cards)), pile=who), in_parts=True)
        return Clause(msg("{who:you hold|{who} holds} only one joker", who=who))

    def _denial(self, constraint: Constraint, piles: Sequence[int], cards: int) -> Clause:
        """Say why an entry, by itself, keeps cards out of some piles."""
        entry, who = self.entries.get(constraint.line), self.holders(piles)
        if constraint.kind == constraints.RULE:
            return Clause(msg("the mystery hand never holds a joker"))
        if constraint.kind == constraints.LEGAL:
            said = msg("{who} asked for {card}, and so cannot hold it", who=who, card=every_card(cards))
            return Clause(said, in_parts=True)
        if constraint.kind != constraints.UNSHOWN:
            return self.lacks(piles, cards)
        if not isinstance(entry, Seek):
            said = msg("{who} did not show {cards} when asked for {group}")
            return Clause(said.given(who=who, cards=_any_card(cards), group=self._requested(constraint)))
        if len(piles) == 1:
            return Clause(
                msg("{who} did not show {card} when it was asked for", who=who, card=label(entry.card))
            )
        if entry.out:
            return Clause(
                msg("nobody still in the game showed {card} when it was asked for", card=label(entry.card))
            )
        return Clause(msg("nobody showed {card} when it was asked for", card=label(entry.card)))

    def _showed_none(self, groups_by_pile: dict[int, set[Group]]) -> list[Clause]:
        """Say who showed none of which groups, with players who answered alike in one clause."""
        alike: dict[tuple[Group, ...], list[int]] = {}
        for pile, groups in groups_by_pile.items():
            alike.setdefault(tuple(sorted(groups, key=_runs_then_sets)), []).append(pile)
        return [
            Clause(
                counted(
                    "{who} showed none of {groups}",
                    "{who} showed none of {groups}",
                    len(piles),
                    who=self.holders(piles),
                    groups=any_of(group.label for group in groups),
                )
            )
            for groups, piles in alike.items()
        ]

    def _denials(self, outside: dict[tuple[Constraint | None, int], int]) -> list[Clause]:
        """Say why cards are out of piles, given the cards by constraint and pile."""
        blanks: dict[int, set[Group]] = {}
        alike: dict[tuple[object, ...], tuple[Constraint | None, list[int], int]] = {}
        for (constraint, pile), cards in sorted(outside.items(), key=lambda item: item[0][1]):
            if constraint and constraint.kind == constraints.COUNT:
                blanks.setdefault(pile, set()).add(self._group(constraint))
            else:
                kind = (constraint.line, constraint.kind) if constraint else (cards,)
                _, piles, others = alike.get(kind, (constraint, [], 0))
                alike[kind] = (constraint, [*piles, pile], cards | others)
        return self._showed_none(blanks) + [
            self._denial(constraint, piles, cards) if constraint else self.lacks(piles, cards)
            for constraint, piles, cards in alike.values()
        ]

    def given(self, given: Iterable[Placed]) -> list[Clause]:
        """Say where cards are already known to be, or not to be, in as few clauses as will do."""
        inside: dict[int, int] = {}
        outside: dict[tuple[Constraint | None, int], int] = {}
        for pile, card, is_in, source in given:
            if is_in:
                inside[pile] = inside.get(pile, 0) | 1 << card
            else:
                key = (
                    source if isinstance(source, Constraint) and source.kind not in _OUTRIGHT else None,
                    pile,
                )
                outside[key] = outside.get(key, 0) | 1 << card
        return [self.has(pile, cards) for pile, cards in sorted(inside.items())] + self._denials(outside)

    def supposing(self, constraint: Constraint) -> Clause:
        """Say what a case supposes of one card, or of the jokers."""
        if constraint.least:
            return self.has(constraint.pile, constraint.cards & -constraint.cards)
        return self.lacks([constraint.pile], constraint.cards)

    def claim(self, pile: int, card: Card, inside: bool) -> Text:
        """Make the sentence that a reason sets out to prove."""
        return sentence([self.has(pile, 1 << card) if inside else self.lacks([pile], 1 << card)])
