"""A true hand of Wheelbarrow, logged by phones that fall out of step, and then put right by the table.

A phone sends what play.js, book.js and questions.js send, and is held back only where its keypad has no such
key. Turns, checks and the last calls of a round may go by with nobody logging them. Somebody always tries to
log cards that are turned up, folds, and bets that change the pot, since no log could show them missing.

A player who is asked about an entry knows what has happened, and can ask whoever logged it which one it was.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random

from companion.cards import BY_CODE
from companion.errors import Contradiction, Refused
from companion.games.knowledge import Effort
from companion.games.protocol import UNDECIDED
from companion.games.records import read_record
from companion.games.wheelbarrow import GAME
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.log.crossed_entries import InDoubt
from companion.log.replay import entry_from, stored_header
from companion.log.writes import Write
from companion.record import Record
from companion.tables.evening import new_table
from companion.tables.help_levels import Level
from companion.tables.seat_logs import log_for
from companion.tables.writing import record_write
from support.poker_table import PokerTable

DONE = "betting done"


class TrueHand(PokerTable):
    """One in three is for a stake. Each round of bets ends with the line that could stand for its calls."""

    def __init__(self, seed, stake):
        self.stake = stake
        super().__init__(seed, moves=True, early=not stake and seed % 2 == 0)
        if stake:
            self.header[3:], self.put_in = ["options: stake-5"], dict.fromkeys(self.names, 5)

    def _betting_round(self):
        before = len(self.lines)
        if not self.stake:
            super()._betting_round()
        self.lines += [DONE] * (len(self.lines) > before)


def to_the_showdown(seed):
    hands = (TrueHand(seed * 1001 + attempt, stake=seed % 3 == 0) for attempt in count())
    return next(hand for hand in hands if len(hand.live) > 1)


def kind_of(text):
    """`look`, `ending`, `turn`, `quiet` for a check, a call or a round's end, `bet`, `fold`, or `cards`."""
    kinds = {
        "look": "peeks",
        "ending": "puts it|the mystery",
        "turn": "swaps|punctures",
        "quiet": f"checks|calls|{DONE}",
        "bet": "bets|raises|all in",
        "fold": "folds",
    }
    return next((kind for kind, words in kinds.items() if re.search(words, text)), "cards")


@dataclass
class Phone:
    seat: int
    cut_off: bool = False
    knows_it: bool = False
    """Whether it has found out that it has no connection."""
    after: str = ""
    board: list = field(default_factory=list)
    """The public log as it last saw it: each line's place in the true hand, and its words."""
    outbox: list = field(default_factory=list)
    undone: set = field(default_factory=set)

    @property
    def chain(self):
        return [(at, write) for at, write in self.outbox if write.op == "add" and write.id not in self.undone]

    @property
    def lines(self):
        """What its keypad goes by."""
        shown = [(at, text) for at, text in self.board if at is not None]
        return shown + [(at, write.text) for at, write in self.chain if at is not None]

    @property
    def reached(self):
        return max((at for at, _ in self.lines), default=-1)


