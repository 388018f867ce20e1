"""Takes needless steps out of a plan that the kernel had no time to shorten."""

from collections.abc import Iterator

from odd_solver.placement.goal import Goal
from odd_solver.rules.dice import in_order
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Place, Step, Trade
from odd_solver.rules.uses import remove_dice
from odd_solver.tabletop.errors import IllegalStep

Steps = tuple[Step, ...]


def pruned(position: Position, goal: Goal, steps: Steps) -> Steps:
    """A complete plan, less each skill, trade or discard without which it comes to the same outcome."""
    outcome = goal.outcome(play(position, steps))

    def as_good(shorter: Steps) -> bool:
        try:
            return goal.outcome(play(position, shorter)) == outcome
        except IllegalStep:
            return False

    while (shorter := next(filter(as_good, _one_less(steps)), None)) is not None:
        steps = shorter
    return steps


def _one_less(steps: Steps) -> Iterator[Steps]:
    """The plan without one of its steps. A die of a trade that is left out may go on a box in place of the H die."""
    for index, step in enumerate(steps):
        if isinstance(step, Place):
            continue
        rest = steps[:index] + steps[index + 1 :]
        yield rest
        for at, later in enumerate(rest[index:], index):
            if isinstance(step, Trade) and isinstance(later, Place) and step.get[0] in later.dice:
                for each in step.give:
                    instead = Place(later.box, in_order((*remove_dice(later.dice, step.get), each)))
                    yield (*rest[:at], instead, *rest[at + 1 :])
