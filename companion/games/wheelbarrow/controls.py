"""The keypad: what the hand needs next, and the steps for dealing, betting, showing and mending."""

from dataclasses import replace

from companion.cards import code, codes
from companion.games.keypad import Key, Keypad, Pick, Start, Step
from companion.games.wheelbarrow.barrow_steps import MORE, TurnSteps, picking
from companion.games.wheelbarrow.course import Course, Stage
from companion.games.wheelbarrow.entries import (
    CORNERS,
    HAND_SIZE,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Holds,
    Keep,
    Mystery,
    Peek,
    Ruling,
    Shows,
    Swap,
    View,
    cards_named,
    high_first,
)
from companion.games.wheelbarrow.panel import panel
from companion.games.wheelbarrow.rules import actor
from companion.games.wheelbarrow.sight import Sight, sight_of
from companion.record import Seat, seat_word

__all__ = ["hint", "keypad", "lacking", "panel", "reopen"]

_FIRST_STEPS = {
    Stage.BETS: "bet",
    Stage.DEAL: "barrow",
    Stage.TURNS: "turn",
    Stage.REVEAL: "reveal",
    Stage.SHOWDOWN: "show",
    Stage.UNDECIDED: "over",
    Stage.OVER: "over",
}
_FOLD = Key("Fold", send="{actor} folds")
_RULING = Key("Name the winner", go="ruling", style="quiet", note="host only")


def _save(line: str) -> Key:
    return Key("Save", send=line, style="main")


def keypad(view: View, practice: bool) -> Keypad:
    course, sight, me = Course(view), sight_of(view, as_written=True), view.header.me
    steps = TurnSteps(view.header, sight, course.looking, practice).steps() | _betting(course, practice)
    first, seat = _FIRST_STEPS[course.stage], course.actor
    if seat is None:
        seat = (course.unshown or course.live)[0]
    turn = "bet" if first == "bet" else "turn"
    if me is not None and course.deciding == me:
        first, seat = "decide", me
    if practice:
        if first != "decide" and (me is None or course.actor != me):
            first = "wait"
        turn = "decide" if first == "decide" else turn
        steps["wait"] = Step("That is the hand." if course.winners else "The others are playing.", ())
        return Keypad(steps, Start(first, {"actor": seat_word(seat)}), turn, (seat,))
    if first == "turn" and not _barrow_entered(view):
        first = "barrow"
    steps |= _dealing(view, first) | _showing(view, course, sight) | _extras(view, course) | _mending()
    if _hand_lacking(view) and me in course.live and not course.taken[me] and not course.winners:
        first = "holds"
    return Keypad(steps, Start(first, {"actor": seat_word(seat)}), turn, tuple(sorted(course.live)))


def _barrow_entered(view: View) -> bool:
    return any(isinstance(entry, Barrow) for entry in view.entries)


def _hand_lacking(view: View) -> bool:
    me = view.header.me
    return me is not None and not any(isinstance(each, Holds) and each.seat == me for each in view.entries)


def _dealing(view: View, next_step: str) -> dict[str, Step]:
    dealt = [card for entry in view.entries if isinstance(entry, Holds | Barrow) for card in entry.cards]
    barrow = _save("wheelbarrow: {cards}")
    steps = {"barrow": picking("Which five were dealt face up?", "cards", CORNERS, barrow, without=dealt)}
    if view.header.me is not None:
        keys = (
            _save(f"{seat_word(view.header.me)} holds {{cards}}"),
            Key("Later", next_step, set={"cards": ""}),
        )
        steps["holds"] = picking("What were you dealt?", "cards", HAND_SIZE, *keys, without=dealt)
    return steps


