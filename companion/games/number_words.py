"""A number of cards, as it is said."""

from companion.wording import msg_for
from companion.wording.messages import Value

_NUMBERS = (
    msg_for("a number of cards", "none"),
    msg_for("a number of cards", "one"),
    msg_for("a number of cards", "two"),
    msg_for("a number of cards", "three"),
    msg_for("a number of cards", "four"),
    msg_for("a number of cards", "five"),
    msg_for("a number of cards", "six"),
)


def in_words(count: int) -> Value:
    """Give a count in words up to six, and in digits beyond."""
    return _NUMBERS[count] if count < len(_NUMBERS) else count
