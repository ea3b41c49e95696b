from contextlib import suppress
from itertools import product
from random import Random

import pytest
from support import deck_head_oracle as oracle
from support.deck_head_oracle import CARDS, FIRST, NAMES, view

from companion.errors import Illegal, Refused, Unfinished, Unreadable
from companion.games.deck_head import GAME
from companion.games.deck_head.coach import question_menu
from companion.games.deck_head.rules.legal_questions import fault
from companion.games.deck_head.rules.questions import answer
from companion.games.records import read_entry, read_move, read_record, write_record
from companion.record import Header, Record

HEADER = Header("deck-head", tuple(NAMES[:7]), 6, options=frozenset({"numbers"}))


def read(text, header=HEADER):
    return read_entry(GAME, header, text)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("bob WEARS 10♦️", "Bob wears TD"),
        ("Ann asks same color as Cy, Dee and Bob : YES.", "Ann asks same colour as Bob and Cy and Dee: yes"),
        ("Ann asks between Cy and Bob?: no", "Ann asks between Bob and Cy: no"),
        ("Ann asks equal to (Bob): ?", "Ann asks same value as Bob: ?"),
        ("Ann asks lower than (Cy+Bob)÷Dee − 2: no", "Ann asks lower than (Bob + Cy) / Dee - 2: no"),
        ("Ann asks higher than Bob minus (Cy x Dee): no", "Ann asks higher than Bob - Cy * Dee: no"),
        ("Ann asks higher than Bob-(Cy-Dee): no", "Ann asks higher than Bob - (Cy - Dee): no"),
        ("Ann asks “Is it #1: odd?”: yes", 'Ann asks "Is it #1: odd?": yes'),
        ("note: aces are low", 'note: "aces are low"'),
        ("Ann crosses off 3h, 2s", "Ann crosses off 2S 3H"),
    ],
)
def test_as_people_type_it(typed, clean):
    assert GAME.notation.write(read(typed), HEADER) == clean
    assert read(clean) == read(typed)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Ann asks higher than 7: yes", "must name another player"),
        ("Ann asks red: yes", "a question that compares cards"),
        ("Ann asks higher than Ann: no", "Ann is the one asking"),
        ("Ann asks higher than Bob + Bob: no", "names Bob twice"),
        ("Ann asks between Bob and Bob: no", "names Bob twice"),
        ("Ann asks same suit as Bob or Cy or Dee or Eve or Finn or Gus: no", "Nobody could answer"),
        ("Ann asks same suit as Bob or Cy and Dee: no", "either “and” or “or”"),
        ("Ann asks same value as Bob and Cy and Dee and Eve: no", "Only four cards"),
        ("Ann asks higher than Bob + 12: no", "cannot matter"),
        ("Ann asks higher than Bob + Cy * 0: no", "Cy’s cannot matter"),
        ("Ann asks higher than Bob + Cy / 100: no", "Cy’s cannot matter"),
        ("Ann asks higher than Bob / 0: no", "cannot matter"),
        ("Ann asks higher than Bob + Cy + Dee + Eve + 9: no", "cannot matter"),
        ("Ann asks higher than Bob + Cy + Dee + Eve * 0: no", "Eve’s cannot matter"),
        ("Ann asks higher than (Bob + Cy: no", "Expected “\\)”"),
        ("Ann asks higher than Bob +: no", "Expected a player"),
        ("Ann asks higher than Bob ** 2: no", "Expected a player"),
        ("Ann asks higher than Bob", "Expected a colon"),
        (f"Ann asks higher than {'(' * 400}Bob{')' * 400}: no", "at most 10 deep"),
        (f"Ann asks higher than Bob{' * 1' * 20}: no", "at most 20 terms"),
        ("Bob wears JK", "joker"),
        ("Zed wears 2S", "Expected a player"),
        ("note:", "Expected the note"),
        (f"note: {'a' * 201}", "at most 200"),
    ],
    ids=lambda text: text[:50],
)
def test_refusals_name_the_line_the_cause_and_an_example(line, cause):
    with pytest.raises(Unreadable, match=f"line {FIRST}: .*{cause}.* For example"):
        view([line], 7)


