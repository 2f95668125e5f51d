"""What a child knows, from their first tries. docs/methods.md explains it; nothing else estimates it."""

from collections.abc import Iterable
from copy import copy
from statistics import fmean
from typing import Any, NamedTuple

from mathdice.learning.ladder import (
    FACTS,
    FAMILIES,
    STAGES,
    STRANDS,
    Family,
    Strand,
    facts_at,
    family_of,
    stage_of,
    strands_at,
)
from mathdice.rules.ways import Way

KNOWN = 0.75  # the grip at which a fact counts as known

_SLIP = 0.08  # how often a child who knows a fact gets it wrong all the same
_LEAST = 0.3  # no grip is lower: a child who misses is shown the way, and may be taught any day
_MOST = 0.97
_HALF_LIFE = 60  # days
_OLDER_TRY, _OLDER_MEETING = 0.9, 0.6  # meetings are few, so the latest must count for more
_OLDER_FORM = 0.85
_BEHIND, _AHEAD = 0.85, 0.4  # the grip assumed of stages that the child has passed, and of the rest
_ASSUMED = 1.5  # tries' worth, so that one answer does not decide for a whole family
_PASS_MARK = 0.67  # of the tries at a stage, for placing a child above it
_BEYOND_LUCK = 0.4  # the margin that it takes to be placed above the first stage at all
_PLACED_AFTER = (6, 80)  # questions at the top, which is two climbs; or tries, for a child who only races
_SETTLING = 14  # tries at a stage before the next move up or down
_STRAND_KNOWN, _FAMILY_KNOWN, _STRUGGLING = 0.8, 0.7, 0.25

# For counting: the share assumed of a stage that is behind the child, theirs, next or further; and its worth
# in tries. Placing has already said much about those behind.
_SHARES = ((0.95, 12), (0.5, 1.5), (0.2, 1.5), (0, 5))
_GROUPS: tuple[Family | Strand, ...] = (*FAMILIES.values(), *STRANDS)


class Try(NamedTuple):
    """A first try at a fact. One that needed a hint is not `right`; a claim is no try."""

    fact: Way
    right: bool
    day: float  # in days, since any fixed time
    at_top: bool = False
    on_ladder: bool = True
    hinted: bool = False

    @property
    def given_away(self) -> bool:
        """With the total on show, copying it reads any die, and typing all the dice adds any three."""
        return len(self.fact) != 2 and not self.at_top

    @property
    def guess(self) -> float:
        """How often it is right without the fact being known."""
        return 0.9 if self.given_away else 0.17 if self.at_top else 0.4


class Count(NamedTuple):
    """Right tries out of all, each less what guessing would have got."""

    right: float = 0
    tries: float = 0
    day: float = 0

    def on(self, day: float) -> "Count":
        left = _fading(day - self.day)
        return Count(self.right * left, self.tries * left, day)

    def after(self, tried: Try, older: float) -> "Count":
        """Each try counts `older` times as much as the one after it."""
        worth = 0.05 if tried.given_away else 1 - tried.guess
        right = worth if tried.right else 0 if tried.given_away else -tried.guess
        left = _fading(tried.day - self.day) * older**worth
        return Count(self.right * left + right, self.tries * left + worth, tried.day)

    def rate(self, assumed: float) -> float:
        """As if there had been a few more tries, which went as assumed."""
        return min(max((self.right + _ASSUMED * assumed) / (self.tries + _ASSUMED), 0), 0.95)


class Memory(NamedTuple):
    """Of one fact."""

    grip: float
    day: float  # of the latest try
    missed: bool  # ever
    gap: int  # days until it is asked again; it doubles each time that the fact is still there


