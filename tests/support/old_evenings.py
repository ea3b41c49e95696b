"""Seeded evenings with slips, as a release stored them, and the scores and logs that it showed.

To make a release's fixture, unpack its commit and run this with that folder first on the path:
`PYTHONPATH=FOLDER:tests python -P -m support.old_evenings tests/formats/evenings-N.json.gz`.
The evenings are played through the routes, which every release shares.
"""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.web import create_app
from support.visitor import Visitor

NAMES = ("Ann", "Bob", "Cy", "Dee")
DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]
SLIPS = 0.06


def phone_called(app, name):
    visitor = Visitor(app)
    with visitor.client.session_transaction() as session:
        session["phone"] = name
    visitor.csrf = visitor.get("/new").all(r'name="csrf" value="([^"]+)"')[0]
    return visitor


def _bets(rng, live):
    level, waiting = 0, list(live)
    while waiting and len(live) > 1:
        seat, dice = waiting.pop(0), rng.random()
        if dice < 0.08:
            live.remove(seat)
            yield None, f"P{seat} folds"
        elif dice < 0.35 and level < 12:
            verb, level = "raises to" if level else "bets", level + rng.randint(1, 5)
            waiting = [*live[live.index(seat) + 1 :], *live[: live.index(seat)]]
            yield None, f"P{seat} {verb} {level}"
        else:
            yield None, f"P{seat} {'calls' if level else 'checks'}"
        if rng.random() < 0.02:
            yield 1, f"winner: P{rng.choice(live)}"


def _wheelbarrow(rng, order, betting):
    """Each line, after the player whose phone must log it, if only one may."""
    deck, live = rng.sample(DECK, 18), list(order)
    hands = {seat: deck[seat * 3 - 3 : seat * 3] for seat in order}
    corners, centre = deck[12:17], deck[17]
    for seat in order:
        yield seat, f"P{seat} holds {' '.join(hands[seat])}"
    yield from _bets(rng, live) if betting else ()
    yield None, f"wheelbarrow: {' '.join(corners)}"
    for _ in range(2):
        yield from _bets(rng, live) if betting else ()
        for seat in live:
            hand, slot, corner, dice = hands[seat], rng.randrange(3), rng.randrange(5), rng.random()
            if dice < 0.4:
                yield None, f"P{seat} swaps {hand[slot]} for {corners[corner]}"
                hand[slot], corners[corner] = corners[corner], hand[slot]
            elif dice < 0.6:
                yield None, f"P{seat} swaps for the mystery"
                hand[slot], centre = centre, hand[slot]
            else:
                yield None, f"P{seat} {'peeks' if dice < 0.8 else 'punctures'}"
    yield None, f"mystery: {centre}"
    yield from _bets(rng, live) if betting else ()
    for seat in live:
        yield None, f"P{seat} shows {' '.join(hands[seat])}"


def _mystery_hand(rng, order, _):
    deck, size, live = rng.sample(DECK, 52), 48 // len(order), list(order)
    hands = {seat: deck[seat * size - size : seat * size] for seat in order}
    for seat in order:
        yield seat, f"P{seat} holds {' '.join(hands[seat])}"
    for turn in range(rng.randint(2, 8)):
        seat, rank = live[turn % len(live)], rng.choice("A23456789TJQK")
        asked = rng.choice([other for other in live if other != seat])
        shown = [card for card in hands[asked] if card[0] == rank]
        yield seat, f"P{seat} asks P{asked} for set {rank}: {' '.join(shown) or 0}"
        if rng.random() < 0.2:
            yield None, f"P{asked} declares {' '.join(deck[47:51])}: wrong"
            yield None, f"P{asked} shows {' '.join(hands[asked])}"
            live.remove(asked)
            if len(live) == 1:
                return
    ending = rng.choice([f"P{rng.choice(live)} declares {{}}: right"] * 4 + ["mystery: {}"])
    yield None, ending.format(" ".join(deck[48:]))


def _deck_head(rng, order, _):
    heads = dict(zip(order, rng.sample(DECK, len(order)), strict=True))
    for seat in order:
        yield 1 if seat != 1 else 2, f"P{seat} wears {heads[seat]}"
    for seat in order * 2:
        other = rng.choice([other for other in order if other != seat])
        same = heads[seat][1] == heads[other][1]
        yield None, f"P{seat} asks same suit as P{other}: {'yes' if same else 'no'}"
    yield None, f"P{order[0]} guesses {heads[order[0]]}: right"


