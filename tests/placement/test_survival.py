"""Given `health`, no plan dies where some plan survives, and none spares a boss that some plan kills."""

import random
from itertools import product

from hypothesis import given, reject, settings
from hypothesis import strategies as st
from msgspec import structs

from odd_solver import position, solve
from tests.support import brute_force
from tests.support.engines import both_engines
from tests.support.strategies import random_fields


def deal(seed):
    """A random position in which the heroes are close to death, the stairs are near and any boss is nearly beaten."""
    rng = random.Random(seed)
    fields = random_fields(rng, dice=4, boxes=3) | {"life": None, "health": rng.randint(1, 3)}
    fields |= rng.choice([{"deck": rng.randint(1, 2)}, {"deck": 0, "stairs": rng.randint(0, 2)}])
    if "partner" in fields:
        fields["partner"] |= {"health": rng.randint(1, 2)}
    start = position(**fields)
    if (encounter := start.scene.encounter).kind == "boss":
        encounter = structs.replace(encounter, boss_damage=encounter.boss_health - 1)
    return structs.replace(start, scene=structs.replace(start.scene, encounter=encounter))


def can_survive(scene, outcome):
    """Try every way to share out the damage and the Healing. This restates the rules apart from the product's code."""
    from_stairs = 0 if scene.deck is None else (scene.stairs + max(0, outcome.time - scene.deck)) // 3
    spare = scene.tokens - outcome.tokens
    if len(scene.health) == 1:
        return outcome.damage + from_stairs - 2 * spare < scene.health[0]
    halves = {outcome.damage // 2, (outcome.damage + 1) // 2}
    return any(
        half + steps - 2 * healed < scene.health[0]
        and outcome.damage - half + from_stairs - steps - 2 * (spare - healed) < scene.health[1]
        for half, steps, healed in product(halves, range(from_stairs + 1), range(spare + 1))
    )


@both_engines
@settings(max_examples=60)
@given(seed=st.integers(0, 10**9))
def test_a_plan_survives_and_kills_whenever_any_plan_does(engine, seed):
    start = deal(seed)
    try:
        outcomes = {outcome for _, outcome in brute_force.endings(start, most=800)}
    except brute_force.TooBig:
        reject()
    survived = [outcome for outcome in outcomes if can_survive(start.scene, outcome)]
    can_kill = start.scene.encounter.kind == "boss" and any(outcome.hits >= 1 for outcome in survived)
    plan = solve(start, engine=engine, time_limit=None)
    assert (plan.death, plan.kill) == (not survived, can_kill)
