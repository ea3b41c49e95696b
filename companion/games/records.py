"""Records as text, and a record as one seat sees it."""

import codecs
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any, NamedTuple

from companion.errors import Refused, Unreadable
from companion.games import GAME_KEYS, game_named
from companion.games.protocol import AnyGame, Game, M
from companion.games.record_header import EXAMPLES, Fields, Row, game_key, on_line, read_header, take_field
from companion.games.record_header import VERSION as VERSION
from companion.games.record_header import seat_named as seat_named
from companion.notation import KEYWORDS, MAX_LINE, Words, spreadsheet, written_name
from companion.notation.card_forms import at_suit
from companion.notation.tokens import CARD_KEYS, keys_of
from companion.record import MAX_ENTRIES, E, Header, Line, Record, Seat
from companion.wording import msg, msg_for, spaced
from companion.wording.messages import in_each_language

MAX_BYTES = 1_000_000
MAX_TITLE_LINES = 20
TOO_LARGE = msg("A record can be at most {most} MB, and this one is larger.", most=MAX_BYTES // 10**6)

# The last is the bullet that Word puts on the clipboard.
_BULLETS = (*"-*+>•◦▪▫‣⁃·●○■□→", "\uf0b7")
_LOG_HEADINGS = spaced(
    msg_for("heading in the log", "who"),
    msg_for("heading in the log, over the player asked", "asks"),
    msg_for("heading in the log, over the cards asked for", "for"),
    msg_for("heading in the log", "answer"),
)
_LINE_END = re.compile("\r{0,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")


@cache
def _log_headings() -> list[list[str]]:
    """The words of a printed log's row of headings, in each language."""
    return [keys_of(row) for row in in_each_language(_LOG_HEADINGS).values()]


def _is_log_heading(keys: list[str]) -> bool:
    """Whether a line is the row of headings copied from a printed log, with or without its number sign."""
    # Few entries look like one, so the catalogues are seldom read for this.
    could_be = len(keys) >= 4 and all(map(str.isalpha, keys[1:]))
    return could_be and (keys in _log_headings() or keys[1:] in _log_headings())


def decode(data: bytes) -> str:
    """The text of a record's file, as editors save it: in UTF-8, UTF-16 or Windows-1252."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if even + odd > len(data) // 4:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _take_margin(words: Words) -> bool:
    """Step over a bullet, a turn number and the sign of doubt, and say if that sign was there."""
    doubted = numbered = False
    while True:
        key = words.peek()
        if key == "?":
            doubted = True
        elif key.isdecimal() and not numbered and (words.peek(1) in (".", ")") or not words.at_name()):
            numbered = True
            words.at += words.peek(1) in (".", ")", "]", ":", ",", ";")
        elif (
            not (key in _BULLETS or (key in ("turn", "(", "[") and words.peek(1).isdecimal()))
            or words.at_name()
        ):
            return doubted
        words.at += 1


def read_line(game: Game[E, Any], header: Header, words: Words, number: int) -> Line[E]:
    """Read one line below the header, as it stands or else as a row of a spreadsheet."""
    try:
        return _read_line(game, header, words, number)
    except Refused:
        plain = spreadsheet.plain_row(words)
        if plain is None:
            raise
    return _read_line(game, header, plain, number)


def _read_line(game: Game[E, Any], header: Header, words: Words, number: int) -> Line[E]:
    """Read a line's margin, and then its entry."""
    words.players, words.me = header.players, header.me
    doubted = _take_margin(words)
    entry = game.notation.read(words, header)
    words.end()
    return Line(number, entry, doubted)


def read_entry(game: Game[E, Any], header: Header, text: str) -> E:
    """Read one entry from its line. Raises Unreadable."""
    words = Words(text, header.players, header.me)
    entry = game.notation.read(words, header)
    words.end()
    return entry


def read_move(game: Game[Any, M], header: Header, text: str) -> M:
    """Read one move, which is an entry without its answer. Raises Unreadable or Illegal."""
    words = Words(text, header.players, header.me)
    move = game.notation.read_move(words, header)
    words.end()
    return move


def _resembles_an_entry(words: Words) -> bool:
    """Whether a line that could not be read got as far as a name and a verb, with a card or colon left."""
    stopped = words.at
    words.at = 0
    _take_margin(words)
    named = words.at_name()
    if words.take_seat() is None or stopped <= words.at or not words.peek().isalpha():
        return False
    # “Ann had a party: round 2” is a title, so a colon counts only after the notation's own words.
    clean = named and words.peek() in KEYWORDS
    return any(key in CARD_KEYS or key == "set" or (clean and key == ":") for key in words.keys[words.at :])


def is_meant_as_entry(game: AnyGame, header: Header, words: Words) -> bool:
    """Whether a line is an entry, or one with a slip in it."""
    try:
        read_line(game, header, words, 0)
    except Refused:
        return _resembles_an_entry(words)
    return True


def _check_title(game: AnyGame, header: Header, number: int, words: Words) -> None:
    """Refuse a line above the header that is a misplaced entry or a misspelt header line, and no title."""
    close = get_close_matches(words.peek(), EXAMPLES, 1, 0.8)
    if close and close != ["game"] and words.peek(1) == ":":
        raise Unreadable(msg("“{word}” is not a header line.", word=words.peek()), number, EXAMPLES[close[0]])
    if is_meant_as_entry(game, header, words):
        raise Unreadable(
            msg("Entries belong below the header, which starts like this: {line}", line=EXAMPLES["game"]),
            number,
        )


def text_lines(text: str) -> list[str]:
    """The lines of a text, as a refusal counts them."""
    return _LINE_END.split(text)


def _rows(text: str) -> Iterator[Row]:
    """The numbered lines of the text, without blank ones, comments and a printed log's headings."""
    for number, row in enumerate(text_lines(text), 1):
        row = row.strip().rstrip("\x1a")
        if not (row.startswith("#") or spreadsheet.is_empty(row)):
            try:
                words = Words(spreadsheet.header_line(row))
            except Refused as error:
                raise on_line(error, number) from None
            keys = [key for key in words.keys if key not in spreadsheet.SEPARATORS]
            if not words.done and not _is_log_heading([key.lstrip('"') for key in keys]):
                yield number, words


class Sections(NamedTuple):
    """A record's lines, sorted but not yet read."""

    titles: list[Row]
    fields: Fields
    rows: list[Row]

    def read_header(self) -> tuple[AnyGame, Header]:
        first = next((number for number, _ in (*self.rows, *self.titles)), 1)
        return read_header(self.fields, self.rows, first)


def sections(source: str | bytes) -> Sections:
    """Sort a record's lines into its title, its header and its entries. Raises Unreadable."""
    if len(source) > MAX_BYTES:
        raise Unreadable(TOO_LARGE, 1)
    titles: list[Row] = []
    fields: Fields = {}
    rows: list[Row] = []
    for number, words in _rows(source if isinstance(source, str) else decode(source)):
        if key := take_field(words, _BULLETS):
            if (
                key == "game"
                and [*fields] == [key]
                and not rows
                and game_key(fields[key][1]) not in GAME_KEYS
            ):
                del fields[key]  # That was a title, such as “Game: Friday night”.
            if key in fields:
                raise Unreadable(
                    msg("There is already a “{key}:” line. A record holds one hand.", key=key), number
                )
            fields[key] = (number, words)
        elif fields:
            if len(rows) == MAX_ENTRIES:
                raise Unreadable(msg("A record can have at most {most:,} entries.", most=MAX_ENTRIES), number)
            rows.append((number, words))
        else:
            titles.append((number, words))
            if len(titles) > MAX_TITLE_LINES:
                break
    return Sections(titles, fields, rows)


def _read_rows(game: Game[E, Any], header: Header, rows: list[Row]) -> Iterator[Line[E]]:
    """Read the entries. A hand that is listed by suit may go on below, with a suit to each line."""
    coming = deque(rows)
    while coming:
        number, words = coming.popleft()
        try:
            yield read_line(game, header, words, number)
        except Refused as error:
            below = Words(coming[0][1].text if coming else "", header.players)
            joined = f"{words.typed(0, len(words.keys))} {below.text}"
            if not at_suit(below) or len(joined) > MAX_LINE:
                raise on_line(error, number) from None
            coming[0] = number, Words(joined)


def read_record(source: str | bytes) -> Record[Any]:
    """Read a record from its text. Raises Unreadable, with a line number, for what it cannot take."""
    parts = sections(source)
    game, header = parts.read_header()
    for number, words in parts.titles:
        _check_title(game, header, number, words)
    return spelled_out(game, Record(header, tuple(_read_rows(game, header, parts.rows))))


def spelled_out(game: Game[E, Any], record: Record[E]) -> Record[E]:
    """The record with each entry completed by what earlier ones imply, so that it can stand alone."""
    pairs = zip(record.lines, game.notation.spell_out(record.entries), strict=True)
    lines = (Line(line.number, entry, line.doubted) for line, entry in pairs)
    return Record(record.header, tuple(lines))


def write_record(record: Record[Any]) -> str:
    """The record as text, which `read_record` reads back."""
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


def without_secrets(view: Record[E]) -> Record[E]:
    """Only what everybody sees of a view, still said to the same seat."""
    return replace(view_of(view, None), header=view.header)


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
