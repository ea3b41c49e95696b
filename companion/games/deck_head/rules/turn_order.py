"""Whose turn it is, and who has won."""

from typing import assert_never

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
)
from companion.games.deck_head.variants import TIMER
from companion.games.protocol import Standing
from companion.record import Seat
from companion.wording import msg


def winner(view: View) -> Seat | None:
    """The first player to have guessed right in a trusted line, if any has."""
    guesses = (line.entry for line in view.lines if not line.doubted)
    return next((guess.seat for guess in guesses if isinstance(guess, Guesses) and guess.right), None)


def _turn_taker(entry: Entry) -> Seat | None:
    """The player whose turn the entry uses up, if it is a turn."""
    match entry:
        case Asks() | AsksOther() | Guesses() | Passes():
            return entry.seat
        case Wears() | Shows() | Note() | CrossesOff():
            return None
        case _:
            assert_never(entry)


def standing(view: View) -> Standing:
    """Whose turn it is or who has won, with a note on each turn that was out of order."""
    header, won = view.header, winner(view)
    first = turn = header.clockwise_from(header.dealer)[0]
    notes, skipped, taken = {}, {}, 0
    for line in view.lines:
        if (seat := _turn_taker(line.entry)) is not None:
            taken += 1
            if seat != turn:
                notes[line.number] = msg("It was {who:your|{who}’s} turn.", who=header.player(turn))
                skipped[line.number] = tuple(header.from_up_to(turn, seat))
            turn = (seat + 1) % len(header.players)
    if won is not None:
        status = msg("{who:You win|{who} wins}.", who=header.player(won))
        return Standing(None, status, first, winners=(won,), notes=notes, skipped=skipped)
    status = msg("{who:Your|{who}’s} turn.", who=header.player(turn))
    timer = header.amount(TIMER) if taken or _cards_are_entered(view) else None
    return Standing(turn, status, first, timer=timer, timed_turn=taken, notes=notes, skipped=skipped)


def _cards_are_entered(view: View) -> bool:
    """Whether every card that this seat can see is in the log."""
    entered = {entry.seat for entry in view.entries if isinstance(entry, Wears)}
    return entered | {view.header.me} >= set(view.header.seats)
