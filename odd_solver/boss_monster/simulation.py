"""Many games between bots."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Final

from odd_solver.boss_monster.advice.baseline_bot import baseline
from odd_solver.boss_monster.advice.ranking import advisor
from odd_solver.boss_monster.rules.actions import Action
from odd_solver.boss_monster.state import GAME, State, new_game
from odd_solver.tabletop.checkpoint import compute_policy_version
from odd_solver.tabletop.decoding import Value
from odd_solver.tabletop.errors import BadRequest
from odd_solver.tabletop.game import Policy
from odd_solver.tabletop.match import play_out, steps
from odd_solver.tabletop.names import resolve_name
from odd_solver.tabletop.seeds import derive_seed
from odd_solver.tabletop.shorthands import to_builtin
from odd_solver.tabletop.simulation import Runner
from odd_solver.tabletop.statistics import wilson_interval

BOTS: Final[Mapping[str, Policy[State, Action]]] = {"advisor": advisor, "baseline": baseline}


class Record(Value, frozen=True, omit_defaults=False):
    """How one bot did, with Wilson's 95% interval for its win rate."""

    bot: str
    wins: int
    win_rate: float
    interval: tuple[float, float]


class Summary(Value, frozen=True, omit_defaults=False):
    """The result of a simulation. `bots` has one record for each bot, in the order in which they were given.

    `notes` says so if the advisor has changed since the checkpoint began.
    """

    games: int
    finished: int
    players: int
    seed: int
    variants: tuple[str, ...]
    mean_turns: float
    bots: tuple[Record, ...]
    notes: tuple[str, ...] = ()


class _GameResult(Value, frozen=True):
    winner: int | None
    turns: int


def simulate(
    players: int = 2,
    *,
    games: int = 100,
    seed: int = 0,
    bots: Sequence[str] = (),
    variants: Iterable[str] = (),
    runner: Runner | None = None,
) -> Summary:
    """Play `games` games of `players` seats between `bots`, with the baseline in any seat that is left over.

    Each deal of bosses is played once for each player, with the bots moved on by a seat and the other cards shuffled
    anew from `seed`. `variants` are those of `new_game`, and `runner` sets the processes and the checkpoint.
    """
    players, games, seed = map(to_builtin, (players, games, seed))
    chosen = new_game(players, variants=variants).variants
    if len(bots) > players:
        raise BadRequest(f"{len(bots)} are named for {players} players", field="bots")
    entrants = [resolve_name("bot", name, BOTS, "bots") for name in bots] + ["baseline"] * (players - len(bots))
    settings = {"game": GAME.name, "bots": entrants, "variants": chosen}
    play = partial(_play_game, entrants, chosen, seed)
    version = compute_policy_version(Path(__file__).with_name("advice")) if "advisor" in entrants else ""
    results = (runner or Runner()).run(
        play, _GameResult, games=games, seed=seed, settings=settings, policy_version=version
    )
    wins = [sum(result.winner == entrant for result in results) for entrant in range(players)]
    records = [
        Record(bot, won, won / games, wilson_interval(won, games)) for bot, won in zip(entrants, wins, strict=True)
    ]
    turns = fmean(result.turns for result in results)
    return Summary(games, sum(wins), players, seed, chosen, turns, tuple(records), results.notes)


def _play_game(entrants: Sequence[str], variants: Sequence[str], seed: int, index: int, game_seed: int) -> _GameResult:
    players = len(entrants)
    deal, shift = divmod(index, players)
    seated = [(seat + shift) % players for seat in range(players)]
    policies = [BOTS[entrants[entrant]] for entrant in seated]
    dealing = steps(new_game(players, variants=variants), policies, derive_seed(seed, "bosses", deal))
    end = play_out(next(state for _, state in dealing if state.phase != "deal"), policies, game_seed)
    return _GameResult(None if end.winner is None else seated[end.winner], end.turn)
