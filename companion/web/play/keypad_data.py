"""What every game's keypad is told of the table. `static/keypad/keys.js` has the types."""

from collections.abc import Sequence

from companion.games.keypad import Position, card_codes, seat_words, word_or_none
from companion.games.knowledge import Knowledge
from companion.games.records import without_secrets
from companion.notation.names import initials, key_name
from companion.tables.sight import Sight

SHORT_ENOUGH = 10
CLIPPED_TO = 4


def short_names(names: Sequence[str]) -> list[str]:
    """Shortens long names for the keys, keeping them distinct. A key would only cut off their ends."""

    def forms(name: str) -> list[str]:
        first, *rest = name.split()
        return [first, f"{first[:7]} {rest[-1][0]}."] if rest and len(name) > SHORT_ENOUGH else []

    def shortest(name: str) -> str:
        taken = {form for other in names if other != name for form in (other, *forms(other))}
        return next((form for form in forms(name) if form not in taken), name)

    return [shortest(name) for name in names]


def shorter_names(names: Sequence[str]) -> list[list[str]]:
    """Lists what stands for each name where it does not fit, longest first. No two players share a form."""
    short, tags = short_names(names), initials(names)
    starts = [name[:CLIPPED_TO].strip() for name in short]
    ends = [f"{name[:2]}’{name[-2:].strip()}" if len(name) > CLIPPED_TO else name for name in short]

    def own(form: str, rivals: list[str]) -> bool:
        return [rival.casefold() for rival in (*rivals, *tags)].count(form.casefold()) == 1

    return [
        [start, tag] if own(start, starts) else [end, tag] if own(end, ends) else [tag]
        for start, end, tag in zip(starts, ends, tags, strict=True)
    ]


def table_data(sight: Sight, knowledge: Knowledge | None = None) -> dict[str, object]:
    """Describes the table. With `knowledge`, the keys may show which cards are still open."""
    header = sight.header
    seats = seat_words(header.seats)
    return {
        "game": sight.game.key,
        "seats": seats,
        "me": word_or_none(sight.seat),
        "names": dict(zip(seats, map(key_name, short_names(header.players)), strict=True)),
        "shorter": dict(zip(seats, shorter_names(header.players), strict=True)),
        "initials": dict(zip(seats, initials(header.players), strict=True)),
        "rules": sorted(header.variants | header.options),
        "practice": bool(sight.table.practice),
        "closed": sight.closed,
        "mayOverrule": sight.terms.may_overrule and not sight.terms.closed,
        "open": knowledge and card_codes(knowledge.mystery),
    }


def present_position(sight: Sight) -> Position:
    """Says where the hand stands for this seat."""
    known = sight.full_record if sight.opened else sight.log.view
    if sight.result and sight.standing.winners and not sight.game.rules.standing(known).winners:
        known = without_secrets(known)  # The keypad must not ask for a winner that the hand has.
    position = sight.game.keypad.position(known)
    # A practice hand that was given up takes no more moves.
    return {**position, "turn": "", "over": True} if sight.table.practice and sight.over else position
