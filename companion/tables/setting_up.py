"""Changing the players, the game, the rules or the help: of the hand in play, or else of the next."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.errors import OverLimit, Refused
from companion.games.setup import choices_of
from companion.log.audience import only
from companion.notation.tokens import name_key
from companion.record import Header, Seat
from companion.tables.evening import STILL_PLAYED, deal, hand_for, is_over, may_direct, move_on
from companion.tables.help_levels import Level, highest
from companion.tables.news import Kind, News
from companion.tables.reseating import Reseating
from companion.tables.seat_logs import log_for
from companion.tables.table import MAX_CORRECTIONS, Correction, Hand, Table
from companion.wording import msg


@dataclass(frozen=True)
class Plan:
    """What the set-up form asks for. Its sequences go by seat."""

    header: Header
    """The game, players and rules; with `me`, if the form says which player its sender is."""
    levels: Sequence[Level | None]
    """Each player's help. None leaves it as it is."""
    rows: Sequence[int | None]
    """The person whose name stood in that row of the form when it was opened."""


def _typed_over(table: Table, plan: Plan) -> dict[Seat, int]:
    """The seats where a name that is new to this hand replaces one that has gone, and whose that was."""
    names = [name_key(name) for name in plan.header.players]
    playing = {person: name_key(table.people[person].name) for person in table.hand().people}
    first_rows = {
        person: seat
        for seat, (person, name) in reversed(list(enumerate(zip(plan.rows, names, strict=False))))
        if person in playing and playing[person] not in names and name not in playing.values()
    }
    return {seat: person for person, seat in first_rows.items()}


def _correct_names(table: Table, plan: Plan) -> None:
    """A new name in the seat of somebody who has not played before is theirs, corrected."""
    known = {name_key(each.name) for each in table.people}
    played = {person for hand in table.hands[:-1] for person in hand.people}
    for seat, person in _typed_over(table, plan).items():
        name = plan.header.players[seat]
        if name_key(name) not in known and person not in played:
            table.people[person].name = name


def _become(table: Table, person: int, other: int) -> None:
    """Move this phone to the player that it should have been from the start."""
    last, taken = table.hand(), table.people[other]
    sealed = any(other in hand.people and not hand.cards_open for hand in table.hands[:-1])
    if taken.phone or taken.had_phone or table.has_borrowed(other) or (table.shared and sealed):
        raise Refused(
            msg(
                "{name}’s seat may hold cards that are not yours. "
                "Choose “I picked the wrong name” on the Table page, and ask for it.",
                name=taken.name,
            )
        )
    theirs = [only((seat,)) for seat, each in enumerate(last.people) if each == other]
    if not table.shared and any(each.audience in theirs for each in table.actions_of(last)):
        raise Refused(msg("This record has {name}’s own cards. Import it again as them.", name=taken.name))
    taken.phone, table.people[person].phone = table.people[person].phone, None
    table.host = other if table.host == person else table.host
    table.founder = other if table.founder == person else table.founder


def _correction(table: Table, hand: Hand, plan: Plan, was: int, now: int) -> Correction:
    """How the old seats map to the new. Entries follow names, and secrets the phones that saw them."""
    last = table.hand()
    stand_ins = {person: seat for seat, person in _typed_over(table, plan).items()}
    seats = [stand_ins.get(person, hand.seat_of(person)) for person in last.people]
    eyes: list[Seat | None] = []
    readers: list[int | None] = []
    for person in last.people:
        reader = now if person == was else None if person == now else person
        if reader == person and person in stand_ins:
            stand_in = hand.people[stand_ins[person]]
            reader = person if table.people[person].phone or table.people[stand_in].phone else stand_in
        readers.append(reader)
        eyes.append(hand.seat_of(reader))
    return Correction(last, hand.key, seats, eyes, readers)


