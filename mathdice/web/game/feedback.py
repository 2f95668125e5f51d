"""What to say about the latest action. game/feedback.html has the words."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from mathdice.rules.actions import Say
from mathdice.rules.game import Phase
from mathdice.rules.options import Stage
from mathdice.rules.reading import read_sum
from mathdice.rules.verdicts import WRONG_TRIES, Verdict
from mathdice.rules.ways import Way
from mathdice.services.play.players import Player
from mathdice.services.play.tables import Table, was_hinted

_FOR_THE_TABLE = (Verdict.CORRECT, Verdict.SKIPPED, Verdict.LEFT, Verdict.JOINED)


@dataclass(frozen=True, slots=True)
class Feedback:
    player: Player
    verdict: Verdict
    needed: int
    stage: Stage
    terms: Way = Way()  # noqa: RUF009  # empty when the sum must stay hidden
    stated: int | None = None  # their total, if it is not the needed number
    lacking: int = 0  # a term that the unspent dice do not hold
    thrown: int = 0  # how many dice show that term
    told: bool = False  # a pass that earns no praise: a hint gave it away, or the child is passing everything

    @property
    def makes(self) -> int | None:
        return self.terms.operation.result(self.terms)

    @property
    def wrong(self) -> bool:
        return self.verdict in WRONG_TRIES


def feedback_on(
    table: Table, shown_seat: int, seats_here: Collection[int], *, again: bool
) -> Feedback | None:
    """On the latest action that this device may hear of, while it shows `shown_seat`'s go."""
    game = table.game
    claiming = game.phase is Phase.CLAIM
    # Claimants at other devices answer at the same time, and must not wipe the feedback here.
    heard = [event for event in table.events if not claiming or event.seat in seats_here]
    if again:
        heard = [event for event in heard if event.seat == shown_seat and event.verdict in WRONG_TRIES]
    if not heard or (event := heard[-1]).seat is None or event.verdict is Verdict.ROLLED:
        return None
    if table.lesson_id and event.verdict is Verdict.LEFT:
        return None  # mostly a child who is absent today
    seat = event.seat
    # Once a throw is over, the seat may have gone on to another leg.
    ended = (
        None if game.throw.looks else next((a for a in reversed(game.throw.answers) if a.seat == seat), None)
    )
    player, stage = table.players[seat], ended.stage if ended else game.options.stage_of(seat)
    needed = ended.number if ended else game.options.for_seat(seat).needed(event.step or 0)
    if seat not in seats_here and event.verdict not in (*_FOR_THE_TABLE, Verdict.RIGHT_PASS):
        return None  # a slip is shown only where it was made
    if event.verdict is Verdict.RIGHT_PASS:
        passed = next(answer for answer in reversed(game.throw.answers) if answer.seat == seat)
        return Feedback(
            player,
            event.verdict,
            needed,
            stage,
            told=was_hinted(passed, table.reveals) or seat in table.carryover.running,
        )
    said = read_sum(event.action.text, stage.operations) if isinstance(event.action, Say) else None
    # A later claimant must see no earlier sum, right or wrong.
    if said is None or (claiming and (seat != shown_seat or event.verdict is Verdict.CORRECT)):
        return Feedback(player, event.verdict, needed, stage)
    dice = game.throw.dice
    if event.verdict is Verdict.DIE_SPENT:
        look = game.look(seat)
        dice = (
            look.unspent if look else next(a.unspent for a in reversed(game.throw.answers) if a.seat == seat)
        )
    lacking = next(iter(Counter(said.terms) - Counter(dice)), 0)
    stated = None if said.total == needed else said.total
    return Feedback(player, event.verdict, needed, stage, said.way, stated, lacking, dice.count(lacking))
