"""The keypad's steps for a turn, most of them drawn as the pentagon with a hand beside it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.cards import Card, code, codes, spoken
from companion.games.keypad import Key, Pick, Step
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE
from companion.games.wheelbarrow.sight import Sight
from companion.record import Header, Seat, seat_word

MORE = Key("More", go="more", style="quiet")
_SWAP = "{actor} swaps {gives} for {takes}"


def picking(
    prompt: str, into: str, count: int, then: Key, *others: Key, without: Iterable[Card] = ()
) -> Step:
    pick = Pick(into, count, count, without=codes(sorted(without)), at_once=True)
    return Step(prompt, (then, *others), pick=pick)


def _barrow(prompt: str, *keys: Key) -> Step:
    return Step(prompt, keys, layout="barrow")


def _card(card: Card, place: str, verb: str, key: Key, into: str) -> Key:
    return replace(
        key,
        label=code(card),
        set={into: code(card)},
        style=f"card {place} {key.style}".strip(),
        spoken=f"{verb} the {spoken(card)}",
    )


class TurnSteps:
    def __init__(self, header: Header, sight: Sight, looking: Seat | None, practice: bool) -> None:
        self.header, self.sight, self.practice = header, sight, practice
        self.looking = "nobody" if looking is None else seat_word(looking)
        self.me = "" if header.me is None else seat_word(header.me)
        self.seats = [seat for seat in header.seats if not practice or seat == header.me]

    def steps(self) -> dict[str, Step]:
        whole = [seat for seat in self.seats if len(self.sight.hands[seat]) == HAND_SIZE]
        forks = [Key("", go="give-held", when=(f"{{actor}} = {seat_word(seat)}",)) for seat in whole]
        steps = {
            "turn": self._turn(),
            "give": Step("", (*forks, Key("", go="give-held" if self.practice else "give-any")), fork=True),
            "give-held": _barrow(
                "Tap the card given for {takes}.",
                *self._corners(Key("", go="give"), marked=True),
                self._centre(),
                *self._hands(Key("", send=_SWAP)),
            ),
            "take": _barrow(
                "Tap the card taken for {gives}.",
                *self._corners(Key("", send=_SWAP)),
                self._centre(),
                *self._hands(Key("", go="take"), marked=True),
            ),
            "confirm": Step("{title}?", (Key("{title}", send="{actor} {deed}", style="main full"),)),
        }
        return steps | self._looking() | ({} if self.practice else self._unseen())

    def _turn(self) -> Step:
        return _barrow(
            "Swap two cards, or tap the centre.",
            *self._corners(Key("", go="give")),
            self._centre(),
            *self._hands(Key("", go="take")),
            Key("Puncture", send="{actor} punctures", style="aside-1"),
            *([] if self.practice else [replace(MORE, style="quiet aside-2")]),
        )

    def _corners(self, key: Key, marked: bool = False) -> Iterator[Key]:
        for corner in range(CORNERS):
            place = f"corner-{corner + 1}"
            if corner < len(self.sight.face_up):
                card = _card(self.sight.face_up[corner], place, "Take", key, "takes")
                yield from _marking(card, "takes") if marked else [card]
            elif not self.practice:
                go = "take-last" if key.send else "take-any"
                yield Key("?", go=go, style=f"card {place}", spoken="Take a card that is not entered")

    def _centre(self) -> Key:
        known = self.sight.centre
        style = "card centre face-down" if known is None else "card centre"
        return Key(
            "?" if known is None else code(known), go="look", style=style, spoken="Look at the mystery card"
        )

    def _hands(self, key: Key, marked: bool = False) -> Iterator[Key]:
        for seat in self.seats:
            yield from self._hand(seat, key, marked)

    def _hand(self, seat: Seat, key: Key, marked: bool = False, unseen: str = "give-first") -> Iterator[Key]:
        hand, when = self.sight.hands[seat], (f"{{actor}} = {seat_word(seat)}",)
        for slot in range(HAND_SIZE):
            place = f"held-{slot + 1}"
            if slot < len(hand):
                card = _card(hand[slot], place, "Give", replace(key, when=when), "gives")
                yield from _marking(card, "gives") if marked else [card]
            elif not self.practice:
                yield Key(
                    "?", unseen, when=when, style=f"card {place} face-down", spoken="Give an unseen card"
                )

    def _elsewhere(self) -> list[Card]:
        """What cannot be in the centre."""
        return [*self.sight.face_up, *(card for hand in self.sight.hands for card in hand)]

    def _unseen(self) -> dict[str, Step]:
        """For cards that the keypad cannot draw."""
        save, face_up = Key("Save", send=_SWAP, style="main"), self.sight.face_up
        held = [card for hand in self.sight.hands for card in hand]
        onward = Key("Next", go="give", style="main")
        return {
            "give-any": picking(
                "Which card did {actor} give for {takes}?", "gives", 1, save, without=face_up
            ),
            "give-first": picking(
                "Which card did {actor} give?", "gives", 1, replace(onward, go="take"), without=face_up
            ),
            "take-any": picking("Which card did {actor} take?", "takes", 1, onward, without=held),
            "take-last": picking("Which card did {actor} take?", "takes", 1, save, without=held),
            "looked": Step(
                "{actor} looked at the mystery card, and…",
                (
                    # A look that another phone has just logged must not be counted as a second turn.
                    Key("Put it back", send="{actor} puts it back", when=(f"{{actor}} = {self.looking}",)),
                    Key("Put it back", send="{actor} peeks", when=(f"{{actor}} != {self.looking}",)),
                    Key("Kept it", send="{actor} swaps for the mystery"),
                ),
                columns=2,
            ),
        }

    def _looking(self) -> dict[str, Step]:
        known = self.sight.centre
        answer = "" if self.practice or known is None else f": {code(known)}"
        keep = Key("Keep it", send="{actor} swaps {gives} for the mystery" + answer, style="main full")
        look = Key("Look", send="{actor} peeks" + answer, style="main full")
        steps = {
            "keep": Step("Keep the mystery card for {gives}?", (keep,)),
            "see": Step("Look at the mystery card? That uses your turn.", (look,)),
        }
        if not self.practice and known is None:
            saw = Key("Save", send="{actor} peeks: {card}", style="main")
            steps["see"] = picking("What is the mystery card?", "card", 1, saw, without=self._elsewhere())
        others = (
            () if self.practice else (Key("", go="looked", when=(f"{{actor}} != {self.me or 'nobody'}",)),)
        )
        steps["look"] = Step("", (*others, Key("", go="see")), fork=True)
        if self.header.me is not None:
            if not self.practice:
                steps["keep-any"] = picking(
                    "Which card did you leave?", "gives", 1, keep, without=self.sight.face_up
                )
            steps["decide"] = Step(
                f"To keep {'it' if known is None else code(known)}, tap the card that you leave.",
                (
                    *self._hand(self.header.me, replace(keep, style=""), unseen="keep-any"),
                    Key("Put it back", send="{actor} puts it back", style="main wide"),
                ),
                columns=5,
                layout="deciding",
            )
        return steps


def _marking(key: Key, name: str) -> Iterator[Key]:
    """The key as it looks while its card is the chosen one, and while it is not."""
    yield replace(key, when=(*key.when, f"{{{name}}} = {key.label}"), style=f"{key.style} lifted")
    yield replace(key, when=(*key.when, f"{{{name}}} != {key.label}"))
