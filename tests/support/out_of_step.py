"""A whole hand of Mystery Hand or Deck Head, logged by careless phones through outages.

Nothing steers a phone: it misses turns and whole rounds, is slow, catches up late, miscounts, and logs a
wrong turn and undoes it. It sends what its scripts would. At the end the table answers each question
truthfully, corrects the answers that are still wrong, and enters a declaration if nobody has.
"""

from dataclasses import dataclass, field, replace
from random import Random

from companion.cards import DECK, GROUPS, code, codes
from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.protocol import TURN
from companion.games.records import read_move
from companion.log.actions import Action
from companion.log.replay import request_in
from companion.log.writes import Write
from companion.plumbing.json_values import from_plain, to_plain
from companion.record import seat_word
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.seat_logs import log_for
from companion.tables.writing import record_write
from support.any_game import dealt, header_of
from support.hidden_cards import hidden_cards

TABLES = (
    *(f"mystery-hand {players}" for players in (3, 4, 4, 5, 6)),
    "mystery-hand 4 sneak",
    "mystery-hand 2 two-seen",
    *(f"deck-head {players}" for players in (3, 4, 6)),
)
TURN_TIME = 12_000
"""From one turn to the next, in milliseconds. A phone begins a turn in the first half of that, or
catches up on it in the second."""


def _mystery_hand_move(rng, other):
    group, chance = rng.choice(GROUPS).code, rng.random()
    if chance < 0.04:
        return f"declares {codes(rng.sample(DECK, 4))}"
    if chance < 0.2:
        return f"seeks {code(rng.choice(DECK))}"
    return f"asks {other if chance < 0.6 else 'everyone'} for {group}"


def _deck_head_move(rng, other):
    if rng.random() < 0.4:
        return f"guesses {code(rng.choice(DECK))}"
    return f"asks {rng.choice(('same suit as', 'same colour as', 'higher than', 'lower than'))} {other}"


def true_hand(spec, seed, turns):
    """Played until somebody wins. Nobody makes a request twice, since it would tell them nothing."""
    header, rng, made = header_of(spec), Random(seed), set()
    game, record, referee = dealt(header, seed)
    chooser, winning = {
        "mystery-hand": (_mystery_hand_move, "declares"),
        "deck-head": (_deck_head_move, "guesses"),
    }[header.game]
    while (seat := game.rules.standing(record).turn) is not None:
        move = chooser(rng, seat_word(rng.choice(header.seats)))
        if len(made) >= turns:
            move = f"{winning} {codes(hidden_cards(record, seed, seat))}"
        text = f"{seat_word(seat)} {move}"
        try:
            if text not in made:
                record = record.extended(referee.answer(record, read_move(game, header, text)))
                made.add(text)
        except Refused:
            continue
    return game, record


@dataclass
class Phone:
    seat: int
    keenness: float
    """How often it logs another player's turn."""
    online: bool = True
    after: str = ""
    knows: int = -1
    """The latest true turn that it has logged or seen."""
    outbox: list = field(default_factory=list)


