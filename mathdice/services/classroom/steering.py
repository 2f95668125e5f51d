"""An adult's steering of children on the ladder."""

from collections.abc import Iterable
from typing import NamedTuple, TypedDict

from mathdice.learning.ladder import Family
from mathdice.services.play.climbers import set_focus, steering_of
from mathdice.services.transaction import Transaction
from mathdice.storage.people import Child


class Limit(NamedTuple):
    """A pin or a cap. Setting either clears the other, so that the two never disagree."""

    pinned_stage: int | None = None
    stage_cap: int | None = None


class Changes(TypedDict, total=False):
    """What is left out stays as it is."""

    limit: Limit
    focus: Family | None
    head_start: int | None


def steer(tx: Transaction, children: Iterable[Child], changes: Changes) -> None:
    for child in children:
        if "limit" in changes:
            child.pinned_stage, child.stage_cap = changes["limit"]
        if "focus" in changes:
            set_focus(tx, child, changes["focus"])
        if "head_start" in changes:
            child.head_start = changes["head_start"]


def merge_steering(tx: Transaction, twin: Child, kept: Child) -> None:
    """What was set for the twin fills in only what was not set for the child who stays."""
    if not (kept.pinned_stage or kept.stage_cap):
        tx.change(kept, pinned_stage=twin.pinned_stage, stage_cap=twin.stage_cap)
    if not steering_of(kept).focus:
        tx.change(kept, focus=twin.focus, focus_until=twin.focus_until)
    kept.head_start = kept.head_start or twin.head_start