def _keep_help_fair(table: Table, hand: Hand, plan: Plan, correction: Correction) -> None:
    """Set each seat's help for a corrected hand, and refuse to raise it once the cards are dealt."""
    last = correction.before
    most = highest(map(last.level_of, range(len(last.people))))
    had = {new: last.level_of(old) for old, new in enumerate(correction.eyes)}
    named = {new: last.level_of(old) for old, new in enumerate(correction.seats)}
    versions = (last, *(each.before for each in table.corrections_of(last)))
    dealt = any(action.kind == "add" for each in versions for action in table.actions_of(each))
    begun = not table.practice and log_for(table, last, None).begun
    levels = []
    for seat, wanted in enumerate(plan.levels):
        before = had.get(seat) or named.get(seat)
        level = wanted or before or last.level
        if begun and before and level != before:
            raise Refused(msg("A turn has been logged, so the help stays as it is until the next hand."))
        if (begun or (table.shared and dealt)) and not (before or most).allows(level):
            raise Refused(msg("The cards are dealt, so the help level cannot be raised until the next hand."))
        levels.append(level)
    hand.set_levels(levels)


def _reads_the_same(table: Table, last: Hand, hand: Hand) -> bool:
    """Whether every entry is sure to read as before. An added house rule, or an amount, changes none."""
    old, new = ({choice.key for choice in choices_of(each.game, table.header(each))} for each in (last, hand))
    same = (hand.game_key, hand.people, hand.variants) == (last.game_key, last.people, last.variants)
    return same and old <= new


def _correct(table: Table, person: int, plan: Plan) -> int:
    """Put the set-up of the hand in play right. Returns the person whose seat this phone then holds."""
    last, me = table.hand(), plan.header.me
    if person != table.host and not may_direct(table, person):
        raise Refused(msg("You are sitting out. Ask a player to change this hand."))
    _correct_names(table, plan)
    hand = hand_for(table, plan.header, [last.level] * len(plan.header.players))
    now = person if me is None or table.practice or person not in last.people else hand.people[me]
    if now != person:
        _become(table, person, now)
        if table.shared:
            table.announce(News("mistook", table.people[person].name, table.people[now].name))
    correction = _correction(table, hand, plan, person, now)
    _keep_help_fair(table, hand, plan, correction)
    same_deal = (hand.dealer, hand.options) == (last.dealer, last.options)
    if now == person and _reads_the_same(table, last, hand) and (same_deal or not table.practice):
        last.dealer, last.options = hand.dealer, hand.options
        last.level, last.levels = hand.level, hand.levels
        return now
    if (table.practice or hand.game_key != last.game_key) and log_for(table, last, None).begun:
        raise Refused(STILL_PLAYED)
    if len(table.corrections) >= MAX_CORRECTIONS:
        raise OverLimit(msg("A table’s set-up can be corrected at most {most} times.", most=MAX_CORRECTIONS))
    table.hands.pop()
    deal(table, hand)
    if not table.practice:
        table.corrections.append(correction)
        reseating = Reseating(table, correction)
        table.append(hand, *reseating.actions())
        hand.marks, hand.help_taken = reseating.marks(), last.help_taken
        readers = (
            correction.readers[seat] for seat, each in enumerate(last.people) if each in last.borrowers
        )
        hand.borrowers, hand.openings = [each for each in readers if each is not None], [*last.openings]
    return now


def set_up(table: Table, last: Hand, person: int, plan: Plan) -> int:
    """Correct the hand in play, or deal the next if it is over. Returns this phone's person afterwards."""
    if last is not table.hand():
        raise Refused(
            msg("Somebody has dealt the next hand meanwhile. Go back to the table, and start from there.")
        )
    over = is_over(table, last)
    if over:
        had = {name_key(table.people[each].name): last.level_of(at) for at, each in enumerate(last.people)}
        asked = zip(plan.header.players, plan.levels, strict=True)
        levels = [level or had.get(name_key(name), last.level) for name, level in asked]
        move_on(table, person, hand_for(table, plan.header, levels))
    else:
        person = _correct(table, person, plan)
    if table.shared:
        hand, who = table.hand(), table.people[person].name
        kind: Kind = "corrected" if not over else "set up by seat" if hand.levels else "set up"
        table.announce(News(kind, by=who, hand=len(table.hands), game=hand.game_key, level=hand.level))
    return person
