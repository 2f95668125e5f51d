"""How a look goes on or ends, who gets what was overlooked, and whose turn is next."""

from dataclasses import replace

from mathdice.rules.game import Answer, Award, Game, Look, Phase
from mathdice.rules.options import Overlooked
from mathdice.rules.ways import longest_run, unspent_after


def move_on(game: Game, answer: Answer) -> Game:
    """Move one square for a right sum."""
    seat = answer.seat
    game = _advance(_note(game, answer), seat, 1)
    unspent = unspent_after(game.options, answer.unspent, answer.found)
    # A roller's look stays open with no move left: seeing that is the child's job.
    goes_on = bool(unspent) and not game.options.for_seat(seat).stops_at(game.steps[seat])
    if goes_on and answer.claim:
        goes_on = game.needs(seat) in game.throw.overlooked and bool(game.ways_for(seat, unspent))
    return with_look(game, Look(seat, unspent)) if goes_on else end_look(game, seat)


def give_up(game: Game, answer: Answer) -> Game:
    """End a look by a pass, or by the last wrong try."""
    game = _note(game, answer)
    if answer.missed and not answer.claim:
        game = _offer_overlooked(game, answer)
    return end_look(game, answer.seat)


def with_look(game: Game, look: Look) -> Game:
    looks = tuple(look if old.seat == look.seat else old for old in game.throw.looks)
    return replace(game, throw=replace(game.throw, looks=looks))


def end_look(game: Game, seat: int) -> Game:
    looks = tuple(look for look in game.throw.looks if look.seat != seat)
    game = replace(game, throw=replace(game.throw, looks=looks))
    if looks:
        return replace(game, phase=Phase.CLAIM)
    if game.options.finish in game.steps:
        return replace(game, phase=Phase.OVER)
    return replace(game, phase=Phase.ROLL) if _throws_again(game) else next_turn(game)


def next_turn(game: Game) -> Game:
    later = [seat for seat in game.playing if seat > game.turn]
    return replace(game, phase=Phase.ROLL, turn=(later or game.playing)[0])


def _throws_again(game: Game) -> bool:
    roller = game.turn
    moved = any(answer.found and answer.seat == roller for answer in game.throw.answers)
    resting = game.options.rests_at(game.steps[roller])
    return game.options.roll_again and moved and not resting and roller not in game.away


def _offer_overlooked(game: Game, miss: Answer) -> Game:
    options = game.options
    run = longest_run(options.for_seat(miss.seat), game.steps[miss.seat], miss.unspent)
    overlooked = tuple(way.total for way in run)
    throw = replace(game.throw, overlooked=overlooked)
    takers = [seat for seat in game.playing if game.needs(seat) in overlooked and _may_take(game, seat, miss)]
    if options.missed is Overlooked.OFF or miss.seat in options.protected:
        return replace(game, throw=throw)
    if options.missed is Overlooked.CLAIM:
        return replace(game, throw=replace(throw, looks=tuple(Look(seat, miss.unspent) for seat in takers)))
    awards = tuple(
        Award(seat, longest_run(options.for_seat(seat), game.steps[seat], miss.unspent, overlooked))
        for seat in takers
    )
    for award in awards:
        game = _advance(game, award.seat, len(award.sums))
    return replace(game, throw=replace(throw, awards=awards))


def _may_take(game: Game, seat: int, miss: Answer) -> bool:
    could_be_theirs = game.options.stage_of(seat).could_show(miss.unspent)
    return seat != miss.seat and could_be_theirs and bool(game.ways_for(seat, miss.unspent))


def _note(game: Game, answer: Answer) -> Game:
    return replace(game, throw=replace(game.throw, answers=(*game.throw.answers, answer)))


def _advance(game: Game, seat: int, squares: int) -> Game:
    steps = list(game.steps)
    steps[seat] += squares
    return replace(game, steps=tuple(steps))
