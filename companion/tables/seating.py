"""Which phone holds which seat."""

from collections import Counter
from collections.abc import Collection

from companion.errors import OverLimit, Refused
from companion.log.actions import Action
from companion.log.audience import EVERYBODY, only
from companion.log.stale_answers import filled_in
from companion.notation.names import check_name
from companion.record import Seat, seat_word
from companion.tables.corrections import traced_back
from companion.tables.evening import ONLY_A_SHEET, may_direct
from companion.tables.news import News
from companion.tables.seat_logs import log_for
from companion.tables.table import Hand, Knock, Person, Table
from companion.wording import msg

MAX_KNOCKS = 12
MAX_SCREENS = 4
MAX_NEWS = 2000
MAX_TURNED_AWAY = 24


def _holds_secrets(table: Table, hand: Hand, seat: Seat | None) -> bool:
    """Whether this seat would see anything in a hand that an onlooker would not."""
    if seat is None:
        return False
    seen = filter(None, (action.seen_by(seat) for action in table.actions_of(hand)))
    return bool(hand.marks.get(seat_word(seat))) or any(each.private or each.hidden for each in seen)


def _needs_allowing(table: Table, person: int) -> bool:
    """Whether a player must allow a phone into this free seat: in mid-hand, or if the seat has secrets."""
    if table.has_borrowed(person) or (not table.hand().closed and log_for(table, table.hand(), None).begun):
        return True
    for hand in (each for each in table.hands if not each.cards_open):
        earlier = ((each.before, each.seat_read_by(then)) for each, then in traced_back(table, hand, person))
        if any(_holds_secrets(table, *place) for place in ((hand, hand.seat_of(person)), *earlier)):
            return True
    return False


def _withdraw_from(table: Table, hand: Hand, seat: Seat, everything: bool) -> None:
    """Withdraw a seat's own secrets from one hand: those that it took back, or `everything`."""
    log, gone = log_for(table, hand, seat), []
    for action in log.actions.values():
        row = log.by_id.get(action.target or action.id)
        # A hidden entry that others see too, such as a card on a head, is theirs as well.
        shared = action.hidden and action.audience != only((seat,)) and not (row and row.public)
        taken_back = not log.stands(action) or (row is not None and not row.live)
        secret = action.by == seat and (action.hidden or action.private) and not shared
        if secret and (everything or taken_back or action.target in gone):
            gone.append(action.id)
    if gone:
        table.withdrawn.setdefault(str(hand.key), []).extend(gone)
    if everything:
        hand.marks.pop(seat_word(seat), None)


def _withdraw(table: Table, person: int, everything: bool) -> None:
    """Withdraw the secrets that a seat's next phone must not redo or read.

    Those are what this phone took back, and whatever is secret in the set-ups before a correction.
    """
    hand = table.hand()
    if hand.cards_open:
        return
    if (seat := hand.seat_of(person)) is not None:
        _withdraw_from(table, hand, seat, everything)
    for correction, then in traced_back(table, hand, person):
        if (seat := correction.seat_read_by(then)) is not None:
            _withdraw_from(table, correction.before, seat, everything=True)


def forget_cards(table: Table, borrower: int) -> None:
    """Withdraw the cards and marks that a borrower has entered in this hand."""
    _withdraw(table, borrower, everything=True)


def _doubt_answers(table: Table, person: int) -> None:
    """Doubt the answers that a phone gave for this seat, from cards that were not the seat's."""
    hand = table.hand()
    if not hand.closed and (seat := hand.seat_of(person)) is not None:
        for row in filled_in(log_for(table, hand, seat)):
            doubt = Action(f"{row.id}+left{len(table.news)}", "doubt", None, row.id, audience=EVERYBODY)
            table.append(hand, doubt)


def _turn_away(table: Table, phone: str, why: News) -> None:
    """Note why a phone has no place here, so that it can be told."""
    table.turned_away = dict([*table.turned_away.items(), (phone, why)][-MAX_TURNED_AWAY:])


def hand_over(table: Table, person: int, phone: str, news: News) -> None:
    """Give a person's seat to this phone. The old phone, if there is one, loses it at once."""
    if old := table.people[person].phone:
        _withdraw(table, person, everything=False)
        _turn_away(table, old, news)
    for knock in table.knocks:
        if knock.person == person:
            _turn_away(table, knock.phone, News("seat taken", table.people[person].name))
    table.turned_away.pop(phone, None)
    table.people[person].phone, table.people[person].loan = phone, None
    if not table.hand().closed:
        table.hand().borrowers = [each for each in table.hand().borrowers if each != person]
    table.shared |= sum(1 for each in table.people if each.phone) > 1
    table.knocks = [knock for knock in table.knocks if knock.phone != phone and knock.person != person]
    table.announce(news)


