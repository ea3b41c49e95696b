"""Whether a log can be true."""

from collections.abc import Sequence

from companion.games.wheelbarrow.entries import View
from companion.games.wheelbarrow.rules.pot import Clash
from companion.games.wheelbarrow.rules.tracing import events_of, trace
from companion.games.wheelbarrow.rules.turn_order import against_the_rules


def broken_rule(view: View, clashes: Sequence[Clash]) -> tuple[int, ...]:
    """Trusted lines that break a rule of the turns or of the betting; or nothing."""
    doubted = {line.number for line in view.lines if line.doubted}
    trusted = (clash.lines for clash in clashes if doubted.isdisjoint(clash.lines))
    return against_the_rules(view) or next(trusted, ())


def can_be_true(view: View, clashes: Sequence[Clash]) -> bool:
    return not broken_rule(view, clashes) and bool(trace(events_of(view)))