def _mistyped(rng, text):
    """With one card in another suit, or one number changed."""
    words = text.split()
    places = [at for at, word in enumerate(words) if word in DECK or word.isdecimal()]
    if places:
        at = rng.choice(places)
        words[at] = words[at][0] + rng.choice("SHDC") if words[at] in DECK else str(rng.randint(1, 4))
    return " ".join(words)


def _log_carelessly(rng, phones, lines):
    """A write that the release refuses is simply lost, as it would be at a table."""
    logged = []
    for owner, text in lines:
        if (owner or 0) > len(phones) or rng.random() < SLIPS / 3:
            continue
        phone = phones[owner - 1] if owner else rng.choice(phones)
        slipped = rng.random() < SLIPS * (3 if "holds" in text else 1)
        fields = {"after": phone.get("board").facts["after"], "id": f"write-{rng.getrandbits(40):010x}"}
        if phone.write("add", text=_mistyped(rng, text) if slipped else text, **fields).status == 200:
            logged.append((phone, f"{phones.index(phone)}.{fields['id']}", text))
        if logged and rng.random() < SLIPS * 1.5:
            phone, target, text = rng.choice(logged[-5:])
            for op in rng.choice([["edit"], ["edit", "mend"], ["delete"], ["doubt"], ["undo", "redo"]]):
                wording = {"edit": _mistyped(rng, text), "mend": text}.get(op, "")
                phone.write("edit" if wording else op, target=target, text=wording)


def _play_evening(app, seed):
    rng = Random(seed)
    game, lines, rules = [
        ("wheelbarrow", _wheelbarrow, {"amount-stake": 5}),
        ("wheelbarrow", _wheelbarrow, {"choice": "betting", "amount-ante": 1}),
        ("wheelbarrow", _wheelbarrow, {"choice": ["betting", "bet-before-reveal"], "amount-ante": 2}),
        ("mystery-hand", _mystery_hand, {}),
        ("deck-head", _deck_head, {}),
    ][(0, 1, 0, 1, 2, 3, 1, 4)[seed % 8]]
    players = rng.randint(2 if game == "wheelbarrow" else 3, 4)
    phones = [phone_called(app, f"{seed}-{at}") for at in range(min(players, rng.choice((1, 1, 2, 3))))]
    host = phones[0].start(NAMES[:players], game, level="notebook", **rules)
    for person, phone in enumerate(phones[1:], 1):
        phone.ask_for(host, person)
    hands = rng.randint(2, 4)
    for hand in range(1, hands + 1):
        dealer = host.get("export").all(r"dealer: (\w+)")[0]
        order = [(NAMES.index(dealer) + step + 1) % players + 1 for step in range(players)]
        _log_carelessly(rng, phones, lines(rng, order, "choice" in rules))
        if len(phones) > 1 and rng.random() < 0.6:
            for phone in phones[:2]:
                phone.post("close")
        if hand < hands:
            host.post("next", abandon="")
    return phones


def _as_shown(app, seed, phones):
    """What the release makes of an evening: each hand's result by its public entries, and each export."""
    from companion.tables.evening import standing_of  # Both releases have it here.

    table = app.extensions["companion"].store.table(phones[0].table)
    standings = [standing_of(table, hand) for hand in table.hands]
    return {
        "table": table.id,
        "winners": [list(each.winners) for each in standings],
        "balances": [[each.balances[seat] for seat in sorted(each.balances)] for each in standings],
        "logs": {
            f"{seed}-{at}": [phone.record(hand=hand.key) for hand in table.hands]
            for at, phone in enumerate(phones)
        },
        "backup": phones[0].get("/backup").text,
    }


def dump(folder):
    """A data folder's database, as SQL."""
    with closing(sqlite3.connect(Path(folder, "companion.sqlite3"))) as db:
        names = ("application_id", "user_version")
        settings = [f"PRAGMA {name} = {db.execute(f'PRAGMA {name}').fetchone()[0]};" for name in names]
        return "\n".join([*settings, *db.iterdump()])


def write_fixture(path, count=64):
    with TemporaryDirectory() as folder:
        app = create_app(Path(folder))
        app.config["POSTS_A_MINUTE"] = 10**6
        evenings = [_as_shown(app, seed, _play_evening(app, seed)) for seed in range(int(count))]
        fixture = json.dumps({"database": dump(folder), "evenings": evenings})
    Path(path).write_bytes(gzip.compress(fixture.encode(), mtime=0))


if __name__ == "__main__":
    write_fixture(*sys.argv[1:])
