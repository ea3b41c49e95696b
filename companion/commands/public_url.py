"""Standing behind a club's proxy: the public address, and whose word on a phone's address is trusted."""

import argparse
import re
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from companion.wording import msg, say

_URL = re.compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[\w~-][\w.~-]*)*", re.A | re.I)


def public_url(text: str) -> str:
    url = text.strip().rstrip("/")
    if not _URL.fullmatch(url):
        wanted = msg(
            "give the address that phones open, as in {example}", example="https://cards.example.org"
        )
        raise argparse.ArgumentTypeError(say(wanted))
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path}"


def proxy_address(text: str) -> str:
    try:
        return str(ip_address(text))
    except ValueError:
        raise argparse.ArgumentTypeError(say(msg("give the proxy’s IP address"))) from None


def proxy_settings(url: str, proxy: str) -> dict[str, Any]:
    """For waitress, which drops forwarding headers from anybody else. The URL gives the rest."""
    parts = urlsplit(url)
    return {
        "url_scheme": parts.scheme,
        "url_prefix": parts.path,
        "trusted_proxy": proxy,
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
