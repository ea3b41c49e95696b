"""Which phone holds which seat."""

from companion.errors import OverLimit, Refused
from companion.record import check_name
from companion.tables.news import News
from companion.tables.table import Knock, Table
from companion.wording import msg

MAX_KNOCKS = 12
MAX_SCREENS = 4
MAX_NEWS = 2000


def _has_cards_to_see(table: Table, person: int) -> bool:
    """Whether a hand that is not closed has anything at all in this seat's view."""
    return any(
        action.seen_by(hand.seat_of(person))
        for hand in table.hands
        if not hand.closed
        for action in table.actions_of(hand)
    )


def hand_over(table: Table, person: int, phone: str, news: News) -> None:
    """The old phone, if there is one, loses the seat at once."""
    table.people[person].phone = phone
    table.shared |= sum(1 for each in table.people if each.phone) > 1
    table.knocks = [knock for knock in table.knocks if knock.phone != phone and knock.person != person]
    table.announce(news)


def check_unseated(table: Table, phone: str) -> None:
    if phone in table.phones():
        raise Refused(msg("This phone already has a place at the table. One phone holds one seat."))


def ask_for_seat(table: Table, phone: str, person: int | None) -> None:
    """A free seat before any card is entered is given at once. Anything else waits for a seated player."""
    check_unseated(table, phone)
    if table.practice:
        raise Refused(msg("This is a practice table, for one phone."))
    if person is not None and person not in range(len(table.people)):
        raise Refused(msg("There is no such seat at this table."))
    if len(table.news) >= MAX_NEWS:
        raise OverLimit(msg("Seats have changed hands too often at this table. Start a new one."))
    if person is not None and not table.people[person].phone and not _has_cards_to_see(table, person):
        hand_over(table, person, phone, News("joined", table.people[person].name))
        return
    others = [knock for knock in table.knocks if knock.phone != phone]
    if len(others) >= MAX_KNOCKS:
        raise OverLimit(msg("Too many phones are waiting. Ask somebody at the table to answer them."))
    table.knocks_so_far += 1
    table.knocks = [*others, Knock(table.knocks_so_far, phone, person)]


def answer_knock(table: Table, by: int, number: int, welcome: bool) -> None:
    knock = next((each for each in table.knocks if each.number == number), None)
    if knock is None:
        return
    table.knocks.remove(knock)
    if not welcome:
        return
    check_unseated(table, knock.phone)
    allower = table.people[by].name
    if knock.person is None:
        table.screens = [*table.screens, knock.phone][-MAX_SCREENS:]
        table.announce(News("screen joined", by=allower))
        return
    players = [person for person in table.hand().people if table.people[person].phone]
    if players and by not in (*players, knock.person):
        raise Refused(msg("Only a player in this hand can let somebody take a seat."))
    person = table.people[knock.person]
    news = News("seat moved" if person.phone else "let in", person.name, allower)
    hand_over(table, knock.person, knock.phone, news)


def leave(table: Table, phone: str) -> None:
    person = table.person_with(phone)
    if person is None:
        table.screens.remove(phone)
        return
    others = [index for index, other in enumerate(table.people) if other.phone and index != person]
    if not others:
        raise Refused(msg("Yours is the only phone at this table. Delete the table instead."))
    table.people[person].phone = None
    table.announce(News("left", table.people[person].name))
    if table.host == person:
        table.host = others[0]


def rename(table: Table, by: int, person: int, typed: str) -> None:
    if person not in range(len(table.people)):
        raise Refused(msg("There is no such seat at this table."))
    name = check_name(typed, (other.name for index, other in enumerate(table.people) if index != person))
    old = table.people[person].name
    if table.shared and name != old and len(table.news) < MAX_NEWS:
        table.announce(News("renamed", old, table.people[by].name, name))
    table.people[person].name = name
