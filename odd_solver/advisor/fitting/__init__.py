"""Refits the advisor's networks: `python -m odd_solver.advisor.fitting`. `docs/guide/advisor.md` gives the method."""
