"""Where a hand stands, as the keypad's script needs it. `position.js` has the types."""

from collections import Counter
from collections.abc import Mapping

from companion.cards import Card, code
from companion.games.keypad import Position, card_codes, seat_words, word_or_none
from companion.games.wheelbarrow.entries import HAND_SIZE, Barrow, Holds, View
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, seen_cards
from companion.games.wheelbarrow.rules.tracing import events_of, odds_by_place, tangled
from companion.record import Seat, seat_word

_RESULTS = {Stage.OVER: "won", Stage.UNDECIDED: "held"}


def _code_or_none(card: Card | None) -> str:
    return "" if card is None else code(card)


def _by_word(values: Mapping[Seat, object]) -> dict[str, object]:
    return {seat_word(seat): value for seat, value in values.items()}


def _add_proved_cards(view: View, seen: SeenCards) -> None:
    """Add the cards that the swaps prove to be in a hand.

    Once the centre card is turned up, each card that was passed face down has only one place left.
    """
    events = events_of(view)
    odds = None if tangled(events) else odds_by_place(events)
    if odds is None:
        return
    for seat, hand in enumerate(seen.hands):
        placed = {*seen.shared, *seen.held}
        proved = [card for card, chance in odds[seat].items() if chance == 1 and card not in placed]
        hand += proved[: HAND_SIZE - len(hand)]


def _seen(progress: Progress) -> dict[str, object]:
    """Describe the cards as they were logged, and say which of them the rules would not insist on."""
    seen, sure = seen_cards(progress.view, as_written=True), seen_cards(progress.view)
    if progress.stage is Stage.SHOWDOWN:  # No bet or turn is left for a deduction to help with.
        _add_proved_cards(progress.view, seen)
    return {
        "faceUp": card_codes(seen.face_up),
        "centre": _code_or_none(seen.centre),
        "hands": _by_word(dict(enumerate(map(card_codes, seen.hands)))),
        "doubtful": card_codes(sorted({*seen.shared, *seen.held} - {*sure.shared, *sure.held})),
        "doubted": any(line.doubted for line in progress.view.lines),
    }


def _deal(view: View) -> dict[str, list[str]]:
    """Give my hand and the face-up cards as they were dealt, as far as they are entered."""
    hands = (each.cards for each in view.entries if isinstance(each, Holds) and each.seat == view.header.me)
    barrows = (each.cards for each in view.entries if isinstance(each, Barrow))
    return {"hand": card_codes(next(hands, ())), "barrow": card_codes(next(barrows, ()))}


def position(view: View) -> Position:
    """Say where the hand stands after this view."""
    progress, header = Progress(view), view.header
    pot, played = progress.pot, Counter(turn.seat for turn in progress.turns)
    looks = {
        seat: {"card": _code_or_none(look.card), "undecided": look.undecided}
        for seat, look in progress.looks.items()
    }
    return {
        "turn": word_or_none(progress.actor),
        "playing": seat_words(progress.live),
        "over": progress.stage in _RESULTS,
        "result": _RESULTS.get(progress.stage, ""),
        "order": seat_words(header.clockwise_from(header.dealer)),
        "laps": _by_word(progress.taken),
        "played": _by_word({seat: played[seat] for seat in header.seats}),
        "gaps": any(progress.skipped.values()),
        "looks": _by_word(looks),
        "deal": _deal(view),
        "dealt": progress.dealt,
        "revealed": progress.revealed,
        "turnedUp": progress.mystery is not None,
        "shown": seat_words(progress.shown),
        "bettors": seat_words(seat for seat in progress.live if seat not in pot.all_in),
        "amounts": pot.amounts,
        "counted": pot.total is not None,
        "round": {
            "number": pot.round,
            "waiting": seat_words(pot.waiting),
            "lifted": bool(pot.lifts),
            "level": pot.level,
            "staked": _by_word(pot.staked),
        },
        "seen": _seen(progress),
    }
