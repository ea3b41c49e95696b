"""The reader that every game shares: records as people type them, awkward names, noise and limits."""

import re
from dataclasses import replace
from random import Random

import pytest
from support import POSITIONS
from support.any_game import TABLES, played

from companion.errors import Refused, Unreadable
from companion.games import GAME_KEYS
from companion.games.records import MAX_BYTES, read_record, write_record
from companion.notation import KEYWORDS
from companion.notation.names import check_name
from companion.record import MAX_ENTRIES, Record

MYSTERY = """game: mystery-hand
players: Zoë, "Mary Ann", Cy
me: Zoë
variants: sneak, keep-em-guessing

Zoë holds AS 2S 3S 4S TS 5H 6H 7H 9D TD JD QD JC QC KC JK
face up: 9S JH
Zoë asks "Mary Ann" for 7C-TC: 7C TC
"Mary Ann" asks Cy for set T: ?
? Cy asks everyone for JH-AH: Zoë 1, "Mary Ann" 2
Zoë seeks TH: nobody
"Mary Ann" declares 2C 5D TH KD: wrong
"""
DECK_HEAD = """game: deck-head
players: Zoë, "Mary Ann", Cy, Dee

Cy wears TH
Zoë asks same colour as "Mary Ann" or Cy: yes
Cy asks higher than Zoë - Dee: no
Dee guesses TD: wrong
"""
WHEELBARROW = """game: wheelbarrow
players: Zoë, "Mary Ann"

Zoë holds QH TH 9H
wheelbarrow: KS KD 8H 4C TS
Zoë swaps 9H for TS
"Mary Ann" peeks
"""
CARD = r"\b([2-9AJQKT])([SHDC])\b"
RUN = r"\b(\w[SHDC])-(\w[SHDC])\b"
ENTRY = r"(?m)^(?!game|version|players|dealer|me:|variants|options)(?=.)"


def with_pips(pips, after=""):
    return lambda text: re.sub(CARD, lambda card: card[1] + pips["SHDC".index(card[2])] + after, text)


TYPED = {
    "upper case": str.upper,
    "lower case": str.lower,
    "tens": lambda text: re.sub(r"\bT([SHDC]?)\b", r"10\1", text),
    "suit symbols": with_pips("♠♥♦♣"),
    "hollow symbols": with_pips("♤♡♢♧"),
    "emoji": with_pips("♠♥♦♣", "\ufe0f"),
    "emoji tens": lambda text: with_pips("♠❤♦♣", "\ufe0f")(text).replace("T♦", "10♦"),
    "commas": lambda text: re.sub(CARD + r" (?=[2-9AJQKT][SHDCK]\b)", r"\1\2, ", text),
    "spaces and tabs": lambda text: text.replace(" ", " \t ").replace(":", " : ").replace("\n", " \n\n\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "high to low": lambda text: re.sub(RUN, r"\2-\1", text),
    "en dash": lambda text: re.sub(RUN, r"\1–\2", text),
    "spaced em dash": lambda text: re.sub(RUN, r"\1 — \2", text),
    "to": lambda text: re.sub(RUN, r"\1 to \2", text),
    "curly quotes": lambda text: re.sub('"(.*?)"', r"“\1”", text),
    "no quotes": lambda text: text.replace('"', ""),
    "color": lambda text: text.replace("colour", "color"),
    "turn numbers": lambda text: re.sub(ENTRY, "12. ", text),
    "comments": lambda text: text.replace("\n", '  # it’s "so": 5\n# Zoë wins\n'),
    "title": lambda text: "Game night: Friday, round 2\n===\n\n" + text,
    "title like a header line": lambda text: "Game: Friday night\n" + text,
    "title like a misspelt one": lambda text: "Games: week 2\n" + text,
    "title with names": lambda text: "Zoë and Cy: round 2\nZoë holds a party\n" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "decomposed accents": lambda text: text.replace("ë", "e\u0308"),
    "pasted byte-order mark": lambda text: "\ufeff" + text,
    **{
        encoding: lambda text, encoding=encoding: re.sub(RUN, r"\1–\2", text).encode(encoding)
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    },
}
AWKWARD = (
    *("Bob", "Bob 2", "Bob asks", "Bob Lee", "Lee", "Bob, Cy", "Bob out", "Bob or Lee", "Bob-Lee", "Bob: 1"),
    *(
        "Mary Ann",
        "O’Neil",
        "d'Arcy",
        "Zoë",
        "Łukasz",
        "李雷",
        "محمد",
        "प्रिया",
        "İrem",
        "Straße",
        "🙂",
        "Cy 🂡",
    ),
    *(
        "7H",
        "10♦",
        "JK",
        "joker",
        "As",
        "5",
        "12.",
        "1) Al",
        "?",
        "? Al",
        "#1",
        "a#b",
        '"',
        'The "Ace"',
        "“Q”",
    ),
    *("P1", "P2", "(Al)", "-", "face up", "set 5", "the mystery", "same colour", "color", "<b>", "me: Al"),
    *("none", "nothing", "J.R.", "Al\u200bly", *sorted(KEYWORDS)),
)


def sample_of(key):
    record = played(next(spec for spec in TABLES if spec.split()[0] == key)).record
    names = ("Zoë", "Mary Ann", *record.header.players[2:])
    return write_record(Record(replace(record.header, players=names), record.lines))


def game_in(record):
    header = replace(record.header, players=tuple(name.casefold() for name in record.header.players))
    return header, [(line.entry, line.doubted) for line in record.lines]


@pytest.mark.parametrize("form", TYPED)
def test_a_typed_form_reads_as_the_clean_one(form):
    texts = (MYSTERY, DECK_HEAD, WHEELBARROW, *map(sample_of, GAME_KEYS))
    assert any(TYPED[form](text) != text for text in texts)
    for text in texts:
        assert game_in(read_record(TYPED[form](text))) == game_in(read_record(text))


def test_every_sample_position_is_read_and_written_back():
    paths = sorted(POSITIONS.glob("*/*.txt"))
    assert len(paths) > 100
    for path in paths:
        record = read_record(path.read_bytes())
        assert game_in(read_record(write_record(record))) == game_in(record), path.name


@pytest.mark.parametrize("spec", TABLES)
def test_writing_then_reading_gives_the_same_game_whatever_the_names(spec):
    whole, rng = played(spec).record, Random(spec)
    for turn in range(12):
        names = []
        while len(names) < len(whole.header.players):
            try:
                names.append(check_name(rng.choice(AWKWARD[: 10 if turn % 4 == 0 else None]), names))
            except Refused:
                continue
        seats = whole.header.seats
        header = replace(
            whole.header, players=tuple(names), dealer=rng.choice(seats), me=rng.choice([None, *seats])
        )
        record = Record(header, whole.lines).doubting({rng.randrange(30) for _ in range(3)})
        again = read_record(write_record(record).encode())
        assert (again.header, game_in(again)) == (header, game_in(record))


def mangled(text, rng):
    pieces = re.findall(r"\w+|\W", text)
    noise = (
        *KEYWORDS,
        *'?:,."#()-+*/\n\r\x00\x1b♦²٣“',
        "JK",
        "99999999999",
        "0",
        "7H",
        "P1",
        "\ud800",
        "1e9",
    )
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(pieces))
        if rng.random() < 0.5:
            pieces[at] = rng.choice(
                [piece for piece in pieces if len(piece) == len(pieces[at]) > 1] or [pieces[at]]
            )
        else:
            pieces[at : at + rng.randint(0, 3)] = [rng.choice(sorted(noise))]
    return "".join(pieces)


@pytest.mark.parametrize("spec", TABLES)
def test_any_text_gives_a_game_or_a_message_with_its_line(spec):
    record, rng, refused = played(spec).record, Random(spec), 0
    for _ in range(100):
        start = rng.randrange(len(record.lines))
        text = mangled(write_record(Record(record.header, record.lines[start : start + 8])), rng)
        source = rng.choice([text, text, text.encode("utf-16", "replace")[:-1], rng.randbytes(40)])
        try:
            game = read_record(source)
        except Unreadable as error:
            assert re.match(r"line [1-9]\d*: \S", str(error))
            str(error).encode()
            refused += 1
        else:
            assert game_in(read_record(write_record(game).encode())) == game_in(game)
    assert 30 < refused < 100


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: The record needs a “game:” line"),
        ("game: whist", "line 1: There is no game called “whist”"),
        ("game: mystery-hand\nAnn seeks KS: Bob", "line 2: The record needs a “players:” line"),
        ("game: mystery-hand\nplayers: Ann", "line 2: Mystery Hand is for 2 to 8 players, not 1"),
        ("game: mystery-hand\nplayers: Ann, ANN", "line 2: Two players are called"),
        ("game: mystery-hand\nplayers: Ann, , Cy", "line 2: Each player needs a name"),
        (MYSTERY.replace("me: Zoë", "me: Al"), "line 3: “Al” is not one of the players"),
        (MYSTERY.replace("sneak", "sneak, two-seen"), "line 4: The Sneak cannot be played with"),
        (MYSTERY.replace("sneak", "snake"), "line 4: There is no variant called “snake”"),
        ("varients: sneak\n" + MYSTERY, "line 1: “varients” is not a header line"),
        ("Cy seeks KS: Zoë\n" + MYSTERY, "line 1: Entries belong below the header"),
        ("3. Cy seeks KX: Zoë\n" + MYSTERY, "line 1: Entries belong below the header"),
        ("Zoë holds AS 2S\n" + MYSTERY, "line 1: Entries belong below the header"),
        ("game: deck-head\n" + MYSTERY, "line 2: There is already a “game:” line"),
        (MYSTERY.replace(", Cy", ", Nobody"), "line 2: A player called Nobody needs double quotes"),
        (MYSTERY + MYSTERY, "line 13: There is already a “game:” line"),
        (MYSTERY + "version: 2", "line 13: This release reads records up to version 1"),
        (MYSTERY + "Then we had tea", "line 13: Expected a player"),
        (MYSTERY + "Cy seeks KS: Zoë and more", "line 13: Expected a player"),
        (MYSTERY + "Cy seeks 1S: Zoë", "line 13: Expected a card, such as 7H or 10♦, but found “1S”"),
        (MYSTERY + "\x1b[1mCy seeks KS: Zoë", "line 13: .* a hidden character \\(U\\+001B\\)"),
        (MYSTERY + "Cy " * 400, "line 13: A line can have at most 1,000 characters"),
        (MYSTERY + "Cy seeks KS: Zoë\n" * MAX_ENTRIES, "line 2006: A record can have at most 2,000 entries"),
        ("#" * (MAX_BYTES + 1), "line 1: A record can be at most 1 MB"),
        ("\r" * (MAX_BYTES // 4), "line 1: The record needs a “game:” line"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_what_cannot_be_read_gets_its_line_and_cause(text, message):
    with pytest.raises(Unreadable, match="^" + message):
        read_record(text)


def test_a_count_is_not_taken_for_the_end_of_a_name():
    record = read_record('game: mystery-hand\nplayers: Ann, Bob, "Bob 2"\nAnn asks everyone for set 5: Bob 2')
    assert record.entries[0].counts == ((1, 2),)


def test_a_record_at_the_limit_is_read():
    assert len(read_record(MYSTERY + "Cy seeks KS: Zoë\n" * (MAX_ENTRIES - 7)).lines) == MAX_ENTRIES
