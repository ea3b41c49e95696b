"""The variants and house rules, and what they mean for the deal."""

from companion.games.protocol import Choice
from companion.record import Header
from companion.wording import Message, msg

SNEAK = "sneak"
GUESSING = "keep-em-guessing"
NO_EXACT_CARD = "no-exact-card"
NO_SHEET = "no-memory-sheet"
TWO_SEEN, TWO_CHOSEN, TWO_BLIND = "two-seen", "two-chosen", "two-blind"
TWO_PLAYER_FORMS = frozenset((TWO_SEEN, TWO_CHOSEN, TWO_BLIND))
DEALS = TWO_PLAYER_FORMS | {SNEAK}
"""The variants that change the deal. The others change only what is written down."""

AGAIN_FOR_EVERYONE = "extra-turn-only-for-everyone"
DECLARE_AFTER = "declare-after-request"
JOKERS_FOR_EVERYONE = "jokers-for-everyone"


def _for_two(key: str, label: Message, summary: Message) -> Choice:
    """Make a two-player form, which excludes the other two and the Sneak."""
    return Choice(key, label, summary, players=range(2, 3), excludes=TWO_PLAYER_FORMS - {key} | {SNEAK})


VARIANTS = (
    Choice(
        SNEAK,
        msg("The Sneak"),
        msg("Two jokers join the deck, and may pad the answer of a player who is asked alone."),
        players=range(3, 9),
        excludes=TWO_PLAYER_FORMS,
    ),
    Choice(GUESSING, msg("Keep ’em Guessing"), msg("You may bluff by asking for cards that you hold.")),
    Choice(NO_EXACT_CARD, msg("No Exact Card"), msg("Only groups may be asked for, never a single card.")),
    Choice(
        NO_SHEET, msg("No Memory Sheet"), msg("No log, grid or hint until the hand is over."), no_aids=True
    ),
    _for_two(
        TWO_SEEN,
        msg("Two players: seen"),
        msg("Each is dealt four cards to look at and hide from the other."),
    ),
    _for_two(
        TWO_CHOSEN,
        msg("Two players: chosen"),
        msg("Each picks four of their 26 cards to hide from the other."),
    ),
    _for_two(
        TWO_BLIND, msg("Two players: blind"), msg("Each has four hidden cards that nobody has looked at.")
    ),
)

OPTIONS = (
    Choice(
        AGAIN_FOR_EVERYONE,
        msg("Extra turn only for asking everyone"),
        msg("Four cards from a single player earn no extra turn."),
        excludes=TWO_PLAYER_FORMS,
    ),
    Choice(
        DECLARE_AFTER,
        msg("Declare after a request"),
        msg("You may declare straight after your own request, in the same turn."),
    ),
    Choice(
        JOKERS_FOR_EVERYONE,
        msg("Jokers when everyone is asked"),
        msg("Jokers may pad any answer to a group."),
        players=range(3, 9),
        needs=frozenset((SNEAK,)),
    ),
)


def two_sided(header: Header) -> bool:
    """Whether this is a two-player form, with a mystery hand on each side."""
    return not TWO_PLAYER_FORMS.isdisjoint(header.variants)


def owners_look(header: Header) -> bool:
    """Whether each player knows their own set-aside cards."""
    return TWO_SEEN in header.variants or TWO_CHOSEN in header.variants


def has_jokers(header: Header) -> bool:
    return SNEAK in header.variants


def may_seek(header: Header) -> bool:
    """Whether a single card may be asked for."""
    return NO_EXACT_CARD not in header.variants and not two_sided(header)


def may_pad(header: Header, everyone: bool) -> bool:
    """Whether jokers may be among the cards laid down for this kind of request."""
    return has_jokers(header) and (not everyone or JOKERS_FOR_EVERYONE in header.options)


def most_shown(header: Header, everyone: bool) -> int:
    """Give the most cards that one request for a group can bring out, jokers included."""
    return 6 if may_pad(header, everyone) else 4


def _dealt(header: Header) -> int:
    """Count the cards that are shared out once the hidden ones are put aside."""
    return 44 if two_sided(header) else 50 if has_jokers(header) else 48


def hand_size(header: Header) -> int:
    return _dealt(header) // len(header.players)


def face_up_size(header: Header) -> int:
    return _dealt(header) % len(header.players)
