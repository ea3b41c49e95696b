"""Finding which lines of a log an argument really needs."""

from collections.abc import Callable, Sequence

from companion.jobs.budget import proved


def fewest(numbers: Sequence[int], enough: Callable[[list[int]], bool]) -> tuple[int, ...]:
    """Find a subset that is enough, from which none can be dropped. All of them together must be enough.

    Halving (QuickXplain) asks few questions when the answer is small, and prefers the earlier numbers. If the
    budget is cut short, the subset is still enough, but some of it may not be needed.
    """

    def needed(kept: list[int], rest: list[int], kept_grew: bool) -> list[int]:
        if not rest or (kept_grew and proved(enough, kept)):
            return []
        if len(rest) == 1:
            return rest
        early, late = rest[: len(rest) // 2], rest[len(rest) // 2 :]
        from_late = needed(kept + early, late, True)
        return needed(kept + from_late, early, bool(from_late)) + from_late

    return tuple(sorted(needed([], list(numbers), True)))
