"""The PIN that takes an adult's screen back from the children."""

import unicodedata

from sqlalchemy import select

from mathdice.services.people.hashing import matches
from mathdice.services.people.sign_in import Visitor
from mathdice.services.people.throttle import throttled
from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.people import Adult

MIN_PIN, MAX_PIN = 4, 8
PIN_TRIES = 5


def read_pin(text: str) -> str | None:
    """The same PIN in any script's digits; None if the text is no PIN."""
    digits = text.strip()
    if digits.isdecimal() and MIN_PIN <= len(digits) <= MAX_PIN:
        return "".join(str(unicodedata.decimal(digit)) for digit in digits)
    return None


def set_pin(tx: Transaction, adult_id: int, hashed: str | None) -> None:
    tx.session.get_one(Adult, adult_id).pin_hash = hashed


def knows_pin(visitor: Visitor, text: str) -> bool:
    """May raise TooManyGuessesError. Only a signed-in browser can guess, so each has its own count."""
    stored = db.session.scalar(select(Adult.pin_hash).filter_by(id=visitor.adult_id))
    limits = {f"PIN from {visitor.sign_in_id}": PIN_TRIES}
    return throttled(limits, lambda: matches(stored, read_pin(text) or ""))
