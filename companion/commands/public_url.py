"""Standing behind a club's proxy: the public address, and whose word on a phone's address is trusted."""

import argparse
import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any
from urllib.parse import urlsplit

from companion.wording import msg, say

_URL = re.compile(r"https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::[0-9]{1,5})?(?:/[\w~-][\w.~-]*)*", re.A | re.I)


def public_url(text: str) -> str:
    """Checks the value of --public-url, and gives it with its host in lower case and no final slash."""
    url = text.strip().rstrip("/")
    if not _URL.fullmatch(url):
        wanted = msg(
            "give the address that phones open, as in {example}", example="https://cards.example.org"
        )
        raise argparse.ArgumentTypeError(say(wanted))
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path}"


def _unmapped(text: str) -> IPv4Address | IPv6Address:
    """Reads an IP address. An IPv4 one that is written as IPv6, as in ::ffff:10.0.0.2, comes back as IPv4."""
    address = ip_address(text.strip("[]").partition("%")[0])
    return (isinstance(address, IPv6Address) and address.ipv4_mapped) or address


def proxy_address(text: str) -> str:
    """Checks the value of --proxy, and gives the address in its usual spelling."""
    try:
        return str(_unmapped(text))
    except ValueError:
        raise argparse.ArgumentTypeError(say(msg("give the proxy’s IP address"))) from None


def _as_seen_by(listener: socket.socket, proxy: str | None) -> str:
    """Gives the proxy's address as this socket will spell it, since waitress compares the text.

    With none given it is on this computer, and so calls from the address that it calls, or from loopback.
    """
    own = _unmapped(listener.getsockname()[0])
    on_loopback = own.is_unspecified or (own.is_loopback and own.version == 4)
    address = proxy or ("127.0.0.1" if on_loopback else str(own))
    return f"::ffff:{address}" if listener.family == socket.AF_INET6 and ":" not in address else address


def proxy_settings(url: str, proxy: str | None, listener: socket.socket) -> dict[str, Any]:
    """Gives waitress the public URL's scheme and path, and the one proxy that may say who is calling."""
    parts = urlsplit(url)
    return {
        "url_scheme": parts.scheme,
        "url_prefix": parts.path,
        "trusted_proxy": _as_seen_by(listener, proxy),
        "trusted_proxy_headers": {"x-forwarded-for"},
    }
