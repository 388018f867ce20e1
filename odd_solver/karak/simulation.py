"""Many games between bots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Final

from odd_solver.karak.actions import Action
from odd_solver.karak.advisor import play_advisor
from odd_solver.karak.advisor.baseline import play_baseline
from odd_solver.karak.rules.components import Hero
from odd_solver.karak.rules.names import resolve_id
from odd_solver.karak.rules.table import Ending
from odd_solver.karak.state import State, choose_heroes, new_game
from odd_solver.tabletop.checkpoint import compute_policy_version
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.match import play_out
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Results, Runner
from odd_solver.tabletop.statistics import wilson_interval


def play_randomly(state: State, rng: Random) -> Action:
    """Pick any legal action."""
    return rng.choice(state.legal_actions())


BOTS: Final[Mapping[str, Policy[State, Action]]] = {
    "advisor": play_advisor,
    "baseline": play_baseline,
    "random": play_randomly,
}
"""The policies that can play a seat, by name."""


class _GameResult(Value, frozen=True):
    """The result of one game. Its tuples are in the order of the bots, and not of the seats."""

    ending: Ending
    turns: int
    heroes: tuple[Hero, ...]
    points: tuple[float, ...]
    wins: tuple[float, ...]


class Score(Value, frozen=True, omit_defaults=False):
    """How one bot or hero did. A shared win is split, and a game stopped at the turn cap is won by nobody."""

    name: str
    games: int
    wins: float
    win_rate: float
    interval: tuple[float, float]
    """Wilson's 95% interval for `win_rate`."""
    mean_points: float


class Summary(Value, frozen=True, omit_defaults=False):
    """The result of a simulation of `games` games. `finished` of them ended by the rules, and `capped` at the turn cap.

    `endings` counts each way to end, and `mean_turns` is the mean length. `bots` and `heroes` hold a score for each.
    `notes` says so if the advisor has changed since the checkpoint began.
    """

    games: int
    finished: int
    capped: int
    endings: dict[Ending, int]
    mean_turns: float
    bots: tuple[Score, ...]
    heroes: tuple[Score, ...]
    notes: tuple[str, ...] = ()


def simulate(
    bots: Sequence[str] = ("advisor", "baseline"),
    *,
    games: int = 100,
    seed: int = 0,
    heroes: Sequence[str] | None = None,
    expert: bool = False,
    runner: Runner | None = None,
) -> Summary:
    """Play `games` games between `bots`, which names one of `BOTS` for each seat.

    The games are played in rounds, with one game for each bot. Within a round the heroes and the seed of the dice stay
    the same while the bots move on by one seat, so each bot plays every seat and hero. `heroes` are dealt from `seed`
    unless they are given. `expert` turns on the expert variant, and `runner` sets the processes and the checkpoint.
    """
    names = tuple(resolve_id("bot", bot, BOTS, "bots") for bot in bots)
    first = new_game(choose_heroes(heroes, len(names)))
    lineup = None if heroes is None else tuple(player.hero for player in first.players)
    settings = {"game": "karak", "bots": names, "heroes": lineup, "expert": expert}
    play = partial(_play_game, names, lineup, expert, seed)
    version = compute_policy_version(Path(__file__).with_name("advisor")) if "advisor" in names else ""
    results = (runner or Runner()).run(
        play, _GameResult, games=games, seed=seed, settings=settings, policy_version=version
    )
    return _summarize(names, results)


def _play_game(
    bots: Sequence[str], heroes: Sequence[str] | None, expert: bool, seed: int, index: int, _: int
) -> _GameResult:
    count = len(bots)
    round_seed = derive_seed(seed, "round", index // count)
    start = new_game(heroes or count, expert=expert, seed=round_seed)
    final = play_out(start, [BOTS[bots[(seat - index) % count]] for seat in range(count)], round_seed)
    seats = [(bot + index) % count for bot in range(count)]
    assert final.ending
    return _GameResult(
        final.ending,
        final.turn.number,
        tuple(final.players[seat].hero for seat in seats),
        tuple(final.players[seat].points for seat in seats),
        tuple(1 / len(final.winners) if seat in final.winners else 0.0 for seat in seats),
    )


def _compute_score(name: str, entries: Sequence[tuple[_GameResult, int]]) -> Score:
    wins, games = sum(result.wins[bot] for result, bot in entries), len(entries)
    points = fmean(result.points[bot] for result, bot in entries)
    return Score(name, games, wins, wins / games, wilson_interval(wins, games), points)


def _summarize(bots: Sequence[str], results: Results[_GameResult]) -> Summary:
    endings = Counter(result.ending for result in results)
    by_hero: dict[Hero, list[tuple[_GameResult, int]]] = {}
    for result in results:
        for bot, hero in enumerate(result.heroes):
            by_hero.setdefault(hero, []).append((result, bot))
    return Summary(
        len(results),
        len(results) - endings["turn_cap"],
        endings["turn_cap"],
        dict(endings.most_common()),
        fmean(result.turns for result in results),
        tuple(_compute_score(name, [(result, bot) for result in results]) for bot, name in enumerate(bots)),
        tuple(_compute_score(hero, entries) for hero, entries in sorted(by_hero.items())),
        results.notes,
    )
