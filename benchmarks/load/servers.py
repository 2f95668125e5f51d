"""Starting the servers on loopback, and watching what they use."""

import os
import re
import secrets
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from time import perf_counter, sleep

import psutil
from sqlalchemy import NullPool, create_engine, make_url


@dataclass(frozen=True, slots=True)
class Running:
    process: psutil.Process
    port: int

    def megabytes(self) -> float:
        return round(sum(process.memory_info().rss for process in self._family()) / 1e6, 1)

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in self._family())

    def interrupt(self, *, gunicorn: bool) -> float:
        """Seconds from Ctrl-C, or for gunicorn a request to terminate, until it has gone."""
        began = perf_counter()
        self.process.send_signal(signal.SIGTERM if gunicorn else signal.SIGINT)
        self.process.wait(60)
        return round(perf_counter() - began, 2)

    def _family(self) -> list[psutil.Process]:
        return [self.process, *self.process.children()]


@contextmanager
def mathdice_server(settings: Mapping[str, str], workers: int) -> Iterator[Running]:
    flags = ["workers", "--count", str(workers)] if workers else ["serve", "--no-browser"]
    with _running(["mathdice", *flags, "--port", "0"], settings) as server:
        yield server


@contextmanager
def floor_server(settings: Mapping[str, str], workers: int) -> Iterator[Running]:
    if not workers:
        with _running(["benchmarks.load.floor"], settings) as server:
            yield server
        return
    with socket.create_server(("127.0.0.1", 0)) as listener:
        flags = [
            "-c",
            "python:mathdice.gunicorn_settings",
            "-w",
            str(workers),
            "-b",
            f"fd://{listener.fileno()}",
        ]
        with _running(
            ["gunicorn", *flags, "benchmarks.load.floor:create_app()"], settings, listener
        ) as server:
            yield server


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """A new database on that PostgreSQL server, dropped afterwards."""
    name, url = f"mathdice_load_{secrets.token_hex(6)}", make_url(server_url)
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT", poolclass=NullPool
    )
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def _running(
    module: Sequence[str], settings: Mapping[str, str], listener: socket.socket | None = None
) -> Iterator[Running]:
    with subprocess.Popen(
        [sys.executable, "-m", *module],
        env={**os.environ, **settings},
        stdout=subprocess.PIPE,
        text=True,
        pass_fds=[listener.fileno()] if listener else [],
    ) as started:
        process = psutil.Process(started.pid)
        try:
            port = listener.getsockname()[1] if listener else _printed_port(started)
            _wait_for(port)
            yield Running(process, port)
        finally:
            with suppress(psutil.NoSuchProcess):
                for member in [process, *process.children()]:
                    member.kill()


def _printed_port(process: subprocess.Popen[str]) -> int:
    for line in process.stdout or ():
        if found := re.search(r"http://127\.0\.0\.1:(\d+)", line):
            return int(found[1])
    raise SystemExit("The server did not start.")


def _wait_for(port: int) -> None:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("GET", "/health")
        connection.getresponse().read()
    sleep(1)  # for the other workers
