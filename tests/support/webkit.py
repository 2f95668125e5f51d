"""WebKit, the engine of every browser on an iPad, by Selenium and WebKitWebDriver."""

import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import mkdtemp

from selenium import webdriver
from selenium.common.exceptions import JavascriptException, NoSuchFrameException
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.devices import Device, at_home_in
from tests.support.postgres import eventually

HOST = "[::ffff:7f00:1]"  # 127.0.0.1, written so that it is trusted no more than a school's plain HTTP
SETTINGS = {"GTK_PRINT_BACKENDS": "file", "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


class WebKit:
    program, python = "WebKitWebDriver", "/usr/bin/python3"
    packages = "webkit2gtk-driver, gir1.2-webkit2-4.1, python3-gi and xvfb"

    def __init__(self, stack, display, port, folder):
        self.stack, self.display, self.origin, self.folder = stack, display, f"http://{HOST}:{port}", folder

    @classmethod
    def is_installed(cls):
        window = [cls.python, "-c", "import gi; gi.require_version('WebKit2', '4.1')"]
        programs = all(map(shutil.which, (cls.program, cls.python, "Xvfb")))
        return programs and subprocess.run(window, capture_output=True).returncode == 0

    @classmethod
    @contextmanager
    def running(cls, port, folder):
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1400x24"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen, ExitStack() as stack:
            stack.callback(screen.terminate)
            yield cls(stack, f":{screen.stdout.readline().strip()}", port, folder)

    @property
    def faults(self):
        return [line for file in self.folder.glob("*/faults") for line in file.read_text().splitlines()]

    def open_device(self, size):
        folder, options = Path(mkdtemp(dir=self.folder)), webdriver.WebKitGTKOptions()
        options.binary_location = self.python
        options.set_capability("browserName", "MathDice tests")
        for argument in (Path(__file__).with_name("webkit_window.py"), folder, *size):
            options.add_argument(str(argument))
        # Given the driver's path and address, Selenium downloads nothing and reports to nobody.
        environment = at_home_in(folder) | SETTINGS | {"DISPLAY": self.display}
        service = webdriver.WebKitGTKService(shutil.which(self.program), env=environment)
        service.start()
        self.stack.callback(service.stop)
        direct = ClientConfig(service.service_url, proxy=Proxy({"proxyType": "direct"}), timeout=120)
        driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        return Window(self.stack.enter_context(driver), self.origin, folder)


class Window(Device):
    def __init__(self, driver, origin, folder):
        self.driver, self.origin, self.folder = driver, origin, folder

    def go(self, path):
        self.driver.get(self.origin + path)

    def run(self, function, *arguments):
        try:
            return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)
        except (JavascriptException, NoSuchFrameException):
            return None

    def act(self, source):
        self.driver.execute(Command.W3C_ACTIONS, {"actions": [source]})

    def pdf(self):
        printed = self.folder / "printed.pdf"
        printed.unlink(missing_ok=True)
        self.run("() => print()")
        eventually(printed.exists)
        return printed.read_bytes()
