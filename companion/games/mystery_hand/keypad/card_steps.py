"""The keypad's steps for entering a whole pile of cards, and the keys that lead to them.

The walk's values: `owner` (whose pile it is), `known` (picked to begin with), `barred` (seen elsewhere),
`seen` (the cards picked), and `dealing`, which is `yes` while the deal is asked for before the first turn.
No step names a card: each pile's `known` and `barred` are carried, as `known_0` and so on.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import assert_never

from companion.cards import JOKER, codes
from companion.games.keypad import Key, Pick, Start, Step, fork
from companion.games.mystery_hand import rules
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import (
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Reveal,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    WholePile,
)
from companion.games.mystery_hand.text import four_of
from companion.games.mystery_hand.variants import (
    TWO_BLIND,
    face_up_size,
    hand_size,
    has_jokers,
    owners_look,
    two_sided,
)
from companion.record import Header, Seat, seat_word
from companion.wording import Text, counted, msg, msg_for


def _step_for(entry: WholePile) -> str:
    """Name the step at which this kind of pile is entered."""
    match entry:
        case Holds():
            return "hand"
        case SetsAside():
            return "aside"
        case FaceUp():
            return "face-up"
        case Shows():
            return "shows"
        case TurnsUp():
            return "turn-up"
        case Reveal():
            return "reveal"
        case _:
            assert_never(entry)


def start_of_cards(entry: WholePile) -> Start:
    """Start at the step for this entry's pile, with its cards picked."""
    owner = seat_word(rules.actor(entry) or 0)
    values = {"actor": owner, "owner": owner, "known": codes(entry.cards), "barred": "", "dealing": ""}
    return Start(_step_for(entry), values)


def _unless_entered(step: str, owner: str = "") -> tuple[str, ...]:
    """Make the condition that hides a key once its pile has been sent."""
    return (f"{{entered}} lacks {step}{owner}",)


def _pile_steps(name: str, prompt: Text, line: str, count: int, extra: str, blind: bool) -> tuple[Step, Step]:
    """Make the step that takes a pile, and the fork after it."""
    save = Key(msg("Save"), send=line + " {seen}", style="main", then=f"after-{name}")
    noted = {"entered": "{entered} " + name + "{owner}" * ("{owner}" in line)}
    onward = {"reveal": "won", "turn-up": "turned-up" if blind else "resume"}
    mine = {"hand": "{seen}"} if name == "hand" else {}
    pick = Pick("seen", count, count, extra=extra, doubtful="{barred}", chosen="{known}")
    return Step(prompt, (save,), 2, pick=pick), fork(Key("", onward.get(name, "dealt"), set=noted | mine))


def pile_values(view: View) -> dict[str, str]:
    """Give each pile's `known` and `barred` cards, for the keypad to carry."""
    header, whole, faces = view.header, constraints.whole_piles(view), list(constraints.faces_seen(view))
    plain = {pile: codes([card for card in cards if card != JOKER]) for pile, cards in whole.items()}
    values = {}
    for pile, size in enumerate(constraints.sizes(header)):
        seen = {card for _, at, cards in faces if at == pile for card in cards} - {JOKER}
        values[f"known_{pile}"] = codes(whole.get(pile) or sorted(seen)[:size])
        values[f"barred_{pile}"] = " ".join(
            [cards for other, cards in plain.items() if other != pile and cards]
        )
    return values


def start_of_entering(view: View, entry: Holds | SetsAside | FaceUp | TurnsUp) -> Start:
    """Start at the step for a pile that the coach asks for. The entry has no cards."""
    start = start_of_cards(entry)
    found = constraints.faces_in(entry, view.header)
    assert found
    return Start(start.step, {**start.values, "barred": pile_values(view)[f"barred_{found[0]}"]})


def _values(pile: int, known: bool = False) -> dict[str, str]:
    """Make a key's values for opening a pile. With `known`, the cards seen in it start out picked."""
    return {"known": f"{{known_{pile}}}" * known, "barred": f"{{barred_{pile}}}"}


