"""Passing a phone round: with no screen, and by taps. Also an oracle for what a seat can know."""

import re
from urllib.parse import parse_qs, urlsplit
from zlib import crc32

from pysat.card import CardEnc
from pysat.formula import IDPool
from pysat.solvers import Solver

from support.any_game import between_computers, header_of, lines_of
from support.seen_by import CARD, all_seen
from support.visitor import Visitor

NAMES = ["Ann", "Bob", "Cy", "Dee"]
RANKS = "A23456789TJQK"
CARDS = [rank + suit for suit in "SHDC" for rank in RANKS]


def hand_at(turns, game="mystery-hand", seed=3):
    """The header, and every seat's lines."""
    header = header_of(f"{game} 4")
    return header, lines_of(between_computers(header, seed, turns))


def record_of(header, lines, seat=0):
    """What that seat saw, as a record to import."""
    head = f"game: {header.game}\nplayers: {', '.join(NAMES)}\ndealer: Ann\nme: {NAMES[seat]}\n"
    return head + re.sub(
        r"P(\d)", lambda found: NAMES[int(found[1]) - 1], "\n".join(all_seen(lines, header, seat))
    )


def logged_by_ann(site, header, lines):
    return Visitor(site).open_record(record_of(header, lines))


class Borrower(Visitor):
    """The page that a phone shows once a name has been tapped on its cover."""

    def __init__(self, owner, person):
        self.__dict__.update(vars(owner))
        self.person = person
        assert owner.post("cover").status == 303
        self.page = owner.post("who", person=person)
        assert self.page.status == 200, self.page.words
        self.key = parse_qs(urlsplit(self.page.all(r'data-write="([^"]+)"')[0]).query)["loan"][0]

    def send(self, method, path, fields=None, headers=None):
        return super().send(method, f"{path}{'&' if '?' in path else '?'}loan={self.key}", fields, headers)

    def enter(self, header, lines):
        """Answers all that the keypad asks for, with what this seat saw."""
        mine, public = all_seen(lines, header, self.person), all_seen(lines, header, None)
        turns = [line for line in mine if all_seen([line], header, None)]
        owed = self.board().facts["owed"]
        for mend, start in ((each["mend"], each["start"]) for each in owed):
            if "asItIs" in mend:
                line = turns[public.index(mend["asItIs"])]
            else:
                line = next(each for each in mine if each.startswith(start["actor"]) and each not in turns)
            fields = {"target": mend["target"], "after": mend["after"], "id": self._next_id(line)}
            reply = self.write(mend["op"], text=line, **fields)
            assert reply.status == 200, (line, reply.words)

    def _next_id(self, line):
        """The same at every table, so that two can be compared, and new at each opening."""
        return f"entered-{crc32(line.encode())}-{self.board('log').words.count(' opened on ')}"

    def done(self, **fields):
        assert self.post("cover", **fields).status == 303


def take_back(owner, person=0):
    assert owner.post("who", person=person).status == 303


def tap_in(phone, header, lines, seat):
    """Taps a borrower's hand of Mystery Hand if it is asked for, and then each face that is."""
    mine = all_seen(lines, header, seat)
    turns = [line for line in mine if " holds " not in line]
    if phone.step == "pile":
        phone.cards(mine[0].split(" holds ")[1])
        phone.key("Save")
    while phone.step == "faces":
        phone.cards(turns[int(phone.text("#keypad .picked").split()[1]) - 1].split(": ")[1])
    phone.settled()


def borrow_by_taps(phone, name):
    if not phone.page.locator("#who").count():
        phone.menu("#pass-the-phone button")
    # The keypad that is on its way out has a key with the same name.
    phone.tap(f"#who button:has(> span:text-is('{name}'))")
    phone.page.wait_for_selector("[data-borrowed] #keypad .prompt")


def _group(text):
    if text.startswith("set "):
        return [text[4] + suit for suit in "SHDC"]
    return [RANKS[(RANKS.index(text[0]) + step) % 13] + text[1] for step in range(4)]


def could_be_hidden(lines):
    """The cards that some deal hides, given one seat's lines of a plain hand for four. It is independent."""
    pool, clauses, seats = IDPool(), [], ["P1", "P2", "P3", "P4"]

    def exactly(count, places):
        clauses.extend(CardEnc.equals([*map(pool.id, places)], count, vpool=pool).clauses)

    def holds(seat, count, cards):
        exactly(count, [(seat, card) for card in cards])

    for card in CARDS:
        exactly(1, [(pile, card) for pile in (*seats, "hidden")])
    for pile in (*seats, "hidden"):
        holds(pile, 4 if pile == "hidden" else 12, CARDS)
    for line in lines:
        actor = line[:2]
        if " holds " in line:
            holds(actor, 12, re.findall(CARD, line))
            continue
        whom, asked, answer = re.fullmatch(r"P\d (?:asks (\w+) for|seeks) (.+): (.+)", line).groups()
        cards = _group(asked) if whom else [asked]
        # Nobody may ask for what they hold whole.
        clauses.append([-pool.id((actor, card)) for card in cards])
        if whom in seats:
            faces = re.findall(CARD, answer)
            holds(whom, len(faces) or int(answer), cards)
            clauses.extend([pool.id((whom, card))] for card in faces)
        else:
            counts = dict(re.findall(r"(P\d) (\d)", answer)) if whom else {answer: 1}
            for seat in set(seats) - {actor}:
                holds(seat, int(counts.get(seat, 0)), cards)
    with Solver(bootstrap_with=clauses) as solver:
        return {card for card in CARDS if solver.solve([pool.id(("hidden", card))])}
