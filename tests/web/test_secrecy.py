"""Nothing that a phone may not see has any effect on what it is sent.

A hand is logged once in full, with a phone of each kind watched. For each watcher it is logged again without
what the rules hide from them, and all that they are sent must be the same to the letter. One seat at each
table, the angler, also fishes with writes, and is compared with a third table where the others hold
different cards.
"""

import re
from itertools import product

import pytest
from support.any_game import TABLES, dealt, header_of, lines_of, played
from support.borrowing import Borrower, hand_at, take_back
from support.seen_by import CARD, SECRETS, all_seen, seen
from support.visitor import Visitor
from support.watching import ONLOOKERS, TABS, VARYING, WatchedTable, seat_of, table_paths

from companion.games import GAME_KEYS, game_named
from companion.games.records import read_record
from companion.plumbing.recent_cache import RecentCache
from companion.tables import deduction_cache

MOST_PLAYERS = 6
"""The cost grows with the size. test_every_game.py checks the views of larger tables."""
LINES_OF_PLAY = 8
NOT_FROM_MOVES = {
    "deck-head": ["P2 crosses off 2S 2H"],
    "mystery-hand": ["P2 knows P1 has at most 2 of 5S 6H 7D"],
}
"""Secrets that no deal or move gives."""
WATCHED = [(spec, seed) for seed, spec in enumerate(TABLES) if len(header_of(spec).players) <= MOST_PLAYERS]
_OF_ONE_TABLE = re.compile(rf'{VARYING.pattern}|loan=[\w-]+|class="short-code">[^<]+')


class Hand:
    def __init__(self, spec, seed):
        self.header = header = header_of(spec)
        self.angler, self.prints = seed % len(header.seats), (spec, seed) == WATCHED[0]
        self.other_deal = lines_of(dealt(header, seed + 1).record)
        self.whole = lines_of(played(spec, seed).record)
        # Where it can, the hand stops just after a second player's secret turn, which the board then echoes.
        play, first_secrets = range(len(self.other_deal), len(self.whole)), {}
        for number in play:
            if self.hides(self.whole[number], None):
                first_secrets.setdefault(self.whole[number].split()[0], number)
        last = max([*first_secrets.values()][:2], default=play.start + LINES_OF_PLAY)
        *earlier, latest = self.whole[: last + 1]
        self.lines = [*earlier, *NOT_FROM_MOVES.get(header.game, ()), latest]
        self.writers = [
            next(seat for seat in (self.angler, *header.seats) if not self.hides(line, seat))
            for line in self.lines
        ]
        self.ids = [f"{writer}.line-number-{number}" for number, writer in enumerate(self.writers)]
        self.onlooker = ONLOOKERS[seed % 2]

    def watched_seats(self):
        """The angler, and a seat for each part in the last turn: who took it, whom they asked, neither."""
        named = [int(number) - 1 for number in re.findall(r"\bP(\d)", self.lines[-1])][:2]
        bystanders = [seat for seat in (self.angler, *self.header.seats) if seat not in named]
        return sorted({self.angler, *named, *bystanders[:1]})

    def hides(self, line, watcher):
        return seen(line, self.header, seat_of(watcher)) != line

    def hidden_from(self, watcher):
        return [number for number, line in enumerate(self.lines) if self.hides(line, watcher)]

    def without_secrets(self, watcher):
        return [seen(line, self.header, seat_of(watcher)) for line in self.lines]

    def with_other_cards(self, watcher):
        lines = list(self.lines)
        for number in self.hidden_from(watcher):
            if number < len(self.other_deal):
                lines[number] = self.other_deal[number]
        return lines

    def bait(self):
        """Claims about secret cards in each kind of line, and changes to entries by id, secret ones too."""
        hidden = self.hidden_from(self.angler)
        cards = [re.findall(CARD, self.lines[number])[0] for number in (hidden[0], hidden[-1])]
        open_lines = [line for line in self.whole if not self.hides(line, self.angler)]
        with_cards = [line for line in open_lines if re.search(f" {CARD}(?!-)", line)]
        kinds = {re.search("[a-z]+", line)[0]: line for line in with_cards}
        claims = [re.sub(CARD, card, line, count=1) for line, card in product(kinds.values(), cards)]
        texts = [*claims, self.lines[hidden[0]], self.other_deal[hidden[0]], "nonsense"]
        changes = product(("edit", "insert", "doubt", "delete", "undo"), {hidden[0], hidden[-1]})
        return [("add", text, "") for text in texts] + [(op, claims[0], self.ids[at]) for op, at in changes]


def fish(table, hand):
    angler = hand.angler
    statuses = set()
    for number, (op, text, target) in enumerate(hand.bait()):
        fields = {"text": text, "target": target, "after": table.after * (op == "add"), "tab": "log"}
        status = table.write(angler, op, id=f"bait-number-{number}", **fields).status
        if status == 200:
            table.write(angler, "undo", id=f"bait-undone-{number}", target=f"{angler}.bait-number-{number}")
        statuses.add(status)
    assert statuses == {200, 422}
    if hand.prints:
        assert table.get(angler, "sheet").data.startswith(b"%PDF")
    table.post(angler, "close", id="asking-to-close")
    table.get(angler, "board", patient=1)
    assert table.get(angler, "export", whole=1).status == table.get(angler, "review").status == 403