@dataclass(frozen=True)
class CardSteps:
    """Builds the steps and keys for piles. It holds no name and no card, so tables share them."""

    header: Header
    topics: frozenset[str]
    """The topics of the entries so far, which say which piles have been entered."""
    just_out: Seat | None
    """Whose wrong declaration is the last entry."""
    target_seen: bool
    """Whether the mystery hand has been seen whole."""

    @classmethod
    def of(cls, view: View) -> "CardSteps":
        header, entries = view.header, view.entries
        last = next((entry for entry in reversed(entries) if not isinstance(entry, Knows)), None)
        return cls(
            replace(header.unnamed(), dealer=0),
            frozenset(map(rules.topic, entries)),
            last.seat if isinstance(last, Declare) and not last.right else None,
            constraints.target(header) in constraints.whole_piles(view),
        )

    def logged(self, entry: Entry) -> bool:
        """Whether this pile has been entered, with whatever cards."""
        return rules.topic(entry) in self.topics

    def deal_keys(self) -> list[Key]:
        """Make a key for each part of the deal not yet entered, in the order to ask for them."""
        header, me = self.header, self.header.me
        wanted = []
        if me is not None and not self.logged(Holds(me, ())):
            wanted.append((msg("My hand"), "hand", me))
        if me is not None and owners_look(header) and not self.logged(SetsAside(me, ())):
            wanted.append(
                (msg_for("the cards that a player set aside", "My four"), "aside", constraints.aside_pile(me))
            )
        if (pile := constraints.face_up_pile(header)) is not None and not self.logged(FaceUp(())):
            wanted.append((msg("Face-up cards"), "face-up", pile))
        return [Key(text, step, set=_values(pile), when=_unless_entered(step)) for text, step, pile in wanted]

    def hand_keys(self, test: str = "") -> list[Key]:
        """Make a key for each hand not yet laid face up.

        `test` is a further condition, which lacks only the owner's seat word.
        """
        unshown = {seat: seat_word(seat) for seat in self.header.seats if not self.logged(Shows(seat, ()))}
        return [
            Key(
                msg("{who}’s hand", who=owner),
                "shows",
                set={"owner": owner, **_values(seat, known=True)},
                style="main" if seat == self.just_out else "quiet",
                when=_unless_entered("shows", owner) + (f"{test} {owner}",) * bool(test),
            )
            for seat, owner in unshown.items()
        ]

    def turn_up_key(self, text: Text, seat: Seat) -> Key:
        """Make the key that leads to entering the four that a seat turns up."""
        pile = constraints.aside_pile(seat)
        values = {"owner": seat_word(seat), **_values(pile, known=True)}
        return Key(text, "turn-up", set=values, when=_unless_entered("turn-up", seat_word(seat)))

    def reveal_keys(self) -> list[Key]:
        """Make a key for each mystery hand that has not been revealed."""
        header = self.header
        if two_sided(header):
            hidden = (seat for seat in header.seats if not self.logged(TurnsUp(seat, ())))
            return [self.turn_up_key(four_of(seat_word(seat)), seat) for seat in hidden]
        pile = constraints.target(header)
        if self.target_seen or self.logged(Reveal(())):
            return []
        return [
            Key(
                msg("Mystery hand"),
                "reveal",
                set=_values(pile),
                when=_unless_entered("reveal"),
                note=msg_for("under “Mystery hand”", "reveal it"),
            )
        ]

    def _later_keys(self) -> dict[str, Key]:
        """Make, for each step of the deal, the key that skips to what comes after it."""
        return {
            key.go: Key(msg("Later"), after.go, set=after.set, when=("{dealing} = yes",), style="quiet")
            for key, after in pairwise((*self.deal_keys(), Key("", "turn")))
        }

    def _dealt(self) -> Step:
        """Make the fork after a pile is sent: to the rest of the deal, or back to play."""
        dealing = "{dealing} = yes"
        deal = (
            Key("", key.go, set={**key.set, "dealing": "yes"}, when=(dealing, *key.when))
            for key in self.deal_keys()
        )
        return fork(*deal, Key("", "resume"))

    def steps(self, over: bool) -> dict[str, Step]:
        """Build the steps for every kind of pile at this table."""
        header, later = self.header, self._later_keys()
        jokers = "JK JK" * has_jokers(header)
        size, spare = hand_size(header), face_up_size(header)
        steps = {"dealt": self._dealt()}
        blind = TWO_BLIND in header.variants and not over

        def add(name: str, prompt: Text, line: str, count: int, extra: str = "") -> None:
            step, steps[f"after-{name}"] = _pile_steps(name, prompt, line, count, extra, blind)
            steps[name] = replace(step, keys=(*step.keys, later[name])) if name in later else step

        add("shows", msg("Tap the {size} cards in {owner}’s hand", size=size), "{owner} shows", size, jokers)
        if header.me is not None:
            me = seat_word(header.me)
            add("hand", msg("Tap your {size} cards", size=size), f"{me} holds", size, jokers)
            if owners_look(header):
                add("aside", msg("Tap the four that you set aside"), f"{me} sets aside", 4)
        if blind:
            steps["turned-up"] = fork(Key("", "bound", when=("{over} = ",)), Key("", "ended"))
        if spare:
            prompt = counted("Tap the face-up card", "Tap the {count} face-up cards", spare)
            add("face-up", prompt, "face up:", spare, jokers)
        if two_sided(header):
            add("turn-up", msg("Tap the four that {owner} turns up"), "{owner} turns up", 4)
        else:
            add("reveal", msg("Tap the four mystery cards"), "mystery:", 4)
        return steps
