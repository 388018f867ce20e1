"""Perfect dice play for One Deck Dungeon."""

from typing import TYPE_CHECKING, Any

from odd_solver.placement.goal import Constraints, Weights
from odd_solver.placement.grading import Grade, check
from odd_solver.placement.hints import Hint, hint
from odd_solver.placement.plan import Plan
from odd_solver.placement.solving import frontier, solve, solve_many
from odd_solver.preroll import BossFight, Choices, Odds, Worth, boss_fight, choices, odds, worth
from odd_solver.rules.boxes import Box
from odd_solver.rules.catalog import load_cards
from odd_solver.rules.listing import list_cards
from odd_solver.rules.outcome import Outcome
from odd_solver.rules.position import Position
from odd_solver.rules.rulings import Rules
from odd_solver.rules.setup import position
from odd_solver.tabletop.display.png import to_png
from odd_solver.tabletop.errors import OddSolverError

if TYPE_CHECKING:
    from odd_solver.advisor.consultation import advise

__version__ = "0.1.0"

__all__ = [
    "BossFight",
    "Box",
    "Choices",
    "Constraints",
    "Grade",
    "Hint",
    "OddSolverError",
    "Odds",
    "Outcome",
    "Plan",
    "Position",
    "Rules",
    "Weights",
    "Worth",
    "advise",
    "boss_fight",
    "check",
    "choices",
    "frontier",
    "hint",
    "list_cards",
    "load_cards",
    "odds",
    "position",
    "solve",
    "solve_many",
    "to_png",
    "worth",
]


def __getattr__(name: str) -> Any:
    """Import `advise` when it is first used. It needs numpy, which takes longer to load than all the rest."""
    if name != "advise":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from odd_solver.advisor.consultation import advise

    return advise


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
