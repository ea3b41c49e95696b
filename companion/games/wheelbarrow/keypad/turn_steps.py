"""The keypad's steps for a turn, most of them drawn as the pentagon with a hand beside it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from companion.cards import code
from companion.games.old_keypad import Key, Start, Step, fork
from companion.games.protocol import UNDECIDED
from companion.games.wheelbarrow import moves
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Bet,
    Fold,
    Keep,
    Peek,
    Puncture,
    PutBack,
    Swap,
)
from companion.games.wheelbarrow.keypad.keys import (
    HAND,
    LOOK,
    MORE,
    PUNCTURE,
    WHICH_GIVEN,
    WHICH_TAKEN,
    onward,
    picking,
    save,
)
from companion.games.wheelbarrow.notation import write_deed
from companion.record import Header, seat_word
from companion.wording import Text, msg, msg_for

_SWAP = Key("", send="{actor} swaps {gives} for {takes}", then="after-swap")
_SPOKEN = {"takes": msg("Take the {card}"), "gives": msg("Give the {card}")}
_PUT_BACK = Key(moves.PUT_BACK, send="{actor} puts it back", then="after-look")
_KEPT = Key(
    msg_for("the mystery card", "Kept it"),
    send="{actor} swaps for the mystery",
    set={"gives": "", "takes": ""},
    then="after-keep",
)
_LOOKERS = "{undecided} {looking}"


def start_of(move: moves.OpenMove) -> Start:
    """Where the keypad takes over, to log a move that the coach advised."""
    values: dict[str, Text] = {"actor": seat_word(move.seat)}
    match move:
        case Peek():
            return Start("see", values)
        case Keep(_, int(gives)):
            return Start("keep", values | {"gives": code(gives)})
        case Swap(_, gives, takes):
            values |= {"sequel": "swap", "gives": code(gives), "takes": code(takes)}
        case Bet(_, verb, amount):
            sequel = {"checks": "call", "calls": "call", "bets": "lift", "raises": "lift"}.get(verb, "all-in")
            values |= {"sequel": sequel, "sum": str(amount or "")}
        case Fold():
            values["sequel"] = "fold"
        case PutBack():
            values["sequel"] = "look"
        case Keep() | Puncture():
            values["sequel"] = "turn"
        case _:
            assert_never(move)
    return Start("confirm", values | {"title": moves.title(move), "deed": write_deed(move)})


def _barrow(prompt: Text, *keys: Key) -> Step:
    """A step whose keys are laid out as the wheelbarrow."""
    return Step(prompt, keys, layout="barrow")


def _card_keys(card: str, spot: str, key: Key, into: str, marked: bool) -> list[Key]:
    """The key for the card at one spot, which stores it in `into`. If `marked`, it is lifted once chosen."""
    key = replace(
        key,
        label=card,
        set={**key.set, into: card},
        when=(f"{card} != ",),
        style=f"card {spot}",
        spoken=_SPOKEN[into].given(card=card),
    )
    if not marked:
        return [key]
    return [
        replace(key, when=(f"{{{into}}} = {card}",), style=f"{key.style} lifted"),
        replace(key, when=(*key.when, f"{{{into}}} != {card}")),
    ]


def _centre() -> tuple[Key, ...]:
    """The centre card's key, face down or face up, which leads to a look."""
    return (
        Key("?", "look", when=("{centre} = ",), style="card centre face-down", spoken=moves.LOOK),
        Key("{centre}", "look", when=("{centre} != ",), style="card centre", spoken=moves.LOOK),
    )


