"""Entries as sentences, said to one seat, and how to deal."""

from typing import assert_never

from companion.cards import JOKER, label, labels
from companion.games.mystery_hand.entries import (
    Ask,
    AskAll,
    Cards,
    Declare,
    Entry,
    FaceUp,
    Holds,
    Knows,
    Passes,
    Reveal,
    Seek,
    SetsAside,
    Shows,
    TurnsUp,
)
from companion.games.mystery_hand.variants import (
    TWO_CHOSEN,
    TWO_SEEN,
    face_up_size,
    hand_size,
    has_jokers,
    two_sided,
)
from companion.games.protocol import Captions
from companion.record import Header
from companion.wording import Message, Text, all_of, counted, msg, msg_for, separated, spaced
from companion.wording.messages import Value

CAPTIONS = Captions(
    place=msg("in the mystery hand"),
    is_hidden=msg("Proved: it is in the mystery hand"),
    is_not_hidden=msg("Proved: it is not in the mystery hand"),
    certain_card=msg("{card}: certainly in the mystery hand"),
    solved=msg("{cards} are in the mystery hand."),
    possible=counted(
        "{number} card could be in the mystery hand.", "{number} cards could be in the mystery hand.", 0
    ),
    exact_odds=msg("Exact odds that each card is in the mystery hand:"),
    estimated_odds=msg("Estimated odds that each card is in the mystery hand:"),
    check=msg("Check a declaration"),
)
ASSUMES_RANDOM = msg("The odds assume that the four were picked at random.")


def four_of(who: Text) -> Message:
    """Name the four cards that a player set aside: `Bob’s four`."""
    return msg_for("the cards that a player set aside", "{Who:your|{who}’s} four", who=who)


def _faces(cards: Cards) -> Text:
    """List cards in words, with any jokers last."""
    jokers = (None, msg("a joker"), msg("both jokers"))[cards.count(JOKER)]
    return all_of(filter(None, (labels(card for card in cards if card != JOKER), jokers)))


def dealing(header: Header) -> Text:
    """Say how to deal at this table."""
    if TWO_CHOSEN in header.variants:
        return msg(
            "Deal 26 cards each. Each player picks four to set aside face down, and holds the other 22."
        )
    if TWO_SEEN in header.variants:
        return msg("Deal four cards face down beside each player. Look at your own four. Then deal 22 each.")
    if two_sided(header):
        return msg("Deal four cards face down beside each player. Nobody looks at them. Then deal 22 each.")
    size, left = hand_size(header), face_up_size(header)
    return spaced(
        msg("Lay four cards face down, unseen."),
        msg("Shuffle two jokers into the rest, and deal {size} cards each.", size=size)
        if has_jokers(header)
        else msg("Deal {size} cards each.", size=size),
        counted("Turn the last card face up.", "Turn the last {count} face up.", left) if left else None,
    )


def _ask(entry: Ask, header: Header) -> Message:
    if entry.count is None:
        told = msg("{Asker} asked {asked} for {group}: the answer was missed.")
    elif not entry.count:
        told = msg("{Asker} asked {asked} for {group}: none shown.")
    else:
        told = counted(
            "{Asker} asked {asked} for {group}: {cards} shown.",
            "{Asker} asked {asked} for {group}: {cards} shown.",
            entry.count,
        ).given(cards=_faces(entry.faces) or entry.count)
    return told.given(
        asker=header.player(entry.seat), asked=header.player(entry.asked), group=entry.group.label
    )


def further_answer(who: Text, number: Value) -> Message:
    """Word an answer after the first, such as the `Bob 1` of `Ann showed 2, Bob 1`."""
    return msg_for("a further answer, as in “Ann showed 2, Bob 1”", "{who} {number}", who=who, number=number)


