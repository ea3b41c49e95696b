"""Cards and groups as people type them.

Words are broken into ranks and suits, and the order of those decides the cards. So `K♠`, `♠K`, `the king of
spades`, `4s6s` and `♠ 5 7 ♥ 6 9` need no rule of their own.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from companion.cards import JOKER, PIPS, RANKS, RUNS, SETS, SUITS, Card, Group, code, rank_of, suit_of
from companion.notation.cursor import Cursor
from companion.notation.tokens import CARD_KEYS
from companion.wording import msg

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_SUIT_WORDS = ("spade", "heart", "diamond", "club")
RANK_KEYS = {
    **{key: rank for keys in (RANKS.lower(), _RANK_WORDS) for rank, key in enumerate(keys)},
    **{"10": 9, "deuce": 1, "knave": 10},
}
PLURAL_SUITS = tuple(word + "s" for word in _SUIT_WORDS)
_SUIT_KEYS = {
    key: suit for keys in (SUITS.lower(), PIPS, _SUIT_WORDS, PLURAL_SUITS) for suit, key in enumerate(keys)
}
_PLURAL_RANKS = {"sixes": 5, **{key + s: rank for key, rank in RANK_KEYS.items() for s in ("s", "'s")}}
# Unicode has a knight between the jack and the queen.
_PICTURES = {
    **{chr(0x1F0A1 + 16 * (card // 13) + card % 13 + (card % 13 > 10)): card for card in range(52)},
    **dict.fromkeys("🂿🃏🃟", JOKER),
}
_PIECE = re.compile(r"(?<![2-90atqj])jk(?![shdc])|10|.")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_THROUGH = ("- -", "-", "to", "through", "thru", "up to", "down to", ". . .", ". .", "…")
_OF_A_KIND = tuple(
    f"{article}{four}"
    for article in ("", "a ", "the ")
    for four in ("four of a kind", "4 of a kind", "four - of - a - kind", "4 - of - a - kind")
)
_RUNS_BY_ENDS = {frozenset((run.cards[0], run.cards[-1])): run for run in RUNS}


class _Part(NamedTuple):
    """The smallest piece of a typed card."""

    kind: str
    """`r` for a rank, `s` for a suit, `c` for a whole card, `j` for a joker, `v` for a suit's lack of any."""
    value: int = 0


def _parts_of(key: str) -> list[_Part]:
    """Break a word into ranks, suits and cards. Give nothing if it is not made of those."""
    card = CARD_KEYS.get(key, _PICTURES.get(key))
    if card is not None:
        return [_Part("j" if card == JOKER else "c", card)]
    if key in RANK_KEYS:
        return [_Part("r", RANK_KEYS[key])]
    if key in _SUIT_KEYS:
        return [_Part("s", _SUIT_KEYS[key])]
    if not re.fullmatch(r"(10|[2-9atjqkshdc])+", key):
        return []
    return [part for piece in _PIECE.findall(key) for part in _parts_of(piece)]


def _kinds(parts: list[_Part]) -> str:
    """Spell the parts' kinds as a string, such as `rrs`, for patterns to match."""
    return "".join(part.kind for part in parts)


def _broken(parts: list[_Part]) -> list[_Part]:
    """Break each whole card into its rank and its suit."""
    return [
        piece
        for kind, value in parts
        for piece in (
            (_Part("r", rank_of(value)), _Part("s", suit_of(value))) if kind == "c" else (_Part(kind, value),)
        )
    ]


def _cut(parts: list[_Part], pattern: str) -> list[list[_Part]]:
    """Cut the parts into stretches that each fit the pattern. Give nothing if any is left over."""
    stretches = [parts[found.start() : found.end()] for found in re.finditer(pattern, _kinds(parts))]
    return stretches if sum(map(len, stretches)) == len(parts) else []


def _cards_of(parts: list[_Part]) -> list[Card]:
    """Put ranks and suits together as cards. Give nothing unless every rank's suit is beyond doubt."""
    pieces = _broken(parts)
    stretches = _cut(pieces, "j|sr+|sv") or _cut(pieces, "j|r+s") or _cut(parts, "j|c|sr|rs")
    suits = [part.value for stretch in stretches for part in stretch if part.kind == "s"]
    shared = sum(len(stretch) > 2 for stretch in stretches)
    # In `2C 5 9H KD` or `5S 7 8S`, a suit was forgotten. A hand listed by suit names each suit once.
    forgotten = shared == 1 and _kinds(parts).count("c") > 1 and parts[0].kind != "s"
    if shared and (forgotten or len(set(suits)) < len(suits)):
        return []
    cards = []
    for stretch in stretches:
        suit = next((part.value for part in stretch if part.kind == "s"), 0)
        cards += [value + 13 * suit * (kind == "r") for kind, value in stretch if kind in "rcj"]
    return cards


