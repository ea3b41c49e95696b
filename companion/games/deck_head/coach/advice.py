"""The three moves that the coach offers, and its reason for each."""

from collections.abc import Sequence

from companion.cards import Card, label
from companion.games.deck_head.coach.race import Race
from companion.games.deck_head.entries import Question, View
from companion.games.deck_head.keypad.turn_steps import start_of_answer
from companion.games.deck_head.moves import Ask, Guess, Move
from companion.games.deck_head.rules.questions import named
from companion.games.deck_head.rules.turn_order import winner
from companion.games.deck_head.text import sentence_of, wordings
from companion.games.protocol import Advice
from companion.wording import Text, counted, msg, spaced


def advise(view: View) -> Sequence[Advice[Move]]:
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
    for worth, move in best:
        if isinstance(move, Guess):
            title = msg("Guess {card}", card=label(move.card))
            why = _why_guess(race, move.card, move is best[0][1])
        else:
            title, why = wordings(move.question, header).advised, _why_ask(race, move.question)
        advice.append(Advice(move, title, why, start_of_answer(move, header), worth))
    return advice


def _why_guess(race: Race, card: Card, best: bool) -> Text:
    if len(race.odds) == 1:
        return msg("It is the only card left, so this wins.")
    chance = counted(
        "With {count} card left, the chance is {odds:.0%}, and a miss tells the others nothing.",
        "With {count} cards left, the chance is {odds:.0%}, and a miss tells the others nothing.",
        len(race.odds),
        odds=min(max(race.odds[card], 0.01), 0.99),
    )
    return spaced(chance, _why_not_ask(race)) if best else chance


def _why_not_ask(race: Race) -> Text:
    seat = min(race.sizes, key=lambda rival: race.mean(race.sizes[rival]))
    closest = round(race.mean(race.sizes[seat]))
    if closest > 3:
        return msg("No question gains enough to pay for the turn and for what it gives away.")
    return msg(
        "{name} is down to about {cards}, so you may not get another turn.",
        name=race.view.header.player(seat),
        cards=closest,
    )


def _why_ask(race: Race, question: Question) -> Text:
    return spaced(_gained(race, question), _given_away(race, question))


def _gained(race: Race, question: Question) -> Text:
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
