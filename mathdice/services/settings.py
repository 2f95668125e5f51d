"""What the installation remembers about itself."""

from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.settings import Setting


def recall(name: str) -> str:
    setting = db.session.get(Setting, name)
    return setting.value if setting else ""


def remember(**values: str) -> None:
    with writing():
        for name, value in values.items():
            db.session.merge(Setting(name=name, value=value))
