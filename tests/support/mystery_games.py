"""Tables of every kind, random games at them, and the rules of Mystery Hand stated afresh as an oracle."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from companion.cards import DECK, GROUPS, JOKER, Group, code, codes
from companion.errors import Refused
from companion.games.mystery_hand import GAME
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    FaceUp,
    Holds,
    Knows,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
)
from companion.games.mystery_hand.moves import Move
from companion.games.mystery_hand.referee import Referee
from companion.games.records import read_move, read_record, view_of
from companion.record import Header, Line, Record

NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Finn", "Gus", "Hal")
TABLES = (
    *(f"{players}" for players in range(2, 9)),
    "3 sneak",
    "5 sneak",
    "4 sneak keep-em-guessing",
    "4 sneak +jokers-for-everyone",
    "7 sneak no-exact-card +jokers-for-everyone",
    "2 keep-em-guessing",
    "5 keep-em-guessing",
    "4 no-exact-card no-memory-sheet",
    "4 +extra-turn-only-for-everyone +declare-after-request",
    "2 two-seen",
    "2 two-chosen keep-em-guessing",
    "2 two-blind",
    "2 two-blind +declare-after-request",
)


def table(spec: str) -> Header:
    """From the number of players, then variants, then options marked with a plus."""
    players, *choices = spec.split()
    options = frozenset(choice[1:] for choice in choices if choice[0] == "+")
    variants = frozenset(choice for choice in choices if choice[0] != "+")
    return Header("mystery-hand", NAMES[: int(players)], int(players) - 1, None, variants, options)


def text_of(spec: str, *lines: str) -> str:
    """A record whose first entry is on line 5."""
    header = table(spec)
    fields = {"players": header.players, "variants": header.variants, "options": header.options}
    rows = [f"{key}: {', '.join(sorted(values))}" for key, values in fields.items()]
    return "\n".join(("game: mystery-hand", *rows, *lines))


def view(spec: str, *lines: str, seat: int | None = 0) -> View:
    return view_of(read_record(text_of(spec, *lines)), seat)


def move(header: Header, text: str) -> Move:
    """From what the keypad sends in practice."""
    return read_move(GAME, header.unnamed(), text)


def _random_line(header: Header, seat: int, rng: Random, groups: Sequence[Group], rash: float) -> str:
    me, group, roll = f"P{seat + 1}", rng.choice(groups), rng.random()
    if rng.random() < rash:
        return f"{me} declares {codes(rng.sample(sorted({c for g in groups for c in g.cards}), 4))}"
    if roll < 0.2:
        return f"{me} seeks {code(rng.choice(group.cards))}"
    whom = "everyone" if roll < 0.55 else f"P{rng.choice(header.seats) + 1}"
    return f"{me} asks {whom} for {group.code}"


def play_on(
    record: View, referee: Referee, rng: Random, turns: int, groups: Sequence[Group] = GROUPS, rash: float = 0
) -> View:
    while turns and (seat := GAME.rules.standing(record).turn) is not None:
        try:
            line = _random_line(record.header, seat, rng, groups, rash)
            record = record.extended(referee.answer(record, move(record.header, line)))
            turns -= 1
        except Refused:
            continue
    return record


def random_game(spec: str, seed: int, turns: int, rash: float = 0) -> tuple[View, Referee]:
    """The whole record, and the referee, whose `piles` are the truth. `rash` is how often players guess."""
    header = table(spec)
    referee = Referee(header, seed)
    return play_on(
        Record(header).extended(referee.opening()), referee, Random(seed), turns, rash=rash
    ), referee


def carelessly(record: View, rng: Random) -> View:
    """As a real log might have it: some answers missed, some faces or exposed hands left out, some doubts."""
    lines = []
    for line in record.lines:
        entry, roll = line.entry, rng.random()
        if isinstance(entry, Ask) and roll < 0.3:
            entry = replace(entry, faces=(), count=None if roll < 0.1 else entry.count)
        elif isinstance(entry, AskAll) and entry.counts and roll < 0.2:
            entry = replace(entry, counts=((entry.counts[0][0], None), *entry.counts[1:]))
        elif isinstance(entry, Seek) and roll < 0.1:
            entry = replace(entry, holder=None, missed=True)
        elif isinstance(entry, Shows) and roll < 0.6:
            continue
        lines.append(Line(line.number, entry, rng.random() < 0.1))
    return Record(record.header, tuple(lines))


def bears_out(extent: str, count: int, held: Sequence[bool]) -> bool:
    return {
        "all": all(held),
        "none": not any(held),
        "exactly": sum(held) == count,
        "at least": sum(held) >= count,
        "at most": sum(held) <= count,
    }[extent]


def true_fact(header: Header, piles: Sequence[Sequence[int]], writer: int, rng: Random, among=DECK) -> Knows:
    """Of any kind. Unless it is of a group, its cards are `among` these."""
    sided = any(variant.startswith("two-") for variant in header.variants)
    while True:
        extent, count = rng.choice(("all", "none", "exactly", "at least", "at most")), rng.randrange(4)
        holder, cards = rng.choice(header.seats), rng.sample(among, rng.randint(1, 5))
        if extent in ("all", "none"):
            holder, count = rng.choice((holder, holder, None)), 0
        elif rng.random() < 0.6:
            cards = rng.choice([group for group in GROUPS if cards[0] in group.cards]).cards
        pile = piles[(3 - writer if sided else len(header.seats)) if holder is None else holder]
        if bears_out(extent, count, [card in pile for card in cards]):
            return Knows(writer, holder, tuple(sorted(cards)), extent, count)


def could_happen(log: View, piles: Sequence[Sequence[int]]) -> bool:
    """Whether legal play of this deal could give the log. It replays the table, and knows of no facts.

    The piles are the hands, then the mystery hand and the face-up cards, or else each side's four.
    """
    header = log.header
    players = len(header.players)
    deal = [sorted(min(card, JOKER) for card in pile) for pile in piles]
    sided = any(variant.startswith("two-") for variant in header.variants)
    if JOKER in deal[players]:
        return False

    def could_lay(seat: int, group: Group, count: int | None, jokers_allowed: bool) -> bool:
        must = sum(card in deal[seat] for card in group.cards)
        return count is None or must <= count <= must + deal[seat].count(JOKER) * jokers_allowed

    out: set[int] = set()
    for line in log.lines:
        match entry := line.entry:
            case Holds(seat, cards) | Shows(seat, cards):
                true = list(cards) == deal[seat]
            case SetsAside(seat, cards) | TurnsUp(seat, cards):
                true = list(cards) == deal[2 + seat]
            case FaceUp(cards):
                true = list(cards) == deal[-1]
            case Reveal(cards):
                true = list(cards) == deal[players]
            case Declare(seat, cards, right):
                true = right == (list(cards) == deal[3 - seat if sided else players])
                out |= set() if right else {seat}
            case Ask(_, asked, group, count, faces):
                true = could_lay(asked, group, count, True)
                if faces:
                    true &= set(faces) - {JOKER} == set(group.cards) & set(deal[asked])
            case AskAll(seat, group, counts):
                padded = "jokers-for-everyone" in header.options
                asked = set(header.seats) - out - {seat}
                true = all(could_lay(other, group, dict(counts).get(other, 0), padded) for other in asked)
            case Seek(seat, card, holder, missed):
                showing = [other for other in set(header.seats) - out - {seat} if card in deal[other]]
                true = missed or showing == ([] if holder is None else [holder])
            case Knows(writer, holder, cards, extent, count):
                pile = deal[(3 - writer if sided else players) if holder is None else holder]
                true = writer != header.me or bears_out(extent, count, [card in pile for card in cards])
            case _:
                true = True
        if isinstance(entry, Ask | AskAll | Seek) and "keep-em-guessing" not in header.variants:
            named = [entry.card] if isinstance(entry, Seek) else entry.group.cards
            true &= not all(card in deal[entry.seat] for card in named)
        if not (true or line.doubted):
            return False
    return True


def with_distinct_jokers(piles: Sequence[Sequence[int]]) -> list[list[int]]:
    jokers = iter((len(DECK), len(DECK) + 1))
    return [[next(jokers) if card == JOKER else card for card in pile] for pile in piles]
