"""Many games on many cores, with results that depend on the seed alone."""

import os
from collections.abc import Callable, Container, Generator, Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any, TypeVar

from odd_solver.tabletop.checkpoint import Entry, open_checkpoint
from odd_solver.tabletop.decoding import convert
from odd_solver.tabletop.display.text import format_count
from odd_solver.tabletop.errors import BadRequest, TooLarge
from odd_solver.tabletop.files import StrPath
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.shorthands import to_builtin
from odd_solver.tabletop.workers import LostWorkers, play_on_cores

MAX_GAMES = 1_000_000
MAX_WORKERS = 256

R = TypeVar("R")


class Results(list[R]):
    """The results of a run in order, with `notes`: sentences that its summary must pass on."""

    def __init__(self, results: Iterable[R], notes: tuple[str, ...] = ()) -> None:
        super().__init__(results)
        self.notes = notes


@dataclass(frozen=True, kw_only=True)
class Runner:
    """How games are run. None of this changes their results.

    `workers` is a number of processes, by default one for each core. `scheduler` is the address of a Dask scheduler
    to use in their place. `checkpoint` is a file that records each game, from which the same run resumes. `progress` is
    called with the number of games done and the total.

    If a worker or the scheduler is lost, a run raises an `OSError` that says which checkpoint holds the finished games.
    """

    workers: int | None = None
    scheduler: str | None = None
    checkpoint: StrPath | None = None
    progress: Callable[[int, int], None] | None = None

    def run(
        self,
        play: Callable[[int, int], R],
        result_type: type[R],
        *,
        games: int,
        seed: int,
        settings: Any,
        policy_version: str = "",
    ) -> Results[R]:
        """The results of `play(index, game_seed)` for each game, in order.

        `play` must be picklable. `settings` tells this run's checkpoint from another's. It is any JSON value, or a
        function that gives one and is called only if a checkpoint is written. `policy_version` is recorded with each
        game, and is empty for policies that play as they did in the first release.
        """
        games, seed = convert(games, int, "games"), to_builtin(seed)
        self._check_counts(games)

        def describe_run() -> dict[str, Any]:
            return {"seed": seed, "run": settings() if callable(settings) else settings}

        with ExitStack() as stack:
            checkpoint = None
            if self.checkpoint is not None:
                checkpoint = stack.enter_context(open_checkpoint(self.checkpoint, describe_run(), result_type))
            done = {game: entry for game, entry in checkpoint.entries.items() if game < games} if checkpoint else {}
            try:
                for game, result in stack.enter_context(closing(self._play_others(play, games, seed, done))):
                    done[game] = Entry(game=game, policy=policy_version, result=result)
                    if checkpoint:
                        checkpoint.add(done[game])
                    if self.progress:
                        self.progress(len(done), games)
            except LostWorkers as loss:
                if not done:
                    raise
                path = self.checkpoint or _rescue_games(done.values(), describe_run(), result_type)
                kept = f"The checkpoint {path} holds {len(done)} of the {games} games; run again with it to go on"
                raise LostWorkers(f"{loss}. {kept}") from None
        return Results((done[game].result for game in range(games)), _note_changed_policy(done, policy_version))

    def _check_counts(self, games: int) -> None:
        if games < 1:
            raise BadRequest(f"expected 1 or more, got {games}", field="games")
        if games > MAX_GAMES:
            raise TooLarge(f"{games:,} is more than the limit of {MAX_GAMES:,}", field="games")
        if self.workers is not None and not 1 <= convert(self.workers, int, "workers") <= MAX_WORKERS:
            raise BadRequest(f"expected 1 to {MAX_WORKERS}, got {self.workers}", field="workers")

    def _play_others(
        self, play: Callable[[int, int], R], games: int, seed: int, done: Container[int]
    ) -> Generator[tuple[int, R], None, None]:
        """Play the games that are not done yet, and yield each with its number as it ends."""
        jobs = [(game, derive_seed(seed, "game", game)) for game in range(games) if game not in done]
        if self.scheduler:
            from odd_solver.tabletop.cluster import play_on_cluster

            return play_on_cluster(play, jobs, self.scheduler)
        return play_on_cores(play, jobs, to_builtin(self.workers))


def _rescue_games(entries: Iterable[Entry[R]], settings: Any, result_type: type[R]) -> str:
    """Write the games of a run that had no checkpoint to a new one in the temporary folder, and return its name."""
    import tempfile

    descriptor, path = tempfile.mkstemp(prefix="odd-solver-", suffix=".jsonl")
    os.close(descriptor)
    with open_checkpoint(path, settings, result_type) as checkpoint:
        for entry in entries:
            checkpoint.add(entry)
    return path


def _note_changed_policy(done: Mapping[int, Entry[R]], version: str) -> tuple[str, ...]:
    if not (others := sum(entry.policy != version for entry in done.values())):
        return ()
    share = f"{others} of these {format_count(len(done), 'game')}"
    return (f"The policy has changed since the checkpoint began: another version of it played {share}.",)
