"""Where the keypad goes after an entry, until the server answers. It follows `card_steps.first_step`.

The carried values: `playing`, `worn` (each seat paired with the card seen on it), `missing` (the seats whose
cards are not entered, from my left), `missed` (wrong guesses, such as `P2/7H`), `struck` (the cards that I
crossed off), `begun` (once a turn is logged) and `over`.
"""

from companion.cards import code, codes
from companion.games.deck_head.entries import CrossesOff, Guesses, Turn, View, visible_cards
from companion.games.deck_head.keypad.card_steps import missing_cards
from companion.games.old_keypad import Key, Step, fork
from companion.record import Header, seat_word


def carried(view: View, over: bool) -> dict[str, str]:
    """The values that say where the hand stands, which the keypad carries from entry to entry."""
    trusted = [line.entry for line in view.lines if not line.doubted]
    wrong = (each for each in trusted if isinstance(each, Guesses) and not each.right)
    return {
        "playing": " ".join(view.header.unnamed().players),
        "worn": " ".join(f"{seat_word(seat)} {code(card)}" for seat, card in visible_cards(view).items()),
        "missing": " ".join(map(seat_word, missing_cards(view))),
        "missed": " ".join(f"{seat_word(guess.seat)}/{code(guess.card)}" for guess in wrong),
        "struck": codes(card for each in trusted if isinstance(each, CrossesOff) for card in each.cards),
        "begun": "yes" if any(isinstance(entry, Turn) for entry in view.entries) else "",
        "over": "yes" if over else "",
    }


def next_steps(header: Header) -> dict[str, Step]:
    """The forks that lead from each kind of entry to the next. A key that sends a card sets `owner`."""
    me, over = "nobody" if header.me is None else seat_word(header.me), "{over} = yes"
    seen = {"worn": "{put worn owner card}", "missing": "{without missing owner}"}
    passed = {"actor": "{after playing actor}", "begun": "yes"}
    heads = [
        Key("", f"wears-{seat}", when=("{begun} != yes", f"{{first missing}} = {seat_word(seat)}"))
        for seat in header.seats
        if header.me not in (None, seat)
    ]
    mine, crossing = [], []
    if header.me is not None:
        mine = [Key("", f"shows-{header.me}", when=(over, f"{{missing}} has {me}"))]
        crossing = [Key("", "cross", set=passed, when=(f"{{actor}} = {me}",))]
    return {
        "due": fork(*mine, Key("", "over", when=(over,)), *heads, Key("", "turn")),
        "after-card": fork(Key("", "due", set=seen)),
        "after-turn": fork(Key("", "turn", set=passed)),
        "after-other": fork(*crossing, Key("", "after-turn")),
        "after-crossing": fork(Key("", "due", set={"struck": "{struck} {cards}"})),
        "after-miss": fork(Key("", "after-turn", set={"missed": "{missed} {actor}/{card}"})),
        "after-win": fork(Key("", "after-card", set={"owner": "{actor}", "over": "yes"})),
    }
