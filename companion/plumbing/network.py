"""How phones reach this machine, read from its own interfaces. Nothing here contacts a host."""

import re
import socket
from ipaddress import IPv4Address, ip_address

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|podman|u?tun|tap|wg|zt|ppp|tailscale)"
    r"|virtual|vmware|hyper-v|vpn|wireguard|wintun|tunnel",
    re.IGNORECASE,
)


def lan_addresses() -> list[str]:
    """This computer's addresses, likeliest first: real adapters before VPNs, and home networks first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for text in (each.ip for each in adapter.ips if isinstance(each.ip, str)):
            address = IPv4Address(text)
            if not (address.is_loopback or address.is_link_local or address.is_unspecified):
                virtual = bool(_VIRTUAL.search(adapter.nice_name))
                ranked.append(((virtual, not address.is_private, not text.startswith("192.168.")), text))
    return [text for _, text in sorted(ranked, key=lambda pair: pair[0])]


def addresses(host: str, port: int) -> list[str]:
    """The URLs of a server bound to this host, as things stand now: a laptop's address can change."""
    hosts = (lan_addresses() or ["localhost"]) if host in EVERYWHERE else [host]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}" for each in hosts]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def own_names() -> set[str]:
    """The names by which a phone on the same network may know this computer."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return {name, short, f"{short}.local"}
