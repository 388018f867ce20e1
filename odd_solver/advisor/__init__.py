"""What to do next in a game of One Deck Dungeon, what was lost in one that is played, and many games at once."""

from odd_solver.advisor.advice import advise
from odd_solver.advisor.grading import Review, review
from odd_solver.advisor.policies import POLICIES
from odd_solver.advisor.simulation import Summary, simulate

__all__ = ["POLICIES", "Review", "Summary", "advise", "review", "simulate"]
