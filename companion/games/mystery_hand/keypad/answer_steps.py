"""The keypad's steps for the answer that a move got at a real table.

They add to the walk's values `mine`: the cards that I hold of the group.
"""

from dataclasses import dataclass, replace

from companion.games.keypad import Key, Pick, Step, Tally, fork
from companion.games.mystery_hand.keypad.turn_steps import (
    ASKS,
    DECLARES,
    EVERYONE_INSTEAD,
    SEEKS,
    can_answer,
    to_opponent,
)
from companion.games.mystery_hand.variants import has_jokers, may_seek, most_shown, two_sided
from companion.record import Header, seat_word
from companion.wording import Text, counted, msg, msg_for

_HAND_KNOWN = "{hand} != "


def _answer(label: Text, answer: str, shown: int | str, style: str = "") -> Key:
    """Make a key that sends the request with this answer, in which `shown` cards were laid down."""
    return Key(label, send=f"{ASKS}: {answer}", set={"shown": str(shown)}, style=style, then="answered")


def _missed(key: Key) -> Key:
    """Dress a key as the one for a missed answer."""
    note = msg_for("an answer, under “?”", "missed")
    return replace(key, style="quiet", note=note, spoken=msg("I missed the answer"))


def _in_column(word: str, key: Key, *when: str) -> Key:
    """Put a key in a player's column, so that it also says who was asked."""
    return replace(key, seat=word, set={**key.set, "whom": word}, when=(*can_answer(word), *key.when, *when))


