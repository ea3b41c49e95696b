"""Where the keypad goes after an entry, until the server answers. It follows `rules/progress.py`.

The carried values:

    stage, stages      where the hand stands, among all that it goes through
    waiting            who has yet to bet, take a turn or show in this stage, in order
    playing, bettors   who is still in, and which of them can still bet; `order` has every seat
    unshown            who has yet to show or muck
    level, staked      the bet in this round, and each player's part; `lifted` once there is one
    pentagon, centre   the cards on the table, as far as they are known; `revealed` once all are
    held               each card that is known to be in a hand, paired with the seat
    undecided, looking whose look waits for its ending, and whose would end with any other entry
    looked             the card that I saw, while my look lasts
    lacking, dealt     which of `Hand` and `Barrow` is not entered, and the cards of any that is
    pack               every card, high first, to sort by
"""

from collections.abc import Iterable

from companion.cards import DECK, Card, code, codes
from companion.games.old_keypad import Key, Step, fork
from companion.games.wheelbarrow.entries import Barrow, Holds, high_first
from companion.games.wheelbarrow.keypad.betting_steps import CALL, CALL_OR_RAISE, CHECK_OR_BET, question
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.rules.seen_cards import SeenCards
from companion.games.wheelbarrow.variants import BETTING, EARLY_LAST_BET
from companion.record import Header, Seat, seat_word
from companion.wording import Text

_PACK = codes(high_first(DECK))
_IN_BETS, _IN_TURNS = "bet1 bet2 bet3 bet4 has {stage}", "lap1 lap2 has {stage}"
_ANY_WAITING, _LIFTED = "0 < {count waiting}", "{lifted} = yes"
_SPOKE = {"waiting": "{without waiting actor}"}
_STOPPED = {"bettors": "{without bettors actor}"}
_SHOWING = {
    "stage": "show",
    "unshown": "{without unshown actor}",
    "waiting": "{without {among playing unshown} actor}",
}


def _stages(header: Header) -> list[str]:
    """The names of the stages that a hand at this table goes through, in order."""
    if BETTING not in header.variants:
        return ["deal", "lap1", "lap2", "reveal", "show", "end"]
    last = ["bet4", "reveal"] if EARLY_LAST_BET in header.options else ["reveal", "bet4"]
    return ["bet1", "deal", "bet2", "lap1", "bet3", "lap2", *last, "show", "end"]


def _stage_and_waiting(progress: Progress) -> tuple[str, list[Seat]]:
    """The name of the present stage, and who has yet to act in it."""
    match progress.stage:
        case Stage.BETS:
            return f"bet{progress.pot.round}", progress.pot.waiting
        case Stage.TURNS:
            lap = progress.round
            return f"lap{lap + 1}", [seat for seat in progress.live if progress.taken[seat] == lap]
        case Stage.SHOWDOWN:
            return "show", progress.unshown
    return {Stage.DEAL: "deal", Stage.REVEAL: "reveal"}.get(progress.stage, "end"), []


def _seats(seats: Iterable[Seat | None]) -> str:
    return " ".join(seat_word(seat) for seat in seats if seat is not None)


def _card(card: Card | None) -> str:
    return "" if card is None else code(card)


def carried(progress: Progress, seen: SeenCards) -> dict[str, Text]:
    """The values that say where the hand stands, which the keypad carries from entry to entry."""
    header, pot, (stage, waiting) = progress.header, progress.pot, _stage_and_waiting(progress)
    deals = [entry for entry in progress.view.entries if isinstance(entry, Holds | Barrow)]
    entered = {each.seat if isinstance(each, Holds) else "all" for each in deals}
    lacking = ["Hand"] * (header.me not in (None, *entered)) + ["Barrow"] * ("all" not in entered)
    held = (f"{code(card)} {seat_word(seat)}" for seat, hand in enumerate(seen.hands) for card in hand)
    my_look = None if header.me is None else progress.looks.get(header.me)
    return {
        "stage": stage,
        "stages": " ".join(_stages(header)),
        "waiting": _seats(waiting),
        "order": _seats(header.seats),
        "playing": _seats(progress.live),
        "bettors": _seats(seat for seat in progress.live if seat not in pot.all_in),
        "unshown": _seats(seat for seat in header.seats if seat not in (*progress.shown, *progress.mucked)),
        "level": str(pot.level),
        "staked": " ".join(f"{seat_word(seat)} {amount}" for seat, amount in pot.staked.items()),
        "lifted": "yes" if pot.lifts else "",
        "question": question(pot),
        "pentagon": codes(seen.face_up),
        "centre": _card(seen.centre),
        "revealed": "" if progress.mystery is None else "yes",
        "held": " ".join(held),
        "undecided": _seats(seat for seat, look in progress.looks.items() if look.undecided),
        "looking": _seats(seat for seat, look in progress.looks.items() if not look.undecided),
        "looked": _card(my_look.card if my_look else None),
        "lacking": " ".join(lacking),
        "dealt": codes(card for each in deals for card in each.cards),
        "pack": _PACK,
    }


def _to(step: str, *when: str, **values: Text) -> Key:
    """A branch of a fork: if all of `when` hold, set these values and go to the step."""
    return Key("", step, set=values, when=when)


