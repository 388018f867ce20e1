"""Many games played by one policy, and how they ended."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Unpack

import msgspec
from msgspec import structs

from odd_solver.advisor.studies.players import AnyPolicy, Player, make_player
from odd_solver.advisor.studies.records import GameRecord
from odd_solver.advisor.studies.results import Result, Row
from odd_solver.advisor.studies.running import Series, configure_runner, find_policy_version, play_series
from odd_solver.game import GAME, State, new_game
from odd_solver.game.setup import Fields, Heroes
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadFile
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Results, Runner
from odd_solver.tabletop.statistics import wilson_interval


class Summary(Result, frozen=True):
    """How the games of a simulation ended.

    Attributes:
        policy: The name of the policy that played.
        heroes: The ids of the heroes.
        dungeon: The id of the dungeon.
        games: How many games were played.
        wins: How many of them were won.
        win_rate: The share that was won.
        interval: Wilson's 95% confidence interval for `win_rate`.
        endings: How many games were `won`, lost on `floor 1`, `floor 2` or `floor 3`, lost to the `boss`, or `cut off`.
        mean_level: The party's mean level at the end of a game.
        records: The record of each game, in order.
    """

    policy: str
    heroes: tuple[str, ...]
    dungeon: str
    games: int
    wins: int
    win_rate: float
    interval: tuple[float, float]
    endings: dict[str, int]
    mean_level: float
    records: tuple[GameRecord, ...] = ()

    def to_rows(self) -> list[Row]:
        """A row for each game: its number as `game`, whether it was `won`, and the fields of its record."""
        return [{"game": number, "won": each.won, **structs.asdict(each)} for number, each in enumerate(self.records)]

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in structs.asdict(self).items() if name != "records")
        return f"Summary({', '.join(shown)})"

    def __str__(self) -> str:
        from odd_solver.advisor.studies.display.text import format_summary

        return format_summary(self)

    def _repr_svg_(self) -> str:
        from odd_solver.advisor.studies.display.pictures import draw_summary

        return draw_summary(self)


def simulate(
    heroes: Heroes = "warrior",
    dungeon: str = "dragons-cave",
    *,
    policy: AnyPolicy = "advisor",
    games: int = 100,
    seed: int = 0,
    workers: int | None = None,
    runner: Runner | None = None,
    **fields: Unpack[Fields],
) -> Summary:
    """Let the computer play many whole games, and record how each went.

    Args:
        heroes: One hero or two, as in `new_game`.
        dungeon: The dungeon's name.
        policy: `advisor`, `greedy` or `random`, or any callable that takes a `State` and a `random.Random`, and
            returns an action.
        games: How many games to play.
        seed: The seed of all the dice and cards. The result depends on it, and not on the number of workers.
        workers: How many processes play. By default there is one for each core.
        runner: A `Runner`, for a Dask scheduler, a checkpoint file or a progress report.
        **fields: The other arguments of `new_game`, which say where each game starts.
    """
    series = Series(make_player(policy), [new_game(heroes, dungeon, **fields)], seed)
    runner = configure_runner(runner, workers)
    try:
        played = play_series("simulate", [series], games, runner)
    except BadFile as refusal:
        if series.player.own is not None:
            raise
        try:
            played = _resume_first_format(series, games, runner)
        except BadFile:
            raise refusal from None
    return structs.replace(summarize(series, played[0]), notes=played.notes)


def summarize(series: Series, records: Sequence[GameRecord]) -> Summary:
    """The figures of a series that has one start."""
    endings = Counter(record.ending for record in records)
    [start], games, wins = series.starts, len(records), endings["won"]
    return Summary(
        series.player.name,
        tuple(member.hero for member in start.heroes),
        start.dungeon,
        games,
        wins,
        wins / games,
        wilson_interval(wins, games),
        dict(sorted(endings.items(), key=lambda entry: (not entry[0].startswith("floor"), entry[0]))),
        fmean(record.level for record in records),
        tuple(records),
    )


class _FirstFormatRecord(Value, frozen=True):
    """All that a checkpoint of version 0.1.0 holds of a game."""

    ending: str
    level: int


def _resume_first_format(series: Series, games: int, runner: Runner) -> Results[list[GameRecord]]:
    """Carry on a checkpoint of version 0.1.0 with its short records. Raises `BadFile` if it is of another run."""
    player, [start], seed = series
    settings = {"game": GAME.name, "policy": player.name, "start": msgspec.to_builtins(start)}
    play, version = partial(_play_in_first_format, player, start), find_policy_version([player])
    found = runner.run(play, _FirstFormatRecord, games=games, seed=seed, settings=settings, policy_version=version)
    records = [
        GameRecord(derive_seed(seed, "game", index), each.ending, each.level) for index, each in enumerate(found)
    ]
    return Results([records], found.notes)


def _play_in_first_format(player: Player, start: State, index: int, seed: int) -> _FirstFormatRecord:
    record = player.play(start, seed)
    return _FirstFormatRecord(record.ending, record.level)
