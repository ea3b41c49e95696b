"""The keypad's steps for a turn, most of them drawn as the pentagon with a hand beside it."""

from collections.abc import Iterator
from dataclasses import replace

from companion.cards import Card, code, spoken
from companion.games.keypad import Key, Start, Step
from companion.games.wheelbarrow import moves
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, Keep, Peek
from companion.games.wheelbarrow.keypad.keys import (
    LOOK,
    MORE,
    PUNCTURE,
    WHICH_GIVEN,
    WHICH_TAKEN,
    actor_is,
    onward,
    picking,
    save,
)
from companion.games.wheelbarrow.notation import write_deed
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
from companion.record import Header, Seat, seat_word
from companion.wording import Text, msg, msg_for

_SWAP = "{actor} swaps {gives} for {takes}"
_SPOKEN = {"takes": msg("Take the {card}"), "gives": msg("Give the {card}")}


def start_of(move: moves.OpenMove) -> Start:
    """Where the keypad takes over, to log a move that the coach advised."""
    values: dict[str, Text] = {
        "actor": seat_word(move.seat),
        "title": moves.title(move),
        "deed": write_deed(move),
    }
    if isinstance(move, Keep) and move.gives is not None:
        return Start("keep", values | {"gives": code(move.gives)})
    return Start("see" if isinstance(move, Peek) else "confirm", values)


def _barrow(prompt: Text, *keys: Key) -> Step:
    return Step(prompt, keys, layout="barrow")


def _card_keys(card: Card, spot: str, key: Key, into: str, marked: bool) -> list[Key]:
    """If `marked`, the key as it looks while its card is the chosen one, and while it is not."""
    key = replace(
        key,
        label=code(card),
        set={into: code(card)},
        style=f"card {spot} {key.style}".strip(),
        spoken=_SPOKEN[into].given(card=spoken(card)),
    )
    if not marked:
        return [key]
    return [
        replace(key, when=(*key.when, f"{{{into}}} = {code(card)}"), style=f"{key.style} lifted"),
        replace(key, when=(*key.when, f"{{{into}}} != {code(card)}")),
    ]


