"""The keypad's steps for choosing a move: which group or card is asked for, or which four are declared.

The walk's values: `whom` (a seat word, `everyone`, or empty until it is said), `group`, `cards` (its four),
`named` (how it is said), `card`, `seats` (who is in the game), and `absent` (who was out, when an old request
is entered again).
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import assert_never

from companion.cards import (
    PIPS,
    RANK_LABELS,
    RANK_NAMES,
    RANKS,
    RUNS,
    SETS,
    SUIT_NAMES,
    SUITS,
    Group,
    code,
    codes,
    mask_of,
)
from companion.games.keypad import Key, Pick, Start, Step
from companion.games.mystery_hand.entries import (
    Cards,
)
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToPass, ToRequest, ToSeek
from companion.games.mystery_hand.variants import DECLARE_AFTER, GUESSING, TWO_BLIND, may_seek, two_sided
from companion.record import Header, Seat, seat_word
from companion.wording import Text, msg, msg_for

ASKS = "{actor} asks {whom} for {group}"
SEEKS = "{actor} seeks {card}"
DECLARES = "{actor} declares {declared}"
DECLARE = msg_for("a key that makes the move", "Declare")
PRESENT = {"seats": "{playing}", "absent": "{gone}"}
"""The values that put a request to the players who are now in the game."""
EVERYONE_INSTEAD = Key(
    msg_for("whom to ask", "Everyone"), "answer", set={"whom": "everyone"}, when=("{card} != ",)
)
"""The key for asking everyone, in a request that began at a card on the grid."""


def can_answer(word: str) -> tuple[str, ...]:
    """Make the conditions that a player is in the game and is not the asker."""
    return f"{{actor}} != {word}", f"{{seats}} has {word}"


def group_values(group: Group) -> dict[str, Text]:
    """Give the walk's values for a chosen group."""
    return {"group": group.code, "cards": codes(group.cards), "named": group.label}


def seat_words(seats: Iterable[Seat]) -> str:
    return " ".join(map(seat_word, seats))


def start_of(header: Header, move: ToRequest | ToDeclare | ToPass, out: Collection[Seat] = ()) -> Start:
    """Start at the step that takes the answer to a move, which is not put to those who are `out`."""
    values: dict[str, Text] = {"actor": seat_word(move.seat)}
    asked = {
        "seats": seat_words(seat for seat in header.seats if seat not in out),
        "absent": "".join(f", {seat_word(seat)} out" for seat in sorted(out)),
    }
    match move:
        case ToAsk():
            return Start("answer", {**values, **group_values(move.group), "whom": seat_word(move.asked)})
        case ToAskAll():
            return Start("answer", {**values, **asked, **group_values(move.group), "whom": "everyone"})
        case ToSeek():
            return Start("holder", {**values, **asked, "card": code(move.card)})
        case ToDeclare():
            return Start("declare", {**values, "declared": codes(move.cards)})
        case ToPass():
            return Start("pass", values)
        case _:
            assert_never(move)


def suit_keys(go: str) -> tuple[Key, ...]:
    """Make a key for each suit, which leads to the step `go`."""
    return tuple(
        Key(pip, go=go, set={"suit": suit, "pip": pip}, style="suit", spoken=name)
        for suit, pip, name in zip(SUITS, PIPS, SUIT_NAMES, strict=True)
    )


def kind_keys() -> tuple[Key, ...]:
    """Make the keys that begin a group: a suit for a run, or Set."""
    return (*suit_keys("run"), Key(msg_for("four cards of one rank", "Set"), go="set"))


def seek_key(go: str) -> Key:
    note = msg_for("under “Seek”", "one card")
    return Key(msg_for("a key that makes the move", "Seek"), go, set=PRESENT, note=note)


def request_keys() -> tuple[Key, ...]:
    """Make a row for asking one player and one for everyone, so that one tap says that and the suit."""
    rows = (
        ("", msg_for("under a suit: who is asked", "one player"), msg("{kind}, from one player")),
        ("everyone", msg_for("under a suit: who is asked", "everyone"), msg("{kind}, from everyone")),
    )
    return tuple(
        replace(
            key,
            set={**key.set, **PRESENT, "whom": whom},
            style=f"{key.style} {whom}".strip(),
            note=note,
            spoken=spoken.given(kind=key.spoken or key.label),
        )
        for whom, note, spoken in rows
        for key in kind_keys()
    )


def to_opponent(go: str = "", send: str = "") -> tuple[Key, ...]:
    """Make a fork's keys that fill in who is asked, in a two-player form."""
    return tuple(
        Key("", go, send, {"whom": seat_word(1 - seat)}, (f"{{actor}} = {seat_word(seat)}",))
        for seat in (0, 1)
    )


