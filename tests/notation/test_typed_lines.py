"""Lines as different people type them, and whatever the app itself prints, against the clean form."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from support import POSITIONS
from support.any_game import TABLES, played
from support.sheets import with_signs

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
# Under each head, a clean line and then, indented, other ways to type it.
SAME = """
[mystery]
Bob asks Cy for 4D-7D: 2
  B asks C for 4D-7D: 2 | B. asks C. for 4d to 7d - two | 3 B C 4D-7D 2 | 3\tB\tC\t4-7♦\t2 | B C ♦4-7 2
  Turn 3: Bob asked Cy for 4♦–7♦: 2 shown. | (3) Bob asks Cy for 4-7D, 2 | - 3. Bob asks Cy for 4♦-7? 2
  * Bob asks Cy for four to seven of diamonds: two cards | Bob asks Cy for diamonds 7 to 4 -> 2
  Bob asks Cy for D4-D7 = 2 | Bob asks Cy for ♦4–♦7: Cy showed 2 | Bob asks Cy for 4 through 7 in diamonds: 2
  Bob asks Cy for the four of diamonds to the seven of diamonds: 2 | Bob asks Cy for [4D-7D]: 2
  Bob asks Cy for 4D 5D 6D 7D: 2 | Bob asks Cy for 🃄-🃇: 2 | Bob asks Cy for 4 ♦ - 7 ♦ : 2
  Bob asks Cy for diamonds, 4-7: 2 | Bob asks Cy for 4-7 (diamonds): 2 | 3 B C D 4-7 2 | 3 B C 4D-7 2
Bob asks Cy for set 5: 2
  Bob asks Cy for the 5s - 2 | Bob asks Cy for fives, two | Bob asks Cy for 5s: 2 | 1 B C 5s 2 | 1 B C set 5 2
  BOB ASKS CY FOR THE 5S: 2 | Bob asks Cy for 5's? 2 | Bob asks Cy for the set of fives: 2
Bob asks Cy for 2S-5S: 1
  Bob asks Cy for 5s-2s: 1 | Bob asks Cy for 5s-2: 1 | Bob asks Cy for 2-5s - 1 | B C 2s-5 1 | B C 5s-2 1
Bob asks Cy for set 6: ?
  Bob asked Cy for sixes: the answer was missed. | 4 B C sixes ? | Bob asks Cy for the 6s? ?
Bob asks Cy for set A: 0
  Bob asks Cy for the aces: none shown. | Bob asks Cy for aces - zero | Bob asks Cy for aces? no
Ann asks Bob for set 5: 5S 5H
  I ask Bob for the 5s - 5S 5H | You asked Bob for the 5s: 5♠ 5♥ shown. | Ask Bob for fives: (5s5h)
  me B 5s ♠5♥5 | I asked B for fives: the five of spades and the five of hearts | A B 5s [5S] [5H]
  A B 5s S5 H5 | A B 5s 🂥🂵 | A B 5s 5S ♥5
Bob asks everyone for JH-AH: Ann 1, Cy 2, Dee ?
  B all JH-AH A 1 C 2 D ? | 7 B all J-A♥ A1 C2 D?
  Bob asks everybody for jack to ace of hearts: me one; Cy two and Dee ?
  Bob asks all for ♥J-A - Ann: 1, Cy (2), Dee missed | B all JH-A C 2 A 1 D ?
Bob seeks KS: nobody
  Bob sought the king of spades: no-one | Bob seeks K of spades - none | 2 B all KS nobody
  2\tB\t\tKS\tnobody
  2 B - ♠K 0 | Bob asks everyone for K♠? no one | Bob seeks spade king, nobody
  Bob seeks a king of spades: no
Bob seeks KS: Cy
  Bob seeks SK: C | B KS C | B all ♠K C | Bob seeks (KS): Cy has it | Bob seeks K S: Cy
Bob declares TH 5D KD 2C: wrong
  Bob declared 2c5d10hkd - n | Bob declares ♣2 ♦5 K ♥10, wrong | 9 B 2C 5D TH KD wrong
  Bob declares {2C, 5D, TH and KD}? incorrect
  Bob declares two of clubs, five of diamonds, ten of hearts & K♦: no
