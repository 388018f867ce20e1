"""Evaluators that take a few milliseconds, for when time runs out before the real ones have an answer."""

import math
from collections.abc import Callable

from msgspec import structs

from odd_solver.advisor.boss_evaluator import BossEvaluator, add_margin
from odd_solver.advisor.evaluator import QUICK_LIMIT, Evaluator
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.party_features import extract_party_features, predict_strengths
from odd_solver.advisor.weights import get_networks
from odd_solver.game import encounter
from odd_solver.game.actions import Action
from odd_solver.game.phases import Phase
from odd_solver.game.table import Stage, Table
from odd_solver.rules.aftermath import compute_aftermath
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.potions import HEALING_OTHERWISE

_SAMPLES = 4


def make_rough_evaluator(table: Table) -> Evaluator:
    """The rough evaluator for a decision at this table. It has no clock, and does a small, fixed amount of work."""
    if table.at_boss:
        return _RoughBossEvaluator(QUICK_LIMIT, _SAMPLES, seed=0)
    return _RoughFloorEvaluator(get_networks(), QUICK_LIMIT, _SAMPLES, seed=0)


class _RoughFloorEvaluator(FloorEvaluator):
    """Looks ahead with fewer choices: no feat, the first item for Drain, and as loot either the first choice or XP."""

    def list_choices(self, table: Table, phase: Phase | Stage) -> list[Action]:
        choices = super().list_choices(table, phase)
        if phase in ("drain", "prepare", "store"):
            return choices[:1]
        return choices[:1] + choices[1:][-1:] if phase == "loot" else choices


class _RoughBossEvaluator(BossEvaluator):
    """Treats the fight as a race between the mean hits and the mean damage that the strength network predicts."""

    def evaluate_roll(self, table: Table) -> float:
        return self.make_win_chance_fn(table)(Outcome())

    def make_win_chance_fn(self, table: Table) -> Callable[[Outcome], float]:
        health = tuple(map(table.life, table.seats))
        scene = structs.replace(encounter.build_table_position(table).scene, health=health)
        mean = predict_strengths(get_networks(), extract_party_features(table))
        boss_health = table.boss.health - (table.boss_damage or 0)

        def estimate(outcome: Outcome) -> float:
            aftermath = compute_aftermath(scene, outcome)
            if aftermath.death or aftermath.kill:
                return float(aftermath.kill)
            to_come = mean["damage"] * max(1, (boss_health - outcome.hits) / max(mean["hits"], 0.1))
            can_take = sum(health) - outcome.damage + HEALING_OTHERWISE * (table.tokens - outcome.tokens)
            # The spread of the damage to come grows with its square root, as for any sum of independent rounds.
            return add_margin((1 + math.tanh((can_take - to_come) / (2 + math.sqrt(to_come)))) / 2)

        return estimate
