"""Many games by one policy."""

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


class _Result(Value, frozen=True):
    ending: str
    level: int


class Summary(Value, frozen=True, omit_defaults=False):
    """`interval` is Wilson's 95% interval for `win_rate`.

    `endings` counts the games that were `won`, lost on `floor 1`, `floor 2` or `floor 3`, lost to the `boss`, or
    `cut off`.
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
    """Play games with one of `POLICIES`, each from the state that `new_game` makes of the other arguments."""
    start, policy = new_game(heroes, dungeon, **fields), resolve_name("policy", policy, POLICIES)
    settings = {"game": "one-deck-dungeon", "policy": policy, "start": msgspec.to_builtins(start)}
    play = partial(_play, start, policy)
    return _summary(start, policy, (runner or Runner()).run(play, _Result, games=games, seed=seed, settings=settings))


def _play(start: State, policy: str, index: int, seed: int) -> _Result:
    final = start
    for _, state in islice(steps(start, [POLICIES[policy]], seed), MAX_ACTIONS):
        final = state
    lost = "boss" if final.at_boss else f"floor {final.floor}"
    return _Result({"won": "won", "lost": lost}.get(final.stage, "cut off"), final.level)


def _summary(start: State, policy: str, results: Sequence[_Result]) -> Summary:
    endings = Counter(result.ending for result in results)
    games, wins = len(results), endings["won"]
    in_order = dict(sorted(endings.items(), key=lambda entry: (not entry[0].startswith("floor"), entry[0])))
    heroes, level = tuple(member.hero for member in start.heroes), fmean(result.level for result in results)
    return Summary(
        policy, heroes, start.dungeon, games, wins, wins / games, wilson_interval(wins, games), in_order, level
    )
