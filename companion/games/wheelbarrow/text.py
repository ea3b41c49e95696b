"""Entries and the deal in sentences, said to one seat."""

from functools import reduce
from typing import assert_never

from companion.cards import label, labels
from companion.games import knowledge
from companion.games.protocol import Captions
from companion.games.wheelbarrow.entries import (
    ALL_IN,
    CENTRE,
    FACE_UP,
    Barrow,
    Bet,
    BettingDone,
    Entry,
    Fold,
    Holds,
    Keep,
    Mucks,
    Mystery,
    OutOfChips,
    Peek,
    Place,
    Puncture,
    PutBack,
    Ruling,
    Shows,
    Swap,
)
from companion.games.wheelbarrow.variants import BETTING, opening_amount
from companion.record import Header
from companion.wording import Message, Player, Text, all_of, counted, msg, msg_for, spaced

CAPTIONS = Captions(
    place=msg("the centre card"),
    is_hidden=msg("Proved: it is the centre card"),
    is_not_hidden=msg("Proved: it is not the centre card"),
    certain_card=msg("{card}: certainly the centre card"),
    solved=msg("{cards} is the centre card."),
    possible=counted(
        "{number} card could be the centre card.", "{number} cards could be the centre card.", 0
    ),
    exact_odds=msg("Exact odds that each card is the centre card:"),
    estimated_odds=msg("Estimated odds that each card is the centre card:"),
    check=msg("Check a centre card"),
)


def where(place: Place, header: Header) -> Message:
    """A place as it follows "is": `in the centre`, `face up`, `in Bob’s hand`."""
    if place == CENTRE:
        return msg_for("where a card is", "in the centre")
    if place == FACE_UP:
        return knowledge.FACE_UP.label
    return msg_for("where a card is", "in {who:your|{who}’s} hand", who=header.player(place))


def dealing(header: Header) -> Text:
    """How to deal at this table, in words."""
    opening = opening_amount(header)
    return spaced(
        msg("Everyone puts in {amount}.", amount=opening) if opening else None,
        msg("Deal three cards each, face down, with no jokers."),
        msg("After a round of betting, lay five face up in a pentagon, and one face down in its centre.")
        if BETTING in header.variants
        else msg("Lay five face up in a pentagon, and one face down in its centre."),
    )


def followed_by(first: Text, second: Text) -> Text:
    """Players in the order in which they take pots: `Ann, then Bob`."""
    return msg_for(
        "players, in the order in which they take pots", "{first}, then {second}", first=first, second=second
    )


def tell(entry: Entry, header: Header) -> Message:
    """The entry as a sentence, said to `header.me`."""
    match entry:
        case Barrow(cards):
            return msg("The wheelbarrow was dealt: {cards}.", cards=labels(cards))
        case Mystery(card):
            return msg("The mystery card is {card}.", card=label(card))
        case BettingDone():
            return msg("The betting round ended.")
        case Ruling():
            places: list[Text] = [all_of(map(header.player, place)) for place in entry.places]
            return msg("The host gave the pot to {who}.", who=reduce(followed_by, places))
    who = header.player(entry.seat)
    match entry:
        case Holds(_, cards):
            return msg("{Who:you were|{who} was} dealt {cards}.", who=who, cards=labels(cards))
        case Shows(_, cards):
            return msg("{Who} showed {cards}.", who=who, cards=labels(cards))
        case Swap(_, gives, takes):
            return msg(
                "{Who} gave {gives} and took {takes}.", who=who, gives=label(gives), takes=label(takes)
            )
        case Keep():
            return _tell_keep(entry, who)
        case Peek(_, int(card)):
            return msg("{Who} looked at the mystery card: {card}.", who=who, card=label(card))
        case Peek():
            return msg("{Who} looked at the mystery card.", who=who)
        case Puncture():
            return msg("{Who} punctured.", who=who)
        case PutBack():
            return msg("{Who} put the mystery card back.", who=who)
        case Fold():
            return msg_for("poker", "{Who} folded.", who=who)
        case OutOfChips():
            return msg("{Who:you have|{who} has} no chips left.", who=who)
        case Mucks():
            return msg_for("poker", "{Who} mucked.", who=who)
        case Bet():
            return _tell_bet(entry, who)
        case _:
            assert_never(entry)


def _tell_keep(keep: Keep, who: Player) -> Message:
    match keep.takes, keep.gives:
        case int(takes), int(gives):
            return msg(
                "{Who} kept the mystery card, {takes}, and left {gives}.",
                who=who,
                takes=label(takes),
                gives=label(gives),
            )
        case int(takes), None:
            return msg("{Who} kept the mystery card, {takes}, and left another.", who=who, takes=label(takes))
        case None, int(gives):
            return msg("{Who} kept the mystery card and left {gives}.", who=who, gives=label(gives))
    return msg("{Who} kept the mystery card and left another.", who=who)


def _tell_bet(bet: Bet, who: Player) -> Message:
    if bet.verb == ALL_IN:
        if bet.amount is None:
            return msg_for("poker", "{Who} went all in.", who=who)
        return msg_for("poker", "{Who} went all in for {amount}.", who=who, amount=bet.amount)
    match bet.verb, bet.amount:
        case "checks", _:
            return msg_for("poker", "{Who} checked.", who=who)
        case "calls", _:
            return msg_for("poker", "{Who} called.", who=who)
        case "bets", int(amount):
            return msg_for("poker", "{Who} bet {amount}.", who=who, amount=amount)
        case "bets", None:
            return msg_for("poker", "{Who} bet.", who=who)
        case "raises", int(amount):
            return msg_for("poker", "{Who} raised to {amount}.", who=who, amount=amount)
    return msg_for("poker", "{Who} raised.", who=who)
