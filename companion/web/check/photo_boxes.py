"""A photographed sheet's boxes for the page's script: where each is, and what it is called."""

from itertools import groupby
from typing import Any

from companion.cards import JOKER, PIPS, label
from companion.printing.scan_sheet import HEADINGS, box_label, players_labels
from companion.scanning.pages import box_id
from companion.scanning.sheet.box_names import box_name
from companion.scanning.sheet.layout import SET, Box, Layout, Part
from companion.wording import Text, msg, msg_for

_HEADINGS: dict[Part, Text] = {
    **HEADINGS,
    "me": msg("I am"),
    "page": msg_for("beside boxes", "page"),
}


def _group(box: Box) -> Text:
    """Gives the heading under which a box is listed."""
    return label(box.line) if box.part == "card" else _HEADINGS.get(box.part, "")


def _sections(sheet: Layout) -> list[tuple[Text, list[Box]]]:
    """Splits a sheet's boxes into titled sections, each few enough to show at the size of a thumb."""
    extras = [box for block in sheet.extras for box, _ in block.places()]
    sections: list[tuple[Text, list[Box]]] = []
    for block in sheet.grid:
        first, last = block.lines[0], block.lines[-1]
        cards = msg("{first} to {last}", first=label(first), last=label(last))
        sections.append((label(JOKER) if first >= JOKER else cards, [box for box, _ in block.places()]))
    sections.append((msg("This page"), extras))
    rows = sorted((box for box in sheet.places if box.in_log), key=lambda box: box.line)
    for line, boxes in groupby(rows, lambda box: box.line):
        sections.append((msg("Row {row}", row=line + 1), list(boxes)))
    return sections


def sections_of(sheet: Layout) -> list[dict[str, Any]]:
    """Describes every box for the script, by section and heading: its id, place, label and spoken name."""
    letters = players_labels(sheet.header.players)

    def described(box: Box) -> dict[str, Any]:
        is_pip = box.part == "suit" and box.value != SET
        return {
            "id": box_id(box),
            "rect": [round(mm, 1) for mm in sheet.places[box]],
            "label": f"{PIPS[box.value]}\ufe0e" if is_pip else box_label(box.part, box.value, letters),
            "name": box_name(box, sheet.header),
        }

    return [
        {
            "title": title,
            "groups": [
                {"title": heading, "boxes": [described(box) for box in group]}
                for heading, group in groupby(boxes, _group)
            ],
        }
        for title, boxes in _sections(sheet)
    ]