def _take_void(words: Cursor) -> bool:
    """Step over what follows a suit of which a hand has none: `♠ -`, `hearts: none`."""
    start = words.at
    words.take(":")
    if words.take("none", "void") or (words.take("-") and words.peek() not in RANK_KEYS):
        return True
    words.at = start
    return False


def _take_parts(words: Cursor, before: list[_Part]) -> list[_Part]:
    """Take the next word's parts, with the small words that join it to those before."""
    start, last = words.at, before[-1].kind if before else ""
    if last == "s" and before[0].kind == "s":
        if _take_void(words):
            return [_Part("v")]
        words.take(":", "-", "=")
    if last:
        words.take(",", ";")
        words.take("and", "+")
        if words.peek(1) in _SUIT_KEYS:
            words.take("of", "in", "/", "|")
    if words.take("both jokers", "two jokers", "2 jokers"):
        return [_Part("j", JOKER)] * 2
    if words.peek(1) == "jk" or words.peek(1) in _RANK_WORDS:
        words.take("a", "an", "one")
    words.take("the")
    parts = _parts_of(words.peek())
    words.at = words.at + 1 if parts else start
    return parts


def _take_row(words: Cursor, enough: Callable[[list[_Part]], bool] = lambda _: False) -> list[_Part]:
    """Take the ranks and suits that come next, in or out of brackets, until there are `enough`."""
    parts: list[_Part] = []
    closing, start = "", words.at
    end = start
    while not enough(parts):
        if not closing and words.peek(words.peek() == "," and bool(parts)) in _BRACKETS:
            words.take(",")
            closing = _BRACKETS[words.expect(*_BRACKETS)]
        if not (more := _take_parts(words, parts)):
            break
        parts += more
        if closing and words.take(closing):
            closing = ""
        end = words.at
    # A bracket that is never closed may have lost some of its cards.
    if closing and closing not in words.keys[end:] and parts:
        words.at = start
        return []
    words.at = end
    return parts


def at_cards(words: Cursor) -> bool:
    """Say whether a card comes next, without moving on."""
    start = words.at
    parts, words.at = _take_row(words), start
    return bool(re.match("j|r*c|r+s|s[rcv]", _kinds(parts)))


def take_card(words: Cursor) -> Card | None:
    """Take one card, or give None and stay put."""
    start = words.at
    if words.peek(1) not in _SUIT_KEYS and words.peek(1) != "of":
        words.take("a", "an")
    cards = _cards_of(_take_row(words, lambda parts: len(parts) > 1 or _kinds(parts) in ("c", "j")))
    if len(cards) == 1:
        return cards[0]
    words.at = start
    return None


def take_four(words: Cursor) -> list[Card]:
    """Take the next four cards, whatever follows. The caller goes back if they are not what it wants."""
    return _cards_of(_take_row(words, lambda parts: len(_cards_of(parts)) >= 4))


def at_suit(words: Cursor) -> bool:
    """Say whether a suit's sign or word comes next, as it does in a hand that is listed by suit."""
    return words.peek() in (*PIPS, *PLURAL_SUITS) and not words.at_name()


def take_cards(words: Cursor) -> list[Card]:
    """Take all the cards that come next, if any. Refuse the line if it is not clear which they are."""
    if not at_cards(words):
        return []
    start = words.at
    parts = _take_row(words)
    cards = _cards_of(parts)
    # `a 4 of diamonds` is one card, or the ace and the four.
    if not cards or (words.keys[start] == "a" and _kinds(_broken(parts)) == "rrs"):
        typed = words.typed(start, words.at)[:60]
        words.fail(msg("It is not clear which cards “{typed}” are. Give each its suit.", typed=typed))
    return cards


def _take_end(words: Cursor, suit_first: bool) -> list[_Part]:
    """Take one end of a run: a rank, with or without a suit."""
    words.take("the")
    parts: list[_Part] = []
    while len(parts) < 2 and not (suit_first and _kinds(parts) == "r"):
        start = words.at
        if parts:
            words.take(*(("of", "in", "(") if parts[0].kind == "r" else (",", ":", "from", "(", "run")))
        more = _broken(_parts_of(words.peek()))
        if not more or _kinds(parts + more) not in ("r", "s", "rs", "sr"):
            words.at = start
            break
        words.at += 1
        parts += more
    return parts


