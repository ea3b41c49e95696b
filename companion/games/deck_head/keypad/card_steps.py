"""The steps for entering the cards on the players' heads, and which of those are still to be entered."""

from companion.cards import codes
from companion.games.deck_head.entries import AsksOther, Shows, Turn, View, Wears, visible_cards
from companion.games.keypad import Key, Pick, Step
from companion.record import Seat, seat_word
from companion.wording import Message, msg


def card_steps(view: View, over: bool) -> dict[str, Step]:
    """A step for each card that this seat may enter. While the hand is in play, that is never its own."""
    me, visible = view.header.me, visible_cards(view)
    shown = {entry.seat for entry in view.entries if isinstance(entry, Shows)}
    later = Key(msg("Later"), "over" if over else "turn", style="quiet")

    def step(prompt: Message, seat: Seat, verb: str) -> Step:
        taken = codes(sorted(card for other, card in visible.items() if other != seat))
        save = Key(msg("Save"), send=f"{seat_word(seat)} {verb} {{card}}", style="main")
        return Step(prompt, (save, later), columns=2, pick=Pick("card", 1, 1, without=taken, at_once=True))

    steps = {}
    for seat in view.header.seats:
        name = seat_word(seat)
        if me not in (None, seat):
            steps[f"wears-{seat}"] = step(msg("Which card does {name} wear?", name=name), seat, "wears")
        if over or seat in shown:
            prompt = (
                msg("Look at your card. What was it?")
                if seat == me
                else msg("Which card did {name} have?", name=name)
            )
            steps[f"shows-{seat}"] = step(prompt, seat, "shows")
    return steps


def _missing(view: View) -> list[Seat]:
    """The seats with no card in the log, clockwise from my left and ending with mine."""
    me = view.header.me
    entered = {entry.seat for entry in view.entries if isinstance(entry, Wears | Shows)} | visible_cards(
        view
    ).keys()
    return [] if me is None else [seat for seat in view.header.clockwise_from(me) if seat not in entered]


def keys_to_missing_cards(view: View, over: bool) -> tuple[list[Key], list[Key]]:
    """To my own card, once I may look at it; and to the next two of the others' that were skipped."""
    me, missing = view.header.me, _missing(view)
    mine = [Key(msg("My card"), f"shows-{me}")] if over and me in missing else []
    skipped = [seat for seat in missing if seat != me][:2]
    return mine, [Key(msg("Card of {name}", name=seat_word(seat)), f"wears-{seat}") for seat in skipped]


def first_step(view: View, over: bool) -> str:
    """Cards that are due to be entered or crossed off come before the next turn."""
    me, entries, missing = view.header.me, view.entries, _missing(view)
    if over:
        return f"shows-{me}" if me in missing else "over"
    # Once play has begun, a card that was skipped must not stand between the table and the next turn.
    if missing and missing[0] != me and not any(isinstance(entry, Turn) for entry in entries):
        return f"wears-{missing[0]}"
    if entries and isinstance(entries[-1], AsksOther) and entries[-1].seat == me:
        return "cross"
    return "turn"
