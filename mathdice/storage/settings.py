"""What the installation remembers about itself."""

from sqlalchemy.orm import Mapped, mapped_column

from mathdice.storage.columns import Base


class Setting(Base):
    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
