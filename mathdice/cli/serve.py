"""Running the server, and getting into it."""

import sys
import threading
import webbrowser
from pathlib import Path

import click
from flask import current_app

from mathdice.app import build_app
from mathdice.cli.options import data_dir_option, open_installation
from mathdice.config import DEFAULT_PORT, choose_data_dir, holding
from mathdice.server import Server
from mathdice.services.people.adults import owner_has_password
from mathdice.services.people.links import LINK_MINUTES, make_owner_link
from mathdice.services.transaction import transaction
from mathdice.services.upkeep.settings import recall, remember
from mathdice.services.upkeep.sharing import (
    EVERYWHERE,
    LOOPBACK,
    local_origin,
    note_address,
    origin,
    remembered_host,
    sharing,
)
from mathdice.storage.upgrade import close_database


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="0 picks a free one.",
)
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Print the sign-in link without opening it.")
@click.option("--lan", is_flag=True, help="Let other devices on the network join.")
@click.option("--host", metavar="ADDRESS", help="Listen on this address only.")
def serve(port: int, data_dir: Path | None, no_browser: bool, lan: bool, host: str | None) -> None:
    """Run the game, and open it in a browser."""
    if lan and host:
        raise click.UsageError("Use --lan or --host, not both.")
    folder = choose_data_dir(data_dir)
    advice = "Stop it first, or get into it with mathdice sign-in-link."
    click.get_current_context().with_resource(holding(folder, advice))
    app = build_app(folder)
    with app.app_context():
        server = Server(app, port, host or (EVERYWHERE if lan else remembered_host()))
    server.listen()

    def announce() -> None:
        with app.app_context():
            with transaction() as tx:
                remember(tx, host=server.host, port=str(server.port))
                note_address(tx)
            _greet(server, open_browser=not no_browser)
        click.echo(f"Records are kept in {click.format_filename(app.instance_path)}\nPress Ctrl-C to stop.")

    server.run(announce)
    close_database(app)
    app.extensions["chores"].before_stopping()


def _greet(server: Server, *, open_browser: bool) -> None:
    address = current_app.config["PUBLIC_URL"] or local_origin(server.host, server.port)
    if owner_has_password() and not sys.stdout.isatty():  # a log must not hold a way past the password
        click.echo(f"MathDice is ready. Sign in at:\n\n    {address}/sign-in\n")
    else:
        address += _sign_in_path()
        click.echo(f"MathDice is ready. This link signs you in, once, within {LINK_MINUTES} minutes:\n")
        click.echo(f"    {address}\n")
    if (shared := sharing()) and shared.addresses:
        click.echo(f"Other devices can join at {origin(shared.addresses[0], server.port)}")
    if open_browser:
        # Some browsers keep the caller waiting until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


@click.command("sign-in-link")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="If not the port last served on.")
@data_dir_option
def sign_in_link(port: int | None, data_dir: Path | None) -> None:
    """Print a link that signs a browser in as the owner, once."""
    with open_installation(data_dir).app_context():
        here = local_origin(recall("host") or LOOPBACK, port or int(recall("port") or DEFAULT_PORT))
        click.echo(f"{current_app.config['PUBLIC_URL'] or here}{_sign_in_path()}")


def _sign_in_path() -> str:
    with transaction() as tx:
        return f"/sign-in/{make_owner_link(tx)}"
