"""Bringing in a record or a backup, through one box."""

import re
from contextlib import suppress

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.errors import NoWriter, Refused, Unreadable
from companion.games import GAME_KEYS, game_named
from companion.games.numbered_comments import numbered_comments, uncommented, warning_of
from companion.games.records import (
    MAX_BYTES,
    TOO_LARGE,
    decode,
    read_record,
    seat_named,
    sections,
    text_lines,
)
from companion.notation import read_names, written_name
from companion.notation.tokens import tidy_text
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


def _text_of(data: bytes) -> str:
    """The text of an uploaded record. A file that cannot be one is refused before it fills the box."""
    if len(data) > MAX_BYTES:
        raise Refused(TOO_LARGE)
    text = decode(data)
    if "\0" in text:
        raise Refused(msg("That file is not plain text. Save it as text, or paste the hand into the box."))
    return text


def _with_header_lines(text: str, added: list[str]) -> str:
    """Puts lines into the text's header. With no header they go on top, so that no entry becomes a title."""
    if not added:
        return text
    fields, rows = sections(text).fields, text_lines(text)
    at = fields["game"][0] if "game" in fields else min((line for line, _ in fields.values()), default=1) - 1
    # A blank line ends a list of players, which could otherwise go on into the next line.
    gap = [""] * (added[-1].startswith("players:") and any(rows[at : at + 1]))
    return "\n".join((*rows[:at], *added, *gap, *rows[at:]))


def _listed(typed: str) -> str:
    """Writes typed names for a record. A number, or a list with a fault, is left for the reader to judge."""
    with suppress(Refused):
        if len(names := read_names(typed)) > 1:
            return ", ".join(map(written_name, names))
    return typed


def _with_answers(text: str) -> str:
    """Writes the answers to the page's questions into the text, where they can be seen and changed."""
    form, fields = request.form, sections(text).fields
    added = []
    if "game" not in fields and form.get("game") in GAME_KEYS:
        added.append(f"game: {form['game']}")
    if "players" not in fields and (typed := tidy_text(form.get("players", ""))):
        added.append(f"players: {_listed(typed)}")
    if "me" not in fields and form.get("me"):
        _, header = sections(text).read_header()
        added.append(f"me: {written_name(header.players[seat_named(header, form['me'])])}")
    text = _with_header_lines(text, added)
    if form.get("numbered") == "read":
        text = uncommented(text, numbered_comments(text, sections(text).read_header()[1]))
    return text


def _form(text: str, **asked: object) -> str:
    """Shows the form with this text. What was typed before a file took its place is kept below it."""
    typed = request.form.get("text", "")
    kept = typed if request.files.get("file") and typed.strip() and typed != text else None
    rows = text_lines(text[:MAX_BYTES])
    return render_template("start/import.html", rows=rows, kept=kept or request.form.get("kept"), **asked)


def _import(text: str) -> ResponseReturnValue:
    """Makes a table from a record, first asking for whatever the record leaves open."""
    parts = sections(text)
    lacks = [key for key in ("game", "players") if key not in parts.fields]
    if lacks:
        return _form(text, lacks=lacks, games=[game_named(key) for key in GAME_KEYS]), 422
    try:
        record = read_record(text)
    except NoWriter:
        return _form(text, players=parts.read_header()[1].players)
    header = record.header
    if header.me is None:
        return _form(text, players=header.players)
    if request.form.get("numbered") != "leave" and (numbers := numbered_comments(text, header)):
        return _form(text, numbered=numbers, warning=warning_of(numbers))
    table_id = access.new_table_id((text, header.me))
    access.add_tables([imported_table(table_id, access.phone(), record)])
    return redirect(url_for("play.page", table_id=table_id), 303)


@blueprint.route("/import", methods=["GET", "POST"])
def page(only_backups: bool = False) -> ResponseReturnValue:
    """Shows the import form, and takes what is sent as a backup or as a record, by how it begins."""
    if request.method != "POST":
        return _form("")
    upload, text = request.files.get("file"), request.form.get("text", "")
    data = upload.read() if upload else text.encode(errors="replace")
    try:
        if not upload and not text.strip():
            raise Refused(msg("Choose a file, or paste a record."))
        if only_backups or _BACKUP.match(decode(data[:200])):
            return _restore(data)
        text = _text_of(data) if upload else _with_answers(text)
        return _import(text)
    except Refused as error:
        line = error.line if isinstance(error, Unreadable) else None
        return _form(text, error=error.message, line=line), 422


@blueprint.post("/restore")
def restore() -> ResponseReturnValue:
    """Takes a backup from a page of an earlier release that is still open."""
    return page(only_backups=True)
