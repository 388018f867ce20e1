"""The legal actions of a state, ranked by the chance of winning."""

import time
from collections.abc import Iterator

from odd_solver.advisor import reasons
from odd_solver.advisor.evaluator import Evaluator, can_wait, get_win_chance
from odd_solver.advisor.policies import POLICY_SAMPLES, make_evaluator
from odd_solver.game import State
from odd_solver.game.actions import Action
from odd_solver.game.display import wording
from odd_solver.game.encounter import resolving
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import CHANCE, OVER, Advice
from odd_solver.tabletop.limits import Limit, Stop
from odd_solver.tabletop.names import quote

SAMPLES, MAX_SAMPLES = 96, 2000
NODES, MAX_NODES = 1_000_000, 10**10
MAX_TOP = 50
TIME_LIMIT = 5.0

_SAMPLE_GROWTH = 4


def advise(
    state: State,
    top: int = 3,
    *,
    samples: int = SAMPLES,
    nodes: int = NODES,
    time_limit: float | None = TIME_LIMIT,
    stop: Stop | None = None,
) -> list[Advice[Action]]:
    """Rank the actions of a state by the estimated chance of winning the game after them.

    Args:
        state: A state in which the party has something to decide.
        top: The most actions to return, up to 50.
        samples: On how many sampled rolls each choice is tried, up to 2,000, as far as the time allows.
        nodes: How many nodes the kernel may search for dice that are already rolled.
        time_limit: The most seconds to take. With None, the advice depends on the state alone.
        stop: A function that is called now and then. Once it returns true, the best advice so far is returned.

    Returns:
        The best actions first. With the dice rolled, each is a whole plan, which `State.apply` plays in one move.
    """
    state.validate()
    if state.to_move in (CHANCE, OVER):
        raise BadRequest(f"there is nothing to decide. {wording.format_prompt(state, state.phase)}")
    check_count("top", top, MAX_TOP)
    check_count("samples", samples, MAX_SAMPLES)
    limit, ranked = Limit(time_limit, stop, nodes=check_count("nodes", nodes, MAX_NODES)), []
    # On the floors nothing is sampled once the dice are rolled, so one pass is enough.
    for count in [samples] if state.phase == "dice" and not state.at_boss else _list_sample_counts(samples):
        started = time.monotonic()
        ranked = _build_advice(state, make_evaluator(state, limit, count), top)
        if limit.is_reached() or limit.remaining < _SAMPLE_GROWTH * (time.monotonic() - started):
            break
    return ranked


def check_count(field: str, count: int, most: int) -> int:
    """Return a caller's count, or raise `BadRequest` if it is not a whole number from 1 to `most`."""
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


def rank_actions(state: State, evaluator: Evaluator) -> list[tuple[Action, float]]:
    """Each legal action with its value, best first, unless dice are rolled. A Healing that can wait never leads."""
    actions = state.legal_actions()
    values = dict(zip(actions, evaluator.evaluate_actions(state, actions), strict=True))
    best = max(value for action, value in values.items() if not can_wait(state, action))
    return sorted(((action, min(value, best)) for action, value in values.items()), key=lambda pair: -pair[1])


def _build_advice(state: State, evaluator: Evaluator, top: int) -> list[Advice[Action]]:
    if state.phase == "dice":
        plans = evaluator.rank_plans(state, top)
        return [
            Advice(resolving(plan), get_win_chance(plan), reasons.explain_plan(plan, is_best=plan is plans[0]))
            for plan in plans
        ]
    ranked = rank_actions(state, evaluator)[:top]
    return [Advice(action, value, reasons.explain_action(state, action, evaluator)) for action, value in ranked]
