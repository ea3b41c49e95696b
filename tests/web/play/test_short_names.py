"""However far names are shortened, they tell the players apart."""

import pytest
from support.visitor import Visitor

from companion.web.play.keypad_data import shorter_names


def test_names_that_start_alike_keep_their_ends():
    names = ["Christopher", "Christine", "Wilhelmina"]
    assert [forms[0] for forms in shorter_names(names)] == ["Ch’er", "Ch’ne", "Wilh"]


@pytest.mark.parametrize(
    "names",
    [
        ["Megan", "Bob"],
        ["Mark", "Megan", "Mel", "me"],
        ["Ann Featherstone", "Ann Leatherstone", "An", "ann"],
        [f"Player {number}" for number in range(1, 11)],
    ],
)
def test_no_form_is_shared_or_reads_as_me(names):
    forms = [form for each in shorter_names(names) for form in {form.casefold() for form in each}]
    assert len(set(forms)) == len(forms)
    assert "me" in names or "me" not in forms


def test_a_name_that_is_also_one_of_the_keypads_words_is_quoted(app):
    names = Visitor(app).start(["you", "Nobody", "Everyone", "Dee"]).board().facts["table"]["names"]
    assert [*names.values()] == ["“you”", "“Nobody”", "“Everyone”", "Dee"]
