"""Advice for a game of One Deck Dungeon, the review of a game that was played, and the simulation of many games."""

from odd_solver.advisor.advice import advise
from odd_solver.advisor.grading import Review, review
from odd_solver.advisor.policies import POLICIES
from odd_solver.advisor.simulation import Summary, simulate

__all__ = ["POLICIES", "Review", "Summary", "advise", "review", "simulate"]
