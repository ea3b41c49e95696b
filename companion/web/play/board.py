"""The play screen's values, gathered from one Sight."""

from dataclasses import dataclass
from typing import Any

from flask import url_for

from companion.cards import JOKER, Card, code
from companion.games.knowledge import Knowledge
from companion.games.mending import Mending, Repair
from companion.games.protocol import TURN, Captions
from companion.games.slots import Slots, fill_slots
from companion.log.replay import Row
from companion.notation.names import initials
from companion.plumbing.once import once
from companion.record import Seat, seat_word
from companion.tables import deduction_cache
from companion.tables.deduction_cache import Conclusion
from companion.tables.lamp import to_spot
from companion.tables.sight import Sight
from companion.web import grid
from companion.web.play.book_keeper import book_data
from companion.web.play.borrowing import broken_seals, owed_cards
from companion.web.play.keypad_data import present_position, table_data
from companion.web.play.log_sentences import (
    Disagreement,
    Gap,
    LogItem,
    disagreements,
    log_items,
    order_in_doubt,
    told,
)
from companion.web.play.own_word import ruled_lines
from companion.web.play.undo_history import History
from companion.web.practice.practice_screen import PracticeScreen
from companion.wording import Message, Text, msg, msg_for

TABS = {
    "grid": (msg_for("tab", "Cards"), "notebook"),
    "players": (msg_for("tab", "Players"), "notebook"),
    "log": (msg_for("tab", "Log"), "notebook"),
    "coach": (msg_for("tab", "Coach"), "coach"),
}


