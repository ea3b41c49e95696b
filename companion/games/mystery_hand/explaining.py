"""What has been seen outright, and the reason for anything that is settled."""

from companion.cards import DECK, JOKER, Card, label
from companion.deduction import certainty
from companion.deduction.facts import Fact, Puzzle
from companion.deduction.reasons import Chain, chain_for, refutation
from companion.games.knowledge import Knowledge, Point, Reason
from companion.games.mystery_hand import facts
from companion.games.mystery_hand.entries import Declare, Holds, Request, View
from companion.games.mystery_hand.telling import tell
from companion.games.mystery_hand.variants import two_sided
from companion.games.mystery_hand.wording import Wording
from companion.record import Seat

_UNRATED = 0.5
_SUPPOSED = "supposed"


def seen(view: View) -> Knowledge:
    """Where two sights of a card disagree, the later one is shown."""
    header = view.header
    sizes = facts.sizes(header)
    lies: dict[Card, int] = {}
    whole = set()
    for line in view.lines:
        if not line.doubted and (found := facts.sight(line.entry, header)):
            pile, cards = found
            if len(cards) == sizes[pile]:
                whole.add(pile)
                lies = {card: place for card, place in lies.items() if place != pile}
            lies |= {card: pile for card in cards if card != JOKER}

    def possible(pile: int) -> dict[Card, float]:
        cards = (card for card in DECK if lies.get(card, -1 if pile in whole else pile) == pile)
        return {card: 1.0 if card in lies else _UNRATED for card in cards}

    target = facts.target(header)
    aside = "set aside" if two_sided(header) else "face up"
    return Knowledge(
        mystery=possible(target),
        size=sizes[target],
        players={seat: possible(seat) for seat in header.seats},
        elsewhere={card: aside for card, pile in lies.items() if pile != target and pile not in header.seats},
        precision="none",
    )


def _sighted(view: View, card: Card, pile: int) -> Reason | None:
    """From the card's own face, or else from a sight of the whole pile without it."""
    header, wording = view.header, Wording(view)
    sights = [
        (line, *found)
        for line in view.lines
        if not line.doubted and (found := facts.sight(line.entry, header))
    ]
    own = [(line, place) for line, place, cards in sights if card in cards]
    whole = [
        line for line, place, cards in sights if place == pile and len(cards) == facts.sizes(header)[pile]
    ]
    if own:
        line, place = own[0]
        told = isinstance(line.entry, Request | Declare)
        said = tell(line.entry, header) if told else f"It was seen {wording.where(place)}."
        if isinstance(line.entry, Holds) and place == header.me:
            said = "It is one of the cards that you were dealt."
        return Reason(wording.claim(pile, card, place == pile), "seen", (Point(said, (line.number,)),))
    if whole:
        said = f"All the cards {wording.where(pile)} have been seen, and {label(card)} is not among them."
        return Reason(wording.claim(pile, card, False), "seen", (Point(said, (whole[0].number,)),))
    return None


def _points(view: View, chain: Chain) -> tuple[Point, ...]:
    wording = Wording(view)
    if chain.links:
        return tuple(map(wording.point, chain.links))
    assert chain.conclusion and isinstance(chain.conclusion.source, Fact)
    fact = chain.conclusion.source
    if chain.conclusion.inside:
        clause = wording.has(fact.pile, fact.cards)
        return (Point(f"All four were laid down, so {clause}.", (fact.line,)),)
    return (Point(wording.sentence(wording.given([chain.conclusion])), (fact.line,)),)


def _otherwise(view: View, puzzle: Puzzle, supposed: Fact, card: Card) -> tuple[Point, ...]:
    """A minimal set of lines that the supposition would break, and how, if a chain can be found."""
    numbers = certainty.refutation(puzzle, [supposed]) or ()
    needed = Puzzle(puzzle.sizes, (supposed, *(fact for fact in puzzle.facts if fact.line in (0, *numbers))))
    place = Wording(view).where(supposed.pile)
    opening = Point(f"Suppose that {label(card)} were {'' if supposed.least else 'not '}{place}.")
    if chain := refutation(needed):
        return (opening, *_points(view, chain))
    told = [
        Point(tell(line.entry, view.header), (line.number,)) for line in view.lines if line.number in numbers
    ]
    lead = Point("Then however the other cards lay, at least one of these entries would be false:")
    return (opening, lead, *told)


def why(view: View, card: Card, seat: Seat | None) -> Reason | None:
    pile = facts.target(view.header) if seat is None else seat
    if reason := _sighted(view, card, pile):
        return reason
    puzzle = facts.puzzle(view)
    suppositions = [Fact(pile, 1 << card, count, count, 0, _SUPPOSED) for count in (0, 1)]
    broken = [
        fact for fact in suppositions if not certainty.fits(Puzzle(puzzle.sizes, (*puzzle.facts, fact)))
    ]
    if len(broken) != 1:
        return None
    inside = broken[0].most == 0
    claim = Wording(view).claim(pile, card, inside)
    if chain := chain_for(puzzle, pile, card, inside):
        return Reason(claim, "chain", _points(view, chain))
    return Reason(claim, "otherwise", _otherwise(view, puzzle, broken[0], card))
