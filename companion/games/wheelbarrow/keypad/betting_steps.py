"""The keypad's steps for a round of betting."""

from companion.games.old_keypad import Key, Step
from companion.games.wheelbarrow.entries import ALL_IN
from companion.games.wheelbarrow.keypad.keys import FOLD, MORE
from companion.games.wheelbarrow.moves import BETS
from companion.games.wheelbarrow.rules.pot import Pot
from companion.wording import Message, Text, msg, msg_for

CHECK_OR_BET = msg("Check, bet or fold?")
CALL_OR_RAISE = msg("Call, raise or fold?")
CALL = msg_for("poker", "Call or fold?")

_USUAL_RISES = (1, 2, 3, 4, 5, 10, 15, 20, 25, 50, 100)
_SOME_DIGITS = ("x{sum} != x",)
_NO_BET, _A_BET = ("{lifted} != yes",), ("{lifted} = yes",)
_AMOUNTS = {
    "bets": msg_for("poker", "{actor} bets…"),
    "bets-other": msg_for("poker", "{actor} bets {sum}…"),
    "raises": msg_for("poker", "{actor} raises to…"),
    "raises-other": msg_for("poker", "{actor} raises to {sum}…"),
    "all-in": msg_for("poker", "Counting this whole round, {actor} is all in for {sum}…"),
}
_MY_AMOUNTS = {
    "bets": msg_for("poker", "You bet…"),
    "bets-other": msg_for("poker", "You bet {sum}…"),
    "raises": msg_for("poker", "You raise to…"),
    "raises-other": msg_for("poker", "You raise to {sum}…"),
    "all-in": msg_for("poker", "Counting this whole round, you are all in for {sum}…"),
}


def question(pot: Pot) -> Message:
    """The prompt for a player who is to bet, which names the choices that they have."""
    return CHECK_OR_BET if not pot.lifts else CALL_OR_RAISE if pot.can_lift else CALL


def betting_steps(pot: Pot, practice: bool) -> dict[str, Step]:
    """The step at which a player bets and, at a table that keeps amounts, those for the amount."""

    def staking(verb: str, *when: str) -> Key:
        """The key for a bet, a raise or an all-in, which asks for the amount if the table keeps any."""
        step, then = ("all-in", "after-all-in") if verb == ALL_IN else (verb, "after-lift")
        if pot.amounts:
            return Key(BETS[verb], step, set={"sum": ""}, when=when)
        return Key(BETS[verb], send=f"{{actor}} {verb}", set={"sum": ""}, when=when, then=then)

    owed = msg_for("poker move", "Call {amount}", amount="{minus level {get staked actor}}")
    call = BETS["calls"] if pot.total is None else owed
    keys = [
        Key(BETS["checks"], send="{actor} checks", when=_NO_BET, style="main", then="after-call"),
        Key(call, send="{actor} calls", when=_A_BET, style="main", then="after-call"),
        staking("bets", *_NO_BET),
        staking("raises", *_A_BET, "1 < {count bettors}"),
        FOLD,
        staking(ALL_IN),
    ]
    if not practice:
        keys += [
            Key(msg("Betting done"), send="betting done", when=when, note=note, then="after-bets")
            for when, note in ((_NO_BET, ""), (_A_BET, msg_for("poker", "the rest call")))
        ]
        keys.append(MORE)
    steps = {"bet": Step("{question}", tuple(keys), columns=3, opens_turn=True)}
    return steps | (_amount_steps(_MY_AMOUNTS if practice else _AMOUNTS) if pot.amounts else {})


def _amount_steps(prompts: dict[str, Message]) -> dict[str, Step]:
    return {
        "bets": _usual(prompts["bets"], "bets", "bets-other"),
        "bets-other": _digits(prompts["bets-other"], "bets", "bets-other"),
        "raises": _usual(prompts["raises"], "raises", "raises-other"),
        "raises-other": _digits(prompts["raises-other"], "raises", "raises-other"),
        "all-in": _digits(prompts["all-in"], ALL_IN, "all-in"),
    }


def _line(verb: str) -> str:
    """The line that a key sends for this kind of bet, with `sum` as its amount."""
    return " ".join(("{actor}", {"raises": "raises to", ALL_IN: f"{ALL_IN} for"}.get(verb, verb), "{sum}"))


def _usual(prompt: Text, verb: str, other: str) -> Step:
    """A step that offers the usual amounts above the present bet, and a key to the step `other`."""
    sums = (f"{{sum level {rise}}}" for rise in _USUAL_RISES)
    keys = (Key(each, send=_line(verb), set={"sum": each}, then="after-lift") for each in sums)
    return Step(prompt, (*keys, Key(msg_for("amount", "Other"), other)), columns=6)


def _digits(prompt: Text, verb: str, step: str) -> Step:
    """A step at which any amount is tapped in, digit by digit."""
    digits = (
        Key(digit, step, set={"sum": "{sum}" + digit}, when=_SOME_DIGITS if digit == "0" else ())
        for digit in "1234567890"
    )
    then = "after-all-in" if verb == ALL_IN else "after-lift"
    enter = Key(BETS[verb], send=_line(verb), when=_SOME_DIGITS, style="main wide", then=then)
    return Step(prompt, (*digits, enter), columns=6)
