"""The keypad's steps for the answer that a move got at a real table.

They add to the walk's values `mine` and `held`: the cards that I hold of the group, and their number.
"""

from dataclasses import dataclass

from companion.cards import GROUPS, JOKER, codes
from companion.games.keypad import Key, Pick, Step, Tally
from companion.games.mystery_hand.entries import Cards
from companion.games.mystery_hand.keypad.turn_steps import ASKS, DECLARES, SEEKS, to_opponent
from companion.games.mystery_hand.variants import has_jokers, may_seek, most_shown, two_sided
from companion.record import Header, seat_word
from companion.wording import msg, msg_for


def _missed(send: str) -> Key:
    return Key(
        "?",
        send=send,
        style="quiet",
        note=msg_for("an answer, under “?”", "missed"),
        spoken=msg("I missed the answer"),
    )


@dataclass(frozen=True)
class AnswerSteps:
    header: Header
    hand: Cards
    """Mine, or nothing while it has not been entered."""

    @property
    def me(self) -> str:
        return "" if self.header.me is None else seat_word(self.header.me)

    def steps(self) -> dict[str, Step]:
        verdicts = (
            Key(msg_for("a declaration", "Right"), send=DECLARES + ": right"),
            Key(msg_for("a declaration", "Wrong"), send=DECLARES + ": wrong"),
        )
        steps = {
            "answer": self._my_share(),
            "route": self._route(),
            "count": self._count(),
            "faces": self._faces(),
            "verdict": Step(msg("{actor} declares {declared}. Is it right?"), verdicts, 2),
        }
        if self.hand:
            steps["confirm"] = self._confirm()
        if two_sided(self.header):
            steps |= {"answer": Step("", to_opponent("share"), fork=True), "share": steps["answer"]}
        else:
            steps["tally"] = self._tally()
        if may_seek(self.header):
            steps["holder"] = self._holder()
        return steps

    def _my_share(self) -> Step:
        keys = [
            Key(
                "",
                "route",
                set={"mine": codes(mine), "held": str(len(mine))},
                when=(f"{{group}} = {group.code}",),
            )
            for group in GROUPS
            if (mine := [card for card in self.hand if card in group.cards])
        ]
        return Step("", (*keys, Key("", "route", set={"mine": "", "held": "0"})), fork=True)

    def _route(self) -> Step:
        me, everyone = self.me, "{whom} = everyone"
        keys = []
        if not two_sided(self.header):
            if self.hand:
                asked = (everyone, f"{{actor}} != {me}", f"{{seats}} has {me}", "{held} != 0")
                keys.append(Key("", "tally", set={"preset": me + " {held}"}, when=asked))
            keys.append(Key("", "tally", set={"preset": ""}, when=(everyone,)))
        if me:
            keys.append(Key("", "confirm" if self.hand else "faces", when=(f"{{whom}} = {me}",)))
            keys.append(Key("", "faces", when=(f"{{actor}} = {me}",)))
        return Step("", (*keys, Key("", "faces" if two_sided(self.header) else "count")), fork=True)

    def _count(self) -> Step:
        counts = range(most_shown(self.header, everyone=False) + 1)
        keys = (*(Key(str(count), send=f"{ASKS}: {count}") for count in counts), _missed(ASKS + ": ?"))
        return Step(msg("How many cards did {whom} show for {named}?"), keys, 6 if len(keys) == 6 else 4)

    def _faces(self) -> Step:
        jokers = "JK JK" * has_jokers(self.header)
        most = most_shown(self.header, everyone=False)
        keys = (
            Key(msg("Save"), send=ASKS + ": {faces}", style="main"),
            Key(msg_for("cards shown", "None"), send=ASKS + ": 0"),
            Key(
                msg_for("the number of cards shown", "Count"),
                go="count",
                style="quiet",
                note=msg_for("under “Count”", "no faces"),
                spoken=msg("Enter only a count"),
            ),
            _missed(ASKS + ": ?"),
        )
        pick = Pick("faces", 1, most, among="{cards}", extra=jokers, without="{mine}", at_once=True)
        return Step(msg("Tap the cards that {whom} showed"), keys, pick=pick)

    def _confirm(self) -> Step:
        jokers = self.hand.count(JOKER)
        padded = (
            Key(msg("+ a joker"), send=ASKS + ": {mine} JK", spoken=msg("Show them with a joker")),
            Key(msg("+ both jokers"), send=ASKS + ": {mine} JK JK", spoken=msg("Show them with both jokers")),
        )
        keys = (
            Key(msg("Show {mine}"), send=ASKS + ": {mine}", when=("{held} != 0",), style="main full"),
            Key(msg("I have none"), send=ASKS + ": 0", when=("{held} = 0",), style="main full"),
            *padded[:jokers],
            Key(msg("Something else"), go="faces", set={"mine": ""}, style="quiet"),
        )
        return Step(msg("{actor} asks you for {named}"), keys, jokers + 1)

    def _tally(self) -> Step:
        keys = (Key(msg("Save"), send=ASKS + ": {counts}{absent}", style="main full"),)
        tally = Tally("counts", "{seats}", most_shown(self.header, everyone=True), "{preset}")
        return Step(msg("{named}: tap a player for each card laid down"), keys, tally=tally)

    def _holder(self) -> Step:
        keys = []
        for word in map(seat_word, self.header.seats):
            send, when = f"{SEEKS}: {word}{{absent}}", (f"{{actor}} != {word}", f"{{seats}} has {word}")
            if word == self.me and self.hand:
                hand = codes(self.hand)
                mine = (*when, hand + " has {card}")
                keys.append(Key(word, send=send, when=mine, style="main", note=msg("you hold it")))
                keys.append(Key(word, send=send, when=(*when, hand + " lacks {card}"), style="quiet"))
            else:
                keys.append(Key(word, send=send, when=when))
        keys += [Key(msg("Nobody"), send=SEEKS + ": nobody{absent}"), _missed(SEEKS + ": ?{absent}")]
        return Step(msg("Who showed {card}?"), tuple(keys), 3 if len(self.header.players) in (2, 5, 8) else 4)
