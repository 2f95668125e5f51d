"""This installation's .local name, which outlives a change of address, and whether tablets can reach it."""

import re
from datetime import timedelta

from mathdice.services.people.codes import new_code
from mathdice.services.transaction import Transaction
from mathdice.services.upkeep.settings import recall, remember
from mathdice.storage.columns import now

DOUBT_DAYS = 30  # longer than most holidays


def local_name() -> str:
    """Empty until one is kept. It goes into headers, and a backup may come from anywhere."""
    name = recall("local_name")
    return name if re.fullmatch(r"mathdice-[a-z0-9]{4}\.local", name) else ""


def keep_a_name(tx: Transaction) -> None:
    if not local_name():
        remember(tx, local_name=f"mathdice-{new_code(4).lower()}.local")


def note_way_in(tx: Transaction, *, by_name: bool) -> None:
    """A tablet came in with a code. It tried the name first, so by number means that the name failed it."""
    if not by_name:
        remember(tx, name_works="", name_doubted_until=str(now().date() + timedelta(days=DOUBT_DAYS)))
    elif recall("name_doubted_until") <= str(now().date()):
        remember(tx, name_works="yes")


def name_works() -> bool:
    """For all the tablets, as far as is known: a card with the name is no use to one that cannot find it."""
    return bool(recall("name_works"))
