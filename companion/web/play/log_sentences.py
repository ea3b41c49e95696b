"""The log in sentences."""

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
    """Only public turns are counted, so a turn has the same number on every phone."""
    tell: Callable[[], Text]
    doubted: bool
    note: Text
    revision: str
    gaps: tuple[Gap, ...]
    """Just before it."""
    unspoken: bool
    """Whether it may name cards that the table did not hear."""

    @property
    def sentence(self) -> Text:
        """Made only if it is shown: most boards tell just the last entry."""
        return self.tell()


@dataclass(frozen=True)
class Redoing:
    """An offer to redo the answers that came from my cards before I corrected them."""

    cards: str
    count: int
    sentences: tuple[Text, ...]
    """As they would then read. None are given where the help level shows no log."""


@dataclass(frozen=True)
class Version:
    sentence: Text
    credit: Message


@dataclass(frozen=True)
class Disagreement:
    id: str
    first: Version | None
    """None if it has since been taken out of the log."""
    second: Version
    both: bool


def log_items(sight: Sight) -> list[LogItem]:
    """In step with the view's lines, so it is empty where the help level shows no log."""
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
    return sight.game.text.tell(sight.log.entry(text), sight.header)


def redoings(sight: Sight) -> list[Redoing]:
    found = []
    for stale in stale_answers(sight.log):
        entries = stale.redone.values() if sight.allows("notebook") else ()
        sentences = tuple(sight.game.text.tell(entry, sight.header) for entry in entries)
        found.append(Redoing(stale.cards.id, len(stale.redone), sentences))
    return found


def own_lines(sight: Sight) -> list[int]:
    return [line.number for line in own_cards(sight.game, sight.view)]


def _version(sight: Sight, text: str, action: Action) -> Version:
    if action.by is None:
        return Version(told(sight, text), msg("The app logged this"))
    return Version(told(sight, text), msg("{Who} logged this", who=sight.header.player(action.by)))


def disagreements(sight: Sight) -> list[Disagreement]:
    found = []
    for second in sight.log.disputes:
        first = sight.log.by_id[second.target]
        both = (
            first.live and not second.hidden and sight.game.rules.topic(sight.log.entry(first.text)) == TURN
        )
        earlier = _version(sight, first.text, first.last) if first.live else None
        later = _version(sight, second.private or second.public, second)
        found.append(Disagreement(second.id, earlier, later, both))
    return found
