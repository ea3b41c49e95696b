"""Puts the log into sentences for a page, with its missed turns and its disagreements."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from companion.games.mending import own_cards
from companion.games.protocol import TURN
from companion.log.actions import Action
from companion.log.stale_answers import stale_answers
from companion.record import Seat
from companion.tables.sight import Sight
from companion.wording import Message, Text, all_of, counted, msg, spaced


@dataclass(frozen=True)
class Gap:
    """A turn that nobody logged, between two public entries."""

    seat: Seat
    after: str
    before: str


@dataclass(frozen=True)
class LogItem:
    """An entry as a page lists it."""

    id: str
    number: int
    turn: int | None
    """Its number as a turn, if it is one. Only public turns count, so it is the same on every phone."""
    tell: Callable[[], Text]
    doubted: bool
    note: Text
    revision: str
    gaps: tuple[Gap, ...]
    """The turns that were missed just before it."""
    unspoken: bool
    """Whether it may name cards that the table did not hear."""

    @property
    def sentence(self) -> Text:
        """The entry in words. It is made only if it is shown, since most boards tell just the last entry."""
        return self.tell()


@dataclass(frozen=True)
class Redoing:
    """An offer to redo the answers that came from my cards before I corrected them."""

    cards: str
    count: int
    sentences: tuple[Text, ...]
    """The answers as they would then read. None are given where the help level shows no log."""


@dataclass(frozen=True)
class Version:
    """One phone's account of a disputed entry, and who logged it."""

    sentence: Text
    credit: Message


@dataclass(frozen=True)
class Disagreement:
    """Two accounts of what should be one entry, for the players to choose between."""

    id: str
    first: Version | None
    """The account that was logged first, or None if it has since been taken out of the log."""
    second: Version
    both: bool
    """Whether both could be kept, as two turns."""
    unspoken: bool = False
    """Whether it may name cards that the table did not hear."""


def log_items(sight: Sight) -> list[LogItem]:
    """Lists the entries for a page, one for each line of the view: none where the help level shows no log."""
    items, turns, previous, standing = [], 0, "", sight.standing
    tell, header = sight.game.text.tell, sight.header
    for row, line in zip(sight.log.rows, sight.view.lines, strict=False):
        is_turn = sight.log.is_turn(row)
        turns += is_turn
        sentence = partial(tell, line.entry, header)
        gaps = tuple(Gap(seat, previous, row.id) for seat in standing.skipped.get(line.number, ()))
        note = standing.notes.get(line.number, "")
        if out := [sight.header.player(seat) for seat, at in standing.left_out.items() if line.number in at]:
            left = counted(
                "{Who:you were|{who} was} not asked.", "{Who} were not asked.", len(out), who=all_of(out)
            )
            note = spaced(left, note)
        turn = turns if is_turn else None
        unspoken = not is_turn or row.text != row.public
        items.append(
            LogItem(row.id, line.number, turn, sentence, row.doubted, note, row.last.id, gaps, unspoken)
        )
        previous = row.id if row.public else previous
    return items


def told(sight: Sight, text: str) -> Text:
    """Words a line of notation as a sentence for this seat."""
    return sight.game.text.tell(sight.log.entry(text), sight.header)


def redoings(sight: Sight) -> list[Redoing]:
    """Lists the offers to redo answers that came from cards which this seat has since corrected."""
    found = []
    for stale in stale_answers(sight.log):
        if not sight.may("refill", stale.cards.id):
            continue
        entries = stale.redone.values() if sight.allows("notebook") else ()
        sentences = tuple(sight.game.text.tell(entry, sight.header) for entry in entries)
        found.append(Redoing(stale.cards.id, len(stale.redone), sentences))
    return found


def own_lines(sight: Sight) -> list[int]:
    """Gives the numbers of the lines in which this seat entered its own cards."""
    return [line.number for line in own_cards(sight.game, sight.view)]


def _version(sight: Sight, text: str, action: Action) -> Version:
    if action.by is None:
        return Version(told(sight, text), msg("The app logged this"))
    return Version(told(sight, text), msg("{Who} logged this", who=sight.header.player(action.by)))


def disagreements(sight: Sight) -> list[Disagreement]:
    """Puts each open dispute into words; or else the first turn that is held back, as the rest may follow."""
    found = []
    for second in sight.log.disputes:
        first = sight.log.by_id[second.target]
        both = (
            first.live and not second.hidden and sight.game.rules.topic(sight.log.entry(first.text)) == TURN
        )
        earlier = _version(sight, first.text, first.last) if first.live else None
        later = _version(sight, second.private or second.public, second)
        found.append(Disagreement(second.id, earlier, later, both, unspoken=bool(second.private)))
    held = next((row for row in sight.log.places if row.rival), None)
    if held and held.rival and not found:
        earlier, later = (_version(sight, row.text, row.added) for row in (held.rival, held))
        found.append(Disagreement(held.id, earlier, later, both=True))
    return found


def order_in_doubt(sight: Sight) -> tuple[LogItem, LogItem] | None:
    """Gives two turns of which the table should say which came first, once nothing else is disputed."""
    pair = sight.log.turn_order.in_doubt()
    if pair is None or not sight.allows("notebook") or sight.closed or disagreements(sight):
        return None
    items = {item.id: item for item in log_items(sight)}
    return items[pair[0].id], items[pair[1].id]