class TurnSteps:
    def __init__(self, header: Header, seen: SeenCards, looking: Seat | None, practice: bool) -> None:
        self.header, self.seen, self.practice = header, seen, practice
        self.looking = "nobody" if looking is None else seat_word(looking)
        self.me = "" if header.me is None else seat_word(header.me)
        self.seats = [seat for seat in header.seats if not practice or seat == header.me]

    def steps(self) -> dict[str, Step]:
        whole = [seat for seat in self.seats if len(self.seen.hands[seat]) == HAND_SIZE]
        forks = [Key("", go="give-held", when=actor_is(seat)) for seat in whole]
        steps = {
            "turn": self._turn(),
            "give": Step("", (*forks, Key("", go="give-held" if self.practice else "give-any")), fork=True),
            "give-held": _barrow(
                msg("Tap the card given for {takes}."),
                *self._corners(Key("", go="give"), marked=True),
                self._centre(),
                *self._hands(Key("", send=_SWAP)),
            ),
            "take": _barrow(
                msg("Tap the card taken for {gives}."),
                *self._corners(Key("", send=_SWAP)),
                self._centre(),
                *self._hands(Key("", go="take"), marked=True),
            ),
            "confirm": Step(
                msg_for("asks whether to make a move", "{title}?"),
                (Key("{title}", send="{actor} {deed}", style="main full"),),
            ),
        }
        return steps | self._looking() | ({} if self.practice else self._unseen())

    def _turn(self) -> Step:
        return _barrow(
            msg("Swap two cards, or tap the centre."),
            *self._corners(Key("", go="give")),
            self._centre(),
            *self._hands(Key("", go="take")),
            replace(PUNCTURE, style="aside-1"),
            *([] if self.practice else [replace(MORE, style="quiet aside-2")]),
        )

    def _corners(self, key: Key, marked: bool = False) -> Iterator[Key]:
        for corner in range(CORNERS):
            spot = f"corner-{corner + 1}"
            if corner < len(self.seen.face_up):
                yield from _card_keys(self.seen.face_up[corner], spot, key, "takes", marked)
            elif not self.practice:
                go = "take-last" if key.send else "take-any"
                yield Key("?", go=go, style=f"card {spot}", spoken=msg("Take a card that is not entered"))

    def _centre(self) -> Key:
        known = self.seen.centre
        style = "card centre face-down" if known is None else "card centre"
        return Key("?" if known is None else code(known), go="look", style=style, spoken=moves.LOOK)

    def _hands(self, key: Key, marked: bool = False) -> Iterator[Key]:
        for seat in self.seats:
            yield from self._hand(seat, key, marked)

    def _hand(self, seat: Seat, key: Key, marked: bool = False, unseen: str = "give-first") -> Iterator[Key]:
        hand, when = self.seen.hands[seat], actor_is(seat)
        for slot in range(HAND_SIZE):
            spot = f"held-{slot + 1}"
            if slot < len(hand):
                yield from _card_keys(hand[slot], spot, replace(key, when=when), "gives", marked)
            elif not self.practice:
                yield Key(
                    "?", unseen, when=when, style=f"card {spot} face-down", spoken=msg("Give an unseen card")
                )

    def _unseen(self) -> dict[str, Step]:
        """For cards that the keypad cannot draw."""
        swap, face_up, held = save(_SWAP), self.seen.face_up, self.seen.held
        given_for = msg("Which card did {actor} give for {takes}?")
        return {
            "give-any": picking(given_for, "gives", 1, swap, without=face_up),
            "give-first": picking(WHICH_GIVEN, "gives", 1, onward("take"), without=face_up),
            "take-any": picking(WHICH_TAKEN, "takes", 1, onward("give"), without=held),
            "take-last": picking(WHICH_TAKEN, "takes", 1, swap, without=held),
            "looked": Step(
                msg("{actor} looked at the mystery card, and…"),
                (
                    # A look that another phone has just logged must not be counted as a second turn.
                    Key(moves.PUT_BACK, send="{actor} puts it back", when=(f"{{actor}} = {self.looking}",)),
                    Key(moves.PUT_BACK, send="{actor} peeks", when=(f"{{actor}} != {self.looking}",)),
                    Key(msg_for("the mystery card", "Kept it"), send="{actor} swaps for the mystery"),
                ),
                columns=2,
            ),
        }

    def _looking(self) -> dict[str, Step]:
        known = self.seen.centre
        answer = "" if self.practice or known is None else f": {code(known)}"
        kept = "{actor} swaps {gives} for the mystery" + answer
        keep = Key(msg_for("the mystery card", "Keep it"), send=kept, style="main full")
        look = Key(LOOK, send="{actor} peeks" + answer, style="main full")
        steps = {
            "keep": Step(msg("Keep the mystery card for {gives}?"), (keep,)),
            "see": Step(msg("Look at the mystery card? That uses your turn."), (look,)),
        }
        if not self.practice and known is None:
            saw, elsewhere = save("{actor} peeks: {card}"), self.seen.face_up + self.seen.held
            steps["see"] = picking(msg("What is the mystery card?"), "card", 1, saw, without=elsewhere)
        others = (
            () if self.practice else (Key("", go="looked", when=(f"{{actor}} != {self.me or 'nobody'}",)),)
        )
        steps["look"] = Step("", (*others, Key("", go="see")), fork=True)
        if self.header.me is not None:
            if not self.practice:
                steps["keep-any"] = picking(
                    msg("Which card did you leave?"), "gives", 1, keep, without=self.seen.face_up
                )
            steps["decide"] = Step(
                msg_for("the mystery card", "To keep it, tap the card that you leave.")
                if known is None
                else msg("To keep {card}, tap the card that you leave.", card=code(known)),
                (
                    *self._hand(self.header.me, replace(keep, style=""), unseen="keep-any"),
                    Key(moves.PUT_BACK, send="{actor} puts it back", style="main wide"),
                ),
                columns=5,
                layout="deciding",
            )
        return steps
