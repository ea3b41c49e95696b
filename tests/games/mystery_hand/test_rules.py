"""Notation, turn order, evidence and secrecy in Mystery Hand."""

import pytest
from support.mystery_games import move, table, text_of, view

from companion.cards import BY_CODE, SETS, codes
from companion.errors import Illegal, Unreadable
from companion.games.knowledge import Effort
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToDeclare, ToPass, ToSeek, ToTurnUp
from companion.games.mystery_hand.referee import Referee
from companion.games.records import read_entry, read_record, write_record
from companion.record import Record
from companion.wording import say

HAND = "Ann holds AS 2S 3S 4S 5H 6H 7H 9D TD JC QC KC"
BOB_OUT = "Bob declares 2C 5D 9H KD: wrong"
BOBS_HAND = "Bob shows 5S 6S 7S 8S 9S TS JS QS KS AH 2H 3H"


def notes(log):
    return {number: say(note) for number, note in GAME.rules.standing(log).notes.items()}


def possible(log):
    return GAME.deduction.deduce(log, Effort.POSSIBLE)


@pytest.mark.parametrize(
    ("spec", "sizes"),
    [
        ("2", (24, 24, 4)),
        ("5", (9,) * 5 + (4, 3)),
        ("7", (6,) * 7 + (4, 6)),
        ("8", (6,) * 8 + (4,)),
        ("3 sneak", (16,) * 3 + (4, 2)),
        ("5 sneak", (10,) * 5 + (4,)),
        ("7 sneak", (7,) * 7 + (4, 1)),
        ("2 two-blind", (22, 22, 4, 4)),
    ],
)
def test_the_deal(spec, sizes):
    assert constraints.sizes(table(spec)) == sizes
    assert f" {sizes[0]} " in say(GAME.text.dealing(table(spec)))


@pytest.mark.parametrize(
    ("spec", "line", "sentence"),
    [
        ("4", "Ann asks Bob for 4D-7D: 4D 6D", "You asked Bob for 4♦–7♦: 4♦ 6♦ shown."),
        ("4", "Bob asks Ann for set 5: 0", "Bob asked you for the 5s: none shown."),
        ("4", "Bob asks Cy for set K: ?", "Bob asked Cy for the kings: the answer was missed."),
        (
            "4",
            "Cy asks everyone for JH-AH: Ann 1, Bob 2, Dee ?",
            "Cy asked everyone for J♥–A♥: you showed 1, Bob 2; Dee’s answer was missed.",
        ),
        (
            "4",
            "Cy asks everyone for set A: nobody, Bob out",
            "Cy asked everyone for the aces: nobody showed any.",
        ),
        ("4", "Dee seeks KS: Bob", "Dee asked everyone for K♠: Bob showed it."),
        ("4", "Dee seeks KS: ?", "Dee asked everyone for K♠: the answer was missed."),
        ("4", "Bob declares KS 9H 5D 2C: right", "Bob declared K♠ 9♥ 5♦ 2♣: right."),
        ("4", "mystery: KS 9H 5D 2C", "The mystery hand was K♠ 9♥ 5♦ 2♣."),
        ("4 sneak", "face up: TS JK", "Face up: 10♠ and a joker."),
        ("4 sneak", "Ann asks Bob for set 5: JK JK", "You asked Bob for the 5s: both jokers shown."),
        ("4 +declare-after-request", "Bob passes", "Bob chose not to declare."),
        ("2 two-seen", "Ann sets aside KS 9H 5D 2C", "You set aside K♠ 9♥ 5♦ 2♣."),
        ("2 two-blind", "Bob turns up KS 9H 5D 2C", "Bob turned up K♠ 9♥ 5♦ 2♣."),
    ],
)
def test_an_entry_is_written_as_it_was_read_and_told_as_a_sentence(spec, line, sentence):
    log = view(spec, line)
    assert GAME.notation.write(log.entries[0], log.header) == line
    assert say(GAME.text.tell(log.entries[0], log.header)) == sentence


