"""Other words for the notation's own: those of the table, of the log and of the advice."""

from companion.notation import Synonyms

SYNONYMS = Synonyms(
    verbs={
        "holds": "hold | held | is dealt | was dealt | were dealt | am dealt | are dealt",
        "swaps": "swap | swapped | trades | trade | traded | gives | give | gave",
        "takes": "take | took | keeps | keep | kept",
        "peeks": "peek | peeked | looks | look | looked",
        "punctures": "puncture | punctured",
        "puts it back": "put it back | put the mystery card back | puts the mystery card back",
        "shows": "show | showed",
        "folds": "fold | folded",
        "checks": "check | checked",
        "bets": "bet",
        "calls": "call | called",
        "raises": "raise | raised",
        "is all in": "went all in | goes all in | go all in | am all in | are all in | was all in | all in"
        " | is all-in | went all-in | goes all-in | go all-in | am all-in | all-in",
        "has no chips left": "have no chips left | had no chips left",
        "mucks": "muck | mucked",
    },
    phrases={
        "wheelbarrow :": "wheelbarrow | wheelbarrow - | the wheelbarrow: | the wheelbarrow was dealt:"
        " | the wheelbarrow was dealt | the wheelbarrow is | the wheelbarrow was",
        "mystery :": "mystery | mystery - | mystery card | mystery card: | the mystery card:"
        " | the mystery card is | the mystery card was | the mystery is | the mystery was",
        "winner :": "winners: | the host gave the pot to",
        ", undecided": "undecided",
        "betting done": "the betting round ended",
        "the mystery": "the mystery card | mystery | mystery card | the centre card | the center card",
        "and takes": "and take | and took | , takes | , took | with",
        "and leaves": "and leave | and left | , and left | , and leaves | , leaves"
        " | , left | and gives | and gave",
    },
    orders="swap keep look peek puncture put fold check bet call raise go muck",
)