def _check_room_for_a_screen(table: Table) -> None:
    if len(table.screens) >= MAX_SCREENS:
        raise OverLimit(
            msg(
                "A table can have at most {most} screens. A player can remove them on the Table page.",
                most=MAX_SCREENS,
            )
        )


def check_unseated(table: Table, phone: str) -> None:
    """Refuse a phone that already has a place at the table."""
    if phone in table.phones():
        raise Refused(msg("This phone already has a place at the table. One phone holds one seat."))


def check_silent(person: Person, connected: Collection[str]) -> None:
    """Refuse to move a seat whose own phone is among those just heard from."""
    if person.phone in connected:
        raise Refused(
            msg("{name}’s phone is connected, so only it can give the seat away.", name=person.name)
        )


def _making_room(knocks: list[Knock], network: str) -> list[Knock]:
    """The queue less one phone from the address that has filled it. Raises OverLimit if none has."""
    waiting = Counter(knock.network for knock in knocks)
    crowding = max(knocks, key=lambda knock: waiting[knock.network])
    if waiting[crowding.network] <= waiting[network] + 1:
        raise OverLimit(msg("Too many phones are waiting. Ask somebody at the table to answer them."))
    return [knock for knock in knocks if knock is not crowding]


def ask_for_seat(table: Table, phone: str, person: int | None, network: str = "") -> None:
    """Give a phone a free seat that shows no secrets, or else queue it for a player to answer."""
    check_unseated(table, phone)
    if table.check:
        raise Refused(ONLY_A_SHEET)
    if table.practice:
        raise Refused(msg("This is a practice table, for one phone."))
    if person is not None and person not in range(len(table.people)):
        raise Refused(msg("There is no such seat at this table."))
    if person is None:
        _check_room_for_a_screen(table)
    if len(table.news) >= MAX_NEWS:
        raise OverLimit(msg("Seats have changed hands too often at this table. Start a new one."))
    if person is not None and not table.people[person].phone and not _needs_allowing(table, person):
        hand_over(table, person, phone, News("joined", table.people[person].name))
        return
    others = [knock for knock in table.knocks if knock.phone != phone]
    if len(others) >= MAX_KNOCKS:
        others = _making_room(others, network)
    table.turned_away.pop(phone, None)
    table.knocks_so_far += 1
    table.knocks = [*others, Knock(table.knocks_so_far, phone, person, network)]


def answer_knock(table: Table, by: int, number: int, welcome: bool, connected: Collection[str]) -> None:
    """Let a waiting phone in, or turn it away. `connected` are the phones just heard from."""
    knock = next((each for each in table.knocks if each.number == number), None)
    if knock is None:
        return
    table.knocks.remove(knock)
    allower = table.people[by].name
    if not welcome:
        _turn_away(table, knock.phone, News("refused"))
        return
    check_unseated(table, knock.phone)
    if knock.person is None:
        _check_room_for_a_screen(table)
        table.screens.append(knock.phone)
        table.announce(News("screen joined", by=allower))
        return
    person = table.people[knock.person]
    if by != knock.person:
        check_silent(person, connected)
    if by not in (knock.person, table.host) and not may_direct(table, by):
        raise Refused(msg("Only the host or a player in this hand can let somebody take a seat."))
    news = News("seat moved" if person.phone else "let in", person.name, allower)
    hand_over(table, knock.person, knock.phone, news)


def remove_screens(table: Table, by: int) -> None:
    if table.screens:
        table.announce(News("screens removed", by=table.people[by].name))
    for phone in table.screens:
        _turn_away(table, phone, table.news[-1])
    table.screens = []


def leave(table: Table, phone: str, by_mistake: bool = False) -> None:
    """Take a phone off the table. One that was there `by_mistake` takes its secrets in this hand with it."""
    person = table.person_with(phone)
    if person is None:
        table.screens.remove(phone)
        return
    others = [index for index, other in enumerate(table.people) if other.phone and index != person]
    if not others:
        raise Refused(msg("Yours is the only phone at this table. Delete the table instead."))
    if by_mistake:
        _doubt_answers(table, person)
    _withdraw(table, person, everything=by_mistake)
    table.people[person].phone = None
    table.people[person].had_phone |= not by_mistake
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
