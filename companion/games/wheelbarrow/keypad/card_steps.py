"""The keypad's steps for cards that are dealt, turned up or shown."""

from dataclasses import replace

from companion.games.old_keypad import Key, Step, fork
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, View
from companion.games.wheelbarrow.keypad.keys import HAND, MORE, MUCKS, picking, save
from companion.games.wheelbarrow.rules.seen_cards import SeenCards, seen_cards
from companion.games.wheelbarrow.rules.tracing import events_of, odds_by_place, tangled
from companion.record import Header, seat_word
from companion.wording import msg, msg_for


def card_steps(header: Header) -> dict[str, Step]:
    return _dealing(header) | _turning_up() | _showing()


def _dealing(header: Header) -> dict[str, Step]:
    """The steps for entering the five face-up cards, and my hand, as they were dealt."""
    barrow = save("wheelbarrow: {cards}", "after-barrow")
    steps = {
        "barrow": picking(msg("Which five were dealt face up?"), "cards", CORNERS, barrow, without="{dealt}")
    }
    if header.me is not None:
        keys = save(f"{seat_word(header.me)} holds {{cards}}", "after-holds"), Key(msg("Later"), "due")
        steps["holds"] = picking(msg("What were you dealt?"), "cards", HAND_SIZE, *keys, without="{dealt}")
    return steps


def _turning_up() -> dict[str, Step]:
    """The steps for turning up the mystery card, which take one tap if this phone knows it."""
    any_card = save("mystery: {card}", "after-reveal")
    known = replace(any_card, label=msg("It is {card}", card="{centre}"), set={"card": "{centre}"})
    keys = (replace(known, style="main wide"), Key(msg_for("card", "Another"), go="reveal-any"), MORE)
    return {
        "reveal": fork(Key("", "reveal-any", when=("{centre} = ",)), Key("", "reveal-known")),
        "reveal-known": Step(msg("Turn up the mystery card."), keys),
        "reveal-any": picking(
            msg("Which card was turned up?"), "card", 1, any_card, MORE, without="{held} {pentagon}"
        ),
    }


def _showing() -> dict[str, Step]:
    """The steps for showing a hand. Only cards that are not `known` are picked, so no tap removes one."""
    in_play = ("{stage} != end",)
    instead = replace(MUCKS, when=(*in_play, "{playing} has {actor}")), replace(MORE, when=in_play)
    show = save("{actor} shows {cards}", "after-show")
    other_cards = Key(msg("Other cards"), "show-0", set={"known": ""}, style="quiet")
    barred = "{drop held actor} {pentagon} {centre} {known}"
    prompt = msg("What does {who} show?", who="{actor}")
    begun = msg("{who} shows {cards} and…", who="{actor}", cards="{known}")
    rest = replace(show, set={"cards": "{known} {cards}"})
    whole = replace(show, label=msg("Show {cards}", cards="{known}"), set={"cards": "{known}"})
    return {
        "show": fork(
            Key("", "show-0", set={"known": ""}, when=(f"{HAND_SIZE} < {{count {HAND}}}",)),
            Key("", "show-{count known}", set={"known": f"{{among pack {HAND}}}"}),
        ),
        "show-0": picking(prompt, "cards", HAND_SIZE, show, *instead, without=barred),
        **{
            f"show-{count}": picking(
                begun, "cards", HAND_SIZE - count, rest, other_cards, *instead, without=barred
            )
            for count in range(1, HAND_SIZE)
        },
        f"show-{HAND_SIZE}": Step(
            prompt, (replace(whole, style="main full"), other_cards, *instead), columns=3
        ),
    }


def with_proved_cards(view: View) -> SeenCards:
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
