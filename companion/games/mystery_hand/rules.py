"""Who sees what, whose turn it is, and who has won."""

from dataclasses import dataclass, field, replace

from companion.cards import label, mask_of
from companion.errors import Refused
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Passes,
    Request,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    leaver,
    wanted,
)
from companion.games.mystery_hand.facts import seen_in_hands
from companion.games.mystery_hand.telling import does, subject, who, whose
from companion.games.mystery_hand.variants import (
    AGAIN_FOR_EVERYONE,
    DECLARE_AFTER,
    GUESSING,
    TWO_BLIND,
    TWO_CHOSEN,
    TWO_SEEN,
    face_up_size,
    hand_size,
    has_jokers,
    two_sided,
)
from companion.games.protocol import TURN, Standing
from companion.record import Header, Line, Seat

_TOPICS = {Holds: "holds", Shows: "shows", SetsAside: "sets aside", TurnsUp: "turns up"}


def dealing(header: Header) -> str:
    if TWO_CHOSEN in header.variants:
        return "Deal 26 cards each. Each player picks four to set aside face down, and holds the other 22."
    if two_sided(header):
        look = "Look at your own four" if TWO_SEEN in header.variants else "Nobody looks at them"
        return f"Deal four cards face down beside each player. {look}. Then deal 22 each."
    jokers = "Shuffle two jokers into the rest, and deal" if has_jokers(header) else "Deal"
    left = face_up_size(header)
    spare = f" Turn the last {'card' if left == 1 else left} face up." if left else ""
    return f"Lay four cards face down, unseen. {jokers} {hand_size(header)} cards each.{spare}"


def public(entry: Entry, header: Header) -> Entry | None:
    if isinstance(entry, Holds | SetsAside):
        return None
    if isinstance(entry, Ask) and entry.faces and not two_sided(header):
        return replace(entry, faces=())
    return entry


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    if isinstance(entry, Holds | SetsAside):
        return frozenset((entry.seat,))
    if isinstance(entry, Ask) and entry.faces and not two_sided(header):
        return frozenset((entry.seat, entry.asked))
    return frozenset(header.seats)


def actor(entry: Entry) -> Seat | None:
    return None if isinstance(entry, FaceUp | Reveal) else entry.seat


def topic(entry: Entry) -> str:
    if isinstance(entry, Request | Declare | Passes):
        return TURN
    if isinstance(entry, FaceUp | Reveal):
        return "face up" if isinstance(entry, FaceUp) else "mystery"
    return f"{_TOPICS[type(entry)]} {entry.seat}"


@dataclass
class Play:
    """The public state of a hand, moved on one entry at a time."""

    header: Header
    turn: Seat
    out: set[Seat] = field(default_factory=set)
    winner: Seat | None = None
    revealed: bool = False
    again: bool = False
    """The turn is an extra one."""
    perhaps: Seat | None = None
    """Who may have earned an extra turn, by an answer that was missed."""
    deciding: Seat | None = None
    """Who has just made a request, and may declare at once."""
    bound: Seat | None = None
    """Who has turned up their four in the blind form, and must declare."""
    asked: set[tuple[Seat, int, frozenset[Seat]]] = field(default_factory=set)
    notes: dict[int, str] = field(default_factory=dict)

    @property
    def over(self) -> bool:
        return self.winner is not None or self.revealed

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.header.seats if seat not in self.out]

    def people(self, request: Ask | AskAll) -> frozenset[Seat]:
        if isinstance(request, Ask):
            return frozenset((request.asked,))
        return frozenset(request.answers(self.header.seats))

    def could_go_again(self, request: Request) -> bool:
        """Whether four cards in answer would earn another turn."""
        if isinstance(request, Seek) or two_sided(self.header):
            return False
        if isinstance(request, Ask) and AGAIN_FOR_EVERYONE in self.header.options:
            return False
        return (request.seat, request.group.mask, self.people(request)) not in self.asked

    def _pass_from(self, seat: Seat) -> None:
        self.turn = next((other for other in self.header.clockwise_from(seat) if other not in self.out), seat)
        self.again, self.perhaps, self.deciding, self.bound = False, None, None, None

    def _request(self, request: Request) -> None:
        self._pass_from(request.seat)
        if not isinstance(request, Seek):
            shown = request.total if isinstance(request, AskAll) else request.count or 0
            missed = None in (
                dict(request.counts).values() if isinstance(request, AskAll) else [request.count]
            )
            if self.could_go_again(request) and request.seat not in self.out:
                if shown >= 4:
                    self.turn, self.again = request.seat, True
                elif missed:
                    self.perhaps = request.seat
            self.asked.add((request.seat, request.group.mask, self.people(request)))
        if DECLARE_AFTER in self.header.options and not self.again and request.seat not in self.out:
            self.deciding = request.seat

    def _leave(self, seat: Seat) -> None:
        self.out.add(seat)
        if seat in (self.turn, self.deciding):
            self._pass_from(seat)
        if len(self.playing) == 1:
            self.winner = self.playing[0]

    def _remark(self, entry: Request | Declare) -> str:
        header = self.header
        if self.over:
            return "The hand was already over."
        gone = [seat for seat in _taking_part(entry) if seat in self.out]
        if gone:
            return f"{does(header, gone[0], 'were', 'was')} already out."
        if entry.seat not in (self.turn, self.perhaps, self.deciding if isinstance(entry, Declare) else None):
            return f"It was {whose(header, self.turn)} turn."
        if isinstance(entry, Declare):
            unturned = TWO_BLIND in header.variants and self.bound != entry.seat
            return "A player turns up their own four before declaring." if unturned else ""
        return "After turning up their four, a player must declare." if self.bound == entry.seat else ""

    def follow(self, line: Line[Entry]) -> None:
        entry = line.entry
        if isinstance(entry, Request | Declare) and (remark := self._remark(entry)):
            self.notes[line.number] = remark
        if self.over:
            return
        if isinstance(entry, Request):
            self._request(entry)
        elif isinstance(entry, Declare):
            self._pass_from(entry.seat)
            if entry.right:
                self.winner = entry.seat
        elif isinstance(entry, TurnsUp) and TWO_BLIND in self.header.variants:
            self.turn, self.bound, self.deciding = entry.seat, entry.seat, None
        elif isinstance(entry, Passes) and entry.seat == self.deciding:
            self.deciding = None
        elif isinstance(entry, Reveal):
            self.revealed = True
        if (seat := leaver(entry)) is not None:
            self._leave(seat)


