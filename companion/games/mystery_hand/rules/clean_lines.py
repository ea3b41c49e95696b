"""A short cut for the commonest lines, in just the form that the app writes and stores.

It never refuses. Anything unusual or wrong is left to the full reader, which gives the same entry for these.
"""

from functools import lru_cache

from companion.cards import GROUPS, JOKER, Group
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Seek,
    Shows,
)
from companion.games.mystery_hand.synonyms import SYNONYMS
from companion.games.mystery_hand.variants import face_up_size, hand_size, may_seek, two_sided
from companion.notation.names import written_name
from companion.notation.tokens import CARD_KEYS, keys_of, name_key
from companion.record import Header, Seat

_GROUPS = {tuple(keys_of(group.code)): group for group in GROUPS}
_COUNTS = {str(count): count for count in range(5)}
_VERDICTS = ([":", "right"], [":", "wrong"])
_OTHER_WORDS = {*SYNONYMS.by_first_word, *SYNONYMS.verb_openings, *SYNONYMS.orders, "know"}


@lru_cache(maxsize=64)
def _seats(players: tuple[str, ...]) -> dict[str, Seat]:
    """Empty unless every name is one word that can mean nothing else."""
    seats = {name_key(name): seat for seat, name in enumerate(players) if written_name(name) == name}
    return seats if len(seats) == len(players) and _OTHER_WORDS.isdisjoint(seats) else {}


def _cards(keys: list[str]) -> Cards:
    """Empty unless they are all different, and none is a joker."""
    cards = {CARD_KEYS.get(key, JOKER) for key in keys}
    return tuple(sorted(cards)) if len(cards) == len(keys) and JOKER not in cards else ()


def _ask(seat: Seat, asked: Seat, group: Group, answer: list[str]) -> Ask | None:
    if len(answer) == 1 and answer[0] in _COUNTS:
        return Ask(seat, asked, group, _COUNTS[answer[0]])
    faces = _cards(answer)
    return Ask(seat, asked, group, len(faces), faces) if faces and set(faces) <= set(group.cards) else None


def _ask_all(seat: Seat, group: Group, answer: list[str], seats: dict[str, Seat]) -> AskAll | None:
    if answer == ["nobody"]:
        return AskAll(seat, group, ())
    if len(answer) % 3 != 2 or answer[2::3].count(",") != len(answer) // 3:
        return None
    counts: dict[Seat, int] = {}
    for at in range(0, len(answer), 3):
        other, count = seats.get(answer[at], seat), _COUNTS.get(answer[at + 1])
        if other == seat or other in counts or not count:
            return None
        counts[other] = count
    return AskAll(seat, group, tuple(sorted(counts.items()))) if sum(counts.values()) <= 4 else None


def clean_entry(keys: list[str], header: Header) -> Entry | None:
    seats = _seats(header.players)
    if len(keys) < 4 or not seats:
        return None
    if (seat := seats.get(keys[0])) is None:
        cards = _cards(keys[3:]) if keys[:3] == ["face", "up", ":"] else ()
        return FaceUp(cards) if cards and len(cards) == face_up_size(header) else None
    verb = keys[1]
    if verb == "asks" and len(keys) > 7 and keys[3] == "for":
        colon = 6 if keys[4] == "set" else 7
        group = _GROUPS.get(tuple(keys[4:colon]))
        if group is None or keys[colon] != ":":
            return None
        if (asked := seats.get(keys[2], seat)) != seat:
            return _ask(seat, asked, group, keys[colon + 1 :])
        if keys[2] == "everyone" and not two_sided(header):
            return _ask_all(seat, group, keys[colon + 1 :], seats)
    elif verb == "seeks" and len(keys) == 5 and keys[3] == ":" and may_seek(header):
        card, holder = (
            CARD_KEYS.get(keys[2], JOKER),
            None if keys[4] == "nobody" else seats.get(keys[4], seat),
        )
        if card != JOKER and holder != seat:
            return Seek(seat, card, holder)
    elif verb in ("holds", "shows") and len(cards := _cards(keys[2:])) == hand_size(header):
        return Holds(seat, cards) if verb == "holds" else Shows(seat, cards)
    elif verb == "declares" and keys[6:] in _VERDICTS and (cards := _cards(keys[2:6])):
        return Declare(seat, cards, keys[7] == "right")
    return None
