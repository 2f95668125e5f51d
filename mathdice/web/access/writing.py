"""How a view writes: it takes the lock first, so what it checks is still true when it commits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from flask import request, session

from mathdice.services.transaction import Transaction, transaction
from mathdice.web.access.audience import admit
from mathdice.web.access.visitor import forget_visitor

Arguments = ParamSpec("Arguments")
Reply = TypeVar("Reply")


def writes(view: Callable[Concatenate[Transaction, Arguments], Reply]) -> Callable[Arguments, Reply]:
    """Run the whole view in one transaction, which it is given first."""

    @wraps(view)
    def locked(*given: Arguments.args, **named: Arguments.kwargs) -> Reply:
        with writing() as tx:
            return view(tx, *given, **named)

    return locked


@contextmanager
def writing(*, move_in: int | None = None) -> Iterator[Transaction]:
    """For a view with slow work, such as hashing or drawing, that must not hold the lock."""
    cookie = {name: copy(session[name]) for name in ("token", "_flashes") if name in session}
    try:
        with transaction(move_in=move_in, from_page=request.headers.get("X-Page", "")) as tx:
            forget_visitor()
            admit()
            yield tx
    except Exception:  # no "Saved." and no new sign-in for what was rolled back
        for name in ("token", "_flashes"):
            if name in cookie:
                session[name] = cookie[name]
            else:
                session.pop(name, None)
        raise
