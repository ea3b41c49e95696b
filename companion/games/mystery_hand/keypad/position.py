"""Where a hand stands, as the keypad's script needs it. `position.js` has the types."""

from collections.abc import Iterator
from dataclasses import replace

from companion.cards import GROUPS, JOKER, SETS
from companion.games.keypad import Position, card_codes, seat_words, word_or_none
from companion.games.mystery_hand import notation, rules
from companion.games.mystery_hand.deduction import constraints
from companion.games.mystery_hand.entries import (
    Declare,
    FaceUp,
    Holds,
    Knows,
    Request,
    Reveal,
    SetsAside,
    Shows,
    TurnsUp,
    View,
    WholePile,
)
from companion.games.mystery_hand.rules.turn_order import replay
from companion.games.mystery_hand.variants import face_up_size, owners_look, two_sided
from companion.record import Header, seat_word

_GROUP_CODES = {group.mask: group.code for group in GROUPS}


def line_of(pile: WholePile, header: Header) -> str:
    """Write how a pile's entry begins, which is the keypad's name for the pile."""
    return notation.write(replace(pile, cards=()), header.unnamed()).strip()


def _enterable(header: Header) -> Iterator[WholePile]:
    """List, without their cards, the piles that this seat could enter. The deal comes first."""
    if header.me is not None:
        yield Holds(header.me, ())
        if owners_look(header):
            yield SetsAside(header.me, ())
    if two_sided(header):
        yield from (TurnsUp(seat, ()) for seat in header.seats)
        return
    if face_up_size(header):
        yield FaceUp(())
    yield Reveal(())
    yield from (Shows(seat, ()) for seat in header.seats)


def _piles(view: View) -> Iterator[dict[str, object]]:
    """Describe each pile that could be entered, with the cards that have been seen in it."""
    header, sizes, whole = view.header, constraints.sizes(view.header), constraints.whole_piles(view)
    faces, topics = list(constraints.cards_placed(view)), set(map(rules.topic, view.entries))
    for pile in _enterable(header):
        found = constraints.faces_in(pile, header)
        assert found
        at, topic = found[0], rules.topic(pile)
        seen = {card for where, cards in faces if where == at for card in cards} - {JOKER}
        yield {
            "line": line_of(pile, header),
            "kind": topic.rstrip(" 0123456789"),
            "owner": word_or_none(rules.actor(pile)),
            "at": at,
            "size": sizes[at],
            # Single faces never make up a whole pile, since only one that was entered may fill in answers.
            "seen": card_codes(whole.get(at) or sorted(seen)[: sizes[at] - 1]),
            "entered": topic in topics or (isinstance(pile, Reveal) and at in whole),
        }


def position(view: View) -> Position:
    """Say where the hand stands after this view."""
    play = replay(view)
    last = next((entry for entry in reversed(view.entries) if not isinstance(entry, Knows)), None)
    asked = (
        (seat_word(seat), _GROUP_CODES[mask], *seat_words(sorted(whom))) for seat, mask, whom in play.asked
    )
    return {
        "turn": seat_word(play.turn),
        "playing": seat_words(play.playing),
        "over": play.over,
        "asked": sorted(map(" ".join, asked)),
        "deciding": word_or_none(play.deciding),
        "bound": word_or_none(play.bound),
        "justOut": word_or_none(last.seat if isinstance(last, Declare) and not last.right else None),
        "begun": any(isinstance(entry, Request | Declare) for entry in view.entries),
        "piles": list(_piles(view)),
        "kinds": [group.label for group in SETS],
    }
