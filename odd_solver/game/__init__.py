"""The whole game of One Deck Dungeon: states, actions and chance."""

from odd_solver.game import actions
from odd_solver.game.encounter import resolving
from odd_solver.game.setup import new_game
from odd_solver.game.state import GAME, State
from odd_solver.tabletop.files import StrPath
from odd_solver.tabletop.match import Match
from odd_solver.tabletop.saves import load as _load
from odd_solver.tabletop.saves import save as _save

__all__ = ["GAME", "Match", "State", "actions", "load", "new_game", "resolving", "save"]


def save(match: Match[State, actions.Action], path: StrPath) -> None:
    """Write a match to a file, atomically. An existing file is replaced only if it is a sound save.

    Args:
        match: The game with its log.
        path: The file.
    """
    _save(GAME, match, path)


def load(path: StrPath) -> Match[State, actions.Action]:
    """Read the match in a save, and check it by replaying its log.

    If a card or a rule has been corrected since, so that the log no longer replays, the match begins as far back as it
    can. Its `notes` and a warning then say so.

    Args:
        path: A file that `save` or `odd-solver play` wrote, in this release or an earlier one.
    """
    return _load(GAME, path)
