"""The legal actions of a state, ranked by the chance of winning."""

import time
from collections.abc import Iterator
from contextlib import suppress

from msgspec import structs

from odd_solver.advisor import reasons
from odd_solver.advisor.evaluator import Evaluator, can_wait, get_win_chance
from odd_solver.advisor.policies import POLICY_SAMPLES, make_evaluator
from odd_solver.advisor.rollouts import MAX_ROLLOUTS, MOST_CANDIDATES, improve_advice
from odd_solver.advisor.rough_evaluators import make_rough_evaluator
from odd_solver.game import State
from odd_solver.game.actions import Action
from odd_solver.game.display import wording
from odd_solver.game.encounter import resolving
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, OVER, Advice
from odd_solver.tabletop.limits import Limit, Stop
from odd_solver.tabletop.names import quote
from odd_solver.tabletop.shorthands import to_builtin

SAMPLES, MAX_SAMPLES = 96, 2000
NODES, MAX_NODES = 1_000_000, 10**10
MAX_TOP = 50
TIME_LIMIT = 5.0
TIME_RAN_OUT = "Time ran out, so this is only a rough estimate."

_SAMPLE_GROWTH = 4
_SECONDS_FOR_ROUGH_ADVICE = 0.05


def advise(
    state: State,
    top: int = 3,
    *,
    samples: int = SAMPLES,
    nodes: int = NODES,
    time_limit: float | None = TIME_LIMIT,
    stop: Stop | None = None,
    rollouts: int = 0,
) -> list[Advice[Action]]:
    """Rank the actions of a state by the estimated chance of winning the game after them.

    Args:
        state: A state in which the party has something to decide.
        top: The most actions to return, up to 50.
        samples: On how many sampled rolls each choice is tried, up to 2,000, as far as the time allows. A party with
            many skills gets fewer.
        nodes: How many nodes the kernel may search for dice that are already rolled.
        time_limit: The most seconds to take. If they are too few, the advice is rough, and its reasons say so. With
            None, the advice depends on the state alone.
        stop: A function that is called now and then. Once it returns true, the best advice so far is returned.
        rollouts: How many games to play on to the end from each of the best actions, up to 100,000, as far as the time
            allows. This is slow, and corrects the estimates. In the boss fight nothing is left for it to correct.

    Returns:
        The best actions first. With the dice rolled, each is a whole plan, which `State.apply` plays in one move.
    """
    return advise_among(
        state, None, top, samples=samples, nodes=nodes, time_limit=time_limit, stop=stop, rollouts=rollouts
    )


def advise_among(
    state: State,
    actions: list[Action] | None,
    top: int,
    *,
    samples: int = SAMPLES,
    nodes: int = NODES,
    time_limit: float | None = TIME_LIMIT,
    stop: Stop | None = None,
    rollouts: int = 0,
) -> list[Advice[Action]]:
    """As `advise`, but it weighs only these actions. None stands for all, and is the only choice for rolled dice."""
    state.validate()
    if state.to_move in (CHANCE, OVER):
        raise BadRequest(f"there is nothing to decide. {wording.format_prompt(state, state.phase)}")
    check_count("top", top, MAX_TOP)
    check_count("samples", samples, MAX_SAMPLES)
    limit = Limit(time_limit, stop, nodes=check_count("nodes", nodes, MAX_NODES))
    if rollouts == 0:
        return _refine_advice(state, actions, top, limit, samples) or _build_rough_advice(state, actions, top)
    check_count("rollouts", rollouts, MAX_ROLLOUTS)
    ranked = _refine_advice(state, actions, max(top, MOST_CANDIDATES), limit, samples)
    return improve_advice(state, ranked, rollouts, limit)[:top] if ranked else _build_rough_advice(state, actions, top)


def _refine_advice(
    state: State, actions: list[Action] | None, top: int, limit: Limit, samples: int
) -> list[Advice[Action]]:
    """The advice of the last pass that ends within the limit, or none if not even the first does."""
    ranked: list[Advice[Action]] = []
    # On the floors nothing is sampled once the dice are rolled, so one pass is enough.
    counts = [samples] if state.phase == "dice" and not state.at_boss else _list_sample_counts(samples)
    with suppress(TimeoutError):
        for count in counts:
            started, left = time.monotonic(), limit.remaining
            share = limit if ranked else limit.narrow(left - min(left / 4, _SECONDS_FOR_ROUGH_ADVICE))
            latest = _build_advice(state, actions, make_evaluator(state, share, count), top)
            if ranked and limit.is_reached():  # Its search may have been cut short, unlike that of the pass before.
                break
            ranked = latest
            if limit.is_reached() or limit.remaining < _SAMPLE_GROWTH * (time.monotonic() - started):
                break
    return ranked


def _build_rough_advice(state: State, actions: list[Action] | None, top: int) -> list[Advice[Action]]:
    """Advice that takes a few milliseconds, and says that it is rough. For a roll it is one plan."""
    ranked = _build_advice(state, actions, make_rough_evaluator(state), 1 if state.phase == "dice" else top)
    return [structs.replace(each, reason=f"{each.reason} {TIME_RAN_OUT}") for each in ranked]


def check_count(field: str, count: int, most: int) -> int:
    """Return a caller's count, or raise `BadRequest` if it is not a whole number from 1 to `most`."""
    count = to_builtin(count)
    if isinstance(count, bool) or not isinstance(count, int) or not 1 <= count <= most:
        raise BadRequest(f"expected a whole number from 1 to {most:,}, got {quote(count)}", field=field)
    return count


def _list_sample_counts(most: int) -> Iterator[int]:
    """The samples of each pass. They grow, as in iterative deepening, so there is an answer whenever time runs out."""
    samples = POLICY_SAMPLES
    while samples < most:
        yield samples
        samples *= _SAMPLE_GROWTH
    yield most


def rank_actions(state: State, evaluator: Evaluator, actions: list[Action] | None = None) -> list[tuple[Action, float]]:
    """These actions, or all legal ones, with their values and best first. A Healing that can wait never leads."""
    actions = actions or state.legal_actions()
    values = dict(zip(actions, evaluator.evaluate_actions(state, actions), strict=True))
    best = max(value for action, value in values.items() if not can_wait(state, action))
    return sorted(((action, min(value, best)) for action, value in values.items()), key=lambda pair: -pair[1])


def _build_advice(state: State, actions: list[Action] | None, evaluator: Evaluator, top: int) -> list[Advice[Action]]:
    if state.phase == "dice":
        plans = evaluator.rank_plans(state, top)
        return [
            Advice(resolving(plan), get_win_chance(plan), reasons.explain_plan(plan, is_best=plan is plans[0]))
            for plan in plans
        ]
    ranked = rank_actions(state, evaluator, actions)[:top]
    return [Advice(action, value, reasons.explain_action(state, action, evaluator)) for action, value in ranked]
