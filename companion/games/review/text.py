"""What a review says, on its page and in its export."""

from collections.abc import Iterator
from dataclasses import replace

from companion.cards import labels
from companion.games.knowledge import Knowledge
from companion.games.protocol import Captions
from companion.games.records import view_of, write_record
from companion.games.review import Review, Trail
from companion.games.review.cards import Pile
from companion.games.review.slips import Slip
from companion.games.review.verdicts import Verdict, best_move, worst_miss
from companion.record import Header, Record, Seat
from companion.wording import Message, Text, all_of, counted, msg, msg_for, say, separated, spaced

_AS_GOOD = msg("That was as good as the coach’s choice.")


def header_at(review: Review, seat: Seat) -> Header:
    """The header with which to word a seat's view. At a rival's, nobody is "you", as that is ambiguous."""
    return review.header if seat == review.header.me else replace(review.header, me=None)


def captions_at(review: Review, seat: Seat) -> Captions:
    """The game's captions, reworded to name the player when the seat is not the reader's."""
    captions, who = review.game.text.CAPTIONS, review.header.player(seat)
    if seat == review.header.me:
        return captions
    return replace(
        captions,
        certain_card=msg("{card}: proved for {who}").given(who=who),
    )


def slip_found(review: Review, slip: Slip) -> Text:
    """A slip in sentences: the entry, and what the review did about it."""
    entry = review.game.text.tell(slip.entry, review.header)
    told = msg("Turn {turn}: {entry}", turn=slip.turn, entry=entry) if slip.turn else entry
    if slip.repair:
        return spaced(
            told,
            msg("The true cards disprove this. It is reviewed as if {clause}.", clause=slip.repair.clause),
        )
    return spaced(told, msg("The true cards disprove this, so it is left out.") if slip.certain else None)


def seen_at(review: Review, seat: Seat, step: int) -> Text:
    """What that seat saw happen at a step, told to the reader. Empty if it saw nothing."""
    lines = review.record.lines[review.dealt + step - 1 if step else 0 : review.dealt + step]
    seen, header = view_of(Record(review.header, lines), seat).lines, header_at(review, seat)
    tell, doubted = review.game.text.tell, msg_for("after an entry", "(Not sure.)")
    return spaced(*(spaced(tell(ln.entry, header), doubted if ln.doubted else None) for ln in seen))


def moment(review: Review, step: int) -> Message:
    """A step as a place in the hand: `after turn 3`, or `from the deal`."""
    if turn := review.turns[step]:
        return msg_for("place in a hand", "after turn {turn}", turn=turn)
    return msg_for("place in a hand", "from the deal")


def grid_caption(review: Review, seat: Seat, step: int, known: Knowledge) -> Message:
    """The line above a step's grid: whose view it is, when, and how much was still possible."""
    count, estimated = len(known.mystery), known.precision == "estimate"
    if known.solved and estimated:
        state = msg_for("the hidden thing", "proved, with estimated odds")
    elif known.solved:
        state = msg_for("the hidden thing", "proved")
    elif estimated:
        state = counted(
            "{count} card possible, with estimated odds", "{count} cards possible, with estimated odds", count
        )
    else:
        state = counted("{count} card possible", "{count} cards possible", count)
    who, when = review.header.player(seat), moment(review, step)
    return msg_for("above a grid", "{Who}, {when}: {state}", who=who, when=when, state=state)


def _could_have_known(review: Review, seats: list[Seat], step: int) -> Message:
    who = all_of([review.header.player(seat) for seat in seats])
    if turn := review.turns[step]:
        return counted(
            "{Who} could have known after turn {turn}.",
            "{Who} could have known after turn {turn}.",
            len(seats),
            who=who,
            turn=turn,
        )
    return counted(
        "{Who} could have known from the deal.", "{Who} could have known from the deal.", len(seats), who=who
    )


def who_knew_first(review: Review) -> Message | None:
    """One sentence on who could first have been sure of the answer. None in a game that is no such race.

    It says "first" or "nobody" only if the log has everybody's cards, and no hole up to that point.
    """
    if review.game.sure_to_win is None:
        return None
    found, everybody = review.first_to_know(), len(review.seats) == len(review.header.players)
    step, seats = found or (review.horizon, [])
    if step > review.whole_until or any(review.count(seat, step) is None for seat in review.seats):
        return msg("The log has a slip, so it cannot show who could have known first.")
    if not seats:
        if everybody:
            return msg("Nobody could have been sure of the answer.")
        if review.header.me in review.seats:
            return msg("You could not have been sure of the answer.")
        return msg("Without the players’ cards, the log cannot show who could have known first.")
    if everybody and len(seats) == 1 and (turn := review.turns[step]):
        who = review.header.player(seats[0])
        return msg("{Who} could have known first, after turn {turn}.", who=who, turn=turn)
    return _could_have_known(review, seats, step)


