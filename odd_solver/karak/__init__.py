"""Karak, the dice and tile dungeon game: its rules, exact odds and an advisor."""

from odd_solver.karak import actions
from odd_solver.karak.advisor import TurnAdvice, advise
from odd_solver.karak.dragon import DragonOdds, dragon_odds
from odd_solver.karak.fight import FightOdds, FightOption, fight_odds, fight_options
from odd_solver.karak.position import load_position, read_position, write_position
from odd_solver.karak.room import RoomOdds, room_odds
from odd_solver.karak.routes import Route, Routes, shortest_routes
from odd_solver.karak.rules.board import Board, Tile
from odd_solver.karak.rules.player import Player
from odd_solver.karak.rules.turn import Turn
from odd_solver.karak.simulation import BOTS, Summary, simulate
from odd_solver.karak.state import GAME, State, new_game

__all__ = [
    "BOTS",
    "GAME",
    "Board",
    "DragonOdds",
    "FightOdds",
    "FightOption",
    "Player",
    "RoomOdds",
    "Route",
    "Routes",
    "State",
    "Summary",
    "Tile",
    "Turn",
    "TurnAdvice",
    "actions",
    "advise",
    "dragon_odds",
    "fight_odds",
    "fight_options",
    "load_position",
    "new_game",
    "read_position",
    "room_odds",
    "shortest_routes",
    "simulate",
    "write_position",
]
