"""Whose turn it is, who is out and who has won, all from the public entries."""

from collections.abc import Set
from dataclasses import dataclass, field
from typing import assert_never

from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    leaver,
)
from companion.games.mystery_hand.moves import ToAsk, ToAskAll, ToRequest, ToSeek
from companion.games.mystery_hand.variants import AGAIN_FOR_EVERYONE, DECLARE_AFTER, TWO_BLIND, two_sided
from companion.record import Header, Line, Seat
from companion.wording import Message, msg

_Asked = tuple[Seat, int, frozenset[Seat]]
"""Who asked, for which cards, and of whom. To repeat all three earns no extra turn."""


@dataclass
class Play:
    """The public state of a hand, moved on one entry at a time."""

    header: Header
    turn: Seat
    out: set[Seat] = field(default_factory=set)
    winner: Seat | None = None
    revealed: bool = False
    again: bool = False
    """Whether the turn is an extra one."""
    perhaps: Seat | None = None
    """Who may have earned an extra turn, by an answer that was missed."""
    deciding: Seat | None = None
    """Who has just made a request, and may declare at once."""
    bound: Seat | None = None
    """Who has turned up their four in the blind form, and must declare."""
    asked: set[_Asked] = field(default_factory=set)
    """The requests for groups that have been made."""
    notes: dict[int, Message] = field(default_factory=dict)
    """By line number, a remark on each turn that broke the rules."""
    skipped: dict[int, tuple[Seat, ...]] = field(default_factory=dict)
    """By line number, the players whose turns are missing just before it."""

    @property
    def over(self) -> bool:
        return self.winner is not None or self.revealed

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.header.seats if seat not in self.out]

    @property
    def status(self) -> Message:
        """One short sentence on how the hand stands."""
        player = self.header.player
        if self.winner is not None:
            if self.playing == [self.winner]:
                return msg("{Who:you win|{who} wins}, as the last player left.", who=player(self.winner))
            return msg("{Who:you win|{who} wins}.", who=player(self.winner))
        if self.revealed:
            return msg("The mystery hand is revealed.")
        if self.bound is not None:
            return msg("{Who} must declare now.", who=player(self.bound))
        if self.again:
            return msg("{Who:you go|{who} goes} again.", who=player(self.turn))
        if self.deciding is None:
            return msg("{Who:your|{who}’s} turn.", who=player(self.turn))
        return msg(
            "{Who:your|{who}’s} turn, but {other} may declare.",
            who=player(self.turn),
            other=player(self.deciding),
        )

    def must_turn_up(self, seat: Seat) -> bool:
        """Whether a player has yet to turn up their own four before they can declare."""
        return TWO_BLIND in self.header.variants and self.bound != seat

    def _as_asked(self, request: ToAsk | ToAskAll, out: Set[Seat]) -> _Asked:
        """Put a request in the form by which a repeat is known."""
        whom = {request.asked} if isinstance(request, ToAsk) else {*self.header.seats} - {request.seat, *out}
        return request.seat, request.group.mask, frozenset(whom)

    def could_go_again(self, request: ToRequest, out: Set[Seat]) -> bool:
        """Whether four cards in answer would earn another turn, if it is not put to these players."""
        if isinstance(request, ToSeek) or two_sided(self.header):
            return False
        if isinstance(request, ToAsk) and AGAIN_FOR_EVERYONE in self.header.options:
            return False
        return self._as_asked(request, out) not in self.asked

    def _pass_from(self, seat: Seat) -> None:
        """Give the turn to the next player after this seat who is still in."""
        self.turn = next((other for other in self.header.clockwise_from(seat) if other not in self.out), seat)
        self.again, self.perhaps, self.deciding, self.bound = False, None, None, None

    def _request(self, request: Request) -> None:
        """Pass the turn on after a request, unless its answer earns another."""
        self._pass_from(request.seat)
        if not isinstance(request, Seek):
            counts = [request.count] if isinstance(request, Ask) else [count for _, count in request.counts]
            move, out = request.move, request.out if isinstance(request, AskAll) else frozenset()
            if self.could_go_again(move, out) and request.seat not in self.out:
                if sum(filter(None, counts)) >= 4:
                    self.turn, self.again = request.seat, True
                elif None in counts:
                    self.perhaps = request.seat
            self.asked.add(self._as_asked(move, out))
        if DECLARE_AFTER in self.header.options and not self.again and request.seat not in self.out:
            self.deciding = request.seat

    def _leave(self, seat: Seat) -> None:
        """Put a player out. If only one is left, that one wins."""
        self.out.add(seat)
        if seat in (self.turn, self.deciding):
            self._pass_from(seat)
        if len(self.playing) == 1:
            self.winner = self.playing[0]

    def _is_due(self, entry: Request | Declare) -> bool:
        """Whether this player had the right to take this turn."""
        return entry.seat in (self.turn, self.perhaps, self.deciding if isinstance(entry, Declare) else None)

    def _remark(self, entry: Request | Declare) -> Message | None:
        """Say which rule a turn breaks, if any. It is followed all the same."""
        header = self.header
        if self.over:
            return msg("The hand was already over.")
        if gone := [seat for seat in taking_part(entry) if seat in self.out]:
            return msg("{Who:you were|{who} was} already out.", who=header.player(gone[0]))
        if not self._is_due(entry):
            return msg("It was {who:your|{who}’s} turn.", who=header.player(self.turn))
        if isinstance(entry, Declare) and self.must_turn_up(entry.seat):
            return msg("A player turns up their own four before declaring.")
        if isinstance(entry, Request) and self.bound == entry.seat:
            return msg("After turning up their four, a player must declare.")
        return None

    def follow(self, line: Line[Entry]) -> None:
        """Move the state on by one line."""
        entry = line.entry
        if isinstance(entry, Request | Declare) and (remark := self._remark(entry)):
            self.notes[line.number] = remark
        if self.over:
            return
        if isinstance(entry, Request | Declare) and not self._is_due(entry):
            passed = self.header.from_up_to(self.turn, entry.seat)
            self.skipped[line.number] = tuple(seat for seat in passed if seat not in self.out)
        match entry:
            case Ask() | AskAll() | Seek():
                self._request(entry)
            case Declare():
                self._pass_from(entry.seat)
                if entry.right:
                    self.winner = entry.seat
            case TurnsUp():
                if TWO_BLIND in self.header.variants:
                    self.turn, self.bound, self.deciding = entry.seat, entry.seat, None
            case Passes():
                if entry.seat == self.deciding:
                    self.deciding = None
            case Reveal():
                self.revealed = True
            case Holds() | FaceUp() | Shows() | SetsAside() | Knows():
                pass
            case _:
                assert_never(entry)
        if (seat := leaver(entry)) is not None:
            self._leave(seat)


def taking_part(entry: Request | Declare) -> list[Seat]:
    """List whoever takes the turn, and those who are logged as answering."""
    match entry:
        case Ask():
            return [entry.seat, entry.asked]
        case AskAll():
            return [entry.seat, *(seat for seat, count in entry.counts if count)]
        case Seek():
            return [entry.seat] if entry.holder is None else [entry.seat, entry.holder]
        case Declare():
            return [entry.seat]
        case _:
            assert_never(entry)


def replay(view: View) -> Play:
    """Follow a view from the deal, and give the state after its last line."""
    play = Play(view.header, view.header.clockwise_from(view.header.dealer)[0])
    for line in view.lines:
        play.follow(line)
    return play
