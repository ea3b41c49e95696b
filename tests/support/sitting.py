"""A dealt hand of Mystery Hand, logged on a phone by taps alone."""

from dataclasses import replace
from itertools import cycle
from random import Random

from companion.cards import GROUPS, code, codes
from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import (
    Declare,
    FaceUp,
    Holds,
    SetsAside,
    Shows,
    TurnsUp,
)
from companion.games.mystery_hand.variants import two_sided
from companion.games.records import read_move, view_of
from companion.record import seat_word
from companion.wording import say
from support.any_game import dealt
from support.hidden_cards import hidden_cards
from support.mystery_games import table
from support.mystery_taps import taps_for


class Sitting:
    """A dealt hand, played by the referee and logged on Ann's phone."""

    def __init__(self, phone, spec, seed=1):
        self.phone, self.header, self.rng = phone, table(spec), Random(seed)
        _, self.record, self.referee = dealt(self.header, seed)
        self.truth = hidden_cards(self.record, seed, 0)
        self.kinds = cycle(
            ["one"] if two_sided(self.header) else ["one", "everyone", "one", "seek", "everyone"]
        )
        self.host = phone.start(self.header.players, choices=sorted(self.header.variants))
        for entry in view_of(self.record, 0).entries:
            assert isinstance(entry, Holds | SetsAside | FaceUp)
            phone.cards(codes(entry.cards))
            phone.key("Save")
        phone.settled()

    @property
    def turn(self):
        return GAME.rules.standing(self.record).turn

    def possible(self, *entries):
        return GAME.deduction.deduce(view_of(self.record.extended(entries), 0), Effort.POSSIBLE).mystery

    def answer(self, move):
        """The referee's entries for a move of the player whose turn it is."""
        text = f"{seat_word(self.turn)} {move}"
        return self.referee.answer(self.record, read_move(GAME, self.header.unnamed(), text))

    def requests(self):
        """Legal requests of the kind that comes next, answered, about cards that Ann is unsure of."""
        kind, doubtful = next(self.kinds), sorted(self.possible())
        while True:
            card = self.rng.choice(doubtful)
            group = self.rng.choice([group for group in GROUPS if card in group.cards])
            whom = kind if kind == "everyone" else seat_word(self.rng.choice(self.header.seats))
            move = f"seeks {code(card)}" if kind == "seek" else f"asks {whom} for {group.code}"
            try:
                yield self.answer(move)[0]
            except Refused:
                continue

    def telling_request(self):
        """The most telling of a few, which keeps the game short."""
        requests = self.requests()
        return min((next(requests) for _ in range(8)), key=lambda entry: len(self.possible(entry)))

    def log(self, entry):
        """Tap a request in, never overriding whose turn it is."""
        phone = self.phone
        assert phone.due == seat_word(entry.seat)
        seen = view_of(self.record.extended([entry]), 0)
        phone.key(*taps_for(seen.entries[-1], view_of(self.record, 0)))
        phone.settled()
        self.record = self.record.extended([entry])
        told = GAME.text.tell(view_of(self.record, 0).entries[-1], replace(self.header, me=0))
        assert phone.text("#echo .sentence") == say(told)

    def send(self, entry):
        """Logs a request without the keypad. `catch_up` then shows it."""
        self.record = self.record.extended([entry])
        self.host.log(GAME.notation.write(view_of(self.record, 0).entries[-1], self.header.unnamed()))

    def catch_up(self):
        self.phone.look_as(self.host)

    def declare(self, cards):
        phone = self.phone
        entries = self.answer(f"declares {codes(cards)}")
        verdict = next(entry for entry in entries if isinstance(entry, Declare))
        phone.key("Declares")
        if "two-blind" in self.header.variants:
            phone.cards(codes(next(entry.cards for entry in entries if isinstance(entry, TurnsUp))))
            phone.key("Save")
            phone.settled()
            assert phone.text("#status") == "You must declare now."
            phone.key("Declare")
        phone.cards(codes(cards))
        phone.key("Right" if verdict.right else "Wrong")
        phone.settled()
        self.record = self.record.extended(entries)
        if isinstance(entries[-1], Shows):
            picked = phone.page.locator("#keypad .card[aria-pressed=true]")
            known = picked.evaluate_all("all => all.map((each) => each.dataset.key)")
            phone.cards(codes(card for card in entries[-1].cards if code(card) not in known))
            phone.key("Save")
            phone.settled()

    def shown(self):
        cells = self.phone.page.locator("#stage .cell")
        live = cells.evaluate_all("all => all.map((each) => each.matches('.possible, .certain'))")
        return {code(card) for card, is_live in enumerate(live) if is_live}

    def play_to_the_end(self, tapping=True):
        while self.turn != 0 or len(self.possible()) > 4:
            (self.log if tapping else self.send)(self.telling_request())
        if not tapping:
            self.catch_up()
        assert self.phone.grid("certain") == self.shown() == set(map(code, self.truth))
        assert self.phone.text("#found") == "4 of 4 found"
        self.declare(self.truth)
        assert self.phone.text("#ending h2") == "You win."
