"""The best turn: an expectimax over steps, tiles, the bag and the dice, with estimates at its leaves."""

from odd_solver.karak.advisor.advice import TurnAdvice, advise, advisor

__all__ = ["TurnAdvice", "advise", "advisor"]
