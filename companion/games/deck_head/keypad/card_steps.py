"""The steps for entering the cards on the players' heads, and which of those are still to be entered."""

from companion.games.deck_head.entries import AsksOther, Shows, Turn, View, Wears, visible_cards
from companion.games.deck_head.variants import one_deck
from companion.games.old_keypad import NOT_CHANGING, Key, Pick, Step
from companion.record import Header, Seat, seat_word
from companion.wording import Message, msg


def card_steps(view: View, over: bool) -> dict[str, Step]:
    """A step for each card that this seat may enter. While the hand is in play, no key leads to its own."""
    me = view.header.me
    shown = {entry.seat for entry in view.entries if isinstance(entry, Shows)}
    later = (
        Key(msg("Later"), "over", when=("{over} = yes", NOT_CHANGING), style="quiet"),
        Key(msg("Later"), "turn", when=("{over} != yes", NOT_CHANGING), style="quiet"),
    )

    def step(prompt: Message, seat: Seat, verb: str) -> Step:
        who = seat_word(seat)
        save = Key(
            msg("Save"), send=f"{who} {verb} {{card}}", set={"owner": who}, style="main", then="after-card"
        )
        taken = f"{{drop worn {who}}}" if one_deck(view.header) else ""
        pick = Pick("card", 1, 1, without=taken, at_once=True)
        return Step(prompt, (save, *later), columns=2, pick=pick)

    steps = {}
    for seat in view.header.seats:
        name = seat_word(seat)
        if me not in (None, seat):
            steps[f"wears-{seat}"] = step(msg("Which card does {name} wear?", name=name), seat, "wears")
        if over or seat in shown or seat == me:
            prompt = (
                msg("Look at your card. What was it?")
                if seat == me
                else msg("Which card did {name} have?", name=name)
            )
            steps[f"shows-{seat}"] = step(prompt, seat, "shows")
    return steps


def missing_cards(view: View) -> list[Seat]:
    """The seats with no card in the log, clockwise from my left and ending with mine."""
    me = view.header.me
    entered = {entry.seat for entry in view.entries if isinstance(entry, Wears | Shows)} | visible_cards(
        view
    ).keys()
    return [] if me is None else [seat for seat in view.header.clockwise_from(me) if seat not in entered]


def keys_to_missing_cards(header: Header) -> list[Key]:
    """The key to enter my own card once I may look at it, then those to cards that were skipped."""
    if header.me is None:
        return []
    when = ("{over} = yes", f"{{missing}} has {seat_word(header.me)}")
    next_two = "{at missing 1} {at missing 2}"
    return [Key(msg("My card"), f"shows-{header.me}", when=when)] + [
        Key(
            msg("Card of {name}", name=who),
            f"wears-{seat}",
            when=(f"{next_two} has {who}", NOT_CHANGING),
            style=f"seat-{who}",
        )
        for seat, who in enumerate(header.unnamed().players)
        if seat != header.me
    ]


def first_step(view: View, over: bool) -> str:
    """The step at which the keypad opens: a card that is due to be entered or crossed off, or else a turn."""
    me, entries, missing = view.header.me, view.entries, missing_cards(view)
    if over:
        return f"shows-{me}" if me in missing else "over"
    # Once play has begun, a card that was skipped must not stand between the table and the next turn.
    if missing and missing[0] != me and not any(isinstance(entry, Turn) for entry in entries):
        return f"wears-{missing[0]}"
    if entries and isinstance(entries[-1], AsksOther) and entries[-1].seat == me:
        return "cross"
    return "turn"
