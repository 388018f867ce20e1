"""Positions, plans and distributions as SVG."""

from odd_solver.placement.display.pictures import distribution_svg, plan_svg
from odd_solver.rules.display.pictures import position_svg

__all__ = ["distribution_svg", "plan_svg", "position_svg"]
