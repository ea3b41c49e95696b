"""The keypad's steps for what is seldom needed, and for what can follow the result."""

from companion.games.keypad import Key, Step
from companion.games.wheelbarrow.entries import View
from companion.games.wheelbarrow.keypad.card_steps import hand_lacking
from companion.games.wheelbarrow.keypad.keys import FOLD, save
from companion.games.wheelbarrow.rules.progress import Progress, Stage
from companion.games.wheelbarrow.text import followed_by
from companion.record import Header, seat_word
from companion.wording import all_of, msg, msg_for

_RULING = Key(msg("Name the winner"), go="ruling", style="quiet", note=msg("host only"))
_REVEAL = Key(msg("Mystery card"), go="reveal", note=msg_for("the mystery card", "turn it up"))
_MY_CARDS = Key(msg("My cards"), go="holds", note=msg_for("my cards", "as dealt"))


def more_steps(view: View, progress: Progress) -> dict[str, Step]:
    header = view.header
    reveal = [_REVEAL] if progress.mystery is None else []
    shows = [
        Key(msg("{who} shows", who=seat_word(seat)), f"show-{seat}")
        for seat in header.seats
        if seat not in progress.shown and seat not in progress.mucked
    ]
    more = [
        Key(msg_for("poker", "{actor} folds"), send=FOLD.send),
        Key(msg("Another swap"), go="take-any", note=msg("card not shown")),
        *([_MY_CARDS] if hand_lacking(view) else []),
        *(reveal or shows),
        _RULING,
    ]
    if progress.deciding is not None and progress.deciding != header.me:
        who = seat_word(progress.deciding)
        kept = msg_for("the mystery card", "{who} kept it", who=who)
        more.insert(0, Key(kept, send=f"{who} swaps for the mystery"))
    if header.me is not None:  # With no answer from the server, the step after a look never comes.
        mine = {"actor": seat_word(header.me), "source": "the mystery:"}
        kept = msg_for("the mystery card", "I kept it")
        more.append(Key(kept, "redo-take", set=mine, note=msg("the mystery card")))
    if progress.stage is not Stage.TURNS:
        more.append(Key(msg("A turn"), go="turn", note=msg_for("a turn", "not yet logged")))
    over = msg("Anything to add?") if progress.winners else msg("Mend the log, or name the winner.")
    return {
        "more": Step(msg("What else?"), tuple(more), columns=3),
        "over": Step(over, (*reveal, *shows, _RULING), columns=3),
    } | _ruling_steps(header, bool(progress.pot.all_in))


def _ruling_steps(header: Header, side_pots: bool) -> dict[str, Step]:
    """The winners are kept twice: `winners` in notation, and `named` in the reader's language."""
    players = header.unnamed().players
    first = [Key(who, go="split", set={"winners": who, "named": who}) for who in players]
    also = [
        Key(
            msg_for("one more winner", "and {who}", who=who),
            "split",
            set={"winners": f"{{winners}} and {who}", "named": all_of(("{named}", who))},
            when=(f"{{winners}} lacks {who}",),
        )
        for who in players
    ]
    also += [
        Key(
            msg_for("the next in line for a side pot", "then {who}", who=who),
            "split",
            set={"winners": f"{{winners}} then {who}", "named": followed_by("{named}", who)},
            when=(f"{{winners}} lacks {who}",),
            note=msg("side pot"),
        )
        for who in players
        if side_pots
    ]
    return {
        "ruling": Step(msg("Who takes the pot?"), tuple(first)),
        "split": Step(msg("The pot goes to {named}."), (save("winners: {winners}"), *also)),
    }
