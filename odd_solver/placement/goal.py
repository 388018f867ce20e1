"""What an engine is asked for, and what it answers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, SupportsFloat

from msgspec import Meta, structs

from odd_solver.rules.aftermath import Aftermath, compute_aftermath
from odd_solver.rules.boxes import MAX_BOXES
from odd_solver.rules.dice import Dice, parse_dice, spell_out
from odd_solver.rules.outcome import Outcome, list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.scene import Scene
from odd_solver.rules.steps import Step
from odd_solver.tabletop.decoding import Value, as_data, convert
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.names import normalize_name, quote, resolve_name

MAX_WEIGHT = 10**9
MAX_COST = 1e100
KILL_WEIGHT = 10_000

Weight = Annotated[int, Meta(ge=0, le=MAX_WEIGHT)]
Objective = Callable[[Outcome], float]
"""The cost of an outcome, in place of weights. More damage, time or tokens, or lost loot, must never cost less."""
Distribution = tuple[tuple[Outcome, float], ...]
"""Outcomes, in order, with their probabilities."""


class RoundObjective(Value, frozen=True):
    """An objective that the library made for one encounter, and that means nothing in another.

    Unlike a caller's function, it is trusted to give finite costs, and never to reward a worse outcome.
    """

    def __call__(self, outcome: Outcome) -> float:
        raise NotImplementedError

    def check(self, position: Position) -> None:
        """Refuse a position that it is not made for."""
        raise NotImplementedError


class Weights(Value, frozen=True):
    """What each point of an outcome costs. By default the least damage wins, and time breaks ties.

    Attributes:
        damage: The cost of each damage, from the boxes or from the stairs.
        time: The cost of each time.
        token: The cost of each potion token.
        loot: The cost of losing the loot.
        hit: What each hit on the boss takes off the cost.
        death: The cost of a hero's death.
        kill: What killing the boss takes off the cost. None means 10,000 in a position with `health`, and otherwise 0.
    """

    damage: Weight = 100
    time: Weight = 1
    token: Weight = 250
    loot: Weight = 150
    hit: Weight = 150
    death: Weight = 10_000
    kill: Weight | None = None

    @property
    def healing(self) -> int:
        """The cost of a token spent on Healing: the token, less the 2 damage that it removes."""
        return max(0, self.token - 2 * self.damage)

    def cost(self, outcome: Outcome, life: int | None = None) -> int:
        """The cost of an outcome alone, for a party to whom `life` damage is fatal. It leaves out the table."""
        spent = self.damage * outcome.damage + self.time * outcome.time + self.token * outcome.tokens
        dies = life is not None and outcome.damage >= life
        return spent + self.loot * (not outcome.loot) - self.hit * outcome.hits + self.death * dies


class Constraints(Value, frozen=True):
    """A caller's extra demands on a plan.

    Attributes:
        cover: The numbers of the boxes that it must cover.
        keep: Dice that must stay in the pool untouched.
        avoid: Skills and potions that it may not use.
        max_time: The most time that it may cost.
        max_damage: The most damage that it may cost.
    """

    cover: Annotated[tuple[Annotated[int, Meta(ge=0)], ...], Meta(max_length=MAX_BOXES)] = ()
    keep: str | tuple[str, ...] = ""
    avoid: Annotated[tuple[str, ...], Meta(max_length=100)] = ()
    max_time: Annotated[int, Meta(ge=0, le=100_000)] | None = None
    max_damage: Annotated[int, Meta(ge=0, le=100_000)] | None = None

    def __post_init__(self) -> None:
        for name in ("cover", "keep", "avoid"):
            if isinstance(listed := getattr(self, name), list):
                structs.force_setattr(self, name, tuple(listed))
        if isinstance(self.keep, tuple):
            structs.force_setattr(self, "keep", spell_out(map(str, self.keep)))

    @property
    def kept(self) -> Dice:
        """The dice that `keep` spells."""
        return parse_dice(self.keep, "constraints.keep")

    def avoids(self, name: str) -> bool:
        """Whether the skill or potion of this name may not be used."""
        return normalize_name(name) in map(normalize_name, self.avoid)

    def check(self, position: Position) -> None:
        """Refuse constraints that speak of something the position lacks."""
        if missing := [box for box in self.cover if box >= len(position.boxes)]:
            raise BadRequest(f"there is no box {missing[0]}", field="constraints.cover")
        if lacking := [each for each in self.kept if self.kept.count(each) > position.pool.count(each)]:
            raise BadRequest(f"the pool lacks {lacking[0]}", field="constraints.keep")
        _spell_out_names(self, position.scene)


def _spell_out_names(constraints: Constraints, scene: Scene) -> Constraints:
    """The constraints with each name in `avoid`, which may be cut short, as the id of the party's skill or potion."""
    held = dict.fromkeys(skill.id for skills in (*scene.skills, scene.potions) for skill in skills)
    ids = (resolve_name("skill or potion of this party", name, held, "constraints.avoid") for name in constraints.avoid)
    return structs.replace(constraints, avoid=tuple(ids))


