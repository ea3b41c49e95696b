"""The app under a host's folder of any name. It needs no build and no browser."""

import re

import pytest

from companion.web import create_app


@pytest.mark.parametrize("folder", ["/app", "/card%20games/app", "/f%C3%BCr%20uns/app"])
def test_the_language_switch_leads_back_to_its_page(tmp_path, folder):
    phone, site = create_app(tmp_path, pocket=True).test_client(), f"http://localhost{folder}"
    fields = dict(re.findall(r'name="(csrf|back)" value="([^"]*)"', phone.get("/", base_url=site).text))
    fields |= {"language": "de", "back": fields["back"] + "new"}
    assert phone.post("/language", base_url=site, data=fields).location == f"{folder}/new"


@pytest.mark.parametrize("folder", ["/", "/card%20games/", "/f%C3%BCr%20uns/"])
def test_the_address_to_share_is_the_sites_own(tmp_path, folder):
    phone, site = create_app(tmp_path, pocket=True).test_client(), f"https://localhost{folder}"
    assert f"<code>{site}</code>" in phone.get("/share", base_url=f"{site}app").text
