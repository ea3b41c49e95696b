"""Lines as different people type them, and whatever the app itself prints, against the clean form."""

import json
import re
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from support import POSITIONS
from support.any_game import TABLES, played

from companion.cards import DECK, GROUPS, code, label, spoken
from companion.errors import Refused, Unreadable
from companion.games import GAME_KEYS, game_named
from companion.games.records import read_entry, read_record, view_of, write_record
from companion.notation import KEYWORDS, read_names
from companion.notation.name_lists import name_in_list
from companion.notation.names import check_name, initials
from companion.printing.order import Order
from companion.printing.pages import Document
from companion.record import Header, Record
from companion.wording import say
from companion.wording.languages import languages

HEADS = {
    "mystery": "game: mystery-hand\nplayers: Ann, Bob, Cy, Dee\nme: Ann\n",
    "sneak": "game: mystery-hand\nplayers: Ann, Bob, Cy, Dee\nme: Ann\nvariants: sneak\n",
    "deck": "game: deck-head\nplayers: Ann, Bob, Cy, Dee, Ned\nme: Ann\noptions: numbers\n",
    "barrow": "game: wheelbarrow\nplayers: Ann, Bob, Cy\nme: Ann\nvariants: betting\n",
}
# Under each head, a clean line and then, indented, other ways to type it. A ¦ there is a typed bar.
SAME = Path(__file__).with_name("typed_forms.txt").read_text("utf-8")


def cases():
    for row in SAME.strip().splitlines():
        if row[0] == "[":
            head = HEADS[row[1:-1]]
        elif row[0] != " ":
            clean = row
        else:
            ways = (typed.replace("¦", "|") for typed in row.strip().split(" | "))
            yield from (pytest.param(head, typed, clean, id=typed) for typed in ways)


@pytest.mark.parametrize(("head", "typed", "clean"), list(cases()))
def test_a_typed_line_reads_as_the_clean_one(head, typed, clean):
    assert write_record(read_record(head + typed)).splitlines()[-1] == clean


@pytest.mark.parametrize("name", ["pairs.jsonl", "more-pairs.jsonl"])
def test_the_sample_pairs_read_alike(name):
    for row in (POSITIONS / "typed" / name).read_text("utf-8").splitlines():
        pair = json.loads(row)
        assert read_record(pair["typed"]) == read_record(pair["clean"]), pair["kind"]


def test_every_card_and_group_is_read_as_it_is_shown_and_said():
    def read(line):
        return read_record(HEADS["mystery"] + line).entries[0]

    for card in DECK:
        for typed in (say(label(card)), say(spoken(card)), code(card)[::-1]):
            assert read(f"Bob seeks {typed}: Cy").card == card
    for group in GROUPS:
        for between in (": ", " - ", ", ", "? ", "\t"):
            entry = read(f"Bob asks Cy for {say(group.label)}{between}2")
            assert (entry.group, entry.count) == (group, 2)


@pytest.mark.parametrize(
    ("players", "line", "cause"),
    [
        ("Ann, Bob, Bea", "B asks Ann for set 5: 1", "“B” could be Bob or Bea"),
        ("Ann, Bob, Ian\nme: Ann", "I asks Bob for set 5: 1", "“I” could be Ann or Ian"),
        ("Ann, Mel, Max\nme: Ann", "Max seeks KS: me", "“me” could be Ann or Mel"),
        ("Bob, Dee, Eve", "B asks C for set 5: 1", "Expected a player"),
        ("Ann, Bob, Cy", "I ask Bob for set 5: 1", "does not say who you are"),
        ("Ann, Bob, Cy", "Ask Bob for set 5: 1", "does not say who you are"),
        ("Ann, Bob, Cy", "Ann asks Bob for 5S: 1", "Expected a group"),
        ("Ann, Bob, Cy", "Ann asks Bob for the 5♠: 1", "Expected a group"),
        ("Ann, Bob, Cy", "Ann asks Bob for 4-7: 1", "Expected a group"),
        ("Ann, Bob, Cy", "Ann asks Bob for 4-8♦: 1", "not a run"),
        ("Ann, Bob, Cy", "Ann asks Bob for kings?", "Expected a number"),
        ("Ann, Bob, Cy", "Ann asks Bob for kings: yes", "Expected a number"),
        ("Ann, Bob, Cy", "Ann asks Bob for 2D-5D: two diamonds", "a count or a card"),
        ("Ann, Bob, Cy", "Ann asks Bob for AD-4D: a 4 of diamonds", "not clear which cards"),
        ("Ann, Bob, Cy", "Ann declares 2C 5 9H KD: wrong", "not clear which cards"),
        ("Ann, Bob, Cy", "Ann declares 2C 5D 9H K: wrong", "not clear which cards"),
        ("Ann, Bob, Cy", "Ann seeks 🂬: Bob", "Expected a card"),
        ("Ann, Bob, Cy", "Ann asks Bob for 4D-7D: [4D 6D", "Expected a number"),
        ("Ann, Bob, Cy", "Ann asks for 5s: nobody", "Say who was asked for the 5s"),
        ("Ann, Bob, Cy", "Ann asks for 4D-7D: 2", "Say who was asked"),
        ("Ann, Bob, Cy", "Ann asks Bob for KS: yes", "Expected a group"),
        ("Ann, Bob, Cy", "Ann asks Bob for four of a kind: 2 shown", "Expected a number"),
        ("Ann, Bob, Cy", "Ann asks Bob for 4-5-6-A♦: 1", "Expected a group"),
        ("Ann, Bob, Cy", "Ann guesses KS: wrong", "needs 4 cards"),
        ("Ann, Bob, Cy", "B, C, kings, too", "Expected a number"),
        ("Ann, Bob, Cy", "My hand: 5S", "does not say who you are"),
        ("Ann, Bob, Cy\nme: Ann", "Bob's hand: 5S", "Expected a player"),
        ("Ann, Bob, Cy", "Bob sneezes", "Expected “asks”"),
        ("Ann, Bob, Cy", "Zed asks Bob", "Expected a player"),
    ],
)
def test_a_line_with_two_readings_or_none_is_refused(players, line, cause):
    text = f"game: mystery-hand\nplayers: {players}\n{line}"
    with pytest.raises(Unreadable, match=f"^line {len(text.splitlines())}: .*{cause}.* For example: "):
        read_record(text)


