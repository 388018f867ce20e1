"""Refits the advisor's networks: `python -m odd_solver.advisor.fitting`. `docs/internals/advisor.md` says how."""
