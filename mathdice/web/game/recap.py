"""How a throw went, once every look has ended."""

from dataclasses import dataclass

from mathdice.rules.engine import TRIES
from mathdice.rules.game import Throw
from mathdice.rules.options import TRADITIONAL, Stage
from mathdice.rules.ways import Dice, Way, ways


@dataclass(frozen=True, slots=True)
class Made:
    number: int
    ways: tuple[Way, ...]
    seats: tuple[int, ...]  # those who moved to it
    hiding: bool


@dataclass(frozen=True, slots=True)
class Recap:
    made: tuple[Made, ...]
    hiding: int | None  # the number that the roller overlooked
    awarded: bool
    unspent: Dice
    lit: Way
    tried_in_vain: int | None = None  # a number that the roller ran out of tries on, and that had no way
    stage: Stage = TRADITIONAL


def recap_of(throw: Throw) -> Recap:
    own = [answer for answer in throw.answers if not answer.claim]
    found = [Made(answer.number, (answer.found,), (answer.seat,), False) for answer in own if answer.found]
    miss = next((answer for answer in own if answer.missed), None)
    if miss is None:
        if not own:
            return Recap((), None, False, throw.dice, Way())
        last = own[-1]
        in_vain = last.number if not last.found and len(last.wrong_tries) == TRIES else None
        return Recap(tuple(found), None, False, last.unspent, last.found, in_vain, last.stage)
    claims = [answer for answer in throw.answers if answer.claim]
    moves = [(claim.seat, claim.number) for claim in claims if claim.found]
    moves += [(award.seat, way.total) for award in throw.awards for way in award.sums]
    needed = {miss.number, *(claim.number for claim in claims), *(number for _, number in moves)}
    # A claimant at another stage made it another way.
    others = [
        *(way for claim in claims for way in claim.ways),
        *(way for a in throw.awards for way in a.sums),
    ]
    hidden = [
        Made(
            number,
            tuple(
                dict.fromkeys(
                    (*ways(miss.unspent, number, miss.stage), *(w for w in others if w.total == number))
                )
            ),
            tuple(dict.fromkeys(s for s, n in moves if n == number)),
            True,
        )
        for number in dict.fromkeys(throw.overlooked)
        if number in needed
    ]
    return Recap((*hidden, *found), miss.number, bool(throw.awards), miss.unspent, miss.ways[0])
