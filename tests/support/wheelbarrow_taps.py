"""What a player taps for a line of a Wheelbarrow record, on a `Walk` or on a phone."""

_PLAIN = {
    "checks": "Check",
    "folds": "Fold",
    "mucks": "Mucks",
    "punctures": "Puncture",
    "puts": "Put it back",
}
_LIFTS = {"bets": "Bet", "raises": "Raise", "is": "All in"}


def taps_for(line, me, step, labels):
    """Yields the keys, one at a time. `step()` and `labels()` tell of the screen that is then in sight."""
    who, verb, *rest = line.replace(":", "").replace(",", "").split()
    if who == "betting":
        yield "Betting done"
    elif who == "mystery":
        yield "Yes" if "Yes" in labels() else verb
    elif who == "wheelbarrow":
        yield from (verb, *rest, "Save")
    elif verb in ("holds", "shows"):
        yield from ["Yes"] if "Yes" in labels() else [*(card for card in rest if card in labels()), "Save"]
    elif verb in _LIFTS:
        yield from (_LIFTS[verb], *rest[-1], "Save")
    elif verb == "calls":
        yield next(label for label in labels() if label.startswith("Call"))
    elif verb == "swaps" and "mystery" not in rest:
        yield from ("Swap", rest[2])
        yield from _card(rest[0], labels)
    elif verb == "peeks":
        yield "Look"
        yield "Put it back" if who != me else rest[0] if rest[0] in labels() else "Look"
    elif verb == "swaps":
        yield from ["Look"] * (step() == "turn")
        yield from _card(rest[0], labels) if who == me else ["Kept it"]
    else:
        yield _PLAIN[verb]


def _card(card, labels):
    """A card of the player's own, by way of a card back if this phone has not seen it."""
    yield from ["?"] * (card not in labels())
    yield card


def enter(walk, line, me):
    """Taps a line in, and gives what was sent."""
    for label in taps_for(line, me, lambda: walk.step, lambda: walk.labels):
        walk.tap(label)
    return walk.sent
