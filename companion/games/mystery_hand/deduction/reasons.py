"""The simplest reason that can be found for where a card is, or is not, and for a clue."""

from collections.abc import Sequence

from companion.cards import Card, label
from companion.deduction import certainty
from companion.deduction.cases import SUPPOSED, Case, by_cases
from companion.deduction.constraints import Constraint, Puzzle
from companion.deduction.reasons import Chain, chain_for, chain_for_floor, refutation
from companion.games.knowledge import Clue, Point, Reason
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.deduction.reason_clauses import Clauses, every_card, sentence
from companion.games.mystery_hand.deduction.reason_text import point
from companion.games.mystery_hand.entries import Declare, Holds, Request, View
from companion.games.mystery_hand.text import tell
from companion.games.number_words import in_words
from companion.record import Seat
from companion.wording import Text, msg, spaced

ONLY_LISTED = msg("Then however the other cards lay, at least one of these entries would be false:")


def _seen_outright(view: View, card: Card, pile: int) -> Reason | None:
    """Give the reason if the card itself was seen, or else the whole pile without it."""
    header, clauses, seen = view.header, Clauses(view), list(constraints.faces_seen(view))
    for line, place, cards in seen:
        if card in cards:
            if isinstance(line.entry, Request | Declare):
                said = tell(line.entry, header)
            elif isinstance(line.entry, Holds) and place == header.me:
                said = msg("It is one of the cards that you were dealt.")
            else:
                said = msg("It was seen {place}.", place=clauses.place(place))
            return Reason(clauses.claim(pile, card, place == pile), "seen", (Point(said, (line.number,)),))
    for line, place, cards in seen:
        if place == pile and len(cards) == constraints.sizes(header)[pile]:
            said = msg(
                "All the cards {place} have been seen, and {card} is not among them.",
                place=clauses.place(pile),
                card=label(card),
            )
            return Reason(clauses.claim(pile, card, False), "seen", (Point(said, (line.number,)),))
    return None


def _points(view: View, chain: Chain) -> tuple[Point, ...]:
    """Word a chain step by step, or its one line if that states the conclusion outright."""
    clauses = Clauses(view)
    if chain.links:
        return tuple(point(clauses, link) for link in chain.links)
    assert chain.conclusion and isinstance(chain.conclusion.source, Constraint)
    constraint = chain.conclusion.source
    if constraint.kind == constraints.STATED:
        return (Point(tell(clauses.entries[constraint.line], view.header), (constraint.line,)),)
    if chain.conclusion.inside:
        said = msg(
            "All four were laid down, so {conclusion}.",
            conclusion=clauses.has(constraint.pile, constraint.cards).text,
        )
        return (Point(said, (constraint.line,)),)
    return (Point(sentence(clauses.given([chain.conclusion])), (constraint.line,)),)


def _case_by_case(view: View, cases: Sequence[Case]) -> tuple[Point, ...]:
    """Word a proof by cases. The steps that hold in every case are told once, before the first."""
    if len(cases) == 1:
        return _points(view, cases[0].chain)
    clauses = Clauses(view)
    shared: dict[Point, None] = {}
    own: list[Point] = []
    for number, case in enumerate(cases, 1):
        name = msg("Case {number} of {total}.", number=number, total=len(cases))
        own.append(Point(spaced(name, sentence([*map(clauses.supposing, case.supposed)])), opens_case=True))
        for link in case.chain.links:
            if case.rests_on_it(link) or link is case.chain.links[-1]:
                own.append(point(clauses, link))
            else:
                shared[point(clauses, link)] = None
    closing = msg("Those cases cover every deal, and each one fails. So what was first supposed is false.")
    return (*shared, *own, Point(closing))


def _otherwise(view: View, puzzle: Puzzle, supposed: Constraint, suppose: Text) -> tuple[Point, ...]:
    """Show how a supposition fails: by a chain, or else by cases, or else by the lines it would break."""
    numbers = certainty.refutation(puzzle, [supposed]) or ()
    needed = Puzzle(
        puzzle.sizes,
        (supposed, *(constraint for constraint in puzzle.constraints if constraint.line in (0, *numbers))),
    )
    opening = Point(suppose)
    if chain := refutation(needed):
        return (opening, *_points(view, chain))
    if cases := by_cases(Puzzle(puzzle.sizes, (supposed, *puzzle.constraints)), constraints.BOTH_JOKERS):
        return (opening, *_case_by_case(view, cases))
    told = [
        Point(tell(line.entry, view.header), (line.number,)) for line in view.lines if line.number in numbers
    ]
    return (opening, Point(ONLY_LISTED), *told)


def why(view: View, card: Card, seat: Seat | None) -> Reason | None:
    """Explain why a card is, or is not, in a seat's hand (None: the mystery hand). None if unsettled."""
    pile = constraints.target(view.header) if seat is None else seat
    if reason := _seen_outright(view, card, pile):
        return reason
    puzzle = constraints.puzzle(view)
    suppositions = [Constraint(pile, 1 << card, count, count, 0, SUPPOSED) for count in (0, 1)]
    broken = [
        constraint
        for constraint in suppositions
        if not certainty.fits(Puzzle(puzzle.sizes, (*puzzle.constraints, constraint)))
    ]
    if len(broken) != 1:
        return None
    inside = broken[0].most == 0
    claim = Clauses(view).claim(pile, card, inside)
    if chain := chain_for(puzzle, pile, card, inside):
        return Reason(claim, "chain", _points(view, chain))
    if inside:
        suppose = msg("Suppose that {card} were not {place}.")
    else:
        suppose = msg("Suppose that {card} were {place}.")
    suppose = suppose.given(card=label(card), place=Clauses(view).place(pile))
    return Reason(claim, "otherwise", _otherwise(view, puzzle, broken[0], suppose))


def why_clue(view: View, clue: Clue) -> Reason | None:
    """Explain why the mystery hand has at least so many of a clue's cards. None if that is not proved."""
    puzzle, pile, clauses = constraints.puzzle(view), constraints.target(view.header), Clauses(view)
    fewer = Constraint(pile, clue.mask, 0, clue.least - 1, 0, SUPPOSED)
    if certainty.fits(Puzzle(puzzle.sizes, (*puzzle.constraints, fewer))) or not certainty.fits(puzzle):
        return None
    claim = sentence([clauses.clue(pile, clue)])
    if chain := chain_for_floor(puzzle, pile, clue.mask, clue.least):
        return Reason(claim, "chain", _points(view, chain))
    if fewer.most:
        suppose = msg("Suppose that {pile} held at most {number} of {cards}.")
    else:
        suppose = msg("Suppose that {pile} held none of {cards}.")
    suppose = suppose.given(
        pile=clauses.holder(pile), number=in_words(fewer.most), cards=every_card(clue.mask)
    )
    return Reason(claim, "otherwise", _otherwise(view, puzzle, fewer, suppose))
