"""This is the built-in web server."""

import errno
import gc
import ipaddress
import selectors
import socket
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPConnection
from flask import Flask

from mathdice.config import StartupError
from mathdice.desktop.awake import Wakefulness
from mathdice.desktop.network import Announcement, Announcer
from mathdice.features.sharing.sharing import EVERYWHERE, LOOPBACK, Arrivals, announcement

MOVE_THREADS = 48  # a class that is signing in holds 30
MAX_STREAMS = 1200
_BACKLOG = 1024


class _Connection(HTTPConnection):
    def close(self) -> None:
        super().close()
        # cheroot leaves this to the collector, which on newer Pythons prints an error for each closed page.
        with suppress(OSError):
            self.wfile.close()


class Server(wsgi.Server):
    ConnectionClass = _Connection

    def __init__(self, app: Flask, port: int, host: str = LOOPBACK) -> None:
        super().__init__(
            (host, port),
            self._answer,
            numthreads=MOVE_THREADS,
            request_queue_size=_BACKLOG,
            timeout=30,  # a quiet game page reports every 25 s, and so keeps its connection
            shutdown_timeout=1,
        )
        self.max_request_header_size = 64 * 1024
        self.expiration_interval = 0.2  # also how soon it notices that it should stop
        self.keep_alive_conn_limit = self._most_streams = min(MAX_STREAMS, (raise_file_limit() - 128) // 3)
        self.announcer, self.arrivals = Announcer(), Arrivals()
        self._app = app
        self._quitting = threading.Event()
        self._bind_error: OSError | None = None
        self._lock = threading.Lock()
        self._streams = self._stream_threads = 0
        app.extensions["server"] = self

    @property
    def host(self) -> str:
        return str(self.bind_addr[0])

    @property
    def port(self) -> int:
        return int(self.bind_addr[1])

    def listen(self, spare_ports: Sequence[int] = ()) -> None:
        """Listen on the server's port, or else on the first spare port that is free."""
        self._bind_error = None
        try:
            if self.host == EVERYWHERE and self.port:
                # Windows and macOS would let both listen, and send this computer's browser to the other.
                socket.create_server((LOOPBACK, self.port)).close()
            self.prepare()
        except OSError as error:
            cause = self._bind_error or error
            if spare_ports and cause.errno in (errno.EADDRINUSE, errno.EACCES):  # Windows reserves some
                self.bind_addr = (self.host, spare_ports[0])
                self.listen(spare_ports[1:])
                return
            if cause.errno == errno.EADDRINUSE:
                why = f"Port {self.port} is in use. Choose another with --port, or leave that out."
            elif cause.errno == errno.EACCES:
                why = f"Port {self.port} needs an administrator. Choose another with --port."
            else:
                why = f"Cannot listen on {self.host!r}: it is not an address of this computer. Check --host."
            raise StartupError(why) from error

    def bind_socket(self, socket_: socket.socket, bind_addr: tuple[str, int]) -> socket.socket:  # type: ignore[override]
        try:
            if sys.platform != "win32":  # `move_to` takes the port over while connections still use it
                socket_.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            socket_.bind(bind_addr)
        except OSError as error:
            self._bind_error = error  # cheroot would flatten it into a long message
            socket_.close()
            raise
        return socket_

    def move_to(self, host: str) -> None:
        """Listen on another address at the same port. A restart would cut off the press that asked for it."""
        with self._lock:
            selector = self._connections._selector  # type: ignore[attr-defined]  # cheroot has no public way
            before, port = self.host, self.port
            selector.unregister(self.socket.fileno())
            self.socket.close()
            try:
                self._bind_to(host, port)
            except OSError:
                self._bind_to(before, port)
                raise
            finally:
                selector.register(self.socket.fileno(), selectors.EVENT_READ, data=self)

    def _bind_to(self, host: str, port: int) -> None:
        self.socket = socket.create_server((host, port), backlog=_BACKLOG)
        self.socket.settimeout(1)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.bind_addr = (host, port)

    @contextmanager
    def stream_thread(self) -> Iterator[bool]:
        """Yield whether there is room for a stream. Each holds a thread, so the pool grows with them."""
        with self._lock:
            room = self._streams < self._most_streams
            self._streams += room
            if self._streams > self._stream_threads:
                self.requests.grow(MOVE_THREADS)
                self._stream_threads += MOVE_THREADS
        try:
            yield room
        finally:
            with self._lock:
                self._streams -= room

    def _answer(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        # Connections that were opened while sharing was on would otherwise outlive it.
        if self.host == LOOPBACK and not ipaddress.ip_address(environ["REMOTE_ADDR"]).is_loopback:
            start_response("503 Not Shared", [("Connection", "close"), ("Content-Length", "0")])
            return []
        return self._app(environ, start_response)

    def run(self, when_ready: Callable[[], object], until: Callable[[], bool] = lambda: False) -> None:
        """Serve until `until` returns true, or `quit` is called."""
        threading.Thread(target=self.serve, daemon=True).start()
        try:
            when_ready()
            with self.announcer.following(self._announcement), closing(Wakefulness()) as wakefulness:
                warm_up(self._app, until=self._quitting.is_set)
                while not (self._quitting.wait(0.2) or until()):  # an endless wait misses Ctrl-C on Windows
                    changes = self._app.extensions["broadcaster"].changes_heard
                    wakefulness.follow(changes, self.arrivals.requests, datetime.now().astimezone())
        finally:
            self.stop()

    def _announcement(self) -> Announcement | None:
        with self._app.app_context():
            return announcement()

    def quit(self) -> None:
        """Have `run` return. Any thread may ask."""
        self._quitting.set()

    def stop(self) -> None:
        self._app.extensions["broadcaster"].close()
        super().stop()


def warm_up(app: Flask, until: Callable[[], bool] = lambda: False) -> None:
    """Compile the templates ahead, or thirty devices that ask for a page together would each do it."""
    for name in app.jinja_env.list_templates():
        if not until():
            app.jinja_env.get_template(name)
    gc.freeze()  # a full collection of all that is loaded would stop play for a fifth of a second


def raise_file_limit() -> int:
    """Raise the limit on open sockets, which macOS sets too low for a school, and return it."""
    if sys.platform == "win32":
        return 512  # what select() can watch
    import resource

    wanted = 4 * MAX_STREAMS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return soft if soft >= 0 else wanted
