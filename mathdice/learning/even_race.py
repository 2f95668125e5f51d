"""Even race: practice dice that hold a move less often for those who spot more.

The dice follow the records and never who is ahead, so a lead that is earned is kept.
"""

from collections.abc import Sequence
from math import sqrt
from random import Random

from mathdice.learning.levels import SeatRecord, Spotting, spotting
from mathdice.learning.practice import HOLDS_A_MOVE, throw_with_a_move
from mathdice.learning.throws import spoil
from mathdice.rules.game import Game
from mathdice.rules.options import Options, Overlooked
from mathdice.rules.ways import Dice, Way, longest_run

# However little the others spot, a seat gets a move this often, so that every game ends.
_FEWEST_MOVES = 0.15
# A miss is worth about this many squares to another seat, divided by the square root of the track's
# length, since even counters drift apart as a random walk does. Fitted in simulation.
_WORTH_OF_A_MISS = 1.75


def even_race_throw(rng: Random, game: Game, records: Sequence[SeatRecord]) -> Dice:
    """The dice for the seat whose turn it is, given one record for each seat."""
    if len(records) != len(game.steps):
        raise ValueError(f"{len(game.steps)} seats need as many records, not {len(records)}")
    throw = throw_with_a_move(rng, game, records[game.turn].history)
    skills = {seat: spotting(records[seat]) for seat in game.playing}
    run = longest_run(game.options, game.steps[game.turn], throw)
    holds = rng.random() < _share_with_a_move(game.options, game.turn, run, skills)
    return throw if holds else spoil(rng, throw, game.needs(game.turn))


def _share_with_a_move(
    options: Options, roller: int, run: tuple[Way, ...], skills: dict[int, Spotting]
) -> float:
    """How often to keep a throw like this, for the roller to go as fast as the slowest seat would."""
    moves = {seat: skill[len(run[0]) - 1] for seat, skill in skills.items()}
    squares = {seat: _expected_squares(run, skill) for seat, skill in skills.items()}
    again = {seat: moves[seat] if options.roll_again else 0 for seat in skills}

    # With a share h of throws holding a move, a turn gains h * squares / (1 - h * again).
    fastest = {seat: HOLDS_A_MOVE * squares[seat] / (1 - HOLDS_A_MOVE * again[seat]) for seat in skills}
    misses = {seat: min(fastest.values()) / squares[seat] * (1 - moves[seat]) for seat in skills}
    claims = {seat: _expected_claims(options, seat, moves[seat], misses) for seat in skills}
    pace = max(min(fastest[seat] + claims[seat] for seat in skills) - claims[roller], 0)
    return max(pace / (squares[roller] + pace * again[roller]), _FEWEST_MOVES)


def _expected_squares(run: tuple[Way, ...], skill: Spotting) -> float:
    squares, gets_this_far = 0.0, 1.0
    for way in run:
        gets_this_far *= skill[len(way) - 1]
        squares += gets_this_far
    return squares


def _expected_claims(options: Options, seat: int, moves: float, misses: dict[int, float]) -> float:
    """Squares a round from the others' misses. The claims really made are never held against a seat."""
    if options.missed is Overlooked.OFF:
        return 0
    offered = sum(rate for other, rate in misses.items() if other != seat and other not in options.protected)
    taken = moves if options.missed is Overlooked.CLAIM else 1
    return offered * taken * _WORTH_OF_A_MISS / sqrt(options.finish)
