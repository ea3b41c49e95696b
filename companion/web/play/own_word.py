"""Whether an answer rests on a record's `ruled in` or `ruled out`, which count though nobody saw them."""

from collections.abc import Iterable

from companion.log.marks import Claim, verdict
from companion.tables.deduction_cache import deduce_fully
from companion.tables.sight import Sight


def ruled_lines(sight: Sight) -> list[int]:
    """Gives the numbers of those lines. What a photo rules out was seen, as when it lay face up."""
    ruled = sight.game.own_word_in(sight.view)
    return [number for number in ruled if not sight.log.rows[number - 1].added.is_from_a_photo]


def rests_on_own_word(sight: Sight, claims: Iterable[Claim]) -> bool:
    """Says whether the verdict on any of these claims would be another without those lines."""
    if not (ruled := ruled_lines(sight)):
        return False
    told, seen = (deduce_fully(view).knowledge for view in (sight.view, sight.view.doubting(ruled)))
    return bool(told and seen and any(verdict(told, each) != verdict(seen, each) for each in claims))
