"""A true hand, logged by phones that lose the Wi-Fi, at a server that stops. They send what play.js sends.

Where no phone lets a whole round go by without logging or seeing a turn, the seating tells which turn each
one is, and the hand is called `knowable`. In the other hands, phones log whatever they like.
"""

from dataclasses import dataclass, field, replace
from random import Random

from companion.cards import DECK, GROUPS, code, codes
from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.protocol import TURN
from companion.games.records import read_move, view_of
from companion.log.actions import Action
from companion.log.writes import Write
from companion.plumbing.json_values import from_plain, to_plain
from companion.record import Record, seat_word
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.seat_logs import log_for
from companion.tables.writing import record_write
from support.any_game import dealt, header_of
from support.hidden_cards import hidden_cards

TABLES = (
    *(f"mystery-hand {players}" for players in (3, 4, 5, 6)),
    "mystery-hand 2 two-seen",
    *(f"deck-head {players}" for players in (3, 4, 6)),
    *(f"wheelbarrow {players}" for players in (2, 3, 4)),
    "wheelbarrow 2 betting",
    "wheelbarrow 3 betting",
)
MOST_MOVES = 14


def _mystery_hand_move(rng, other):
    group, chance = rng.choice(GROUPS).code, rng.random()
    if chance < 0.06:
        return f"declares {codes(rng.sample(DECK, 4))}"
    if chance < 0.2:
        return f"seeks {code(rng.choice(DECK))}"
    return f"asks {other if chance < 0.7 else 'everyone'} for {group}"


def _deck_head_move(rng, other):
    if rng.random() < 0.4:
        return f"guesses {code(rng.choice(DECK))}"
    return f"asks {rng.choice(('same suit as', 'same colour as', 'higher than', 'lower than'))} {other}"


def true_hand(spec, seed):
    """Nobody makes a request twice: it would tell nothing, and two such turns cannot be told apart."""
    header, rng, made = header_of(spec), Random(seed), set()
    game, record, referee = dealt(header, seed)
    chooser = {"mystery-hand": _mystery_hand_move, "deck-head": _deck_head_move}.get(header.game)
    while len(made) < MOST_MOVES * (1 if chooser else 2):
        standing = game.rules.standing(record)
        seat = standing.turn if standing.deciding is None else standing.deciding
        if seat is None:
            break
        try:
            if chooser:
                text = f"{seat_word(seat)} {chooser(rng, seat_word(rng.choice(header.seats)))}"
                move = read_move(game, header, text)
            else:
                text, move = len(made), game.coach.play(view_of(record, seat), False, rng)
            if text not in made:
                record = record.extended(referee.answer(record, move))
                made.add(text)
        except Refused:
            continue
    return game, record


@dataclass
class Phone:
    seat: int
    online: bool = True
    after: str = ""
    knows: int = -1
    """The latest true entry that it has logged or seen."""
    tapped: int = -1
    shown: frozenset = frozenset()
    outbox: list = field(default_factory=list)


