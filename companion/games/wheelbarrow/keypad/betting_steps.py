"""The keypad's steps for a round of betting, and for entering a bet again."""

from dataclasses import replace

from companion.games.keypad import Key, Step
from companion.games.wheelbarrow.keypad.keys import FOLD, MORE, WHAT_WAS_DONE, actor_is, save
from companion.games.wheelbarrow.moves import BETS
from companion.games.wheelbarrow.rules.pot import Pot
from companion.wording import Message, msg, msg_for

_USUAL_RISES = (1, 2, 3, 4, 5, 10, 15, 20, 25, 50, 100)
_SOME_DIGITS, _NO_DIGITS = ("x{sum} != x",), ("x{sum} = x",)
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
    keys = [*_staying_in(pot), lift, FOLD]
    if not practice:
        note = msg_for("poker", "the rest call") if pot.lifts else ""
        keys += [Key(msg("Betting done"), send="betting done", style="wide", note=note), MORE]
    prompt = msg("Call, raise or fold?") if pot.lifts else msg("Check, bet or fold?")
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
    return {
        "amount": Step(prompt, (*usual, other), columns=6),
        "digits": Step(_SUM_SO_FAR[verb], (*_digits("digits"), enter), columns=6),
    }


def _sum_again(verb: str, prompt: Message) -> Step:
    line = f"{{actor}} {verb}"
    keys = (
        *_digits(f"redo-sum-{verb}"),
        replace(save(line), when=_NO_DIGITS, note=msg("no amount"), style="wide"),
        replace(save(f"{line} to {{sum}}"), when=_SOME_DIGITS, style="main wide"),
    )
    return Step(prompt, keys, columns=6)


BET_AGAIN = {
    "redo-bet": Step(
        WHAT_WAS_DONE,
        (
            *(Key(BETS[verb], send=f"{{actor}} {verb}") for verb in ("checks", "calls")),
            *(Key(BETS[verb], f"redo-sum-{verb}", set={"sum": ""}) for verb in ("bets", "raises")),
            FOLD,
        ),
        columns=5,
    ),
    "redo-sum-bets": _sum_again("bets", _SUM_SO_FAR["bets"]),
    "redo-sum-raises": _sum_again("raises", msg_for("poker", "{actor} raises {sum}…")),
}