class Learner:
    """Never changed once made: `after` gives a new one."""

    def __init__(self) -> None:
        self.stage = STAGES[0]
        self.memories: dict[Way, Memory] = {}
        self.form = Count()  # the latest tries on the ladder, at any stage
        self.latest: tuple[Try, ...] = ()  # the last two on the ladder
        # Practised facts say little about the others, so those borrow only from first meetings.
        self._meetings: dict[Family | Strand, Count] = {}
        self._stages: dict[int, Count] = {}
        self._tries = self._at_top = self._at_stage = self._below = 0

    def after(self, tries: Iterable[Try]) -> "Learner":
        """The tries come oldest first."""
        learner = copy(self)
        learner.memories, learner._meetings = dict(self.memories), dict(self._meetings)
        learner._stages = dict(self._stages)
        for tried in tries:
            learner._note(tried)
        return learner

    @property
    def placing(self) -> bool:
        """Until it is over, `stage` is only the best guess so far."""
        return self._at_top < _PLACED_AFTER[0] and self._tries < _PLACED_AFTER[1]

    def grip(self, fact: Way, day: float) -> float:
        """The chance that the child knows the fact."""
        return self._grip(fact, self._unasked(family_of(fact), day), day)

    def grips(self, facts_of: Family | Strand, day: float) -> dict[Way, float]:
        families = facts_of.families if isinstance(facts_of, Strand) else (facts_of,)
        unasked = {family: self._unasked(family, day) for family in families}
        return {fact: self._grip(fact, unasked[family], day) for family in families for fact in family.facts}

    def grip_of(self, facts_of: Family | Strand, day: float) -> float:
        return fmean(self.grips(facts_of, day).values())

    def grip_of_stage(self, stage: int, day: float) -> float:
        return fmean(self.grip(fact, day) for fact in facts_at(stage))

    def facts_known(self, day: float) -> dict[Family, float]:
        """How many of each family the child can be expected to know."""
        return {family: self._facts_known(family, day) for family in FAMILIES.values()}

    def as_record(self) -> dict[str, Any]:
        """For JSON. A release that changes the model or the ladder must delete the stored ones."""
        return {
            "counts": [self.stage, self._tries, self._at_top, self._at_stage, self._below],
            "memories": [self.memories.get(fact) for fact in FACTS],
            "meetings": [self._meetings.get(group) for group in _GROUPS],
            "stages": [self._stages.get(stage) for stage in STAGES],
            "form": self.form,
            "latest": [(FACTS.index(tried.fact), *tried[1:]) for tried in self.latest],
        }

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Learner":
        def read(keys: Iterable[Any], name: str, kind: type[Any]) -> dict[Any, Any]:
            return {key: kind(*values) for key, values in zip(keys, record[name], strict=True) if values}

        learner = cls()
        learner.stage, learner._tries, learner._at_top, learner._at_stage, learner._below = record["counts"]
        learner.memories, learner.form = read(FACTS, "memories", Memory), Count(*record["form"])
        learner._meetings, learner._stages = read(_GROUPS, "meetings", Count), read(STAGES, "stages", Count)
        learner.latest = tuple(Try(FACTS[place], *rest) for place, *rest in record["latest"])
        return learner

    def has_met(self, family: Family) -> bool:
        return family in self._meetings

    def knows(self, strand: Strand, day: float) -> bool:
        families = (self.has_met(one) and self.grip_of(one, day) >= _FAMILY_KNOWN for one in strand.families)
        return all(families) and self.grip_of(strand, day) >= _STRAND_KNOWN

    def lately(self, stage: int) -> float:
        """How the latest tries at a stage have gone."""
        return self._stages.get(stage, Count()).rate(_AHEAD)

    def margin(self, stage: int) -> float:
        """How far the tries at a stage are above the pass mark, or below it; 0 with none."""
        count = self._stages.get(stage, Count())
        return count.right - _PASS_MARK * count.tries

    def _facts_known(self, family: Family, day: float) -> float:
        """Unlike `_unasked` it has no floor, or it would count hundreds of facts far beyond the child."""
        share, worth = _SHARES[min(max(family.stage - self.stage + 1, 0), len(_SHARES) - 1)]
        for group in (family.strand, family):
            count = self._meetings.get(group, Count()).on(day)
            share = min(max((count.right / (1 - _SLIP) + worth * share) / (count.tries + worth), 0), 1)
        known = 0.0
        for fact, grip in self.grips(family, day).items():
            memory = self.memories.get(fact)
            own = max(grip - _LEAST, 0) / (_MOST - _LEAST) if memory else 0
            known += own if memory and memory.missed else max(own, share)
        return known

    def _grip(self, fact: Way, unasked: float, day: float) -> float:
        memory = self.memories.get(fact)
        if memory is None:
            return unasked
        grip = unasked + (memory.grip - unasked) * _fading(day - memory.day)
        return grip if memory.missed else max(grip, unasked)

    def _unasked(self, family: Family, day: float) -> float:
        """A fact borrows from its family, and a family from its strand."""
        grip = _BEHIND if family.stage < self.stage else _AHEAD
        for group in (family.strand, family):
            if count := self._meetings.get(group):
                grip = count.on(day).rate(grip)
        return max(grip, _LEAST)

    def _note(self, tried: Try) -> None:
        if tried.hinted and [one.right or one.hinted for one in self.latest] == [False, False]:
            self.latest = (self.latest[-1], tried)
            return  # after two misses the way is shown unasked, so they had no try
        stage, placing = stage_of(tried.fact), self.placing
        # The way was on the screen a moment ago.
        echo = tried.right and any(one.fact == tried.fact and not one.right for one in self.latest[-1:])
        if not echo:
            self._remember(tried)
            self._stages[stage] = self._stages.get(stage, Count()).after(tried, _OLDER_TRY)
        if tried.on_ladder:
            self.latest = (*self.latest[-1:], tried)
            self.form = self.form.after(tried, _OLDER_FORM)
            if self._has_ranged():
                self._tries += 1
                self._at_top += tried.at_top
        if placing:
            self.stage = self._place()
        elif stage == self.stage:
            self._at_stage, self._below = self._at_stage + 1, 0
            if self._at_stage >= _SETTLING and (tried.at_top or self._at_stage % 6 == 0):
                self._move(tried.day)
        elif stage < self.stage and tried.on_ladder:
            self._below += 1
            if self._below >= 2 * _SETTLING and self.lately(stage) < _STRUGGLING:  # they never get that far
                self.stage, self._at_stage, self._below = self.stage - 1, 0, 0

    def _has_ranged(self) -> bool:
        """Climbs that an adult has held to one side of the child's limit do not count as placing them."""
        tried = self._stages.keys()
        return len(tried) > 3 or min(tried, default=0) <= self.stage <= max(tried, default=0)

    def _remember(self, tried: Try) -> None:
        family, memory = family_of(tried.fact), self.memories.get(tried.fact)
        grip = self.grip(tried.fact, tried.day)
        if memory is None or len(tried.fact) != 2:  # dots and triples are given away when first met
            for group in (family, family.strand):
                older = _OLDER_MEETING if group is family else _OLDER_TRY
                self._meetings[group] = self._meetings.get(group, Count()).after(tried, older)
        knowing, guessing = (1 - _SLIP, tried.guess) if tried.right else (_SLIP, 1 - tried.guess)
        grip = grip * knowing / (grip * knowing + (1 - grip) * guessing)
        missed, gap = (memory.missed, memory.gap) if memory else (False, 0)
        if not tried.right:
            grip, missed, gap = max(grip, _LEAST), True, 0
        elif memory is None or tried.day - memory.day >= gap * 0.75:
            gap = min(2 * gap or 1, 64)
        self.memories[tried.fact] = Memory(min(grip, _MOST), tried.day, missed, gap)

    def _place(self) -> int:
        """Just above the run of stages that has gone best, taken together."""
        best, stage, run = _BEYOND_LUCK, STAGES[0], 0.0
        for passed in STAGES:
            run += self.margin(passed)
            if run > best:
                best, stage = run, passed + 1
        return min(stage, self._first_new_sign())

    def _first_new_sign(self) -> int:
        """No amount of adding places a child past taking away, nor that past the tables."""
        signs = {stage: strands_at(stage)[0].operation for stage in STAGES}
        firsts = {sign: stage for stage, sign in reversed(signs.items())}
        shown = max((firsts[signs[stage]] for stage in STAGES if self.margin(stage) > 0), default=0)
        return min((stage for stage in firsts.values() if stage > shown), default=STAGES[-1])

    def _move(self, day: float) -> None:
        lately = self.lately(self.stage)
        if lately < _STRUGGLING and self.stage > STAGES[0]:
            self.stage, self._at_stage = self.stage - 1, 0
        elif (
            lately >= _FAMILY_KNOWN
            and self.stage < STAGES[-1]
            and all(self.knows(strand, day) for strand in strands_at(self.stage))
        ):
            self.stage, self._at_stage = self.stage + 1, 0


def _fading(days: float) -> float:
    return float(0.5 ** (max(days, 0) / _HALF_LIFE))