NO_CONSTRAINTS = Constraints()
_DEFAULT_WEIGHTS = Weights()


class _CheckedObjective(Value, frozen=True):
    """A caller's objective, which must give costs that the engines can compare and average."""

    objective: Objective

    def __call__(self, outcome: Outcome) -> float:
        cost: object = self.objective(outcome)
        with suppress(TypeError, ValueError, OverflowError):
            if isinstance(cost, SupportsFloat) and abs(float(cost)) <= MAX_COST:
                return cost if isinstance(cost, int) else float(cost)
        raise BadRequest(
            f"expected a finite number up to {MAX_COST:g} for {outcome}, got {quote(cost)}", field="objective"
        )


class ExcludedPlan(NamedTuple):
    """A plan that was already found. It rules out each plan that covers no further box and is better on no count."""

    covered: tuple[bool, ...]
    outcome: Outcome

    def beats(self, covered: Sequence[bool], outcome: Outcome) -> bool:
        """Whether this rules out a plan with these boxes covered and this outcome."""
        within = all(mine or not theirs for mine, theirs in zip(self.covered, covered, strict=True))
        return within and self.outcome.no_worse_than(outcome)


class Goal(Value, frozen=True):
    """Which plan is sought: the cheapest that meets `constraints` and that none of the `excluded` plans rules out.

    Of two open boxes that are alike in every way, a plan covers the one with the lower number first, unless
    `constraints` names either. So swapping two such boxes never counts as another plan.
    """

    weights: Weights = Weights()
    objective: Objective | None = None
    constraints: Constraints = Constraints()
    excluded: tuple[ExcludedPlan, ...] = ()

    @classmethod
    def of(
        cls,
        weights: Weights | Mapping[str, int] | None = None,
        objective: Objective | None = None,
        constraints: Constraints | Mapping[str, Any] | None = None,
        scene: Scene | None = None,
    ) -> "Goal":
        """The goal that a caller's arguments state for a scene, checked.

        With `life` and no `weights` at all, killing the boss counts. A caller's own weights are left as they are.
        """
        if objective is not None and (weights is not None or not callable(objective)):
            raise BadRequest("expected a function of an outcome, in place of 'weights'", field="objective")
        default = Weights(kill=KILL_WEIGHT) if scene and scene.life else _DEFAULT_WEIGHTS
        demands = NO_CONSTRAINTS if constraints is None else convert(as_data(constraints), Constraints, "constraints")
        return cls(
            default if weights is None else convert(as_data(weights), Weights, "weights"),
            objective if objective is None or isinstance(objective, RoundObjective) else _CheckedObjective(objective),
            _spell_out_names(demands, scene) if scene and demands.avoid else demands,
        )

    def get_kill_weight(self, scene: Scene) -> int:
        """What killing the boss takes off the cost in this scene."""
        if self.weights.kill is None:
            return KILL_WEIGHT if scene.health else 0
        return self.weights.kill

    def compute_cost(self, outcome: Outcome, scene: Scene, aftermath: Aftermath | None = None) -> float:
        """The cost of an outcome, with all that follows from it at the table. A caller may give that as `aftermath`."""
        if self.objective:
            return self.objective(outcome)
        weights, after = self.weights, aftermath or compute_aftermath(scene, outcome)
        cost = weights.cost(outcome) + weights.damage * after.stairs_damage + weights.healing * after.healing
        return cost + weights.death * after.death - (self.get_kill_weight(scene) if after.kill else 0)

    def rank_outcome(self, outcome: Outcome, scene: Scene) -> tuple[float, ...]:
        """A key that sorts outcomes from best to worst. Among equal plans, engines prefer fewer skills, then trades."""
        cost = self.compute_cost(outcome, scene)
        return cost, outcome.damage, outcome.time, outcome.tokens, not outcome.loot, -outcome.hits

    def outcome(self, final: Position) -> Outcome | None:
        """The best allowed outcome of stopping in a position, with the hero's guard or without it."""
        covered, limits = final.covered, self.constraints
        allowed = [
            outcome
            for outcome in list_outcomes(final, covered)
            if (limits.max_time is None or outcome.time <= limits.max_time)
            and (limits.max_damage is None or outcome.damage <= limits.max_damage)
            and not any(earlier.beats(covered, outcome) for earlier in self.excluded)
        ]
        if len(allowed) > 1:
            return min(allowed, key=lambda outcome: self.rank_outcome(outcome, final.scene))
        return allowed[0] if allowed else None


class EngineResult(NamedTuple):
    """What an engine found.

    `steps` is None if it found no plan: with `proved`, none exists. `distribution` holds the outcomes that the engine
    expects of the plan, for the referee to confirm. No plan costs less than `bound`. If the distribution is an
    estimate, `sampled` is the number of samples behind it.
    """

    steps: tuple[Step, ...] | None
    distribution: Distribution
    proved: bool
    bound: float
    sampled: int = 0
