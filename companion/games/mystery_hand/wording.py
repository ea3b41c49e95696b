"""Steps of counting, in the words that a player would use."""

from collections.abc import Iterable, Sequence

from companion.cards import JOKER, Card, cards_in, label, labels, mask_of
from companion.deduction.arguments import Argument, Bound, Kind, Placed
from companion.deduction.facts import Fact
from companion.deduction.reasons import Link
from companion.games.knowledge import Point
from companion.games.mystery_hand import facts
from companion.games.mystery_hand.entries import Ask, AskAll, Seek, View
from companion.games.mystery_hand.telling import listed, who, whose
from companion.games.mystery_hand.variants import two_sided

_MOST_NAMED = 8
"""Longer lists of cards are counted instead."""
_NUMBERS = ("none", "one", "two", "three", "four", "five", "six")


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _cards(mask: int, joint: str = "and") -> str:
    cards = cards_in(mask)
    if len(cards) > _MOST_NAMED:
        return f"{'any of ' * (joint == 'or')}{len(cards)} known cards"
    jokers = sum(card >= JOKER for card in cards)
    names = [label(card) for card in cards if card < JOKER]
    return listed(names + [[], ["a joker"], ["a joker" if joint == "or" else "the jokers"]][jokers], joint)


def _is(mask: int) -> str:
    return "is" if mask.bit_count() == 1 else "are"


