"""The rules of an encounter as a constraint program for OR-Tools' CP-SAT. It solves any position without chance.

`model` states the rules, and `search` finds the best plan quickly. `odd_solver.cpsat` opens the model to users.
"""

from odd_solver.placement.cpsat.search.engine import solve

__all__ = ["solve"]
