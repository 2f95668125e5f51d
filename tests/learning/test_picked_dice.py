from mathdice.learning.advice import Kind, teach_next
from mathdice.learning.families import Family
from mathdice.learning.tally import Tally

SOUND = {(child, fact): Tally(17, 20) for child in range(6) for fact in [(1, 2), (3, 3), (4, 6)]}
WEAK = {(child, (3, 4)): Tally(6, 20) for child in range(6)}


def test_only_fair_dice_can_show_an_unusual_weakness():
    [on_fair], [on_picked] = teach_next(SOUND | WEAK, WEAK), teach_next(SOUND, WEAK)
    assert (on_fair.family, on_fair.kind, on_fair.tally) == (Family.NEAR_DOUBLES, Kind.UNUSUAL, (36, 120))
    assert (on_picked.family, on_picked.kind) == (Family.NEAR_DOUBLES, Kind.HARDEST)


def test_both_kinds_count_towards_having_enough():
    [advice] = teach_next({(1, (3, 4)): Tally(9, 15)}, {(1, (3, 4)): Tally(6, 15)})
    assert (advice.kind, advice.tally) == (Kind.HARDEST, (15, 30))
