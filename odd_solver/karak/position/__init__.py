"""Short positions: what a player sees at the table, written down in a few lines."""

from odd_solver.karak.position.reading import interpret_position, load_position, read_position
from odd_solver.karak.position.schema import Position
from odd_solver.karak.position.writing import write_position

__all__ = ["Position", "interpret_position", "load_position", "read_position", "write_position"]