def summary(review: Review, trail: Trail) -> Message:
    """A sentence on when a player could have known the answer, or why they could not."""
    who = review.header.player(trail.seat)
    if trail.knew is not None:
        return _could_have_known(review, [trail.seat], trail.knew)
    if trail.clash is not None:
        if turn := review.turns[trail.clash]:
            return msg("{Who} had a log that no deal fits after turn {turn}.", who=who, turn=turn)
        return msg("{Who} had a log that no deal fits from the deal.", who=who)
    if review.whole_until < review.horizon:
        return msg("Without the turns in doubt, the log cannot show what {who} knew.", who=who)
    return counted(
        "{Who} could not have known, with {count} card still possible.",
        "{Who} could not have known, with {count} cards still possible.",
        trail.counts[-1][1],
        who=who,
    )


def praise(verdict: Verdict) -> Message:
    """A sentence on what was good about a move."""
    if verdict.solved:
        return msg("That solved it.")
    if verdict.won:
        return msg("That won the hand.")
    if verdict.ruled_out > 0:
        return counted("That ruled out {count} card.", "That ruled out {count} cards.", verdict.ruled_out)
    return _AS_GOOD


def judged(verdict: Verdict) -> Message:
    """A sentence on how a move compares with the coach's choice, with no figures."""
    if verdict.solved or verdict.won:
        return praise(verdict)
    if verdict.as_good:
        return _AS_GOOD
    if verdict.passed_up_the_win:
        return msg("There was a sure win: “{move}.”", move=verdict.choice.title)
    if verdict.missed:
        return msg("There was a better move: “{move}.”", move=verdict.choice.title)
    return msg("That was close to the coach’s choice.")


def story(review: Review, seat: Seat) -> list[tuple[Message, Verdict, Message]]:
    """The seat's best move and one thing that it missed, if it has them, each with a title and a remark."""
    verdicts, told = review.verdicts(seat), []
    if best := best_move(verdicts):
        told.append((msg("Your best move"), best, praise(best)))
    if miss := worst_miss(verdicts):
        told.append((msg("One thing you missed"), miss, judged(miss)))
    return told


def scores(verdict: Verdict) -> Message:
    """The coach's choice and the move made, each with its score."""
    return msg(
        "Out of 100, the move made scores {made:.0f}, and “{move}” scores {best:.0f}.",
        made=verdict.worth * 100,
        move=verdict.choice.title,
        best=verdict.choice.worth * 100,
    )


def _indented(text: Text) -> Text:
    return separated(("  ", text), "")


def _listed(pile: Pile) -> Text:
    """A pile in words, with how many of its cards are not known."""
    cards = labels(card for card in pile if card is not None)
    if unknown := pile.count(None):
        return counted(
            "{cards}, and {count} not known", "{cards}, and {count} not known", unknown, cards=cards
        )
    return cards or msg_for("in place of cards", "not known")


def _on_cards(review: Review) -> Iterator[Text]:
    """The export's lines on the slips, on where the cards lay, and on each seat's candidates."""
    if not all(slip.certain for slip in review.slips):
        yield msg("The slip seems to be in one of these entries:")
    yield from (slip_found(review, slip) for slip in review.slips)
    for title, cards in review.cards:
        shown = _listed(cards)
        yield msg_for("a place and its cards", "{Place}: {cards}", place=title, cards=shown)
    if first := who_knew_first(review):
        yield first
    for trail in map(review.trail, review.seats):
        yield summary(review, trail)
        by_turn = {review.turns[step]: count for step, count in trail.counts}
        counts = separated(separated(pair, ": ") for pair in by_turn.items())
        yield _indented(msg("Candidates by turn: {counts}", counts=counts))


def _on_moves(review: Review, seat: Seat) -> Iterator[Text]:
    """The export's lines on each of a seat's moves, with the coach's choice."""
    ratings = {verdict.step: title for title, verdict, _ in story(review, seat)}
    for verdict in review.verdicts(seat):
        turn, entry = review.turns[verdict.step], seen_at(review, seat, verdict.step)
        if rating := ratings.get(verdict.step):
            yield msg("Turn {turn} ({rating}): {entry}", turn=turn, rating=rating, entry=entry)
        else:
            yield msg("Turn {turn}: {entry}", turn=turn, entry=entry)
        yield _indented(spaced(judged(verdict), scores(verdict)))


def exported(review: Review) -> str:
    """The record as logged, with the review below it in comments, so that it can still be read in."""
    remarks = [msg("Review of this hand of {game}", game=review.game.title), *_on_cards(review)]
    if review.header.me is not None:
        remarks += _on_moves(review, review.header.me)
    return write_record(review.logged) + "\n" + "".join(f"# {say(remark)}\n" for remark in remarks)
