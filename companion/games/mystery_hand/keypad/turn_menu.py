"""The step at which a turn begins: whom to ask, or else to seek, to declare, or to enter cards."""

from dataclasses import dataclass, replace

from companion.games.keypad import Key, Step
from companion.games.mystery_hand.entries import TurnsUp
from companion.games.mystery_hand.keypad.card_steps import CardSteps
from companion.games.mystery_hand.keypad.fact_steps import FACT_KEY
from companion.games.mystery_hand.keypad.turn_steps import DECLARE, kind_keys, seat_words
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import TWO_BLIND, may_seek, two_sided
from companion.record import Header, Seat, seat_word
from companion.wording import Text, msg, msg_for


@dataclass(frozen=True)
class TurnMenu:
    play: Play
    cards: CardSteps
    practice: bool

    @property
    def header(self) -> Header:
        return self.play.header

    def steps(self, actor: Seat) -> dict[str, Step]:
        """Has a step called `bound` if the actor can do nothing but declare."""
        play = self.play
        if play.over:
            return {"turn": self._over()}
        if self.practice and actor != play.turn:
            return {"turn": self._waiting(actor)}
        steps = {"turn": self._turn()}
        if more := self._more_keys():
            steps["more"] = Step(msg("What would you like to enter?"), tuple(more), len(more))
        if play.bound is not None:
            declare = Key(DECLARE, "declare", set={"declared": ""}, style="main")
            steps["bound"] = Step(msg("{actor} must now declare"), (declare,), 1)
            if self.practice:
                steps["turn"] = steps["bound"]
        return steps

    def _declare_key(self, text: Text, seat: Seat) -> Key:
        values = {"actor": seat_word(seat), "declared": ""}
        if TWO_BLIND not in self.header.variants or self.cards.logged(TurnsUp(seat, ())):
            return Key(text, "declare", set=values)
        note = msg_for("under “Declare”", "turn up first")
        if self.practice:
            return Key(text, send=f"{seat_word(seat)} turns up", note=note)
        key = self.cards.turn_up_key(text, seat)
        return replace(key, set={**key.set, **values}, note=note)

    def _declare_keys(self) -> list[Key]:
        if TWO_BLIND in self.header.variants:
            keys = [
                replace(self._declare_key(DECLARE, seat), when=(f"{{actor}} = {seat_word(seat)}",))
                for seat in self.header.seats
            ]
        else:
            keys = [Key(DECLARE, "declare", set={"declared": ""})]
        if (deciding := self.play.deciding) is not None and not self.practice:
            keys.append(self._declare_key(msg("{who} declares", who=seat_word(deciding)), deciding))
        return keys

    def _more_keys(self) -> list[Key]:
        if self.practice:
            return []
        keys = self.cards.deal_keys() + ([] if two_sided(self.header) else self.cards.reveal_keys())
        return keys if self.header.me is None else [*keys, FACT_KEY]

    def _request_keys(self) -> list[Key]:
        keys = [
            Key(word, "kind", set={"whom": word}, when=(f"{{actor}} != {word}",))
            for word in map(seat_word, self.play.playing)
        ]
        present = {"seats": seat_words(self.play.playing), "absent": ""}
        keys.append(
            Key(msg_for("whom to ask", "Everyone"), "kind-for-all", set={"whom": "everyone", **present})
        )
        if may_seek(self.header):
            note = msg_for("under “Seek”", "one card")
            keys.append(Key(msg_for("a key that makes the move", "Seek"), "seek", set=present, note=note))
        return keys

    def _turn(self) -> Step:
        rest = self._declare_keys()
        if not self.practice:
            rest += self.cards.hand_keys(sorted(self.play.out))
        if self._more_keys():
            note = msg_for("under “More”", "cards to add") if self.cards.deal_keys() else ""
            rest.append(Key(msg("More"), "more", style="quiet", note=note))
        if two_sided(self.header):
            width = "full" if len(rest) == 1 + (TWO_BLIND in self.header.variants) else "wide"
            rest = [replace(key, style=f"{key.style} {width}".strip()) for key in rest]
            return Step(msg("{actor} asks for which suit, or a set?"), (*kind_keys(), *rest), 5)
        keys = (*self._request_keys(), *rest)
        shown = len(keys) - 1  # The actor's own name is hidden.
        prompt = msg("Whom do you ask?") if self.practice else msg("Whom does {actor} ask?")
        return Step(prompt, keys, 3 if shown in (3, 5, 6) else 4)

    def _waiting(self, me: Seat) -> Step:
        if me != self.play.deciding:
            return Step(msg("The others are playing"), (), 2)
        wait = Key(msg("Not yet"), send="{actor} passes", style="main")
        return Step(msg("Declare now?"), (self._declare_key(DECLARE, me), wait), 2)

    def _over(self) -> Step:
        hands = [] if two_sided(self.header) else self.cards.hand_keys(self.header.seats)
        keys = () if self.practice else (*self.cards.reveal_keys(), *hands, *self.cards.deal_keys())
        prompt = msg("Add the true cards, to check every answer") if keys else msg("The hand is over")
        return Step(prompt, keys, min(4, len(keys)) or 1)
