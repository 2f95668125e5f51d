"""What is measured about each child; docs/rules.md defines the figures."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, func, select

from mathdice.rules.measures import Outcome
from mathdice.storage.database import db
from mathdice.storage.results import Chance, Result, RightPass


@dataclass(slots=True)
class Figures:
    own: Counter[Outcome] = field(default_factory=Counter)
    claims: Counter[Outcome] = field(default_factory=Counter)
    wrong_tries: int = 0
    right_passes: int = 0  # with no wrong try before them

    @property
    def found(self) -> int:
        return self.own[Outcome.FOUND]

    @property
    def chances(self) -> int:
        return self.own.total()

    @property
    def claimed(self) -> int:
        return self.claims.total() - self.claims[Outcome.MISSED]

    @property
    def right_sums(self) -> int:
        return self.chances - self.own[Outcome.MISSED] + self.claimed


def figures_by_child(child_ids: Collection[int], game_id: int | None = None) -> dict[int, Figures]:
    def scope(result: type[Result]) -> list[ColumnElement[bool]]:
        return [result.child_id.in_(child_ids), *([result.game_id == game_id] if game_id else [])]

    figures = {child_id: Figures() for child_id in child_ids}
    by = (Chance.child_id, Chance.claim, Chance.outcome, Chance.wrong_tries)
    chances = select(*by, func.count()).where(*scope(Chance)).group_by(*by)
    for child_id, claim, outcome, wrong_tries, count in db.session.execute(chances):
        (figures[child_id].claims if claim else figures[child_id].own)[outcome] += count
        figures[child_id].wrong_tries += wrong_tries * count
    by_tries = (RightPass.child_id, RightPass.wrong_tries)
    passes = select(*by_tries, func.count()).where(*scope(RightPass)).group_by(*by_tries)
    for child_id, wrong_tries, count in db.session.execute(passes):
        figures[child_id].wrong_tries += wrong_tries * count
        figures[child_id].right_passes += 0 if wrong_tries else count
    return figures
