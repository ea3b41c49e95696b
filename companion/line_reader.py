"""The words of one line of a record, however they were typed, and the means to write names back."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, NoReturn

from companion.cards import BY_CODE, JOKER, RANKS, RUNS, SETS, SUITS, Card, Group, code, rank_of, suit_of
from companion.errors import Unfinished, Unreadable
from companion.once import once
from companion.record import Seat, name_key, tidy_text
from companion.wording import Series, Text, counted, msg, separated
from companion.wording.messages import OR

MAX_LINE = 1000

KEYWORDS = frozenset(
    """game players dealer me variants options version note notes
    holds face up asks for everyone nobody seeks declares wrong right shows sets aside turns mystery set to of
    out joker wears same colour color suit value as and or higher lower than equal between guesses yes no
    crosses off wheelbarrow swaps the peeks punctures folds bets calls raises checks antes pot winner winners
    passes betting done has lacks knows ruled""".split()  # noqa: SIM905
)

_SIGNS = {**dict.fromkeys("‐‑‒–—―−", "-"), "×": "*", "÷": "/", "：": ":", "，": ","}
_SUIT_SIGNS = dict(zip("♠♥♦♣♤♡♢♧❤", "shdcshdch", strict=True))
_SYNONYMS = {"color": "colour", "joker": "jk", **{f"10{suit}": f"t{suit}" for suit in "shdc"}}
_LETTER = r"[\w\u0300-\u036f\u0900-\u0dff\u0e00-\u0eff]"
_TOKEN = re.compile(
    rf"""(?P<gap>[\s\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]+)
    | (?P<comment>\#.*)
    | ["“”„‟](?P<quoted>(?:[^"“”„‟]|["“”„‟]{{2}})*)["“”„‟]
    | (?P<rank>10|[2-9atjqk])\s*(?P<suit>[{"".join(_SUIT_SIGNS)}])
    | (?P<word>{_LETTER}+(?:['’]{_LETTER}+)*)
    | (?P<sign>.)""",
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
_PLAIN = re.compile(r"[A-Za-z0-9 :,.?-]*")
_PLAIN_TOKEN = re.compile(r"[a-z0-9]+|[^ ]")
_RUNS_BY_ENDS = {frozenset((run.cards[0], run.cards[-1])): run for run in RUNS}
_CARDS = {text.lower(): card for text, card in BY_CODE.items()}
_RANKS = {**{rank.lower(): index for index, rank in enumerate(RANKS)}, "10": 9}


class Token(NamedTuple):
    key: str
    """In lower case, with one spelling for each card and sign. A quoted token's starts with a quote."""
    start: int
    end: int


def _tokens(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        kind = found.lastgroup
        if kind == "word":
            key = name_key(found[0])
        elif kind == "sign":
            key = _SIGNS.get(found[0], found[0])
        elif kind == "suit":
            key = found["rank"].lower() + _SUIT_SIGNS[found["suit"]]
        elif kind == "quoted":
            key = '"' + name_key(_unquoted(found[0]))
        else:
            continue
        tokens.append(Token(_SYNONYMS.get(key, key), *found.span()))
    return tokens


def _keys(text: str) -> list[str]:
    """The keys of `_tokens`, by a short cut for the plain text that most lines are."""
    if _PLAIN.fullmatch(text):
        return [_SYNONYMS.get(key, key) for key in _PLAIN_TOKEN.findall(text.lower())]
    return [token.key for token in _tokens(text)]


def _unquoted(text: str) -> str:
    return tidy_text(text[1:-1]).replace('""', '"')


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


@lru_cache(maxsize=256)
def written_name(name: str) -> str:
    """Bare if it is one plain word, and in quotes if it could be read as anything else."""
    key = name_key(name)
    plain = name.isalnum() and name[0].isalpha() and _keys(name) == [key]
    return name if plain and key not in KEYWORDS and key not in _CARDS else quoted(name)


def _stands_alone(keys: list[str], players: tuple[str, ...]) -> bool:
    """Whether a name can do without its quotes. `Bob 2` cannot if there is a Bob, whose count it might be."""
    if len(keys) == 1:
        return not keys[0].isdecimal()
    if all(not key[0].isalpha() or key in KEYWORDS or key in _CARDS for key in keys):
        return False
    others = [other for other in map(_keys, players) if other != keys]
    if any(other == keys[at : at + len(other)] for other in others for at in range(1, len(keys))):
        return False
    following = [keys[len(other)] for other in others if other == keys[: len(other)]]
    return all(key.isalpha() and key not in KEYWORDS for key in following)


@lru_cache(maxsize=64)
def _spellings(players: tuple[str, ...]) -> dict[str, list[tuple[list[str], Seat]]]:
    """The ways in which each player may be named, by first word, longest first."""
    spellings: dict[str, list[tuple[list[str], Seat]]] = {}
    for seat, name in enumerate(players):
        spellings.setdefault('"' + name_key(name), []).append((['"' + name_key(name)], seat))
    for seat, name in enumerate(players):
        keys = _keys(name)
        if keys and name[0].isalnum() and not set(name) & set('#"') and _stands_alone(keys, players):
            spellings.setdefault(keys[0], []).append((keys, seat))
    return {key: sorted(found, key=lambda each: -len(each[0])) for key, found in spellings.items()}


class Words:
    """A cursor over one line. Set `example` as the line's kind becomes clear: every complaint shows it."""

    def __init__(self, text: str, players: Sequence[str] = ()) -> None:
        if len(text) > MAX_LINE:
            raise Unreadable(msg("A line can have at most {most:,} characters.", most=MAX_LINE))
        self.text = unicodedata.normalize("NFC", text)
        self.players = tuple(players)
        self.keys = _keys(self.text)
        self.at = 0
        self.example = ""

    @property
    def done(self) -> bool:
        return self.at >= len(self.keys)

    def peek(self, ahead: int = 0) -> str:
        """A coming word in lower case, or nothing at the end."""
        try:
            return self.keys[self.at + ahead]
        except IndexError:
            return ""

    @once
    def tokens(self) -> list[Token]:
        return _tokens(self.text)

    def fail(self, cause: Text, kind: type[Unreadable] = Unreadable) -> NoReturn:
        raise kind(cause, example=self.example)

    def wanted(self, what: Text) -> NoReturn:
        if self.done:
            self.fail(msg("Expected {what}, but the line ends.", what=what), Unfinished)
        _, start, end = self.tokens[self.at]
        shown = tidy_text(self.text[start:end])[:40]
        if shown and shown.isprintable():
            self.fail(msg("Expected {what}, but found “{found}”.", what=what, found=shown), Unfinished)
        sign = f"U+{ord(self.text[start]):04X}"
        self.fail(
            msg("Expected {what}, but found a hidden character ({sign}).", what=what, sign=sign), Unfinished
        )

    def take(self, *phrases: str) -> str:
        """Step over the first of these phrases that comes next, and return it; or return nothing."""
        coming = self.peek()
        for phrase in phrases:
            if phrase == coming:
                self.at += 1
                return phrase
            if " " in phrase and self._take_keys(phrase.split()):
                return phrase
        return ""

    def _take_keys(self, keys: list[str]) -> bool:
        found = self.keys[self.at : self.at + len(keys)] == keys
        if found:
            self.at += len(keys)
        return found

    def expect(self, *phrases: str) -> str:
        return self.take(*phrases) or self.wanted(
            Series(tuple(msg("“{words}”", words=phrase) for phrase in phrases), OR)
        )

    def end(self) -> None:
        self.take(".")
        if not self.done:
            self.wanted(msg("the end of the line"))

    def take_seat(self) -> Seat | None:
        for keys, seat in _spellings(self.players).get(self.peek(), ()):
            if self._take_keys(keys):
                return seat
        return None

    def seat(self) -> Seat:
        seat = self.take_seat()
        return self.wanted(msg("a player ({names})", names=separated(self.players))) if seat is None else seat

    def take_number(self) -> int | None:
        key = self.peek()
        if not (key.isascii() and key.isdecimal()):
            return None
        if len(key) > 9:
            self.fail(msg("A number can have at most nine digits."))
        self.at += 1
        return int(key)

    def number(self) -> int:
        number = self.take_number()
        return self.wanted(msg("a number")) if number is None else number

    def at_card(self) -> bool:
        return self.peek() in _CARDS

    def card(self, jokers: bool = False) -> Card:
        card = _CARDS.get(self.peek())
        if card is None:
            self.wanted(msg("a card, such as 7H or 10♦"))
        if card == JOKER and not jokers:
            self.fail(msg("A joker cannot be here."))
        self.at += 1
        return card

    def cards(self, count: int | None = None, jokers: bool = False) -> tuple[Card, ...]:
        """One or more different cards, in the order typed."""
        cards = [self.card(jokers)]
        while self.take(",") or self.peek()[:1].isalnum():
            if self.done:
                break
            cards.append(self.card(jokers))
            if cards.count(cards[-1]) > (2 if cards[-1] == JOKER else 1):
                self.fail(
                    msg("There are only two jokers.")
                    if cards[-1] == JOKER
                    else msg("{card} is here twice.", card=code(cards[-1]))
                )
        if count is not None and len(cards) != count:
            self.fail(
                counted(
                    "This needs {count} card, not {given}.",
                    "This needs {count} cards, not {given}.",
                    count,
                    given=len(cards),
                )
            )
        return tuple(cards)

    def group(self) -> Group:
        if self.take("set of", "set"):
            rank = _RANKS.get(self.peek())
            if rank is None:
                self.wanted(msg("a rank, such as 5 or Q"))
            self.at += 1
            return SETS[rank]
        if not self.at_card():
            self.wanted(msg("a group, such as 4D-7D or set 5"))
        first = self.card()
        self.expect("-", "to")
        self.take("-")
        last = self.card()
        run = _RUNS_BY_ENDS.get(frozenset((first, last)))
        if run is None:
            low = min(rank_of(first), 10)
            fix = f"{RANKS[low]}{SUITS[suit_of(first)]}-{RANKS[(low + 3) % 13]}{SUITS[suit_of(first)]}"
            self.fail(
                msg(
                    "{typed} is not a run: that is four in a row in one suit, like {run}.",
                    typed=f"{code(first)}-{code(last)}",
                    run=fix,
                )
            )
        return run

    def phrase(self, until: str = "") -> str:
        """Free text as typed: one quoted string, or else all up to the sign `until` or the end."""
        first = self.at
        while not self.done and self.peek() != until:
            self.at += 1
        if self.at == first:
            return ""
        text = self.text[self.tokens[first].start : self.tokens[self.at - 1].end]
        in_quotes = self.at == first + 1 and self.tokens[first].key.startswith('"') and len(text) > 1
        return _unquoted(text) if in_quotes else tidy_text(text)
