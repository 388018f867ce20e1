"""Advice for a game of One Deck Dungeon, the review of a game that was played, and studies of many games."""

from odd_solver.advisor.advice import advise
from odd_solver.advisor.grading import Review, review
from odd_solver.advisor.policies import POLICIES
from odd_solver.advisor.studies.comparison import Comparison, compare
from odd_solver.advisor.studies.grids import Grid, grid
from odd_solver.advisor.studies.records import GameRecord
from odd_solver.advisor.studies.simulation import Summary, simulate
from odd_solver.advisor.studies.tiers import TierEntry, TierList, tier_list

__all__ = [
    "POLICIES",
    "Comparison",
    "GameRecord",
    "Grid",
    "Review",
    "Summary",
    "TierEntry",
    "TierList",
    "advise",
    "compare",
    "grid",
    "review",
    "simulate",
    "tier_list",
]