@pytest.mark.parametrize(
    ("spec", "line", "cause"),
    [
        ("4", "Ann holds AS 2S", "needs 12 cards, not 2"),
        ("4", "Ann holds AS AS", "AS is here twice"),
        ("4", "Ann asks Bob for set 5: 5", "At most 4"),
        ("4 sneak", "Ann asks Bob for set 5: 7", "At most 6"),
        ("4", "Ann asks Bob for set 5: 5S JK", "joker cannot be here"),
        ("4", "Ann asks Bob for set 5: 6S", "6S is not in set 5"),
        ("4", "Ann asks Ann for set 5: 1", "cannot answer"),
        ("4", "Ann asks Bob for QS-2S: 1", "not a run"),
        ("4", "Ann asks Bob for set 5", "Expected “:”"),
        ("4", "Ann asks everyone for set 5:", "each player’s count"),
        ("4", "Ann asks everyone for set 5: Bob 1, Bob 2", "named twice"),
        ("4", "Ann asks everyone for set 5: nobody, Bob 2", "Expected “out”"),
        ("4", "Ann asks everyone for set 5: Bob 3, Cy 2", "add up to 5"),
        ("4 sneak", "Ann asks everyone for set 5: Bob 3, Cy 2", "add up to 5"),
        ("4 sneak +jokers-for-everyone", "Ann asks everyone for set 5: Bob 4, Cy 3", "add up to 7"),
        ("4 keep-em-guessing", "Ann seeks 5S: Ann", "cannot answer"),
        ("4 sneak", "Ann seeks JK: Bob", "joker cannot be here"),
        ("4 sneak", "mystery: AS 2S 3S JK", "joker cannot be here"),
        ("4 no-exact-card", "Ann seeks 5S: Bob", "nobody may ask for one card"),
        ("4", "face up: 5S", "comes out even"),
        ("4", "Ann turns up AS 2S 3S 4S", "only in the two-player forms"),
        ("4", "Ann passes", "Expected “asks”"),
        ("2 two-seen", "Ann seeks 5S: Bob", "nobody may ask for one card"),
        ("2 two-seen", "Ann asks everyone for set 5: Bob 1", "put to the opponent"),
        ("2 two-seen", "mystery: AS 2S 3S 4S", "revealed by its owner"),
        ("2 two-blind", "Ann sets aside AS 2S 3S 4S", "nobody sees"),
    ],
)
def test_a_line_that_is_impossible_in_itself_is_an_error(spec, line, cause):
    with pytest.raises(Unreadable, match=f"^line 5: .*{cause}.*For example: "):
        view(spec, line)


FOUR = "Ann asks Bob for set 5: 4"
ALL_FOUR = "Ann asks everyone for set 5: Bob 3, Cy 1"


@pytest.mark.parametrize(
    ("spec", "lines", "status"),
    [
        ("4", [], "Your turn."),
        ("4", ["Ann asks Bob for set 5: 3"], "Bob’s turn."),
        ("4", [FOUR], "You go again."),
        ("4", [ALL_FOUR], "You go again."),
        ("4", [FOUR, FOUR], "Bob’s turn."),
        ("4", [ALL_FOUR, ALL_FOUR], "Bob’s turn."),
        ("4", [FOUR, "Ann asks everyone for set 5: Bob 4"], "You go again."),
        ("2", [FOUR, "Ann asks everyone for set 5: Bob 4"], "Bob’s turn."),
        ("4", [FOUR, "Cy asks Bob for set 5: 4"], "Cy goes again."),
        ("4", [ALL_FOUR, "Dee declares 2C 5D 9H KD: wrong", ALL_FOUR], "You go again."),
        ("4", ["Ann asks everyone for set 5: Bob 3, Cy ?"], "Bob’s turn."),
        ("5", ["face up: 5S 6S 7S", "Ann asks Bob for set 5: 3"], "Bob’s turn."),
        ("4", ["Ann seeks 5S: Bob"], "Bob’s turn."),
        ("4 sneak", ["Ann asks Bob for set 5: 5"], "You go again."),
        ("4 +extra-turn-only-for-everyone", [FOUR], "Bob’s turn."),
        ("4 +extra-turn-only-for-everyone", [ALL_FOUR], "You go again."),
        ("4 +declare-after-request", ["Ann seeks 5S: Bob"], "Bob’s turn, but you may declare."),
        ("4 +declare-after-request", ["Ann seeks 5S: Bob", "Ann passes"], "Bob’s turn."),
        ("4", [BOB_OUT, "Ann seeks 5S: Cy"], "Cy’s turn."),
        ("4", [f"? {BOB_OUT}", "Ann seeks 5S: Cy"], "Cy’s turn."),
        ("4", [BOB_OUT, "Cy seeks 5S: Ann", BOBS_HAND], "Dee’s turn."),
        ("4", ["Cy declares 2C 5D 9H KD: right"], "Cy wins."),
        ("3", [BOB_OUT, "Cy declares 2C 5D 9H KS: wrong"], "You win, as the last player left."),
        ("4", ["mystery: 2C 5D 9H KD"], "The mystery hand is revealed."),
        ("2 two-seen", ["Ann asks Bob for set 5: 5S 5H 5D 5C"], "Bob’s turn."),
        ("2 two-seen", [BOB_OUT], "You win, as the last player left."),
        ("2 two-blind", ["Ann turns up 2C 5D 9H KD"], "You must declare now."),
    ],
)
def test_whose_turn_it_is(spec, lines, status):
    assert say(GAME.rules.standing(view(spec, *lines)).status) == status


