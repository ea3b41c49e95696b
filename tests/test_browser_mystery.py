"""Whole games of Mystery Hand, logged on a phone by taps alone."""

from dataclasses import replace
from itertools import cycle
from random import Random

import pytest
from mystery_games import table

from companion.cards import GROUPS, JOKER, PIPS, RANK_LABELS, SETS, code, codes, rank_of, suit_of
from companion.errors import Refused
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME, facts
from companion.games.mystery_hand.entries import Ask, AskAll, Declare, FaceUp, Holds, Seek, SetsAside, Shows
from companion.games.mystery_hand.referee import Referee
from companion.games.mystery_hand.variants import two_sided
from companion.games.records import view_of
from companion.record import Record, seat_word


class Sitting:
    """A dealt hand, played by the referee and logged on Ann's phone."""

    def __init__(self, phone, spec, seed=1):
        self.phone, self.header, self.rng = phone, table(spec), Random(seed)
        self.referee = Referee(self.header, seed)
        self.record = Record(self.header).extended(self.referee.opening())
        self.truth = self.referee.piles[facts.target(self.header)]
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

    def requests(self):
        """Legal requests of the kind that comes next, answered, about cards that Ann is unsure of."""
        kind, actor, doubtful = next(self.kinds), seat_word(self.turn), sorted(self.possible())
        while True:
            card = self.rng.choice(doubtful)
            group = self.rng.choice([group for group in GROUPS if card in group.cards])
            whom = kind if kind == "everyone" else seat_word(self.rng.choice(self.header.seats))
            move = f"seeks {code(card)}" if kind == "seek" else f"asks {whom} for {group.code}"
            try:
                yield self.referee.answer(self.record, f"{actor} {move}")[0]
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
        assert phone.text("#echo .sentence") == GAME.notation.tell(
            view_of(self.record, 0).entries[-1], replace(self.header, me=0)
        )

    def declare(self, cards):
        phone, seat = self.phone, self.turn
        entries = self.referee.answer(self.record, f"{seat_word(seat)} declares {codes(cards)}")
        verdict = next(entry for entry in entries if isinstance(entry, Declare))
        phone.key("Declare")
        if "two-blind" in self.header.variants:
            phone.cards(codes(self.referee.piles[facts.aside_pile(seat)]))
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


def test_four_players(server, new_phone):
    sitting = Sitting(new_phone(server), "4")
    sitting.log(sitting.telling_request())
    sitting.log(Ask(1, 2, SETS[4], None))
    assert sitting.shown() == set(map(code, sitting.possible()))
    sitting.phone.check_screen()
    sitting.play_to_the_end()
    sitting.phone.check_screen()


def test_seven_players_with_a_wrong_declaration(server, new_phone):
    sitting = Sitting(new_phone(server, dark=True), "7")
    while sitting.turn != 3:
        sitting.log(sitting.telling_request())
    sitting.declare(sitting.referee.piles[0][:4])
    assert sitting.phone.page.locator("[data-actor]").count() == 6
    sitting.phone.check_screen()
    sitting.play_to_the_end()


def test_the_sneak(server, new_phone):
    seed = next(
        seed
        for seed in range(99)
        if [JOKER in pile for pile in Referee(table("3 sneak"), seed).piles[:2]] == [True, True]
    )
    sitting = Sitting(new_phone(server), "3 sneak", seed)
    for seat, asked in ((0, 1), (1, 0)):
        group = next(
            group for group in SETS if len(set(group.cards) & set(sitting.referee.piles[asked])) == 1
        )
        faces = (*set(group.cards) & set(sitting.referee.piles[asked]), JOKER)
        sitting.log(Ask(seat, asked, group, 2, faces))
    sitting.play_to_the_end()


@pytest.mark.parametrize("form", ["two-seen", "two-chosen", "two-blind"])
def test_two_players(server, new_phone, form):
    sitting = Sitting(new_phone(server), f"2 {form}")
    assert ("picked at random" in sitting.phone.text("#stage")) == (form == "two-chosen")
    if form != "two-blind":
        return sitting.play_to_the_end()
    # Eight cards stay unseen until Ann turns up her own four.
    while sitting.turn != 0 or len(sitting.possible()) > 8:
        sitting.log(sitting.telling_request())
    assert sitting.shown() == {code(card) for pile in sitting.referee.piles[2:] for card in pile}
    sitting.declare(sitting.truth)
    assert sitting.phone.text("#status") == "You win."
    assert sitting.phone.grid("certain") == set(map(code, sitting.truth))


def test_a_wrong_count_from_turn_3_is_found_and_repaired_at_turn_20(server, new_phone):
    sitting = Sitting(new_phone(server), "4")
    phone, piles = sitting.phone, sitting.referee.piles
    group = next(group for group in SETS if len(set(group.cards) & set(piles[3])) == 1)
    [card] = set(group.cards) & set(piles[3])
    for turn in range(1, 20):
        if turn == 3:
            assert sitting.turn == 2
            sitting.log(Ask(2, 3, group, 0))
            continue
        harmless = (
            entry
            for entry in (sitting.referee.answer(sitting.record, move)[0] for move in quiet_moves(sitting))
            if entry.count < 4 and GAME.deduction.fits(view_of(sitting.record.extended([entry]), 0))
        )
        sitting.log(next(harmless))
    assert sitting.turn == 3 and not phone.page.locator("#conflict").count()
    phone.actor("P2")
    sitting.log(Seek(1, card, 3))
    assert phone.text("#conflict").startswith("No deal fits")
    assert sitting.shown() >= set(map(code, sitting.truth))
    phone.check_screen()
    phone.tap("#conflict .repair:has-text('Turn 3: if Dee’s count was 1')")
    phone.settled()
    assert not phone.page.locator("#conflict").count()
    sitting.record = sitting.record.replacing(7, Ask(2, 3, group, 1))
    assert sitting.shown() == set(map(code, sitting.possible()))


def quiet_moves(sitting):
    """Requests for runs, put to the player on the asker's left."""
    seat = sitting.turn
    for group in sitting.rng.sample(GROUPS[len(SETS) :], 44):
        if not set(group.cards) <= set(sitting.referee.piles[seat]):
            yield f"{seat_word(seat)} asks {seat_word((seat + 1) % 4)} for {group.code}"
