"""What a simulated child can tell from the reply to a move."""

_LATE = "The game has moved on"


def accepted(location: str | None, html: str, *, same_again: bool) -> bool:
    """The script's view does not show that a sum was the same wrong one again, so the child must remember."""
    if location:
        return "?" not in location  # a plain form that was turned down comes back with a note
    return not same_again and _LATE not in html
