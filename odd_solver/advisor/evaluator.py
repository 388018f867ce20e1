"""The base of the two evaluators, which estimate the chance of winning on the floors and in the boss fight."""

from abc import ABC, abstractmethod
from typing import cast

from msgspec import structs

from odd_solver.advisor.forecast import SAMPLE_NODES, order_skills
from odd_solver.game import encounter, phases
from odd_solver.game.actions import Action, Heal, Resolve
from odd_solver.game.damage import get_healing_amount, has_room_for_token, list_dying
from odd_solver.game.phases import Phase
from odd_solver.game.table import Stage, Table
from odd_solver.placement.alternatives import find_top_plans
from odd_solver.placement.engines import Planner
from odd_solver.placement.goal import Goal, Objective, RoundObjective
from odd_solver.placement.solution import Solution
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.potions import HEALING_OTHERWISE
from odd_solver.rules.referee import play
from odd_solver.tabletop.limits import Limit

QUICK_LIMIT = Limit(nodes=20_000)
"""The limit of a search that has to be made although time has run out."""


class _MonotoneObjective(RoundObjective, frozen=True):
    """Marks an objective as one by which a worse outcome never costs less, so the solver need not test that."""

    function: Objective

    def __call__(self, outcome: Outcome) -> float:
        return self.function(outcome)


class Evaluator(ABC):
    """Estimates the chance of winning the game from a table. Damage and time that are still due there are counted.

    Each roll that is still to come is tried on `samples` rolls, drawn from `seed`. `limit` bounds the search for dice
    that are already rolled. If it is reached before a value is known, the evaluator raises `TimeoutError`.
    """

    def __init__(self, limit: Limit, samples: int, seed: int) -> None:
        self.limit, self.samples, self.seed = limit, samples, seed
        self.sample_limit = limit.narrow(nodes=SAMPLE_NODES)

    @abstractmethod
    def evaluate(self, table: Table) -> float:
        """The chance of winning from a table."""

    @abstractmethod
    def make_objective(self, table: Table) -> Objective:
        """The solver's objective for the dice that are rolled: the chance of losing the game after each outcome."""

    def evaluate_actions(self, table: Table, actions: list[Action]) -> list[float]:
        """The chance of winning after each of these actions."""
        return [self._evaluate_action(table, action) for action in actions]

    def _evaluate_action(self, table: Table, action: Action) -> float:
        if isinstance(action, Resolve) and not (final := play(encounter.build_position(table), action.steps)).rolling:
            return max(0.0, 1 - self.make_objective(table)(list_outcomes(final)[-1 if action.guard else 0]))
        return self.evaluate(phases.apply_action(table, action))

    def check_limit(self) -> None:
        """Raise `TimeoutError` if the limit is reached."""
        if self.limit.is_reached():
            raise TimeoutError

    def list_choices(self, table: Table, phase: Phase | Stage) -> list[Action]:
        """The actions other than Healing that the look-ahead tries in a phase."""
        return phases.list_choices(table, phase)

    def list_candidates(self, table: Table, phase: Phase | Stage) -> list[Action]:
        """The actions that are weighed in a phase: the legal ones, less any Healing that can wait."""
        heals = phases.list_heals(table, cast(Phase, phase))
        return self.list_choices(table, phase) + [heal for heal in heals if not can_wait(table, heal)]

    def choose_action(self, table: Table, phase: Phase | Stage) -> Action:
        """The best action in a phase; of equal ones, the first. With the dice rolled, it is a whole plan."""
        if phase == "dice":
            return encounter.resolving(self.find_plans(table)[0])
        actions = self.list_candidates(table, phase)
        values = self.evaluate_actions(table, actions) if len(actions) > 1 else [0.0]
        return actions[values.index(max(values))]

    def find_plans(self, table: Table, top: int = 1) -> list[Solution]:
        """The best plans for the dice that are rolled."""
        self.check_limit()
        goal = Goal(objective=_MonotoneObjective(self.make_objective(table)))
        self.check_limit()
        return find_top_plans(
            order_skills(encounter.build_table_position(table)), goal, Planner("auto", self.limit), top
        )

    def rank_plans(self, table: Table, top: int) -> list[Solution]:
        """As `find_plans`, but with one more search if the first was cut short and may miss a kill or a way to survive.

        That search leaves out chance and asks only how the encounter ends, which is much easier to answer.
        """
        plans = self.find_plans(table, top)
        best, scene = plans[0], plans[0].position.scene
        if not best.proved and (best.death or (table.at_boss and best.kill < 1)):

            def rank_ending(outcome: Outcome) -> float:
                aftermath = compute_aftermath(scene, outcome)
                return aftermath.death - aftermath.kill

            planner = Planner("auto", QUICK_LIMIT if self.limit.is_reached() else self.limit)
            safe = planner.find_best(best.position.without_chance(), Goal(objective=_MonotoneObjective(rank_ending)))
            if (cost := best.goal.compute_cost(safe.distribution[0][0], scene)) < min(plan.cost for plan in plans):
                plans.append(structs.replace(safe, cost=cost, goal=best.goal, proved=False))
        # A search that was cut short can be outdone by a later one.
        return sorted(plans, key=lambda plan: plan.cost)[:top]


def get_win_chance(plan: Solution) -> float:
    """The chance of winning the game with a plan that an evaluator found."""
    return min(1.0, max(0.0, 1 - plan.cost))


def can_wait(table: Table, action: Action) -> bool:
    """Whether this is a Healing that loses nothing by waiting, since it heals as much at the fatal moment."""
    if not isinstance(action, Heal) or list_dying(table):
        return False
    if table.stage in ("loot", "level") and not has_room_for_token(table):
        return False
    healed = min(get_healing_amount(table, action.seat), table.heroes[action.seat].damage)
    return healed <= HEALING_OTHERWISE + table.kit(action.seat).first_aid
