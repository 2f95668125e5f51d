"""Each test has its own app, and need not compile the same statements and routes again."""

from werkzeug.routing import Rule

from mathdice.storage.database import db

_statements, _dialects, _builders = {}, {}, {}


def share_compiled_code(app):
    with app.app_context():
        # SQLAlchemy keeps a compiled statement under the dialect object that it was compiled for.
        db.engine.dialect = _dialects.setdefault(db.engine.dialect.name, db.engine.dialect)
        db.engine.update_execution_options(compiled_cache=_statements)


def share_url_builders(patch):
    """Werkzeug compiles two functions for each route, which is much of the cost of building an app."""
    compile_builder = Rule._compile_builder

    def compile_once(rule, append_unknown=True):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in _builders:
            _builders[key] = compile_builder(rule, append_unknown)
        return _builders[key]

    patch.setattr(Rule, "_compile_builder", compile_once)
