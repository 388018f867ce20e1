"""A game state from a player's description of her table, in which only the hero and the dungeon are required."""

from odd_solver.game.situation.building import build_situation
from odd_solver.game.situation.fields import HeroSituation, Situation, SituationFields

__all__ = ["HeroSituation", "Situation", "SituationFields", "build_situation"]
