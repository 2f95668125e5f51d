from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from mathdice.storage.database import db


def test_models_and_migrations_agree(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []
