"""Whatever a page or the keypad offers, the writer takes: for host and guest, in open and closed hands."""

import re
from dataclasses import replace
from random import Random
from secrets import token_hex

import pytest
from support.any_game import between_computers, header_of
from support.keypad_walk import Walk
from support.offers import buttons, offers
from support.visitor import Visitor, seated

from companion.errors import Refused
from companion.games import game_named
from companion.games.records import spelled_out, view_of
from companion.log.writes import Write
from companion.record import seat_word
from companion.tables.evening import imported_table
from companion.tables.results import keep_result
from companion.tables.seat_logs import log_for
from companion.tables.sight import sight_of
from companion.tables.writing import record_write
from companion.web import access
from companion.web.play.keypad_data import present_position, table_data
from companion.wording import say

TABLES = (
    "mystery-hand 4",
    "mystery-hand 2 two-blind",
    "deck-head 3",
    "wheelbarrow 3",
    "wheelbarrow 2 betting",
    "wheelbarrow 3 betting",
)
MISTYPED = re.compile("[♠♥♦♣]")
"""A refusal that names a card is of one that was picked at random."""


def with_a_slip(record, rng):
    """One public entry is changed to a near one, so that no deal fits if any such change does that."""
    game = game_named(record.header.game)
    slips = [
        spelled_out(game, record.replacing(line.number, entry))
        for line in rng.sample(record.lines, min(8, len(record.lines)))
        for entry, _ in game.deduction.alternatives(record, line.entry)[:3]
    ]
    return next((each for each in slips if not game.deduction.fits(view_of(each, 1))), record)


def table_of(record, closed):
    """Ann hosts, and every player has a phone called by their seat word."""
    table = imported_table(token_hex(8), "P1", replace(record, header=replace(record.header, me=0)))
    for seat, person in enumerate(table.people):
        person.phone = seat_word(seat)
    if closed:
        table.hand().closed = True
        keep_result(table, table.hand())
    return table


def refusal(table, seat, **fields):
    """Why the real writer does not take this, or nothing. The table stays as it is."""
    trial = replace(table, actions=dict(table.actions), hands=[replace(table.hand())])
    try:
        record_write(trial, trial.hand(), seat, Write(id="tapped", **fields))
    except Refused as error:
        return say(error.message)
    return ""


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("spec", TABLES)
def test_every_button_that_changes_the_log_is_taken(app, spec, seed=0):
    header, rng = header_of(spec), Random(f"{spec} {seed}")
    phones = seated(
        app,
        2,
        game=header.game,
        names=list("ABCD")[: len(header.players)],
        dealer=0,
        choice=sorted(header.variants),
    )
    whole = between_computers(header, seed, 6 if header.game == "mystery-hand" else 40)
    with app.app_context():
        store = access.store()
    with store.changing(phones[0].table) as table:
        table.append(table.hand(), *table_of(with_a_slip(whole, rng), False).actions[1])
    tapped = []
    for closed in (False, True):
        with store.changing(phones[0].table) as table:
            table.hand().closed = closed
            if closed:
                keep_result(table, table.hand())
        for seat, phone in enumerate(phones):
            drawers = phone.get("audit"), phone.get(f"entry/{phone.entry_ids()[-1]}")
            for fields in (*offers(phone), *(each for drawer in drawers for each in buttons(drawer))):
                tapped.append(fields["op"])
                assert not refusal(store.table(phone.table), seat, **fields), (closed, seat, fields)
    assert {"edit", "refill"} & set(tapped) and "delete" in tapped


def keypad_of(sight):
    return Walk(table_data(sight), present_position(sight))


def refused_keys(table, seat, rng):
    """The lines that this seat's keypad can send and the writer refuses, but for wrongly picked cards."""
    sight = sight_of(table, seat_word(seat))
    for step, text in keypad_of(sight).sendings(rng):
        why = refusal(table, seat, op="add", text=text, after=sight.log.last_public)
        if why and not MISTYPED.search(why):
            yield step, text, why


@pytest.mark.slow(keep=1)
@pytest.mark.parametrize("spec", TABLES)
def test_every_key_that_sends_an_entry_is_taken(spec, seed=0):
    rng, whole = Random(f"{spec} {seed}"), between_computers(header_of(spec), seed, 40)
    last = len(whole.lines)
    for length in (0, rng.randrange(last), last - 2, last - 1, last):
        record = whole.first(length)
        record = with_a_slip(record, rng) if rng.random() < 0.5 else record
        for seat, closed in ((0, False), (1, False), (length % 2, True)):
            assert not list(refused_keys(table_of(record, closed), seat, rng)), (length, seat, closed)


