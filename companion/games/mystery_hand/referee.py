"""A dealt hand that answers for itself, for practice."""

from dataclasses import replace
from random import Random

from companion.cards import DECK, JOKER, Group, mask_of
from companion.errors import Refused
from companion.games.mystery_hand import facts, notation, rules
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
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
    wanted,
)
from companion.games.mystery_hand.variants import (
    GUESSING,
    TWO_BLIND,
    has_jokers,
    may_pad,
    owners_look,
    two_sided,
)
from companion.record import Header, Seat
from companion.words import Words

PADDING = 0.5
"""How often each joker is added to an answer that it may join."""


def deal(header: Header, rng: Random) -> list[Cards]:
    """The cards of each pile, in the order that `facts` numbers them."""
    deck = rng.sample(DECK, len(DECK))
    mystery, rest = deck[:4], deck[4:] + [JOKER] * (2 * has_jokers(header))
    rng.shuffle(rest)
    return [
        tuple(sorted(mystery if pile == len(header.players) else [rest.pop() for _ in range(size)]))
        for pile, size in enumerate(facts.sizes(header))
    ]


class Referee:
    """Its moves are requests and declarations without their answers, `P1 passes` and `P1 turns up`."""

    def __init__(self, header: Header, seed: int) -> None:
        self.header = header.unnamed()
        self.seed = seed
        self.piles = deal(header, Random(seed))

    def opening(self) -> list[Entry]:
        header = self.header
        entries: list[Entry] = [Holds(seat, self.piles[seat]) for seat in header.seats]
        if owners_look(header):
            entries += [SetsAside(seat, self.piles[facts.aside_pile(seat)]) for seat in header.seats]
        if (pile := facts.face_up_pile(header)) is not None:
            entries.append(FaceUp(self.piles[pile]))
        return entries

    def answer(self, record: View, move: str) -> list[Entry]:
        play = rules.replay(record)
        if play.deciding is not None and move == notation.write(Passes(play.deciding), self.header):
            return [Passes(play.deciding)]
        entry = self._read(move)
        if play.over:
            raise Refused("The hand is over.")
        if entry.seat != play.turn and (isinstance(entry, Request) or entry.seat != play.deciding):
            raise Refused(f"It is {record.header.players[play.turn]}’s turn.")
        rules.check(record, entry)
        if isinstance(entry, Declare):
            return self._declare(entry, play)
        if play.bound is not None:
            raise Refused("After turning up your four, you must declare.")
        if isinstance(entry, TurnsUp):
            return [entry]
        if GUESSING not in self.header.variants and not wanted(entry) & ~mask_of(self.piles[entry.seat]):
            raise Refused("You may not ask for what you already hold.")
        return [self._reply(entry, frozenset(play.out), Random(f"{self.seed} {len(record.lines)}"))]

    def _read(self, move: str) -> Request | Declare | TurnsUp:
        words = Words(move, self.header.players)
        seat = words.seat()
        if TWO_BLIND in self.header.variants and words.take("turns up"):
            words.end()
            return self._turned(seat)
        if words.peek() not in ("asks", "seeks", "declares"):
            raise Refused("A turn is a request or a declaration.")
        words = Words(f"{move}: {'wrong' if words.peek() == 'declares' else '?'}", self.header.players)
        entry = notation.read(words, self.header)
        words.end()
        assert isinstance(entry, Request | Declare)
        return entry

    def _turned(self, seat: Seat) -> TurnsUp:
        return TurnsUp(seat, self.piles[facts.aside_pile(seat)])

    def _shown(self, seat: Seat, group: Group, everyone: bool, rng: Random) -> Cards:
        padded = may_pad(self.header, everyone)
        return tuple(
            card
            for card in self.piles[seat]
            if card in group.cards or (card == JOKER and padded and rng.random() < PADDING)
        )

    def _reply(self, request: Request, out: frozenset[Seat], rng: Random) -> Entry:
        if isinstance(request, Ask):
            faces = self._shown(request.asked, request.group, False, rng)
            return replace(request, count=len(faces), faces=faces)
        others = [seat for seat in self.header.seats if seat != request.seat and seat not in out]
        if isinstance(request, Seek):
            holder = next((seat for seat in others if request.card in self.piles[seat]), None)
            return Seek(request.seat, request.card, holder, out=out)
        counts = [(seat, len(self._shown(seat, request.group, True, rng))) for seat in others]
        return AskAll(request.seat, request.group, tuple(pair for pair in counts if pair[1]), out)

    def _declare(self, declared: Declare, play: rules.Play) -> list[Entry]:
        header, seat = self.header, declared.seat
        truth = self.piles[facts.sought_by(header, seat)]
        verdict = replace(declared, right=declared.cards == truth)
        if two_sided(header):
            own: list[Entry] = [] if play.bound == seat else [self._turned(seat)]
            other = self._turned(1 - seat)
            return [*own, verdict, other] if TWO_BLIND in header.variants else [verdict, other, *own]
        if verdict.right:
            return [verdict]
        exposed = Shows(seat, self.piles[seat])
        return [verdict, exposed, Reveal(truth)] if len(play.playing) == 2 else [verdict, exposed]
