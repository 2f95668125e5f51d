"""Running the server, and getting into it."""

import threading
import webbrowser
from pathlib import Path

import click

from mathdice.app import build_app
from mathdice.cli.options import data_dir_option
from mathdice.config import DEFAULT_PORT
from mathdice.server import LOOPBACK, Server
from mathdice.services.links import LINK_MINUTES, make_owner_link
from mathdice.services.settings import last_port, remember_port


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 picks a free one.",
)
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
def serve(port: int, data_dir: Path | None, no_browser: bool) -> None:
    """Run the game, and open it in a browser."""
    app = build_app(data_dir)
    server = Server(app, port)
    server.listen()

    def announce() -> None:
        with app.app_context():
            remember_port(server.port)
            link = _link(server.port)
        click.echo(f"MathDice is ready. This link signs you in, once, within {LINK_MINUTES} minutes:\n")
        click.echo(f"    {link}\n")
        click.echo(f"Records are kept in {click.format_filename(app.instance_path)}\nPress Ctrl-C to stop.")
        if not no_browser:
            # Some browsers keep the caller waiting until they are closed.
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()

    server.run(announce)


@click.command("sign-in-link")
@click.option(
    "--port", type=click.IntRange(1, 65535), help="The server's port, if not the one last served on."
)
@data_dir_option
def sign_in_link(port: int | None, data_dir: Path | None) -> None:
    """Print a link that signs a browser in as the owner, once."""
    with build_app(data_dir).app_context():
        click.echo(_link(port or last_port()))


def _link(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/sign-in/{make_owner_link()}"
