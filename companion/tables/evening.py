"""Starting a table, and going from one hand to the next."""

from dataclasses import replace
from datetime import date
from secrets import token_hex
from typing import Any

from companion.errors import OverLimit, Refused
from companion.games import game_named
from companion.games.protocol import Standing
from companion.games.setup import check_setup, choices_of
from companion.record import Header, Record, name_key
from companion.tables import practice
from companion.tables.actions import Action
from companion.tables.audience import EVERYBODY
from companion.tables.help_levels import Level
from companion.tables.log import log_for
from companion.tables.news import News
from companion.tables.table import MAX_HANDS, MAX_PEOPLE, Hand, Person, Strength, Table
from companion.tables.writes import worded
from companion.wording import msg


def standing_of(table: Table, hand: Hand, person: int | None = None) -> Standing:
    return hand.game.rules.standing(log_for(table, hand, hand.seat_of(person)).view)


def _person_named(table: Table, name: str) -> int:
    for index, person in enumerate(table.people):
        if name_key(person.name) == name_key(name):
            return index
    if len(table.people) >= MAX_PEOPLE:
        raise OverLimit(msg("At most {most} people can come and go at one table.", most=MAX_PEOPLE))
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
        raise OverLimit(msg("A table can have at most {most} hands. Start a new table.", most=MAX_HANDS))
    table.hands.append(hand)
    if table.practice:
        if table.host not in hand.people:
            raise Refused(
                msg("In practice, {name} must be one of the players.", name=table.people[table.host].name)
            )
        practice.deal(table, hand)


def new_table(table_id: str, phone: str, header: Header, level: Level, against: Strength = "") -> Table:
    if header.me is None:
        raise Refused(msg("Say which player you are."))
    table = Table(table_id, "", date.today().isoformat(), [], header.me, [], against, founder=header.me)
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


def keep_open(hand: Hand, person: int) -> None:
    if person in hand.people:
        hand.closing = None


def is_over(table: Table, hand: Hand) -> bool:
    return hand.closed or bool(standing_of(table, hand).winners)


def _move_on(table: Table, person: int, following: Hand) -> None:
    """Where other phones have played, the last hand stays sealed until it is closed in a step of its own."""
    if not table.shared and person in table.hand().people:
        close_hand(table, table.hand(), person)
    _deal(table, following)


def _check_over(table: Table) -> None:
    if not is_over(table, table.hand()):
        raise Refused(msg("This hand is still being played. Finish it, or abandon it from the Table page."))


def next_hand(table: Table, hand: Hand, person: int, abandon: bool = False) -> None:
    """Abandoning needs nobody's leave, since it opens nothing and the hand is kept."""
    if hand is not table.hand():
        return
    if not abandon:
        _check_over(table)
    elif table.shared:
        table.announce(News("abandoned", by=table.people[person].name, hand=len(table.hands)))
    header = replace(table.header(hand), dealer=standing_of(table, hand).next_dealer)
    _move_on(table, person, _hand_for(table, header, hand.level))


def _take_corrections(table: Table, header: Header) -> None:
    """A new name in the seat of somebody who has not yet played is theirs, corrected."""
    seated = table.hand().people
    known, kept = {name_key(each.name) for each in table.people}, set(map(name_key, header.players))
    played = {person for hand in table.hands[:-1] for person in hand.people}
    for person, name in zip(seated, header.players, strict=False):
        dropped = name_key(table.people[person].name) not in kept
        if len(seated) == len(kept) and dropped and name_key(name) not in known and person not in played:
            table.people[person].name = name


def _set_up_again(table: Table, person: int, header: Header, level: Level) -> None:
    _take_corrections(table, header)
    last, hand = table.hand(), _hand_for(table, header, level)
    dealt = bool(log_for(table, last, last.seat_of(person)).places)
    if table.shared and dealt and not last.level.allows(hand.level):
        raise Refused(msg("The cards are dealt, so the help level cannot be raised until the next hand."))
    same_cards = (hand.game_key, hand.people, hand.variants) == (last.game_key, last.people, last.variants)
    if same_cards and not table.practice:
        last.dealer, last.options, last.level = hand.dealer, hand.options, hand.level
    else:
        table.hands.pop()
        _deal(table, hand)


def set_up(table: Table, last: Hand, person: int, header: Header, level: Level) -> None:
    """Change the players, game or rules: of this hand until its first turn, and afterwards of the next."""
    if last is not table.hand():
        raise Refused(
            msg("Somebody has dealt the next hand meanwhile. Go back to the table, and start from there.")
        )
    if is_over(table, last) or log_for(table, last, None).begun:
        _check_over(table)
        _move_on(table, person, _hand_for(table, header, level))
    else:
        _set_up_again(table, person, header, level)
    if table.shared:
        hand, who = table.hand(), table.people[person].name
        table.announce(News("set up", by=who, hand=len(table.hands), game=hand.game_key, level=hand.level))
