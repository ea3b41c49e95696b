"""The keypad's steps for cards that are dealt, turned up or shown."""

from collections.abc import Sequence
from dataclasses import replace

from companion.cards import Card, code, codes
from companion.games.keypad import Key, Step
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, Barrow, Holds, View, high_first
from companion.games.wheelbarrow.keypad.keys import MORE, MUCKS, actor_is, picking, save
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, seen_cards
from companion.games.wheelbarrow.rules.tracing import events_of, odds_by_place, tangled
from companion.record import Seat, seat_word
from companion.wording import msg, msg_for


def barrow_lacking(view: View) -> bool:
    return not any(isinstance(entry, Barrow) for entry in view.entries)


def hand_lacking(view: View) -> bool:
    me = view.header.me
    return me is not None and not any(isinstance(each, Holds) and each.seat == me for each in view.entries)


def dealing_steps(view: View, next_step: str) -> dict[str, Step]:
    dealt = [card for entry in view.entries if isinstance(entry, Holds | Barrow) for card in entry.cards]
    barrow = save("wheelbarrow: {cards}")
    steps = {
        "barrow": picking(msg("Which five were dealt face up?"), "cards", CORNERS, barrow, without=dealt)
    }
    if view.header.me is not None:
        keys = (
            save(f"{seat_word(view.header.me)} holds {{cards}}"),
            Key(msg("Later"), next_step, set={"cards": ""}),
        )
        steps["holds"] = picking(msg("What were you dealt?"), "cards", HAND_SIZE, *keys, without=dealt)
    return steps


def showdown_steps(progress: Progress, seen: SeenCards) -> dict[str, Step]:
    if progress.stage is Stage.SHOWDOWN:  # No bet or turn is left for a deduction to help with.
        seen = _with_proved_cards(progress.view)
    seats = progress.header.seats
    steps = _turning_up(seen)
    steps["show"] = Step("", tuple(Key("", f"show-{seat}", when=actor_is(seat)) for seat in seats), fork=True)
    for seat in seats:
        steps |= _showing_hand(seat, progress, seen)
    return steps


def _turning_up(seen: SeenCards) -> dict[str, Step]:
    prompt = msg("Which card was turned up?")
    any_card = picking(prompt, "card", 1, save("mystery: {card}"), MORE, without=seen.held + seen.face_up)
    if seen.centre is None:
        return {"reveal": any_card}
    card = code(seen.centre)
    keys = (
        Key(msg("It is {card}", card=card), send=f"mystery: {card}", style="main wide"),
        Key(msg_for("card", "Another"), go="reveal-any"),
        MORE,
    )
    return {"reveal": Step(msg("Turn up the mystery card."), keys), "reveal-any": any_card}


def _showing_hand(seat: Seat, progress: Progress, seen: SeenCards) -> dict[str, Step]:
    who, hand = seat_word(seat), seen.hands[seat]
    prompt = msg("What does {who} show?", who=who)
    instead = () if progress.winners else (replace(MUCKS, send=f"{who} mucks"), MORE)
    others = [card for other, cards in enumerate(seen.hands) if other != seat for card in cards]

    def picker(known: Sequence[Card], *keys: Key) -> Step:
        """Only the rest are picked, so a tap on a known card can never take it out of the hand."""
        line = " ".join((who, "shows", *map(code, known), "{cards}"))
        asked = msg("{who} shows {cards} and…", who=who, cards=codes(known)) if known else prompt
        barred = (*others, *seen.shared, *known)
        return picking(asked, "cards", HAND_SIZE - len(known), save(line), *keys, *instead, without=barred)

    if not hand:
        return {f"show-{seat}": picker(())}
    other_cards = Key(msg("Other cards"), f"show-any-{seat}", style="quiet")
    if len(hand) < HAND_SIZE:
        step = picker(high_first(hand), other_cards)
    else:
        cards = codes(high_first(hand))
        show = Key(msg("Show {cards}", cards=cards), send=f"{who} shows {cards}", style="main full")
        step = Step(prompt, (show, other_cards, *instead), columns=3)
    return {f"show-{seat}": step, f"show-any-{seat}": picker(())}


def _with_proved_cards(view: View) -> SeenCards:
    """The cards as written, with those that the swaps prove to be in a hand.

    Once the centre card is turned up, each card that was passed face down has only one place left.
    """
    seen = seen_cards(view, as_written=True)
    events = events_of(view)
    odds = None if tangled(events) else odds_by_place(events)
    if odds is None:
        return seen
    for seat, hand in enumerate(seen.hands):
        placed = {*seen.shared, *seen.held}
        proved = [card for card, chance in odds[seat].items() if chance == 1 and card not in placed]
        hand += proved[: HAND_SIZE - len(hand)]
    return seen
