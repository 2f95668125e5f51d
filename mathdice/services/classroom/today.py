"""A class's day at its stations: who has played, who is playing and who is stuck."""

from typing import NamedTuple

from sqlalchemy import select

from mathdice.services.classroom.monitor import LessonTally, tallies_today
from mathdice.services.live.presence import presence
from mathdice.services.people.camps import Today, todays_climbs
from mathdice.services.people.classes import children_of
from mathdice.storage.database import db
from mathdice.storage.lessons import Attendance
from mathdice.storage.people import Child


class ChildToday(NamedTuple):
    child: Child
    today: Today
    played: bool
    playing_on: int | None  # the sign-in of a device that is in use
    stuck: bool


def class_today(class_id: int) -> list[ChildToday]:
    climbs, tallies = todays_climbs(class_id), tallies_today(class_id)
    signed_in = select(Attendance.child_id, Attendance.sign_in_id).join(Child).filter_by(class_id=class_id)
    devices = {child: device for child, device in db.session.execute(signed_in) if presence().online(device)}
    return [
        ChildToday(
            child,
            Today(climbs.get(child.id, 0), child.daily_goal),
            child.id in tallies or bool(climbs.get(child.id)),  # only being seated is not playing
            devices.get(child.id),
            tallies.get(child.id, LessonTally()).keeps_missing,
        )
        for child in children_of(class_id)
    ]
