"""Values inside, words at the edge: code makes messages, and `say` turns one into the reader's language.

docs/maintainers/wording.md says how a message is written.
"""

from companion.wording.messages import (
    Message,
    Player,
    Series,
    Text,
    all_of,
    any_of,
    counted,
    msg,
    msg_for,
    say,
    say_html,
    separated,
    spaced,
)

__all__ = [
    "Message",
    "Player",
    "Series",
    "Text",
    "all_of",
    "any_of",
    "counted",
    "msg",
    "msg_for",
    "say",
    "say_html",
    "separated",
    "spaced",
]
