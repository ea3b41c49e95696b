"""The steps of a guess: the card, its verdict, and a question if this phone can see otherwise."""

from collections.abc import Iterator

from companion.cards import code, codes
from companion.games.deck_head.entries import CrossesOff, Guesses, View, visible_cards
from companion.games.keypad import Key, Pick, Step
from companion.record import seat_word
from companion.wording import msg, msg_for

GUESS = msg_for("a key: to name one’s card", "Guess")
_GUESSES = "{actor} guesses {card}"
_RIGHT, _WRONG = f"{_GUESSES}: right", f"{_GUESSES}: wrong"


def guess_steps(view: View, practice: bool) -> dict[str, Step]:
    pick = Pick("card", 1, 1, at_once=True)
    if practice:
        return {
            "guess": Step(msg("Which card is yours?"), (Key(GUESS, send=_GUESSES, style="main"),), pick=pick),
            "verdict": Step(msg("Guess {card}?"), (Key(GUESS, send=_GUESSES, style="main full"),)),
        }
    onward = Key(msg("Next"), "verdict", style="main")
    verdicts = (
        Key(msg_for("of a guess", "Right"), "if-right", style="wide"),
        Key(msg_for("of a guess", "Wrong"), "if-wrong", style="main wide"),
    )
    was_right = Key(msg_for("of a guess", "It was right"), send=_RIGHT, style="wide")
    was_wrong = Key(msg_for("of a guess", "It was wrong"), send=_WRONG, style="wide")
    seen_right = (
        Key("", "seems-right", when=(f"{{actor}} = {seat_word(seat)}", f"{{card}} = {code(card)}"))
        for seat, card in visible_cards(view).items()
    )
    seen_wrong = (Key("", "seems-wrong", when=when) for when in _seen_to_be_wrong(view))
    # The keys change sides, so that a double tap cannot confirm the verdict that is in question.
    asking = (was_wrong, was_right)
    return {
        "guess": Step(msg("Which card did {actor} guess?"), (onward,), pick=pick),
        "verdict": Step(msg("{actor} guesses {card}."), verdicts, hint=_GUESSES),
        "if-right": Step("", (*seen_wrong, Key("", send=_RIGHT)), fork=True),
        "if-wrong": Step("", (*seen_right, Key("", send=_WRONG)), fork=True),
        "seems-wrong": Step(
            msg("By this phone’s log, {actor} cannot have {card}. Which was the guess?"), asking
        ),
        "seems-right": Step(
            msg("By this phone’s log, {actor} does have {card}. Which was the guess?"), asking
        ),
    }


def _seen_to_be_wrong(view: View) -> Iterator[tuple[str, ...]]:
    """Conditions, any one of which makes the guess wrong with no deduction."""
    visible = visible_cards(view)
    trusted = [line.entry for line in view.lines if not line.doubted]
    for seat in view.header.seats:
        guesser = f"{{actor}} = {seat_word(seat)}"
        if seat in visible:
            yield guesser, f"{{card}} != {code(visible[seat])}"
            continue
        gone = set(visible.values())
        for entry in trusted:
            if isinstance(entry, Guesses | CrossesOff) and entry.seat == seat:
                gone.update(entry.cards if isinstance(entry, CrossesOff) else (entry.card,))
        if gone:
            yield guesser, f"{codes(sorted(gone))} has {{card}}"
