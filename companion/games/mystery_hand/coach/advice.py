"""Which three moves to show, and for each a title, a plain reason and the figures behind it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import assert_never

import numpy as np

from companion.cards import cards_in, label, labels
from companion.games.mystery_hand.coach.forecast import Prospect
from companion.games.mystery_hand.coach.race import Race
from companion.games.mystery_hand.moves import (
    Move,
    ToAsk,
    ToAskAll,
    ToDeclare,
    ToPass,
    ToRequest,
    ToSeek,
    ToTurnUp,
    wanted,
)
from companion.games.mystery_hand.text import ASSUMES_RANDOM
from companion.games.mystery_hand.variants import DECLARE_AFTER, TWO_CHOSEN, two_sided
from companion.record import Header
from companion.wording import Message, Text, all_of, counted, msg, spaced

SHOWN = 3
WORTH_A_THOUGHT = 0.25
"""A declaration that is less likely than this is shown only when it is the best move."""
SLIGHT = 0.005
"""A smaller difference in a chance or a share is lost in the rounding."""
CLOSE = 0.01
"""Moves are level if they differ by less than this share of the chance of winning, or of losing."""
TOSS_UP = 0.02
"""A gamble and playing on are a close call if their chances of winning differ by less than this."""


def _likeness(one: Prospect, other: Prospect) -> int:
    """Score how alike two requests are: 2 for sharing several cards, and 1 for being of one kind."""
    if not (isinstance(one.move, ToRequest) and isinstance(other.move, ToRequest)):
        return 0
    overlap = wanted(one.move) & wanted(other.move)
    return (type(one.move) is type(other.move)) + 2 * (overlap.bit_count() > 1)


def moves_to_show(ranked: Sequence[Prospect]) -> list[Prospect]:
    """Pick the best move, any fair gamble, the best about other cards, and the best least like those."""
    chosen = [ranked[0]]
    ending = next(each for each in ranked if isinstance(each.move, ToDeclare | ToTurnUp))
    if any(isinstance(each.move, ToPass) for each in ranked):
        return [each for each in ranked if each is ending or isinstance(each.move, ToPass)]
    if ending not in chosen and ending.worth >= WORTH_A_THOUGHT:
        chosen.append(ending)
    while len(chosen) < SHOWN and (rest := [each for each in ranked if each not in chosen]):
        useful = [each for each in rest if each.clears] or rest
        if len(chosen) == 1:
            chosen.append(min(useful, key=lambda each: _likeness(each, chosen[0]) > 1))
        else:
            chosen.append(min(useful, key=lambda each: sum(_likeness(each, other) for other in chosen)))
    return sorted(chosen, key=ranked.index)


def title(move: Move, header: Header) -> Message:
    """Word a move as advice: `Ask Bob for 4♦–7♦`."""
    match move:
        case ToAsk():
            return msg("Ask {who} for {group}", who=header.player(move.asked), group=move.group.label)
        case ToAskAll():
            return msg("Ask everyone for {group}", group=move.group.label)
        case ToSeek():
            return msg("Ask everyone for {card}", card=label(move.card))
        case ToDeclare():
            return msg("Declare {cards}", cards=labels(move.cards))
        case ToTurnUp():
            return msg("Turn up your four, then declare")
        case ToPass():
            return msg("Do not declare yet")
        case _:
            assert_never(move)


class Advantage(Enum):
    """The merit in which one request gains most over another."""

    CLEARS = auto()
    SOLVES = auto()
    OUTLOOK = auto()
    """It clears no more on average, but leaves what is quicker to finish."""
    NEWS = auto()
    AGAIN = auto()
    SECRECY = auto()
    NONE = auto()


_BEST = {
    Advantage.CLEARS: msg("Best because it tells you the most."),
    Advantage.SOLVES: msg("Best because it is likelier to settle the hand at once."),
    Advantage.OUTLOOK: msg("Best because what is left should take fewer turns to settle."),
    Advantage.NEWS: msg("Best because it shows more of who holds what, which sharpens later answers."),
    Advantage.AGAIN: msg("Best because it is likelier to earn another turn."),
    Advantage.SECRECY: msg("Best because it helps your closest rivals less."),
    Advantage.NONE: msg("Best, but by very little."),
}
_LOWER = {
    Advantage.CLEARS: msg("Lower because it tells you less."),
    Advantage.SOLVES: msg("Lower because it is less likely to settle the hand at once."),
    Advantage.OUTLOOK: msg("Lower because what is left should take more turns to settle."),
    Advantage.NEWS: msg("Lower because it shows less of who holds what."),
    Advantage.AGAIN: msg("Lower because it is likelier to end your turn."),
    Advantage.SECRECY: msg("Lower because it helps your closest rivals more."),
    Advantage.NONE: msg("As good as the move above, or nearly."),
}


def _advantage(better: Prospect, worse: Prospect) -> Advantage:
    """Find why one request ranks above another, but never a merit that the figures shown would belie."""
    doubt, news, again, secrecy = (
        one - other for one, other in zip(better.merits, worse.merits, strict=True)
    )
    level = better.worth - worse.worth <= CLOSE * min(better.worth, 1 - better.worth)
    if level and abs(better.clears - worse.clears) < 2 * SLIGHT:
        return Advantage.NONE
    if better.clears > worse.clears + SLIGHT:
        gains = {Advantage.CLEARS: doubt}
    else:
        gains = {Advantage.SOLVES if better.solves > worse.solves + 0.05 else Advantage.OUTLOOK: doubt}
    gains[Advantage.NEWS] = news
    if better.again > worse.again + SLIGHT:
        gains[Advantage.AGAIN] = again
    if better.tells < worse.tells + SLIGHT:
        gains[Advantage.SECRECY] = secrecy
    most = max(gains, key=gains.__getitem__)
    return most if gains[most] > 0 else Advantage.NONE


def _deciding_reason(request: Prospect, requests: Sequence[Prospect]) -> Message | None:
    """Say why a request has its place among those shown.

    It is held against the one above it. The best is held against whichever other clears most, as a reader
    would, and is not praised for a merit of which another has more.
    """
    if place := requests.index(request):
        return _LOWER[_advantage(requests[place - 1], request)]
    others = requests[1:]
    if not others:
        return None
    advantage = _advantage(request, max(others, key=lambda each: each.clears))
    outdone = {
        Advantage.SOLVES: any(each.solves > request.solves for each in others),
        Advantage.AGAIN: any(each.again > request.again for each in others),
    }
    return (
        msg("Best on balance, though not by every measure.") if outdone.get(advantage) else _BEST[advantage]
    )


def _percent(share: float) -> Message:
    """Word a share as a rough percentage. It is an estimate, so it never claims 0% or 100%."""
    if share < 0.01:
        return msg("under 1%")
    return msg("over 99%") if share > 0.99 else msg("about {share:.0%}", share=share)


def _closest(race: Race) -> Message:
    """Say how near the closest rival is to the answer."""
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
    """Say which doubtful cards a request tests."""
    doubtful = all_of(label(card) for card in cards_in(wanted(request)) if card in race.sample.loose)
    if not doubtful:
        return msg("It places cards that bear on earlier answers.")
    match request:
        case ToAsk():
            return msg("You see the faces, and test {cards}.", cards=doubtful)
        case ToAskAll():
            return msg("It tests {cards}.", cards=doubtful)
        case ToSeek():
            return msg("It settles {card}.", card=doubtful)
        case _:
            assert_never(request)


def _gain(race: Race, request: ToRequest, prospect: Prospect) -> Text:
    """Say what a request should teach me."""
    if prospect.clears < 0.005:
        if prospect.again > 0.9:
            return msg("It only shows who holds what.")
        return msg("It would tell you next to nothing.")
    return _tests(race, request)


def _clearing(prospect: Prospect) -> Message:
    """Say how much of my doubt a request should clear."""
    if prospect.solves >= 0.05:
        outcome = msg(
            "That should tell you {share} of what is left to find out. "
            "The chance that it tells you all is {odds}."
        )
        outcome = outcome.given(odds=_percent(prospect.solves))
    else:
        outcome = msg("That should tell you {share} of what is left to find out.")
    return outcome.given(share=_percent(prospect.clears))


def _cost(prospect: Prospect) -> Message:
    """Say what a request gives away to the rivals."""
    if (told := round(prospect.tells)) < 1:
        return msg("It gives little away.")
    return counted(
        "It settles about {count} card for each rival.",
        "It settles about {count} cards for each rival.",
        told,
    )


def _why_ask(race: Race, request: ToRequest, prospect: Prospect, shown: Sequence[Prospect]) -> Text:
    """Give the reason for a request: its place, and what it tests."""
    if race.proved:
        return msg("You need ask nothing more, and this only gives the others time.")
    requests = [each for each in shown if isinstance(each.move, ToRequest)]
    if prospect is requests[0] and prospect is not shown[0]:
        lead: Text | None = msg("Lower because a rival may declare before you can use the answer.")
    else:
        lead = _deciding_reason(prospect, requests)
    return spaced(lead, _gain(race, request, prospect))


def _why_pass(race: Race, prospect: Prospect, shown: Sequence[Prospect]) -> Message:
    """Give the reason for waiting, or for not waiting, to declare."""
    if race.proved:
        return msg("You need wait for nothing, and this only gives the others time.")
    if prospect is shown[0]:
        return msg("Best because waiting beats the gamble.")
    return msg("Lower because a rival may declare first.")


def _why_declare(race: Race, prospect: Prospect, shown: Sequence[Prospect]) -> Text:
    """Give the reason for a declaration: its proof, or else its risk, which is never behind a tap."""
    if race.proved and isinstance(prospect.move, ToDeclare):
        return msg("These four are proved, so this wins.")
    if race.proved:
        return msg("Once you see your own four, the other four are proved, so this wins.")
    risk = msg("It is not proved: the chance that you are right is {odds}.", odds=_percent(prospect.worth))
    other = next((each for each in shown if isinstance(each.move, ToRequest | ToPass)), None)
    if other is None:
        bound = race.play.bound == race.me
        return spaced(msg("You have turned up your four, so you must declare.") if bound else None, risk)
    if abs(prospect.worth - other.worth) < TOSS_UP:
        verdict = msg("It is a close call between this and playing on.")
    elif shown.index(prospect) < shown.index(other):
        verdict = msg("This gamble is better than playing on.")
    elif isinstance(other.move, ToPass):
        verdict = msg("It is better to wait.")
    elif DECLARE_AFTER in race.view.header.options:
        verdict = msg("It is better to ask first, since you may declare straight after.")
    else:
        verdict = msg("It is better to ask.")
    return spaced(verdict, risk)


def why(race: Race, prospect: Prospect, shown: Sequence[Prospect]) -> Text:
    """Give a move's reason, led by what gave it its place. The best also says how the race stands."""
    match move := prospect.move:
        case ToAsk() | ToAskAll() | ToSeek():
            reason = _why_ask(race, move, prospect, shown)
        case ToPass():
            reason = _why_pass(race, prospect, shown)
        case ToDeclare() | ToTurnUp():
            reason = _why_declare(race, prospect, shown)
        case _:
            assert_never(move)
    if prospect is not shown[0] or race.proved or race.play.bound == race.me:
        return reason
    chosen = TWO_CHOSEN in race.view.header.variants
    return spaced(reason, _closest(race), ASSUMES_RANDOM if chosen else None)


def figures(race: Race, prospect: Prospect) -> Text:
    """Give the estimates behind a move's place. Once the answer is proved, there are none to give."""
    if race.proved:
        return ""
    header, asking = race.view.header, isinstance(prospect.move, ToRequest)
    again = msg("Your chance of going again is {odds}.", odds=_percent(prospect.again))
    return spaced(
        _clearing(prospect) if asking else None,
        again if prospect.again >= 0.05 else None,
        _cost(prospect) if asking and not two_sided(header) else None,
        msg("Your chance of winning is {odds}.", odds=_percent(prospect.worth)),
    )
