"""The rules of an encounter as a CP-SAT model. It solves any position without chance, exactly.

Dice that are alike are counted, never told apart. `boxes`, `trades`, `skills` and `consequences` each state one part of
the rulebook. `programs` joins them, `relaxed` and `stages` add more and more of the order of play, and `search` runs
those models in turn.
"""

from odd_solver.placement.cpsat.engine import solve

__all__ = ["solve"]
