"""Where the keypad goes after an entry, until the server answers. It follows `rules/turn_order.py`.

The carried values: `hand` (mine), `playing`, `asked` (requests that can earn no extra turn again), `deciding`
(who may still declare), `exposed` (who went out last), `entered` (piles that are on their way) and `over`.
`gone` ends a request with who is out, in case their declaration is undone before the request lands.
A key that sends a request for a group sets `shown`, the number of cards in the answer.
"""

from companion.cards import GROUPS, codes
from companion.games.keypad import Key, Step, fork
from companion.games.mystery_hand.entries import Cards, Declare, View, leaver
from companion.games.mystery_hand.keypad.turn_steps import seat_words
from companion.games.mystery_hand.rules.turn_order import Play
from companion.games.mystery_hand.variants import AGAIN_FOR_EVERYONE, DECLARE_AFTER, two_sided
from companion.record import Header, seat_word

_GROUP_CODES = {group.mask: group.code.removeprefix("set ") for group in GROUPS}


def carried(view: View, play: Play, hand: Cards) -> dict[str, str]:
    """Give the carried values as the log has them, for the keypad to move on from."""
    asked = (
        f"{seat_word(seat)}/{_GROUP_CODES[mask]}/{seat_words(whom) if len(whom) == 1 else len(whom) + 1}"
        for seat, mask, whom in play.asked
    )
    out = [entry.seat for entry in view.entries if isinstance(entry, Declare) and entry.seat in play.out]
    left = dict.fromkeys(
        seat for entry in view.entries if (seat := leaver(entry)) in play.out and seat is not None
    )
    return {
        "hand": codes(hand),
        "playing": seat_words(play.playing),
        "gone": "".join(f", {seat_word(seat)} out" for seat in left),
        "asked": " ".join(sorted(asked)),
        "deciding": "" if play.deciding is None else seat_word(play.deciding),
        "exposed": seat_words(out[-1:]),
        "entered": "",
        "over": "yes" if play.over else "",
    }


def next_steps(header: Header) -> dict[str, Step]:
    """Build the forks that pass the turn on, put a player out, and end the hand."""
    passed = {"actor": "{after playing actor}", "deciding": "{actor}" * (DECLARE_AFTER in header.options)}
    left = {**passed, "deciding": "", "playing": "{without playing actor}", "exposed": "{actor}"}
    left["gone"] = "{gone}, {actor} out"
    return {
        **_after_a_group(header),
        "passed": fork(Key("", "turn", set=passed)),
        "left": fork(Key("", "won", when=("{count playing} < 3",)), Key("", "turn", set=left)),
        "won": fork(Key("", "ended", set={"over": "yes"})),
        "resume": fork(Key("", "ended", when=("{over} = yes",)), Key("", "turn")),
    }


def _after_a_group(header: Header) -> dict[str, Step]:
    """Build the forks that decide whether a request for a group earns another turn."""
    if two_sided(header):
        return {"answered": fork(Key("", "passed"))}
    # A request is one word of `asked`, so a set's code loses its first `word`.
    everyone, request = "{whom} = everyone", "{actor}/{without group word}/{put_to}"
    earned = ["3 < {shown}", "{asked} lacks " + request] + [everyone] * (AGAIN_FOR_EVERYONE in header.options)
    noted = {"asked": "{asked} " + request}
    whom = (
        ("{after playing actor}", (everyone, "{count playing} = 2")),
        ("{count playing}", (everyone,)),
        ("{whom}", ()),
    )
    return {
        "answered": fork(
            *(Key("", "earned", set={"put_to": to, "word": "set"}, when=when) for to, when in whom)
        ),
        "earned": fork(
            Key("", "turn", set={**noted, "deciding": ""}, when=tuple(earned)), Key("", "passed", set=noted)
        ),
    }
