"""A laptop and a tablet, each in a network namespace of its own, with one cable between them."""

import ctypes
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client as Browser

from tests.support.client import Client
from tests.support.remote import Wire

needs_namespaces = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("ip"), reason="needs root and `ip`"
)

LAPTOP, TABLET = "192.0.2.1", "192.0.2.2"


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


@contextmanager
def two_hosts():
    """The names of the laptop's namespace and the tablet's."""
    laptop, tablet = names = [f"mathdice-{secrets.token_hex(6)}" for _ in range(2)]
    with ExitStack() as made:
        for name in names:
            try:
                ip(f"netns add {name}")
            except subprocess.CalledProcessError:
                pytest.skip("even root may not make a namespace here")  # as in most containers
            made.callback(ip, f"netns delete {name}")
        ip(f"-n {laptop} link add cable type veth peer name cable netns {tablet}")
        for name, address in ((laptop, LAPTOP), (tablet, TABLET)):
            ip(f"-n {name} address add {address}/24 dev cable")
            ip(f"-n {name} link set cable up")
            ip(f"-n {name} link set lo up")
        yield names


@contextmanager
def inside(namespace):
    """Sockets and processes that this thread makes meanwhile stay in that namespace."""

    def enter(file):
        if ctypes.CDLL(None, use_errno=True).setns(file.fileno(), 0):  # os.setns needs Python 3.12
            raise OSError(ctypes.get_errno(), "setns failed")

    with Path("/proc/thread-self/ns/net").open() as home, Path("/run/netns", namespace).open() as there:
        enter(there)
        try:
            yield
        finally:
            enter(home)


class WireFrom(Wire):
    def __init__(self, namespace, address):
        self.namespace, self.host = namespace, urlsplit(address).netloc

    def connect(self):
        connection = HTTPConnection(self.host, timeout=60)
        with inside(self.namespace):
            connection.connect()
        return connection

    def __call__(self, environ, start_response):
        return super().__call__(environ | {"HTTP_HOST": self.host}, start_response)


def visit(namespace, address):
    """A new browser on that host."""
    return Client(None, Browser(WireFrom(namespace, address))).get(urlsplit(address).path)


def qr_address(client):
    return client.page.select_one(".qr")["data-address"]