@dataclass
class Board:
    """All that the play screen shows to one phone. Each part is worked out when a template first asks."""

    sight: Sight
    wanted_tab: str = "grid"
    patient: bool = False
    """Whether to wait for slow deductions. A tap does not; its page asks again for the rest."""
    previous: Sight | None = None
    """The hand before, since its last turns may arrive, and be disputed, after the next is dealt."""

    @once
    def tabs(self) -> dict[str, Message]:
        """The titles of the tabs that this seat's help level allows, by key."""
        sight = self.sight
        tabs = {key: title for key, (title, level) in TABS.items() if sight.allows(level)}
        if not sight.over:
            return tabs
        return {"result": msg_for("tab", "Result")} | {key: tabs[key] for key in tabs if key != "coach"}

    @once
    def tab(self) -> str:
        """The tab to show: the one that was asked for, or else the first that is allowed."""
        return self.wanted_tab if self.wanted_tab in self.tabs else next(iter(self.tabs), "grid")

    @once
    def practice(self) -> PracticeScreen | None:
        """What the screen adds for a seat in practice. None at a real table."""
        return (
            PracticeScreen(self.sight) if self.sight.table.practice and self.sight.seat is not None else None
        )

    @once
    def stamp(self) -> str:
        """A tag that changes whenever this board should be drawn again. Polls send it back."""
        earlier = len(self.previous.log.actions) if self.previous else 0
        return f"{self.sight.stamp}-{earlier}-{self.tab}"

    @property
    def status(self) -> Text:
        """One short sentence on how the hand stands."""
        sight = self.sight
        if sight.abandoned:
            return msg("Hand {number} was abandoned.", number=sight.number)
        return (
            msg("Nobody won this hand.")
            if sight.over and not sight.standing.winners
            else sight.standing.status
        )

    @once
    def last_turn(self) -> Row | None:
        """The last entry that the whole table saw, if there is one. In a hand that is over, it ended it."""
        log = self.sight.log
        ended = (row for row in reversed(log.rows) if row.public and log.is_turn(row))
        return next(ended, None)

    @property
    def how_it_ended(self) -> Text:
        """The winning hand where there is one to name, and otherwise the winner's last turn."""
        sight, last = self.sight, self.last_turn
        if sight.standing.summary or not (last and sight.standing.winners):
            return sight.standing.summary
        return told(sight, last.text)

    @property
    def captions(self) -> Captions:
        return self.sight.game.text.CAPTIONS

    @once
    def conclusion(self) -> Conclusion | None:
        """The deduction, as far as this request waits for it. None where the help level allows none.

        For a seat that works it out, only a clash in the log and the lamp may be drawn from it.
        """
        if not self.sight.allows("work-it-out"):
            return None
        return (deduction_cache.deduce_further if self.patient else deduction_cache.deduce_quickly)(
            self.sight.view
        )

    @once
    def deduced(self) -> Knowledge | None:
        """What the log proves. None if that is not to be shown or not ready, or if no deal fits."""
        return self.conclusion.knowledge if self.conclusion and not self.sight.pencils else None

    @once
    def to_spot(self) -> int:
        """How many cards could be struck or put in a slot, and are not."""
        proved = self.conclusion and self.conclusion.knowledge
        return to_spot(self.sight, proved) if proved else 0

    @once
    def seen(self) -> Knowledge:
        """What is known from the cards in plain sight, with no deduction."""
        return self.sight.game.deduction.seen(self.sight.view)

    @once
    def _before(self) -> Conclusion:
        """The deduction as it stood before the last entry, to show what that entry changed."""
        view = self.sight.view
        earlier = view.first(len(view.lines) - 1)
        if not self.patient:
            return deduction_cache.deduce_quickly(earlier)
        knowledge = deduction_cache.possibilities(earlier)
        return Conclusion(knowledge, contradicted=knowledge is None)

    @property
    def unfinished(self) -> bool:
        """Whether a deduction is still to come, so that the page should ask again and wait for it."""
        if self.conclusion is None or self.patient:
            return bool(self.conclusion and not self.conclusion.finished)
        return not self.conclusion.finished or (self._shows_change and self._before == Conclusion())

    @once
    def knowledge(self) -> Knowledge:
        """What the grid shows. While the answer is awaited, it stays as it was before the last entry."""
        conclusion, view = self.conclusion, self.sight.view
        if conclusion is None or self.sight.pencils:
            return self.sight.on_the_grid
        if conclusion.mending:
            return conclusion.mending.holds or self.seen
        if conclusion.knowledge or conclusion.contradicted or conclusion.cut_short:
            return conclusion.knowledge or self.seen
        earlier = deduction_cache.remembered(view.first(len(view.lines) - 1))
        return earlier or self.seen

    @property
    def shows_knowledge(self) -> bool:
        """Whether this is a tab that shows what is known."""
        return self.tab in TABS and self.sight.allows("notebook")

    @property
    def _shows_change(self) -> bool:
        return bool(self.deduced and self.sight.view.lines and self.shows_knowledge)

    @once
    def learned(self) -> Text | None:
        """What the last entry taught, if that is known and is to be shown."""
        if not (self.deduced and self._shows_change and self._before.knowledge) or self.sight.over:
            return None
        learned = self.sight.game.telling.learned(self.sight.view, self._before.knowledge, self.deduced)
        return learned if self.log_items[-1].turn else None

    @once
    def slots(self) -> Slots:
        return fill_slots(self.knowledge)

    @property
    def caveat(self) -> Message | None:
        """What the grid shows, when that is less than all that the log proves."""
        conclusion = self.conclusion
        if conclusion is None or self.sight.pencils:
            return msg("Tap a card to strike it out, or a slot to fill it.")
        if conclusion.mending and conclusion.mending.holds:
            return msg("This much holds whichever entry is wrong.")
        if conclusion.finished and not conclusion.knowledge:
            return msg("The dark cards are those that you have seen. Working out more takes too long.")
        return None

    @property
    def takes_my_word(self) -> bool:
        """Whether what is shown counts a line that rules cards in or out."""
        return self.sight.allows("work-it-out") and bool(ruled_lines(self.sight))

    @once
    def may_declare(self) -> bool:
        """Whether this seat could name the hidden cards just now."""
        return (
            not (self.sight.over or self.sight.lender) and self.sight.seat in self.sight.standing.may_declare
        )

    def cells(self) -> list[grid.Cell]:
        return grid.cells(self.knowledge, self.sight.header, self.captions)

    def players(self) -> list[tuple[Seat, list[Card], tuple[Text, ...]]]:
        """Gives each player's known cards and open counts, from my left round to me."""
        sight, known = self.sight, self.knowledge
        about, me = sight.game.telling.about_player, sight.seat or 0
        return [
            (
                seat,
                sorted(card for card, holder in known.holders.items() if holder == seat)
                + [JOKER] * known.jokers.count(seat),
                about(sight.view, self.deduced, seat) if self.deduced else (),
            )
            for seat in sight.header.clockwise_from(me)
            if seat in known.players
        ]

    @property
    def cover(self) -> Message | None:
        """The cover's caption, while a neighbour who glanced at this phone could see their own card."""
        return None if self.sight.over or self.sight.table.practice else self.captions.cover

    @once
    def initials(self) -> tuple[str, ...]:
        return initials(self.sight.header.players)

    def panel(self) -> Any:
        """Gives the values for the game's own panel."""
        return self.sight.game.keypad.panel(self.sight.view, self.deduced, self.sight.standing)

    @once
    def log_items(self) -> list[LogItem]:
        return log_items(self.sight)

    @once
    def seals(self) -> dict[int, list[Message]]:
        return broken_seals(self.sight, self.log_items)

    def disagreements(self) -> list[tuple[Sight, Disagreement]]:
        """Lists the entries that two phones logged differently, in this hand and the one before."""
        seated = (
            each for each in (self.sight, self.previous) if each and each.seat is not None and not each.lender
        )
        return [(sight, each) for sight in seated for each in disagreements(sight)]

    def order_in_doubt(self) -> tuple[LogItem, LogItem] | None:
        """Gives two turns for a player to put in order, if the seating and the clock disagree on any."""
        return None if self.sight.seat is None or self.sight.lender else order_in_doubt(self.sight)

    def repair_text(self, repair: Repair) -> str:
        """Writes a repair's entry as the line that the phone would send."""
        return self.sight.game.notation.write(repair.entry, self.sight.log.unnamed)

    def takes(self, repair: Repair, item: LogItem) -> bool:
        """Whether this seat may make a repair to an entry just now."""
        return self.sight.may(repair.op, item.id, self.repair_text(repair), item.revision)

    def repairs(self, mending: Mending) -> list[Repair]:
        """Picks the repairs that this seat may make."""
        return [each for each in mending.repairs if self.takes(each, self.log_items[each.number - 1])]

    def lacking(self) -> dict[int, Text]:
        """Gives invitations to add what only this seat saw, by line number."""
        sight = self.sight
        if sight.table.practice or sight.lender:
            return {}
        lines = sight.view.lines if self.tab == "log" else sight.view.lines[-6:]
        asked = ((line, sight.game.keypad.lacking(sight.view, line.entry)) for line in lines)
        return {line.number: invitation for line, invitation in asked if invitation and not line.doubted}

    @once
    def history(self) -> History:
        return History(self.sight)

    @once
    def recent_gaps(self) -> list[Gap]:
        """Each player's latest missed turn, within a round of the present. The log has them all."""
        sight = self.sight
        if sight.over or sight.table.practice or sight.lender:
            return []
        gaps: list[Gap] = []
        for item in [item for item in self.log_items if item.turn][-len(sight.header.players) :]:
            since = {
                sight.game.rules.actor(sight.view.lines[item.number - 1].entry),
                *(gap.seat for gap in item.gaps),
            }
            gaps = [*(gap for gap in gaps if gap.seat not in since), *item.gaps]
        return gaps

    def gap_data(self, gap: Gap) -> dict[str, Text]:
        """Gives what the script needs to start filling in a missed turn."""
        sight = self.sight
        pad = url_for("play.keypad_at", table_id=sight.table_id, entry_id=gap.before, hand=sight.hand)
        title = msg("Filling in {who:your|{who}’s} missed turn", who=sight.header.player(gap.seat))
        return {
            "gap": seat_word(gap.seat),
            "target": gap.before,
            "after": gap.after,
            "title": title,
            "pad": pad,
        }

    def left_out(self) -> dict[Seat, int]:
        """Finds the players who are in the game, with the number of turns logged as if they were not."""
        standing = self.sight.standing
        lines = standing.left_out.items() if self.sight.allows("notebook") else ()
        return {seat: len(numbers) for seat, numbers in lines if seat not in standing.out}

    def _undoable_turns(self) -> dict[str, str]:
        """Says whose turn it would be after each Undo, for a phone that has to work that out offline."""
        log, rules = self.sight.log, self.sight.game.rules
        added = (each for each in self.history.choices("undo") if each.kind == "add" and each.public)
        entries = {each.id: log.entry(each.public) for each in added if each.id not in log.copied}
        actors = {key: rules.actor(entry) for key, entry in entries.items() if rules.topic(entry) == TURN}
        return {key: seat_word(actor) for key, actor in actors.items() if actor is not None}

    def script_data(self) -> dict[str, Any]:
        """Gathers what the page's scripts need. A released page reads `game` and `seat` from it."""
        sight, standing = self.sight, self.sight.standing
        data: dict[str, Any] = {
            "hand": sight.hand,
            "game": sight.game.key,
            "seat": sight.seat,
            "stamp": self.stamp,
            "tab": self.tab,
            "after": sight.log.last_public,
            "shared": sight.table.phones > 1,
            "over": sight.over,
            "timer": None if sight.over else standing.timer,
            "timed_turn": standing.timed_turn,
            "practice": bool(sight.table.practice),
        }
        if sight.seat is not None:
            shown = self.knowledge if self.shows_knowledge else None
            data["table"], data["position"] = table_data(sight, shown), present_position(sight)
            data["book"] = None if sight.lender else book_data(sight)
            if sight.lender:
                data["owed"] = owed_cards(sight, self.log_items)
                data["explains"] = sight.allows("deductions")
            data["marks"] = {code(card): mark for card, mark in sight.marks.items()} if shown else {}
            data["undo"], data["echoed"] = self.history.phrases(), self.history.echoed
            data["gaps"] = {seat_word(gap.seat): self.gap_data(gap) for gap in self.recent_gaps}
            data["turns"] = self._undoable_turns()
            if (
                sight.table.practice
                and not sight.closed
                and standing.turn is not None
                and standing.turn != sight.seat
            ):
                data["computer"] = seat_word(standing.turn)
                data["deciding"], data["out"] = standing.deciding == sight.seat, sight.seat in standing.out
        return data