def _ask_all(entry: AskAll, header: Header) -> Message:
    shown = [(header.player(seat), count) for seat, count in entry.counts if count]
    missed = [header.player(seat) for seat, count in entry.counts if count is None]
    answers = separated(
        further_answer(who, count) if index else msg("{who} showed {number}", who=who, number=count)
        for index, (who, count) in enumerate(shown)
    )
    if shown and missed:
        told = counted(
            "{Asker} asked everyone for {group}: {answers}; {who:your|{who}’s} answer was missed.",
            "{Asker} asked everyone for {group}: {answers}; {who:your|{who}’s} answers were missed.",
            len(missed),
        )
    elif missed:
        told = counted(
            "{Asker} asked everyone for {group}: {who:your|{who}’s} answer was missed.",
            "{Asker} asked everyone for {group}: {who:your|{who}’s} answers were missed.",
            len(missed),
        )
    elif shown:
        told = msg("{Asker} asked everyone for {group}: {answers}.")
    else:
        told = msg("{Asker} asked everyone for {group}: nobody showed any.")
    return told.given(
        asker=header.player(entry.seat), group=entry.group.label, answers=answers, who=all_of(missed)
    )


def _seek(entry: Seek, header: Header) -> Message:
    asker, card = header.player(entry.seat), label(entry.card)
    if entry.missed:
        return msg("{Asker} asked everyone for {card}: the answer was missed.", asker=asker, card=card)
    if entry.holder is None:
        return msg("{Asker} asked everyone for {card}: nobody showed it.", asker=asker, card=card)
    return msg(
        "{Asker} asked everyone for {card}: {holder} showed it.",
        asker=asker,
        card=card,
        holder=header.player(entry.holder),
    )


_HOLDINGS = {
    "all": msg("{who:you have|{who} has} {cards}"),
    "none": msg("{who:you lack|{who} lacks} {cards}"),
    "exactly": msg("{who:you have|{who} has} {number} of {cards}"),
    "at least": msg("{who:you have|{who} has} at least {number} of {cards}"),
    "at most": msg("{who:you have|{who} has} at most {number} of {cards}"),
}


def holding(fact: Knows, header: Header) -> Message:
    """Word what a fact says as a clause: `Bob lacks 5♠`."""
    cards = fact.group.label if fact.group and fact.is_count else labels(fact.cards)
    if fact.holder is not None:
        return _HOLDINGS[fact.extent].given(who=header.player(fact.holder), number=fact.count, cards=cards)
    if fact.extent == "all":
        return msg("these are in the mystery hand: {cards}", cards=cards)
    return msg("these are not in the mystery hand: {cards}", cards=cards)


def _fact(fact: Knows, header: Header) -> Message:
    """Word a fact as a sentence, which names its writer unless that is the reader."""
    if fact.writer != header.me:
        return msg("{Who} knows that {clause}.", who=header.player(fact.writer), clause=holding(fact, header))
    if fact.holder is not None:
        return msg_for("clauses as a sentence", "{Clauses}.", clauses=holding(fact, header))
    if fact.extent == "all":
        return msg("In the mystery hand: {cards}.", cards=labels(fact.cards))
    return msg("Not in the mystery hand: {cards}.", cards=labels(fact.cards))


def _with_cards(
    said: Message, entry: Declare | Holds | Shows | SetsAside | TurnsUp, header: Header
) -> Message:
    """Fill in a sentence's `who` and `cards` from an entry."""
    return said.given(who=header.player(entry.seat), cards=_faces(entry.cards))


def tell(entry: Entry, header: Header) -> Text:
    """Word an entry as a sentence, said to `header.me`."""
    match entry:
        case Ask():
            return _ask(entry, header)
        case AskAll():
            return _ask_all(entry, header)
        case Seek():
            return _seek(entry, header)
        case Declare():
            right, wrong = msg("{Who} declared {cards}: right."), msg("{Who} declared {cards}: wrong.")
            return _with_cards(right if entry.right else wrong, entry, header)
        case Passes():
            return msg("{Who} chose not to declare.", who=header.player(entry.seat))
        case Holds():
            return _with_cards(msg("{Who:you hold|{who} holds} {cards}."), entry, header)
        case Shows():
            return _with_cards(msg("{Who} laid {cards} face up."), entry, header)
        case SetsAside():
            return _with_cards(msg("{Who} set aside {cards}."), entry, header)
        case TurnsUp():
            return _with_cards(msg("{Who} turned up {cards}."), entry, header)
        case FaceUp():
            return msg("Face up: {cards}.", cards=_faces(entry.cards))
        case Reveal():
            return msg("The mystery hand was {cards}.", cards=labels(entry.cards))
        case Knows():
            return _fact(entry, header)
        case _:
            assert_never(entry)
