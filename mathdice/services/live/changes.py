"""What a changed row means for open pages. Every flush is read this way, so no writer has to say."""

from collections.abc import Collection, Iterator

from sqlalchemy.orm import Session
from sqlalchemy.orm.attributes import get_history

from mathdice.services.live.broadcast import Change, DeviceChanged, RosterChanged
from mathdice.storage.games import Seat, StoredGame
from mathdice.storage.lessons import Attendance, Lesson, Sitting
from mathdice.storage.people import Child, SchoolClass, Teaching
from mathdice.storage.sign_ins import Pairing, SignIn

WATCHED = (SchoolClass, Child, Teaching, Lesson, StoredGame, Seat, Sitting, SignIn, Attendance, Pairing)


def changes_in(session: Session, new_games: Collection[int], *, is_move: bool) -> Iterator[Change]:
    for row in (*session.new, *session.deleted, *filter(session.is_modified, session.dirty)):
        match row:
            case SchoolClass():
                yield RosterChanged(row.id)
            case StoredGame(id=game_id) | Seat(game_id=game_id) if game_id in new_games:
                pass
            case Child() if is_move:  # a summit: its own table is told, and 29 others need not be
                pass
            case Child() | Teaching() | Lesson() | StoredGame() | Pairing():
                yield from map(RosterChanged, get_history(row, "class_id").sum())  # old and new
            case Seat() if game := session.get(StoredGame, row.game_id):
                yield RosterChanged(game.class_id)
            case Sitting() if row not in session.new:
                children = (session.get(Child, id_) for id_ in (row.name_id, row.child_id) if id_)
                yield from (RosterChanged(child.class_id) for child in children if child)
            case SignIn():
                yield DeviceChanged(row.class_id, row.id)
            case Attendance() if device := session.get(SignIn, row.sign_in_id):
                yield DeviceChanged(device.class_id, device.id)
