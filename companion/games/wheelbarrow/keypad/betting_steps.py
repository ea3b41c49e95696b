"""The keypad's steps for a round of betting."""

from companion.games.keypad import Key, Step
from companion.games.wheelbarrow.entries import ALL_IN
from companion.games.wheelbarrow.keypad.keys import FOLD, MORE, actor_is
from companion.games.wheelbarrow.moves import BETS
from companion.games.wheelbarrow.rules.pot import Pot
from companion.wording import msg, msg_for

_USUAL_RISES = (1, 2, 3, 4, 5, 10, 15, 20, 25, 50, 100)
_SOME_DIGITS = ("x{sum} != x",)
_SUM_SO_FAR = {
    "bets": msg_for("poker", "{actor} bets {sum}…"),
    "raises": msg_for("poker", "{actor} raises to {sum}…"),
}


def _digits(step: str) -> list[Key]:
    return [
        Key(digit, step, set={"sum": "{sum}" + digit}, when=_SOME_DIGITS if digit == "0" else ())
        for digit in "1234567890"
    ]


def betting_steps(pot: Pot, practice: bool) -> dict[str, Step]:
    verb = "raises" if pot.lifts else "bets"
    lift = Key(BETS[verb], go="amount") if pot.amounts else Key(BETS[verb], send=f"{{actor}} {verb}")
    keys = [*_staying_in(pot), *([lift] if pot.can_lift else []), FOLD]
    if pot.amounts:
        keys.append(Key(BETS[ALL_IN], go="all-in", set={"sum": ""}))
    else:
        keys.append(Key(BETS[ALL_IN], send=f"{{actor}} {ALL_IN}"))
    if not practice:
        note = msg_for("poker", "the rest call") if pot.lifts else ""
        keys += [Key(msg("Betting done"), send="betting done", note=note), MORE]
    prompt = msg("Call, raise or fold?") if pot.lifts else msg("Check, bet or fold?")
    if not pot.can_lift:
        prompt = msg_for("poker", "Call or fold?")
    return {"bet": Step(prompt, tuple(keys), columns=3)} | _amount_steps(pot, verb)


def _staying_in(pot: Pot) -> list[Key]:
    if not pot.lifts:
        return [Key(BETS["checks"], send="{actor} checks", style="main")]
    return [
        Key(
            msg_for("poker move", "Call {amount}", amount=pot.owed(seat)) if pot.total else BETS["calls"],
            send="{actor} calls",
            when=actor_is(seat),
            style="main",
        )
        for seat in pot.header.seats
    ]


def _amount_steps(pot: Pot, verb: str) -> dict[str, Step]:
    line = "{actor} raises to" if pot.lifts else "{actor} bets"
    prompt = msg_for("poker", "{actor} raises to…") if pot.lifts else msg_for("poker", "{actor} bets…")
    usual = [Key(str(pot.level + rise), send=f"{line} {pot.level + rise}") for rise in _USUAL_RISES]
    other = Key(msg_for("amount", "Other"), "digits", set={"sum": ""})
    enter = Key(BETS[verb], send=f"{line} {{sum}}", when=_SOME_DIGITS, style="main wide")
    all_in = Key(BETS[ALL_IN], send=f"{{actor}} {ALL_IN} for {{sum}}", when=_SOME_DIGITS, style="main wide")
    return {
        "all-in": Step(
            msg_for("poker", "Counting this whole round, {actor} is all in for {sum}…"),
            (*_digits("all-in"), all_in),
            columns=6,
        ),
        "amount": Step(prompt, (*usual, other), columns=6),
        "digits": Step(_SUM_SO_FAR[verb], (*_digits("digits"), enter), columns=6),
    }
