"""Before the roll: the odds of a hand, the choices at the door, and the boss fight."""

from odd_solver.odds.boss import BossFight, boss_fight
from odd_solver.odds.encounter import odds, worth
from odd_solver.odds.ranking import choices
from odd_solver.odds.results import Choices, Odds, Worth

__all__ = ["BossFight", "Choices", "Odds", "Worth", "boss_fight", "choices", "odds", "worth"]
