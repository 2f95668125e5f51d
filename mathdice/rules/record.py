"""The game record: a game's start and its actions, as JSON."""

import json
from collections.abc import Iterable

from mathdice.rules.actions import Action, End, Join, Leave, Pass, Roll, Say, Skip
from mathdice.rules.engine import apply
from mathdice.rules.game import Game
from mathdice.rules.options import MAX_SEATS
from mathdice.rules.record_options import Json as Json
from mathdice.rules.record_options import RecordError as RecordError
from mathdice.rules.record_options import check_playable, check_whole, quote
from mathdice.rules.record_options import read_options as read_options
from mathdice.rules.record_options import write_options as write_options
from mathdice.rules.ways import write_way

_FLAGS: dict[str, type[Pass | Skip | Leave | Join]] = {
    "pass": Pass,
    "skip": Skip,
    "leave": Leave,
    "join": Join,
}


def read_record(line: str) -> tuple[Game, list[Action]]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise RecordError(f"not JSON: {error.msg} (column {error.colno})") from None
    except (ValueError, RecursionError):
        raise RecordError("not JSON that can be read: a number is too long or nesting too deep") from None
    if not isinstance(record, dict):
        raise RecordError("a game record is a JSON object")
    game = read_start(record)
    actions = record.get("actions", [])
    if not isinstance(actions, list):
        raise RecordError("actions must be a list")
    return game, [read_action(action, place) for place, action in enumerate(actions, 1)]


def read_start(record: Json) -> Game:
    options = read_options(record.get("rules", {}))
    steps, turn = record.get("steps"), record.get("turn", 0)
    if not isinstance(steps, list) or not 1 <= len(steps) <= MAX_SEATS:
        raise RecordError(f"steps must list 1 to {MAX_SEATS} seats")
    for step in steps:
        check_whole("each step in steps", step, 0, options.finish - 1)
    check_whole("turn", turn, 0, len(steps) - 1)
    for seat in range(len(steps)):
        check_playable(seat, options.stage_of(seat))
    return Game(options, tuple(steps), turn)


def read_action(action: object, place: int = 1) -> Action:
    if isinstance(action, dict):
        if len(action) == 1 and action.get("end") is True:
            return End()
        if len(action) == 2 and type(seat := action.get("seat")) is int:
            dice, text = action.get("roll"), action.get("say")
            if isinstance(dice, list) and all(type(die) is int for die in dice):
                return Roll(seat, tuple(dice))
            if isinstance(text, str):
                return Say(seat, text)
            for name, kind in _FLAGS.items():
                if action.get(name) is True:
                    return kind(seat)
    raise RecordError(
        f"action {place} is malformed: {quote(action)} needs a whole-number seat and one of "
        "roll (a list of whole numbers), say (text), or pass, skip, leave or join (true)"
    )


def write_start(game: Game) -> Json:
    return {"rules": write_options(game.options), "steps": list(game.steps), "turn": game.turn}


def write_action(action: Action) -> Json:
    match action:
        case End():
            return {"end": True}
        case Roll(seat, dice):
            return {"seat": seat, "roll": list(dice)}
        case Say(seat, text):
            return {"seat": seat, "say": text}
    name = next(name for name, kind in _FLAGS.items() if isinstance(action, kind))
    return {"seat": action.seat, name: True}


def replay(game: Game, actions: Iterable[Action]) -> Json:
    """Play the actions, and describe the result as `mathdice replay` prints it."""
    verdicts, missed = [], []
    for action in actions:
        move = apply(game, action)
        game = move.game
        verdicts.append(move.verdict)
        if (miss := move.answer) and miss.missed:
            missed.append({"seat": miss.seat, "number": miss.number, "ways": list(map(write_way, miss.ways))})
    return {
        "steps": list(game.steps),
        "phase": game.phase,
        "waiting_for": list(game.waiting_for),
        "winners": list(game.winners),
        "verdicts": verdicts,
        "missed": missed,
    }
