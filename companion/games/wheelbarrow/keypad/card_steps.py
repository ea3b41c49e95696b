"""The keypad's steps for cards that are dealt, turned up or shown."""

from companion.cards import code, codes
from companion.games.keypad import Key, Pick, Step
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, Barrow, Holds, View, high_first
from companion.games.wheelbarrow.keypad.keys import MORE, actor_is, picking, save
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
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
    folds = Key(msg_for("what a poker player does", "Folds"), send=f"{who} folds", style="quiet")
    instead = () if progress.winners else (folds, MORE)
    others = [card for other, cards in enumerate(seen.hands) if other != seat for card in cards]
    whole = len(hand) == HAND_SIZE
    any_cards = Step(
        prompt,
        (save(f"{who} shows {{cards}}"), *instead),
        pick=Pick(
            "cards",
            HAND_SIZE,
            HAND_SIZE,
            without=codes(sorted(others + seen.shared)),
            chosen="" if whole else codes(hand),
            at_once=True,
        ),
    )
    if not whole:
        return {f"show-{seat}": any_cards}
    cards = codes(high_first(hand))
    keys = (
        Key(msg("Show {cards}", cards=cards), send=f"{who} shows {cards}", style="main wide"),
        Key(msg("Other cards"), f"show-any-{seat}"),
    )
    return {f"show-{seat}": Step(prompt, (*keys, *instead), columns=3), f"show-any-{seat}": any_cards}
