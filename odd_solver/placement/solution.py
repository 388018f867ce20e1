"""What an engine found for a position, once the referee has confirmed it."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Literal, Self

from odd_solver.placement.display.wording import describe_aftermath, describe_figures
from odd_solver.placement.goal import Distribution, EngineResult, Goal
from odd_solver.rules.aftermath import compute_aftermath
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
    """The steps to play from a position, in order, and what comes of them.

    If the last step rolls dice, `roll` names them and the figures are expectations.

    Attributes:
        position: The position before the steps.
        steps: What to do, in order.
        final: The position after the steps, with its `pool`, `placed` and `covered`.
        distribution: Each possible `Outcome`, with its probability.
        cost: The cost under the weights or the objective. The best plan has the least.
        proved: Whether no plan is better.
        bound: A cost that no plan beats.
        engine: The engine that answered, `"search"` or `"cpsat"`.
        left_out: The skills and potions that the engine could not consider.
        sampled: 0 if the figures are exact. If the results of the roll could not all be counted in time, it is the
            number of sampled results from which the figures are estimated.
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
    sampled: int = 0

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
            sampled=answer.sampled,
        )

    @property
    def roll(self) -> str:
        """The dice to roll now, such as `S S`; empty if the plan is complete."""
        return spell_out(map(str, self.final.rolling))

    @property
    def outcome(self) -> Outcome | None:
        """The outcome of a complete plan; None while dice are to be rolled."""
        return None if self.final.rolling else self.distribution[0][0]

    def _average(self, figure: Callable[[Outcome], float]) -> float:
        """A figure of a complete plan's outcome as it is, or its mean while dice are to be rolled."""
        if self.final.rolling:
            return float(sum(chance * figure(outcome) for outcome, chance in self.distribution))
        return figure(self.distribution[0][0])

    def _average_aftermath(self, name: str) -> float:
        return self._average(lambda outcome: int(getattr(compute_aftermath(self.position.scene, outcome), name)))

    @property
    def damage(self) -> float:
        """The damage from the consequences, without that of the stairs."""
        return self._average(attrgetter("damage"))

    @property
    def time(self) -> float:
        """The time spent, which is 0 against a boss."""
        return self._average(attrgetter("time"))

    @property
    def tokens(self) -> float:
        """The potion tokens spent, without those for Healing."""
        return self._average(attrgetter("tokens"))

    @property
    def loot(self) -> float:
        """Whether the loot is kept, or the chance of that."""
        return self._average(attrgetter("loot"))

    @property
    def hits(self) -> float:
        """The change in the boss's damage."""
        return self._average(attrgetter("hits"))

    @property
    def stairs_damage(self) -> float:
        """The damage dealt by time that goes on the stairs."""
        return self._average_aftermath("stairs_damage")

    @property
    def healing(self) -> float:
        """The fewest tokens that Healing must take for every hero to survive."""
        return self._average_aftermath("healing")

    @property
    def death(self) -> float:
        """1 if a hero dies and 0 if not, or the chance of that."""
        return self._average_aftermath("death")

    @property
    def kill(self) -> float:
        """1 if the party survives and kills the boss and 0 if not, or the chance of that."""
        return self._average_aftermath("kill")

    @property
    def summary(self) -> str:
        """What the plan comes to, in a line. It says plainly if the plan wins, dies or needs Healing."""
        scene = self.position.scene
        figures = f"{describe_figures(self, scene)}{' on average' if self.roll else ''}."
        return " ".join([figures, *describe_aftermath(self.distribution, scene)])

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
