"""One argument of a chain, as a player would put it: what is known, and then what follows."""

from companion.cards import cards_in, labels
from companion.deduction.arguments import Argument, Bound, Kind
from companion.deduction.constraints import Constraint
from companion.deduction.reasons import Link
from companion.games.knowledge import Point
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.reason_clauses import (
    Clause,
    Clauses,
    every_card,
    sentence,
)
from companion.games.mystery_hand.text import further_answer
from companion.games.number_words import in_words
from companion.wording import Message, Text, counted, msg, separated, spaced


def _floor(clauses: Clauses, floor: Bound, argument: Argument) -> Clause:
    """Say a lower limit, and how many must fall among a ceiling's cards where that is fewer than all."""
    clause = clauses.at_least(floor)
    if argument.kind is not Kind.FULL:
        return clause
    shared = floor.cards & argument.ceilings[0].cards
    least = floor.least - (floor.cards & ~shared & ~dict(argument.given_out)[floor.pile]).bit_count()
    if least == floor.least:
        return clause
    if least < shared.bit_count():
        said = msg("{clause}, which must include at least {number} of {cards}")
    else:
        said = msg("{clause}, which must include {cards}")
    return Clause(
        said.given(clause=clause.text, number=in_words(least), cards=every_card(shared)), in_parts=True
    )


def _floors(clauses: Clauses, argument: Argument) -> list[Clause]:
    """Say an argument's lower limits, with the answers to one request told together."""
    floors = argument.floors
    if len(floors) > 1 and floors[0].source is None:
        who, total = clauses.holders(floor.pile for floor in floors), sum(floor.least for floor in floors)
        return [Clause(msg("{who} hold {number} cards between them", who=who, number=total))]
    told: dict[object, Clause] = {}
    for floor in floors:
        constraint = floor.source
        key = (
            constraint.line
            if isinstance(constraint, Constraint) and constraint.kind == constraints.COUNT
            else floor
        )
        if key in told:
            answer = further_answer(clauses.holder(floor.pile), in_words(floor.least))
            told[key] = Clause(separated((told[key].text, answer)), in_parts=True)
        else:
            told[key] = _floor(clauses, floor, argument)
    return list(told.values())


def _conclusion(clauses: Clauses, link: Link) -> Text:
    """Say what a step proves: a new count, or the places that later steps use."""
    inference, proves = link
    if bound := inference.argument.bound:
        bound = bound._replace(source=inference)
        return (clauses.at_least(bound) if bound.least else clauses.at_most(bound)).text
    placed = clauses.given(each._replace(source=inference) for each in proves)
    return separated((clause.text for clause in placed), "; ")


def _closing_sentence(clauses: Clauses, argument: Argument) -> Message:
    """Choose the sentence that ends a step. It is still to be given its `conclusion`."""
    cards, kind, bound = argument.cards, argument.kind, argument.bound
    if kind is Kind.TAKEN and argument.floors[0].source is None:
        return msg("Only that many are open to them ({cards}), so {conclusion}.").given(
            cards=labels(cards_in(cards))
        )
    if kind is Kind.TAKEN:
        return msg("Together those counts take up all of {cards}, so {conclusion}.").given(
            cards=every_card(cards)
        )
    if kind is Kind.FULL and not bound:
        return msg("That leaves no room for more, so {conclusion}.")
    if kind is Kind.NEEDED and not bound:
        return msg("There is only one way to make up the number: {conclusion}.")
    if kind is not Kind.LEFT:
        return msg("So {conclusion}.")
    if cards.bit_count() == 1:
        return msg("That leaves one place: {conclusion}.")
    if not bound:
        return msg("There is no other room for {cards}, so {conclusion}.").given(cards=every_card(cards))
    elsewhere = cards.bit_count() - bound.least
    return counted(
        "Only {number} of {cards} can be elsewhere, so {who:you hold|{who} holds} at least {least}.",
        "Only {number} of {cards} can be elsewhere, so {who:you hold|{who} holds} at least {least}.",
        elsewhere,
        number=in_words(elsewhere),
        cards=every_card(cards),
        who=clauses.holder(bound.pile),
        least=in_words(bound.least),
    )


def _impossibility(argument: Argument) -> Message:
    """Choose the sentence that ends a step whose numbers cannot work."""
    if argument.kind is Kind.TAKEN:
        return msg(
            "Those counts would need {needed} cards, with only {number} to share.",
            needed=in_words(sum(floor.least for floor in argument.floors)),
            number=in_words(argument.cards.bit_count()),
        )
    if argument.kind is Kind.FULL:
        return msg("That would be too many.")
    if argument.kind is Kind.NEEDED:
        return msg("Too few cards would be left to make up the number.")
    if argument.kind is not Kind.LEFT:
        return msg("Those cannot both be true.")
    if argument.cards.bit_count() > 1:
        return msg("There would be no place for one of {cards}.", cards=every_card(argument.cards))
    return msg("There would be no place for {card}.", card=every_card(argument.cards))


def point(clauses: Clauses, link: Link) -> Point:
    """Word one step of a chain, with the lines that it cites."""
    inference, _ = link
    argument = inference.argument
    floors, ceilings = _floors(clauses, argument), [*map(clauses.at_most, argument.ceilings)]
    parts = (ceilings, floors) if argument.kind is Kind.FULL else (floors, ceilings)
    known = [sentence(part) for part in (*parts, clauses.given(inference.given)) if part]
    if argument.impossible:
        ending = _impossibility(argument)
    else:
        ending = _closing_sentence(clauses, argument).given(conclusion=_conclusion(clauses, link))
    sources = argument.sources(inference.given)
    lines = {source.line for source in sources if isinstance(source, Constraint) and source.line}
    return Point(spaced(*known, ending), tuple(sorted(lines)))
