"""Two-player games of Karak or Boss Monster between the advisor of this checkout and that of an earlier release.

    git worktree add ../release ae65912
    python -m venv ../release/.venv && ../release/.venv/bin/pip install ../release
    python benchmarks/advisor_match.py karak ../release/.venv/bin/python --checkpoint match.jsonl

Each deal of heroes or bosses is played twice from the same seed, with the seats swapped. The release runs in a child
process, which is sent every action and keeps a state of its own. Each side's CPU time counts only its own choices.
A shared win, or a game without a winner, is half a win. Exits 1 unless the interval lies above 50%.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

import msgspec

from odd_solver import boss_monster, karak
from odd_solver.tabletop.game import CHANCE, OVER
from odd_solver.tabletop.simulation import Runner

GAMES: dict[str, Any] = {"karak": karak.GAME, "boss-monster": boss_monster.GAME}
ADVISORS: dict[str, Any] = {"karak": karak.BOTS["advisor"], "boss-monster": boss_monster.advisor}


class Result(NamedTuple):
    """This checkout's share of the win in one game, and the CPU seconds that each advisor took."""

    won: float
    seconds: float
    release_seconds: float


def start_game(game: str, seed: int) -> Any:
    return karak.new_game(2, seed=seed) if game == "karak" else boss_monster.new_game(2)


def find_winners(game: str, state: Any) -> tuple[int, ...]:
    winners = state.winners if game == "karak" else () if state.winner is None else (state.winner,)
    return winners or (0, 1)


def choose_timed(game: str, state: Any, rng: Random) -> tuple[Any, float]:
    start = time.process_time()
    return ADVISORS[game](state, rng), time.process_time() - start


def serve_choices(game: str) -> None:
    """Be the child process. Each line has the actions since the last one, and a seed if they begin a new game."""
    for line in sys.stdin:
        seed, actions = json.loads(line)
        if seed is not None:
            state, rng = start_game(game, seed), Random(f"{seed} release")
        for action in actions:
            state = state.apply(msgspec.convert(action, GAMES[game].action_type))
        print(msgspec.json.encode(choose_timed(game, state, rng)).decode(), flush=True)


def play_game(game: str, release: "subprocess.Popen[bytes]", match_seed: int, index: int, _: int) -> Result:
    assert release.stdin and release.stdout
    deal, seat = divmod(index, 2)
    seed = Random(f"{match_seed} deal {deal}").getrandbits(48)
    state, chance, rng = start_game(game, seed), Random(f"{seed} chance"), Random(f"{seed} checkout")
    unsent_seed: int | None = seed
    unsent: list[Any] = []
    seconds = [0.0, 0.0]
    while state.to_move != OVER:
        if state.to_move == CHANCE:
            action = state.sample(chance)
        elif state.to_move == seat:
            action, taken = choose_timed(game, state, rng)
            seconds[0] += taken
        else:
            release.stdin.write(msgspec.json.encode([unsent_seed, unsent]) + b"\n")
            release.stdin.flush()
            answer, taken = json.loads(release.stdout.readline())
            action, unsent_seed, unsent = msgspec.convert(answer, GAMES[game].action_type), None, []
            seconds[1] += taken
        unsent.append(action)
        state = state.apply(action)
    winners = find_winners(game, state)
    return Result((seat in winners) / len(winners), *seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("python", help="the Python in which the release is installed")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=2026)
    parser.add_argument("--checkpoint", help="record each game in this file, and resume from it")
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.serve:
        serve_choices(args.game)
        return 0
    from odd_solver.tabletop.statistics import wilson_interval  # The release, which runs this file too, lacks it.

    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    command = [args.python, __file__, args.game, args.python, "--serve"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as release:
        play = partial(play_game, args.game, release, args.seed)
        runner = Runner(workers=1, checkpoint=args.checkpoint)
        results = runner.run(play, Result, games=args.games, seed=args.seed, settings={"match": args.game})
    won, seconds, release_seconds = map(fmean, zip(*results, strict=True))
    low, high = wilson_interval(won * len(results), len(results))
    print(f"This advisor won {won:.1%} of {len(results):,} games, with a 95% interval of {low:.1%} to {high:.1%}.")
    print(f"It thought for {seconds:.3f} s a game, and the release's for {release_seconds:.3f} s: ", end="")
    print(f"{seconds / release_seconds:.2f} times as long.")
    return int(low <= 0.5)


if __name__ == "__main__":
    sys.exit(main())
