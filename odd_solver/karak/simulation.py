"""Many games between bots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Final

from odd_solver.karak.actions import Action
from odd_solver.karak.advisor import advisor
from odd_solver.karak.advisor.baseline import baseline
from odd_solver.karak.rules.components import Hero, named
from odd_solver.karak.rules.table import Ending
from odd_solver.karak.state import State, new_game, seating
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.match import play_out
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import wilson_interval


def at_random(state: State, rng: Random) -> Action:
    """Any legal action."""
    return rng.choice(state.legal_actions())


BOTS: Final[Mapping[str, Policy[State, Action]]] = {"advisor": advisor, "baseline": baseline, "random": at_random}


class _Result(Value, frozen=True):
    """One game. The lists go by bot, not by seat."""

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
    """`finished` games ended by the rules; `capped` ones stopped at the turn cap."""

    games: int
    finished: int
    capped: int
    endings: dict[Ending, int]
    mean_turns: float
    bots: tuple[Score, ...]
    heroes: tuple[Score, ...]


def simulate(
    bots: Sequence[str] = ("advisor", "baseline"),
    *,
    games: int = 100,
    seed: int = 0,
    heroes: Sequence[str] | None = None,
    expert: bool = False,
    runner: Runner | None = None,
) -> Summary:
    """Play games with one of `BOTS` in each seat.

    Games come in rounds of one for each bot. A round keeps its heroes (dealt by the seed unless given) and its chance
    seed, while the bots move on one seat each game, so that each plays every seat and hero.
    """
    names = tuple(named("bot", bot, BOTS) for bot in bots)
    first = new_game(seating(heroes, len(names)))
    cast = None if heroes is None else tuple(player.hero for player in first.players)
    settings = {"game": "karak", "bots": names, "heroes": cast, "expert": expert}
    play = partial(_play, names, cast, expert, seed)
    return _summary(names, (runner or Runner()).run(play, _Result, games=games, seed=seed, settings=settings))


def _play(bots: Sequence[str], heroes: Sequence[str] | None, expert: bool, seed: int, index: int, _: int) -> _Result:
    count = len(bots)
    round_seed = derive_seed(seed, "round", index // count)
    start = new_game(heroes or count, expert=expert, seed=round_seed)
    final = play_out(start, [BOTS[bots[(seat - index) % count]] for seat in range(count)], round_seed)
    seats = [(bot + index) % count for bot in range(count)]
    assert final.ending
    return _Result(
        final.ending,
        final.turn.number,
        tuple(final.players[seat].hero for seat in seats),
        tuple(final.players[seat].points for seat in seats),
        tuple(1 / len(final.winners) if seat in final.winners else 0.0 for seat in seats),
    )


def _score(name: str, entries: Sequence[tuple[_Result, int]]) -> Score:
    wins, games = sum(result.wins[bot] for result, bot in entries), len(entries)
    points = fmean(result.points[bot] for result, bot in entries)
    return Score(name, games, wins, wins / games, wilson_interval(wins, games), points)


def _summary(bots: Sequence[str], results: Sequence[_Result]) -> Summary:
    endings = Counter(result.ending for result in results)
    by_hero: dict[Hero, list[tuple[_Result, int]]] = {}
    for result in results:
        for bot, hero in enumerate(result.heroes):
            by_hero.setdefault(hero, []).append((result, bot))
    return Summary(
        len(results),
        len(results) - endings["turn_cap"],
        endings["turn_cap"],
        dict(endings.most_common()),
        fmean(result.turns for result in results),
        tuple(_score(name, [(result, bot) for result in results]) for bot, name in enumerate(bots)),
        tuple(_score(hero, entries) for hero, entries in sorted(by_hero.items())),
    )
