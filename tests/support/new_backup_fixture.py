"""Writes this backup version's fixture: `PYTHONPATH=.:tests python -m support.new_backup_fixture`.

It holds the games of the newest database fixture. Run it only for a version that has not been released.
"""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.tables import backup
from companion.tables.store import FILE_NAME, MIGRATIONS
from companion.web import create_app
from support import FORMATS
from support.visitor import Visitor

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as db:
            db.executescript((FORMATS / f"database-{len(MIGRATIONS)}.sql").read_text(encoding="utf-8"))
        ann = Visitor(create_app(Path(folder)))
        with ann.client.session_transaction() as session:
            session["phone"] = "the-fixtures-phone"
        (FORMATS / f"backup-{backup.VERSION}.json").write_bytes(ann.get("/backup").data)
