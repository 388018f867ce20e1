"""The three ways in which the computer plays: at random, by the fixed greedy rules, and as the advisor."""

from collections.abc import Mapping
from random import Random
from typing import Final

from odd_solver.advisor.delve import Delve
from odd_solver.advisor.greedy import greedy
from odd_solver.advisor.judge import Judge, sensible
from odd_solver.advisor.network import shipped
from odd_solver.advisor.rolls import Effort
from odd_solver.advisor.showdown import Showdown
from odd_solver.game import State
from odd_solver.game.actions import Action
from odd_solver.game.encounter import resolving
from odd_solver.placement import kernel
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.limits import Stop

PLAYING = Effort(samples=24, nodes=50_000)
"""The advisor's limit as a policy. It has no clock, so a game depends on its seed alone."""


def judge_of(state: State, effort: Effort, stop: Stop | None = None) -> Judge:
    """The judge for a decision in this state."""
    kernel.require("the advisor")
    # The sampled rolls change with each card won, so that no quirk of theirs lasts for a whole game.
    effort = effort._replace(seed=len(state.won_cards))
    return Showdown(effort, stop) if state.at_boss else Delve(shipped(), effort, stop)


def best_action(state: State, judge: Judge) -> Action:
    """The action that the judge values most; of equals, the first."""
    now = state.phase
    if now == "dice":
        return resolving(judge.plans(state)[0])
    actions = sensible(state, now)
    if len(actions) == 1:
        return actions[0]
    worths = judge.worths(state, actions)
    return actions[worths.index(max(worths))]


def advisor(state: State, rng: Random) -> Action:
    """The action with the best estimated chance of winning."""
    return best_action(state, judge_of(state, PLAYING))


def at_random(state: State, rng: Random) -> Action:
    """Any legal action."""
    return rng.choice(state.legal_actions())


POLICIES: Final[Mapping[str, Policy[State, Action]]] = {"advisor": advisor, "greedy": greedy, "random": at_random}
