"""The unfinished games that a class can carry on with."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import bindparam, func, select

from mathdice.rules.verdicts import Verdict
from mathdice.services.play.goals import Progress, progress
from mathdice.storage.database import db
from mathdice.storage.games import Seat, StoredAction, StoredGame
from mathdice.storage.lessons import Attendance, Lesson, Sitting, still_open

# A game that was thrown in only under a name picked by mistake is nobody's.
_REALLY_PLAYED = (
    select(StoredAction.version)
    .outerjoin(Sitting, Sitting.id == StoredAction.sitting_id)
    .where(StoredAction.game_id == StoredGame.id, StoredAction.verdict == Verdict.ROLLED)
    .where(Sitting.id.is_(None) | (~Sitting.disowned & (Sitting.child_id == Sitting.name_id)))
    .exists()
)
_WITH_SEATS = select(StoredGame.id).where(
    StoredGame.lesson_id == bindparam("id"),
    ~StoredGame.over,
    select(Seat.number).filter_by(game_id=StoredGame.id, kept=True).exists(),
    _REALLY_PLAYED | StoredGame.focus.is_not(None),
)


@dataclass(frozen=True, slots=True)
class Kept:
    races: list[int]  # with the practice games that are waiting for a lesson
    climbs: list[int]
    goal_id: int | None  # of a goal that has been begun and not reached
    progress: Progress | None


def kept_games(class_id: int) -> Kept:
    """Each child's latest of each kind, however many lessons have come between. Every one has a child."""
    races, climbs = _latest(class_id, climbing=False), _latest(class_id, climbing=True)
    in_lessons = select(StoredGame.goal_id).filter_by(class_id=class_id).where(StoredGame.lesson_id > 0)
    latest = in_lessons.order_by(StoredGame.lesson_id.desc(), StoredGame.id.desc()).limit(1)
    so_far = progress(goal_id := db.session.scalar(latest.where(StoredGame.goal_id > 0)))
    if not (so_far and so_far.squares and not so_far.reached):
        goal_id = so_far = None
    return Kept(races, climbs, goal_id, so_far)


def waiting_games(lesson: Lesson, seated: set[int]) -> list[int]:
    """The lesson's games that none of their children has come to yet."""
    return [
        id_ for id_ in db.session.connection().scalars(_WITH_SEATS, {"id": lesson.id}) if id_ not in seated
    ]


def _latest(class_id: int, *, climbing: bool) -> list[int]:
    practice = StoredGame.focus.is_not(None)
    played = StoredGame.lesson_id.is_not(None) & (StoredGame.over | _REALLY_PLAYED)
    latest = (
        select(Seat.child_id, func.max(StoredGame.id).label("game_id"))
        .join(StoredGame)
        .where(StoredGame.class_id == class_id, Seat.kept, Seat.child_id.is_not(None))
        .where(StoredGame.goal_id.is_not(None) if climbing else StoredGame.goal_id.is_(None))
        .where(played | (practice & StoredGame.lesson_id.is_(None)))
        .group_by(Seat.child_id, practice)
        .subquery()
    )
    unfinished = select(latest).join(StoredGame, StoredGame.id == latest.c.game_id).where(~StoredGame.over)
    in_play = select(Attendance.game_id).join(Lesson).where(still_open(), Attendance.game_id.is_not(None))
    games = defaultdict(list)
    for child_id, game_id in db.session.execute(unfinished.where(StoredGame.id.not_in(in_play))):
        games[child_id].append(game_id)
    return sorted(set(map(max, games.values())), reverse=True)
