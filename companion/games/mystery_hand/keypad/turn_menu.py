"""The step at which a turn begins: what is asked for, or else to seek, to declare, or to enter cards."""

from dataclasses import dataclass, replace

from companion.games.keypad import NOT_CHANGING, NOT_CLOSED, Key, Step
from companion.games.mystery_hand.entries import TurnsUp
from companion.games.mystery_hand.keypad.card_steps import CardSteps
from companion.games.mystery_hand.keypad.fact_steps import FACT_KEY
from companion.games.mystery_hand.keypad.turn_steps import DECLARE, kind_keys, request_keys, seek_key
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import DECLARE_AFTER, TWO_BLIND, may_seek, two_sided
from companion.record import Header, Seat, seat_word
from companion.wording import Text, msg, msg_for


@dataclass(frozen=True)
class TurnMenu:
    """Builds the first step of a turn, from the little of the hand's state that it depends on."""

    cards: CardSteps
    practice: bool
    over: bool
    waiting: bool
    """Whether, in practice, it is another's turn."""
    deciding: bool
    """Whether, in practice, I may still declare."""
    bound: bool
    """Whether a player has turned up their four, and must declare."""

    @classmethod
    def of(cls, play: Play, cards: CardSteps, practice: bool) -> "TurnMenu":
        me = play.header.me if practice else None
        waiting = me is not None and me != play.turn
        return cls(
            cards, practice, play.over, waiting, waiting and me == play.deciding, play.bound is not None
        )

    @property
    def header(self) -> Header:
        return self.cards.header

    def steps(self) -> dict[str, Step]:
        """Build `turn` and its neighbours: `more`, `bound` for one who must declare, `ended` and `closed`."""
        ended = {} if self.practice else {"ended": self._over()}
        if self.over:
            return {"turn": self._over(), **ended}
        if self.waiting:
            return {"turn": self._waiting(self.header.me or 0)}
        steps = {"turn": self._turn(), **ended}
        if not self.practice:
            steps["closed"] = self._over(with_hands=False)
        if more := self._more_keys:
            steps["more"] = Step(msg("What would you like to enter?"), tuple(more), min(3, len(more)))
        if TWO_BLIND in self.header.variants:
            declare = Key(DECLARE, "declare", set={"declared": ""}, style="main")
            prompt = msg("You must now declare") if self.practice else msg("{actor} must now declare")
            steps["bound"] = Step(prompt, (declare,), 1)
            if self.practice and self.bound:
                steps["turn"] = steps["bound"]
        return steps

    def _declare_key(self, text: Text, seat: Seat) -> Key:
        """Make a seat's key for declaring. In the blind form it leads to turning up their four first."""
        values = {"actor": seat_word(seat), "declared": ""}
        if TWO_BLIND not in self.header.variants or self.cards.logged(TurnsUp(seat, ())):
            return Key(text, "declare", set=values)
        note = msg_for("under “Declare”", "turn up first")
        if self.practice:
            return Key(text, send=f"{seat_word(seat)} turns up", note=note)
        key = self.cards.turn_up_key(text, seat)
        return replace(key, set={**key.set, **values}, note=note)

    def _declare_keys(self) -> list[Key]:
        """Make the keys for declaring: the actor's, and that of a player who has just asked."""
        if TWO_BLIND in self.header.variants:
            keys = [
                replace(self._declare_key(DECLARE, seat), when=(f"{{actor}} = {seat_word(seat)}",))
                for seat in self.header.seats
            ]
        else:
            keys = [Key(DECLARE, "declare", set={"declared": ""})]
        if DECLARE_AFTER in self.header.options and not self.practice:
            for seat in self.header.seats:
                key = self._declare_key(msg("{who} declares", who=seat_word(seat)), seat)
                keys.append(replace(key, when=(f"{{deciding}} = {seat_word(seat)}",)))
        return keys

    @property
    def _more_keys(self) -> list[Key]:
        """The keys under More: piles not yet entered, and a fact."""
        if self.practice:
            return []
        keys = self.cards.deal_keys() + ([] if two_sided(self.header) else self._shown_keys())
        return keys if self.header.me is None else [*keys, FACT_KEY]

    def _shown_keys(self) -> list[Key]:
        """Make the keys for revealing the mystery hand, and the hands of players who are out."""
        return self.cards.reveal_keys() + self.cards.hand_keys("{playing} lacks")

    def _turn(self) -> Step:
        """Make the step at which an ordinary turn begins."""
        rest = self._declare_keys()
        if not self.practice and not two_sided(self.header):
            rest += self.cards.hand_keys("{exposed} =")
        if self._more_keys:
            note = msg_for("under “More”", "cards to add") if self.cards.deal_keys() else ""
            rest.append(Key(msg("More"), "more", when=(NOT_CHANGING,), style="quiet", note=note))
        rest = [replace(key, when=(*key.when, NOT_CLOSED)) for key in rest]
        if two_sided(self.header):
            prompt = (
                msg("Ask for which suit, or a set?")
                if self.practice
                else msg("{actor} asks for which suit, or a set?")
            )
            return Step(prompt, (*kind_keys(), *rest), 5, "mh-requests")
        seek = [seek_key("seek")] * may_seek(self.header)
        prompt = msg("Whom do you ask?") if self.practice else msg("Whom does {actor} ask?")
        return Step(prompt, (*request_keys(), *seek, *rest), 5, "mh-requests")

    def _waiting(self, me: Seat) -> Step:
        """Make the step shown in practice while it is not my turn."""
        if not self.deciding:
            return Step(msg("The others are playing"), (), 2)
        wait = Key(msg("Not yet"), send="{actor} passes", style="main")
        return Step(msg("Declare now?"), (self._declare_key(DECLARE, me), wait), 2)

    def _over(self, with_hands: bool = True) -> Step:
        """Make the step shown once the hand is over, which invites the true cards.

        If it was closed unfinished, hands wait for the reveal: until then, each would put its player out.
        """
        hands = self.cards.hand_keys() if with_hands and not two_sided(self.header) else []
        keys = () if self.practice else (*self.cards.reveal_keys(), *hands, *self.cards.deal_keys())
        prompt = msg("Add the true cards, to check every answer") if keys else msg("The hand is over")
        return Step(prompt, keys, min(4, len(keys)) or 1)
