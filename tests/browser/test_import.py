"""The import page in a browser."""

from support.typed_log import mend_a_bad_line


def test_the_cursor_goes_to_the_bad_line(server, new_phone):
    mend_a_bad_line(new_phone(server))
