"""The codes that children type: a short one for a lesson, and a longer one on each card."""

import hashlib
import hmac
import secrets
import unicodedata

from flask import current_app

# No character looks like another, and with no vowels a code spells no word.
ALPHABET = "CDFHJKMNPRTWXY3479"
LESSON_LENGTH, CARD_LENGTH = 6, 8


def new_code(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def read_code(text: str) -> str:
    """Whatever its case, spacing, dashes or script of digits."""
    plain = unicodedata.normalize("NFKC", text[:100]).upper()
    return "".join(str(unicodedata.decimal(char, char)) for char in plain if char.isalnum())


def write_code(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]} {code[half:]}"


def seal(code: str) -> str:
    """A QR code carries this too. It cannot be guessed, so scanning never has to be throttled."""
    key = f"code {current_app.secret_key!r}".encode()
    return hmac.new(key, code.encode(), hashlib.sha256).hexdigest()[:16]