@pytest.mark.parametrize(
    "typed",
    [
        *("Ann, Bob, Cy and Dee", "Ann; Bob; Cy & Dee", "Ann, Bob, Cy, and Dee", "Ann, Bob\nCy, Dee"),
        *(
            "\nAnn\nBob\nCy\nDee",
            "Ann,\nBob; Cy\nand Dee.",
            "\n- Ann\n- Bob\n- Cy\n- Dee",
            "Ann, Bob, Cy&Dee",
        ),
        *("Ann and Bob and Cy and Dee", "Ann, “Bob”,\r\nCy AND Dee,", "Ann, Bob, Cy and\nDee"),
    ],
)
def test_a_list_of_names_is_read_alike_everywhere(typed):
    record = read_record(f"game: mystery-hand\nplayers: {typed}\nDee seeks KS: nobody")
    assert read_names(typed) == record.header.players == ("Ann", "Bob", "Cy", "Dee")
    assert len(record.lines) == 1


def test_and_inside_a_name_is_kept_or_asked_about():
    assert read_names('R&B, Andy and "Tom and Jerry"') == ("R&B", "Andy", "Tom and Jerry")
    with pytest.raises(Refused, match="one player or more"):
        read_names("Ann and Bob, Cy and Dee")
    record = read_record("game: mystery-hand\nplayers: Ann, Tom and Jerry\n1. Tom and Jerry seeks KS: Ann")
    assert record.header.players == ("Ann", "Tom and Jerry")


def test_a_bare_name_comes_before_any_other_reading():
    head = "game: mystery-hand\nplayers: Ann, You, All, None, B, Bob\nme: Ann\n"
    ask, seek = read_record(head + "You asks All for set 5: 1\nB seeks KS: None").entries
    assert (ask.seat, ask.asked, seek.seat, seek.holder) == (1, 2, 4, 3)


def test_the_headings_of_the_sheets_log_are_no_entry():
    assert len(read_record(HEADS["mystery"] + "turn\twho\tasks\tfor\tanswer\n1\tB\tC\tkings\t2").lines) == 1


@pytest.mark.parametrize("key", GAME_KEYS)
def test_variants_and_options_are_read_by_their_titles(key):
    for spec in (spec for spec in TABLES if spec.startswith(key)):
        game, header = game_named(key), played(spec).record.header
        text = f"game: {say(game.title)}\nplayers: {', '.join(header.players)}\ndealer: P1\n"
        for field, choices in (("variants", game.variants), ("options", game.options)):
            titles = [
                say(each.label) + (f": {header.amount(each.key)}" if each.amounts else "")
                for each in choices
                if each.key in getattr(header, field) or header.amount(each.key) is not None
            ]
            text += f"{field}: {' and '.join(titles)}\n"
        assert read_record(text).header == header


