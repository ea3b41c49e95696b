"""Starting a table, and going from one hand to the next."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from secrets import token_hex
from typing import Any

from companion.errors import OverLimit, Refused
from companion.games import game_named
from companion.games.protocol import Standing
from companion.games.setup import check_setup
from companion.log.actions import Action
from companion.log.audience import EVERYBODY
from companion.log.entry_wording import worded
from companion.notation.tokens import name_key
from companion.record import Header, Record, Seat
from companion.tables import practice
from companion.tables.help_levels import Level
from companion.tables.news import News
from companion.tables.results import keep_result, result_of, with_result
from companion.tables.seat_logs import log_for
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Hand, Person, Strength, Table
from companion.wording import msg

STILL_PLAYED = msg("This hand is still being played. Finish it, or abandon it from the Table page.")
ONLY_A_SHEET = msg("This is a copied sheet, for one phone.")


def standing_of(table: Table, hand: Hand) -> Standing:
    """Where a hand stands for everybody: by its public entries, and its stored result if it has one."""
    log = log_for(table, hand, None)
    return with_result(log.standing, hand.result, log.header)


def _person_named(table: Table, name: str) -> int:
    """The person of this name, who is added to the table if they are new."""
    for index, person in enumerate(table.people):
        if name_key(person.name) == name_key(name):
            return index
    if len(table.people) >= MAX_PEOPLE:
        raise OverLimit(msg("At most {most} people can come and go at one table.", most=MAX_PEOPLE))
    table.people.append(Person(name))
    return len(table.people) - 1


def hand_for(table: Table, header: Header, levels: Sequence[Level]) -> Hand:
    """A new hand with this set-up, checked but not yet dealt."""
    if table.check:
        raise Refused(ONLY_A_SHEET)
    game = game_named(header.game)
    check_setup(game, header)
    key = table.hands[-1].key + 1 if table.hands else 1
    people = [_person_named(table, name) for name in header.players]
    variants, options = sorted(header.variants), sorted(header.options)
    hand = Hand(key, game.key, people, header.dealer, variants, options, levels[0])
    hand.set_levels(levels)
    return hand


def deal(table: Table, hand: Hand) -> None:
    """Make this the hand in play. In practice, the referee then deals its cards."""
    if len(table.hands) >= MAX_HANDS:
        raise OverLimit(msg("A table can have at most {most} hands. Start a new table.", most=MAX_HANDS))
    table.hands.append(hand)
    if table.practice:
        if table.host not in hand.people:
            raise Refused(
                msg("In practice, {name} must be one of the players.", name=table.people[table.host].name)
            )
        practice.deal(table, hand)


def new_table(
    table_id: str, phone: str, header: Header, level: Level | Sequence[Level], against: Strength = ""
) -> Table:
    """A table with its first hand, hosted by this phone. The help is one level, or one for each seat."""
    if header.me is None:
        raise Refused(msg("Say which player you are."))
    day, time = datetime.now().isoformat(" ", "minutes").split()
    table = Table(table_id, "", day, [], header.me, [], against, founder=header.me, started_at=time)
    hand = hand_for(table, header, [level] if isinstance(level, Level) else level)
    table.people[header.me].phone = phone
    deal(table, hand)
    return table


def imported_table(table_id: str, phone: str, record: Record[Any]) -> Table:
    """A table whose one hand is this record. Other players' secrets in it stay theirs until it is closed."""
    table = new_table(table_id, phone, record.header, Level.COACH)
    hand = table.hand()
    log = log_for(table, hand, None)
    actions = []
    for line in record.lines:
        # Ids are random, since numbering them would count the entries that a seat cannot see.
        added = worded(log, Action(token_hex(16), "add", record.header.me, audience=EVERYBODY), line.entry)
        actions.append(added)
        if line.doubted:
            actions.append(
                Action(token_hex(16), "doubt", None, added.id, audience=EVERYBODY).as_hidden_as(added)
            )
    table.append(hand, *actions)
    return table


def witnesses(table: Table, hand: Hand, person: int) -> list[int]:
    """The other players of this hand who have a phone at the table."""
    return [other for other in hand.people if other != person and table.people[other].phone]


def close_hand(table: Table, hand: Hand, person: int) -> None:
    """Ask to open the hand's secrets, or agree to another's asking. There is no way back."""
    if person not in hand.people:
        raise Refused(msg("Only somebody who played this hand can close it."))
    if hand.closed:
        return
    if witnesses(table, hand, person) and hand.closing in (None, person):
        hand.closing = person
    else:
        hand.closed, hand.closing = True, None
        keep_result(table, hand)


def keep_open(hand: Hand, person: int) -> None:
    """Turn down, or take back, a request to close the hand."""
    if person in hand.people:
        hand.closing = None


def is_over(table: Table, hand: Hand) -> bool:
    return hand.closed or result_of(table, hand).ended


def next_dealer(header: Header, standing: Standing) -> Seat:
    """Who deals the next hand. After one that nobody won, the same player deals again."""
    return standing.next_dealer if standing.winners else header.dealer


def may_direct(table: Table, person: int) -> bool:
    """Whether a person may abandon or change the hand: they play it, or none of its players has a phone."""
    return person in table.hand().people or not witnesses(table, table.hand(), person)


def move_on(table: Table, person: int, following: Hand) -> None:
    """Keep the present hand's result, and deal the following one.

    On one phone that also closes the hand. Where others have played, it stays sealed until they close it.
    """
    if not table.shared and person in table.hand().people:
        close_hand(table, table.hand(), person)
    keep_result(table, table.hand())
    deal(table, following)


def next_hand(table: Table, hand: Hand, person: int, abandon: bool = False) -> None:
    """Deal again with the same seats and rules, once the hand is over or if it is abandoned.

    Abandoning needs no second phone, since it opens nothing and the hand is kept.
    """
    if hand is not table.hand():
        return
    if not is_over(table, hand):
        if not abandon:
            raise Refused(STILL_PLAYED)
        if not may_direct(table, person):
            raise Refused(msg("You are sitting out. Only a player in this hand can abandon it."))
        if table.shared:
            table.announce(News("abandoned", by=table.people[person].name, hand=len(table.hands)))
    header = table.header(hand)
    header = replace(header, dealer=next_dealer(header, standing_of(table, hand)))
    move_on(table, person, hand_for(table, header, [hand.level_of(seat) for seat in header.seats]))
