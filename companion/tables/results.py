"""How each hand came out. A result follows from the public entries, so it is the same on every phone.

It is stored when its hand is closed or the next is dealt, so that no later rule can change it.
"""

from dataclasses import replace

from companion.games.protocol import Standing
from companion.record import Header
from companion.tables.seat_logs import log_for
from companion.tables.table import Hand, Result, Table
from companion.wording import all_of, msg


def result_in(standing: Standing) -> Result:
    """The part of a standing that is kept for the score."""
    balances = tuple(standing.balances[seat] for seat in sorted(standing.balances))
    return Result(standing.winners, balances, standing.ended)


def result_by_log(table: Table, hand: Hand) -> Result:
    """What today's rules make of the hand's public entries."""
    return result_in(log_for(table, hand, None).standing)


def result_of(table: Table, hand: Hand) -> Result:
    """The stored result; or, for the hand in play, what its log says so far."""
    return hand.result or result_by_log(table, hand)


def keep_result(table: Table, hand: Hand) -> None:
    """Store the hand's result, unless it has one already."""
    hand.result = result_of(table, hand)


def follow_the_log(table: Table, hand: Hand) -> None:
    """Work a result out again after a public change. Only a closed hand's is final."""
    if hand.result and not hand.closed:
        hand.result = None if hand is table.hand() else result_by_log(table, hand)


def back_in_play(hand: Hand) -> None:
    """Take back what dealing did to a hand. A result that it had reached stands until its log changes."""
    hand.closed = hand.closed_by_dealing = False
    if hand.result and not hand.result.ended:
        hand.result = None


def with_result(standing: Standing, result: Result | None, header: Header) -> Standing:
    """A seat's standing, with the stored result in place of whatever its own log makes of the hand."""
    if result is None or result == result_in(standing):
        return standing
    winners = [header.player(seat) for seat in result.winners]
    if len(winners) > 1:
        status = msg("{Who} split the pot.", who=all_of(winners))
    elif winners:
        status = msg("{Who:you win|{who} wins}.", who=winners[0])
    else:
        status = msg("Nobody won this hand.")
    balances = dict(enumerate(result.balances))
    return replace(standing, turn=None, status=status, winners=result.winners, balances=balances, summary="")


def keep_old_results(table: Table) -> None:
    """Store the results of a table from before they were stored, as the release that began it gave them."""
    begun_in_first_release = not table.started_at
    for hand in table.hands:
        log = log_for(table, hand, None)
        first = hand.game.first_scoring(log.view) if begun_in_first_release else None
        if old := first or hand.game.second_scoring(log.view):
            hand.result = result_in(replace(log.standing, winners=old.winners, balances=old.balances))
        elif hand.closed or hand is not table.hand():
            hand.result = result_in(log.standing)
