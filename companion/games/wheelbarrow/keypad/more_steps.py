"""The keypad's steps for what is seldom needed, and for what can follow the result."""

from contextlib import suppress
from dataclasses import replace

from companion.errors import Illegal
from companion.games.old_keypad import MAY_OVERRULE, NOT_CHANGING, Key, Step
from companion.games.wheelbarrow.entries import Puncture
from companion.games.wheelbarrow.keypad.keys import FOLD, save
from companion.games.wheelbarrow.rules.legality import check_order
from companion.games.wheelbarrow.rules.progress import Progress
from companion.games.wheelbarrow.text import followed_by
from companion.record import seat_word
from companion.wording import all_of, msg, msg_for

_RULING = Key(msg("Name the winner"), go="ruling", when=(MAY_OVERRULE, NOT_CHANGING), style="quiet")
_REVEAL = Key(
    msg("Mystery card"),
    "reveal",
    when=("{revealed} != yes", NOT_CHANGING),
    note=msg_for("the mystery card", "turn it up"),
)
_MY_CARDS = Key(
    msg("My cards"), "holds", when=("{lacking} has Hand", NOT_CHANGING), note=msg_for("my cards", "as dealt")
)
_A_HAND = Key(msg("Show a hand"), "who-shows", when=("{revealed} = yes", "{unshown} != "))
_A_TURN = Key(
    msg("A turn"), "turn", when=("lap1 lap2 lacks {stage}",), note=msg_for("a turn", "not yet logged")
)


def _with_a_turn_left(progress: Progress) -> list[str]:
    """The seat words of those whom the rules allow another turn."""
    left = []
    for seat in progress.live:
        with suppress(Illegal):
            check_order(progress, Puncture(seat), seat)
            left.append(seat_word(seat))
    return left


def more_steps(progress: Progress) -> dict[str, Step]:
    """The More step, the steps that end a hand, and those that they lead to."""
    header = progress.header
    players = header.unnamed().players
    shows = [
        Key(
            msg_for("what a poker player does", "Shows"),
            "show",
            set={"actor": who},
            when=("{revealed} = yes", f"{{unshown}} has {who}", NOT_CHANGING),
            seat=who,
        )
        for who in players
    ]
    looks = [
        Key(
            msg("{who}’s look", who=who),
            "looked",
            set={"actor": who},
            when=(f"{{undecided}} {{looking}} has {who}", "{stage} != end"),
            style=f"seat-{who}",
            note=msg_for("a look at the mystery card", "how it ended"),
        )
        for seat, who in enumerate(players)
        if seat != header.me
    ]
    left = _with_a_turn_left(progress)
    may_move, may_not = (f"{' '.join(left)} {test} {{actor}}" for test in ("has", "lacks"))
    turns = [replace(_A_TURN, when=(*_A_TURN.when, may_move))]
    turns += [replace(_A_TURN, when=(*_A_TURN.when, may_not), set={"actor": who}) for who in left[:1]]
    more = (
        *looks,
        Key(msg_for("poker", "{actor} folds"), send=FOLD.send, then=FOLD.then),
        Key(msg("Another swap"), go="take-any", when=(may_move,), note=msg("card not shown")),
        *([] if header.me is None else [_MY_CARDS]),
        _REVEAL,
        *shows,
        _RULING,
        *turns,
    )
    afterwards = (_REVEAL, _A_HAND, _RULING)
    over = (
        msg("Anything to add?")
        if progress.winners
        else msg("Mend the log, or have the host name the winner.")
    )
    return {
        "more": Step(msg("What else?"), more, columns=3),
        "who-shows": Step(msg("Who shows a hand?"), tuple(replace(key, label=key.seat) for key in shows)),
        "over": Step(over, afterwards, columns=2),
        "closed": Step(msg("That is the hand."), ()),
        "ended": Step(msg("That is the hand."), afterwards, columns=2),
    } | _ruling_steps(players)


def _ruling_steps(players: tuple[str, ...]) -> dict[str, Step]:
    """The steps for naming the winners, who are kept in `winners` as notation and in `named` as words."""
    first = [Key(who, go="split", set={"winners": who, "named": who}, seat=who) for who in players]
    also = [
        Key(
            msg_for("one more winner", "and {who}", who=who),
            "split",
            set={"winners": f"{{winners}} and {who}", "named": all_of(("{named}", who))},
            when=(f"{{winners}} lacks {who}",),
            seat=who,
        )
        for who in players
    ]
    also += [
        Key(
            msg_for("the next in line for a side pot", "then {who}", who=who),
            "split",
            set={"winners": f"{{winners}} then {who}", "named": followed_by("{named}", who)},
            when=(f"{{winners}} lacks {who}", "{bettors} != {playing}"),
            note=msg("side pot"),
            seat=who,
        )
        for who in players
    ]
    named = save("winners: {winners}", "after-ruling")
    return {
        "ruling": Step(msg("Who takes the pot?"), tuple(first)),
        "split": Step(msg("The pot goes to {named}."), (named, *also), columns=1),
    }
