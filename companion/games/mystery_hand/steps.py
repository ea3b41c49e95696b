"""The keypad's steps for a turn: a request and its answer, or a declaration.

The walk's values: `whom` (a seat word or `everyone`), `group`, `cards` (its four), `named` (how it is said),
`card`, `seats` (who is in the game), `absent` (who was out, when an old request is entered again), and
`mine` and `held`, the cards that I hold of the group and their number.
"""

from dataclasses import dataclass

from companion.cards import (
    GROUPS,
    JOKER,
    PIPS,
    RANK_LABELS,
    RANK_NAMES,
    RANKS,
    RUNS,
    SETS,
    SUIT_NAMES,
    SUITS,
    Group,
    codes,
    mask_of,
)
from companion.games.keypad import Key, Pick, Step, Tally
from companion.games.mystery_hand.entries import Cards
from companion.games.mystery_hand.variants import GUESSING, has_jokers, may_seek, most_shown, two_sided
from companion.record import Header, seat_word

ASKS = "{actor} asks {whom} for {group}"
SEEKS = "{actor} seeks {card}"
DECLARES = "{actor} declares {declared}"


def group_values(group: Group) -> dict[str, str]:
    return {"group": group.code, "cards": codes(group.cards), "named": group.label}


def suit_keys(go: str) -> tuple[Key, ...]:
    return tuple(
        Key(pip, go=go, set={"suit": suit, "pip": pip}, style="suit", spoken=name)
        for suit, pip, name in zip(SUITS, PIPS, SUIT_NAMES, strict=True)
    )


def kind_keys() -> tuple[Key, ...]:
    return (*suit_keys("run"), Key("Set", go="set"))


def _missed(send: str) -> Key:
    return Key("?", send=send, style="quiet", note="missed", spoken="I missed the answer")


