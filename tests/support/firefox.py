"""Firefox, by WebDriver BiDi. Debian has no geckodriver, and Firefox speaks this by itself."""

import json
import shutil
import subprocess
from base64 import b64decode
from contextlib import closing, contextmanager
from itertools import count

from websocket import create_connection

from tests.support.browser import HOST
from tests.support.devices import Device, at_home_in
from tests.support.postgres import eventually

PREFERENCES = {
    "network.dns.disabled": True,  # so that no update, telemetry or portal check can leave
    "network.dns.localDomains": HOST,
    "network.proxy.type": 0,
    "dom.security.https_first": False,
    # Spare processes cost more to start than a short test gains by them.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


class RefusedError(Exception):
    pass


class Firefox:
    program = packages = "firefox-esr"

    def __init__(self, socket, port):
        self.socket, self.origin, self.ids, self.faults = socket, f"http://{HOST}:{port}", count(), []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])

    @classmethod
    def is_installed(cls):
        return bool(shutil.which(cls.program))

    @classmethod
    @contextmanager
    def running(cls, port, folder):
        lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
        (folder / "user.js").write_text("".join(lines))
        command = [cls.program, "--headless", "--remote-debugging-port=0", "--profile", folder]
        with subprocess.Popen(command, env=at_home_in(folder)) as process:
            try:
                note = folder / "WebDriverBiDiServer.json"
                at = json.loads(eventually(lambda: note.exists() and note.read_text()))
                address = f"ws://127.0.0.1:{at['ws_port']}/session"
                socket = create_connection(address, 120, suppress_origin=True, http_no_proxy=["127.0.0.1"])
                with closing(socket):
                    yield cls(socket, port)
            finally:
                process.kill()

    def ask(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.faults.append(reply["params"]["text"])
        if reply["type"] == "error":
            raise RefusedError(reply["message"])
        return reply["result"]

    def open_device(self, size):
        cookies = self.ask("browser.createUserContext")
        window = Window(self, self.ask("browsingContext.create", type="window", **cookies)["context"])
        window.ask("browsingContext.setViewport", viewport={"width": size[0], "height": size[1]})
        return window


class Window(Device):
    def __init__(self, firefox, context):
        self.firefox, self.context = firefox, context

    def ask(self, method, **params):
        return self.firefox.ask(method, context=self.context, **params)

    def go(self, path):
        self.ask("browsingContext.navigate", url=self.firefox.origin + path, wait="complete")

    def run(self, function, *arguments):
        call = f"JSON.stringify(({function})(...{json.dumps(arguments)}) ?? null)"
        try:
            reply = self.firefox.ask(
                "script.evaluate", expression=call, target={"context": self.context}, awaitPromise=False
            )
        except RefusedError:
            return None
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def act(self, source):
        self.ask("input.performActions", actions=[source])

    def pdf(self):
        return b64decode(self.ask("browsingContext.print", page={"width": 21, "height": 29.7})["data"])
