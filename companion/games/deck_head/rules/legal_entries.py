"""Which entries may be logged in live play."""

import re
from typing import assert_never

from companion.cards import PIPS, RANK_LABELS, SUITS, Card, code, label, rank_of, spoken, suit_of
from companion.errors import Illegal
from companion.games.deck_head.entries import (
    Asks,
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Passes,
    Shows,
    View,
    Wears,
    visible_cards,
)
from companion.games.deck_head.rules.turn_order import winner
from companion.games.deck_head.variants import one_deck
from companion.wording import msg
from companion.wording.messages import in_each_language


def check(view: View, entry: Entry) -> None:
    """Raise Illegal if the entry cannot follow this view in live play."""
    me = view.header.me
    match entry:
        case Asks() | Guesses() | Passes():
            _check_in_play(view)
        case AsksOther():
            _check_in_play(view)
            _check_gives_nothing_away(view, entry.text)
        case Note():
            if winner(view) is None:
                _check_gives_nothing_away(view, entry.text)
        case Wears():
            if entry.seat == me:
                raise Illegal(msg("You cannot see your own card. The others enter it on their phones."))
            _check_on_no_other_head(view, entry)
        case Shows():
            if winner(view) is None:
                raise Illegal(msg("Cards stay on their heads until somebody has guessed right."))
            _check_on_no_other_head(view, entry)
        case CrossesOff():
            if entry.seat != me:
                raise Illegal(msg("You can cross off cards only for yourself."))
        case _:
            assert_never(entry)


def _check_in_play(view: View) -> None:
    if (won := winner(view)) is not None:
        name = view.header.players[won]
        raise Illegal(msg("The hand is over: {name} guessed right. Undo that to play on.", name=name))


def _check_on_no_other_head(view: View, entry: Wears | Shows) -> None:
    if not one_deck(view.header):
        return
    for seat, card in visible_cards(view).items():
        if card == entry.card and seat != entry.seat:
            cause = msg("{card} is already {who:your|{who}’s} card, and a deck has only one.")
            raise Illegal(cause.given(card=label(card), who=view.header.player(seat)))


def _check_gives_nothing_away(view: View, text: str) -> None:
    """Refuse free text that names a card on somebody's head, since its wearer would read it."""
    for seat, card in visible_cards(view).items():
        if _mentions(text, card):
            cause = msg("Everybody can read a note, and this one names {who:your|{who}’s} card.")
            raise Illegal(cause.given(who=view.header.player(seat)))


def _mentions(text: str, card: Card) -> bool:
    """Whether free text names a card, by its code, its sign or its name in any of the app's languages."""
    rank, suit = RANK_LABELS[rank_of(card)], suit_of(card)
    forms = (label(card), spoken(card), spoken(card).given(rank=rank))
    names = {name for form in forms for name in in_each_language(form).values()}
    # In lower case, codes such as AS and AH are ordinary words.
    short = (code(card), rank + SUITS[suit]) if rank != "A" else ()
    spellings = (re.split("[ -]", name) for name in (*names, f"{rank} {PIPS[suit]}", *short))
    any_case = "|".join("[ -]?".join(map(re.escape, words)) for words in spellings)
    return bool(re.search(rf"(?<!\w)(?:(?i:{any_case})|{code(card)})(?!\w)", text))
