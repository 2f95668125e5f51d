"""Pointing the application at its database."""

from pathlib import Path

from flask import Flask
from sqlalchemy import URL

from mathdice.storage.database import db, tune_sqlite

DATABASE_FILE = "mathdice.sqlite3"


def connect(app: Flask, folder: Path) -> None:
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=str(folder / DATABASE_FILE))
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {
        "hide_parameters": True,  # errors reach the log, which must not hold names or tokens
        "pool_size": 8,
        "max_overflow": 32,
        "pool_use_lifo": True,  # a connection loses its cached pages whenever another one writes
    }
    db.init_app(app)
    with app.app_context():
        tune_sqlite(db.engine)
