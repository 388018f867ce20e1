"""A position as a constraint program for OR-Tools' CP-SAT, open to your own constraints and objective."""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from odd_solver.placement.engines import TIME_LIMIT, list_rolling_skills, require_cpsat
from odd_solver.tabletop.shorthands import to_builtin

try:
    from ortools.sat.python.cp_model import CpModel, IntVar
except ImportError:
    require_cpsat("odd_solver.cpsat")
    raise

from odd_solver.placement.cpsat.listing import format_model
from odd_solver.placement.cpsat.model.bounds import DiceBounds
from odd_solver.placement.cpsat.model.decode import read_outcome, read_plan
from odd_solver.placement.cpsat.model.exact import ExactProgram
from odd_solver.placement.cpsat.model.rulebook import Rule
from odd_solver.placement.cpsat.model.variables import tally, weighted_sum
from odd_solver.placement.cpsat.search.solver import SolverResult
from odd_solver.placement.cpsat.search.user_model import check_parameters, solve_user_model
from odd_solver.placement.goal import Constraints, Goal, Weights
from odd_solver.placement.moves import apply_moves
from odd_solver.placement.plan import Plan
from odd_solver.placement.restrictions import list_allowed_offers, set_kept_dice_aside
from odd_solver.rules.outcome import list_outcomes
from odd_solver.rules.position import Position
from odd_solver.rules.referee import play
from odd_solver.tabletop.errors import BadRequest, Impossible, TooLarge, Unsupported
from odd_solver.tabletop.limits import Limit, Stop
from odd_solver.tabletop.names import quote, resolve_name

__all__ = ["Model"]

_MAX_USES = 64


class _BySkill(dict[str, IntVar]):
    """Variables by the id of a skill or potion. Any other spelling of its name finds it too."""

    def __missing__(self, name: str) -> IntVar:
        return self[resolve_name("skill or potion", str(name), self, "used")]


