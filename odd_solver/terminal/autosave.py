"""Keeping a game of the terminal in a file, without ever replacing anything else."""

from pathlib import Path
from typing import Generic

from odd_solver.tabletop import saves
from odd_solver.tabletop.errors import BadFile, OddSolverError
from odd_solver.tabletop.files import lock_file, read_text, resolve_path
from odd_solver.tabletop.game import A, Game, S
from odd_solver.tabletop.match import Match


class Autosave(Generic[S, A]):
    """Writes the saves of one sitting. `resumed` is the file from which its game was loaded, if any.

    It replaces a file only if that is as this sitting found or left it, or holds an earlier moment of the same game.
    """

    def __init__(self, game: Game[S, A], resumed: Path | None = None) -> None:
        self._game = game
        self._found = {resolve_path(resumed): read_text(resumed)} if resumed else {}
        self._written: dict[Path, str] = {}

    def write(self, match: Match[S, A], path: Path) -> None:
        """Save the match, or raise `BadFile` and leave the file as it is."""
        target = resolve_path(path)
        with lock_file(path) as file:
            try:
                text = file.read_text()
                is_ours = not text or text == self._written.get(target)
                stored = None if is_ours else saves.parse_save(self._game, text, path)
            except OddSolverError:
                raise self._refuse(path, "is no sound save of this game; save under another name") from None
            if stored and text != self._found.get(target) and not _continues(match, stored):
                raise self._refuse(path, "holds another game; save under another name, or open it with --resume")
            self._written[target] = saves.write_save(self._game, match, file, replacing=stored)

    def _refuse(self, path: Path, remark: str) -> BadFile:
        if resolve_path(path) in self._found.keys() | self._written.keys():
            return BadFile(f"another program has changed {path}, so it was left as it is; save under another name")
        return BadFile(f"{path} exists already and {remark}")


def _continues(match: Match[S, A], earlier: Match[S, A]) -> bool:
    """Whether the match holds all that the earlier one does."""
    return (match.start, match.seed, match.log[: len(earlier.log)]) == (earlier.start, earlier.seed, earlier.log)
