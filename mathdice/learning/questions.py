"""The questions at the top of a climb, which ask its facts the other way round."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from mathdice.learning.ladder import strand_of
from mathdice.rules.operations import Operation
from mathdice.rules.ways import Way

QUESTIONS = 3


class Question(NamedTuple):
    """7 × 8 = ?; with a `gap`, 7 + ? = 10; and of a lone die, how many?"""

    asked: Way  # its terms in the order shown
    gap: bool = False
    typed: str | None = None  # the number that was answered; empty for "Not sure"

    @property
    def answer(self) -> int:
        return self.asked[-1] if self.gap else self.asked.total

    @property
    def right(self) -> bool:
        return self.typed == str(self.answer)


def questions_on(rng: Random, facts: Sequence[Way], missed: Sequence[Way], last: Way) -> tuple[Question, ...]:
    """One that was missed on the way up, if any was, and then others from the climb or their stage."""
    again = [fact for fact in missed if fact in facts][-1:]
    others = [fact for fact in facts if fact not in missed]
    related = [fact for one in facts for fact in strand_of(one).facts]
    order = dict.fromkeys(
        [*again, *rng.sample(others, len(others)), *facts, *rng.sample(related, len(related))]
    )
    chosen = rng.sample(list(order)[:QUESTIONS], QUESTIONS)
    chosen.sort(key=lambda fact: fact == last)  # the last square's answer is still on the screen
    return tuple(_question(rng, fact) for fact in chosen)


def _question(rng: Random, fact: Way) -> Question:
    asked = Way(rng.sample(fact, len(fact)), fact.operation) if fact.operation.any_order else fact
    pair = fact.operation is Operation.ADD and len(fact) == 2
    # Every pair to ten has the same total, so that cannot be the question.
    return Question(asked, gap=pair and (fact.total == 10 or (fact.total > 5 and rng.random() < 1 / 3)))
