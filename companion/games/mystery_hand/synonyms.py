"""Other words for the notation's own: those of the table, of the log and of the advice."""

from companion.notation import Synonyms

SYNONYMS = Synonyms(
    verbs={
        "asks": "ask | asked",
        "seeks": "seek | sought | seeked | looks for | looked for | look for",
        "declares": "declare | declared | guesses | guess | guessed",
        "holds": "hold | held | is dealt | was dealt | were dealt | am dealt | are dealt",
        "shows": "show | showed | lays | lay | laid | lays down | laid down",
        "sets aside": "set aside | puts aside | put aside",
        "turns up": "turn up | turned up | turn up your four, then declare",
        "passes": "pass | passed | chose not to declare | chooses not to declare",
        "has": "have",
        "lacks": "lack",
    },
    phrases={
        "face up :": "face up | face-up | face-up: | faceup | faceup: | face up - | face up,",
        "mystery :": "mystery | mystery - | mystery hand | mystery hand: | the mystery hand:"
        " | the mystery hand was | the mystery hand is | the mystery was | the mystery is"
        " | mystery hand was | mystery hand is",
        "one card": "a single card | the card | a card | who has | who had",
        "showed": "shows | show | has | have | had | : | - | =",
        "was missed": "answer was missed | answers were missed",
    },
    orders="ask seek declare turn",
)
