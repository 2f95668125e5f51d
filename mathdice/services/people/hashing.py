"""Passwords and PINs are stored only as scrypt hashes."""

import threading
import unicodedata

from werkzeug.security import check_password_hash, generate_password_hash

METHOD = "scrypt"

# Each hash takes 32 MB and a core, so a flood of guesses must queue.
_hashers = threading.BoundedSemaphore(2)


def hash_secret(secret: str) -> str:
    with _hashers:
        return generate_password_hash(_plain(secret), method=METHOD)


def matches(stored: str | None, secret: str) -> bool:
    if stored is None:
        hash_secret(secret)  # takes as long, so that timing does not tell which names exist
        return False
    with _hashers:
        return check_password_hash(stored, _plain(secret))


def _plain(secret: str) -> str:
    """Keyboards differ in how they send an accent."""
    return unicodedata.normalize("NFKC", secret)
