"""Before the roll: the odds of a hand, the choices at the door, and the boss fight."""

from odd_solver.preroll.api import boss_fight, choices, odds, worth
from odd_solver.preroll.boss.result import BossFight
from odd_solver.preroll.results import Choices, Odds, Worth

__all__ = ["BossFight", "Choices", "Odds", "Worth", "boss_fight", "choices", "odds", "worth"]
