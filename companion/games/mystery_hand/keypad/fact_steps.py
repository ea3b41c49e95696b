"""The keypad's steps for a fact: what a player half heard, or knows without saying how.

The walk's values: `holder`, `claim` (the line up to its cards or its number), `known` (picked to begin with)
and `named` (the cards picked).
"""

from companion.cards import codes
from companion.games.keypad import Key, Pick, Start, Step
from companion.games.mystery_hand.entries import Knows
from companion.games.mystery_hand.variants import hand_size
from companion.record import Header, seat_word
from companion.wording import Text, msg, msg_for

MOST_COUNTED = 8
MOST_LACKED = 26

FACT_KEY = Key(msg("A fact"), "fact", set={"known": ""}, note=msg_for("under “A fact”", "only for you"))


def start_of_fact(fact: Knows) -> Start:
    """Start at the first step of a fact, with this one's cards picked."""
    return Start("fact", {"known": codes(fact.cards)})


def _whom(header: Header) -> Step:
    """Make the step that takes whose cards a fact is about."""
    players = (Key(word, "fact-kind", set={"holder": word}) for word in map(seat_word, header.seats))
    rulings = (
        Key(msg_for("a kind of fact", "Ruled out"), "fact-none", set={"claim": "ruled out:"}),
        Key(msg_for("a kind of fact", "Ruled in"), "fact-in", set={"claim": "ruled in:"}),
    )
    return Step(
        msg("Whose cards do you know about?"), (*players, *rulings), 3 if len(header.seats) < 5 else 4
    )


def _kind() -> Step:
    """Make the step that takes whether the player has the cards, lacks them, or has so many."""

    def counting(label: Text, words: str) -> Key:
        note = msg_for("under “At least”", "so many")
        return Key(label, "fact-counted", set={"claim": f"{{holder}} {words}"}, note=note, style="wide")

    keys = (
        Key(msg_for("a kind of fact", "Has"), "fact-all", set={"claim": "{holder} has"}),
        Key(msg_for("a kind of fact", "Lacks"), "fact-none", set={"claim": "{holder} lacks"}),
        counting(msg_for("a kind of fact", "Exactly"), "has"),
        counting(msg_for("a kind of fact", "At least"), "has at least"),
        counting(msg_for("a kind of fact", "At most"), "has at most"),
    )
    return Step(msg("What do you know about {holder}?"), keys)


def fact_steps(header: Header) -> dict[str, Step]:
    """Build the steps for entering a fact. A phone with no seat has none."""
    if header.me is None:
        return {}
    line, size = f"{seat_word(header.me)} knows {{claim}}", hand_size(header)
    save, counted = (
        Key(msg("Save"), send=line + " {named}", style="main", then="resume"),
        min(size, MOST_COUNTED),
    )

    def picking(prompt: Text, most: int, key: Key = save) -> Step:
        return Step(prompt, (key,), 1, pick=Pick("named", 1, most, chosen="{known}"))

    numbers = (
        Key(
            str(count),
            send=f"{line} {count} of {{named}}",
            then="resume",
            when=tuple(f"{{picked}} != {fewer}" for fewer in range(1, count)),
        )
        for count in range(counted + 1)
    )
    onward = Key(msg("How many?"), "fact-number", style="main")
    return {
        "fact": _whom(header),
        "fact-kind": _kind(),
        "fact-all": picking(msg("Tap the cards that {holder} has"), size),
        "fact-none": picking(msg("Tap the cards that are not there"), MOST_LACKED),
        "fact-in": picking(msg("Tap the cards that are in the mystery hand"), 4),
        "fact-counted": picking(msg("Tap the cards that were counted"), counted, onward),
        "fact-number": Step(msg("How many of {named}? Leave out jokers."), tuple(numbers), 5),
    }