def next_steps(header: Header) -> dict[str, Step]:
    """The forks that lead from each kind of entry to the step at which the next begins."""
    me = "nobody" if header.me is None else seat_word(header.me)
    return _moving_on(me) | _after_cards(me) | _after_turns() | _after_bets()


def _moving_on(me: str) -> dict[str, Step]:
    """The forks that find what is due next, and move on a stage when nothing in this one is."""
    first, rivals = "{first waiting}", "1 < {count bettors}"
    return {
        "next": fork(_to("due", looking="")),
        "due": fork(
            _to("ended", "{count playing} < 2"),
            _to("ended", "{stage} = end"),
            _to("decide", f"{{undecided}} {{looking}} has {me}", f"{{playing}} has {me}", actor=me),
            _to("bet", _IN_BETS, _ANY_WAITING, _LIFTED, rivals, actor=first, question=CALL_OR_RAISE),
            _to("bet", _IN_BETS, _ANY_WAITING, _LIFTED, actor=first, question=CALL),
            _to("bet", _IN_BETS, _ANY_WAITING, rivals, actor=first, question=CHECK_OR_BET),
            _to("barrow", "deal lap1 lap2 has {stage}", "{lacking} has Barrow"),
            _to("turn", _IN_TURNS, _ANY_WAITING, actor=first),
            _to("reveal", "{stage} = reveal", "{revealed} != yes"),
            _to("show", "{stage} = show", _ANY_WAITING, actor=first),
            _to("new-stage", stage="{after stages stage}"),
        ),
        "new-stage": fork(
            _to("due", _IN_BETS, waiting="{bettors}", level="0", staked="", lifted=""),
            _to("due", _IN_TURNS, waiting="{playing}"),
            _to("due", waiting="{among playing unshown}"),
        ),
        "after-ruling": fork(_to("next", stage="end")),
    }


def _after_cards(me: str) -> dict[str, Step]:
    """The forks that take note of cards that were dealt, turned up, shown or mucked."""
    dealt, in_order = "{dealt} {cards}", "{among pack cards}"
    hand = f"{{put held {in_order} {me}}}"
    return {
        "after-holds": fork(_to("due", held=hand, dealt=dealt, lacking="{without lacking Hand}")),
        "after-barrow": fork(
            _to("laid-out", pentagon=in_order, dealt=dealt, lacking="{without lacking Barrow}")
        ),
        "laid-out": fork(_to("next", "{stage} = bet1", stage="deal"), _to("next")),
        "after-reveal": fork(_to("next", centre="{card}", revealed="yes", stage="reveal")),
        "after-show": fork(_to("shown", held="{put {drop held actor} cards actor}")),
        "shown": fork(_to("next", "{stage} = end", unshown=_SHOWING["unshown"]), _to("next", **_SHOWING)),
        "after-muck": fork(_to("after-fold", **_SHOWING)),
    }


def _after_turns() -> dict[str, Step]:
    """The forks that take note of a turn. `gives` and `takes` are empty if this phone did not see them."""
    others, ended = "{without playing actor}", "{without undecided actor}"
    finishes = "{undecided} {looking} has {actor}"
    return {
        "after-swap": fork(
            _to("traded", "{pentagon} has {takes}", pentagon="{swap pentagon takes gives}", sequel="turn"),
            _to("traded", pentagon="{pentagon} {gives}", sequel="turn"),
        ),
        "after-keep": fork(
            _to("traded", finishes, centre="{gives}", sequel="look"),
            _to("traded", centre="{gives}", sequel="turn"),
        ),
        "traded": fork(
            _to("after-{sequel}", "{gives} = ", held="{drop held actor}"),
            _to("after-{sequel}", "{held} has {gives}", "{takes} != ", held="{swap held gives takes}"),
            _to("after-{sequel}", held="{put {drop held gives} takes actor}"),
        ),
        "after-peek": fork(
            _to("took-turn", centre="{card}", looked="{card}", undecided="{undecided} {actor}")
        ),
        "after-look": fork(_to("next", undecided=ended)),
        "after-turn": fork(_to("took-turn", undecided=ended)),
        # A turn that is not due shows that the table has gone on.
        "took-turn": fork(
            _to("next", _IN_TURNS, "{waiting} has {actor}", **_SPOKE),
            _to("next", "bet1 deal bet2 has {stage}", stage="lap1", waiting=others),
            _to("next", "lap1 bet3 has {stage}", stage="lap2", waiting=others),
            _to("next"),
        ),
    }


def _after_bets() -> dict[str, Step]:
    """The forks that take note of a bet or a fold. `sum` is empty at a table that keeps no amounts."""
    staked, others = "{put staked actor sum}", "{among {round order actor} bettors}"
    return {
        "after-call": fork(_to("next", staked="{put staked actor level}", **_SPOKE)),
        "after-lift": fork(_to("next", level="{sum}", staked=staked, lifted="yes", waiting=others)),
        "after-all-in": fork(
            _to("after-lift", "{sum} = ", **_STOPPED),
            _to("after-lift", "{level} < {sum}", **_STOPPED),
            _to("next", **_STOPPED, **_SPOKE),
        ),
        "after-bets": fork(_to("next", waiting="")),
        "after-fold": fork(_to("next", playing="{without playing actor}", **_STOPPED, **_SPOKE)),
    }
