"""What a seat knows of its own card, as a player would put it.

The words name every suit and every value that the card may have. So they are always true, though not every
pairing need be possible. A card that is ruled out is never named, since somebody may be wearing it.
"""

from collections.abc import Collection, Sequence
from itertools import groupby

from companion.cards import RANK_LABELS, Card, cards_in, label, labels, rank_of, suit_of
from companion.games.deck_head.deduction.rivals import candidates
from companion.games.deck_head.entries import Asks, CrossesOff, Entry, Guesses, Same, View, visible_cards
from companion.games.deck_head.rules.questions import EVERY_CARD, named, yes_cards
from companion.games.deck_head.text import CAPTIONS
from companion.games.knowledge import Knowledge
from companion.games.telling import NOTHING_NEW, Telling, how_many, newly_found, newly_out, rules_out
from companion.record import Seat
from companion.wording import Text, any_of, counted, msg, msg_for

_SUITS = (msg("a spade"), msg("a heart"), msg("a diamond"), msg("a club"))
_COLOURS: dict[tuple[int, ...], Text] = {
    (1, 2): msg_for("what my card is", "red"),
    (0, 3): msg_for("what my card is", "black"),
}
_FEW = 2
"""So many cards are named outright, and so many missing values are named in place of the rest."""


def _suits(cards: Collection[Card]) -> Text | None:
    """Say which suits the cards have, or None if they have all four."""
    suits = tuple(sorted({suit_of(card) for card in cards}))
    missing = [name for suit, name in enumerate(_SUITS) if suit not in suits]
    if len(missing) > 1:
        return _COLOURS.get(suits) or any_of(_SUITS[suit] for suit in suits)
    return msg_for("a suit that my card is not", "not {suit}", suit=missing[0]) if missing else None


def _values(cards: Collection[Card]) -> Text | None:
    """Say which values the cards have, or None if they have all thirteen."""
    ranks = sorted({rank_of(card) for card in cards})
    missing = [name for rank, name in enumerate(RANK_LABELS) if rank not in ranks]
    if not missing:
        return None
    parts: list[Text] = []
    for _, run in groupby(enumerate(ranks), key=lambda each: each[1] - each[0]):
        names = [RANK_LABELS[rank] for _, rank in run]
        parts += [msg_for("values", "{low} to {high}", low=names[0], high=names[-1])] if names[2:] else names
    if len(missing) <= min(len(parts), _FEW):
        return msg_for("values that my card is not", "not {values}", values=any_of(missing))
    return any_of(parts)


def in_words(view: View, knowledge: Knowledge) -> Text | None:
    """Say what my card is known to be: `red, and 5 to 9`. None in the public view, which has no card."""
    return None if view.header.me is None or not knowledge.mystery else _described(sorted(knowledge.mystery))


def in_open_words(view: View) -> Text | None:
    """Say as much of my card as a neighbour may read, or None if that is nothing.

    That is its colour, suit or value, where an answer has settled it. The others can all see those, whereas
    `8 to K` or `not a heart` would tell whoever I was compared with what they wear.
    """
    me, visible, mask = view.header.me, visible_cards(view), EVERY_CARD
    for entry in (line.entry for line in view.lines if not line.doubted):
        if not (isinstance(entry, Asks) and isinstance(same := entry.question, Same) and same.every):
            continue
        if me is None or {entry.seat, *same.seats} - (visible.keys() - {me}) != {me}:
            continue
        if entry.yes:
            mask &= yes_cards(same, entry.seat, me, visible)
        elif entry.yes is False and same.trait == "colour" and len(same.seats) == 1:
            mask &= ~yes_cards(same, entry.seat, me, visible)
    return None if mask in (0, EVERY_CARD) else _described(sorted(cards_in(mask)))


def _described(cards: Sequence[Card]) -> Text:
    """Name the cards if they are few, and otherwise their suits and values."""
    suits, values = _suits(cards), _values(cards)
    one_suit = len({suit_of(card) for card in cards}) == 1
    if len(cards) <= (1 if one_suit else _FEW):
        return any_of(map(label, cards))
    if suits and values:
        said = msg("{suit}, {values}") if one_suit else msg("{suit}, and {values}")
        return said.given(suit=suits, values=values)
    return suits or values or msg("any suit, and any value")


def learned(view: View, before: Knowledge, after: Knowledge) -> Text:
    """Say what the last entry taught: my card, or else its suit or value, or how many cards are ruled out."""
    if view.header.me is None:
        out = newly_out(before, after)
        return rules_out(how_many(out)) if out else NOTHING_NEW
    if found := newly_found(before, after):
        return CAPTIONS.solved.given(cards=labels(found))
    if not (out := newly_out(before, after)):
        return msg("That rules out nothing for your card.")
    changed = [now for part in (_suits, _values) if (now := part(after.mystery)) != part(before.mystery)]
    if words := changed and (changed[0] if len(changed) == 1 else in_words(view, after)):
        return msg("Your card is {words}.", words=words)
    return rules_out(how_many(out))


def bearing_on(view: View, card: Card) -> tuple[int, ...]:
    """Give the numbers of the trusted lines that ask about my card (in public, anybody's), or name it."""
    me = view.header.me

    def bears(entry: Entry) -> bool:
        if isinstance(entry, Asks):
            return entry.yes is not None and me in (None, entry.seat, *named(entry.question))
        if isinstance(entry, Guesses):
            return entry.card == card and me in (None, entry.seat)
        return isinstance(entry, CrossesOff) and card in entry.cards

    return tuple(line.number for line in view.lines if not line.doubted and bears(line.entry))


def about_player(view: View, knowledge: Knowledge, seat: Seat) -> tuple[Text, ...]:
    """Say how many cards a rival could still take theirs for. It is a range where that depends on mine."""
    me = view.header.me
    if me is None or seat == me or visible_cards(view).keys() | {me} != set(view.header.seats):
        return ()
    sizes = sorted(mask.bit_count() for mask in candidates(view, [*knowledge.mystery])[seat])
    number = "–".join(map(str, dict.fromkeys((sizes[0], sizes[-1]))))
    left = counted("has {number} card to choose from", "has {number} cards to choose from", sizes[-1])
    return (left.given(number=number),)


TELLING: Telling[Entry] = Telling(learned, bearing_on, about_player=about_player, in_words=in_words)