@dataclass(frozen=True)
class TurnSteps:
    """Builds the steps that choose a move, at a table with this header."""

    header: Header
    hand: Cards
    """My cards, or nothing while they have not been entered."""
    practice: bool

    def steps(self) -> dict[str, Step]:
        steps = {"run": self._runs(), "set": self._sets(), "declare": self._declare()}
        steps["about"] = self._about(steps["run"], steps["set"])
        if may_seek(self.header):
            prompt = (
                msg("Seek a card of which suit?")
                if self.practice
                else msg("{actor} seeks a card of which suit?")
            )
            steps["seek"] = Step(prompt, suit_keys("rank"))
            steps["rank"] = self._ranks()
        if DECLARE_AFTER in self.header.options:
            steps |= self._passing()
        return steps | self._moves() if self.practice else steps

    def _passing(self) -> dict[str, Step]:
        """Make the forks that send a pass, for the coach's advice not to declare yet."""
        onward = Key("", "turn", set={"actor": "{after playing actor}", "deciding": ""})
        passes = Key("", send="{actor} passes", then="" if self.practice else "let-go")
        return {"pass": Step("", (passes,), fork=True), "let-go": Step("", (onward,), fork=True)}

    def _about(self, runs: Step, sets: Step) -> Step:
        """Make the step with the requests that take in one `card`, which comes with its `suit`."""
        keys = [
            replace(
                key,
                label=key.set["named"],
                set={**key.set, **PRESENT, "whom": ""},
                when=(*key.when, f"{key.set['cards']} has {{card}}"),
                spoken="",
            )
            for key in (*runs.keys, *sets.keys)
        ]
        if may_seek(self.header):
            keys.append(seek_key("holder"))
        return Step(msg("Ask for which cards, to find {card}?"), tuple(keys), 3)

    def _barred(self, masks: list[int]) -> tuple[str, ...]:
        """Make conditions that, in practice, hide a key in the suits where I hold all that it asks for."""
        if not self.practice or GUESSING in self.header.variants:
            return ()
        held = mask_of(self.hand)
        return tuple(f"{{suit}} != {SUITS[suit]}" for suit, mask in enumerate(masks) if not mask & ~held)

    def _runs(self) -> Step:
        """Make the step that picks a run in the chosen suit."""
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
        return Step(msg("Which run in {pip}?"), tuple(keys), 6)

    def _sets(self) -> Step:
        """Make the step that picks a set."""
        keys = (
            Key(RANK_LABELS[rank], go="answer", set=group_values(group), spoken=group.label)
            for rank, group in enumerate(SETS)
            if not self._barred([group.mask])
        )
        return Step(msg("Which set?"), tuple(keys), 7)

    def _ranks(self) -> Step:
        """Make the step that picks the card to seek in the chosen suit."""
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
        return Step(msg("Which card in {pip}?"), tuple(keys), 7)

    def _declare(self) -> Step:
        """Make the step that picks the four cards to declare."""
        # In practice a declaration cannot be taken back, so the fourth card does not make it.
        pick = Pick("declared", 4, 4, chosen="{declared}", at_once=not self.practice)
        prompt = (
            msg("Which four cards do you declare?")
            if self.practice
            else msg("Which four cards does {actor} declare?")
        )
        warning = msg("A wrong declaration ends your game.") if self.practice else ""
        return Step(prompt, (Key(DECLARE, "verdict", style="main", note=warning),), 1, pick=pick)

    def _moves(self) -> dict[str, Step]:
        """Make the steps of practice, which send a move once it is chosen, for the referee to answer."""
        unsaid = Key("", "whom", when=("{whom} = ",))
        asks = to_opponent(send=ASKS) if two_sided(self.header) else (unsaid, Key("", send=ASKS))
        steps = {
            "answer": Step("", asks, fork=True),
            "verdict": Step("", (Key("", send=DECLARES),), fork=True),
        }
        if not two_sided(self.header):
            words = map(seat_word, self.header.seats)
            keys = (
                Key(word, send=ASKS, set={"whom": word}, when=can_answer(word), seat=word) for word in words
            )
            steps["whom"] = Step(msg("Whom do you ask for {named}?"), (*keys, EVERYONE_INSTEAD), 1)
        if may_seek(self.header):
            steps["holder"] = Step("", (Key("", send=SEEKS),), fork=True)
        if TWO_BLIND in self.header.variants:
            turn_up = Key(msg("Turn them up"), send="{actor} turns up", style="main")
            steps["turn-up"] = Step(msg("Turn up your four? You must then declare."), (turn_up,), 1)
        return steps