class TurnSteps:
    """Builds the steps of a turn for one seat, at a real table or in practice."""

    def __init__(self, header: Header, practice: bool) -> None:
        self.practice = practice
        self.me = "nobody" if header.me is None else seat_word(header.me)

    def steps(self) -> dict[str, Step]:
        unseen = () if self.practice else (Key("", "give-any", when=(f"{{count {HAND}}} < {HAND_SIZE}",)),)
        steps = {
            "turn": replace(self._turn(), opens_turn=True),
            "give": fork(*unseen, Key("", "give-held")),
            "give-held": _barrow(
                msg("Tap the card given for {takes}."),
                *self._corners(Key("", go="give"), marked=True),
                *_centre(),
                *self._hand(_SWAP),
            ),
            "take": _barrow(
                msg("Tap the card taken for {gives}."),
                *self._corners(_SWAP),
                *_centre(),
                *self._hand(Key("", go="take"), marked=True),
            ),
            "confirm": Step(
                msg_for("asks whether to make a move", "{title}?"),
                (Key("{title}", send="{actor} {deed}", style="main full", then="after-{sequel}"),),
            ),
        }
        return steps | self._looking() | self._deciding() | ({} if self.practice else _unseen())

    def _turn(self) -> Step:
        """The step at which a turn begins, with every card to tap and the key to puncture."""
        return _barrow(
            msg("Swap two cards, or tap the centre."),
            *self._corners(Key("", go="give")),
            *_centre(),
            *self._hand(Key("", go="take")),
            replace(PUNCTURE, style="aside-1"),
            *([] if self.practice else [replace(MORE, style="quiet aside-2")]),
        )

    def _corners(self, key: Key, marked: bool = False) -> Iterator[Key]:
        """The keys for the five face-up cards, each acting as `key`. One that is not entered shows `?`."""
        for corner in range(1, CORNERS + 1):
            card, spot = f"{{at pentagon {corner}}}", f"corner-{corner}"
            yield from _card_keys(card, spot, key, "takes", marked)
            if not self.practice:
                go, spoken = "take-last" if key.send else "take-any", msg("Take a card that is not entered")
                yield Key("?", go, when=(f"{card} = ",), style=f"card {spot}", spoken=spoken)

    def _hand(self, key: Key, marked: bool = False, unseen: str = "give-first") -> Iterator[Key]:
        """The keys for the actor's three cards, each acting as `key`. An unseen one leads to `unseen`."""
        for slot in range(1, HAND_SIZE + 1):
            card, spot = f"{{at {HAND} {slot}}}", f"held-{slot}"
            yield from _card_keys(card, f"{spot} private", key, "gives", marked)
            if not self.practice:
                spoken = msg("Give an unseen card")
                yield Key("?", unseen, when=(f"{card} = ",), style=f"card {spot} face-down", spoken=spoken)

    def _looking(self) -> dict[str, Step]:
        """The steps for a look at the mystery card."""
        prompt = msg("Look at the mystery card? That uses your turn.")
        if self.practice:
            look = Key(LOOK, send="{actor} peeks", style="main full")
            return {"look": fork(Key("", "see")), "see": Step(prompt, (look,))}
        saw = save("{actor} peeks: {card}" + UNDECIDED, "after-peek")
        look = replace(saw, label=LOOK, set={"card": "{centre}"}, style="main full")
        return {
            "look": fork(
                Key("", "looked", when=(f"{{actor}} != {self.me}",)),
                Key("", "decide", when=(f"{_LOOKERS} has {self.me}",)),
                Key("", "see"),
            ),
            "see": fork(Key("", "see-any", when=("{centre} = ",)), Key("", "see-known")),
            "see-known": Step(prompt, (look,)),
            "see-any": picking(msg("What is the mystery card?"), "card", 1, saw, without="{pentagon} {held}"),
        }

    def _deciding(self) -> dict[str, Step]:
        """The steps for keeping the mystery card or putting it back.

        `takes` is the card that I saw, or else the one that I know to be in the centre.
        """
        keep = Key(msg_for("the mystery card", "Keep it"), "kept", style="main full")
        kept = Key("", send="{actor} swaps {gives} for the mystery", then="after-keep")
        if self.practice:
            sent: tuple[Key, ...] = (kept,)
        else:
            named = replace(kept, send=kept.send + ": {takes}")
            sent = (
                replace(named, set={"takes": "{looked}"}, when=(f"{_LOOKERS} has {{actor}}", "{looked} != ")),
                replace(
                    named, set={"takes": "{centre}"}, when=(f"{_LOOKERS} lacks {{actor}}", "{centre} != ")
                ),
                replace(kept, set={"takes": ""}),
            )
        choice = (*self._hand(keep, unseen="keep-any"), replace(_PUT_BACK, style="main wide"))
        prompts = {
            "decide-unseen": msg_for("the mystery card", "To keep it, tap the card that you leave."),
            "decide-seen": msg("To keep {card}, tap the card that you leave.", card="{looked}"),
        }
        return {
            "keep": Step(msg("Keep the mystery card for {gives}?"), (keep,), layout="private"),
            "keep-any": picking(msg("Which card did you leave?"), "gives", 1, keep, without="{pentagon}"),
            "kept": fork(*sent),
            "decide": fork(Key("", "decide-unseen", when=("{looked} = ",)), Key("", "decide-seen")),
            **{name: Step(prompt, choice, 5, "deciding private") for name, prompt in prompts.items()},
        }


def _unseen() -> dict[str, Step]:
    """The steps for cards that the keypad cannot draw, and for how another player's look ended."""
    swap, given_for = save(_SWAP.send, _SWAP.then), msg("Which card did {actor} give for {takes}?")
    return {
        "give-any": picking(given_for, "gives", 1, swap, without="{pentagon} {takes}"),
        "give-first": picking(WHICH_GIVEN, "gives", 1, onward("take"), without="{pentagon}"),
        "take-any": picking(WHICH_TAKEN, "takes", 1, onward("give"), without="{held}"),
        "take-last": picking(WHICH_TAKEN, "takes", 1, swap, without="{held} {gives}"),
        "looked": Step(
            msg("{actor} looked at the mystery card, and…"),
            (
                # A look that another phone has just logged must not be counted as a second turn.
                replace(_PUT_BACK, when=(f"{_LOOKERS} has {{actor}}",)),
                Key(
                    moves.PUT_BACK,
                    send="{actor} peeks",
                    when=(f"{_LOOKERS} lacks {{actor}}",),
                    then="after-turn",
                ),
                _KEPT,
            ),
            columns=2,
        ),
    }
