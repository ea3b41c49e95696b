"""Who sees what, what may be logged, and whose turn it is."""

import re

from companion.cards import RANK_LABELS, Card, code, codes, label, rank_of, spoken, suit_of
from companion.errors import Refused
from companion.games.deck_head.entries import (
    AsksOther,
    CrossesOff,
    Entry,
    Guesses,
    Note,
    Shows,
    Turn,
    View,
    Wears,
    in_sight,
)
from companion.games.deck_head.wording import does, whose
from companion.games.protocol import TURN, Standing
from companion.record import Header, Seat


def dealing(header: Header) -> str:
    return (
        "Take out the jokers, and deal one card to each player, face down. "
        "Without looking at it, everyone holds theirs to their forehead, facing out."
    )


def public(entry: Entry, header: Header) -> Entry | None:
    return None if isinstance(entry, Wears | CrossesOff) else entry


def audience(entry: Entry, header: Header) -> frozenset[Seat]:
    if isinstance(entry, CrossesOff):
        return frozenset({entry.seat})
    return frozenset(header.seats) - ({entry.seat} if isinstance(entry, Wears) else set())


def actor(entry: Entry) -> Seat | None:
    return None if isinstance(entry, Wears | Note) else entry.seat


def topic(entry: Entry) -> str:
    if isinstance(entry, Wears):
        return f"wears {entry.seat}"
    if isinstance(entry, Shows):
        return f"shows {entry.seat}"
    # These take no turn, so they must never be mistaken for a second phone's version of one.
    if isinstance(entry, CrossesOff):
        return f"crosses off {entry.seat} {codes(entry.cards)}"
    return f"note {entry.text}" if isinstance(entry, Note) else TURN


def winner(view: View) -> Seat | None:
    guesses = (line.entry for line in view.lines if not line.doubted)
    return next((guess.seat for guess in guesses if isinstance(guess, Guesses) and guess.right), None)


def check(view: View, entry: Entry) -> None:
    header, won = view.header, winner(view)
    if isinstance(entry, Turn) and won is not None:
        raise Refused(f"The hand is over: {header.players[won]} guessed right. Undo that to play on.")
    if isinstance(entry, Shows) and won is None:
        raise Refused("Cards stay on their heads until somebody has guessed right.")
    if isinstance(entry, Wears) and entry.seat == header.me:
        raise Refused("You cannot see your own card. The others enter it on their phones.")
    if isinstance(entry, CrossesOff) and entry.seat != header.me:
        raise Refused("You can cross off cards only for yourself.")
    for seat, card in in_sight(view).items():
        if isinstance(entry, Wears | Shows) and card == entry.card and seat != entry.seat:
            raise Refused(f"{label(card)} is already {whose(seat, header)} card, and a deck has only one.")
        if isinstance(entry, Note | AsksOther) and won is None and _mentions(entry.text, card):
            raise Refused(f"Everybody can read a note, and this one names {whose(seat, header)} card.")


def _mentions(text: str, card: Card) -> bool:
    rank, suit = RANK_LABELS[rank_of(card)], spoken(card).split()[-1]
    words = (label(card), f"{rank} {label(card)[-1]}", spoken(card), f"{rank} of {suit}")
    # In lower case, codes such as AS and AH are ordinary words.
    short = (code(card), rank + "SHDC"[suit_of(card)])
    any_case = "|".join((*words, *(short if rank != "A" else ())))
    return bool(re.search(rf"(?<!\w)(?:(?i:{any_case})|{code(card)})(?!\w)", text))


def standing(view: View) -> Standing:
    header, won = view.header, winner(view)
    first = turn = header.clockwise_from(header.dealer)[0]
    notes = {}
    for line in view.lines:
        if isinstance(line.entry, Turn):
            if line.entry.seat != turn:
                notes[line.number] = f"It was {whose(turn, header)} turn."
            turn = (line.entry.seat + 1) % len(header.players)
    if won is not None:
        return Standing(None, f"{does(won, 'win', header)}.", first, winners=(won,), notes=notes)
    status = "Your turn." if turn == header.me else f"{header.players[turn]}’s turn."
    return Standing(turn, status, first, timer=header.amount("timer"), notes=notes)