def reopenings(sight, row, entry):
    """The keypads that Change and Insert open on this entry, where they are offered."""
    before, keypads = sight.log.view_before(row), sight.game.keypad
    opening = table_data(sight), keypads.position(before)
    if sight.may_change(row.id):
        yield "edit", row.last.id, Walk(*opening, keypads.reopen(before, entry), changing=True)
    if sight.may_insert(row.id):
        earlier = (each.id for each in reversed(sight.log.rows[: len(before.lines)]) if each.public)
        yield "insert", next(earlier, ""), Walk(*opening, inserting=True)


@pytest.mark.slow(keep=2)
@pytest.mark.parametrize("spec", TABLES)
@pytest.mark.parametrize("closed", [True, False])
def test_every_key_that_changes_or_inserts_an_entry_is_taken(spec, closed, seed=0):
    rng, seat = Random(f"{spec} {seed}"), seed % 2
    record = between_computers(header_of(spec), seed, 200 if closed else 30)
    table = table_of(with_a_slip(record, rng) if seed % 3 == 2 else record, closed)
    sight, tapped = sight_of(table, seat_word(seat)), 0
    kinds = {type(entry): (row, entry) for row, entry in zip(sight.log.rows, sight.view.entries, strict=True)}
    for row, entry in kinds.values():
        for op, after, keypad in reopenings(sight, row, entry):
            lines = [text for _, text in keypad.sendings(rng)]
            # Of lines that differ only in their cards, numbers and players, one stands for all.
            for text in {re.sub(r"[^a-z]|\bP\d", "", text): text for text in lines}.values():
                why = refusal(table, seat, op=op, target=row.id, text=text, after=after)
                assert not why or MISTYPED.search(why), (op, row.text, text)
                tapped += 1
    assert tapped


@pytest.mark.parametrize("spec", ["mystery-hand 4", "deck-head 3", "wheelbarrow 3"])
def test_a_closed_hand_offers_no_change_to_the_entry_that_won_it(app, spec):
    header = header_of(spec)
    [ann] = seated(app, 1, game=header.game, names=list("ABCD")[: len(header.players)], dealer=0)
    with app.app_context():
        store = access.store()
    with store.changing(ann.table) as table:
        table.append(table.hand(), *table_of(between_computers(header, 0, 200), False).actions[1])
        log = log_for(table, table.hand(), None)
    lines = enumerate(log.rows, 1)
    winning = next(row.id for at, row in lines if log.game.rules.standing(log.view.first(at)).winners)
    assert set(re.findall(r"op=(edit|insert)", ann.get(f"entry/{winning}").text)) == {"edit", "insert"}
    with store.changing(ann.table) as table:
        table.hand().closed = True
    assert not re.search("op=(edit|insert)", ann.get(f"entry/{winning}").text)


@pytest.mark.parametrize(("seat", "closed"), [(0, False), (1, False), (0, True)])
def test_only_the_host_of_an_open_hand_can_name_the_winner(seat, closed):
    table = table_of(between_computers(header_of("wheelbarrow 2"), 0, 40), closed)
    lines = {line for _, line in keypad_of(sight_of(table, seat_word(seat))).sendings(Random(0))}
    assert any(line.startswith("winner") for line in lines) == (seat == 0 and not closed)


def test_a_guest_is_offered_no_change_to_a_ruling(app):
    ann, bob = seated(app, 2, game="wheelbarrow")
    ann.log("winners: P1")
    host, guest = (phone.get(f"entry/{phone.entry_ids()[0]}") for phone in (ann, bob))
    assert len(buttons(host)) == 2 and "op=edit" in host.text
    assert not buttons(guest) and "op=edit" not in guest.text


def test_a_bet_after_the_round_has_ended_is_listed_to_be_deleted_and_not_repaired(app):
    header = "game: wheelbarrow\nplayers: Ann, Bob\ndealer: Ann\nme: Ann\nvariants: betting\n"
    ann = Visitor(app).open_record(header + "Bob bets\nbetting done\nAnn calls")
    assert not offers(ann) and 'id="clash" open' in ann.board().text
    assert "delete" in [each["op"] for each in buttons(ann.get(f"entry/{ann.entry_ids()[-1]}"))]


@pytest.mark.parametrize("seed", [2, 4])
def test_the_keys_are_taken_for_a_bet_outside_any_round_and_for_a_player_who_has_folded(seed):
    test_every_key_that_changes_or_inserts_an_entry_is_taken("wheelbarrow 3 betting", False, seed)
