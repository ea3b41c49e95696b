"""The games in tests/formats/, as they were released and as a phone exports them."""

from companion.games.records import read_record, write_record
from support import FORMATS


def listed(visitor):
    return visitor.get("/").all(r'href="/t/([^/]+)/"')


def exports(visitor):
    """Every hand of every table that the start page lists."""
    texts = []
    for table in listed(visitor):
        visitor.table = table
        hands = [*reversed(visitor.get("table").all(r'href="/t/[^/]+/\?hand=(\d+)"')), ""]
        texts += [visitor.get("export", hand=hand).text for hand in hands]
        assert {visitor.board(tab).status for tab in ("grid", "log")} == {200}
    return texts


def released_records():
    return [write_record(read_record(path.read_bytes())) for path in sorted(FORMATS.glob("record-1-*.txt"))]


ADDED_IN_VERSION_2 = [
    [
        "Ann holds 5S 7S 8S TS 6H 9H KH 4D 6D TD 5C 8C",
        "Bob asks Ann for set 6: 6H 6D",
        "Cy lacks QS",
        "Ann seeks KS: Dee",
    ],
    ["Ann is all in for 4", "Bob calls", "wheelbarrow: KS KD 8H 4C 2S", "Ann peeks: JH, undecided"],
    ["B has AS", "C has 2 of set 5"],
]


def assert_whole(app, visitor, version):
    texts, released = exports(visitor), released_records()
    assert sorted(text for text in texts if text in released) == sorted(released) != []
    added = [text.partition("\n\n")[2].splitlines() for text in texts if text not in released]
    assert sorted(added) == (sorted(ADDED_IN_VERSION_2) if version > 1 else []), added
    if version > 1:
        tables = [app.extensions["companion"].store.table(each) for each in listed(visitor)]
        [sheet] = (table for table in tables if table.check)
        [corrected] = (
            table for table in tables if "Cy lacks QS" in visitor.get(f"/t/{table.id}/export").text
        )
        visitor.table = corrected.id
        assert "out -P3" in visitor.board().facts["marks"].values()
        assert [level.value for level in corrected.hand().levels] == [
            "coach",
            "score",
            "notebook",
            "deductions",
        ]
        assert sheet.check.pages[0].corrections == {"card-1-0": True}
