"""Which three moves to show, and the plain reason for each."""

from collections.abc import Sequence

import numpy as np

from companion.cards import cards_in, label
from companion.games.mystery_hand.entries import Ask, Declare, Request, Seek, wanted
from companion.games.mystery_hand.race import Prospect, Race
from companion.games.mystery_hand.telling import listed
from companion.games.mystery_hand.variants import TWO_CHOSEN, two_sided

SHOWN = 3
WORTH_A_THOUGHT = 0.25
"""A declaration that is less likely than this is shown only when it is the best move."""


def _likeness(one: Prospect, other: Prospect) -> int:
    if not (isinstance(one.move, Request) and isinstance(other.move, Request)):
        return 0
    overlap = wanted(one.move) & wanted(other.move)
    return (type(one.move) is type(other.move)) + 2 * (overlap.bit_count() > 1)


def three(ranked: Sequence[Prospect]) -> list[Prospect]:
    """The best move, any fair gamble, the best about other cards, and the best that is least like those."""
    chosen = [ranked[0]]
    ending = next(each for each in ranked if not isinstance(each.move, Request))
    if ending not in chosen and ending.worth >= WORTH_A_THOUGHT:
        chosen.append(ending)
    while len(chosen) < SHOWN and (rest := [each for each in ranked if each not in chosen]):
        useful = [each for each in rest if each.clears] or rest
        if len(chosen) == 1:
            chosen.append(min(useful, key=lambda each: _likeness(each, chosen[0]) > 1))
        else:
            chosen.append(min(useful, key=lambda each: sum(_likeness(each, other) for other in chosen)))
    return sorted(chosen, key=ranked.index)


def _percent(share: float) -> str:
    """These are estimates, so they never claim 0% or 100%."""
    return "under 1%" if share < 0.01 else "over 99%" if share > 0.99 else f"about {share:.0%}"


def _cards(count: float) -> str:
    return "1 card" if round(count) == 1 else f"{count:.0f} cards"


def _closest(race: Race) -> str:
    doubtful = race.rivals.doubtful().mean(1)
    name, left = race.view.header.players[race.rivals.seats[int(np.argmin(doubtful))]], doubtful.min()
    if left < 1.5:
        return f"{name} may know the answer already."
    if len(doubtful) > 1 and doubtful.max() - left < 1:
        return f"The others each have about {_cards(left)} in doubt."
    return f"{name} {'is closest, with' if len(doubtful) > 1 else 'has'} about {_cards(left)} in doubt."


def _gain(race: Race, request: Request, prospect: Prospect) -> str:
    doubtful = [card for card in cards_in(wanted(request)) if card in race.sample.loose]
    if isinstance(request, Seek) and doubtful:
        odds = _percent(race.sample.odds[request.card])
        tests = f"It settles {label(request.card)}, whose chance of being hidden is {odds}"
    elif doubtful:
        where = "You see the faces, and test" if isinstance(request, Ask) else "It tests"
        tests = f"{where} {listed(map(label, doubtful))}"
    else:
        tests = "It places cards that bear on earlier answers"
    if prospect.solves >= 0.05:
        return f"{tests}. The chance that this leaves no doubt is {_percent(prospect.solves)}."
    if prospect.clears < 0.005:
        return (
            "It only shows who holds what." if prospect.again > 0.9 else "It would tell you next to nothing."
        )
    return f"{tests}. That should clear {_percent(max(prospect.clears, 0.01))} of your doubt."


def _why_ask(race: Race, request: Request, prospect: Prospect) -> str:
    if race.proved:
        return "You need ask nothing more, and this only gives the others time."
    parts = [_gain(race, request, prospect)]
    if prospect.again >= 0.05:
        parts.append(f"Your chance of going again is {_percent(prospect.again)}.")
    if two_sided(race.view.header):
        return parts[0]
    if round(prospect.tells) < 1:
        return " ".join([*parts, "It gives little away."])
    return " ".join([*parts, f"It settles about {_cards(prospect.tells)} for each rival."])


def _why_declare(race: Race, prospect: Prospect, ranked: Sequence[Prospect]) -> str:
    if race.proved and isinstance(prospect.move, Declare):
        return "These four are proved, so this wins."
    if race.proved:
        return "Once you see your own four, the other four are proved, so this wins."
    odds = f"It is not proved: the chance that you are right is {_percent(prospect.worth)}."
    asking = next((each.worth for each in ranked if isinstance(each.move, Request)), None)
    if asking is None:
        return f"You have turned up your four, so you must declare. {odds}"
    better = "so this is the better gamble" if prospect is ranked[0] else "so it is better to ask"
    return f"{odds} If you ask on, your chance of winning is {_percent(asking)}, {better}."


def why(race: Race, prospect: Prospect, ranked: Sequence[Prospect]) -> str:
    """The best move's reason also says how the race stands."""
    move = prospect.move
    parts = [
        _why_ask(race, move, prospect) if isinstance(move, Request) else _why_declare(race, prospect, ranked)
    ]
    if prospect is ranked[0] and not race.proved:
        if race.play.bound != race.me:
            parts.append(_closest(race))
        if TWO_CHOSEN in race.view.header.variants:
            parts.append("The odds assume that the four were picked at random.")
    return " ".join(parts)
