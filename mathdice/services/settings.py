"""What the installation remembers about itself."""

from mathdice.config import DEFAULT_PORT
from mathdice.services.transaction import writing
from mathdice.storage.database import db
from mathdice.storage.settings import Setting


def last_port() -> int:
    return int(_recall("port") or DEFAULT_PORT)


def remember_port(port: int) -> None:
    _remember("port", str(port))


def _recall(name: str) -> str:
    setting = db.session.get(Setting, name)
    return setting.value if setting else ""


def _remember(name: str, value: str) -> None:
    with writing():
        db.session.merge(Setting(name=name, value=value))
