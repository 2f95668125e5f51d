"""Whether this process can do its job."""

from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from mathdice.storage.database import db
from mathdice.storage.settings import Setting


def database_answers() -> bool:
    try:
        db.session.execute(select(Setting.name).limit(1))
    except SQLAlchemyError:
        return False
    return True
