"""No slip can make a secret public."""

import pytest

from companion.log.actions import Action
from companion.log.audience import EVERYBODY, only
from companion.plumbing.json_values import from_plain, to_plain


def test_an_audience_of_nobody_is_an_error():
    with pytest.raises(ValueError, match="needs a seat"):
        only(())


@pytest.mark.parametrize("secret", [{"private": "P1 holds AS"}, {"hidden": True}])
def test_a_secret_cannot_be_addressed_to_everybody(secret):
    with pytest.raises(ValueError, match="secret"):
        Action("id", "add", 0, audience=EVERYBODY, **secret)


@pytest.mark.parametrize(("stored", "seeing"), [([], [None, 0, 1, 2]), ([0, 2], [0, 2])])
def test_a_stored_audience_keeps_its_meaning(stored, seeing):
    action = from_plain(Action, {"id": "id", "kind": "add", "by": 0, "audience": stored})
    assert [seat for seat in (None, 0, 1, 2) if seat in action.audience] == seeing
    assert to_plain(action)["audience"] == stored
