"""Mystery Hand, by Cats at Cards: be the first to name the four cards that nobody was dealt."""

from companion.games.mystery_hand import coach, deduction, keypad, notation, rules, text
from companion.games.mystery_hand.coach.guide import guide
from companion.games.mystery_hand.deduction.bookkeeping import bookkeeping
from companion.games.mystery_hand.entries import Ask, AskAll, Entry, FaceUp, Seek, Shows, is_ruling
from companion.games.mystery_hand.keypad.filled_in import refilled, unfilled
from companion.games.mystery_hand.keypad.places import place_of_faces
from companion.games.mystery_hand.moves import Move
from companion.games.mystery_hand.referee import Referee
from companion.games.mystery_hand.rules.players_out import without_answers_from
from companion.games.mystery_hand.telling import TELLING
from companion.games.mystery_hand.variants import OPTIONS, VARIANTS
from companion.games.protocol import Game
from companion.wording import msg

GAME: Game[Entry, Move] = Game(
    key="mystery-hand",
    title=msg("Mystery Hand"),
    blurb=msg("Ask for runs and four of a kind, and be the first to name the four hidden cards."),
    players=range(2, 9),
    variants=VARIANTS,
    options=OPTIONS,
    notation=notation,
    text=text,
    rules=rules,
    deduction=deduction,
    telling=TELLING,
    keypad=keypad,
    sample_deal=lambda header: Referee(header, 0).opening(),
    coach=coach,
    referee=Referee,
    bookkeeping=bookkeeping,
    is_own_word=is_ruling,
    recall=coach.recall,
    sure_to_win=coach.sure_to_win,
    reports=frozenset({"players", "clues"}),
    guide=guide,
    without_answers_from=without_answers_from,
    scoreless=(Ask, AskAll, Seek, FaceUp, Shows),
    refilled=refilled,
    unfilled=unfilled,
    place_of_faces=place_of_faces,
)
