"""A game and an action go in; the next game and a verdict come out."""

from dataclasses import dataclass, replace

from mathdice.rules.actions import Action, End, Join, Leave, Pass, Roll, Say, Skip
from mathdice.rules.game import Answer, Game, Look, Phase, Throw
from mathdice.rules.looks import end_look, give_up, move_on, next_turn, with_look
from mathdice.rules.options import MAX_SEATS
from mathdice.rules.reading import read_sum
from mathdice.rules.verdicts import WRONG_TRIES, Verdict, judge
from mathdice.rules.ways import Dice, Way

TRIES = 3


@dataclass(frozen=True, slots=True)
class Move:
    game: Game
    verdict: Verdict
    answer: Answer | None = None  # set when the action settled a needed number


def apply(game: Game, action: Action) -> Move:
    if game.phase is Phase.OVER:
        return Move(game, Verdict.REFUSED)
    match action:
        case Roll(seat, dice) if _may_roll(game, seat, dice):
            throw = Throw(seat, dice, looks=(Look(seat, dice),))
            return Move(replace(game, phase=Phase.SPOT, throw=throw), Verdict.ROLLED)
        case Say(seat, text) if look := game.look(seat):
            return _say(game, look, text)
        case Pass(seat) if look := game.look(seat):
            answer = _answer(game, look, Way())
            verdict = Verdict.MISSED if answer.missed else Verdict.RIGHT_PASS
            return Move(give_up(game, answer), verdict, answer)
        case Skip(seat) if seat in game.waiting_for:
            return Move(_skip(game, seat), Verdict.SKIPPED)
        case Leave(seat) if seat in game.playing:
            return Move(_leave(game, seat), Verdict.LEFT)
        case Join(seat) if seat in game.away:
            return Move(replace(game, away=game.away - {seat}), Verdict.JOINED)
        case Join(seat) if seat == len(game.steps) < MAX_SEATS:
            return Move(replace(game, steps=(*game.steps, 0)), Verdict.JOINED)
        case End():
            return Move(_end(game), Verdict.ENDED)
    return Move(game, Verdict.REFUSED)


def _may_roll(game: Game, seat: int, dice: Dice) -> bool:
    stage = game.options.stage_of(game.turn)
    possible = len(dice) == stage.dice and stage.could_show(dice)
    return game.phase is Phase.ROLL and seat == game.turn and possible


def _say(game: Game, look: Look, text: str) -> Move:
    stage = game.options.stage_of(look.seat)
    said = read_sum(text, stage.operations)
    if said is None:
        return Move(game, Verdict.UNREADABLE)
    verdict = judge(said, game.throw.dice, look.unspent, game.needs(look.seat), stage.lone_die)
    if verdict is Verdict.CORRECT:
        answer = _answer(game, look, said.way)
        return Move(move_on(game, answer), verdict, answer)
    if verdict not in WRONG_TRIES:
        return Move(game, verdict)
    look = replace(look, wrong_tries=(*look.wrong_tries, text))
    if len(look.wrong_tries) < TRIES:
        return Move(with_look(game, look), verdict)
    answer = _answer(game, look, Way())
    return Move(give_up(game, answer), verdict, answer)


def _answer(game: Game, look: Look, found: Way) -> Answer:
    claim, stage = game.phase is Phase.CLAIM, game.options.stage_of(look.seat)
    return Answer(look.seat, game.needs(look.seat), look.unspent, claim, look.wrong_tries, found, stage)


def _skip(game: Game, seat: int) -> Game:
    if game.phase is Phase.CLAIM:
        return end_look(game, seat)
    # A skipped roller loses the turn, even one who had earned another throw.
    return next_turn(replace(game, throw=replace(game.throw, looks=())))


def _leave(game: Game, seat: int) -> Game:
    game = replace(game, away=game.away | {seat})
    if not game.playing:
        return _end(game)
    return _skip(game, seat) if seat in game.waiting_for else game


def _end(game: Game) -> Game:
    return replace(game, phase=Phase.OVER, throw=replace(game.throw, looks=()))
