"""The legal actions, ranked."""

import time
from collections.abc import Iterator

from odd_solver.advisor import reasons
from odd_solver.advisor.judge import Judge, can_wait, chance_with
from odd_solver.advisor.policies import PLAYING, judge_of
from odd_solver.advisor.rolls import Effort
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

_GROWTH = 4


def advise(
    state: State,
    top: int = 3,
    *,
    samples: int = SAMPLES,
    nodes: int = NODES,
    time_limit: float | None = TIME_LIMIT,
    stop: Stop | None = None,
) -> list[Advice[Action]]:
    """Up to `top` actions, best first. A value is the estimated chance of winning the game after the action.

    Each choice is tried on up to `samples` rolls, as many as `time_limit` allows. Among the dice, the actions are whole
    plans, each searched for up to `nodes`. Without a time limit the advice depends on the state alone.
    """
    state.validate()
    if state.to_move in (CHANCE, OVER):
        raise BadRequest(f"there is nothing to decide. {wording.format_prompt(state, state.phase)}")
    _within("top", top, MAX_TOP)
    effort, deadline, ranked = checked_effort(samples, nodes), Limit(time_limit, stop), []
    # The dice above the boss are searched, not sampled, so one pass serves them.
    for each in [effort] if state.phase == "dice" and not state.at_boss else _passes(effort):
        started = time.monotonic()
        ranked = _ranked(state, judge_of(state, each, deadline.is_reached), top)
        if deadline.is_reached() or deadline.remaining < _GROWTH * (time.monotonic() - started):
            break
    return ranked


def checked_effort(samples: int, nodes: int) -> Effort:
    """The effort that a caller's arguments state."""
    return Effort(_within("samples", samples, MAX_SAMPLES), _within("nodes", nodes, MAX_NODES))


def _within(field: str, count: int, most: int) -> int:
    if isinstance(count, bool) or not isinstance(count, int) or not 1 <= count <= most:
        raise BadRequest(f"{field}: expected a whole number from 1 to {most:,}, got {quote(count)}")
    return count


def _passes(effort: Effort) -> Iterator[Effort]:
    """Ever more samples, so that there is an answer whenever time runs out."""
    samples = PLAYING.samples
    while samples < effort.samples:
        yield effort._replace(samples=samples)
        samples *= _GROWTH
    yield effort


def valued(state: State, judge: Judge) -> list[tuple[Action, float]]:
    """Each legal action away from the dice with its worth, best first. A Healing that can wait never leads."""
    actions = state.legal_actions()
    worths = dict(zip(actions, judge.worths(state, actions), strict=True))
    best = max(worth for action, worth in worths.items() if not can_wait(state, action))
    return sorted(((action, min(worth, best)) for action, worth in worths.items()), key=lambda pair: -pair[1])


def _ranked(state: State, judge: Judge, top: int) -> list[Advice[Action]]:
    if state.phase == "dice":
        plans = sorted(judge.plans(state, top), key=lambda plan: plan.cost)  # A search cut short can be outdone.
        return [Advice(resolving(plan), chance_with(plan), reasons.for_plan(state, plan)) for plan in plans]
    ranked = valued(state, judge)[:top]
    return [Advice(action, worth, reasons.for_action(state, action, judge)) for action, worth in ranked]
