"""What the installation remembers about itself."""

from sqlalchemy import select

from mathdice.services.transaction import Transaction
from mathdice.storage.database import db
from mathdice.storage.settings import Setting


def recall(name: str) -> str:
    setting = db.session.get(Setting, name)
    return setting.value if setting else ""


def remember(tx: Transaction, **values: str) -> None:
    for name, value in values.items():
        tx.session.merge(Setting(name=name, value=value))


def all_settings() -> dict[str, str]:
    return {setting.name: setting.value for setting in db.session.scalars(select(Setting))}