def _take_middle(words: Cursor) -> list[list[_Part]]:
    """Take the two inner cards of a run that is typed in full, as in `4-5-6-7♦`, if they come next."""
    inner = [_broken(_parts_of(words.peek(ahead))) for ahead in (0, 2)]
    if words.peek(1) == words.peek(3) == "-" and all(_kinds(each) in ("r", "rs") for each in inner):
        words.at += 4
        return inner
    return []


def _lie_between(inner: list[list[_Part]], first: Card, last: Card) -> bool:
    """Say whether these are the two cards that lead from one end of a run to the other."""
    run = _RUNS_BY_ENDS.get(frozenset((first, last)))
    if run is None:
        return False
    cards = run.cards[1:3] if run.cards[0] == first else run.cards[2:0:-1]
    return all(
        typed == _broken([_Part("c", card)])[: len(typed)] for typed, card in zip(inner, cards, strict=True)
    )


def _take_ends(words: Cursor) -> tuple[Card, Card] | None:
    """Take what is typed as a run, and give its two ends. The caller goes back if there is none."""
    start = words.at
    words.take("the")
    if words.take("a run", "run", "four in a row"):
        words.take("of", "in", ",", ":")
    words.take("from")
    first = _take_end(words, suit_first=False)
    if not words.take(*_THROUGH):
        return None
    words.take("-")
    inner = _take_middle(words)
    middle = words.at
    last = _take_end(words, suit_first=_kinds(first) == "sr")
    if _kinds(first) == "rs" and _kinds(last) == "rs" and first[1] != last[1] and words.at > middle + 1:
        words.at, last = middle + 1, last[:1]  # In `J♥-A C 1`, the C is a player.
    if _kinds(first) + "-" + _kinds(last) not in ("rs-rs", "rs-r", "r-rs", "sr-sr", "sr-r"):
        return None
    if "(" in words.keys[start : words.at]:
        words.take(")")
    suits = [part.value for part in first + last if part.kind == "s"]
    low, high = (part.value for part in first + last if part.kind == "r")
    ends = 13 * suits[0] + low, 13 * suits[-1] + high
    return ends if not inner or _lie_between(inner, *ends) else None


def _take_set(words: Cursor) -> Group | None:
    """Take a set, such as `set 5` or `the fives`. The caller goes back if there is none."""
    if words.take("the set of", "a set of", "set of", "the set", "set", *_OF_A_KIND):
        bracket = words.take("in", "of", ",", ":", "-", "(") == "("
        words.take("the")
        rank = RANK_KEYS.get(words.peek(), _PLURAL_RANKS.get(words.peek()))
        if rank is None:
            words.wanted(msg("a rank, such as 5 or Q"))
        words.at += bracket and words.peek(1) == ")"
    else:
        article = words.take("all the", "the", "all", "any", "his", "her", "their")
        if words.peek(1) in _PLURAL_RANKS and (article or words.peek(1) not in CARD_KEYS):
            words.take("four")
        rank = _PLURAL_RANKS.get(words.peek())
        if rank is None:
            return None
        # `the 5s` and `5s` are the fives, but `5S`, `ks` and `the 5♠` are spades.
        if words.peek() in CARD_KEYS:
            typed = words.typed(words.at, words.at + 1)
            if not re.fullmatch(r"\w+[sS]" if article else r"[\dA-Z]+s", typed):
                return None
    words.at += 1
    return SETS[rank]


def take_group(words: Cursor) -> Group | None:
    """Take a set or a run, or give None and stay put. Refuse two ends that make no run."""
    start = words.at
    closing = _BRACKETS.get(words.take(*_BRACKETS))
    inside = words.at
    found = _take_set(words)
    after_set, words.at = words.at, inside
    ends = _take_ends(words)
    run = _RUNS_BY_ENDS.get(frozenset(ends or ()))
    # In `the 5s - 2` and `the 5s - 5H`, what follows the dash is the answer.
    answered = ends and (rank_of(ends[0]) == rank_of(ends[1]) or words.keys[words.at - 1] in RANK_KEYS)
    goes_on = words.comes(":") or not (
        words.at_end()
        or words.comes("shown", "card", "cards", "jokers")
        or "the" in words.keys[start : inside + 1]
    )
    if found and (not ends or (answered and not (run and goes_on))):
        words.at = after_set
    elif ends and not run:
        low, suit = min(rank_of(ends[0]), 10), suit_of(ends[0])
        words.fail(
            msg(
                "{typed} is not a run: that is four in a row in one suit, like {run}.",
                typed=f"{code(ends[0])}-{code(ends[1])}",
                run=RUNS[11 * suit + low].code,
            )
        )
    else:
        found = run
    if found and (not closing or words.take(closing)):
        return found
    words.at = start
    return None