Ann holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C
  I hold ♠5 7 8 10♥6 9 K♦4 6 10♣5 8 | Ann holds S: 578T H: 69K D: 46T C: 58 | Ann holds ♠578T ♥69K ♦46T ♣58
  Ann holds spades: 5, 7, 8, 10; hearts: 6, 9, K; diamonds: 4, 6, 10; clubs: 5, 8
  Ann holds 5 7 8 10 of spades, 6 9 K of hearts, 4, 6 and 10 of diamonds, 5 8 of clubs
  Ann holds 5 7 8 10♠ 6 9 K♥ 4 6 10♦ 5 8♣ | Ann holds ♠️ 5 7 8 10 / ♥️ 6 9 K / ♦️ 4 6 10 / ♣️ 5 8
  Ann holds 5s7s8sTs6h9hKh4d6dTd5c8c
Ann holds AS 2S 3S JS QS KS AD JD KD AC JC KC
  Ann holds ♠ A 2 3 J Q K ♥ - ♦ A J K ♣ A J K | Ann holds ♠A23JQK ♦AJK ♣AJK
  Ann holds spades ace two three jack queen king, diamonds A J K, clubs A J K, hearts none
[sneak]
Ann asks Bob for set 5: 5S JK
  Ann asks Bob for fives: 5♠ and a joker | Ann asks Bob for fives: 5sjk | Ann asks Bob for fives: 🃏 ♠5
[deck]
Bob asks higher than Cy: yes
  Bob asks is my card higher than Cy's? yes | Bob asks "Is mine bigger than Cy’s card?" y
  Bob: am I above C? Y
  Bob asked whether his is greater than Cy's - yes | B > C y | Bob asks if Bob's card is higher than Cy's, yes
  Bob asks do I have a higher card than Cy: yes | Bob asks, is it more than Cys? Yes!
Bob asks lower than Ann - Cy: no
  Bob asks is mine less than yours minus Cy's? no | Bob asks lower than me - Cy - n | Bob asks < A-C, no
Ann asks equal to Bob + Cy + 2: ?
  Is my card equal to Bob’s plus Cy’s plus two? ? | I ask if mine equals the sum of Bob, Cy and 2: missed
Bob asks same suit as Cy or Dee: no
  Bob asks is my suit the same as either Cy's or Dee's? n | Bob asks do I have the same suit as Cy or Dee, no
Bob asks same value as Cy: no
  Bob asks is my card the same rank as Cy's card? no | Bob asks is the value of my card the same as Cy's: no
Bob asks between Ann and Cy: yes
  Bob asks is mine in between yours & Cy's? yes
Bob guesses 3H: right
  Bob guessed the three of hearts - correct | B guesses ♥3? y
[barrow]
Bob swaps 5D for KS
  Bob gave 5♦ and took K♠. | • B swapped the five of diamonds for the king of spades | Bob takes KS for 5D
Ann swaps 9H for the mystery: JH
  I swap 9H for the mystery card - JH | Keep the mystery card for 9♥: J♥
  You kept the mystery card, J♥, and left 9♥.
Ann peeks: JH
  Look at the mystery card: jack of hearts | I peeked, JH | Ann peeks (JH)
Bob raises to 125
  Bob raised to one hundred and twenty-five
wheelbarrow: KS KD 8H 4C 2S
  Wheelbarrow ♠K 2 ♦K ♥8 ♣4 | The wheelbarrow was dealt: kskd8h4c2s.
"""


def cases():
    for row in SAME.strip().splitlines():
        if row[0] == "[":
            head = HEADS[row[1:-1]]
        elif row[0] != " ":
            clean = row
        else:
            yield from (pytest.param(head, typed, clean, id=typed) for typed in row.strip().split(" | "))


@pytest.mark.parametrize(("head", "typed", "clean"), list(cases()))
def test_a_typed_line_reads_as_the_clean_one(head, typed, clean):
    assert write_record(read_record(head + typed)).splitlines()[-1] == clean


def test_the_sample_pairs_read_alike():
    for row in (POSITIONS / "typed/pairs.jsonl").read_text("utf-8").splitlines():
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
    return re.findall(r"<code>([^<]*: [^<]*)</code>", with_signs(Document(order).html()))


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
