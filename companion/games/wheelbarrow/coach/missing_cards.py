"""The cards that a seat has seen and not entered, without which no move can be weighed."""

from companion.games.keypad import Start
from companion.games.protocol import CardsWanted
from companion.games.wheelbarrow.entries import CORNERS, HAND_SIZE, Barrow, Holds, View
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import as_on_the_table
from companion.wording import msg


def wants(view: View) -> CardsWanted | None:
    progress, seen, me = Progress(view), as_on_the_table(view), view.header.me
    if me is None or me not in progress.live:
        return None
    if progress.stage not in (Stage.BETS, Stage.DEAL, Stage.TURNS) and progress.deciding != me:
        return None
    if len(seen.hands[me]) < HAND_SIZE:
        if not any(isinstance(each, Holds) and each.seat == me for each in view.entries):
            return CardsWanted(msg("The coach needs to know the cards that you were dealt."), Start("holds"))
        return CardsWanted(msg("The coach has lost track of your hand. Complete your entries in the log."))
    if progress.stage is not Stage.BETS and len(seen.face_up) < CORNERS:
        if not any(isinstance(each, Barrow) for each in view.entries):
            return CardsWanted(msg("The coach needs to know what lies face up."), Start("barrow"))
        return CardsWanted(msg("The coach has lost track of the face-up cards. Check the swaps in the log."))
    if progress.deciding == me and seen.centre is None:
        return CardsWanted(msg("The coach needs to know the card that you saw. Add it in the log."))
    return None
