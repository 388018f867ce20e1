"""What an engine found for a position, once the referee has confirmed it."""

from collections.abc import Sequence
from typing import Literal, Self

from odd_solver.placement.goal import Distribution, EngineResult, Goal
from odd_solver.rules.dice import spell_out
from odd_solver.rules.display.wording import describe_step
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play
from odd_solver.rules.steps import Rolled, Step
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import IllegalStep

EngineName = Literal["cpsat", "search"]


class Solution(Value, frozen=True, kw_only=True):
    """The steps to play from `position`, in order, and what comes of them.

    If the last step rolls dice, `roll` names them, the figures are expectations (`loot` is then the chance of keeping
    it), and `after` goes on from the result. `proved` says that no plan is better; either way none costs less than
    `bound`. `left_out` names skills and potions that the engine could not consider.
    """

    position: Position
    steps: tuple[Step, ...]
    final: Position
    distribution: Distribution
    cost: float
    proved: bool
    bound: float
    engine: EngineName
    goal: Goal = Goal()
    left_out: tuple[str, ...] = ()

    @classmethod
    def refereed(cls, position: Position, goal: Goal, answer: EngineResult, engine: EngineName) -> Self:
        """An engine's answer, once the referee has replayed its steps and agreed with its outcome."""
        steps, distribution, scene = answer.steps or (), answer.distribution, position.scene
        try:
            final = play(position, steps)
        except IllegalStep as error:
            raise RuntimeError(f"the {engine} engine made an illegal plan, which is a bug: {error}") from None
        if final.rolling:
            cost = sum(chance * goal.compute_cost(outcome, scene) for outcome, chance in distribution)
        else:
            outcome, claimed = goal.outcome(final), distribution[0][0]
            # A plan that was cut short may do better than its engine noticed, but never worse.
            if outcome is None or (outcome != claimed and (answer.proved or not outcome.no_worse_than(claimed))):
                raise RuntimeError(f"the {engine} engine claimed {claimed}, not {outcome}, which is a bug")
            distribution, cost = ((outcome, 1.0),), goal.compute_cost(outcome, scene)
        return cls(
            position=position,
            steps=steps,
            final=final,
            distribution=distribution,
            cost=cost,
            proved=answer.proved,
            bound=cost if answer.proved else min(cost, answer.bound),
            engine=engine,
            goal=goal,
        )

    @property
    def roll(self) -> str:
        """The dice to roll now, such as `S S`; empty if the plan is complete."""
        return spell_out(map(str, self.final.rolling))

    @property
    def outcome(self) -> Outcome | None:
        """The outcome of a complete plan; None while dice are to be rolled."""
        return None if self.final.rolling else self.distribution[0][0]

    def _get_figure(self, name: str) -> float:
        if self.final.rolling:
            return float(sum(chance * getattr(outcome, name) for outcome, chance in self.distribution))
        figure: float = getattr(self.distribution[0][0], name)
        return figure

    @property
    def damage(self) -> float:
        return self._get_figure("damage")

    @property
    def time(self) -> float:
        return self._get_figure("time")

    @property
    def tokens(self) -> float:
        return self._get_figure("tokens")

    @property
    def loot(self) -> float:
        return self._get_figure("loot")

    @property
    def hits(self) -> float:
        return self._get_figure("hits")

    @property
    def words(self) -> list[str]:
        """A sentence for each step, which names boxes and skills as the cards show them."""
        return [describe_step(step, self.position.scene) for step in self.steps]

    @property
    def takes_guard(self) -> bool:
        """Whether the outcome counts on Kiting, Shield Aura or the Paladin's Armor."""
        return self.outcome is not None and self.outcome != list_outcomes(self.final)[0]

    def __repr__(self) -> str:
        figures = ", ".join(f"{name}={getattr(self, name):g}" for name in ("cost", "damage", "time"))
        return f"<Plan {figures}, steps={len(self.steps)}, proved={self.proved}>"

    def __str__(self) -> str:
        from odd_solver.placement.display.text import format_plan

        return format_plan(self)

    def _repr_svg_(self) -> str:
        from odd_solver.placement.display.pictures import plan_svg

        return plan_svg(self)


def split_at_last_roll(start: Position, steps: Sequence[Step]) -> tuple[Position, Sequence[Step]]:
    """The position after the last roll among the steps, and the steps after it, which could be played otherwise."""
    settled = max((number for number, step in enumerate(steps, 1) if isinstance(step, Rolled)), default=0)
    return play(start, steps[:settled]), steps[settled:]
