"""The keypad as a whole: where it starts, how cards in plain sight are entered, and the panel above it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.cards import JOKER, Card, cards_in, code, codes
from companion.games.keypad import Key, Keypad, Pick, Start, Step
from companion.games.knowledge import Knowledge
from companion.games.mystery_hand import facts, rules
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Passes,
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.steps import TurnSteps, group_values, kind_keys
from companion.games.mystery_hand.telling import whose
from companion.games.mystery_hand.variants import (
    TWO_BLIND,
    TWO_CHOSEN,
    face_up_size,
    hand_size,
    has_jokers,
    may_seek,
    owners_look,
    two_sided,
)
from companion.games.protocol import TURN
from companion.record import Header, Seat, seat_word

_SIGHT_STEPS = {
    Holds: "hand",
    SetsAside: "aside",
    FaceUp: "face-up",
    Shows: "shows",
    TurnsUp: "turn-up",
    Reveal: "reveal",
}


def _words(seats: Iterable[Seat]) -> str:
    return " ".join(map(seat_word, seats))


def _whole_piles(view: View) -> dict[int, Cards]:
    """The piles of which every card has been seen."""
    sights = (facts.sight(line.entry, view.header) for line in view.lines if not line.doubted)
    sizes = facts.sizes(view.header)
    return {pile: cards for pile, cards in filter(None, sights) if len(cards) == sizes[pile]}


class _Builder:
    def __init__(self, view: View, practice: bool) -> None:
        self.view = view
        self.practice = practice
        self.header = self.view.header
        self.me = self.header.me
        self.play = rules.replay(self.view)
        self.piles = _whole_piles(self.view)
        self.topics = {rules.topic(entry) for entry in self.view.entries}

    def _logged(self, entry: Entry) -> bool:
        return rules.topic(entry) in self.topics

    def _elsewhere(self, pile: int) -> str:
        """Cards that lie before my eyes in some other pile."""
        return codes(
            card for other, cards in self.piles.items() if other != pile for card in cards if card != JOKER
        )

    def _wanting(self) -> list[Key]:
        """A key for each part of the deal that has not been entered, in the order to ask for them."""
        header, me = self.header, self.me
        wanted = []
        if me is not None and not self._logged(Holds(me, ())):
            wanted.append(("My hand", "hand", me))
        if me is not None and owners_look(header) and not self._logged(SetsAside(me, ())):
            wanted.append(("My four", "aside", facts.aside_pile(me)))
        if (pile := facts.face_up_pile(header)) is not None and not self._logged(FaceUp(())):
            wanted.append(("Face-up cards", "face-up", pile))
        return [
            Key(text, step, set={"known": "", "barred": self._elsewhere(pile)}) for text, step, pile in wanted
        ]

    def _owned(
        self, text: str, step: str, seat: Seat, pile: int, known: Iterable[Card], style: str = ""
    ) -> Key:
        values = {"owner": seat_word(seat), "known": codes(known), "barred": self._elsewhere(pile)}
        return Key(text, step, set=values, style=style)

    def _exposures(self, seats: Iterable[Seat]) -> list[Key]:
        last = self.view.lines[-1].entry if self.view.lines else None
        keys = []
        for seat in seats:
            if not self._logged(Shows(seat, ())):
                style = (
                    "main" if isinstance(last, Declare) and last.seat == seat and not last.right else "quiet"
                )
                known = self.piles.get(seat) or self._seen_in(seat)
                keys.append(self._owned(f"{seat_word(seat)}’s hand", "shows", seat, seat, known, style))
        return keys

    def _seen_in(self, seat: Seat) -> Cards:
        trusted = replace(self.view, lines=tuple(line for line in self.view.lines if not line.doubted))
        return cards_in(facts.seen_in_hands(trusted)[seat] & ~facts.BOTH_JOKERS)[: hand_size(self.header)]

    def _turn_up(self, text: str, seat: Seat) -> Key:
        pile = facts.aside_pile(seat)
        return self._owned(text, "turn-up", seat, pile, self.piles.get(pile, ()))

    def _reveals(self) -> list[Key]:
        header = self.header
        if two_sided(header):
            hidden = (seat for seat in header.seats if not self._logged(TurnsUp(seat, ())))
            return [self._turn_up(f"{seat_word(seat)}’s four", seat) for seat in hidden]
        pile = facts.target(header)
        if pile in self.piles or self._logged(Reveal(())):
            return []
        return [
            Key(
                "Mystery hand", "reveal", set={"known": "", "barred": self._elsewhere(pile)}, note="reveal it"
            )
        ]

    def _declare_key(self, text: str, seat: Seat) -> Key:
        values = {"actor": seat_word(seat), "declared": ""}
        if TWO_BLIND not in self.header.variants or self._logged(TurnsUp(seat, ())):
            return Key(text, "declare", set=values)
        if self.practice:
            return Key(text, send=f"{seat_word(seat)} turns up", note="turn up first")
        key = self._turn_up(text, seat)
        return Key(text, key.go, set={**key.set, **values}, note="turn up first")

    def _declare_keys(self) -> list[Key]:
        if TWO_BLIND not in self.header.variants:
            keys = [Key("Declare", "declare", set={"declared": ""})]
        else:
            keys = []
            for seat in self.header.seats:
                key = self._declare_key("Declare", seat)
                when = (f"{{actor}} = {seat_word(seat)}",)
                keys.append(replace(key, when=when))
        if self.play.deciding is not None and not self.practice:
            keys.append(self._declare_key(f"{seat_word(self.play.deciding)} declares", self.play.deciding))
        return keys

    def _later(self) -> list[Key]:
        """What hides behind More."""
        reveals = [] if two_sided(self.header) else self._reveals()
        return [] if self.practice else [*self._wanting(), *reveals]

    def _turn(self) -> Step:
        header, play = self.header, self.play
        rest = self._declare_keys()
        if not self.practice:
            rest += self._exposures(sorted(play.out))
        if self._later():
            note = "cards to add" if self._wanting() else ""
            rest.append(Key("More", "more", style="quiet", note=note))
        if two_sided(header):
            width = "full" if len(rest) == 1 + (TWO_BLIND in header.variants) else "wide"
            rest = [replace(key, style=f"{key.style} {width}".strip()) for key in rest]
            return Step("{actor} asks for which suit, or a set?", (*kind_keys(), *rest), 5)
        keys = [
            Key(word, "kind", set={"whom": word}, when=(f"{{actor}} != {word}",))
            for word in map(seat_word, play.playing)
        ]
        present = {"seats": _words(play.playing), "absent": ""}
        keys.append(Key("Everyone", "kind", set={"whom": "everyone", **present}))
        if may_seek(header):
            keys.append(Key("Seek", "seek", set=present, note="one card"))
        shown = len(keys) + len(rest) - 1
        prompt = "Whom do you ask?" if self.practice else "Whom does {actor} ask?"
        return Step(prompt, (*keys, *rest), 3 if shown in (3, 5, 6) else 4)

    def _over(self) -> Step:
        hands = [] if two_sided(self.header) else self._exposures(self.header.seats)
        keys = () if self.practice else (*self._reveals(), *hands, *self._wanting())
        prompt = "Add the true cards, to check every answer" if keys else "The hand is over"
        return Step(prompt, keys, min(4, len(keys)) or 1)

    def _sight_steps(self) -> dict[str, Step]:
        header = self.header
        jokers = "JK JK" * has_jokers(header)
        size, spare = hand_size(header), face_up_size(header)
        wanting = [key.go for key in self._wanting()]

        def step(name: str, prompt: str, line: str, count: int, extra: str = "") -> tuple[str, Step]:
            keys = [Key("Save", send=line + " {sight}", style="main")]
            if name in wanting:
                after = self._wanting()[wanting.index(name) + 1 :] or [Key("", "turn")]
                keys.append(
                    Key("Later", after[0].go, set=after[0].set, when=("{dealing} = yes",), style="quiet")
                )
            pick = Pick("sight", count, count, extra=extra, without="{barred}", chosen="{known}")
            return name, Step(prompt, tuple(keys), 2, pick=pick)

        steps = [step("shows", f"Tap the {size} cards in {{owner}}’s hand", "{owner} shows", size, jokers)]
        if self.me is not None:
            me = seat_word(self.me)
            steps.append(step("hand", f"Tap your {size} cards", f"{me} holds", size, jokers))
            if owners_look(header):
                steps.append(step("aside", "Tap the four that you set aside", f"{me} sets aside", 4))
        if spare:
            prompt = "Tap the face-up card" if spare == 1 else f"Tap the {spare} face-up cards"
            steps.append(step("face-up", prompt, "face up:", spare, jokers))
        if two_sided(header):
            steps.append(step("turn-up", "Tap the four that {owner} turns up", "{owner} turns up", 4))
        else:
            steps.append(step("reveal", "Tap the four mystery cards", "mystery:", 4))
        return dict(steps)

    def keypad(self) -> Keypad:
        play = self.play
        hand = () if self.me is None else self.piles.get(self.me, ())
        steps = TurnSteps(self.header, hand, self.practice).steps()
        steps["turn"] = self._over() if play.over else self._turn()
        if not self.practice:
            steps |= self._sight_steps()
        if self._later() and not play.over:
            steps["more"] = Step("What would you like to enter?", tuple(self._later()), len(self._later()))
        actor = self.me if self.practice and self.me is not None else play.turn
        start = Start("turn", {"actor": seat_word(actor)})
        if play.over:
            return Keypad(steps, start, "turn", ())
        if self.practice and actor != play.turn:
            wait = Key("Not yet", send="{actor} passes", style="main")
            keys = (self._declare_key("Declare", actor), wait) if actor == play.deciding else ()
            steps["turn"] = Step("Declare now?" if keys else "The others are playing", keys, 2)
        elif play.bound is not None:
            declare = Key("Declare", "declare", set={"declared": ""}, style="main")
            steps["bound"] = Step("{actor} must now declare", (declare,), 1)
            start = Start("bound", start.values)
            if self.practice:
                steps["turn"] = steps["bound"]
        elif not self.practice and TURN not in self.topics and (wanting := self._wanting()):
            start = Start(wanting[0].go, {**start.values, **wanting[0].set, "dealing": "yes"})
        return Keypad(steps, start, "turn", (actor,) if self.practice else tuple(play.playing))


def keypad(view: View, practice: bool) -> Keypad:
    return _Builder(view, practice).keypad()


def start_of(header: Header, move: Request | Declare) -> Start:
    """The step that takes the answer to a move. Any answer that the move already has is ignored."""
    values = {"actor": seat_word(move.seat)}
    if isinstance(move, Declare):
        return Start("declare", values | {"declared": codes(move.cards)})
    if isinstance(move, Ask):
        return Start("answer", values | group_values(move.group) | {"whom": seat_word(move.asked)})
    values["seats"] = _words(seat for seat in header.seats if seat not in move.out)
    values["absent"] = "".join(f", {seat_word(seat)} out" for seat in sorted(move.out))
    if isinstance(move, Seek):
        return Start("holder", values | {"card": code(move.card)})
    return Start("answer", values | group_values(move.group) | {"whom": "everyone"})


def reopen(view: View, entry: Entry) -> Start:
    header = view.header
    if isinstance(entry, AskAll):
        counts = ", ".join(f"{seat_word(seat)} {count or '?'}" for seat, count in entry.counts)
        return Start("tally", {**start_of(header, entry).values, "preset": counts})
    if isinstance(entry, Request | Declare):
        return start_of(header, entry)
    owner = seat_word(rules.actor(entry) or 0)
    if isinstance(entry, Passes):
        return Start("turn", {"actor": owner})
    values = {"actor": owner, "owner": owner, "known": codes(entry.cards), "barred": "", "dealing": ""}
    return Start(_SIGHT_STEPS[type(entry)], values)


def lacking(view: View, entry: Entry) -> str:
    unseen = isinstance(entry, Ask) and entry.count and not entry.faces and entry.seat == view.header.me
    return "Add the cards you saw" if unseen else ""


def hint(view: View, draft: str) -> str:
    """No step asks for one: all that the keypad needs to know of my hand travels with it."""
    return ""


def panel(view: View, knowledge: Knowledge | None) -> Mapping[str, object]:
    header = view.header
    piles = _whole_piles(view)
    mine = header.me or 0
    found = piles.get(facts.target(header), ()) if knowledge is None else knowledge.certain
    if two_sided(header):
        title = f"{whose(header, 1 - mine)} four"
        beside = (
            "Your four" if header.me is not None else f"{whose(header, mine)} four",
            facts.aside_pile(mine),
        )
    else:
        title, beside = "Mystery hand", ("Face up", len(header.players) + 1)
    return {
        "title": title,
        "found": found,
        "announced": knowledge is not None and knowledge.solved,
        "unknown": 4 - len(found),
        "beside_title": beside[0],
        "beside": piles.get(beside[1], ()),
        "assumes_random": TWO_CHOSEN in header.variants and knowledge is not None and not knowledge.solved,
    }
