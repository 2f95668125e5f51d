"""A seat's route up the ladder's mountain: the fact on each square, its legs, and the questions at the top.

The engine plays one stage for each seat. Where a route goes on to another strand, a new leg begins: a game
with the same steps and turn, in which that seat has another stage.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from statistics import fmean

from mathdice.learning.climber import Climber
from mathdice.learning.ladder import STAGES, stage_of, strand_of
from mathdice.learning.placing import LEG, placing_leg
from mathdice.learning.questions import Question, questions_on
from mathdice.learning.throws import NO_MOVE, throw_for
from mathdice.learning.tracks import pick_track
from mathdice.rules.game import Answer, Game, Phase
from mathdice.rules.options import HIGHEST_TOP, Options, Overlooked, Stage
from mathdice.rules.ways import Dice, Way

# The table's own faces fit no throw, so a latecomer can claim nothing before their first leg.
RACE = Options(one_step=True, way_back=False, faces=(0, 0))
CLIMB = replace(RACE, missed=Overlooked.OFF)

SHOWN_AFTER = 2  # misses running, after which the next way is shown
_STUCK = 3  # misses running on one square, after which the rest of the track is eased
_MOST_IDLE = 2
_PLACING_PACE = 0.8
_LEAD_COSTS, _MOST_NO_MOVE = 0.25, 0.8


@dataclass(frozen=True, slots=True)
class Route:
    facts: tuple[Way, ...] = ()  # while placing, only as far as the end of this leg
    placing: bool = False
    pace: float = _PLACING_PACE  # the share of its chances that should end in a move
    missed: tuple[Way, ...] = ()
    running: int = 0  # chances in a row that were not found at the first try
    idle: int = 0  # throws in a row with no move
    questions: tuple[Question, ...] = ()
    new: tuple[Way, ...] = ()  # one fact of each strand on it that the child has never been asked

    @property
    def question(self) -> Question | None:
        """The one being asked."""
        return next((question for question in self.questions if question.typed is None), None)

    @property
    def answers(self) -> tuple[Question, ...]:
        return tuple(question for question in self.questions if question.typed is not None)

    def answered(self, typed: str) -> "Route":
        asked = self.question
        return replace(
            self, questions=tuple(q._replace(typed=typed) if q is asked else q for q in self.questions)
        )

    def stage_at(self, step: int) -> Stage:
        squares = [fact.total for fact in self.facts]
        squares += squares[-1:] * (HIGHEST_TOP - len(squares))
        return replace(strand_of(self.facts[step]).rules, squares=tuple(squares))


Routes = Mapping[int, Route]  # by seat
Climbers = Callable[[int], Climber]  # asked only when there is something to plan


def noting(routes: Routes, answer: Answer, *, hinted: bool) -> Routes:
    if answer.claim:
        return routes
    if not answer.ways:
        return {**routes, answer.seat: replace(routes[answer.seat], idle=routes[answer.seat].idle + 1)}
    route, strand = routes[answer.seat], strand_of(answer.ways[0])
    route = replace(route, idle=0, new=tuple(fact for fact in route.new if strand_of(fact) is not strand))
    if answer.found and not (answer.wrong_tries or hinted):
        return {**routes, answer.seat: replace(route, running=0)}
    missed = tuple(dict.fromkeys((*route.missed, answer.ways[0])))
    return {**routes, answer.seat: replace(route, missed=missed, running=route.running + 1)}


def go_on(rng: Random, game: Game, routes: Routes, climbers: Climbers) -> tuple[Game, Routes]:
    """Between throws, plan what is not planned yet, and give each seat the stage of its next square."""
    if game.phase is not Phase.ROLL:
        return game, routes
    routes = {
        seat: _planned(rng, routes.get(seat, Route()), step, partial(climbers, seat))
        for seat, step in enumerate(game.steps)
    }
    stages = tuple(routes[seat].stage_at(step) for seat, step in enumerate(game.steps))
    return replace(game, options=replace(game.options, seats=stages)), routes


def at_the_top(rng: Random, route: Route, climber: Climber) -> Route:
    """Of the stage that the climb was for; in a placing climb, the highest that the child seems to know."""
    stages = [stage_of(fact) for fact in route.facts]
    stage = max(stages)
    if route.placing:
        stage = max((one for one in stages if one < climber.learner.stage), default=min(stages))
    focus = climber.steering.focus
    facts = [fact for fact in route.facts if (fact in focus.facts if focus else stage_of(fact) == stage)]
    questions = questions_on(rng, facts or list(route.facts), route.missed, route.facts[-1])
    return replace(route, questions=questions)


def next_throw(rng: Random, game: Game, routes: Routes, *, racing: bool, stuck: bool = False) -> Dice:
    seat = game.turn
    sure = stuck or (not racing and routes[seat].idle >= _MOST_IDLE)
    no_move = 0 if sure else _to_keep_it_even(game, routes) if racing else NO_MOVE
    return throw_for(rng, routes[seat].facts[game.steps[seat]], game.options.stage_of(seat), no_move)


def _to_keep_it_even(game: Game, routes: Routes) -> float:
    """Those who should find more get more throws with no move, and so does whoever is ahead."""
    others = [seat for seat in game.playing if seat != game.turn] or [game.turn]
    slowest = min(routes[seat].pace for seat in game.playing)
    lead = game.steps[game.turn] - fmean(game.steps[seat] for seat in others)
    no_move = 1 - (1 - NO_MOVE) * slowest / routes[game.turn].pace + _LEAD_COSTS * lead
    return min(max(no_move, NO_MOVE / 3), _MOST_NO_MOVE)


def _planned(rng: Random, route: Route, step: int, climber_of: Callable[[], Climber]) -> Route:
    if step < len(route.facts) and route.running < (1 if route.placing else _STUCK):
        return route
    climber, left = climber_of(), HIGHEST_TOP - step
    placing = route.placing if route.facts else climber.placing
    if placing:
        ahead = placing_leg(rng, climber, left if left <= LEG + 1 else LEG)
    else:
        ahead = pick_track(rng, _eased(climber, route.facts[step]) if route.facts else climber, left)
    grip = fmean(climber.learner.grip(fact, climber.day) for fact in ahead)
    pace = climber.pace or (_PLACING_PACE if placing else (1 + grip) / 2)
    new = {
        strand_of(fact): fact
        for fact in ahead
        if not any(map(climber.learner.has_met, strand_of(fact).families))
    }
    behind = route.facts[:step] or (ahead[0],) * step
    return replace(
        route, facts=(*behind, *ahead), placing=placing, pace=pace, running=0, new=tuple(new.values())
    )


def _eased(climber: Climber, stuck_on: Way) -> Climber:
    """For the rest of this climb. What an adult has pinned or focused on stays."""
    cap = max(stage_of(stuck_on) - 1, STAGES[0])
    return replace(climber, steering=replace(climber.steering, cap=min(cap, climber.highest)))
