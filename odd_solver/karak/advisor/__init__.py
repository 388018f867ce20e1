"""The advisor searches one turn by expectimax, and estimates the value of the positions in which it ends."""

from odd_solver.karak.advisor.advice import TurnAdvice, advise, play_advisor

__all__ = ["TurnAdvice", "advise", "play_advisor"]
