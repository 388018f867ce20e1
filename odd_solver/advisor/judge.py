"""What the advisor asks of a way of valuing tables, and the part that is the same in a room and at the boss."""

from abc import ABC, abstractmethod

from odd_solver.advisor.rolls import Effort
from odd_solver.game import encounter, phases
from odd_solver.game.actions import Action, Heal, Resolve
from odd_solver.game.damage import get_healing_amount, has_room_for_token, list_dying
from odd_solver.game.table import Table
from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal, Objective
from odd_solver.placement.solution import Solution
from odd_solver.placement.solving import find_top_plans
from odd_solver.preroll.potions import HEALING_OTHERWISE
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.referee import play
from odd_solver.tabletop.limits import Limit, Stop


class Judge(ABC):
    """Estimates the chance of winning. It looks past damage and time that are due, so a table need not be settled."""

    def __init__(self, effort: Effort, stop: Stop | None = None) -> None:
        self.effort, self._stop = effort, stop

    @abstractmethod
    def worth(self, table: Table) -> float:
        """The chance of winning from a table."""

    @abstractmethod
    def objective(self, table: Table) -> Objective:
        """The chance of losing after each outcome of the dice at hand."""

    def worths(self, table: Table, actions: list[Action]) -> list[float]:
        """The chance of winning after each of these actions."""
        return [self._worth_after(table, action) for action in actions]

    def _worth_after(self, table: Table, action: Action) -> float:
        if isinstance(action, Resolve) and not (final := play(encounter.build_position(table), action.steps)).rolling:
            return max(0.0, 1 - self.objective(table)(list_outcomes(final)[-1 if action.guard else 0]))
        return self.worth(phases.apply_action(table, action))

    def plans(self, table: Table, top: int = 1) -> list[Solution]:
        """The best plans for the dice at hand."""
        search = Planner("auto", Limit(stop=self._stop, nodes=self.effort.nodes))
        return find_top_plans(encounter.build_position(table), Goal(objective=self.objective(table)), search, top)

    def worth_of_dice(self, table: Table) -> float:
        return chance_with(self.plans(table)[0])


def chance_with(plan: Solution) -> float:
    """The chance of winning with a plan that was made for a judge's objective."""
    return min(1.0, max(0.0, 1 - plan.cost))


def can_wait(table: Table, action: Action) -> bool:
    """Whether this is a Healing that loses nothing by waiting, since a token heals 2 even at the fatal moment."""
    if not isinstance(action, Heal) or list_dying(table):
        return False
    if table.stage in ("loot", "level") and not has_room_for_token(table):
        return False
    return min(get_healing_amount(table), table.heroes[action.seat].damage) <= HEALING_OTHERWISE


def sensible(table: Table, now: phases.Phase) -> list[Action]:
    """The actions that are worth weighing."""
    return phases.list_choices(table, now) + [
        heal for heal in phases.list_heals(table, now) if not can_wait(table, heal)
    ]
