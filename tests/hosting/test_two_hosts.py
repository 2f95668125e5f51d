"""A laptop and a tablet, each in a network namespace of its own, with one cable between them."""

import ctypes
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from werkzeug.test import Client as Browser

from tests.support.client import Client
from tests.support.commands import serve
from tests.support.people import PASSWORD, PIN, add_children, set_password, set_pin
from tests.support.remote import Wire

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("ip"), reason="needs root and `ip`"
)

LAPTOP, TABLET = "192.0.2.1", "192.0.2.2"
WARNING = "works only on this computer"


def ip(words):
    subprocess.run(["ip", *words.split()], check=True)


@pytest.fixture
def network():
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


def status(connection):
    connection.request("GET", "/health")
    with connection.getresponse() as reply:
        reply.read()
        return reply.status


@pytest.fixture
def owner_address(network, tmp_path):
    with ExitStack() as running:
        with inside(network[0]):
            _, address = running.enter_context(serve(tmp_path))
        yield address


def test_a_tablet_gets_in_by_every_link_but_only_while_the_laptop_shares(network, owner_address):
    laptop, tablet = network
    origin = f"http://{LAPTOP}:{urlsplit(owner_address).port}"
    teacher = set_password(visit(laptop, owner_address), "Ms Madeup")
    add_children(teacher, "Ada", "Ben", "Cy")

    with pytest.raises(ConnectionRefusedError):
        visit(tablet, f"{origin}/join")
    assert WARNING in teacher.get("/adults").press("Make an invitation", {"name": "Dr Madeup"}).text

    teacher.get("/lesson").press("Open a lesson").press("Let other devices join")
    assert "Wait here" in visit(tablet, qr_address(teacher)).press("Ada").text

    cards = teacher.get("/classes/1/cards").page.select(".qr")
    assert "Ben" in visit(tablet, cards[1]["data-address"]).read(".me")[0]

    assert WARNING not in teacher.get("/adults").press("Make an invitation", {"name": "Mr Madeup"}).text
    colleague = visit(tablet, teacher.read(".address")[0]).press("Save and sign in", {"password": PASSWORD})
    assert colleague.path == "/classes/2"

    set_pin(teacher).get("/").press("Play", {"players-0-player": "Cy"})
    teacher.follow("Continue on a tablet").pass_gate(PIN)
    game = visit(tablet, qr_address(teacher))
    assert game.press("Roll").read("h1") == ["Cy, can you make 1?"]

    with closing(WireFrom(tablet, origin).connect()) as kept_open:
        assert status(kept_open) == 200
        teacher.get("/devices").pass_gate(PIN).press("Stop other devices joining")
        assert status(kept_open) == 503
    with pytest.raises(ConnectionRefusedError):
        game.reload()
