"""Random play under every option set."""

import json
import random
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mathdice.rules.actions import End, Join, Leave, Pass, Roll, Say, Skip
from mathdice.rules.engine import apply
from mathdice.rules.game import Game, Phase
from mathdice.rules.options import Options, Overlooked
from mathdice.rules.record import read_record, write_action, write_start
from mathdice.rules.verdicts import Verdict
from mathdice.rules.ways import holds, ways, write_way

OPTION_SETS = [Options(*values) for values in product((2, 3), *[(True, False)] * 4, Overlooked)]


def sensible_action(game, rng, skill=0.7):
    seat = rng.choice(game.waiting_for)
    if game.phase is Phase.ROLL:
        return Roll(seat, tuple(rng.choices(range(1, 7), k=game.options.dice)))
    found = ways(game.look(seat).unspent, game.needs(seat))
    return Say(seat, write_way(rng.choice(found))) if found and rng.random() < skill else Pass(seat)


def any_action(game, rng):
    if game.phase is not Phase.OVER and rng.random() < 0.7:
        return sensible_action(game, rng)
    seat = rng.randrange(-1, len(game.steps) + 1)
    dice = tuple(rng.choices(range(8), k=rng.randint(1, 4)))
    said = Say(seat, write_way(dice))
    rare = End() if rng.random() < 0.05 else Leave(seat)
    return rng.choice([Roll(seat, dice), said, said, Pass(seat), Skip(seat), Join(seat), rare])


@st.composite
def games(draw):
    steps = draw(st.lists(st.integers(0, 22), min_size=1, max_size=8))
    return Game(draw(st.sampled_from(OPTION_SETS)), tuple(steps), draw(st.integers(0, len(steps) - 1)))


@pytest.mark.parametrize("place", range(len(OPTION_SETS)))
def test_every_option_set_plays_to_a_win(place):
    rng = random.Random(place)
    game = Game(OPTION_SETS[place], (0,) * (place % 8 + 1))
    while game.phase is not Phase.OVER:
        move = apply(game, sensible_action(game, rng))
        assert move.verdict is not Verdict.REFUSED
        game = move.game
    assert game.winners
    assert all(game.steps[seat] == 23 for seat in game.winners)


@settings(max_examples=300)
@given(games(), st.integers())
def test_invariants(game, seed):
    rng = random.Random(seed)
    for _ in range(80):
        action = any_action(game, rng)
        move = apply(game, action)
        before, game = game, move.game
        gains = [new - old for old, new in zip(before.steps, game.steps, strict=False)]

        if move.verdict in (Verdict.REFUSED, Verdict.UNREADABLE, Verdict.SHOW_SUM, Verdict.NOT_NEEDED):
            assert game == before
        if move.verdict is Verdict.CORRECT:
            assert gains == [seat == action.seat for seat in range(len(gains))]
            assert sum(move.answer.found) == before.needs(action.seat)
            assert holds(before.look(action.seat).unspent, move.answer.found)
        elif any(gains):
            assert game.options.missed is Overlooked.AWARD
            assert move.answer.missed
            assert gains[action.seat] == 0
        assert min(gains) >= 0
        assert max(game.steps) <= 23
        assert bool(game.waiting_for) == (game.phase is not Phase.OVER)
        assert list(game.waiting_for) == sorted(set(game.waiting_for) - game.away)
        if game.phase is Phase.CLAIM:
            assert game.turn not in game.waiting_for
            for look in game.throw.looks:
                assert game.needs(look.seat) in game.throw.overlooked
                assert ways(look.unspent, game.needs(look.seat))


@given(games(), st.integers())
def test_a_written_record_reads_back_the_same(start, seed):
    rng, game, actions = random.Random(seed), start, []
    for _ in range(30):
        actions.append(any_action(game, rng))
        game = apply(game, actions[-1]).game
    line = json.dumps({**write_start(start), "actions": list(map(write_action, actions))})
    assert read_record(line) == (start, actions)
