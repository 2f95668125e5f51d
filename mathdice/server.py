"""The built-in web server."""

import errno
import signal
import socket
import threading
from collections.abc import Callable

from cheroot import wsgi
from flask import Flask

from mathdice.config import StartupError

LOOPBACK = "127.0.0.1"


class Server(wsgi.Server):
    def __init__(self, app: Flask, port: int) -> None:
        super().__init__((LOOPBACK, port), app, numthreads=16, request_queue_size=1024, shutdown_timeout=1)
        self.max_request_header_size = 64 * 1024
        self.expiration_interval = 0.1  # also how soon it notices that it should stop
        self._bind_error: OSError | None = None

    @property
    def port(self) -> int:
        return int(self.bind_addr[1])

    def listen(self) -> None:
        try:
            self.prepare()
        except OSError as error:
            cause = self._bind_error or error
            why = "is in use; is MathDice running already?" if cause.errno == errno.EADDRINUSE else ""
            why = why or f"cannot be used: {cause.strerror}."
            raise StartupError(f"Port {self.port} {why} Choose another with --port.") from error

    def bind_socket(self, socket_: socket.socket, bind_addr: tuple[str, int]) -> socket.socket:  # type: ignore[override]
        try:
            socket_.bind(bind_addr)
        except OSError as error:
            self._bind_error = error  # cheroot would flatten it into a long message
            socket_.close()
            raise
        return socket_

    def run(self, when_ready: Callable[[], object]) -> None:
        """Serve until Ctrl-C or a request to terminate."""
        stopping = threading.Event()
        for name in (signal.SIGINT, signal.SIGTERM):
            signal.signal(name, lambda *_: stopping.set())
        threading.Thread(target=self.serve, daemon=True).start()
        try:
            when_ready()
            while not stopping.wait(0.2):  # on Windows, an endless wait would not see Ctrl-C
                pass
        finally:
            self.stop()