class Evening:
    def __init__(self, seed):
        self.seed, self.rng = seed, Random(seed)
        self.game, self.truth = true_hand(TABLES[seed % len(TABLES)], seed)
        self.header, self.rules = self.truth.header, self.game.rules
        self.table = new_table("table", "host", replace(self.header, me=0), Level.COACH)
        self.hand = self.table.hand()
        seats = self.rng.sample(self.header.seats, self.rng.randint(2, len(self.header.seats)))
        self.phones = [Phone(seat) for seat in seats]
        self.knowable = seed % 4 != 0 or self.header.game == "wheelbarrow"
        self.up = True
        self.logged, self.arrived = set(), set()
        """Indexes of true turns that some phone logged, and of those that have reached the server."""
        self.writes = self.disputes = 0
        self.entries = self.truth.entries
        for index in range(len(self.entries)):
            self._weather()
            self._witness(index)
        self.up = True
        for phone in self.rng.sample(self.phones, len(self.phones)):
            phone.online = True
            while phone.outbox:
                self._connect(phone)

    def log(self, seat=None):
        return log_for(self.table, self.hand, seat)

    def _actor(self, index):
        return self.rules.actor(self.entries[index])

    def is_turn(self, index):
        return self.rules.topic(self.entries[index]) == TURN

    def _weather(self):
        if self.rng.random() < (0.1 if self.up else 0.2):
            self.up = not self.up
            stored = to_plain(self.table.actions_of(self.hand))
            self.table.actions[self.hand.key] = from_plain(tuple[Action, ...], stored)
        for phone in self.rng.sample(self.phones, len(self.phones)):
            phone.online ^= self.rng.random() < (0.12 if phone.online else 0.2)
            self._connect(phone)

    def _connect(self, phone):
        if not (self.up and phone.online):
            return
        while phone.outbox:
            index, write = phone.outbox[0]
            ahead = tuple(later.text for _, later in phone.outbox[1:])
            record_write(self.table, self.hand, phone.seat, replace(write, ahead=ahead))
            self.arrived.add(index)
            if self.rng.random() < 0.05:
                return  # The answer is lost, so it will be sent again.
            del phone.outbox[0]
        if phone.knows < max(self.arrived, default=-1) or self.rng.random() < 0.5:
            phone.after, phone.shown = self.log().last_public, frozenset(self.arrived)
            phone.knows = max([phone.knows, *filter(self.is_turn, self.arrived)])

    def _tap(self, phone, index):
        entry = self.entries[index]
        if phone.seat not in self.rules.audience(entry, self.header):
            entry = self.rules.public(entry, self.header)
        if entry is None:
            return
        # The phone may not know who is out, so it is left to the server to say.
        said = self.game.notation.abridge([*self.entries[:index], entry])[-1]
        self.writes += 1
        text = self.game.notation.write(said, self.header)
        released = self.seed % 5 == 0 and self.knowable and not self._could_be_late(phone, index)
        write = Write(f"w{self.writes}", "add", text, after=phone.after, seen="" if released else phone.after)
        phone.outbox.append((index, write))
        phone.tapped = index
        if self.is_turn(index):
            self.logged.add(index)
            phone.knows = index

    def _could_be_late(self, phone, index):
        """Whether the phone skips somebody to log a player whose last turn it shows as a gap."""
        earlier = [at for at in range(index) if self.is_turn(at)]
        own = [at for at in earlier if self._actor(at) == self._actor(index)]
        return bool(own) and own[-1] not in phone.shown and own[-1] < phone.knows < earlier[-1]

    def _must_log(self, phone, index):
        """Bets and turns in Wheelbarrow each build on the last, and nobody logs on past a player's exit."""
        return "betting" in self.header.variants or " declares " in self._public(index)

    def _witness(self, index):
        by_nobody = self.rng.random() < 0.15
        for phone in self.rng.sample(self.phones, len(self.phones)):
            own = self._actor(index) == phone.seat
            wants = not by_nobody and self.rng.random() < (0.9 if own else 0.35)
            if not self.is_turn(index):
                wants = self._is_dealt(index) or (wants and self._saw_last_turn(phone, index))
            elif phone.knows < index:
                wants |= self._must_log(phone, index) or (
                    self.knowable and self._about_to_lose_count(phone, index)
                )
            if self._ends_a_look(index):
                # A look that is logged without its ending says that the card was put back.
                wants = (
                    phone.tapped == index - 1
                    or (own and phone.knows == index - 1)
                    or (self._must_log(phone, index) and phone.knows < index)
                )
            if wants:
                self._tap(phone, index)
            if self.rng.random() < 0.7:
                self._connect(phone)

    def _ends_a_look(self, index):
        looked = 0 < index < len(self.entries) and self._public(index - 1).endswith("peeks")
        return (
            looked
            and self._public(index).endswith(("back", "mystery"))
            and self._actor(index) == self._actor(index - 1)
        )

    def _saw_last_turn(self, phone, index):
        return not any(map(self.is_turn, range(phone.knows + 1, index)))

    def _is_dealt(self, index):
        if "betting" in self.header.variants:
            return True
        return self.rules.topic(self.entries[index]).split()[0] in ("holds", "wears", "wheelbarrow", "sets")

    def _about_to_lose_count(self, phone, index):
        """Whether, if this turn went by too, a whole round would have passed since the phone's last."""
        turns = [at for at in range(phone.knows + 1, len(self.entries)) if self.is_turn(at)]
        players = [self._actor(at) for at in turns[: turns.index(index) + 2]]
        sent = phone.knows >= 0 and phone.knows not in dict(phone.outbox)
        return len(set(players)) < len(players) or (sent and players[-1] == self._actor(phone.knows))

    def _public(self, index):
        shown = self.rules.public(self.entries[index], self.header)
        return "" if shown is None else self._plain(shown)

    def _plain(self, entry):
        """Without who was out, which the log may hold more cautiously than the truth."""
        return self.game.notation.write(
            replace(entry, out=frozenset()) if hasattr(entry, "out") else entry, self.header
        )

    def true_turns(self):
        return [self._public(index) for index in sorted(self.logged)]

    def logged_turns(self):
        log = self.log()
        return [self._plain(log.entry(row.public)) for row in log.rows if log.is_turn(row)]

    def fill_gaps(self):
        """As from the log's buttons, in any order, wherever it shows that a player's turn is missing."""
        missed = [
            index for index in range(len(self.entries)) if self.is_turn(index) and index not in self.logged
        ]
        for index in self.rng.sample(missed, len(missed)):
            log, place = self.log(), sum(each < index for each in self.logged)
            turns = [(number, row) for number, row in enumerate(log.rows, 1) if log.is_turn(row)]
            if place < len(turns) and self._actor(index) in log.standing.skipped.get(turns[place][0], ()):
                after = turns[place - 1][1].id if place else ""
                write = Write(f"gap{index}", "insert", self._public(index), turns[place][1].id, after)
                for phone in self.phones[:2]:
                    record_write(self.table, self.hand, phone.seat, write)
                self.logged.add(index)

    def keep_both(self):
        """What the table would answer, since every version is a true turn."""
        seat = self.phones[0].seat
        while disputes := self.log(seat).disputes:
            self.disputes += 1
            record_write(
                self.table, self.hand, seat, Write(f"d{self.disputes}", "keep-both", "", disputes[0].id)
            )

    def true_cards_ruled_out(self):
        seat = self.phones[0].seat
        # A move that nobody logged at the end of Wheelbarrow has yet to leave a gap.
        known = Record(self.header, self.truth.lines[: max(self.logged, default=len(self.entries)) + 1])
        possible = self.game.deduction.deduce(self.log(seat).view, Effort.POSSIBLE).mystery
        return [card for card in hidden_cards(known, self.seed, seat) if card not in possible]


def check_hand(seed):
    print("Seed", seed)
    evening = Evening(seed)
    if evening.knowable:
        assert not any(evening.log(phone.seat).disputes for phone in evening.phones)
        assert evening.logged_turns() == evening.true_turns()
        if seed % 2:
            evening.fill_gaps()
            assert evening.logged_turns() == evening.true_turns()
    else:
        evening.keep_both()
        assert sorted(evening.logged_turns()) == sorted(evening.true_turns())
    assert evening.true_cards_ruled_out() == []