def test_the_winner_deals_next_and_no_turn_follows():
    log = view("4", BOB_OUT, "Cy declares 2C 5D 9H KS: right")
    standing = GAME.rules.standing(log)
    assert (standing.turn, standing.winners, standing.next_dealer, standing.out) == (None, (2,), 2, {1})
    GAME.rules.check(log, read_entry(GAME, log.header, BOBS_HAND))
    with pytest.raises(Illegal, match="hand is over"):
        GAME.rules.check(log, read_entry(GAME, log.header, "Dee seeks AS: Ann"))


@pytest.mark.parametrize(
    "line",
    ["Bob seeks AS: Cy", "Cy seeks AS: Bob", "Cy asks Bob for set 5: 0", "Cy asks everyone for set 5: Bob 1"],
)
def test_a_player_who_is_out_neither_asks_nor_answers(line):
    log = view("4", BOB_OUT)
    with pytest.raises(Illegal, match="Bob is out"):
        GAME.rules.check(log, read_entry(GAME, log.header, line))


@pytest.mark.parametrize(
    ("spec", "lines", "note"),
    [
        ("4", ["Cy seeks 5S: Bob"], "It was your turn."),
        ("4", ["Ann asks Bob for set 5: ?", "Ann seeks 5S: Bob"], None),
        ("4", ["Ann seeks 5S: Bob", "Ann declares 2C 5D 9H KD: wrong"], "It was Bob’s turn."),
        ("4 +declare-after-request", ["Ann seeks 5S: Bob", "Ann declares 2C 5D 9H KD: wrong"], None),
        ("5", ["face up: 5S 6S 7S", "Ann seeks 5S: nobody"], "Everyone can see 5♠ lying face up."),
        ("4", [HAND, "Ann seeks AS: nobody"], "You hold A♠, and so may not ask for it."),
        ("4 keep-em-guessing", [HAND, "Ann seeks AS: nobody"], None),
        (
            "2 two-blind",
            ["Ann declares 2C 5D 9H KD: wrong"],
            "A player turns up their own four before declaring.",
        ),
    ],
)
def test_the_table_is_the_authority_so_oddities_get_only_a_note(spec, lines, note):
    log = view(spec, *lines)
    assert notes(log).get(log.lines[-1].number) == note
    assert GAME.deduction.fits(log)


def test_an_illegal_request_warns_the_seat_that_saw_it_and_is_a_conflict_for_one_that_deduces_it():
    lines = ("Ann asks Bob for set 5: 5S 5H 5D 5C", "Ann seeks AS: Cy", "Bob asks Cy for set 5: 0")
    saw, counted = view("4", *lines), view("4", *lines, seat=3)
    assert notes(saw) == {7: "Bob holds all of the 5s, and so may not ask for them."}
    assert GAME.deduction.fits(saw)
    assert not notes(counted)
    assert GAME.deduction.conflict(counted) == (5, 7)


def test_doubting_a_seen_card_does_not_bring_back_the_evidence_that_it_waived():
    log = view("4", "Ann seeks 5S: Bob", "Bob seeks 5S: ?", "Cy asks Bob for set 5: 4")
    assert GAME.deduction.fits(log)
    assert GAME.deduction.fits(log.doubting({5}))


@pytest.mark.parametrize(
    ("spec", "lines", "card", "in_mystery"),
    [
        ("4", ["Cy seeks 8D: nobody"], "8D", 1),
        ("4 keep-em-guessing", ["Cy seeks 8D: nobody"], "8D", 0.5),
        ("5", ["Cy seeks 8D: nobody"], "8D", 0.5),
        ("4", ["Cy seeks 8D: ?"], "8D", 0.5),
        ("4", [BOB_OUT, "Cy seeks 8D: nobody"], "8D", 0.5),
        ("4", [f"? {BOB_OUT}", "Cy seeks 8D: nobody"], "8D", 0.5),
        ("4", [BOB_OUT, "Cy seeks 8D: nobody", BOBS_HAND], "8D", 1),
        ("4", ["Cy seeks 8D: nobody", BOB_OUT], "8D", 1),
        ("4", [BOB_OUT, "Cy seeks 8D: nobody", "Cy asks Bob for set 8: 0"], "8D", 0.5),
        ("4", ["Cy asks Bob for set 8: 0", BOB_OUT, "Cy seeks 8D: nobody"], "8D", 1),
        ("4", ["Cy asks everyone for set 8: nobody"], "8D", 0.5),
        ("4", ["Cy asks Bob for set 8: 4"], "8D", None),
        ("5 sneak", ["Cy asks Bob for set 8: 4"], "8D", 0.5),
        ("5 sneak", ["Cy asks Bob for set 8: 6"], "8D", None),
        ("5 sneak", ["Cy asks everyone for set 8: Bob 4"], "8D", None),
        ("5 sneak +jokers-for-everyone", ["Cy asks everyone for set 8: Bob 4"], "8D", 0.5),
        ("4", [BOB_OUT], "2C", 0.5),
    ],
)
def test_tempting_deductions(spec, lines, card, in_mystery):
    assert possible(view(spec, *lines)).mystery.get(BY_CODE[card]) == in_mystery


