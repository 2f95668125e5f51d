"""A bare WebKit window for WebKitWebDriver to drive. It needs Debian's own Python, which has GTK.

That driver cannot print or read the console. So here `print()` writes `printed.pdf` with no
dialog, and script errors and breaches of the CSP are added to `faults`, both in the folder that is named.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402

FOLDER = Path(sys.argv[1])
HOOKS = """
  window.print = () => webkit.messageHandlers.print.postMessage("");
  const report = (text) => webkit.messageHandlers.fault.postMessage(`${location.pathname}: ${text}`);
  addEventListener("error", (event) => report(event.message));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("securitypolicyviolation", (event) => report(event.violatedDirective));
"""


def note_fault(manager, message):
    with (FOLDER / "faults").open("a") as faults:
        print(message.get_js_value().to_string(), file=faults)


def print_to_file(manager, message, view):
    operation = WebKit2.PrintOperation.new(view)
    unfinished, settings, setup = FOLDER / "printing.pdf", Gtk.PrintSettings(), Gtk.PageSetup()
    settings.set_printer("Print to File")
    settings.set(Gtk.PRINT_SETTINGS_OUTPUT_URI, unfinished.as_uri())
    setup.set_paper_size(Gtk.PaperSize.new(Gtk.PAPER_NAME_A4))
    operation.set_print_settings(settings)
    operation.set_page_setup(setup)
    operation.connect("finished", lambda _: unfinished.rename(FOLDER / "printed.pdf"))
    operation.print_()


def open_window(session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    view.get_settings().set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
    scripts = view.get_user_content_manager()
    scripts.register_script_message_handler("fault")
    scripts.connect("script-message-received::fault", note_fault)
    scripts.register_script_message_handler("print")
    scripts.connect("script-message-received::print", print_to_file, view)
    frames, when = WebKit2.UserContentInjectedFrames.TOP_FRAME, WebKit2.UserScriptInjectionTime.START
    scripts.add_script(WebKit2.UserScript(HOOKS, frames, when, None, None))
    window = Gtk.Window(child=view, default_width=int(sys.argv[2]), default_height=int(sys.argv[3]))
    view.connect("close", lambda _: window.destroy())
    window.show_all()
    view.load_uri("about:blank")
    return view


def be_driven(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MathDice tests")
    session.set_application_info(about)
    session.connect("create-web-view", open_window)
    session.connect("will-close", Gtk.main_quit)


context = WebKit2.WebContext.new_ephemeral()
context.get_website_data_manager().set_network_proxy_settings(WebKit2.NetworkProxyMode.NO_PROXY, None)
context.set_automation_allowed(True)
context.connect("automation-started", be_driven)
Gtk.main()
