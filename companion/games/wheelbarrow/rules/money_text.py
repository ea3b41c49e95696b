"""The pots and the result in sentences, from public entries."""

from companion.games.wheelbarrow.rules.hand_names import name_of
from companion.games.wheelbarrow.rules.payout import PotPart, matched
from companion.games.wheelbarrow.rules.progress import Progress
from companion.wording import Message, Text, all_of, counted, msg, msg_for, separated, spaced

# What became of each kind of pot: it had one taker, or it was shared.
_ONLY = (msg("The pot of {total:,} goes to {who}."), msg("Pot {total:,}: {shares}."))
_MAIN = (msg("The main pot of {total:,} goes to {who}."), msg("Main pot {total:,}: {shares}."))
_SIDE = (msg("A side pot of {total:,} goes to {who}."), msg("Side pot {total:,}: {shares}."))


def money(progress: Progress) -> Text:
    """What is in the pots or, once the hand is won, who takes each. Empty if the table keeps no amounts."""
    pot = progress.pot
    if pot.total is None:
        if pot.clashes:
            return msg("Some bets do not fit together, so the pot is not counted.") if pot.amounts else ""
        return msg("A bet has no amount, so the pot is not counted.") if pot.amounts else ""
    main, *sides = progress.pot_parts
    if progress.winners:
        paid = (_paid(progress, part, _SIDE) for part in sides)
        return spaced(_paid(progress, main, _MAIN if sides else _ONLY), *paid, _returned(progress))
    if pot.waiting and pot.lifts:  # Side pots are made up once a bet has been answered.
        return msg("Pot {total:,}", total=pot.total)
    if not sides:
        return msg("Pot {total:,}", total=main.amount)
    return counted(
        "Main pot {main:,}, side pot {sides}",
        "Main pot {main:,}, side pots {sides}",
        len(sides),
        main=main.amount,
        sides=all_of(msg_for("chips", "{amount:,}", amount=part.amount) for part in sides),
    )


def _paid(progress: Progress, part: PotPart, wordings: tuple[Message, Message]) -> Message:
    """A sentence on who takes one pot, in the first wording for one taker and the second for several."""
    player, shares = progress.header.player, progress.shares_of(part)
    if len(shares) == 1:
        return wordings[0].given(total=part.amount, who=player(*shares))
    parts = (
        msg_for("a share of the pot", "{amount:,} to {who}", amount=amount, who=player(seat))
        for seat, amount in shares.items()
    )
    return wordings[1].given(total=part.amount, shares=separated(parts))


def _returned(progress: Progress) -> Message | None:
    """A sentence on a bet that goes back because nobody matched it, if there is one."""
    for seat, amount in matched(progress.pot).items():
        if over := progress.pot.paid[seat] - amount:
            who = progress.header.player(seat)
            return msg("An unmatched bet of {amount:,} goes back to {who}.", amount=over, who=who)
    return None


def summary(progress: Progress) -> Text:
    """The winning hand and the money, which is all that a table without aids is shown."""
    five = progress.fives.get(progress.winners[0]) if progress.winners and not progress.ruling else None
    return spaced(msg("The winning hand is {hand}.", hand=name_of(five)) if five else None, money(progress))
