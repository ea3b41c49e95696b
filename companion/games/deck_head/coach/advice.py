"""The three moves that the coach offers, and its reason for each."""

from collections.abc import Sequence

from companion.cards import Card, label
from companion.games.deck_head.coach.race import Race
from companion.games.deck_head.entries import Question, View, visible_cards
from companion.games.deck_head.keypad.places import place_of_answer, place_of_head
from companion.games.deck_head.moves import Ask, Guess, Move
from companion.games.deck_head.rules.questions import named
from companion.games.deck_head.rules.turn_order import winner
from companion.games.deck_head.text import sentence_of, wordings
from companion.games.protocol import Advice, CardsWanted
from companion.wording import Text, all_of, counted, msg, spaced

AS_GOOD = 0.01
"""Moves are as good as each other if they differ by less than this share of the better one's worth."""


def wants(view: View) -> CardsWanted | None:
    """Ask for the other players' cards that this seat has not entered, if there are any."""
    header, visible = view.header, visible_cards(view)
    if header.me is None or winner(view) is not None:
        return None
    missing = [seat for seat in header.clockwise_from(header.me)[:-1] if seat not in visible]
    if not missing:
        return None
    plea = counted(
        "The coach needs to know the card that {who} wears.",
        "The coach needs to know the cards that {who} wear.",
        len(missing),
        who=all_of(map(header.player, missing)),
    )
    return CardsWanted(plea, place_of_head(missing[0]))


def advise(view: View, as_if_turn: bool = False) -> Sequence[Advice[Move]]:
    """The best three questions or guesses, best first, each with its reason."""
    if winner(view) is not None:
        return []
    race, header = Race(view), view.header
    ranked = race.ranked()
    # Guesses are much alike, so all but the best give way to any question that would narrow my card.
    guesses = [pair for pair in ranked if isinstance(pair[1], Guess)]
    useful = [pair for pair in ranked if isinstance(pair[1], Ask) and race.splits(pair[1].question)]
    first = [pair for pair in ranked if pair is guesses[0] or pair in useful]
    best = sorted([*dict.fromkeys((*first, *guesses, *ranked))][:3], key=ranked.index)
    advice: list[Advice[Move]] = []
    for place, (worth, move) in enumerate(best):
        if isinstance(move, Guess):
            title, why = msg("Guess {card}", card=label(move.card)), _chance(race, move.card)
        else:
            title, why = wordings(move.question, header).advised, _why_ask(race, move.question)
        lead = _deciding_reason(race, best, place) if len(race.odds) > 1 else None
        advice.append(Advice(move, title, spaced(lead, why), place_of_answer(move, header), worth))
    return advice


def _deciding_reason(race: Race, shown: Sequence[tuple[float, Ask | Guess]], place: int) -> Text | None:
    """A sentence on why the move at this place ranks where it does.

    The best is compared with the question that would narrow my card most, and the rest with the move above.
    """
    others = [pair for pair in shown[1:] if isinstance(pair[1], Ask) and race.splits(pair[1].question)]
    if place:
        (high, better), (low, worse) = shown[place - 1 : place + 1]
    elif others:
        (high, better), (low, worse) = shown[0], min(others, key=lambda pair: _most_left(race, pair[1]))
    elif isinstance(shown[0][1], Guess):
        if len(race.view.header.players) == 3 and len(race.visible) == 2:
            return msg("Best because no question can narrow your card. With three players they soon run out.")
        return msg("Best because none of the usual questions would narrow your card.")
    else:
        return msg("Best because it is the only question found that narrows your card.")
    if isinstance(better, Guess) and isinstance(worse, Ask):
        return (
            msg("Lower because it cannot win on this turn.")
            if place
            else _why_not_ask(race, high, worse.question)
        )
    if high - low <= AS_GOOD * high and _most_left(race, better) <= _most_left(race, worse):
        return msg("As good as the move above, or nearly.") if place else msg("Best, but by very little.")
    if isinstance(worse, Guess):
        if isinstance(better, Guess):
            return msg("Lower because it is less likely, or a miss would help you less.")
        return msg("Lower because a miss rules out only one card.")
    assert isinstance(better, Ask)
    narrows = race.worth_unheard(better.question) - race.worth_unheard(worse.question)
    if 2 * narrows < high - low:
        if place:
            return msg("Lower because it helps your rivals more.")
        return msg("Best because it helps your rivals less.")
    if _most_left(race, better) < _most_left(race, worse):
        if place:
            return msg("Lower because it narrows your card less.")
        return msg("Best because it narrows your card most.")
    if place:
        return msg("Lower because its answers should leave you further from a right guess.")
    return msg("Best because its answers should leave you closer to a right guess.")


def _most_left(race: Race, move: Ask | Guess) -> int:
    """The most candidates that a move may leave me."""
    yes = race.yes(move.question).bit_count() if isinstance(move, Ask) else 1
    return max(yes, len(race.odds) - yes)


def _chance(race: Race, card: Card) -> Text:
    """A sentence on the chance that this guess is right."""
    if len(race.odds) == 1:
        return msg("It is the only card left, so this wins.")
    return counted(
        "With {count} card left, the chance is {odds:.0%}, and a miss tells the others nothing.",
        "With {count} cards left, the chance is {odds:.0%}, and a miss tells the others nothing.",
        len(race.odds),
        odds=min(max(race.odds[card], 0.01), 0.99),
    )


def _why_not_ask(race: Race, guessing: float, question: Question) -> Text:
    """Why a guess of this worth beats the question that would narrow my card most."""
    seat = min(race.sizes, key=lambda rival: race.mean(race.sizes[rival]))
    closest = round(race.mean(race.sizes[seat]))
    if closest <= 3:
        return msg(
            "Best because {name} is down to about {cards}, so you may not get another turn.",
            name=race.view.header.player(seat),
            cards=closest,
        )
    after = race.sizes_after(question)
    helped = [race.view.header.player(seat) for seat in named(question) if after[seat] != race.sizes[seat]]
    if not helped or race.worth_unheard(question) <= guessing:
        return msg("Best because a guess can win now, and no question helps enough to give up that chance.")
    others_ask = race.paces[race.me] > 1
    return spaced(
        msg("Best because asking would help {who} too.", who=all_of(helped)),
        msg("Let the others ask: when they name you, you learn for free.") if others_ask else None,
    )


def _why_ask(race: Race, question: Question) -> Text:
    return spaced(_gained(race, question), _given_away(race, question))


def _gained(race: Race, question: Question) -> Text:
    """A sentence on how many candidates each answer would leave me."""
    if not race.splits(question):
        return msg("You know the answer already.")
    size, yes = len(race.odds), race.yes(question).bit_count()
    return counted(
        "Of your {count} card, yes leaves {yes} and no leaves {no}.",
        "Of your {count} cards, yes leaves {yes} and no leaves {no}.",
        size,
        yes=yes,
        no=size - yes,
    )


def _given_away(race: Race, question: Question) -> Text:
    """A sentence on what the answer would tell each player whom the question names."""
    after = race.sizes_after(question)
    told, untold = [], []
    for seat in named(question):
        name = race.view.header.player(seat)
        was, left = round(race.mean(race.sizes[seat])), round(race.mean(after[seat]))
        if after[seat] == race.sizes[seat]:
            untold.append(msg("{name} learns nothing", name=name))
        elif was == left:
            untold.append(msg("{name} learns next to nothing", name=name))
        else:
            told.append(
                counted(
                    "{name} goes from about {count} card to {left}",
                    "{name} goes from about {count} cards to {left}",
                    was,
                    name=name,
                    left=left,
                )
            )
    return sentence_of(told + untold)