@pytest.mark.parametrize(
    "line", ["Ann asks lower than (Bob + Cy) / 2", "Bob guesses TD", "Cy passes", "Ann crosses off 2S 3H"]
)
def test_a_move_is_written_as_it_is_read(line):
    assert GAME.notation.write_move(read_move(GAME, HEADER, line), HEADER) == line


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Bob wears QH", Illegal),
        ("Bob shows QH", Illegal),
        ('Ann asks "odd?"', Illegal),
        ("Ann asks higher than Bob +", Unfinished),
        ("Ann asks higher than 7", Unfinished),
        ("Ann asks higher than Bob + Bob", Unreadable),
    ],
)
def test_what_is_no_move_is_refused_by_kind(line, kind):
    with pytest.raises(Refused) as refusal:
        read_move(GAME, HEADER, line)
    assert refusal.type is kind


def test_limits_that_depend_on_the_table():
    with pytest.raises(Unreadable, match="house rule"):
        view(["Ann asks higher than Bob + 1: no"], options="none")
    with pytest.raises(Unreadable, match="at most 1"):
        view(["Ann asks between Bob and Cy: no"], 3)
    assert read(f"Ann asks higher than {'(' * 10}Bob{')' * 10}: no") == read("Ann asks higher than Bob: no")


def test_a_sum_is_refused_exactly_when_a_card_cannot_matter():
    rng, refused = Random(1), 0
    for _ in range(20):
        terms = rng.sample(["Bob", "Cy", str(rng.choice([0, 1, 5, 12, 13, 30]))], 3)
        question = f"{rng.choice([*oracle.RELATIONS])} {oracle.random_sum(rng, terms)}"
        table = {
            cards: oracle.truth("Ann", question, dict(zip(NAMES, cards, strict=False)))
            for cards in product(CARDS[:13], repeat=3)
        }
        matters = all(
            any(yes != table[(*cards[:at], "AS", *cards[at + 1 :])] for cards, yes in table.items())
            for at in range(3)
        )
        try:
            read(f"Ann asks {question}: no")
            assert matters, question
        except Unreadable:
            refused += 1
            assert not matters, question
    assert 2 < refused < 18


@pytest.mark.parametrize(
    ("question", "values", "yes"),
    [
        ("equal to Bob / Cy * Dee", (1, 1, 13, 13), True),
        ("equal to Bob - Cy - Dee", (2, 9, 4, 3), True),
        ("higher than Bob / Cy", (2, 5, 2), False),
        ("lower than Bob / (Cy - Dee)", (1, 5, 3, 3), False),
        ("higher than Bob / (Cy - Dee)", (1, 5, 3, 3), False),
        ("higher than Bob / (Cy - Dee)", (1, 5, 2, 3), True),
        ("higher than Bob / (Cy / (Dee - Eve))", (9, 5, 2, 3, 3), False),
    ],
)
def test_arithmetic_is_exact(question, values, yes):
    cards = {seat: value - 1 for seat, value in enumerate(values)}
    assert answer(read(f"Ann asks {question}: ?").question, 0, cards) is yes


def test_the_coach_has_only_legal_questions_to_choose_from():
    for players in (3, 4):
        header = Header("deck-head", tuple(NAMES[:players]), 0, options=frozenset({"numbers"}))
        assert {fault(question, 0, header) for question in question_menu.wide(header, range(1, players))} == {
            None
        }


def test_writing_then_reading_keeps_the_hand_whatever_the_names():
    awkward = ("7", "note", "Mary Ann", 'x "y"', "passes", "Bob + Cy", "plus")
    for seed in range(20):
        hand = view(oracle.random_hand(seed, 7, 12, most=5)[1], 7, None)
        renamed = Record(Header("deck-head", awkward, 6, options=hand.header.options), hand.lines)
        assert read_record(write_record(renamed)).entries == hand.entries


def test_any_jumble_of_words_is_an_entry_or_a_message():
    rng = Random(2)
    bits = ["Bob", "Cy", "Dee", *"+-*/():?,", "0", "3", "and", "or", "yes", '"', "QH", "as", "suit"]
    starts = ["higher than", "equal to Bob", "same", "same suit as", "between", ""]
    entries = []
    for _ in range(3000):
        with suppress(Refused):
            middle = " ".join(rng.choices(bits, k=rng.randrange(5)))
            entries.append(read(f"Ann asks {rng.choice(starts)} {middle}: no"))
    assert len(entries) > 50
    assert all(read(GAME.notation.write(entry, HEADER)) == entry for entry in entries)
