"""Pointing the application at its database."""

from pathlib import Path

from flask import Flask
from sqlalchemy import URL

from mathdice.storage.database import db, tune_sqlite

DATABASE_FILE = "mathdice.sqlite3"


def connect(app: Flask, folder: Path) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=str(folder / DATABASE_FILE))
    # Errors reach the log, which must not hold names or tokens.
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True, "pool_size": 8, "max_overflow": 32}
    db.init_app(app)
    with app.app_context():
        tune_sqlite(db.engine)
