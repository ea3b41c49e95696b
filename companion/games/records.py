"""Records as text, and a record as one seat sees it."""

import codecs
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from companion.errors import Refused, Unreadable
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import AnyGame, Game, M
from companion.games.setup import check_players, check_setup, options_named, variants_named
from companion.line_reader import Words, written_name
from companion.record import MAX_ENTRIES, E, Header, Line, Record, Seat, check_name, name_key
from companion.wording import msg, separated

VERSION = 1
MAX_BYTES = 1_000_000
MAX_TITLE_LINES = 20

_EXAMPLES = {
    "game": "game: mystery-hand",
    "players": "players: Ann, Bob, Cy",
    "dealer": "dealer: Cy",
    "me": "me: Ann",
    "variants": "variants: sneak, keep-em-guessing",
    "options": "options: numbers",
    "version": f"version: {VERSION}",
}
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_Fields = dict[str, tuple[int, Words]]


def decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if even + odd > len(data) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


@contextmanager
def _on_line(number: int, example: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if isinstance(error, Unreadable):
            raise type(error)(error.fault, number, error.example or example) from None
        raise Unreadable(error.message, number, example) from None


def _slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", re.sub("['’‘]", "", text.lower())).strip("-")


def _game_key(words: Words) -> str:
    return _slug(words.phrase()).replace("mystery-wheelbarrow", "wheelbarrow")


def _listed(words: Words) -> list[str]:
    items = [words.phrase(until=",")]
    while words.take(",") and not words.done:
        items.append(words.phrase(until=","))
    return items


def _read_header(fields: _Fields, end: int) -> tuple[AnyGame, Header]:
    @contextmanager
    def field(key: str) -> Iterator[Words]:
        number, words = fields.get(key) or (end, None)
        with _on_line(number, _EXAMPLES[key]):
            if words is None:
                raise Refused(msg("The record needs a “{key}:” line above its entries.", key=key))
            yield words

    if "version" in fields:
        with field("version") as words:
            if not 1 <= words.number() <= VERSION:
                raise Refused(
                    msg(
                        "This release reads records up to version {version}. Update it to open this one.",
                        version=VERSION,
                    )
                )
            words.end()
    with field("game") as words:
        game = game_named(_game_key(words))
    with field("players") as words:
        if "nobody" in " ".join(words.keys[words.at :]).split(" , "):
            raise Refused(
                msg('A player called Nobody needs double quotes, here and in every entry: "Nobody".')
            )
        names: list[str] = []
        for typed in _listed(words):
            names.append(check_name(typed, names))
        check_players(game, len(names))
    header = Header(game.key, tuple(names), dealer=len(names) - 1)
    changes: dict[str, Any] = {}
    for key in ("dealer", "me"):
        if key in fields:
            with field(key) as words:
                changes[key] = seat_named(header, words.phrase())
    for key, named in (("variants", variants_named), ("options", options_named)):
        if key in fields:
            with field(key) as words:
                changes[key] = frozenset(map(_slug, _listed(words))) - {"", "none"}
                named(game, changes[key])
                check_setup(game, replace(header, **changes))
    return game, replace(header, **changes)


def seat_named(header: Header, name: str) -> Seat:
    for seat, player in enumerate(header.players):
        if name_key(player) == name_key(name.strip()):
            return seat
    raise Refused(
        msg("“{name}” is not one of the players ({names}).", name=name[:40], names=separated(header.players))
    )


def _read_line(game: Game[E, Any], header: Header, words: Words, number: int) -> Line[E]:
    doubted = bool(words.take("?"))
    if words.peek().isdecimal() and words.peek(1) in (".", ")"):
        words.at += 2
        doubted = bool(words.take("?")) or doubted
    entry = game.notation.read(words, header)
    words.end()
    return Line(number, entry, doubted)


def read_entry(game: Game[E, Any], header: Header, text: str) -> E:
    words = Words(text, header.players)
    entry = game.notation.read(words, header)
    words.end()
    return entry


def read_move(game: Game[Any, M], header: Header, text: str) -> M:
    words = Words(text, header.players)
    move = game.notation.read_move(words, header)
    words.end()
    return move


def _resembles_an_entry(words: Words) -> bool:
    """For a line that could not be read: whether a name and a verb were, with a card or colon to come."""
    stopped = words.at
    words.at = 0
    while words.peek().isdecimal() or words.peek() in ("?", ".", ")"):
        words.at += 1
    if words.take_seat() is None or stopped <= words.at:
        return False
    while not (words.done or words.at_card() or words.peek() == ":"):
        words.at += 1
    return not words.done


def _check_title(game: AnyGame, header: Header, number: int, words: Words) -> None:
    """A title is passed over, so it must not be a misplaced entry or a misspelt header line."""
    close = get_close_matches(words.peek(), _EXAMPLES, 1, 0.8)
    if close and close != ["game"] and words.peek(1) == ":":
        raise Unreadable(
            msg("“{word}” is not a header line.", word=words.peek()), number, _EXAMPLES[close[0]]
        )
    words.players = header.players
    try:
        _read_line(game, header, words, number)
    except Refused:
        if not _resembles_an_entry(words):
            return
    raise Unreadable(
        msg("Entries belong below the header, which starts like this: {line}", line=_EXAMPLES["game"]), number
    )


def _rows(text: str) -> Iterator[tuple[int, Words]]:
    for number, row in enumerate(_LINE_END.split(text), 1):
        row = row.strip().rstrip("\x1a")
        if row and not row.startswith("#"):
            with _on_line(number):
                words = Words(row)
            if not words.done:
                yield number, words


def read_record(source: str | bytes) -> Record[Any]:
    """Raises Unreadable, with a line number, for anything that it cannot take."""
    if len(source) > MAX_BYTES:
        raise Unreadable(
            msg("A record can be at most {most} MB, and this one is larger.", most=MAX_BYTES // 10**6), 1
        )
    titles: list[tuple[int, Words]] = []
    fields: _Fields = {}
    rows: list[tuple[int, Words]] = []
    for number, words in _rows(source if isinstance(source, str) else decode(source)):
        key = words.peek()
        if key in _EXAMPLES and words.peek(1) == ":":
            if (
                key == "game"
                and [*fields] == [key]
                and not rows
                and _game_key(fields[key][1]) not in GAME_KEYS
            ):
                del fields[key]  # That was a title, such as “Game: Friday night”.
            if key in fields:
                raise Unreadable(
                    msg("There is already a “{key}:” line. A record holds one hand.", key=key), number
                )
            words.at = 2
            fields[key] = (number, words)
        elif fields:
            if len(rows) == MAX_ENTRIES:
                raise Unreadable(msg("A record can have at most {most:,} entries.", most=MAX_ENTRIES), number)
            rows.append((number, words))
        else:
            titles.append((number, words))
            if len(titles) > MAX_TITLE_LINES:
                break
    game, header = _read_header(fields, next((number for number, _ in (*rows, *titles)), 1))
    for number, words in titles:
        _check_title(game, header, number, words)
    lines = []
    for number, words in rows:
        words.players = header.players
        with _on_line(number):
            lines.append(_read_line(game, header, words, number))
    return spelled_out(game, Record(header, tuple(lines)))


def spelled_out(game: Game[E, Any], record: Record[E]) -> Record[E]:
    pairs = zip(record.lines, game.notation.spell_out(record.entries), strict=True)
    return Record(record.header, tuple(Line(line.number, entry, line.doubted) for line, entry in pairs))


def write_record(record: Record[Any]) -> str:
    header = record.header
    notation = game_named(header.game).notation
    names = [written_name(name) for name in header.players]
    fields = {
        "game": header.game,
        "version": str(VERSION),
        "players": ", ".join(names),
        "dealer": names[header.dealer],
        "me": "" if header.me is None else names[header.me],
        "variants": ", ".join(sorted(header.variants)),
        "options": ", ".join(sorted(header.options)),
    }
    rows = [*(f"{key}: {value}" for key, value in fields.items() if value), ""]
    for line, entry in zip(record.lines, notation.abridge(record.entries), strict=True):
        rows.append("? " * line.doubted + notation.write(entry, header))
    return "\n".join(rows) + "\n"


def view_of(record: Record[E], seat: Seat | None) -> Record[E]:
    """The record reduced to what a seat may see. With no seat, what everybody may."""
    header = record.header
    rules = game_named(header.game).rules
    lines = []
    for line in record.lines:
        if seat in rules.audience(line.entry, header):
            lines.append(line)
        elif (shown := rules.public(line.entry, header)) is not None:
            lines.append(Line(line.number, shown, line.doubted))
    return Record(replace(header, me=seat), tuple(lines))
