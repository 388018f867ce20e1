"""The three ways in which the computer plays: as the advisor, by the fixed greedy rules, and at random."""

from collections.abc import Mapping
from random import Random
from typing import Final

from odd_solver.advisor.boss_evaluator import BossEvaluator, PredictingBossEvaluator
from odd_solver.advisor.caveats import is_familiar
from odd_solver.advisor.evaluator import Evaluator
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.forecast import NETWORK_AS_SAMPLES, build_sampling_position, scale_samples
from odd_solver.advisor.greedy import play_greedily
from odd_solver.advisor.value import get_model
from odd_solver.game import State
from odd_solver.game.actions import Action
from odd_solver.game.table import Room
from odd_solver.placement import kernel
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.limits import Limit

POLICY_SAMPLES = 24
POLICY_LIMIT = Limit(nodes=150_000)
"""The advisor's limit when it plays a game itself. It has no clock, so that a game depends on its seed alone."""


def make_evaluator(state: State, limit: Limit = POLICY_LIMIT, samples: int = POLICY_SAMPLES) -> Evaluator:
    """The evaluator for a decision in this state."""
    kernel.require("the advisor")
    # The seed changes with each card won, so that one unusual set of sampled rolls cannot bias a whole game.
    seed = len(state.won_cards)
    if not state.at_boss:
        return FloorEvaluator(get_model(state), limit, samples, seed, trusts_network=is_familiar(state))
    scaled = scale_samples(build_sampling_position(state.but(room=Room()), tokens=1).scene, samples)
    if not is_familiar(state):
        return BossEvaluator(limit, max(scaled, min(samples, NETWORK_AS_SAMPLES)), seed)
    return (BossEvaluator if scaled > NETWORK_AS_SAMPLES else PredictingBossEvaluator)(limit, scaled, seed)


def play_as_advisor(state: State, rng: Random) -> Action:
    """The action with the best estimated chance of winning."""
    return make_evaluator(state).choose_action(state, state.phase)


def play_randomly(state: State, rng: Random) -> Action:
    """Any legal action."""
    return rng.choice(state.legal_actions())


POLICIES: Final[Mapping[str, Policy[State, Action]]] = {
    "advisor": play_as_advisor,
    "greedy": play_greedily,
    "random": play_randomly,
}
"""The built-in policies by name. Each takes a state and a `random.Random`, and returns an action."""
