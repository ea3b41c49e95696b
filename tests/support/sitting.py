"""A dealt hand of Mystery Hand, logged on a phone by taps alone."""

from dataclasses import replace
from itertools import cycle
from random import Random

from companion.cards import GROUPS, JOKER, PIPS, RANK_LABELS, SETS, code, codes, rank_of, suit_of
from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    FaceUp,
    Holds,
    Seek,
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


class Sitting:
    """A dealt hand, played by the referee and logged on Ann's phone."""

    def __init__(self, phone, spec, seed=1):
        self.phone, self.header, self.rng = phone, table(spec), Random(seed)
        _, self.record, self.referee = dealt(self.header, seed)
        self.truth = hidden_cards(self.record, seed, 0)
        self.kinds = cycle(
            ["one"] if two_sided(self.header) else ["one", "everyone", "one", "seek", "everyone"]
        )
        phone.start(self.header.players, choices=sorted(self.header.variants))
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

    def tap_group(self, group):
        first, last = (RANK_LABELS[rank_of(card)] for card in (group.cards[0], group.cards[-1]))
        self.phone.key(
            *(("Set", first) if group in SETS else (PIPS[suit_of(group.cards[0])], f"{first}–{last}"))
        )

    def tap_ask(self, entry):
        phone, sided = self.phone, two_sided(self.header)
        if not sided:
            phone.key(seat_word(entry.asked))
        self.tap_group(entry.group)
        if entry.count is None:
            phone.key("?")
        elif entry.asked == 0:
            usual = f"Show {codes(entry.faces)}" if entry.faces else "I have none"
            phone.key((usual, "+ a joker", "+ both jokers")[entry.faces.count(JOKER)])
        elif entry.seat != 0:
            phone.key(str(entry.count))
        else:
            phone.cards(codes(entry.faces))
            if entry.count < (6 if "sneak" in self.header.variants else 4):
                phone.key("Save" if entry.count else "None")
            return 4 + entry.count
        return 4

    def log(self, entry):
        """Tap a request in, never overriding whose turn it is, and hold it to its number of taps."""
        phone, before, allowed = self.phone, self.phone.taps, 4
        assert phone.page.locator("[data-actor][aria-pressed=true]").get_attribute("data-actor") == seat_word(
            entry.seat
        )
        if isinstance(entry, Ask):
            allowed = self.tap_ask(entry)
        elif isinstance(entry, AskAll):
            phone.key("Everyone")
            self.tap_group(entry.group)
            for seat, count in entry.counts:
                phone.tally(seat_word(seat), count * (seat != 0))
            phone.key("Save")
            allowed += entry.total
        else:
            assert isinstance(entry, Seek)
            holder = "Nobody" if entry.holder is None else seat_word(entry.holder)
            phone.key("Seek", PIPS[suit_of(entry.card)], RANK_LABELS[rank_of(entry.card)], holder)
        assert phone.taps - before <= allowed
        phone.settled()
        self.record = self.record.extended([entry])
        told = GAME.text.tell(view_of(self.record, 0).entries[-1], replace(self.header, me=0))
        assert phone.text("#echo .sentence") == say(told)

    def declare(self, cards):
        phone, seat = self.phone, self.turn
        entries = self.answer(f"declares {codes(cards)}")
        verdict = next(entry for entry in entries if isinstance(entry, Declare))
        phone.key("Declare")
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
            phone.key(f"{seat_word(seat)}’s hand")
            picked = phone.page.locator("#keypad [data-card][aria-pressed=true]")
            known = picked.evaluate_all("all => all.map((each) => each.dataset.card)")
            phone.cards(codes(card for card in entries[-1].cards if code(card) not in known))
            phone.key("Save")
            phone.settled()

    def shown(self):
        cells = self.phone.page.locator("#stage .cell")
        live = cells.evaluate_all("all => all.map((each) => each.matches('.possible, .certain'))")
        return {code(card) for card, is_live in enumerate(live) if is_live}

    def play_to_the_end(self):
        while self.turn != 0 or len(self.possible()) > 4:
            self.log(self.telling_request())
        assert self.phone.grid("certain") == self.shown() == set(map(code, self.truth))
        assert self.phone.page.locator("#solved").is_visible()
        self.declare(self.truth)
        assert self.phone.text("#status") == "You win."