def _betting(course: Course, practice: bool) -> dict[str, Step]:
    pot = course.pot
    name, verb = ("Raise", "raises to") if pot.lifts else ("Bet", "bets")
    lift = Key(name, go="amount") if pot.amounts else Key(name, send=f"{{actor}} {name.lower()}s")
    stay = [Key("Check", send="{actor} checks", style="main")]
    if pot.lifts:
        owed = {seat: f" {pot.owed(seat)}" if pot.total else "" for seat in course.header.seats}
        stay = [
            Key(f"Call{amount}", send="{actor} calls", when=(f"{{actor}} = {seat_word(seat)}",), style="main")
            for seat, amount in owed.items()
        ]
    keys = [*stay, lift, _FOLD]
    if not practice:
        done = Key(
            "Betting done", send="betting done", style="wide", note="the rest call" if pot.lifts else ""
        )
        keys += [done, MORE]
    usual = [pot.level + step for step in (1, 2, 3, 4, 5, 10, 15, 20, 25, 50, 100)]
    amounts = [Key(str(amount), send=f"{{actor}} {verb} {amount}") for amount in usual]
    digits = [
        Key(digit, "digits", set={"sum": "{sum}" + digit}, when=("x{sum} != x",) * (digit == "0"))
        for digit in "1234567890"
    ]
    enter = Key(name, send=f"{{actor}} {verb} {{sum}}", when=("x{sum} != x",), style="main wide")
    return {
        "bet": Step("Call, raise or fold?" if pot.lifts else "Check, bet or fold?", tuple(keys), columns=3),
        "amount": Step(f"{{actor}} {verb}…", (*amounts, Key("Other", "digits", set={"sum": ""})), columns=6),
        "digits": Step(f"{{actor}} {verb} {{sum}}…", (*digits, enter), columns=6),
    }


def _showing(view: View, course: Course, sight: Sight) -> dict[str, Step]:
    held = [card for hand in sight.hands for card in hand]
    steps = {
        "reveal": picking(
            "Which card was turned up?",
            "card",
            1,
            _save("mystery: {card}"),
            MORE,
            without=held + sight.face_up,
        ),
        "show": Step(
            "",
            tuple(
                Key("", f"show-{seat}", when=(f"{{actor}} = {seat_word(seat)}",))
                for seat in view.header.seats
            ),
            fork=True,
        ),
    }
    if sight.centre is not None:
        turned = Key(f"It is {code(sight.centre)}", send=f"mystery: {code(sight.centre)}", style="main wide")
        steps["reveal-any"] = steps["reveal"]
        steps["reveal"] = Step("Turn up the mystery card.", (turned, Key("Another", go="reveal-any"), MORE))
    for seat in view.header.seats:
        steps |= _showing_hand(seat, course, sight)
    return steps


def _showing_hand(seat: Seat, course: Course, sight: Sight) -> dict[str, Step]:
    who, hand = seat_word(seat), sight.hands[seat]
    others = [card for other, cards in enumerate(sight.hands) if other != seat for card in cards]
    shared = sight.face_up if sight.centre is None else [*sight.face_up, sight.centre]
    instead = () if course.winners else (Key("Folds", send=f"{who} folds", style="quiet"), MORE)
    whole = len(hand) == HAND_SIZE
    step = Step(
        f"What does {who} show?",
        (_save(f"{who} shows {{cards}}"), *instead),
        pick=Pick(
            "cards",
            HAND_SIZE,
            HAND_SIZE,
            without=codes(sorted(others + shared)),
            chosen="" if whole else codes(hand),
            at_once=True,
        ),
    )
    if not whole:
        return {f"show-{seat}": step}
    cards = codes(high_first(hand))
    keys = (
        Key(f"Show {cards}", send=f"{who} shows {cards}", style="main wide"),
        Key("Other cards", f"show-any-{seat}"),
    )
    return {
        f"show-{seat}": Step(f"What does {who} show?", (*keys, *instead), columns=3),
        f"show-any-{seat}": step,
    }


def _extras(view: View, course: Course) -> dict[str, Step]:
    """What is seldom needed, and what can follow the result."""
    reveal = [Key("Mystery card", go="reveal", note="turn it up")] if course.mystery is None else []
    late = [Key("My cards", go="holds", note="as dealt")] if _hand_lacking(view) else []
    shows = [
        Key(f"{seat_word(seat)} shows", f"show-{seat}")
        for seat in view.header.seats
        if seat not in course.shown
    ]
    more = [
        Key("{actor} folds", send=_FOLD.send),
        Key("Another swap", go="take-any", note="card not shown"),
        *late,
        *(reveal or shows),
        _RULING,
    ]
    if course.deciding is not None and course.deciding != view.header.me:
        who = seat_word(course.deciding)
        more.insert(0, Key(f"{who} kept it", send=f"{who} swaps for the mystery"))
    if view.header.me is not None:  # With no answer from the server, the step after a look never comes.
        mine = {"actor": seat_word(view.header.me), "source": "the mystery:"}
        more.append(Key("I kept it", "redo-take", set=mine, note="the mystery card"))
    if course.stage is not Stage.TURNS:
        more.append(Key("A turn", go="turn", note="not yet logged"))
    words = [seat_word(seat) for seat in view.header.seats]
    first = [Key(who, go="split", set={"winners": who}) for who in words]
    also = [
        Key(
            f"and {who}",
            "split",
            set={"winners": f"{{winners}} and {who}"},
            when=(f"{{winners}} lacks {who}",),
        )
        for who in words
    ]
    undecided = "Mend the log, or name the winner."
    return {
        "more": Step("What else?", tuple(more), columns=3),
        "over": Step(
            "Anything to add?" if course.winners else undecided, (*reveal, *shows, _RULING), columns=3
        ),
        "ruling": Step("Who takes the pot?", tuple(first)),
        "split": Step("The pot goes to {winners}.", (_save("winners: {winners}"), *also)),
    }


