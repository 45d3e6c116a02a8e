"""Which network addresses a feed may be fetched from."""

import asyncio
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import TypeAlias

from gistline.ingest.feeds.addresses import FeedError

IP: TypeAlias = IPv4Address | IPv6Address

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ip_network("2000::/3")
# Python counts these as global, though they lead to a cloud's own services.
_INTERNAL = (ip_network("192.0.0.0/24"), ip_network("168.63.129.16/32"))


async def resolve(host: str) -> list[IP]:
    try:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError):
        raise FeedError("its host's name was not found") from None
    return list(dict.fromkeys(ip_address(entry[4][0]) for entry in found))


def is_public(address: IP) -> bool:
    address = _unwrapped(address)
    if isinstance(address, IPv6Address) and address not in _GLOBAL_IPV6:
        return False
    return address.is_global and not address.is_multicast and not any(address in one for one in _INTERNAL)


def is_private(address: IP) -> bool:
    """Whether a person's own feed could be there. Link-local addresses are out: clouds serve credentials on one."""
    inner = _unwrapped(address)
    return not (is_public(address) or inner.is_link_local or inner.is_multicast or inner.is_unspecified)


def is_plainly_private(host: str) -> bool:
    """Whether it shows without asking DNS."""
    try:
        return is_private(ip_address(host))
    except ValueError:
        return host == "localhost"


def _unwrapped(address: IP) -> IP:
    """The IPv4 address that an IPv6 one stands for."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(int(address) & 0xFFFFFFFF)
    return address.ipv4_mapped or address.sixtofour or address
