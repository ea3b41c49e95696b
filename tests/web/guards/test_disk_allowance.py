"""On a public server, a stranger who drops their cookies still cannot fill the disk."""

import re
from contextlib import closing

import pytest

from companion.web import create_app
from companion.web.guards import disk_allowance

RECORD = "game: mystery-hand\nplayers: Ann, Bob, Cy\nme: Ann\n" + "Ann asks Bob for set 5: 1\n" * 200


@pytest.fixture
def club(tmp_path, monkeypatch):
    for name, most in {"A_DAY": 400_000, "A_DAY_ONCE_HALF_FULL": 100_000, "IN_ALL": 1_500_000}.items():
        monkeypatch.setattr(disk_allowance, name, most)
    app = create_app(tmp_path, public_url="http://localhost")
    with closing(app.extensions["companion"].store):
        yield app


def import_from(app, address):
    client = app.test_client()
    tokens = dict(re.findall(r'name="(csrf|id)" value="([^"]+)"', client.get("/import").text))
    return client.post("/import", data={**tokens, "text": RECORD}, environ_base={"REMOTE_ADDR": address})


def imports_until_refused(app, address_of):
    for made in range(100):
        if (answer := import_from(app, address_of(made))).status_code != 303:
            return made, answer.text
    raise AssertionError("Nothing was refused.")


@pytest.mark.parametrize("address_of", [lambda _: "192.0.2.1", lambda made: f"2001:db8::{made + 1}"])
def test_one_network_gets_its_share_and_others_still_get_theirs(club, address_of):
    made, refusal = imports_until_refused(club, address_of)
    assert 2 < made < 15 and "a day here" in refusal
    assert import_from(club, "192.0.2.2").status_code == 303


def test_many_networks_cannot_pass_the_limit_in_all(club, tmp_path):
    _, refusal = imports_until_refused(club, lambda made: f"192.0.2.{made}")
    assert "no room" in refusal
    club.extensions["companion"].store.close()
    assert 1_200_000 < (tmp_path / "companion.sqlite3").stat().st_size < 1_600_000