def _mending() -> dict[str, Step]:
    """These offer every card, since the entry that they replace may be anywhere in the log."""
    onward = Key("Next", go="redo-give", style="main")
    steps = {
        "redo-card": picking("Which card was it?", "card", 1, _save("{line} {card}")),
        "redo-take": picking("Which card did {actor} take?", "takes", 1, onward),
        "redo-give": picking(
            "Which card did {actor} give?", "gives", 1, _save("{actor} swaps {gives} for {source} {takes}")
        ),
        "redo-turn": Step(
            "What did {actor} do?",
            (
                Key("Swap", go="redo-take", set={"source": ""}),
                Key("Look", send="{actor} peeks", note="and put it back"),
                Key("Look", send="{actor} swaps for the mystery", note="and keep it"),
                Key("Puncture", send="{actor} punctures"),
                _FOLD,
            ),
            columns=3,
        ),
        "redo-bet": Step(
            "What did {actor} do?",
            (
                Key("Check", send="{actor} checks"),
                Key("Call", send="{actor} calls"),
                Key("Bet", "redo-sum", set={"line": "{actor} bets", "sum": ""}),
                Key("Raise", "redo-sum", set={"line": "{actor} raises", "sum": ""}),
                _FOLD,
            ),
            columns=5,
        ),
        "redo-sum": Step(
            "{line} {sum}…",
            (
                *(Key(digit, "redo-sum", set={"sum": "{sum}" + digit}) for digit in "123456789"),
                Key("0", "redo-sum", set={"sum": "{sum}0"}, when=("x{sum} != x",)),
                replace(_save("{line}"), when=("x{sum} = x",), note="no amount", style="wide"),
                replace(_save("{line} to {sum}"), when=("x{sum} != x",), style="main wide"),
            ),
            columns=6,
        ),
    }
    for count in (HAND_SIZE, CORNERS):
        pick = Pick("cards", count, count, chosen="{was}")
        steps[f"redo-{count}"] = Step(
            f"Which {count} cards were they?", (_save("{line} {cards}"),), pick=pick
        )
    return steps


def reopen(view: View, entry: Entry) -> Start:
    seat = actor(entry)
    who = seat_word(view.header.dealer if seat is None else seat)
    mine = seat == view.header.me
    step, line, source = "redo-turn", "", ""
    match entry:
        case Holds() | Shows():
            step, line = f"redo-{HAND_SIZE}", f"{who} {'holds' if isinstance(entry, Holds) else 'shows'}"
        case Barrow():
            step, line = f"redo-{CORNERS}", "wheelbarrow:"
        case Mystery():
            step, line = "redo-card", "mystery:"
        case Peek() if mine:
            step, line = "redo-card", f"{who} peeks:"
        case Keep() if mine:
            step, source = "redo-take", "the mystery:"
        case Swap():
            step = "redo-take"
        case Bet() | BettingDone():
            step = "redo-bet"
        case Ruling():
            step = "ruling"
    return Start(step, {"actor": who, "line": line, "source": source, "was": codes(cards_named(entry))})


def lacking(view: View, entry: Entry) -> str:
    if actor(entry) != view.header.me:
        return ""
    if isinstance(entry, Peek) and entry.card is None:
        return "Add the card you saw"
    return "Add the cards you swapped" if isinstance(entry, Keep) and len(cards_named(entry)) < 2 else ""


def hint(view: View, draft: str) -> str:
    return ""
