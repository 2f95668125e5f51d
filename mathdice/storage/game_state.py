"""A game in mid-play as JSON, so that a move need not replay it."""

from dataclasses import fields

from mathdice.rules.game import Answer, Award, Game, Look, Phase, Throw
from mathdice.rules.record import Json, read_options, write_start


def write_state(game: Game) -> Json:
    throw = game.throw
    lists = {name: list(map(_fields, getattr(throw, name))) for name in ("looks", "answers", "awards")}
    return {
        **write_start(game),
        "phase": game.phase,
        "away": sorted(game.away),
        "throw": _fields(throw) | lists,
    }


def _fields(part: Throw | Look | Answer | Award) -> Json:
    """Not `asdict`, whose deep copies are a good part of a move's time."""
    return {field.name: getattr(part, field.name) for field in fields(part)}


def read_state(state: Json) -> Game:
    throw = state["throw"]
    return Game(
        options=read_options(state["rules"]),
        steps=tuple(state["steps"]),
        turn=state["turn"],
        phase=Phase(state["phase"]),
        away=frozenset(state["away"]),
        throw=Throw(
            roller=throw["roller"],
            dice=tuple(throw["dice"]),
            looks=tuple(Look(**_frozen(look)) for look in throw["looks"]),
            answers=tuple(Answer(**_frozen(answer)) for answer in throw["answers"]),
            overlooked=tuple(throw["overlooked"]),
            awards=tuple(Award(award["seat"], tuple(map(tuple, award["sums"]))) for award in throw["awards"]),
        ),
    )


def _frozen(stored: Json) -> Json:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in stored.items()}
