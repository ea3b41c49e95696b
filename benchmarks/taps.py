"""How many taps a turn takes, and how long from a tap to the server's answer.

The taps are counted by tapping the phones' own keypad scripts in Node, and `--counts` stops there.

One phone logs whole seeded hands, entry by entry, to `companion serve` on loopback. "Echo" is the write:
stored on disk, deduced within the quick budget, rendered and compressed. "Full grid" adds the second request
that the page makes when the quick budget was not enough. The baseline is an idle poll on the same connection.
"""

import sys
import time
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import mean

from live import TESTS, Visitor, percentile, played, serving
from support.borrowing import Borrower, hand_at, logged_by_ann, take_back
from support.mystery_taps import walked_turns

from companion.cards import GROUPS
from companion.errors import Illegal
from companion.games import game_named
from companion.games.mystery_hand.entries import Ask, AskAll
from companion.games.mystery_hand.moves import ToAsk
from companion.games.records import read_record, view_of
from companion.record import Header, Record
from companion.wording import say

HANDS = 6
COUNTED_HANDS = 20
TURNS = 45
TABLES = [
    *(("mystery-hand", players) for players in range(2, 9)),
    *(("deck-head", players) for players in (4, 10)),
    ("wheelbarrow", 4),
]


def hard_hand(players, variants, seed):
    """Nothing but random requests to one player, which is what makes a count long."""
    header = Header("mystery-hand", ("",) * players, players - 1, variants=frozenset(variants)).unnamed()
    game, rng = game_named(header.game), Random(seed)
    referee = game.referee(header, seed)
    record = Record(header).extended(referee.opening())
    while len(record.lines) < TURNS + players:
        move = ToAsk(game.rules.standing(record).turn, rng.choice(header.seats), rng.choice(GROUPS))
        if move.asked != move.seat:
            with suppress(Illegal):
                record = record.extended(referee.answer(record, move))
    return record


def log_all(address, records):
    phone, echoes, grids, polls = Visitor(address), [], [], []
    for record in records:
        game, header = game_named(record.header.game), record.header.unnamed()
        phone.start(header.players, game.key, choice=sorted(header.variants))
        data = phone.board().facts
        for entry in view_of(replace(record, header=header), 0).entries:
            start = time.perf_counter()
            reply = phone.write("add", text=game.notation.write(entry, header), after=data["after"])
            echoes.append(time.perf_counter() - start)
            assert reply.status == 200, reply.text
            if 'id="unfinished"' in reply.text:
                assert phone.board().status == 200
            grids.append(time.perf_counter() - start)
            data = reply.facts
            start = time.perf_counter()
            assert phone.get("board", stamp=data["stamp"]).data == b""
            polls.append(time.perf_counter() - start)
    return phone, echoes, grids, polls


def page_weight(phone):
    page = phone.get()
    return sum(each.wire_size for each in (page, *map(phone.get, page.all(r'"(/static/[^"]*)"')))) / 1000


def count_taps():
    """Whole hands between easy computer players, walked on the first seat's keypad."""
    print("| Players | Turns | Taps a turn | Between two others | Asking everyone |\n|--:|--:|--:|--:|--:|")
    for players in range(3, 9):
        hands = (played("mystery-hand", players, seed, 400) for seed in range(COUNTED_HANDS))
        turns = [(entry, walk.taps) for hand in hands for entry, walk in walked_turns(hand)]
        kinds = (
            [taps for _, taps in turns],
            [taps for entry, taps in turns if isinstance(entry, Ask) and 0 not in (entry.seat, entry.asked)],
            [taps for entry, taps in turns if isinstance(entry, AskAll)],
        )
        print(f"| {players} | {len(turns)} |", *(f"{mean(kind):.2f} |" for kind in kinds))


def count_borrowers_taps():
    """A first look at turn 20: a tap for each card asked for, and the six that a browser test counts."""
    taps = []
    with serving() as server:
        for seed in range(COUNTED_HANDS):
            owner = logged_by_ann(server.address, *hand_at(20, seed=seed))
            for seat in () if owner.board().facts["over"] else (1, 2, 3):
                owed = Borrower(owner, seat).board().facts["owed"]
                taps.append(6 + sum(each["start"].get("count", 12) for each in owed))
                take_back(owner)
    print(f"\nA first look: {mean(taps):.1f} taps, {min(taps)} to {max(taps)}, over {len(taps)} borrowers.")


def main():
    rows = {
        f"{say(game_named(key).title)}, {players}": [
            played(key, players, seed, TURNS) for seed in range(HANDS)
        ]
        for key, players in TABLES
    }
    for players, variants in ((6, ()), (8, ()), (8, ("sneak",))):
        title = f"Only directed requests, {players}{', the Sneak' * len(variants)}"
        rows[title] = [hard_hand(players, variants, seed) for seed in range(HANDS)]
    crowded = sorted(TESTS.glob("positions/standard/*crowded*"))
    rows["Crowded positions, 8"] = [read_record(path.read_bytes()) for path in crowded]
    print(
        "| Table | Taps | Idle poll, median | Echo, median | Echo, 95% | Full grid, 95% | Full grid, worst |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    weights = []
    with serving() as server:
        for title, records in rows.items():
            phone, echoes, grids, polls = log_all(server.address, records)
            figures = ((polls, 0.5), (echoes, 0.5), (echoes, 0.95), (grids, 0.95), (grids, 1))
            print(f"| {title} | {len(echoes)} |", *(f"{percentile(*each):.0f} ms |" for each in figures))
            weights.append(page_weight(phone))
        print(f"\nPeak memory: {server.peak:.0f} MB. Heaviest first page load: {max(weights):.0f} KB.")


if __name__ == "__main__":
    count_taps()
    count_borrowers_taps()
    if "--counts" not in sys.argv:
        print()
        main()
