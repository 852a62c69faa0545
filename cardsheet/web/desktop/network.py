"""Where the app listens: on this computer alone, until the host invites the home network."""

from __future__ import annotations

import os
import re
import socket
from ipaddress import IPv4Address

import psutil

from cardsheet.errors import CardsheetError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8460
_PORTS_TRIED = 20
_WIRELESS = re.compile(r"(?i)wi-?fi|wl|en0")
"""How Windows, Linux and a Mac laptop begin the name of the Wi-Fi adapter."""
_VIRTUAL = re.compile(r"(?i)vpn|tun|virtual|vethernet|vmnet|docker|^192\.168\.56\.")
"""In an adapter's address or name. The address is VirtualBox's."""


def home_addresses() -> list[str]:
    """This computer's private addresses, the likeliest to be on the phones' Wi-Fi first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = {
        IPv4Address(each.address): name
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    }
    private = [ip for ip in found if ip.is_private and not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for ip in sorted(private, key=lambda ip: _doubts(str(ip), found[ip]))]


def _doubts(address: str, adapter: str) -> tuple[bool, bool, bool]:
    """Reasons to think that phones cannot reach this address, the strongest first.

    On a home network, .1 is the router. So a computer that is .1 itself made that network, as VirtualBox,
    VMware, WSL and Docker do, under adapter names as plain as "Ethernet 2".
    """
    is_virtual = address.endswith(".1") or bool(_VIRTUAL.search(f"{address} {adapter}"))
    return is_virtual, not _WIRELESS.match(adapter), not address.startswith("192.168.")


def own_names() -> set[str]:
    """The names by which a browser can mean this computer, and which no web site can take over."""
    name = socket.gethostname().lower().removesuffix(".local")
    return {LOOPBACK, "localhost", name, f"{name}.local"}


def listen(address: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        # So that a restart has its port back at once. On Windows it does with no option: there, this one
        # would take a port that is in use, and SO_EXCLUSIVEADDRUSE would wait for old connections to end.
        if os.name != "nt":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((address, port))
        listener.listen(128)
    except OSError:
        listener.close()
        raise
    return listener


def listen_near(port: int) -> socket.socket:
    """On this computer alone: at `port` if it is free, or else the next that is, or else any."""
    for candidate in (*range(port, min(port + _PORTS_TRIED, 65536)), 0):
        try:
            return listen(LOOPBACK, candidate)
        except OSError as error:
            reason = error.strerror
    raise CardsheetError(f"the table app cannot listen: {reason}.", "Check the firewall, and try again.")