class Wording:
    def __init__(self, view: View) -> None:
        self.header = view.header
        self.entries = {line.number: line.entry for line in view.lines}

    def sentence(self, clauses: Sequence[str]) -> str:
        """Or several, where the clauses have lists of their own."""
        if len(clauses) > 1 and any("," in clause or " and " in clause for clause in clauses):
            return " ".join(self.sentence([clause]) for clause in clauses)
        text = ", ".join([*clauses[:-1], "and " * (len(clauses) > 1) + clauses[-1]])
        names = tuple(name + after for name in self.header.players for after in " ,’")
        return (text if text.startswith(names) else text[0].upper() + text[1:]) + "."

    def _is_hand(self, pile: int) -> bool:
        return pile in self.header.seats

    def _name(self, pile: int) -> str:
        if self._is_hand(pile):
            return who(self.header, pile)
        if two_sided(self.header):
            return f"{whose(self.header, pile - facts.aside_pile(0))} mystery hand"
        return "the mystery hand" if pile == facts.target(self.header) else "the face-up pile"

    def where(self, pile: int) -> str:
        if self._is_hand(pile):
            return f"in {whose(self.header, pile)} hand"
        return "face up" if pile == facts.face_up_pile(self.header) else f"in {self._name(pile)}"

    def _holds(self, pile: int) -> str:
        return f"{self._name(pile)} {'hold' if pile == self.header.me else 'holds'}"

    def has(self, pile: int, cards: int) -> str:
        if self._is_hand(pile):
            return f"{self._holds(pile)} {_cards(cards)}"
        return f"{_cards(cards)} {_is(cards)} {self.where(pile)}"

    def lacks(self, piles: Sequence[int], cards: int) -> str:
        if all(map(self._is_hand, piles)):
            verb = "do" if len(piles) > 1 or piles[0] == self.header.me else "does"
            return f"{listed(map(self._name, piles))} {verb} not hold {_cards(cards, 'or')}"
        places = (f"with {self._name(pile)}" if self._is_hand(pile) else self.where(pile) for pile in piles)
        return f"{_cards(cards)} {_is(cards)} not {listed(places, 'or')}"

    def _group(self, fact: Fact) -> str:
        entry = self.entries[fact.line]
        return entry.group.label if isinstance(entry, Ask | AskAll) else _cards(fact.cards)

    def _bound(self, bound: Bound, floor: bool) -> str:
        name, fact = self._name(bound.pile), bound.source
        count = _number(bound.least if floor else bound.most)
        if fact is None:
            return f"{self._holds(bound.pile)} {count} card{'s' * (bound.most > 1)}"
        if not isinstance(fact, Fact):
            limit = "at least" if floor else "at most"
            return f"{self._holds(bound.pile)} {limit} {count} of {_cards(bound.cards)}"
        if fact.kind == facts.COUNT:
            return f"{name} showed {'' if floor else 'only '}{count} of {self._group(fact)}"
        if fact.kind == facts.BACKS:
            shown = f"{name} showed {'' if floor else 'only '}{count} for {self._group(fact)}"
            return f"{shown}, counting any jokers" if floor else shown
        if fact.kind == facts.LEGAL:
            return f"{name} asked for {self._group(fact)}, and so cannot hold all four"
        if fact.kind == facts.WRONG:
            declared = labels(cards_in(fact.cards))
            return f"{declared} was a wrong declaration, so {name} holds at most three of them"
        return f"{self._holds(bound.pile)} {'a' if floor else 'only one'} joker"

    def _floor(self, floor: Bound, argument: Argument) -> str:
        """With how many must fall among a ceiling's cards, where that is fewer than all."""
        clause = self._bound(floor, floor=True)
        if argument.kind is not Kind.FULL:
            return clause
        shared = floor.cards & argument.ceilings[0].cards
        least = floor.least - (floor.cards & ~shared & ~dict(argument.given_out)[floor.pile]).bit_count()
        if least == floor.least:
            return clause
        some = f"at least {_number(least)} of " if least < shared.bit_count() else ""
        return f"{clause}, which must include {some}{_cards(shared)}"

    def _denial(self, fact: Fact, piles: Sequence[int], cards: int) -> str:
        """Why an entry, by itself, keeps cards out of some piles."""
        entry, names = self.entries.get(fact.line), listed(map(self._name, piles))
        if fact.kind == facts.RULE:
            return "the mystery hand never holds a joker"
        if fact.kind == facts.LEGAL:
            return f"{names} sought {_cards(cards)}, and so cannot hold it"
        if fact.kind == facts.UNSHOWN and isinstance(entry, Seek):
            nobody = "nobody still in the game showed" if entry.out else "nobody showed"
            silence = nobody if len(piles) > 1 else f"{names} did not show"
            return f"{silence} {_cards(cards)} when it was sought"
        if fact.kind == facts.UNSHOWN:
            return f"{names} did not show {_cards(cards, 'or')} when asked for {self._group(fact)}"
        return self.lacks(piles, cards)

    def given(self, given: Iterable[Placed]) -> list[str]:
        """Clauses for cards whose places are taken as known, gathered so that few are needed."""
        inside: dict[int, int] = {}
        outside: dict[tuple[Fact | None, int], int] = {}
        for pile, card, is_in, source in given:
            if is_in:
                inside[pile] = inside.get(pile, 0) | 1 << card
            else:
                key = (source if isinstance(source, Fact) and source.kind != facts.SEEN else None, pile)
                outside[key] = outside.get(key, 0) | 1 << card
        clauses = [self.has(pile, cards) for pile, cards in sorted(inside.items())]
        return clauses + self._denials(outside)

    def _denials(self, outside: dict[tuple[Fact | None, int], int]) -> list[str]:
        blanks: dict[int, dict[str, None]] = {}
        alike: dict[tuple[object, ...], tuple[Fact | None, list[int], int]] = {}
        for (fact, pile), cards in sorted(outside.items(), key=lambda item: item[0][1]):
            if fact and fact.kind == facts.COUNT:
                blanks.setdefault(pile, {})[self._group(fact)] = None
            else:
                kind = (fact.line, fact.kind) if fact else (cards,)
                _, piles, others = alike.get(kind, (fact, [], 0))
                alike[kind] = (fact, [*piles, pile], cards | others)
        by_groups: dict[str, list[str]] = {}
        for pile, groups in blanks.items():
            by_groups.setdefault(listed(sorted(groups), "or"), []).append(self._name(pile))
        return [f"{listed(names)} showed none of {groups}" for groups, names in by_groups.items()] + [
            self._denial(fact, piles, cards) if fact else self.lacks(piles, cards)
            for fact, piles, cards in alike.values()
        ]

    def _floors(self, argument: Argument) -> list[str]:
        """With the answers to one request told together."""
        floors = argument.floors
        if len(floors) > 1 and floors[0].source is None:
            names = listed(self._name(floor.pile) for floor in floors)
            return [f"{names} hold {sum(floor.least for floor in floors)} cards between them"]
        clauses: dict[object, str] = {}
        for floor in floors:
            fact = floor.source
            key = fact.line if isinstance(fact, Fact) and fact.kind == facts.COUNT else floor
            if key in clauses:
                clauses[key] += f", {self._name(floor.pile)} {_number(floor.least)}"
            else:
                clauses[key] = self._floor(floor, argument)
        return list(clauses.values())

    def _conclusion(self, link: Link) -> str:
        if bound := link.step.argument.bound:
            return self._bound(bound._replace(source=link.step), floor=bound.least > 0)
        return "; ".join(self.given(placed._replace(source=link.step) for placed in link.proves))

    def _upshot(self, link: Link) -> str:
        argument = link.step.argument
        cards, kind = argument.cards, argument.kind
        if argument.impossible:
            return self._impossibility(argument)
        conclusion = self._conclusion(link)
        if kind is Kind.TAKEN and argument.floors[0].source is None:
            return f"Only that many are open to them ({labels(cards_in(cards))}), so {conclusion}."
        if kind is Kind.TAKEN:
            return f"Together those counts take up all of {_cards(cards)}, so {conclusion}."
        if kind is Kind.FULL and not argument.bound:
            return f"That leaves no room for more, so {conclusion}."
        if kind is Kind.NEEDED and not argument.bound:
            return f"There is only one way to make up the number: {conclusion}."
        if kind is Kind.LEFT and cards.bit_count() == 1:
            return f"That leaves one place: {conclusion}."
        if kind is Kind.LEFT:
            if bound := argument.bound:
                share = f"{self._holds(bound.pile)} at least {_number(bound.least)}"
                elsewhere = _number(cards.bit_count() - bound.least)
                return f"Only {elsewhere} of {_cards(cards)} can be elsewhere, so {share}."
            return f"There is no other room for {_cards(cards)}, so {conclusion}."
        return f"So {conclusion}."

    def _impossibility(self, argument: Argument) -> str:
        if argument.kind is Kind.TAKEN:
            needed = _number(sum(floor.least for floor in argument.floors))
            return f"Those counts would need {needed} cards, with only {argument.cards.bit_count()} to share."
        if argument.kind is Kind.FULL:
            return "That would be too many."
        if argument.kind is Kind.NEEDED:
            return "Too few cards would be left to make up the number."
        if argument.kind is Kind.LEFT:
            some = "one of " * (argument.cards.bit_count() > 1)
            return f"There would be no place for {some}{_cards(argument.cards)}."
        return "Those cannot both be true."

    def point(self, link: Link) -> Point:
        step, argument = link.step, link.step.argument
        floors = self._floors(argument)
        ceilings = [self._bound(ceiling, floor=False) for ceiling in argument.ceilings]
        parts = (ceilings, floors) if argument.kind is Kind.FULL else (floors, ceilings)
        sentences = [self.sentence(clauses) for clauses in (*parts, self.given(step.given)) if clauses]
        sources = argument.sources(step.given)
        lines = {source.line for source in sources if isinstance(source, Fact) and source.line}
        return Point(" ".join((*sentences, self._upshot(link))), tuple(sorted(lines)))

    def claim(self, pile: int, card: Card, inside: bool) -> str:
        cards = mask_of((card,))
        return self.sentence([self.has(pile, cards) if inside else self.lacks([pile], cards)])
