"""Starting a table, and going from one hand to the next."""

from dataclasses import replace
from datetime import date
from secrets import token_hex
from typing import Any

from companion.errors import Refused
from companion.games import game_named
from companion.games.protocol import Standing
from companion.games.setup import check_setup, choices_of
from companion.record import Header, Record, name_key
from companion.tables import practice
from companion.tables.log import log_for
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Action, Hand, Level, Person, Strength, Table
from companion.tables.writing import worded


def standing_of(table: Table, hand: Hand) -> Standing:
    return hand.game.rules.standing(log_for(table, hand, None).view)


def _person_named(table: Table, name: str) -> int:
    for index, person in enumerate(table.people):
        if name_key(person.name) == name_key(name):
            return index
    if len(table.people) >= MAX_PEOPLE:
        raise Refused(f"At most {MAX_PEOPLE} people can come and go at one table.")
    table.people.append(Person(name))
    return len(table.people) - 1


def _hand_for(table: Table, header: Header, level: Level) -> Hand:
    game = game_named(header.game)
    check_setup(game, header)
    if any(choice.no_aids for choice in choices_of(game, header)):
        level = Level.SCORE
    key = table.hands[-1].key + 1 if table.hands else 1
    people = [_person_named(table, name) for name in header.players]
    return Hand(key, game.key, people, header.dealer, sorted(header.variants), sorted(header.options), level)


def _deal(table: Table, hand: Hand) -> None:
    if len(table.hands) >= MAX_HANDS:
        raise Refused(f"A table can have at most {MAX_HANDS} hands. Start a new table.")
    table.hands.append(hand)
    if table.practice:
        if table.host not in hand.people:
            raise Refused(f"In practice, {table.people[table.host].name} must be one of the players.")
        practice.deal(table, hand)


def new_table(table_id: str, phone: str, header: Header, level: Level, against: Strength = "") -> Table:
    if header.me is None:
        raise Refused("Say which player you are.")
    table = Table(table_id, "", date.today().isoformat(), [], header.me, [], against)
    hand = _hand_for(table, header, level)
    table.people[header.me].phone = phone
    _deal(table, hand)
    return table


def imported_table(table_id: str, phone: str, record: Record[Any]) -> Table:
    """Other players' secrets in the record are kept, and stay theirs until the hand is closed."""
    table = new_table(table_id, phone, record.header, Level.COACH)
    hand = table.hand()
    log = log_for(table, hand, None)
    actions = []
    for line in record.lines:
        # Ids are random, since numbering them would count the entries that a seat cannot see.
        added = worded(log, Action(token_hex(16), "add", record.header.me), line.entry)
        actions.append(added)
        if line.doubted:
            audience = added.audience * added.hidden
            actions.append(
                Action(token_hex(16), "doubt", None, added.id, audience=audience, hidden=added.hidden)
            )
    table.append(hand, *actions)
    return table


def witnesses(table: Table, hand: Hand, person: int) -> list[int]:
    """The other players of this hand who have a phone at the table."""
    return [other for other in hand.people if other != person and table.people[other].phone]


def close_hand(table: Table, hand: Hand, person: int) -> None:
    """Ask to open the hand's secrets, or agree to another's asking. There is no way back."""
    if person not in hand.people:
        raise Refused("Only somebody who played this hand can close it.")
    if hand.closed:
        return
    if witnesses(table, hand, person) and hand.closing in (None, person):
        hand.closing = person
    else:
        hand.closed, hand.closing = True, None


def keep_open(hand: Hand, person: int) -> None:
    if person in hand.people:
        hand.closing = None


def is_over(table: Table, hand: Hand) -> bool:
    return hand.closed or bool(standing_of(table, hand).winners)


def _move_on(table: Table, person: int, following: Hand) -> None:
    """With other phones in it, the last hand stays sealed until two of them close it."""
    last = table.hand()
    if not is_over(table, last):
        raise Refused("This hand is still being played. Finish it, or close it from the Table page.")
    if person in last.people and not witnesses(table, last, person):
        close_hand(table, last, person)
    _deal(table, following)


def next_hand(table: Table, hand: Hand, person: int) -> None:
    if hand is table.hand():
        header = replace(table.header(hand), dealer=standing_of(table, hand).next_dealer)
        _move_on(table, person, _hand_for(table, header, hand.level))


def set_up(table: Table, person: int, header: Header, level: Level) -> None:
    """Change the players, game or rules: of this hand until its first turn, and afterwards of the next."""
    last, hand = table.hand(), _hand_for(table, header, level)
    who = table.people[person].name
    same_cards = (hand.game_key, hand.people, hand.variants) == (last.game_key, last.people, last.variants)
    if last.closed or log_for(table, last, None).begun:
        _move_on(table, person, hand)
    elif same_cards and not table.practice:
        last.dealer, last.options, last.level = hand.dealer, hand.options, hand.level
    else:
        table.hands.pop()
        _deal(table, hand)
    if table.shared:
        table.announce(
            f"{who} set up hand {len(table.hands)}: {hand.game.title}, help level {hand.level.value}."
        )
