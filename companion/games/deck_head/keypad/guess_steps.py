"""The steps of a guess: the card, its verdict, and a question if this phone can see otherwise."""

from companion.games.old_keypad import Key, Pick, Step, fork
from companion.record import Header, seat_word
from companion.wording import msg, msg_for

GUESS = msg_for("a key: to name one’s card", "Guess")
_GUESSES = "{actor} guesses {card}"
_RIGHT = Key(msg_for("of a guess", "It was right"), send=f"{_GUESSES}: right", style="wide", then="after-win")
_WRONG = Key(
    msg_for("of a guess", "It was wrong"), send=f"{_GUESSES}: wrong", style="wide", then="after-miss"
)
_SEEN, _UNSEEN = "{worn} has {actor}", "{worn} lacks {actor}"


def guess_steps(header: Header, practice: bool) -> dict[str, Step]:
    """The steps for picking the card guessed and, at a real table, for giving the verdict."""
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
    me = "nobody" if header.me is None else seat_word(header.me)
    # Any one of these makes the guess wrong with no deduction.
    plainly_wrong = (
        (_SEEN, "{get worn actor} != {card}"),
        (_UNSEEN, "{worn} has {card}"),
        (_UNSEEN, "{missed} has {actor}/{card}"),
        (_UNSEEN, f"{{actor}} = {me}", "{struck} has {card}"),
    )
    seen_wrong = (Key("", "seems-wrong", when=when) for when in plainly_wrong)
    seen_right = Key("", "seems-right", when=("{get worn actor} = {card}",))
    # The keys change sides, so that a double tap cannot confirm the verdict that is in question.
    asking = (_WRONG, _RIGHT)
    return {
        "guess": Step(msg("Which card did {actor} guess?"), (onward,), pick=pick),
        "verdict": Step(msg("{actor} guesses {card}."), verdicts, hint=_GUESSES),
        "if-right": fork(*seen_wrong, _RIGHT),
        "if-wrong": fork(seen_right, _WRONG),
        "seems-wrong": Step(
            msg("By this phone’s log, {actor} cannot have {card}. Which was the guess?"), asking
        ),
        "seems-right": Step(
            msg("By this phone’s log, {actor} does have {card}. Which was the guess?"), asking
        ),
    }
