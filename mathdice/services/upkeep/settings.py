"""What the installation remembers about itself."""

from mathdice.services.transaction import Transaction, transaction
from mathdice.storage.database import db
from mathdice.storage.settings import Setting

SECRET_KEY = "secret key"


def recall(name: str) -> str:
    setting = db.session.get(Setting, name)
    return setting.value if setting else ""


def remember(tx: Transaction, **values: str) -> None:
    for name, value in values.items():
        tx.session.merge(Setting(name=name, value=value))


def shared_secret_key(offered: str) -> str:
    """The key that the first process offered, so that all sign alike on whatever machine they run."""
    if not recall(SECRET_KEY):
        with transaction() as tx:
            if not recall(SECRET_KEY):
                tx.session.add(Setting(name=SECRET_KEY, value=offered))
    return recall(SECRET_KEY)