def _taking_part(entry: Request | Declare) -> list[Seat]:
    """Whoever takes the turn, and those who are logged as answering."""
    if isinstance(entry, Ask):
        return [entry.seat, entry.asked]
    if isinstance(entry, AskAll):
        return [entry.seat, *(seat for seat, count in entry.counts if count)]
    return (
        [entry.seat, entry.holder] if isinstance(entry, Seek) and entry.holder is not None else [entry.seat]
    )


def replay(view: View) -> Play:
    play = Play(view.header, view.header.clockwise_from(view.header.dealer)[0])
    for line in view.lines:
        play.follow(line)
    return play


def check(view: View, entry: Entry) -> None:
    if not isinstance(entry, Request | Declare):
        return
    play = replay(view)
    if play.over:
        raise Refused("The hand is over, so there are no more turns. Undo its ending to play on.")
    for seat in _taking_part(entry):
        if seat in play.out:
            raise Refused(f"{does(view.header, seat, 'are', 'is')} out, and can neither ask nor answer.")


def _request_notes(view: View) -> dict[int, str]:
    """Remarks on requests for cards that this seat can see."""
    header = view.header
    held = seen_in_hands(view)
    face_up = mask_of(card for entry in view.entries if isinstance(entry, FaceUp) for card in entry.cards)
    notes = {}
    for line in view.lines:
        request = line.entry
        if not isinstance(request, Request) or line.doubted:
            continue
        single = isinstance(request, Seek)
        what = label(request.card) if isinstance(request, Seek) else f"all of {request.group.label}"
        if not wanted(request) & ~face_up:
            notes[line.number] = f"Everyone can see {what} lying face up."
        elif not wanted(request) & ~held[request.seat] and GUESSING not in header.variants:
            verb = "seek it" if single else "ask for them"
            notes[line.number] = f"{does(header, request.seat, 'hold')} {what}, and so may not {verb}."
    return notes


def _status(play: Play) -> str:
    header = play.header
    if play.winner is not None:
        alone = len(play.playing) == 1 and play.winner not in play.out
        return f"{does(header, play.winner, 'win')}{', as the last player left' if alone else ''}."
    if play.revealed:
        return "The mystery hand is revealed."
    if play.bound is not None:
        return f"{subject(header, play.bound)} must declare now."
    if play.again:
        return f"{does(header, play.turn, 'go', 'goes')} again."
    turn = "Your turn" if play.turn == header.me else f"{whose(header, play.turn)} turn"
    return f"{turn}." if play.deciding is None else f"{turn}, but {who(header, play.deciding)} may declare."


def standing(view: View) -> Standing:
    play = replay(view)
    notes = _request_notes(view)
    for number, remark in play.notes.items():
        notes[number] = f"{remark} {notes.get(number, '')}".strip()
    return Standing(
        turn=None if play.over else play.turn,
        status=_status(play),
        next_dealer=view.header.dealer if play.winner is None else play.winner,
        out=frozenset(play.out),
        winners=() if play.winner is None else (play.winner,),
        deciding=None if play.over else play.deciding,
        notes=notes,
    )