NAMES = (
    'you', 'Nobody', 'everyone', 'I', 'Me', 'All', 'None', 'No one', 'Yours', 'Mine', 'Bet', 'Ask',
    'Two', 'Fold', 'Ian', 'Mel', 'Max', 'Ned', 'Al', 'Alice', 'A', 'Bob', 'Bob 2', 'Bob Lee', 'Lee',
    'Mary Ann', 'James', 'O’Neil', 'Zoë', '李雷', '🙂', '7H', '5', '2Pac', 'J.R.', 'Tom and Jerry',
    'Bob, Cy', 'The "Ace"', '#1', '?', 'King', 'Spades', 'The Rock', 'plus', 'Card', 'Missed',
    'Both', 'Turn', 'Is', 'Another', 'Bob-Lee', '(Al)', 'X',
)  # fmt: skip


def tables_of(spec):
    """The hand with plain names, with the worst names, and with awkward ones at random."""
    whole, rng = played(spec).record, Random(spec)
    count = len(whole.header.players)
    for pool in (None, NAMES[:count], NAMES, NAMES, NAMES, sorted(KEYWORDS)):
        names = whole.header.players if pool is None else rng.sample(pool, count)
        yield Record(replace(whole.header, players=tuple(map(check_name, names))), whole.lines)


def read_below(header, lines):
    return read_record(write_record(Record(header)) + "\n".join(lines)).entries


@pytest.mark.slow(keep=4)
@pytest.mark.parametrize("spec", TABLES)
def test_the_logs_sentences_read_back_from_every_seat(spec):
    game = played(spec).game
    for record in tables_of(spec):
        for seat in (None, *record.header.seats):
            view = view_of(record, seat)
            said = [say(game.text.tell(entry, view.header)) for entry in view.entries]
            assert read_below(view.header, said) == list(game.notation.spell_out(view.entries))


@pytest.mark.parametrize("spec", TABLES)
def test_the_sheets_initials_read_as_the_players(spec):
    game = played(spec).game
    for record in tables_of(spec):
        header = replace(record.header, me=0)
        marked = replace(header, players=initials(header.players))
        lines = [game.notation.write(entry, marked).replace('"', "") for entry in record.entries]
        assert read_below(header, lines) == read_record(write_record(record)).entries


def printed_examples(order):
    return re.findall(r"<code>([^<]*: [^<]*)</code>", Document(order).html())


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("players", [("Ann", "Bob", "Cy"), ("Ian", "Mel", "Max"), ("you", "nobody", "Zoë")])
def test_the_printed_examples_are_read(players, named):
    header = Header("mystery-hand", players, 2, me=2)
    first, *_ = read_below(header, printed_examples(Order(header, named)))
    assert (first.seat, first.asked, first.group.code, first.count) == (0, 1, "4D-7D", 2)


def in_columns(example):
    """Who, whom they ask, for what, and the answer. Any other verb takes the second column."""
    who, asked, verb, cards, answer = re.fullmatch(
        r"(\S+) (?:asks (\S+) for|(seeks|declares|turns up)) ([^:]+)(?:: (.+))?", example
    ).groups("")
    return who, asked or verb, cards, answer


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(("players", "variants"), [(3, ()), (3, ("sneak",)), (2, ("two-blind",))])
def test_a_log_filled_in_as_the_sheet_shows_is_read_in_any_language(players, variants, language):
    header = Header("mystery-hand", ("Ann", "Bob", "Cy")[:players], 1, 0, frozenset(variants))
    examples = printed_examples(Order(header, language=languages()[language]))
    assert examples == printed_examples(Order(header))
    rows = ["\t".join((str(turn), *in_columns(each))) for turn, each in enumerate(examples, 1)]
    headings = {"de": "wer\tfragt\tnach\tAntwort", "es": "n\tquién\tpide a\tqué\trespuesta"}
    entries = read_below(header, [headings.get(language, "who asks for answer"), *rows])
    assert len(entries) == len(examples) > 2
    assert entries == read_below(header, examples)


@pytest.mark.parametrize("key", GAME_KEYS)
def test_advice_with_an_answer_reads_back(key):
    spec = next(spec for spec in TABLES if spec.startswith(key))
    game, whole, referee = played(spec)
    checked = 0
    for record in list(tables_of(spec))[:3]:
        for length in (len(referee.opening()) + 1, len(whole.lines) // 2 + 2):
            seat = game.rules.standing(whole.first(length)).turn
            if seat is None:
                continue
            view = view_of(record.first(length), seat)
            for advice in game.coach.advise(view):
                entry = referee.answer(whole.first(length), advice.move)[0]
                _, colon, answer = game.notation.write(entry, view.header).partition(": ")
                assert read_entry(game, view.header, say(advice.title) + colon + answer) == entry
                checked += 1
    assert checked > 5


def test_no_name_is_said_like_the_reader_or_like_nobody():
    header = Header("mystery-hand", ("Ann", "you", "nobody"), 0, me=0)
    assert [say(header.player(seat)) for seat in header.seats] == ["Ann", "“you”", "“nobody”"]
    assert read_names("\n".join(map(name_in_list, NAMES))) == NAMES
