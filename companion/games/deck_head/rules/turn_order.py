"""Whose turn it is, and who has won."""

from companion.games.deck_head.entries import Guesses, Turn, View, Wears
from companion.games.deck_head.variants import TIMER
from companion.games.protocol import Standing
from companion.record import Seat
from companion.wording import msg


def winner(view: View) -> Seat | None:
    guesses = (line.entry for line in view.lines if not line.doubted)
    return next((guess.seat for guess in guesses if isinstance(guess, Guesses) and guess.right), None)


def standing(view: View) -> Standing:
    header, won = view.header, winner(view)
    first = turn = header.clockwise_from(header.dealer)[0]
    notes, skipped = {}, {}
    for line in view.lines:
        if isinstance(line.entry, Turn):
            if line.entry.seat != turn:
                notes[line.number] = msg("It was {who:your|{who}’s} turn.", who=header.player(turn))
                skipped[line.number] = tuple(header.from_up_to(turn, line.entry.seat))
            turn = (line.entry.seat + 1) % len(header.players)
    if won is not None:
        status = msg("{who:You win|{who} wins}.", who=header.player(won))
        return Standing(None, status, first, winners=(won,), notes=notes, skipped=skipped)
    status = msg("{who:Your|{who}’s} turn.", who=header.player(turn))
    taken = sum(isinstance(entry, Turn) for entry in view.entries)
    timer = header.amount(TIMER) if taken or _cards_are_entered(view) else None
    return Standing(turn, status, first, timer=timer, timed_turn=taken, notes=notes, skipped=skipped)


def _cards_are_entered(view: View) -> bool:
    entered = {entry.seat for entry in view.entries if isinstance(entry, Wears)}
    return entered | {view.header.me} >= set(view.header.seats)
