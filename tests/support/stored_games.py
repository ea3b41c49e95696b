"""The games in tests/formats/, as they were released and as a phone exports them."""

from companion.games.records import read_record, write_record
from support import FORMATS


def exports(visitor):
    """Every hand of every table that the start page lists, oldest first."""
    texts = []
    for table in reversed(visitor.get("/").all(r'href="/t/([^/]+)/"')):
        visitor.table = table
        hands = [*reversed(visitor.get("table").all(r'href="/t/[^/]+/\?hand=(\d+)"')), ""]
        texts += [visitor.get("export", hand=hand).text for hand in hands]
        assert {visitor.board(tab).status for tab in ("grid", "marks")} == {200}
    return texts


def released_records():
    return [write_record(read_record(path.read_bytes())) for path in sorted(FORMATS.glob("record-1-*.txt"))]