class Evening:
    def __init__(self, seed):
        self.seed, self.rng = seed, Random(seed)
        self.game, self.truth = true_hand(TABLES[seed % len(TABLES)], seed, self.rng.randint(8, 24))
        self.header, self.rules, self.entries = self.truth.header, self.game.rules, self.truth.entries
        self.table = new_table("table", "host", replace(self.header, me=0), Level.COACH)
        self.hand = self.table.hand()
        seats = self.rng.sample(self.header.seats, self.rng.randint(2, len(self.header.seats)))
        self.phones = [Phone(seat, self.rng.choice((0.1, 0.4, 0.9))) for seat in seats]
        self.turns = [at for at, entry in enumerate(self.entries) if self.rules.topic(entry) == TURN]
        self.index_of = {request_in(self.public(at)): at for at in self.turns}
        self.up, self.now, self.writes, self.questions = True, TURN_TIME, 0, 0
        self.logged = set()
        """The true turns that some phone has logged."""

    def play(self):
        asleep = 0
        for index in range(len(self.entries)):
            self._weather()
            if index not in self.turns:
                self._sight(index)
                continue
            self.now += TURN_TIME
            # Now and then the whole table forgets its phones, for up to a round and a half.
            asleep = asleep - 1 if asleep else self.rng.choice([0] * 12 + [1, 2, 3, 4, 6])
            for phone in self.rng.sample(self.phones, len(self.phones)) if not asleep else ():
                self._witness(phone, index)
        self.up = True
        for phone in self.rng.sample(self.phones, len(self.phones)):
            phone.online = True
            while phone.outbox:
                self._connect(phone)

    def log(self, seat=None):
        return log_for(self.table, self.hand, seat)

    def public(self, index):
        return self.plain(self.rules.public(self.entries[index], self.header))

    def plain(self, entry):
        """Without who was out, which the log may hold more cautiously than the truth."""
        if hasattr(entry, "out"):
            entry = replace(entry, out=frozenset())
        return self.game.notation.write(entry, self.header)

    def _true_index(self, row):
        return self.index_of.get(request_in(row.public))

    def _weather(self):
        if self.rng.random() < (0.08 if self.up else 0.15):
            self.up = not self.up
            stored = to_plain(self.table.actions_of(self.hand))
            self.table.actions[self.hand.key] = from_plain(tuple[Action, ...], stored)
        for phone in self.rng.sample(self.phones, len(self.phones)):
            phone.online ^= self.rng.random() < (0.1 if phone.online else 0.15)
            self._connect(phone)

    def _connect(self, phone):
        """Send what waits, and perhaps get the latest board."""
        if not (self.up and phone.online):
            return
        sent = bool(phone.outbox)
        while phone.outbox:
            record_write(self.table, self.hand, phone.seat, phone.outbox[0])
            if self.rng.random() < 0.05:
                return  # The answer is lost, so it will be sent again.
            del phone.outbox[0]
        if sent or self.rng.random() < 0.8:
            log = self.log()
            phone.after = log.last_public
            phone.knows = max([phone.knows, *(self._true_index(row) or -1 for row in log.rows)])

    def _send(self, phone, op, text="", **fields):
        self.writes += 1
        phone.outbox.append(Write(f"w{self.writes}", op, text, **fields))
        return f"{phone.seat}.w{self.writes}"

    def _sight(self, index):
        """A phone enters the cards that it was dealt, and now and then a hand that is laid down."""
        entry = self.entries[index]
        for phone in self.phones:
            dealt_now = index < self.turns[0]
            seen = phone.seat in self.rules.audience(entry, self.header)
            if seen and (dealt_now or (phone.knows == index - 1 and self.rng.random() < 0.5)):
                text = self.game.notation.write(entry, self.header)
                self._send(phone, "add", text, after=phone.after, seen=phone.after)

    def _witness(self, phone, index):
        rng, previous = self.rng, max((at for at in self.turns if at < index), default=-1)
        if phone.knows < previous and rng.random() < 0.1:
            self._tap(phone, previous, self.now - rng.randrange(1000, TURN_TIME // 2))
        if phone.knows < index and rng.random() < 0.03:
            self._tap_and_undo(phone, index)
        own = self.rules.actor(self.entries[index]) == phone.seat
        wants = rng.random() < (0.9 if own else phone.keenness)
        if wants and (phone.knows < index or rng.random() < 0.2):
            self._tap(phone, index, self.now + rng.randrange(TURN_TIME // 2))
        if rng.random() < 0.7:
            self._connect(phone)

    def _tap_and_undo(self, phone, index):
        """It logs a turn that never happened, for a player who is still in, and takes it back."""
        actor = seat_word(self.rules.actor(self.entries[index]))
        text = f"{actor} passes" if self.header.game == "deck-head" else self._unmade_request(actor)
        added = self._send(phone, "add", text, after=phone.after, seen=phone.after, begun=self.now)
        for each in (phone, self.rng.choice(self.phones)):
            self._connect(each)
        self._send(phone, "undo", target=added)
        self._connect(phone)

    def _unmade_request(self, actor):
        asked = "everyone" if len(self.header.players) > 2 else {"P1": "P2", "P2": "P1"}[actor]
        requests = (f"{actor} asks {asked} for {group.code}" for group in GROUPS)
        unmade = self.rng.choice([each for each in requests if each not in self.index_of])
        return f"{unmade}: {'nobody' if asked == 'everyone' else 0}"

    def _tap(self, phone, index, begun):
        entry = self.entries[index]
        if phone.seat not in self.rules.audience(entry, self.header):
            entry = self.rules.public(entry, self.header)
        # The phone may not know who is out, so it is left to the server to say.
        text = self.plain(entry)
        if self.rng.random() < 0.06:
            text = self._miscounted(self.public(index))
        after = phone.after
        if self.rng.random() < 0.3:
            self._connect(phone)  # News comes while the turn is being tapped in.
        self._send(phone, "add", text, after=after, seen=phone.after or after, begun=begun)
        self.logged.add(index)
        phone.knows = max(phone.knows, index)

    def _miscounted(self, text):
        """With one card too few or too many, which may win or lose its player another turn; or yes for no."""
        *words, last = text.split()
        if last in ("yes", "no"):
            return " ".join([*words, "no" if last == "yes" else "yes"])
        if last.isdecimal() and len(self.header.players) > 2:
            for other in self.rng.sample((int(last) - 1, int(last) + 1), 2):
                try:
                    self.log().entry(miscounted := " ".join([*words, str(other)]))
                except Refused:
                    continue
                return miscounted
        return text

    def _answer(self, op, target="", text="", **fields):
        phone = self.rng.choice(self.phones)
        self._send(phone, op, text, target=target, **fields)
        record_write(self.table, self.hand, phone.seat, phone.outbox.pop())

    def _is_true(self, text):
        return self.plain(self.log().entry(text)) == self.public(self.index_of[request_in(text)])

    def _answer_a_question(self):
        """Answer whichever question the screen would show first. False if there is none."""
        log = self.log()
        if log.disputes:
            second = log.disputes[0]
            self._answer("keep-second" if self._is_true(second.public) else "keep-first", second.id)
        elif held := next((row for row in log.places if row.rival), None):
            self._answer("keep-both", held.id)
        elif pair := log.turn_order.in_doubt():
            first, second = sorted((log.by_id[each.id] for each in pair), key=self._true_index)
            self._answer("order", first.id, second.id)
        else:
            return False
        self.questions += 1
        assert self.questions < 100
        return True

    def settle(self):
        while self._answer_a_question():
            pass
        log = self.log()
        for row in filter(log.is_turn, log.rows):
            if not self._is_true(row.public):
                self._answer("edit", row.id, self.public(self._true_index(row)))
        for index in self.turns:
            if index not in self.logged and (" declares " in self.public(index) or index == self.turns[-1]):
                self._enter_missed(index)
        while self._answer_a_question():
            pass

    def _enter_missed(self, index):
        log = self.log()
        later = (row for row in log.rows if log.is_turn(row) and self._true_index(row) > index)
        if following := next(later, None):
            earlier = [row.id for row in log.rows[: log.rows.index(following)]]
            self._answer("insert", following.id, self.public(index), after="".join(earlier[-1:]))
        else:
            self._answer("add", "", self.public(index), after=log.last_public, seen=log.last_public)
        self.logged.add(index)

    def fill_gaps(self):
        """As from the log's buttons, in any order, wherever it shows that a player's turn is missing."""
        missed = [index for index in self.turns if index not in self.logged]
        for index in self.rng.sample(missed, len(missed)):
            log, place = self.log(), sum(each < index for each in self.logged)
            numbers = [number for number, row in enumerate(log.rows, 1) if log.is_turn(row)]
            if self.rules.actor(self.entries[index]) in log.standing.skipped.get(numbers[place], ()):
                self._enter_missed(index)

    def true_turns(self):
        return [self.public(index) for index in sorted(self.logged)]

    def logged_turns(self):
        log = self.log()
        return [self.plain(log.entry(row.public)) for row in log.rows if log.is_turn(row)]

    def true_cards_ruled_out(self, seat):
        possible = self.game.deduction.deduce(self._before_the_end(seat), Effort.POSSIBLE).mystery
        return [card for card in hidden_cards(self.truth, self.seed, seat) if card not in possible]

    def _before_the_end(self, seat):
        """The seat's view without the winning turn, which would give the answer away."""
        log = self.log(seat)
        return log.view_before(next(row for row in log.rows if self._true_index(row) == self.turns[-1]))


def check_hand(seed):
    """Returns how many questions the table was asked."""
    evening = Evening(seed)
    evening.play()
    evening.settle()
    assert evening.logged_turns() == evening.true_turns(), seed
    if seed % 2:
        evening.fill_gaps()
        assert evening.logged_turns() == evening.true_turns(), seed
    winners = evening.rules.standing(evening.truth).winners
    for phone in evening.phones:
        assert evening.log(phone.seat).standing.winners == winners != (), seed
        assert evening.true_cards_ruled_out(phone.seat) == [], seed
    return evening.questions