class Model:
    """Every legal plan for a position, as a CP-SAT model whose objective is the plan's cost.

    Add constraints to `cp`, or give it another objective, and then call `solve`. The variables below are exact in every
    solution, so a constraint that makes the plan worse is obeyed like any other. Effects that roll dice are left out,
    as with `chance=False`. `print(model)` lists the constraints under the rules that they state.

    >>> from odd_solver import position
    >>> model = Model(position("S5 S3 S2 S1 A4 A2 M4", "goblin", open_doors=2, skills=["cleave"]))
    >>> _ = model.cp.add(model.trades == 0)
    >>> plan = model.solve()
    >>> plan.damage, plan.time
    (2, 1)

    Args:
        position: What `odd_solver.position` returns. It may offer up to 64 uses of skills and potions, where a potion
            counts once for each token and each hero.
        weights: What each figure costs, as in `solve`.
        constraints: Demands on the plan, as in `solve`.

    Attributes:
        cp: The model itself, an `ortools.sat.python.cp_model.CpModel`.
        covered: For each box, by its number, whether it ends up covered.
        used: For each skill and potion of the party, by name, how often the plan uses it. The partner's skills are
            named like `partner:cleave`. A guard such as Kiting is here too.
        trades: How many trades the plan makes.
        damage: The damage of the consequences.
        time: Their time.
        tokens: The tokens spent on potions in this encounter, apart from Healing.
        loot: Whether the loot is kept.
        hits: The change in the boss's damage.
        stairs_damage: The damage dealt by time that the deck cannot pay.
        healing: The tokens that Healing must take for the party to survive.
        death: Whether a hero dies.
        kill: Whether the party survives and kills the boss.
        cost: The plan's cost under the weights.
    """

    def __init__(
        self,
        position: Position,
        *,
        weights: Weights | Mapping[str, int] | None = None,
        constraints: Constraints | Mapping[str, Any] | None = None,
    ) -> None:
        if not isinstance(position, Position):
            raise BadRequest(f"expected what odd_solver.position returns, got {quote(position)}", field="position")
        if position.rolling:
            raise Unsupported("the model cannot weigh dice in the air; first say how they landed, in a 'rolled' step")
        self._goal = goal = Goal.of(weights, None, constraints, position.scene)
        goal.constraints.check(position)
        self._start, self._left_out = position.without_chance(), list_rolling_skills(position)
        offers = list(list_allowed_offers(self._start, goal.constraints))
        if len(offers) > _MAX_USES:
            raise TooLarge(f"{len(offers)} uses of skills and potions are more than the model's limit of {_MAX_USES}")
        bounds = DiceBounds(set_kept_dice_aside(self._start, goal.constraints), offers)
        self._program = program = ExactProgram(bounds, goal, Limit())
        outcome, after, define = program.outcome, program.aftermath, program.model.define

        self.cp: CpModel = program.model.cp
        self.covered: tuple[IntVar, ...] = tuple(
            program.boxes.covered[index] if not done else program.model.new_int(f"covered[{index}]", 1, 1)
            for index, done in enumerate(position.covered)
        )
        self.used: Mapping[str, IntVar] = self._count_uses()
        self.trades: IntVar = define(Rule.TRADE, "trades", program.trade_count)
        self.damage: IntVar = define(Rule.CONSEQUENCES, "damage", outcome.damage)
        self.time: IntVar = define(Rule.CONSEQUENCES, "time", outcome.time)
        self.tokens: IntVar = define(Rule.SKILL_COST, "tokens", outcome.tokens)
        self.loot: IntVar = define(Rule.CONSEQUENCES, "loot", weighted_sum((1, tally([], 1)), (-1, outcome.lost_loot)))
        self.hits: IntVar = define(Rule.CONSEQUENCES, "hits", outcome.hits)
        self.stairs_damage: IntVar = define(Rule.STAIRS, "stairs_damage", after.stairs_damage)
        self.healing: IntVar = define(Rule.HEALING, "healing", after.healing)
        self.death: IntVar = define(Rule.HEALING, "death", after.death)
        self.kill: IntVar = define(Rule.KILL, "kill", after.kill)
        self.cost: IntVar = define(Rule.COST, "cost", program.rank[0])
        self.cp.minimize(self.cost)
        self._cost_objective = str(self.cp.proto.objective)
        for constraint, rule in zip(self.cp.proto.constraints, program.model.rules, strict=True):
            constraint.name = rule

    def _count_uses(self) -> _BySkill:
        """A variable for each skill, potion and guard of the party. It is fixed at 0 if that cannot be used here."""
        program, scene = self._program, self._start.scene
        used = _BySkill({use.offer.key: use.used for use in program.uses if not use.offer.potion})
        if scene.guard and isinstance(program.outcome.takes_guard, IntVar):
            used[scene.guard.id] = program.outcome.takes_guard
        held = [f"{'partner:' * seat}{skill.id}" for seat, own in enumerate(scene.skills) for skill in own]
        for key in (*held, *(each.id for each in (*scene.potions, scene.guard) if each)):
            if key not in used:
                count = tally((1, use.used) for use in program.uses if use.offer.key == key)
                used[key] = program.model.define(Rule.SKILL_COST, f"used[{key}]", count)
        return used

    def solve(self, *, time_limit: float | None = TIME_LIMIT, stop: Stop | None = None, **parameters: Any) -> Plan:
        """The best plan for the objective of `cp` that meets all of its constraints. The model is left as it is.

        Among equally good plans, a fixed amount of work goes into finding the cheapest and the shortest. The plan is
        `proved` if no other does better on the objective. Its `cost` is under the weights, whatever the objective is.

        Args:
            time_limit: The seconds after which the best plan so far is returned. None means no limit.
            stop: A function that is asked now and then. Once it returns true, the search ends in the same way.
            **parameters: Fields of CP-SAT's `SatParameters`, such as `num_workers=8` or `log_search_progress=True`. The
                default is one worker, which gives the same plan every time.

        Raises:
            Impossible: No plan meets the constraints, or none was found in time.
        """
        check_parameters(parameters)
        plans = self.solve_all(top=1, time_limit=time_limit, stop=stop, **parameters)
        if not plans:
            raise Impossible("no plan meets the model's constraints")
        return plans[0]

    def solve_all(
        self,
        *,
        top: int | None = None,
        time_limit: float | None = TIME_LIMIT,
        stop: Stop | None = None,
        **parameters: Any,
    ) -> list[Plan]:
        """The best plan for each set of boxes that a plan can cover, best first. It is empty if there is no plan.

        The list is complete, or has its `top` plans, if its last plan is `proved`.

        Args:
            top: The most plans to list. None means all of them.
            time_limit: The seconds for the whole list. None means no limit.
            stop: As in `solve`.
            **parameters: As in `solve`.

        Raises:
            Impossible: The time ran out before a first plan was found.
        """
        top = to_builtin(top)
        if top is not None and not (isinstance(top, int) and top >= 1):
            raise BadRequest(f"expected a whole number from 1, got {quote(top)}", field="top")
        check_parameters(parameters)
        limit = Limit(parameters.pop("max_time_in_seconds", time_limit), stop)
        model, program = self.cp.clone(), self._program
        ties = [*program.rank, program.use_count, program.trade_count, program.count_dice_handled()]
        plans: list[Plan] = []
        while len(plans) != top and (not plans or plans[-1].proved):
            result = solve_user_model(model, ties, parameters, limit)
            if result.read is None:
                if not (result.proved or plans):
                    raise Impossible("no plan that meets the model's constraints was found in time")
                plans[-1:] = [structs.replace(plan, proved=result.proved) for plan in plans[-1:]]
                break
            plans.append(self._make_plan(result))
            model.add_bool_or([~box if result.read(box) else box for box in self.covered])
        return plans

    def _make_plan(self, result: SolverResult) -> Plan:
        """A solution as a plan, once the referee has replayed its steps and agreed with its figures."""
        program, start, read = self._program, self._start, result.read
        assert read is not None
        steps = apply_moves(program.bounds.position, read_plan(program, read))[1]
        final, outcome = play(start, steps), read_outcome(program.outcome, read)
        cost = self._goal.compute_cost(outcome, start.scene)
        covered = tuple(bool(read(box)) for box in self.covered)
        if outcome not in list_outcomes(final) or (covered, cost) != (final.covered, read(self.cost)):
            raise RuntimeError(f"the referee does not confirm the model's {outcome}, which is a bug")
        bound: float = program.rank[0].least
        if self.cp.proto.has_objective() and str(self.cp.proto.objective) == self._cost_objective:
            bound = cost if result.proved else max(bound, result.bound)
        return Plan(
            position=start,
            steps=steps,
            final=final,
            distribution=((outcome, 1.0),),
            cost=cost,
            proved=result.proved,
            bound=bound,
            engine="cpsat",
            goal=self._goal,
            left_out=self._left_out,
        )

    def __str__(self) -> str:
        return format_model(self.cp)
