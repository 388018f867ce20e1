"""Boss Monster: the whole base game, exact advice on what is in view, and an advisor for the turn."""

from odd_solver.boss_monster.advice.baseline_bot import baseline
from odd_solver.boss_monster.advice.exact import cheapest_kill, forced, forecast_builds, plan_adventure
from odd_solver.boss_monster.advice.odds import hero_odds
from odd_solver.boss_monster.advice.ranking import advise, advisor
from odd_solver.boss_monster.positions.reading import list_assumptions, load_position, read_position
from odd_solver.boss_monster.positions.writing import write_position
from odd_solver.boss_monster.rules.actions import Action, Build, Cast, Choose, Draw, Pass, Target, Use, Wait
from odd_solver.boss_monster.simulation import simulate
from odd_solver.boss_monster.state import GAME, State, new_game

__all__ = [
    "GAME",
    "Action",
    "Build",
    "Cast",
    "Choose",
    "Draw",
    "Pass",
    "State",
    "Target",
    "Use",
    "Wait",
    "advise",
    "advisor",
    "baseline",
    "cheapest_kill",
    "forced",
    "forecast_builds",
    "hero_odds",
    "list_assumptions",
    "load_position",
    "new_game",
    "plan_adventure",
    "read_position",
    "simulate",
    "write_position",
]
