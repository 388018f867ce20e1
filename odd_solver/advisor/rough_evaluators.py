"""Evaluators that take a few milliseconds, for when time runs out before the real ones have an answer."""

from odd_solver.advisor.boss_evaluator import PredictingBossEvaluator
from odd_solver.advisor.evaluator import QUICK_LIMIT, Evaluator
from odd_solver.advisor.floor_evaluator import FloorEvaluator
from odd_solver.advisor.value import get_model
from odd_solver.game.actions import Action
from odd_solver.game.phases import Phase
from odd_solver.game.table import Stage, Table

_SAMPLES = 4


def make_rough_evaluator(table: Table) -> Evaluator:
    """The rough evaluator for a decision at this table. It has no clock, and does a small, fixed amount of work."""
    if table.at_boss:
        return PredictingBossEvaluator(QUICK_LIMIT, _SAMPLES, seed=0)
    return _RoughFloorEvaluator(get_model(table), QUICK_LIMIT, _SAMPLES, seed=0)


class _RoughFloorEvaluator(FloorEvaluator):
    """Looks ahead with fewer choices: no feat, the first item for Drain, and no card behind a closed door."""

    most_hidden_cards = 0

    def list_choices(self, table: Table, phase: Phase | Stage) -> list[Action]:
        choices = super().list_choices(table, phase)
        return choices[:1] if phase in ("drain", "prepare") else choices
