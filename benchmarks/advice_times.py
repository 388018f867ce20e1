"""The CPU time of the advisor in this checkout and in an earlier release, for whole games and for single questions.

    python benchmarks/advice_times.py ../release/.venv/bin/python

`against_release.py` says how to install the release. The questions are decisions of the games that this checkout plays,
a third of them with two heroes, and each is asked once at the default setting. Exits 1 if games take more than three
times as long as in the release, or the 99th percentile of the questions more than twice as long.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from statistics import fmean, median, quantiles

import msgspec

from odd_solver.advisor import POLICIES, advise
from odd_solver.game import State, new_game
from odd_solver.tabletop.match import steps

HEROES = ("archer", "mage", "paladin", "rogue", "warrior")
DUNGEONS = ("dragons-cave", "yetis-cavern", "hydras-reef", "lichs-tomb", "minotaurs-maze")
ONE_QUESTION_IN = 5


def play(games: int) -> tuple[dict[str, list[float]], list[State]]:
    """The seconds of each game by the size of its party, and the states in which there was something to decide."""
    seconds: dict[str, list[float]] = {"a solo game": [], "a game of two": []}
    states = []
    for game in range(-1, games):
        party = [HEROES[(game + game // 5 + seat) % 5] for seat in range(1 + (game % 3 == 2))]
        started = time.process_time()
        played = [state for _, state in steps(new_game(party, DUNGEONS[game % 5]), [POLICIES["advisor"]], game)]
        if game >= 0:  # The first game loads the imports.
            list(seconds.values())[len(party) - 1].append(time.process_time() - started)
            states += [state for state in played if state.to_move == 0]
    return seconds, states[::ONE_QUESTION_IN]


def time_questions(states: list[State]) -> list[float]:
    seconds = []
    for state in states:
        started = time.process_time()
        advise(state, time_limit=None)
        seconds.append(time.process_time() - started)
    return seconds


def summarize(games: dict[str, list[float]], questions: list[float]) -> dict[str, float]:
    figures = {name: fmean(seconds) for name, seconds in games.items()}
    return figures | {"median question": median(questions), "99th percentile": quantiles(questions, n=100)[-1]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("python", help="the Python in which the release is installed")
    parser.add_argument("--games", type=int, default=30)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    games, states = play(options.games)
    if options.serve:
        print(json.dumps(summarize(games, time_questions(msgspec.json.decode(sys.stdin.read(), type=list[State])))))
        return
    this = summarize(games, time_questions(states))
    command = [options.python, __file__, options.python, "--serve", "--games", str(options.games)]
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    release = json.loads(subprocess.check_output(command, input=msgspec.json.encode(states), env=environment))
    print(f"{len(states)} questions\n{'':18}{'release s':>12}{'this s':>12}{'ratio':>8}")
    for name, seconds in this.items():
        print(f"{name:18}{release[name]:12.3f}{seconds:12.3f}{seconds / release[name]:8.2f}")
    limits = {"a solo game": 3, "a game of two": 3, "99th percentile": 2}
    sys.exit(any(this[name] > most * release[name] for name, most in limits.items()))


if __name__ == "__main__":
    main()
