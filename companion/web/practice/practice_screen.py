"""What the play screen adds in practice, where it stands in for the table and for all that is said there."""

from dataclasses import dataclass
from typing import Any

from companion.games.protocol import Prompt
from companion.plumbing.once import once
from companion.record import Seat
from companion.tables.practice import GUIDED_SEED
from companion.tables.sight import Sight
from companion.web import access
from companion.wording import Text


@dataclass(frozen=True)
class Heard:
    """An entry as a player at a real table would have seen or heard it."""

    sentence: Text
    actor: Seat | None
    unspoken: bool


@dataclass
class PracticeScreen:
    """The play screen's values in practice. At any help level it tells what a real table would hear."""

    sight: Sight

    def _heard(self, entry: Any) -> Heard:
        game, header = self.sight.game, self.sight.header
        unspoken = game.rules.public(entry, header) != entry
        return Heard(game.text.tell(entry, header), game.rules.actor(entry), unspoken)

    @once
    def _my_move(self) -> int | None:
        """The place of my last move in the log."""
        rows = self.sight.log.rows
        return next((at for at in reversed(range(len(rows))) if rows[at].added.by == self.sight.seat), None)

    @once
    def recent(self) -> list[Heard]:
        """My last move and all that has followed. Until I have made one, all that followed the deal."""
        log = self.sight.log
        first_turn = next((at for at, row in enumerate(log.rows) if log.is_turn(row)), len(log.rows))
        start = first_turn if self._my_move is None else self._my_move
        return [self._heard(entry) for entry in log.view.entries[start:]]

    @property
    def undo_takes_my_move(self) -> bool:
        undoable = self.sight.log.undoable
        return bool(undoable) and undoable[0].kind == "add"

    @property
    def out(self) -> bool:
        """Whether I am out of the hand."""
        return self.sight.seat in self.sight.standing.out

    @once
    def prompt(self) -> Prompt | None:
        """What the guide says next, in a guided hand that is not over."""
        sight = self.sight
        guided = access.store().table(sight.table_id).hand(sight.hand).seed == GUIDED_SEED
        return sight.game.guide(sight.view) if guided and sight.game.guide and not sight.over else None