class Sitting:
    def __init__(self, seed):
        self.rng, self.true = Random(seed), to_the_showdown(seed)
        self.header = read_record("\n".join(self.true.header)).header
        self.unnamed = stored_header(self.header)
        words = dict(zip(self.true.names, self.unnamed.players, strict=True))
        self.lines = [" ".join(words.get(word, word) for word in line.split()) for line in self.true.lines]
        self.table = new_table("table", "host", replace(self.header, me=0), Level.COACH)
        self.hand = self.table.hand()
        seats = sorted(self.rng.sample(self.header.seats, self.rng.randint(2, len(words))))
        self.phones = [Phone(seat) for seat in seats]
        self.ids, self.meant, self.came_back, self.tally = count(), {}, set(), Counter()
        self.server_up, self.nobody_until, self._logs = True, -1, {}

    def log(self, seat=None):
        key = seat, len(self.table.actions_of(self.hand))
        if key not in self._logs:
            self._logs[key] = log_for(self.table, self.hand, seat)
        return self._logs[key]

    def entry(self, text):
        return entry_from(self.unnamed, text)

    def public(self, text):
        shown = GAME.rules.public(self.entry(text), self.header)
        return GAME.notation.write(shown, self.unnamed).removesuffix(UNDECIDED)

    def actor(self, at):
        return GAME.rules.actor(self.entry(self.lines[at]))

    def _write(self, seat, at, op, **fields):
        write = Write(f"w{next(self.ids)}", op, same={}, **fields)
        self.meant[f"{seat}.{write.id}"] = self.meant[f"{seat}.{write.id}+opening"] = at
        return write

    # The hand

    def play(self):
        for phone in self.phones:
            dealt = self.true.dealt[self.true.names[phone.seat]]
            self._send(phone, None, f"P{phone.seat + 1} holds {dealt}")
        for at in range(len(self.lines)):
            self._weather()
            self._witness(at)
        self.server_up = True
        for phone in self.rng.sample(self.phones, len(self.phones)):
            phone.cut_off = False
            while phone.outbox:
                self._connect(phone)

    def _weather(self):
        self.server_up ^= self.rng.random() < (0.03 if self.server_up else 0.2)
        for phone in self.rng.sample(self.phones, len(self.phones)):
            phone.cut_off ^= self.rng.random() < (0.2 if phone.cut_off else 0.06)
            if self.rng.random() < 0.7:
                self._connect(phone)

    def _connect(self, phone):
        phone.knows_it = phone.cut_off or not self.server_up
        if phone.knows_it:
            return
        while phone.outbox:
            at, write = phone.outbox[0]
            try:
                record_write(self.table, self.hand, phone.seat, write)
            except Refused as refusal:
                if isinstance(refusal, InDoubt) and self._answer(phone, refusal):
                    if self.rng.random() < 0.2:  # The table plays on before the answer gets through.
                        break
                    continue
                self.tally["refused"] += 1
                if write.op == "add" and write.id not in phone.undone:
                    self.came_back.add(at)
            else:
                if self.rng.random() < 0.05:
                    self.tally["lost answers"] += 1
                    phone.knows_it = True
                    return
            del phone.outbox[0]
        log = self.log()
        phone.after, phone.board = log.last_public, [(self.meant[row.id], row.public) for row in log.rows]
        if self.rng.random() < 0.3:
            self._edit_slips(log, phone.seat)

    def _turn_of(self, at):
        """Where the turn or bet that a true line belongs to begins."""
        return at - (kind_of(self.lines[at]) == "ending")

    def _told_if_same(self, write, at, question):
        self.tally["asked if same"] += 1
        same = self._turn_of(at) == self._turn_of(self.meant[question.entry_id])
        return replace(write, same={**write.same, question.entry_id: same})

    def _answer(self, phone, question):
        """Answer for the first unsent entry, as questions.js does. False if the answer sends it back."""
        at, write = phone.outbox[0]
        if write.id in phone.undone:
            return False
        if question.asks == "same":
            phone.outbox[0] = at, self._told_if_same(write, at, question)
            return True
        self.tally["asked if next"] += 1
        if any(self._turn_of(self.meant[row.id]) >= self._turn_of(at) for row in self.log().rows):
            return False
        phone.outbox = [
            (
                place,
                replace(each, after=question.entry_id)
                if each is write or write.id in each.built_on
                else each,
            )
            for place, each in phone.outbox
        ]
        return True

    def _is_needed(self, at):
        """Whether the result rests on this line, though the log would show no gap for it."""
        if self.lines[at].endswith("calls"):
            return "bet" in map(kind_of, self.lines[at : self.lines.index(DONE, at)])
        return kind_of(self.lines[at]) in ("bet", "fold", "cards")

    def _witness(self, at):
        kind = kind_of(self.lines[at])
        if kind in ("look", "turn") and at > self.nobody_until and self.rng.random() < 0.12:
            self.nobody_until = at + self.rng.choice([0, 1, 2, 2 * len(self.true.names)])
        for phone in self.rng.sample(self.phones, len(self.phones)):
            own = self.actor(at) == phone.seat
            deciding = kind == "ending" and own and self._progress(phone).looks.get(phone.seat)
            slow = phone.reached == at and not phone.outbox and not self._tapped(phone, at)
            wants = at > self.nobody_until and self.rng.random() < (0.9 if own else 0.3)
            if deciding and deciding.undecided:
                self._send(phone, at, self.lines[at])
            elif (
                wants and self._may_log(phone) and (phone.reached < at or (slow and self.rng.random() < 0.3))
            ):
                self._tap(phone, at)
            if self.rng.random() < 0.6:
                self._connect(phone)
        able = [phone for phone in self.phones if self._may_log(phone)]
        if self._is_needed(at) and all(phone.reached < at for phone in self.phones):
            self._tap(self.rng.choice(able), at)
        if self._is_needed(at) and at not in self.meant.values():
            self.came_back.add(at)  # No keypad had the key for it, so it waits until the log has caught up.

    def _tapped(self, phone, at):
        return any(each == at and key.startswith(f"{phone.seat}.") for key, each in self.meant.items())

    def _may_log(self, phone):
        return phone is self.phones[0] or not phone.knows_it

    def _progress(self, phone):
        return Progress(Record(self.header).extended(self.entry(text) for _, text in phone.lines))

    def _offered(self, phone, text):
        """Whether the keypad has a key for this line. A turn, a fold and the reveal are always under More."""
        if kind_of(text) in ("look", "ending", "turn", "fold") or text.startswith("mystery"):
            return True
        progress = self._progress(phone)
        if text.startswith("wheelbarrow"):
            return progress.stage in (Stage.DEAL, Stage.TURNS) and "wheelbarrow" not in str(phone.lines)
        if kind_of(text) == "cards":
            return progress.stage is Stage.SHOWDOWN
        barred = "checks|bets" if progress.pot.lifts else "calls|raises"
        return progress.stage is Stage.BETS and not re.search(barred, text)

    def _tap(self, phone, at):
        """A player whose keypad is too far behind for a line that matters first enters what it asks for."""
        if self._is_needed(at) and not self._offered(phone, self.lines[at]):
            for earlier in range(phone.reached + 1, at):
                if (
                    self._is_needed(earlier)
                    or kind_of(self.lines[earlier]) != "quiet"
                    or self.lines[earlier] == DONE
                ):
                    self._enter(phone, earlier)
        self._enter(phone, at)

    def _enter(self, phone, at):
        text, own = self.lines[at], self.actor(at) == phone.seat
        if (kind_of(text) == "look" and not own) or not self._offered(phone, text):
            return
        look = self._progress(phone).looks.get(self.actor(at))
        if kind_of(text) == "look" and look:
            return  # The keypad takes the look as begun, and asks only how it ends.
        if kind_of(text) == "ending":
            if own and not look:
                return
            if not own:
                text = self.public(text if look or "mystery" in text else self.lines[at - 1])
            elif not look.undecided:
                text = text.partition(":")[0]  # Another phone logged the look, so the keypad lacks its card.
        slip = self._slip(text) if self.rng.random() < 0.1 else text
        self._send(phone, at, slip)
        if self.rng.random() < (0.02 if slip == text else 0.5):
            self.tally["undone"] += 1
            last = phone.outbox[-1][1].id
            phone.undone.add(last)
            phone.outbox.append((at, self._write(phone.seat, at, "undo", target=f"{phone.seat}.{last}")))
            self._send(phone, at, text)

    def _slip(self, text):
        """A wrong card or amount. The true pack has no twos."""
        if re.search(r"(bets|raises to) \d+$", text):
            return re.sub(r"\d+$", lambda amount: str(int(amount[0]) + 1), text)
        if re.search("shows|^mystery|^wheelbarrow", text) or kind_of(text) == "turn":
            return re.sub(r"\b[9TJQKA]([SHDC])\b", r"2\1", text, count=1)
        return text

    def _send(self, phone, at, text):
        chain = [write for _, write in phone.chain]
        after, built_on = chain[-1].after if chain else phone.after, tuple(each.id for each in chain)
        write = self._write(
            phone.seat, at, "add", text=text, after=after, seen=phone.after, built_on=built_on
        )
        phone.outbox.append((at, write))

    def _edit_slips(self, log, seat):
        for row in log.rows:
            true = self.lines[self.meant[row.id]]
            if (
                row.public != true
                and self._slip(true) != true
                and self.public(row.public) != self.public(true)
            ):
                with suppress(Refused):
                    self._now(seat, None, "edit", text=true, target=row.id, after=row.last.id)
                    self.tally["edited"] += 1

    def _now(self, seat, at, op, **fields):
        write = self._write(seat, at, op, **fields)
        while True:
            try:
                return record_write(self.table, self.hand, seat, write)
            except InDoubt as question:
                if question.asks != "same":
                    raise
                write = self._told_if_same(write, at, question)

    # Afterwards

    def settle(self):
        """Answer each disagreement truthfully, and edit the entries that were mistyped."""
        seat, true = self.phones[0].seat, set(map(self.public, self.lines))
        while disputes := self.log(seat).disputes:
            right = self.public(disputes[0].public) in true
            self._now(seat, None, "keep-second" if right else "keep-first", target=disputes[0].id)
            self.tally["disputes"] += 1
        self._edit_slips(self.log(), seat)

    def places(self):
        """Where each line of the log stands in the true hand. Fails if one is doubled or out of order.

        Where the deal, the reveal and the showdown are logged is no evidence, so their order is let be.
        """
        rows = [row for row in self.log().rows if not re.search("shows|mucks|:", row.public)]
        true, found, at = [self.public(line) for line in self.lines], {}, -1
        meant = [self._begun_at(row) for row in rows]
        for index, row in enumerate(rows):
            words = self.public(row.public)
            fits = [each for each in range(at + 1, len(true)) if true[each] == words]
            assert fits, f"“{words}” is doubled or out of order in {[each.public for each in rows]}"
            sure = meant[index] in fits and meant[index] < min(meant[index + 1 :], default=len(true))
            at = meant[index] if sure else fits[0]
            found[at] = row
        rest = (row for row in self.log().rows if row not in rows)
        return found | {true.index(self.public(row.public)): row for row in rest}

    def _begun_at(self, row):
        """The true line that a row stands for. Another's look is logged in one line, as it ends."""
        at = self.meant[row.id]
        return at - (kind_of(row.public) == "look" and kind_of(self.lines[at]) == "ending")

    def lacks(self, at, places):
        """A look and its ending are one turn, which the log lacks unless it says how it ended."""
        if kind_of(self.lines[at]) == "ending" and "puts" in self.lines[at] and at - 1 in places:
            return at not in places and places[at - 1].public.endswith(UNDECIDED)
        return at not in places and kind_of(self.lines[at]) != "look"

    def _put_in(self, at, places):
        """Enter a line in its true place, by the entry that came next."""
        log, text = self.log(), self.public(self.lines[at])
        if "puts" in text and at - 1 not in places:
            text = self.public(self.lines[at - 1])
        later = {row.id for each, row in places.items() if each > at and "wheelbarrow" not in row.public}
        ids = [row.id for row in log.rows]
        stop = next((index for index, each in enumerate(ids) if each in later), len(ids))
        if self._put_before(at, text, ids, stop):
            return
        # Behind the wheelbarrow, there may be no round of bets to take it.
        if stop and any(each > at and row.id == ids[stop - 1] for each, row in places.items()):
            self._put_before(at, text, ids, stop - 1)

    def _put_before(self, at, text, ids, stop):
        """Enter a line in front of the row at `stop`. Returns whether it was taken."""
        taken = False
        place = {"target": ids[stop]} if stop < len(ids) else {}
        after = ids[stop - 1] if stop else ""
        # Two phones often see to the same gap.
        for phone in self.rng.sample(self.phones, self.rng.choice([1, 1, 2])):
            with suppress(Refused):
                self._now(phone.seat, at, "insert" if place else "add", text=text, after=after, **place)
                taken = True
        return taken

    def enter_again(self, wanted):
        """Go through the hand, and enter each line that the log lacks and that is `wanted`."""
        places = self.places()
        for at in range(len(self.lines)):
            if self.lacks(at, places) and wanted(at):
                self._put_in(at, places)
                places = self.places()

    def has_come_back(self, at):
        return at in self.came_back or (kind_of(self.lines[at]) == "ending" and at - 1 in self.came_back)

    def shows_as_a_gap(self, at):
        """Whether the log asks for this player's turn, or has no result without it."""
        if kind_of(self.lines[at]) not in ("turn", "ending"):
            return False
        standing = self.log().standing
        asked = {standing.turn, *(seat for seats in standing.skipped.values() for seat in seats)}
        return self.actor(at) in asked or not standing.winners

    def true_cards_ruled_out(self, seat):
        """None if the seat is told of a conflict."""
        try:
            known = GAME.deduction.deduce(self.log(seat).view, Effort.POSSIBLE)
        except Contradiction:
            return None
        true = [(known.mystery, self.true.shared[5:])]
        true += [(known.players[at], self.true.hands[name]) for at, name in enumerate(self.true.names)]
        return [card for possible, cards in true for card in cards if BY_CODE[card] not in possible]


def check_hand(seed):
    sitting = Sitting(seed)
    sitting.play()
    sitting.settle()
    sitting.enter_again(sitting.has_come_back)
    sitting.settle()
    assert not sitting.true_cards_ruled_out(sitting.phones[-1].seat), "ruled out while turns were missing"
    for _ in range(2):  # Filling one gap can bring an earlier one to light.
        sitting.enter_again(lambda at: sitting.has_come_back(at) or sitting.shows_as_a_gap(at))
    places = sitting.places()
    logged = {at + (kind_of(sitting.lines[at]) == "look") for at in sitting.meant.values() if at is not None}
    lacking = [sitting.lines[at] for at in sorted(logged) if sitting.lacks(at, places)]
    assert [text for text in lacking if kind_of(text) != "quiet"] == []
    balances = sitting.true.balances()
    for phone in sitting.phones:
        standing = sitting.log(phone.seat).standing
        assert {sitting.true.names[seat]: gain for seat, gain in standing.balances.items()} == balances
        assert sitting.true_cards_ruled_out(phone.seat) == []
    return sitting.tally + Counter(each.kind for each in sitting.log().actions.values())
