"""Reaching a real server on loopback with the form-sending client."""

import os
import re
import signal
import subprocess
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from werkzeug.test import Client as Browser
from werkzeug.wrappers import Request, Response

from tests.support.client import Client
from tests.support.commands import COMMAND


class Wire:
    """A WSGI app that passes each request on to a server."""

    def __init__(self, port):
        self.port = port

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def __call__(self, environ, start_response):
        request = Request(environ)
        with closing(self.connect()) as connection:
            connection.request(request.method, request.full_path, request.get_data(), dict(request.headers))
            reply = connection.getresponse()
            return Response(reply.read(), reply.status, reply.getheaders())(environ, start_response)


def reach(wire, client=None):
    """The same browser, or a new one, now talking to that server."""
    client, http = client or Client(None, Browser(wire)), Browser(wire)
    http._cookies = client.http._cookies
    client.http = http
    return client


def events_in(stream):
    lines = (line.decode().strip() for line in stream if line.startswith((b"data: ", b"event: ")))
    return (line for line in lines if line != "event: alive")


@contextmanager
def views_of(device, wire, host="localhost"):
    """The events of the stream of the game that the device shows."""
    cookies = "; ".join(f"{cookie.key}={cookie.value}" for cookie in device.http._cookies.values())
    with closing(wire.connect()) as connection:
        connection.request("GET", f"{device.path}/stream", headers={"Cookie": cookies, "Host": host})
        with connection.getresponse() as reply:
            assert reply.status == 200
            yield events_in(reply)


@contextmanager
def one_worker(folder, environment):
    """`mathdice workers`, and a wire to it."""
    arguments = [*COMMAND, "workers", "--count", "1", "--port", "0", "--data-dir", str(folder)]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, text=True, env=environment, start_new_session=True
    ) as process:
        try:
            yield process, Wire(int(re.search(r":(\d+)$", process.stdout.readline())[1]))
        finally:
            kill_outright(process)


def kill_outright(process):
    if process.poll() is None:
        os.killpg(process.pid, signal.SIGKILL)  # its worker too
        process.wait()
