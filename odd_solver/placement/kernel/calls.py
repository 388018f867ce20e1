"""The kernel's entry points. Each releases the GIL, and stops on Ctrl-C, or when its `Limit` is reached."""

import warnings
from functools import cache
from importlib import import_module
from typing import Any

from odd_solver.placement.goal import Distribution, EngineResult, Goal
from odd_solver.placement.idle_steps import drop_idle_steps
from odd_solver.placement.kernel.encoding import Fields, encode_request
from odd_solver.placement.kernel.replies import Frontier as Frontier
from odd_solver.placement.kernel.replies import Reply, decode_reply
from odd_solver.placement.moves import apply_moves, convert_to_moves
from odd_solver.placement.restrictions import set_kept_dice_aside
from odd_solver.rules.outcome import Outcome, TwoHeroOutcome
from odd_solver.rules.position import Position
from odd_solver.tabletop.errors import Notice, Unsupported
from odd_solver.tabletop.limits import Limit

# The largest position that the kernel holds.
BOX_CAPACITY = 14
DICE_CAPACITY = 48
SKILL_CAPACITY = 32
SUPPLY_CAPACITY = 120

_MODULE = "odd_solver.placement.kernel._kernel"

HandCounts = tuple[tuple[int, int, int, int], ...]
"""For each hero, how many S, A, M and H dice she rolls."""


HOW_TO_BUILD = "install a C++20 compiler, then reinstall with the command that `odd-solver doctor` gives"


@cache
def find_problem() -> str | None:
    """Say why the kernel cannot be used, as the end of a sentence about it, or return None if it can."""
    try:
        import_module(_MODULE)
    except ModuleNotFoundError:
        return "was not built"
    except ImportError as error:
        return f"does not load ({error})"
    return None


def is_available() -> bool:
    """Whether the kernel was built when the package was installed, and loads."""
    return find_problem() is None


def require(what: str) -> None:
    """Say how to get the kernel, if `what` needs it and it is missing."""
    if not is_available():
        raise Unsupported(f"{what} needs the C++ kernel, which {find_problem()}; {HOW_TO_BUILD}")


@cache
def warn_if_missing() -> None:
    """Say once that there is no kernel. Installers hide the output of a build, so its failure is easily missed."""
    if not is_available():
        cost = "so solving is slower, and the odds, the advisor and skills that roll dice do not work"
        warnings.warn(f"the C++ kernel {find_problem()}, {cost}; {HOW_TO_BUILD}", Notice, stacklevel=2)


def fits(position: Position) -> bool:
    """Whether the kernel can hold a position. Each real one fits."""
    boxes, scene = position.boxes, position.scene
    dice = len(position.pool) + len(position.rolling)
    small = len(boxes) <= BOX_CAPACITY and dice <= DICE_CAPACITY and len(scene.offers) <= SKILL_CAPACITY
    return small and (sum(scene.supply) <= SUPPLY_CAPACITY or not scene.offers)


@cache
def _load_module() -> Any:
    require("this question")
    return import_module(_MODULE)


def _ask(question: Fields, position: Position, goal: Goal, limit: Limit) -> Reply[Outcome]:
    scene = position.scene

    def compute_cost(partner_tokens: int, **fields: Any) -> float:
        outcome = TwoHeroOutcome(**fields, partner_tokens=partner_tokens) if scene.tracks_drinker else Outcome(**fields)
        return float(goal.compute_cost(outcome, scene))

    request = encode_request(question, position, goal, limit)
    return decode_reply(
        _load_module().answer(request, None if goal.objective is None else compute_cost, limit.stop), scene
    )


