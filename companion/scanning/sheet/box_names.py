"""What a box means, in words."""

from companion.cards import RANK_NAMES, SUIT_NAMES, label
from companion.record import Header
from companion.scanning.sheet import layout
from companion.scanning.sheet.layout import Box
from companion.wording import Message, Text, msg, msg_for

_IN_A_ROW = {
    ("kind", layout.ALL): msg_for("a box", "everyone was asked"),
    ("kind", layout.SEEK): msg_for("a box", "one card was asked for"),
    ("kind", layout.DECLARE): msg_for("a box", "a declaration"),
    ("suit", layout.SET): msg_for("a box", "four of a kind"),
    ("count", layout.MISSED): msg_for("a box", "a missed answer"),
    ("joker", 0): msg_for("a box", "a joker"),
    ("joker", 1): msg_for("a box", "another joker"),
    ("cancel", 0): msg_for("a box", "void"),
}
_FOR_A_PLAYER = {
    "who": msg_for("a box", "{name}’s turn"),
    "one": msg_for("a box", "{name} showed one"),
    "from": msg_for("a box", "{name} answered"),
}
_IN_THE_GRID = {
    layout.FACE_UP: msg_for("a box", "{card} is face up"),
    layout.MY_FOUR: msg_for("a box", "{card} is in your own mystery hand"),
    layout.THEIR_FOUR: msg_for("a box", "{card} is in their mystery hand"),
}


def _in_its_row(box: Box, header: Header) -> Text:
    """What a box of the log means, without its row's number."""
    if (box.part, box.value) in _IN_A_ROW:
        return _IN_A_ROW[box.part, box.value]
    if box.part in _FOR_A_PLAYER:
        return _FOR_A_PLAYER[box.part].given(name=header.players[box.value])
    if box.part == "count":
        return msg_for("a box", "a count of {number}", number=box.value)
    return (SUIT_NAMES if box.part == "suit" else RANK_NAMES)[box.value]


def box_name(box: Box, header: Header) -> Message:
    """Names a box for the player, such as "row 3, a set"."""
    if box.in_log:
        return msg_for("a box", "row {row}, {meaning}", row=box.line + 1, meaning=_in_its_row(box, header))
    if box.part == "page":
        return msg_for("a box", "page {page}", page=box.value)
    if box.part == "me":
        return msg("this is {name}’s sheet", name=header.players[box.value])
    if box.value in _IN_THE_GRID:
        return _IN_THE_GRID[box.value].given(card=label(box.line))
    return msg_for("a box", "{name} has {card}", name=header.players[box.value], card=label(box.line))
