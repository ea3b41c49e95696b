"""Bringing in a record or a backup, through one box."""

import re
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import Refused
from companion.games.records import MAX_BYTES, decode, read_record, seat_named
from companion.storage.backup import read_backup
from companion.tables.evening import imported_table
from companion.web import access
from companion.wording import counted, msg, say

blueprint = Blueprint("imports", __name__)

# Enough to know a backup even if it is cut short, and not a record whose title is in braces.
_BACKUP = re.compile(r'\s*\{\s*["}]')


def _restore(data: bytes) -> ResponseReturnValue:
    have = access.store().one_by_one(access.phone())
    tables = read_backup(data, access.phone(), have, access.new_table_id)
    access.add_tables(tables)
    restored = counted("Restored {count} table.", "Restored {count} tables.", len(tables))
    flash(say(restored if tables else msg("Everything in that backup is here already.")))
    return redirect(url_for("home.start"), 303)


def _import(source: str | bytes, text: str) -> ResponseReturnValue:
    """Makes a table from a record, first asking whose view to take if the record does not say."""
    record = read_record(source)
    header = record.header
    if header.me is None and request.form.get("me"):
        header = replace(header, me=seat_named(header, request.form["me"]))
    if header.me is None:
        return render_template("start/import.html", text=text, players=header.players)
    table_id = access.new_table_id((text, header.me))
    access.add_tables([imported_table(table_id, access.phone(), replace(record, header=header))])
    return redirect(url_for("play.page", table_id=table_id), 303)


@blueprint.route("/import", methods=["GET", "POST"])
def page(only_backups: bool = False) -> ResponseReturnValue:
    """Shows the import form, and takes what is sent as a backup or as a record, by how it begins."""
    if request.method != "POST":
        return render_template("start/import.html", text="")
    upload, text = request.files.get("file"), request.form.get("text", "")
    data = upload.read() if upload else text.encode(errors="replace")
    try:
        if not upload and not text.strip():
            raise Refused(msg("Choose a file, or paste a record."))
        if only_backups or _BACKUP.match(decode(data[:200])):
            return _restore(data)
        if upload:
            text = decode(data[:MAX_BYTES])
        return _import(data if upload else text, text)
    except Refused as error:
        return render_template("start/import.html", text=text[:MAX_BYTES], error=error.message), 422


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    """Takes a backup from a page of an earlier release that is still open."""
    return page(only_backups=True)
