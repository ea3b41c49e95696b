"""What poker hands are called, and why one beats another."""

from companion.cards import RANK_NAMES
from companion.games.wheelbarrow.rules.ranking import Five, Kind
from companion.wording import Message, msg, msg_for

# Both by height, from the two to the ace.
_ONE = (*RANK_NAMES[1:], RANK_NAMES[0])
_MANY = (
    msg_for("rank", "twos"), msg_for("rank", "threes"), msg_for("rank", "fours"),
    msg_for("rank", "fives"), msg_for("rank", "sixes"), msg_for("rank", "sevens"),
    msg_for("rank", "eights"), msg_for("rank", "nines"), msg_for("rank", "tens"),
    msg_for("rank", "jacks"), msg_for("rank", "queens"), msg_for("rank", "kings"),
    msg_for("rank", "aces"),
)  # fmt: skip
_KINDS = {
    Kind.HIGH_CARD: msg_for("poker hand", "a high card"),
    Kind.PAIR: msg_for("poker hand", "a pair"),
    Kind.TWO_PAIR: msg_for("poker hand", "two pair"),
    Kind.THREE: msg_for("poker hand", "three of a kind"),
    Kind.STRAIGHT: msg_for("poker hand", "a straight"),
    Kind.FLUSH: msg_for("poker hand", "a flush"),
    Kind.FULL_HOUSE: msg_for("poker hand", "a full house"),
    Kind.FOUR: msg_for("poker hand", "four of a kind"),
    Kind.STRAIGHT_FLUSH: msg_for("poker hand", "a straight flush"),
}
_GROUPS = {Kind.PAIR: 1, Kind.TWO_PAIR: 2, Kind.THREE: 1, Kind.FULL_HOUSE: 2, Kind.FOUR: 1}
"""How many of the heights that break ties belong to pairs or better. The rest are kickers."""
_KICKER = msg_for("what breaks a tie", "the kicker")
_NTH_CARD = (
    msg_for("what breaks a tie", "the top card"),
    msg_for("what breaks a tie", "the second card"),
    msg_for("what breaks a tie", "the third card"),
    msg_for("what breaks a tie", "the fourth card"),
    msg_for("what breaks a tie", "the last card"),
)


def name_of(five: Five) -> Message:
    """What a poker hand is called: `a pair of kings`, `a flush, ace high`."""
    kind, (top, *rest) = five.value
    match kind:
        case Kind.HIGH_CARD:
            return msg_for("poker hand", "{rank} high", rank=_ONE[top])
        case Kind.PAIR:
            return msg_for("poker hand", "a pair of {ranks}", ranks=_MANY[top])
        case Kind.TWO_PAIR:
            return msg_for("poker hand", "two pair, {high} and {low}", high=_MANY[top], low=_MANY[rest[0]])
        case Kind.THREE:
            return msg_for("poker hand", "three {ranks}", ranks=_MANY[top])
        case Kind.FULL_HOUSE:
            return msg_for(
                "poker hand", "a full house, {three} over {pair}", three=_MANY[top], pair=_MANY[rest[0]]
            )
        case Kind.FOUR:
            return msg_for("poker hand", "four {ranks}", ranks=_MANY[top])
    return msg_for("poker hand", "{kind}, {rank} high", kind=_KINDS[kind], rank=_ONE[top])


def why_better(winner: Five, loser: Five) -> Message:
    """A sentence on what makes one hand beat another, which it must."""
    (kind, highs), (other, lows) = winner.value, loser.value
    if kind != other:
        return msg_for("poker hands", "{Better} beats {worse}.", better=_KINDS[kind], worse=_KINDS[other])
    at = next(at for at in range(len(highs)) if highs[at] != lows[at])
    high, low = highs[at], lows[at]
    if at >= _GROUPS.get(kind, 0):
        return msg(
            "With {kind} each, {card} decides: {high} over {low}.",
            kind=_KINDS[kind],
            card=_KICKER if kind in _GROUPS else _NTH_CARD[at],
            high=_ONE[high],
            low=_ONE[low],
        )
    if at == 0:
        return msg(
            "With {kind} each, {high} beat {low}.", kind=_KINDS[kind], high=_MANY[high], low=_MANY[low]
        )
    return msg(
        "With {kind} each and {same} in both, {high} beat {low}.",
        kind=_KINDS[kind],
        same=_MANY[highs[0]],
        high=_MANY[high],
        low=_MANY[low],
    )
