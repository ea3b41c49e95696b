"""The catalogue holds every message, and each message is given what it needs."""

import pytest

from companion.wording import extraction
from companion.wording.patterns import placeholders_in


def test_the_catalogue_is_up_to_date():
    kept = extraction.TEMPLATE.read_text(encoding="utf-8")
    assert kept == str(extraction.catalogue()), "Run: python -m companion.wording.extraction"


def test_placeholders_and_arguments_match():
    """A message with no arguments gets them later."""
    wrong = []
    for message, file, given in extraction.uses():
        parts = (*placeholders_in(message.id), *placeholders_in(message.plural))
        used = {part.name for part in parts if part.name} - {"count"}
        lacking = used - given if given else set()
        if "**" not in given and (lacking or given - used - {"count"}):
            wrong.append((file, message.id))
    assert wrong == []


@pytest.mark.parametrize(
    ("name", "source"),
    [("a.py", 'msg(f"{a} cards")'), ("a.html", '{{ msg("a" ~ b) }}'), ("a.js", "msg(`${a} cards`)")],
)
def test_words_that_are_not_written_out_whole_are_refused(tmp_path, monkeypatch, name, source):
    (tmp_path / "companion").mkdir()
    (tmp_path / "companion" / name).write_text(source)
    monkeypatch.setattr(extraction, "ROOT", tmp_path)
    with pytest.raises(ValueError, match="whole"):
        extraction.catalogue()
