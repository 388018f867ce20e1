"""Refits the advisor's networks: `python -m odd_solver.advisor.fitting`. `docs/advisor.md` gives the method."""