@dataclass(frozen=True)
class AnswerSteps:
    """Builds the steps that take an answer, at a table with this header."""

    header: Header

    @property
    def me(self) -> str:
        """My seat word, or nothing on a phone with no seat."""
        return "" if self.header.me is None else seat_word(self.header.me)

    @property
    def most(self) -> int:
        """The most cards that one player can show."""
        return most_shown(self.header, everyone=False)

    def steps(self) -> dict[str, Step]:
        verdicts = (
            Key(msg_for("a declaration", "Right"), send=DECLARES + ": right", then="won"),
            Key(msg_for("a declaration", "Wrong"), send=DECLARES + ": wrong", then="left"),
        )
        steps = {
            "answer": fork(Key("", "route", set={"mine": "{among hand cards}"})),
            "route": self._route(),
            "count": self._count(),
            "faces": self._faces(),
            "verdict": Step(msg("{actor} declares {declared}. Is it right?"), verdicts, 2),
        }
        if self.me:
            steps["confirm"] = self._confirm()
        if two_sided(self.header):
            steps |= {"answer": fork(*to_opponent("share")), "share": steps["answer"]}
        else:
            steps |= {"tally": self._tally(), "whom": self._whom()}
            if self.me:
                steps["i-ask"] = self._i_ask()
                steps |= {f"faces-{count}": self._so_many_faces(count) for count in range(1, self.most + 1)}
        if may_seek(self.header):
            steps["holder"] = self._holder()
        return steps

    def _route(self) -> Step:
        """Make the fork that picks the step for an answer, by who asked whom."""
        me, everyone, unsaid = self.me, "{whom} = everyone", "{whom} = "
        keys = []
        if not two_sided(self.header):
            if me:
                asked = (everyone, f"{{actor}} != {me}", f"{{seats}} has {me}", _HAND_KNOWN)
                keys.append(Key("", "tally", set={"preset": me + " {count mine}"}, when=asked))
                keys.append(Key("", "i-ask", when=(unsaid, f"{{actor}} = {me}")))
            keys += [Key("", "tally", set={"preset": ""}, when=(everyone,)), Key("", "whom", when=(unsaid,))]
        if me:
            keys.append(Key("", "confirm", when=(f"{{whom}} = {me}", _HAND_KNOWN)))
            keys.append(Key("", "faces", when=(f"{{whom}} {{actor}} has {me}",)))
        return fork(*keys, Key("", "faces" if two_sided(self.header) else "count"))

    def _counts(self) -> list[Key]:
        """Make a key for each count, and one for a missed answer."""
        counts = (_answer(str(count), str(count), count) for count in range(self.most + 1))
        return [*counts, _missed(_answer("?", "?", 0))]

    def _count(self) -> Step:
        """Make the step that takes only how many cards one player showed."""
        keys = tuple(self._counts())
        return Step(msg("How many cards did {whom} show for {named}?"), keys, 6 if len(keys) == 6 else 4)

    def _whom(self) -> Step:
        """Make the step where one key says who was asked and their count. My own answer is filled in."""
        keys = []
        for word in map(seat_word, self.header.seats):
            if word != self.me:
                keys += [_in_column(word, key) for key in self._counts()]
                continue
            keys += [_in_column(word, key, _HAND_KNOWN) for key in self._my_answers()]
            keys.append(_in_column(word, Key(msg("Pick cards"), "faces"), "{hand} = "))
        return Step(msg("{actor} asks for {named}. Who showed how many?"), (*keys, EVERYONE_INSTEAD), 1)

    def _i_ask(self) -> Step:
        """Make the step where I say whom I asked and their count, which leads on to the faces."""
        none, *some, missed = self._counts()
        answers = (none, *(Key(key.label, f"faces-{key.label}") for key in some), missed)
        others = (word for word in map(seat_word, self.header.seats) if word != self.me)
        keys = (_in_column(word, key) for word in others for key in answers)
        return Step(msg("You ask for {named}. Who showed how many?"), (*keys, EVERYONE_INSTEAD), 1)

    def _pick(self, least: int, most: int) -> Pick:
        """Offer the group's cards, and any jokers, for picking those that were shown."""
        jokers = "JK JK" * has_jokers(self.header)
        return Pick("faces", least, most, among="{cards}", extra=jokers, doubtful="{mine}", at_once=True)

    def _so_many_faces(self, count: int) -> Step:
        """Make the step that takes the faces once their count is known."""
        prompt = counted("Tap the card that {whom} showed", "Tap the {count} cards that {whom} showed", count)
        keys = (
            _answer(msg("Save"), "{faces}", count, "main"),
            _answer(msg("Enter only a count"), str(count), count, "quiet"),
        )
        return Step(prompt, keys, 2, pick=self._pick(count, count))

    def _faces(self) -> Step:
        """Make the step that takes any number of faces."""
        keys = (
            _answer(msg("Save"), "{faces}", "{picked}", "main"),
            _answer(msg_for("cards shown", "None"), "0", 0),
            Key(
                msg_for("the number of cards shown", "Count"),
                go="count",
                style="quiet",
                note=msg_for("under “Count”", "no faces"),
                spoken=msg("Enter only a count"),
            ),
            _missed(_answer("?", "?", 0)),
        )
        return Step(msg("Tap the cards that {whom} showed"), keys, pick=self._pick(1, self.most))

    def _my_answers(self) -> list[Key]:
        """Make the keys for my own answer, which is worked out from my hand."""
        keys = [
            replace(_answer(msg("Show {mine}"), "{mine}", "{count mine}", "main full"), when=("{mine} != ",)),
            replace(_answer(msg("I have none"), "0", 0, "main full"), when=("{mine} = ",)),
        ]
        if has_jokers(self.header):
            one = _answer(msg("+ a joker"), "{mine} JK", "{count mine JK}", "full")
            both = _answer(msg("+ both jokers"), "{mine} JK JK", "{count mine JK JK}", "full")
            keys += [
                replace(one, when=("{hand} has JK",), spoken=msg("Show them with a joker")),
                replace(both, when=("{among hand JK} = JK JK",), spoken=msg("Show them with both jokers")),
            ]
        return [*keys, Key(msg("Something else"), go="faces", set={"mine": ""}, style="quiet full")]

    def _confirm(self) -> Step:
        """Make the step where I confirm my own answer."""
        return Step(msg("{actor} asks you for {named}"), tuple(self._my_answers()), 1)

    def _tally(self) -> Step:
        """Make the step that takes each player's count when everyone is asked."""
        save = _answer(msg("Save"), "{counts}{absent}", "{sum counts}", "main full")
        keys = (replace(save, note=msg_for("under “Save”", "the rest laid down none")),)
        tally = Tally("counts", "{seats}", most_shown(self.header, everyone=True), "{preset}")
        return Step(msg("{named}: how many did each lay down?"), keys, tally=tally)

    def _holder(self) -> Step:
        """Make the step that takes who showed a sought card."""

        def held_by(label: Text, holder: str) -> Key:
            return Key(label, send=f"{SEEKS}: {holder}{{absent}}", then="passed")

        keys = []
        for word in map(seat_word, self.header.seats):
            key = replace(held_by(word, word), seat=word, when=can_answer(word))
            if word == self.me:
                mine = (*key.when, "{hand} has {card}")
                keys.append(replace(key, when=mine, style="main", note=msg("you hold it")))
                key = replace(key, when=(*key.when, "{hand} lacks {card}"))
            keys.append(key)
        keys += [held_by(msg("Nobody"), "nobody"), _missed(held_by("?", "?"))]
        return Step(msg("Who showed {card}?"), tuple(keys), 2)
