"""What a chance counts as."""

from enum import StrEnum

from mathdice.rules.game import Answer


class Outcome(StrEnum):
    FOUND = "found"
    FOUND_AFTER_WRONG_TRY = "found_after_wrong_try"
    FOUND_WITH_HINT = "found_with_hint"
    MISSED = "missed"


def outcome(chance: Answer, *, hinted: bool) -> Outcome:
    """Only for an answer that had ways: a right pass is no chance."""
    if not chance.found:
        return Outcome.MISSED
    if hinted:
        return Outcome.FOUND_WITH_HINT
    return Outcome.FOUND_AFTER_WRONG_TRY if chance.wrong_tries else Outcome.FOUND
