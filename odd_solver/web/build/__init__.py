"""Builds the npm package and the static site. Run it as `python -m odd_solver.web.build OUT`."""
