"""Starting a table, and going from one hand to the next."""

from collections.abc import Collection, Sequence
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
from companion.tables.results import back_in_play, keep_result, result_of, with_result
from companion.tables.seat_logs import log_for
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Hand, Person, Strength, Table
from companion.wording import Message, msg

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
    key = max((0, *table.dropped_hands, *(each.key for each in table.hands))) + 1
    people = [_person_named(table, name) for name in header.players]
    variants, options = sorted(header.variants), sorted(header.options)
    hand = Hand(key, game.key, people, header.dealer, variants, options, levels[0])
    hand.set_levels(levels)
    return hand


def deal(table: Table, hand: Hand) -> None:
    """Make this the hand in play. In practice, the referee then deals its cards."""
    if len(table.hands) + len(table.dropped_hands) >= MAX_HANDS:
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
        if hand.closing not in (None, person):
            hand.sealed, hand.closing = False, None
    elif witnesses(table, hand, person) and hand.closing in (None, person):
        hand.closing = person
    else:
        hand.closed, hand.closing = True, None
        keep_result(table, hand)


def close_alone(table: Table, hand: Hand, person: int, gone: Collection[str]) -> None:
    """Close a hand that this person has asked to close, if the other players' phones are all `gone`.

    A phone that is only locked looks the same, so this opens no cards. The request to open them stands.
    """
    if hand.closed or hand.closing != person:
        return
    for other in (table.people[each] for each in witnesses(table, hand, person)):
        if other.phone not in gone:
            raise Refused(
                msg(
                    "{name}’s phone was here just now. Ask them to agree, or try again in a few minutes.",
                    name=other.name,
                )
            )
    hand.closed = hand.sealed = True
    keep_result(table, hand)
    table.announce(News("closed alone", by=table.people[person].name, hand=table.hands.index(hand) + 1))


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
    last = table.hand()
    if not table.shared and person in last.people and not last.closed:
        close_hand(table, last, person)
        last.closed_by_dealing = True
    keep_result(table, last)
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


def against_going_back(table: Table, person: int) -> Message | None:
    """Why this person cannot go back to the hand before the present one; None if they can.

    A hand that was closed by dealing showed its one phone nobody else's cards, so it can be taken up again,
    unless a second phone has since joined and could have read it.
    """
    if len(table.hands) < 2 or table.practice:
        return msg("There is no hand to go back to.")
    last, hand = table.hands[-2:]
    if not may_direct(table, person):
        return msg("You are sitting out. Ask a player to change this hand.")
    if hand.closed or (last.closed and (table.shared or not last.closed_by_dealing)):
        return msg("A hand that is closed stays closed, so the table cannot go back.")
    if log_for(table, hand, None).last_public:
        return msg("Something has been logged in this hand. Take that back first.")
    return None


def go_back(table: Table, key: int | None, person: int) -> None:
    """Drop the hand with this key, and any cards entered in it, and put the one before back in play.

    If that hand is no longer the present one, another phone was first, and nothing is done.
    """
    hand = table.hand()
    if key not in (hand.key, *(each.before.key for each in table.corrections_of(hand))):
        return
    if objection := against_going_back(table, person):
        raise Refused(objection)
    table.dropped_hands.append(table.hands.pop().key)
    back_in_play(table.hand())
    table.announce(News("went back", by=table.people[person].name, hand=len(table.hands)))
