"""What a hint gave away, and to whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum

from mathdice.rules.game import Answer
from mathdice.rules.record import Json


class Hint(IntEnum):
    WHETHER = 1
    WHICH_DICE = 2
    SUM = 3
    PANEL = 4  # the adult's panel, with every way


@dataclass(frozen=True, slots=True)
class Reveal:
    seat: int
    step: int | None
    hint: Hint
    numbers: tuple[int, ...]
    seen_by: tuple[int, ...]


def was_hinted(answer: Answer, reveals: Iterable[Reveal]) -> bool:
    return any(answer.seat in shown.seen_by and answer.number in shown.numbers for shown in reveals)


def write_reveal(reveal: Reveal) -> Json:
    return {"seat": reveal.seat, "hint": reveal.hint, "numbers": reveal.numbers, "seen_by": reveal.seen_by}


def read_reveal(record: Json, step: int | None) -> Reveal:
    return Reveal(
        record["seat"], step, Hint(record["hint"]), tuple(record["numbers"]), tuple(record["seen_by"])
    )
