"""Which entries may be logged in live play."""

import re

from companion.cards import PIPS, RANK_LABELS, SUITS, Card, code, label, rank_of, spoken, suit_of
from companion.errors import Illegal
from companion.games.deck_head.entries import (
    AsksOther,
    CrossesOff,
    Entry,
    Note,
    Shows,
    Turn,
    View,
    Wears,
    visible_cards,
)
from companion.games.deck_head.rules.turn_order import winner
from companion.wording import msg
from companion.wording.messages import in_each_language


def check(view: View, entry: Entry) -> None:
    header, won = view.header, winner(view)
    if isinstance(entry, Turn) and won is not None:
        raise Illegal(
            msg("The hand is over: {name} guessed right. Undo that to play on.", name=header.players[won])
        )
    if isinstance(entry, Shows) and won is None:
        raise Illegal(msg("Cards stay on their heads until somebody has guessed right."))
    if isinstance(entry, Wears) and entry.seat == header.me:
        raise Illegal(msg("You cannot see your own card. The others enter it on their phones."))
    if isinstance(entry, CrossesOff) and entry.seat != header.me:
        raise Illegal(msg("You can cross off cards only for yourself."))
    for seat, card in visible_cards(view).items():
        who = header.player(seat)
        if isinstance(entry, Wears | Shows) and card == entry.card and seat != entry.seat:
            raise Illegal(
                msg(
                    "{card} is already {who:your|{who}’s} card, and a deck has only one.",
                    card=label(card),
                    who=who,
                )
            )
        if isinstance(entry, Note | AsksOther) and won is None and _mentions(entry.text, card):
            raise Illegal(
                msg("Everybody can read a note, and this one names {who:your|{who}’s} card.", who=who)
            )


def _mentions(text: str, card: Card) -> bool:
    """The text is the player's own words, so the card is looked for as each language says it."""
    rank, suit = RANK_LABELS[rank_of(card)], suit_of(card)
    forms = (label(card), spoken(card), spoken(card).given(rank=rank))
    names = {name for form in forms for name in in_each_language(form).values()}
    # In lower case, codes such as AS and AH are ordinary words.
    short = (code(card), rank + SUITS[suit]) if rank != "A" else ()
    spellings = (re.split("[ -]", name) for name in (*names, f"{rank} {PIPS[suit]}", *short))
    any_case = "|".join("[ -]?".join(map(re.escape, words)) for words in spellings)
    return bool(re.search(rf"(?<!\w)(?:(?i:{any_case})|{code(card)})(?!\w)", text))
