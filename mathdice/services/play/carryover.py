"""What a table carries over from earlier throws. The engine knows only the latest."""

from dataclasses import asdict, dataclass, replace

from mathdice.rules.actions import Action, Pass, Roll, Say, Skip
from mathdice.rules.game import Game
from mathdice.rules.record import Json
from mathdice.rules.ways import Dice


@dataclass(frozen=True, slots=True)
class LastMiss:
    seat: int
    number: int
    unspent: Dice


@dataclass(frozen=True, slots=True)
class Carryover:
    # A miss stays on its child's screen until they throw again, however soon somebody else does.
    misses: tuple[LastMiss, ...] = ()
    skipped: tuple[int, ...] = ()  # seats that have done nothing since they were skipped
    passed: bool = False  # the latest throw came from a classmate

    def after(self, before: Game, action: Action) -> "Carryover":
        if isinstance(action, Skip):
            return replace(self, skipped=tuple({*self.skipped, action.seat}))
        if not isinstance(action, Roll | Say | Pass):
            return self
        misses = {miss.seat: miss for miss in self.misses}
        if isinstance(action, Roll):
            misses |= {
                a.seat: LastMiss(a.seat, a.number, a.unspent) for a in before.throw.answers if a.missed
            }
            misses.pop(action.seat, None)
        return Carryover(
            tuple(misses.values()), tuple(s for s in self.skipped if s != action.seat), self.passed
        )


def write_carryover(carryover: Carryover) -> Json:
    return asdict(carryover)


def read_carryover(carryover: Json) -> Carryover:
    misses = (LastMiss(m["seat"], m["number"], tuple(m["unspent"])) for m in carryover.get("misses", ()))
    return Carryover(tuple(misses), tuple(carryover.get("skipped", ())), carryover.get("passed", False))
