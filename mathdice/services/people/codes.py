"""What children sign in with: a lesson's short code, a card's longer one, or two pictures."""

import hashlib
import hmac
import secrets
import unicodedata

from flask import current_app

# No character looks like another, and with no vowels a code spells no word.
ALPHABET = "CDFHJKMNPRTWXY3479"
LESSON_LENGTH, CARD_LENGTH = 6, 8
# A password is two of these, in any order. Children's records hold the keys, so none may change.
PICTURES = {
    "sun": "☀️",
    "moon": "🌙",
    "apple": "🍎",
    "ball": "⚽",
    "car": "🚗",
    "tree": "🌳",
    "house": "🏠",
    "boat": "⛵",
    "balloon": "🎈",
}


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


def new_picture_password() -> str:
    return " ".join(secrets.SystemRandom().sample(list(PICTURES), 2))
