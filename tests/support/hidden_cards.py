"""What a seat is trying to find, from the record's lines and the referee's answers, with no deduction."""

import re
from dataclasses import replace

from companion.cards import BY_CODE, DECK
from companion.games.records import read_move
from companion.record import Record, seat_word
from support.any_game import dealt, lines_of
from support.seen_by import CARD


def _cards(pattern, lines):
    """Those in the pattern's first group, on every line that it matches."""
    groups = (found[1] for line in lines if (found := re.match(pattern, line)))
    return [BY_CODE[card] for group in groups for card in re.findall(CARD, group)]


def _answer(header, seed, move):
    """The referee's lines, had this been the first move."""
    game, record, referee = dealt(header, seed)
    text = f"{seat_word(game.rules.standing(record).turn)} {move}"
    return lines_of(Record(header).extended(referee.answer(record, read_move(game, header, text))))


def _mystery_hand(record, seed, seat):
    # In a two-player form any declaration turns up both sides.
    turned = _answer(record.header, seed, "declares AS 2S 3S 4S")
    others_four = _cards(f"(?!{seat_word(seat)} ).* turns up (.*)", turned)
    return others_four or set(DECK).difference(_cards(r"(?:P\d+ holds|face up:) (.*)", lines_of(record)))


def _deck_head(record, seed, seat):
    return _cards(f"{seat_word(seat)} wears (.*)", lines_of(record))


def _wheelbarrow(record, seed, seat):
    # The deal is the same without betting, where a look can be the first move.
    look = _answer(replace(record.header, variants=frozenset(), options=frozenset()), seed, "peeks")
    return [*_cards(".* peeks: (.*)", look), *_cards(".* swaps (.*) for the mystery", lines_of(record))][-1:]


_FINDERS = {"mystery-hand": _mystery_hand, "deck-head": _deck_head, "wheelbarrow": _wheelbarrow}


def hidden_cards(record, seed, seat):
    """As they lie after a record that holds every secret of the deal with that seed."""
    unnamed = Record(record.header.unnamed(), record.lines)
    return tuple(sorted(_FINDERS[record.header.game](unnamed, seed, seat)))
