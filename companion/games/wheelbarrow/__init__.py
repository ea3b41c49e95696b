"""Mystery Wheelbarrow: poker with three cards in the hand and six on the table, one of them face down."""

from companion.games.protocol import Game
from companion.games.wheelbarrow import coach, deduction, keypad, notation, rules, text
from companion.games.wheelbarrow.deduction.hindsight import recall
from companion.games.wheelbarrow.entries import Entry
from companion.games.wheelbarrow.keypad.filled_in import refilled, unfilled
from companion.games.wheelbarrow.moves import Move
from companion.games.wheelbarrow.referee import Referee
from companion.games.wheelbarrow.rules.crossings import judge
from companion.games.wheelbarrow.rules.old_scoring import first_scoring, second_scoring
from companion.games.wheelbarrow.telling import TELLING
from companion.games.wheelbarrow.variants import OPTIONS, VARIANTS
from companion.wording import msg

GAME: Game[Entry, Move] = Game(
    key="wheelbarrow",
    title=msg("Mystery Wheelbarrow"),
    blurb=msg("Two turns to build the best poker hand, round one face-down card."),
    players=range(2, 5),
    variants=VARIANTS,
    options=OPTIONS,
    notation=notation,
    text=text,
    rules=rules,
    deduction=deduction,
    telling=TELLING,
    keypad=keypad,
    sample_deal=rules.sample_deal,
    coach=coach,
    referee=Referee,
    recall=recall,
    sure_to_win=None,
    reports=frozenset({"winners"}),
    chances=coach.chances,
    refilled=refilled,
    unfilled=unfilled,
    first_scoring=first_scoring,
    second_scoring=second_scoring,
    order_is_evidence=True,
    judge_crossing=judge,
)