@pytest.fixture
def watch(app, monkeypatch):
    def all_sent(hand, lines, watchers, marking):
        # What one table has deduced must not stand in for another's answer.
        monkeypatch.setattr(deduction_cache, "_conclusions", RecentCache(300))
        table = WatchedTable(app, hand.header, watchers)
        for number, (writer, line) in enumerate(zip(hand.writers, lines, strict=True)):
            if line and not table.log(writer, number, line):
                # With other cards, the writer's own phone may refuse the private part.
                assert table.log(writer, number, seen(line, hand.header, None)), line
            for watcher in watchers:
                if number in hand.hidden_from(watcher):
                    table.poll(watcher)
        for seat in marking:
            table.mark(seat)
        for watcher in watchers:
            table.poll(watcher)
            table.look_everywhere(watcher, [hand.ids[-1], hand.ids[hand.hidden_from(watcher)[0]]])
            export = table.phones[watcher].get("export")
            if export.status == 200:
                allowed = all_seen(hand.lines, hand.header, seat_of(watcher))
                assert lines_of(read_record(export.data)) == allowed
            else:
                assert export.status == 403 and "The help level here is “score”" in export.words
                assert re.search("No aids at this|without a log on show", table.phones[watcher].board().words)
        if hand.angler in watchers:
            fish(table, hand)
        return table.sent

    return all_sent


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize(("spec", "seed"), WATCHED)
def test_hands_that_differ_only_in_secrets_look_the_same(watch, spec, seed):
    hand = Hand(spec, seed)
    seats, watched = hand.header.seats, hand.watched_seats()
    true = watch(hand, hand.lines, [*watched, hand.onlooker], marking=seats)
    others = [
        *(watch(hand, hand.without_secrets(seat), [seat], marking=[seat]) for seat in watched),
        watch(hand, hand.without_secrets(None), [hand.onlooker], marking=()),
        watch(hand, hand.with_other_cards(hand.angler), [hand.angler], marking=seats),
    ]
    for sent in others:
        for watcher, replies in sent.items():
            for mine, theirs in zip(true[watcher], replies, strict=True):
                assert mine == theirs, f"Watching {watcher}"


@pytest.mark.parametrize("key", GAME_KEYS)
def test_every_game_is_watched_at_several_sizes_with_every_variant_and_kind_of_secret(key):
    hands = [Hand(spec, seed) for spec, seed in WATCHED if header_of(spec).game == key]
    assert len({len(hand.header.players) for hand in hands}) > 1
    variants = {variant for hand in hands for variant in hand.header.variants}
    assert variants == {variant.key for variant in game_named(key).variants}
    for secret in SECRETS[key]:
        assert any(re.fullmatch(secret.form, line) for hand in hands for line in hand.lines), secret.form


def passed_round(app, header, lines, entering):
    """What the owner and the last borrower are sent, once the phone has gone round the table.

    The first seat logs the turns, and only those who are `entering` put in their cards and a mark.
    """
    owner = Visitor(app).start(header.players, header.game, dealer=header.dealer, level="deductions")
    last, sent = header.seats[-1], {}
    for number, line in enumerate(lines):
        hidden = seen(line, header, None) is None and seen(line, header, last) is None
        if (shown := seen(line, header, 0)) and (0 in entering or not hidden):
            shown = shown if 0 in entering or seen(line, header, last) == line else seen(line, header, None)
            after = owner.board().facts["after"]
            assert owner.write("add", id=f"line-number-{number}", text=shown, after=after).status == 200

    def look(phone):
        paths = [*table_paths(app, owner.table, phone.entry_ids()[-1], "GET"), "/backup"]
        replies = [phone.get(path, card="QH", op="edit", format="html") for path in paths]
        replies += [*map(phone.board, TABS), phone.get("export", whole=1)]
        texts = (reply.text.replace(owner.table, "").replace(owner.csrf, "") for reply in replies)
        return [_OF_ONE_TABLE.sub("", text) for text in texts]

    for seat in header.seats:
        phone = Borrower(owner, seat) if seat else owner
        if seat in entering:
            if seat:
                phone.enter(header, lines)
            phone.write("mark", id="a-pencil-mark", target="QH", text="in")
        if seat == last:
            sent[last] = look(phone)
        if seat:
            take_back(owner)
    sent[0] = look(owner)
    owner.post("close")
    sent[0] += look(owner)
    return sent


@pytest.mark.checking
@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("key", GAME_KEYS)
def test_what_others_put_into_a_lent_phone_changes_nothing_that_it_shows_me(app, key):
    header, lines = hand_at(7, key)
    everybody = passed_round(app, header, lines, header.seats)
    for me in everybody:
        # In Deck Head the first borrower enters the owner's card, which the later ones can see too.
        alone = passed_round(app, header, lines, {me, 1} if me and key == "deck-head" else {me})
        for mine, theirs in zip(everybody[me], alone[me], strict=True):
            assert mine == theirs, f"Watching {me}"