@dataclass(frozen=True)
class TurnSteps:
    header: Header
    hand: Cards
    """Mine, or nothing while it has not been entered."""
    practice: bool

    @property
    def me(self) -> str:
        return "" if self.header.me is None else seat_word(self.header.me)

    def steps(self) -> dict[str, Step]:
        steps = {"run": self._runs(), "set": self._sets(), "declare": self._declare()}
        if not two_sided(self.header):
            whom = "Ask {whom}" if self.practice else "{actor} asks {whom}"
            steps["kind"] = Step(whom + " for which suit, or a set?", kind_keys(), 5)
        if may_seek(self.header):
            seeks = "Seek" if self.practice else "{actor} seeks"
            steps["seek"] = Step(seeks + " a card of which suit?", suit_keys("rank"))
            steps["rank"] = self._ranks()
        return steps | (self._moves() if self.practice else self._answers())

    def _barred(self, masks: list[int]) -> tuple[str, ...]:
        """In practice, conditions that hide a key in the suits where I hold all that it asks for."""
        if not self.practice or GUESSING in self.header.variants:
            return ()
        held = mask_of(self.hand)
        return tuple(f"{{suit}} != {SUITS[suit]}" for suit, mask in enumerate(masks) if not mask & ~held)

    def _runs(self) -> Step:
        keys = []
        for low in range(11):
            ranks = [(low + step) % 13 for step in range(4)]
            cards = [RANKS[rank] + "{suit}" for rank in ranks]
            ends = f"{RANK_LABELS[ranks[0]]}–{RANK_LABELS[ranks[-1]]}"
            values = {
                "group": f"{cards[0]}-{cards[-1]}",
                "cards": " ".join(cards),
                "named": f"{cards[0]}–{cards[-1]}",
            }
            when = self._barred([run.mask for run in RUNS[low::11]])
            keys.append(Key(ends, go="answer", set=values, when=when))
        return Step("Which run in {pip}?", tuple(keys), 6)

    def _sets(self) -> Step:
        keys = (
            Key(RANK_LABELS[rank], go="answer", set=group_values(group), spoken=group.label)
            for rank, group in enumerate(SETS)
            if not self._barred([group.mask])
        )
        return Step("Which set?", tuple(keys), 7)

    def _ranks(self) -> Step:
        keys = (
            Key(
                RANK_LABELS[rank],
                go="holder",
                set={"card": RANKS[rank] + "{suit}"},
                when=self._barred([1 << card for card in SETS[rank].cards]),
                spoken=RANK_NAMES[rank],
            )
            for rank in range(13)
        )
        return Step("Which card in {pip}?", tuple(keys), 7)

    def _declare(self) -> Step:
        # In practice a declaration cannot be taken back, so the fourth card does not make it.
        pick = Pick("declared", 4, 4, chosen="{declared}", at_once=not self.practice)
        prompt = f"Which four cards {'do you' if self.practice else 'does {actor}'} declare?"
        return Step(prompt, (Key("Declare", "verdict", style="main"),), 1, pick=pick)

    def _to_opponent(self, go: str = "", send: str = "") -> tuple[Key, ...]:
        return tuple(
            Key("", go, send, {"whom": seat_word(1 - seat)}, (f"{{actor}} = {seat_word(seat)}",))
            for seat in self.header.seats
        )

    def _moves(self) -> dict[str, Step]:
        """In practice the referee answers, so a move is sent as soon as it is chosen."""
        asks = self._to_opponent(send=ASKS) if two_sided(self.header) else (Key("", send=ASKS),)
        steps = {
            "answer": Step("", asks, fork=True),
            "verdict": Step("", (Key("", send=DECLARES),), fork=True),
        }
        if may_seek(self.header):
            steps["holder"] = Step("", (Key("", send=SEEKS),), fork=True)
        return steps

    def _answers(self) -> dict[str, Step]:
        verdicts = tuple(Key(word.title(), send=f"{DECLARES}: {word}") for word in ("right", "wrong"))
        steps = {
            "answer": self._my_share(),
            "route": self._route(),
            "count": self._count(),
            "faces": self._faces(),
            "verdict": Step(DECLARES + ". Is it right?", verdicts, 2),
        }
        if self.hand:
            steps["confirm"] = self._confirm()
        if two_sided(self.header):
            steps |= {"answer": Step("", self._to_opponent("share"), fork=True), "share": steps["answer"]}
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
        return Step("How many cards did {whom} show for {named}?", keys, 6 if len(keys) == 6 else 4)

    def _faces(self) -> Step:
        jokers = "JK JK" * has_jokers(self.header)
        most = most_shown(self.header, everyone=False)
        keys = (
            Key("Save", send=ASKS + ": {faces}", style="main"),
            Key("None", send=ASKS + ": 0"),
            Key("Count", go="count", style="quiet", note="no faces", spoken="Enter only a count"),
            _missed(ASKS + ": ?"),
        )
        pick = Pick("faces", 1, most, among="{cards}", extra=jokers, without="{mine}", at_once=True)
        return Step("Tap the cards that {whom} showed", keys, pick=pick)

    def _confirm(self) -> Step:
        jokers = self.hand.count(JOKER)
        padded = (
            Key(text, send=ASKS + ": {mine}" + " JK" * count, spoken=f"Show them with {text[2:]}")
            for count, text in enumerate(("+ a joker", "+ both jokers")[:jokers], 1)
        )
        keys = (
            Key("Show {mine}", send=ASKS + ": {mine}", when=("{held} != 0",), style="main full"),
            Key("I have none", send=ASKS + ": 0", when=("{held} = 0",), style="main full"),
            *padded,
            Key("Something else", go="faces", set={"mine": ""}, style="quiet"),
        )
        return Step("{actor} asks you for {named}", keys, jokers + 1)

    def _tally(self) -> Step:
        keys = (Key("Save", send=ASKS + ": {counts}{absent}", style="main full"),)
        tally = Tally("counts", "{seats}", most_shown(self.header, everyone=True), "{preset}")
        return Step("{named}: tap a player for each card laid down", keys, tally=tally)

    def _holder(self) -> Step:
        keys = []
        for word in map(seat_word, self.header.seats):
            send, when = f"{SEEKS}: {word}{{absent}}", (f"{{actor}} != {word}", f"{{seats}} has {word}")
            if word == self.me and self.hand:
                hand = codes(self.hand)
                mine = (*when, hand + " has {card}")
                keys.append(Key(word, send=send, when=mine, style="main", note="you hold it"))
                keys.append(Key(word, send=send, when=(*when, hand + " lacks {card}"), style="quiet"))
            else:
                keys.append(Key(word, send=send, when=when))
        keys += [Key("Nobody", send=SEEKS + ": nobody{absent}"), _missed(SEEKS + ": ?{absent}")]
        return Step("Who showed {card}?", tuple(keys), 3 if len(self.header.players) in (2, 5, 8) else 4)
