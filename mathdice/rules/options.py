"""The options of a game, and the track that they lay out."""

from dataclasses import dataclass
from enum import StrEnum

MAX_SEATS = 8
HIGHEST_TOP = 12


class Overlooked(StrEnum):
    """What becomes of the numbers that a roller overlooks."""

    CLAIM = "claim"
    AWARD = "award"
    OFF = "off"


@dataclass(frozen=True, slots=True)
class Options:
    dice: int = 3
    reuse_dice: bool = True
    roll_again: bool = False
    one_step: bool = False
    rest_at_top: bool = True
    missed: Overlooked = Overlooked.CLAIM
    top: int = HIGHEST_TOP
    way_back: bool = True
    protected: frozenset[int] = frozenset()  # seats whose overlooked numbers go to nobody

    @property
    def finish(self) -> int:
        return 2 * self.top - 1 if self.way_back else self.top

    def square(self, step: int) -> int:
        """The number that a counter stands on; 0 is Start."""
        return step if step <= self.top else 2 * self.top - step

    def needed(self, step: int) -> int:
        return self.square(step + 1)

    def rests_at(self, step: int) -> bool:
        return self.rest_at_top and step == self.top

    def stops_at(self, step: int) -> bool:
        """Whether moving onto this step ends a look, whatever the dice hold."""
        return self.one_step or step == self.finish or self.rests_at(step)


CENTENNIAL = Options()
MARTINETTI = Options(reuse_dice=False, roll_again=True, rest_at_top=False, missed=Overlooked.OFF)
PRESETS = {"centennial": CENTENNIAL, "martinetti": MARTINETTI}
