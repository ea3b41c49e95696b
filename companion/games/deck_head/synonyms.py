"""Other words for the notation's own: those of the table, of the log and of the advice."""

from companion.notation import Synonyms


def _comparing(*words: str) -> str:
    """The ways of saying a comparison with these words: `higher`, `higher than`, `higher in value than`."""
    endings = (
        "",
        "than",
        "in value than",
        "value than",
        "card than",
        "number than",
        "rank than",
        "ranked than",
    )
    return " | ".join(f"{word} {ending}" for word in words for ending in endings)


SYNONYMS = Synonyms(
    verbs={
        "wears": "wear | wore | is wearing | are wearing | am wearing",
        "asks": "ask | asked | :",
        "guesses": "guess | guessed",
        "passes": "pass | passed | let the turn pass | lets the turn pass",
        "crosses off": "cross off | crossed off | crosses out | crossed out",
        "shows": "show | showed | had",
    },
    phrases={
        "higher than": _comparing("higher", "greater", "bigger", "larger", "more")
        + " | above | over | > | beat | beats",
        "lower than": _comparing("lower", "less", "smaller") + " | below | under | <",
        "equal to": "equal | equals | equal in value to | =",
        "between": "in between | in-between",
        "value": "rank | number",
        "card": "one",
        "match": "matches",
        "combined": "added together | put together | added up | together",
        "+": "plus | added to",
        "-": "minus | take away",
        "*": "times | x | multiplied by",
        "/": "divided by",
    },
    orders="ask guess is am do does",
)
