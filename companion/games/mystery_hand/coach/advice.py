"""Which three moves to show, and a title and a plain reason for each."""

from collections.abc import Sequence

import numpy as np

from companion.cards import cards_in, label, labels
from companion.games.mystery_hand.coach.race import Prospect, Race
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToRequest, ToSeek, ToTurnUp, wanted
from companion.games.mystery_hand.text import ASSUMES_RANDOM
from companion.games.mystery_hand.variants import TWO_CHOSEN, two_sided
from companion.record import Header
from companion.wording import Message, Text, all_of, counted, msg, spaced

SHOWN = 3
WORTH_A_THOUGHT = 0.25
"""A declaration that is less likely than this is shown only when it is the best move."""


def _likeness(one: Prospect, other: Prospect) -> int:
    if not (isinstance(one.move, ToRequest) and isinstance(other.move, ToRequest)):
        return 0
    overlap = wanted(one.move) & wanted(other.move)
    return (type(one.move) is type(other.move)) + 2 * (overlap.bit_count() > 1)


def three(ranked: Sequence[Prospect]) -> list[Prospect]:
    """The best move, any fair gamble, the best about other cards, and the best that is least like those."""
    chosen = [ranked[0]]
    ending = next(each for each in ranked if not isinstance(each.move, ToRequest))
    if ending not in chosen and ending.worth >= WORTH_A_THOUGHT:
        chosen.append(ending)
    while len(chosen) < SHOWN and (rest := [each for each in ranked if each not in chosen]):
        useful = [each for each in rest if each.clears] or rest
        if len(chosen) == 1:
            chosen.append(min(useful, key=lambda each: _likeness(each, chosen[0]) > 1))
        else:
            chosen.append(min(useful, key=lambda each: sum(_likeness(each, other) for other in chosen)))
    return sorted(chosen, key=ranked.index)


def title(move: ToRequest | ToDeclare | ToTurnUp, header: Header) -> Message:
    if isinstance(move, ToTurnUp):
        return msg("Turn up your four, then declare")
    if isinstance(move, ToDeclare):
        return msg("Declare {cards}", cards=labels(move.cards))
    if isinstance(move, ToSeek):
        return msg("Seek {card}", card=label(move.card))
    if isinstance(move, ToAskAll):
        return msg("Ask everyone for {group}", group=move.group.label)
    return msg("Ask {who} for {group}", who=header.player(move.asked), group=move.group.label)


def _percent(share: float) -> Message:
    """These are estimates, so they never claim 0% or 100%."""
    if share < 0.01:
        return msg("under 1%")
    return msg("over 99%") if share > 0.99 else msg("about {share:.0%}", share=share)


def _closest(race: Race) -> Message:
    doubtful = race.rivals.doubtful().mean(1)
    who, left = race.view.header.player(race.rivals.seats[int(np.argmin(doubtful))]), float(doubtful.min())
    if left < 1.5:
        return msg("{Who} may know the answer already.", who=who)
    if len(doubtful) == 1:
        return counted(
            "{Who} has about {count} card in doubt.",
            "{Who} has about {count} cards in doubt.",
            round(left),
            who=who,
        )
    if doubtful.max() - left < 1:
        return counted(
            "The others each have about {count} card in doubt.",
            "The others each have about {count} cards in doubt.",
            round(left),
        )
    return counted(
        "{Who} is closest, with about {count} card in doubt.",
        "{Who} is closest, with about {count} cards in doubt.",
        round(left),
        who=who,
    )


def _tests(race: Race, request: ToRequest) -> Message:
    doubtful = all_of(label(card) for card in cards_in(wanted(request)) if card in race.sample.loose)
    if not doubtful:
        return msg("It places cards that bear on earlier answers.")
    if isinstance(request, ToSeek):
        odds = _percent(float(race.sample.odds[request.card]))
        return msg("It settles {card}, whose chance of being hidden is {odds}.", card=doubtful, odds=odds)
    if isinstance(request, ToAsk):
        return msg("You see the faces, and test {cards}.", cards=doubtful)
    return msg("It tests {cards}.", cards=doubtful)


def _gain(race: Race, request: ToRequest, prospect: Prospect) -> Text:
    if prospect.solves >= 0.05:
        outcome = msg("The chance that this leaves no doubt is {odds}.", odds=_percent(prospect.solves))
    elif prospect.clears >= 0.005:
        outcome = msg("That should clear {share} of your doubt.", share=_percent(max(prospect.clears, 0.01)))
    elif prospect.again > 0.9:
        return msg("It only shows who holds what.")
    else:
        return msg("It would tell you next to nothing.")
    return spaced(_tests(race, request), outcome)


def _cost(prospect: Prospect) -> Message:
    if (told := round(prospect.tells)) < 1:
        return msg("It gives little away.")
    return counted(
        "It settles about {count} card for each rival.",
        "It settles about {count} cards for each rival.",
        told,
    )


def _why_ask(race: Race, request: ToRequest, prospect: Prospect) -> Text:
    if race.proved:
        return msg("You need ask nothing more, and this only gives the others time.")
    gain = _gain(race, request, prospect)
    if two_sided(race.view.header):
        return gain
    again = msg("Your chance of going again is {odds}.", odds=_percent(prospect.again))
    return spaced(gain, again if prospect.again >= 0.05 else None, _cost(prospect))


def _why_declare(race: Race, prospect: Prospect, ranked: Sequence[Prospect]) -> Text:
    if race.proved and isinstance(prospect.move, ToDeclare):
        return msg("These four are proved, so this wins.")
    if race.proved:
        return msg("Once you see your own four, the other four are proved, so this wins.")
    risk = msg("It is not proved: the chance that you are right is {odds}.", odds=_percent(prospect.worth))
    asking = next((each.worth for each in ranked if isinstance(each.move, ToRequest)), None)
    if asking is None:
        return spaced(msg("You have turned up your four, so you must declare."), risk)
    if prospect is ranked[0]:
        verdict = msg("If you ask on, your chance of winning is {odds}, so this is the better gamble.")
    else:
        verdict = msg("If you ask on, your chance of winning is {odds}, so it is better to ask.")
    return spaced(risk, verdict.given(odds=_percent(asking)))


def why(race: Race, prospect: Prospect, ranked: Sequence[Prospect]) -> Text:
    """The best move's reason also says how the race stands."""
    move = prospect.move
    reason = (
        _why_ask(race, move, prospect)
        if isinstance(move, ToRequest)
        else _why_declare(race, prospect, ranked)
    )
    if prospect is not ranked[0] or race.proved:
        return reason
    return spaced(
        reason,
        None if race.play.bound == race.me else _closest(race),
        ASSUMES_RANDOM if TWO_CHOSEN in race.view.header.variants else None,
    )
