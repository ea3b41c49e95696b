"""Where the hand stands in a sentence, and remarks on turns and bets that are out of place."""

from companion.games.wheelbarrow.entries import TURNS_EACH, Mystery, View
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.turn_order import all_turns, is_holding
from companion.record import Header, Seat
from companion.wording import Message, all_of, msg, msg_for

_WITH_NOBODY_TO_ACT = {
    Stage.DEAL: msg("Deal the wheelbarrow."),
    Stage.REVEAL: msg("Turn up the mystery card."),
    Stage.SHOWDOWN: msg("Show the hands."),
    Stage.UNDECIDED: msg("The log leaves the cards in doubt."),
}


def status(progress: Progress) -> Message:
    """One sentence on where the hand stands: who won, or what is to be done next."""
    header = progress.header
    if progress.winners:
        return _result(progress.winners, header)
    if progress.held:
        return msg("No result until the log is fixed.")
    if header.me in progress.looks and header.me in progress.live and progress.stage is not Stage.UNDECIDED:
        return msg_for("the mystery card", "Keep it, or put it back.")
    if progress.actor is None:
        return _WITH_NOBODY_TO_ACT[progress.stage]
    who = header.player(progress.actor)
    if progress.stage is Stage.BETS:
        return msg("{Who:your|{who}’s} bet, round {number} of 4.", who=who, number=progress.pot.round)
    if progress.round:
        return msg("{Who:your|{who}’s} last turn.", who=who)
    return msg("{Who:your|{who}’s} first turn.", who=who)


def _result(winners: tuple[Seat, ...], header: Header) -> Message:
    if len(winners) == 1:
        return msg("{Who:you win|{who} wins}.", who=header.player(winners[0]))
    return msg("{Who} split the pot.", who=all_of(map(header.player, winners)))


def notes(view: View, progress: Progress) -> dict[int, Message]:
    """Remarks by line number, on turns out of order or missing, unfinished looks and bets that clash."""
    player = view.header.player
    found = {
        number: msg("It was {who:your|{who}’s} turn.", who=player(due))
        for number, due in progress.out_of_order.items()
    }
    found |= {clash.lines[-1]: clash.cause for clash in progress.pot.clashes}
    missed: list[Seat] = []
    for turn in (turn for turn in all_turns(view) if not turn.maybe):
        if turn.undecided and not is_holding(view, turn):
            found[turn.lines[0].number] = msg("It is not yet logged whether the card was kept.")
        if not turn.lines:
            missed.append(turn.seat)
        elif missed:
            found[turn.lines[0].number] = msg(
                "Until {who:your|{who}’s} turn is logged before this, it counts as any move.",
                who=all_of(map(player, dict.fromkeys(missed))),
            )
            missed = []
    behind = all_of(player(seat) for seat in progress.live if progress.taken[seat] < TURNS_EACH)
    for line in view.lines:
        if isinstance(line.entry, Mystery) and behind and len(progress.live) > 1:
            found[line.number] = msg("Not all of {who:your|{who}’s} turns are logged.", who=behind)
    return found
