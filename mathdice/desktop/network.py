"""This computer's addresses on the room's network."""

import ctypes
import ipaddress
import re
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import ifaddr
import psutil
from cachetools import TTLCache, cached

# Adapters that lead to virtual machines, containers and tunnels, not to the room's Wi-Fi.
_VPN = re.compile("tun|tap|wg|vpn|wireguard|tailscale|anyconnect|pangp|fortinet")
_VIRTUAL = re.compile(f"docker|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|{_VPN.pattern}")


def network_addresses() -> list[str]:
    """The likeliest first."""
    return ranked(*_recent_look())


def vpn_is_on() -> bool:
    """A guess, from the adapters' names."""
    adapters, down, _ = _recent_look()
    tunnels = [adapter for adapter in adapters if _VPN.search(adapter.nice_name.lower())]
    return not all(map(is_made_up, ranked(tunnels, down, None)))


def is_made_up(address: str) -> bool:
    """By the computer itself, when no network gave it one."""
    return address.startswith("169.254.")


@cached(TTLCache(1, 2), lock=threading.Lock())  # a page asks several times, and Windows is slow to answer
def _recent_look() -> tuple[list[ifaddr.Adapter], set[str], str | int | None]:
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return list(ifaddr.get_adapters()), down, default_route()


def ranked(adapters: list[ifaddr.Adapter], down: set[str], default: str | int | None) -> list[str]:
    """A VPN often has the default route, so real adapters come before that."""
    found = []
    for adapter in adapters:
        virtual = bool(_VIRTUAL.search(adapter.nice_name.lower()))
        aside = default is None or default not in (adapter.name, adapter.index)
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and ip.nice_name not in down:
                address = ipaddress.ip_address(ip.ip)
                if not address.is_loopback:
                    found.append((address.is_link_local, virtual, aside, not address.is_private, ip.ip))
    return [address for *_, address in sorted(found)]


def default_route() -> str | int | None:
    """The name or number of the adapter that has it, read from the system's own table."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "win32":
            index = ctypes.c_ulong()
            return None if ctypes.windll.iphlpapi.GetBestInterface(0, ctypes.byref(index)) else index.value
        if sys.platform == "darwin":
            command = ["/sbin/route", "-n", "get", "default"]
            said = subprocess.run(command, capture_output=True, text=True, timeout=2).stdout
            return found[1] if (found := re.search(r"interface: (\S+)", said)) else None
        rows = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
        by_metric = sorted((int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000")
        return by_metric[0][1] if by_metric else None
    return None
