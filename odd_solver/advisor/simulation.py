"""Many games played by one policy, and how they ended."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import islice
from statistics import fmean
from typing import Unpack

import msgspec

from odd_solver.advisor.policies import POLICIES
from odd_solver.game import State, new_game
from odd_solver.game.setup import Fields, Heroes
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.match import steps
from odd_solver.tabletop.names import resolve_name
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import wilson_interval

MAX_ACTIONS = 20_000
"""A game is cut off here. Only a user's own boss, who neither hurts nor can be hurt, makes one so long."""


class _GameResult(Value, frozen=True):
    ending: str
    level: int


class Summary(Value, frozen=True, omit_defaults=False):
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


def simulate(
    heroes: Heroes = "warrior",
    dungeon: str = "dragons-cave",
    *,
    policy: str = "advisor",
    games: int = 100,
    seed: int = 0,
    runner: Runner | None = None,
    **fields: Unpack[Fields],
) -> Summary:
    """Let the computer play many whole games, and count its wins.

    Args:
        heroes: One hero or two, as in `new_game`.
        dungeon: The dungeon's name.
        policy: `advisor`, `greedy` or `random`.
        games: How many games to play.
        seed: The seed of all the dice and cards. The result depends on it, and not on the number of workers.
        runner: The workers, the checkpoint file and the progress report. By default every core plays.
        **fields: The other arguments of `new_game`, which say where each game starts.
    """
    start, policy = new_game(heroes, dungeon, **fields), resolve_name("policy", policy, POLICIES, field="policy")
    settings = {"game": "one-deck-dungeon", "policy": policy, "start": msgspec.to_builtins(start)}
    play = partial(_play_game, start, policy)
    return _summarize(
        start, policy, (runner or Runner()).run(play, _GameResult, games=games, seed=seed, settings=settings)
    )


def _play_game(start: State, policy: str, index: int, seed: int) -> _GameResult:
    final = start
    for _, state in islice(steps(start, [POLICIES[policy]], seed), MAX_ACTIONS):
        final = state
    lost = "boss" if final.at_boss else f"floor {final.floor}"
    return _GameResult({"won": "won", "lost": lost}.get(final.stage, "cut off"), final.level)


def _summarize(start: State, policy: str, results: Sequence[_GameResult]) -> Summary:
    endings = Counter(result.ending for result in results)
    games, wins = len(results), endings["won"]
    in_order = dict(sorted(endings.items(), key=lambda entry: (not entry[0].startswith("floor"), entry[0])))
    heroes, level = tuple(member.hero for member in start.heroes), fmean(result.level for result in results)
    return Summary(
        policy, heroes, start.dungeon, games, wins, wins / games, wilson_interval(wins, games), in_order, level
    )
