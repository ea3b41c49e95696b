"""The other ways in which people, and the app's own sentences, say the phrases of the notation."""

from collections.abc import Mapping

from companion.notation.tokens import keys_of

_IN_EVERY_GAME = {
    "everyone": "everybody | all | everyone else | everybody else | the table | all players",
    "nobody": "no one | no-one | noone | none | nothing | no | zero | 0",
    "?": "the answer was missed | answer missed | missed | unknown",
    "yes": "y | yeah | yep | true | ✓ | ✔",
    "no": "n | nope | false | ✗ | ✘",
    "right": "correct | correctly | yes | y | ✓ | ✔",
    "wrong": "incorrect | incorrectly | wrongly | no | n | ✗ | ✘",
    "and": "&",
}


class Synonyms:
    """A game's other ways to say its clean phrases, which are given with `|` between.

    `orders` are the words that open a line with no player in it, as advice does: `Ask Bob for 4♦–7♦`.
    """

    def __init__(self, verbs: Mapping[str, str], phrases: Mapping[str, str], orders: str = "") -> None:
        ways = [
            (keys_of(way), clean)
            for table in (_IN_EVERY_GAME, verbs, phrases)
            for clean, others in table.items()
            for way in (
                *others.split("|"),
                *[clean] * (" " in clean),
            )  # So that `equal` never beats `equal to`.
        ]
        self.by_first_word: dict[str, list[tuple[list[str], str]]] = {}
        for keys, clean in sorted(ways, key=lambda way: -len(way[0])):
            self.by_first_word.setdefault(keys[0], []).append((keys, clean))
        self.verb_openings = {keys[0] for keys, clean in ways if clean in verbs}
        self.verb_openings.update(verb.split()[0] for verb in verbs)
        self.orders = frozenset(orders.split())


COMMON = Synonyms({}, {})
