"""What a review says, on its page and in its export."""

from collections.abc import Iterator
from dataclasses import replace

from companion.cards import labels
from companion.games.knowledge import Knowledge
from companion.games.protocol import Captions
from companion.games.records import view_of, write_record
from companion.games.review import Review, Trail, Verdict
from companion.games.review.cards import Pile
from companion.games.review.slips import Slip
from companion.record import Header, Record, Seat
from companion.wording import Message, Text, counted, msg, msg_for, say, separated, spaced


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
        proved=msg("{Who} could prove {cards}.").given(who=who),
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
    tell, doubted = review.game.text.tell, msg_for("after an entry", "(Doubted.)")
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


def summary(review: Review, trail: Trail) -> Message:
    """A sentence on when a player could have known the answer, or why they could not."""
    who = review.header.player(trail.seat)
    if trail.knew is not None:
        if turn := review.turns[trail.knew]:
            return msg("{Who} could have known after turn {turn}.", who=who, turn=turn)
        return msg("{Who} could have known from the deal.", who=who)
    if trail.clash is not None:
        if turn := review.turns[trail.clash]:
            return msg("{Who} had a log that no deal fits after turn {turn}.", who=who, turn=turn)
        return msg("{Who} had a log that no deal fits from the deal.", who=who)
    return counted(
        "{Who} could not have known, with {count} card still possible.",
        "{Who} could not have known, with {count} cards still possible.",
        trail.counts[-1][1],
        who=who,
    )


def scores(verdict: Verdict) -> Message:
    """A sentence that scores the coach's choice and the move made, with a decimal if they round alike."""
    made, best = verdict.worth * 100, verdict.choice.worth * 100
    if round(made) == round(best):
        return msg("Out of 100 it scores {best:.1f}, and the move made {made:.1f}.", best=best, made=made)
    return msg("Out of 100 it scores {best:.0f}, and the move made {made:.0f}.", best=best, made=made)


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
        yield msg("These entries cannot all be true:")
    yield from (slip_found(review, slip) for slip in review.slips)
    for title, cards in review.cards:
        shown = _listed(cards)
        yield msg_for("a place and its cards", "{Place}: {cards}", place=title, cards=shown)
    for trail in map(review.trail, review.seats):
        yield summary(review, trail)
        by_turn = {review.turns[step]: count for step, count in trail.counts}
        counts = separated(separated(pair, ": ") for pair in by_turn.items())
        yield _indented(msg("Candidates by turn: {counts}", counts=counts))


def _on_moves(review: Review, seat: Seat) -> Iterator[Text]:
    """The export's lines on each of a seat's moves, with the coach's choice."""
    ratings = {verdict.step: rating for rating, verdict in review.extremes(seat)}
    for verdict in review.verdicts(seat):
        turn, entry = review.turns[verdict.step], seen_at(review, seat, verdict.step)
        if rating := ratings.get(verdict.step):
            yield msg("Turn {turn} ({rating}): {entry}", turn=turn, rating=rating, entry=entry)
        else:
            yield msg("Turn {turn}: {entry}", turn=turn, entry=entry)
        compared = msg("The move made was as good.") if verdict.as_good else scores(verdict)
        yield _indented(spaced(msg("The coach’s choice: {move}.", move=verdict.choice.title), compared))


def exported(review: Review) -> str:
    """The record as logged, with the review below it in comments, so that it can still be read in."""
    remarks = [msg("Review of this hand of {game}", game=review.game.title), *_on_cards(review)]
    if review.header.me is not None:
        remarks += _on_moves(review, review.header.me)
    return write_record(review.logged) + "\n" + "".join(f"# {say(remark)}\n" for remark in remarks)
