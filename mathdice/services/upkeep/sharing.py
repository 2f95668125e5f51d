"""Letting other devices reach the built-in server."""

import ipaddress
import re
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Protocol

import ifaddr
from flask import current_app

from mathdice.services.transaction import Transaction
from mathdice.services.upkeep.settings import recall, remember

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

# Adapters that lead to virtual machines, containers and tunnels, not to the room's Wi-Fi.
_VIRTUAL = re.compile("docker|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|tun|tap|wg|vpn")


class BuiltInServer(Protocol):
    @property
    def host(self) -> str: ...
    @property
    def port(self) -> int: ...
    def move_to(self, host: str) -> None: ...
    def stream_thread(self) -> AbstractContextManager[bool]: ...


@dataclass(frozen=True, slots=True)
class Sharing:
    on: bool
    addresses: list[str]  # the likeliest first
    port: int
    moved_from: str  # the address that tablets and cards were given, if it is no longer the likeliest


def built_in_server() -> BuiltInServer | None:
    server: BuiltInServer | None = current_app.extensions.get("server")
    return server


def sharing() -> Sharing | None:
    """None behind a proxy or under any other server, which decides for itself who can reach it."""
    server = built_in_server()
    if server is None or current_app.config["PUBLIC_URL"]:
        return None
    if ipaddress.ip_address(server.host).is_loopback:
        return Sharing(False, [], server.port, "")
    addresses = addresses_for(server.host)
    known = recall("address")
    addresses.sort(key=lambda address: address != known)
    return Sharing(True, addresses, server.port, known if addresses and known != addresses[0] else "")


def share(tx: Transaction, on: bool, address: str = "") -> None:
    """Raises OSError if another program holds the port on the network."""
    server = built_in_server()
    if server is None:
        return
    if on == ipaddress.ip_address(server.host).is_loopback:
        server.move_to(EVERYWHERE if on else LOOPBACK)
    remember(tx, shared="yes" if on else "")
    note_address(tx, address if address in addresses_for(server.host) else "")


def note_address(tx: Transaction, chosen: str = "") -> None:
    """Remember the address that is being handed out, so that a change can be noticed."""
    now = sharing()
    if now and now.addresses and (chosen or not recall("address")):
        remember(tx, address=chosen or now.addresses[0])


def remembered_host() -> str:
    return EVERYWHERE if recall("shared") else LOOPBACK


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_origin(host: str, port: int) -> str:
    """Where a browser on this computer finds a server that listens there."""
    return origin(LOOPBACK if ipaddress.ip_address(host).is_unspecified else host, port)


def addresses_for(host: str) -> list[str]:
    return network_addresses() if ipaddress.ip_address(host).is_unspecified else [host]


def network_addresses() -> list[str]:
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = bool(_VIRTUAL.search(adapter.nice_name.lower()))
        for address in (ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback:
                found.append((virtual, address.is_link_local, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]