def search(position: Position, goal: Goal, limit: Limit, *, rolling_with: int | None = None) -> EngineResult:
    """Find the best plan up to the next roll. `rolling_with`, an index into `position.offers`, must make that roll.

    The goal's constraints hold however the dice fall.
    """
    scene = position.scene
    required = None if rolling_with is None else scene.offers.index(position.offers[rolling_with])
    start = set_kept_dice_aside(position, goal.constraints) if goal.constraints.keep else position
    reply = _ask({"ask": "solve", "rolling_with": required}, start, goal, limit)
    if not reply.outcomes:
        return EngineResult(None, (), reply.proved, reply.bound)
    steps = tuple([step.to_step(scene) for step in reply.steps])
    if reply.may_have_idle_steps:
        steps = drop_idle_steps(start, goal, steps)
    if start is not position:
        # An effect on every die names the kept dice too, though it leaves them as they are.
        steps = apply_moves(position, convert_to_moves(start, steps))[1]
    return EngineResult(steps, reply.outcomes, reply.proved, reply.bound, reply.sampled)


def count_rolls(position: Position, hand: HandCounts) -> int:
    """Count the different rolls that `solve_all_rolls` has to solve."""
    return _ask({"ask": "count_rolls", "hand": hand}, position, Goal(), Limit()).rolls


def solve_all_rolls(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, part: int = 0, parts: int = 1
) -> tuple[Distribution, bool] | None:
    """Find the outcomes of best play when `hand` is rolled into the position, and whether every roll was proved.

    The rolls are split into `parts` shares, some perhaps empty, and the probabilities of all shares add up to 1. The
    result is None if time runs out first. The supply must hold the hand.
    """
    reply = _ask({"ask": "solve_all_rolls", "hand": hand, "part": part, "parts": parts}, position, goal, limit)
    return None if reply.outcomes is None else (reply.outcomes, reply.proved)


def solve_sampled_rolls(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, seed: int, samples: range, *, quick: bool = False
) -> tuple[list[Distribution], bool]:
    """Find the outcomes of each numbered sample of a roll of `hand`, and whether all were proved best.

    A die's face depends only on the seed, the sample's number, and its hero, colour and place in the hand, so calls
    with one seed share their random numbers. The list is cut short if time runs out. With `quick`, skills that roll
    are played by a heuristic with sampled dice. Each sample then has one outcome, which on average is never better
    than that of best play.
    """
    question = _describe_samples("estimate_samples" if quick else "solve_samples", hand, seed, samples)
    reply = _ask(question, position, goal, limit)
    return reply.sampled_outcomes, reply.proved


def find_all_frontiers(position: Position, hand: HandCounts, limit: Limit) -> tuple[dict[Frontier, float], bool] | None:
    """Find the probability of each frontier when `hand` is rolled, and whether every roll was proved.

    Effects that roll dice are left out. The result is None if time runs out first.
    """
    reply = _ask({"ask": "find_all_frontiers", "hand": hand}, position.without_chance(), Goal(), limit)
    return None if reply.frontiers is None else (dict(reply.frontiers), reply.proved)


def find_sampled_frontiers(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, seed: int, samples: range
) -> tuple[list[Frontier], bool]:
    """Find the frontier of each sample, once the heuristic has made the rolls that suit `goal`.

    The samples are those of `solve_sampled_rolls`.
    """
    reply = _ask(_describe_samples("find_sampled_frontiers", hand, seed, samples), position, goal, limit)
    return reply.sampled_frontiers, reply.proved


def play_sampled_rolls(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, seed: int, samples: range
) -> list[Outcome]:
    """The outcome of each sample of `solve_sampled_rolls` under a quick player, who is good but not perfect.

    Its time grows only linearly with the number of skills. The list is cut short if time runs out.
    """
    reply = _ask(_describe_samples("play_samples", hand, seed, samples), position, goal, limit)
    return [outcome for ((outcome, _),) in reply.sampled_outcomes]


def play_sampled_frontiers(
    position: Position, hand: HandCounts, goal: Goal, limit: Limit, seed: int, samples: range
) -> list[Frontier]:
    """The frontiers that the quick player finds for the samples of `find_sampled_frontiers`."""
    return _ask(
        _describe_samples("play_sample_frontiers", hand, seed, samples), position, goal, limit
    ).sampled_frontiers


def _describe_samples(ask: str, hand: HandCounts, seed: int, samples: range) -> Fields:
    return {"ask": ask, "hand": hand, "seed": seed % 2**64, "first": samples.start, "end": samples.stop}