def test_who_was_asked_stays_with_the_request_when_the_declaration_is_deleted():
    record = read_record(text_of("4", BOB_OUT, "Cy seeks 8D: nobody", "Dee asks everyone for set 5: Ann 1"))
    assert " out" not in write_record(record)
    text = write_record(Record(record.header, record.lines[1:]))
    assert text.endswith("Cy seeks 8D: nobody, Bob out\nDee asks everyone for set 5: Ann 1, Bob out\n")
    assert BY_CODE["8D"] in possible(read_record(text)).players[1]


def test_an_exposed_hand_means_that_its_player_is_out():
    assert GAME.deduction.fits(view("4", BOBS_HAND, "Cy seeks 5S: nobody"))


@pytest.mark.parametrize(
    ("spec", "seat", "answer"),
    [("4", 0, "4D 6D"), ("4", 1, "4D 6D"), ("4", 2, "2"), ("2 two-seen", None, "4D 6D")],
)
def test_faces_are_for_those_who_saw_them(spec, seat, answer):
    log = view(spec, "Ann asks Bob for 4D-7D: 4D 6D", seat=seat)
    assert GAME.notation.write(log.entries[0], log.header).endswith(f": {answer}")


def test_what_is_seen_involves_no_inference():
    knowledge = GAME.deduction.seen(
        view("4", HAND, "Ann seeks 8D: Bob", "Bob seeks 8C: nobody", "? Cy seeks 8H: Dee")
    )
    assert len(knowledge.mystery) == 39
    assert not knowledge.certain
    assert (knowledge.holder(BY_CODE["8D"]), knowledge.holder(BY_CODE["8H"])) == (1, None)


def test_the_referee_refuses_illegal_moves():
    header = table("2 two-blind").unnamed()
    referee = Referee(header, 1)
    record = Record(header).extended(referee.opening())
    with pytest.raises(Illegal, match="P1’s turn"):
        referee.answer(record, move(header, "P2 asks P1 for set 5"))
    referee.piles[0] = tuple(range(22))
    with pytest.raises(Illegal, match="already hold"):
        referee.answer(record, move(header, "P1 asks P2 for AS-4S"))
    record = record.extended(referee.answer(record, move(header, "P1 turns up")))
    with pytest.raises(Illegal, match="must declare"):
        referee.answer(record, move(header, "P1 asks P2 for set 5"))
    record = record.extended(referee.answer(record, move(header, f"P1 declares {codes(referee.piles[3])}")))
    assert GAME.rules.standing(record).winners == (0,)


@pytest.mark.parametrize(
    ("spec", "line", "meant"),
    [
        ("4", "P1 asks P2 for set 5", ToAsk(0, 1, SETS[4])),
        ("4", "P2 asks everyone for set A", ToAskAll(1, SETS[0])),
        ("4", "P3 seeks 2S", ToSeek(2, 1)),
        ("4", "P4 declares AS 2S 3S 4S", ToDeclare(3, (0, 1, 2, 3))),
        ("2 two-blind", "P1 turns up", ToTurnUp(0)),
        ("4 +declare-after-request", "P2 passes", ToPass(1)),
    ],
)
def test_a_move_is_written_as_it_was_read(spec, line, meant):
    assert move(table(spec), line) == meant
    assert GAME.notation.write_move(meant, table(spec).unnamed()) == line


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("P1 shows AS", Illegal),
        ("P1 passes", Illegal),
        ("P1 turns up", Illegal),
        ("P1 asks P1 for set 5", Unreadable),
        ("P1 asks P2 for set 5: 2", Unreadable),
        ("P1 declares AS 2S 3S 4S: right", Unreadable),
    ],
)
def test_a_line_that_is_no_move_or_brings_its_own_answer_is_refused(line, kind):
    with pytest.raises(kind):
        move(table("4"), line)
