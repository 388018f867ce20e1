"""How long each kind of Boss Monster advice takes, on the positions that the advisor meets against the baseline.

Times are CPU time, and also a ratio to one whole game between baselines in the same run.
Run: python benchmarks/boss_monster_advice.py [GAMES]
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median, quantiles
from typing import Any

from odd_solver.boss_monster import State, advise, advisor, baseline, forced, forecast_builds, new_game, plan_adventure
from odd_solver.boss_monster.advice.exact import can_build
from odd_solver.tabletop.match import play_out, steps

YARDSTICK_GAMES = 50


def questions(state: State, opens_adventure: bool) -> dict[str, Callable[[State], Any]]:
    if can_build(state):
        return {"advise, build": advise, "forecast_builds": forecast_builds, "forced": forced}
    return {"advise, adventure": advise, "plan_adventure": plan_adventure} if opens_adventure else {}


def main(games: int) -> None:
    started = time.process_time()
    for seed in range(YARDSTICK_GAMES):
        play_out(new_game(), [baseline, baseline], seed)
    yardstick = (time.process_time() - started) / YARDSTICK_GAMES

    seconds, cut_short = defaultdict(list), 0
    for seed in range(games):
        planned = set()
        for _, state in steps(new_game(), [advisor, baseline], seed):
            if state.to_move != 0:
                continue
            opens_adventure = state.phase == "adventure" and state.turn not in planned
            if opens_adventure:
                planned.add(state.turn)
            for name, ask in questions(state, opens_adventure).items():
                started = time.process_time()
                answer = ask(state)
                seconds[name].append(time.process_time() - started)
                cut_short += ask is plan_adventure and not answer.proved
                cut_short += ask is forced and None in (answer.win.possible, answer.survival.possible)

    print(f"A game between baselines: {yardstick * 1000:.1f} ms. Exact searches cut short: {cut_short}.")
    print(f"{'':18} {'calls':>5} {'median':>9} {'95%':>9} {'worst':>9}  median in games")
    for name, times in seconds.items():
        figures = " ".join(
            f"{value * 1000:6.0f} ms" for value in (median(times), quantiles(times, n=20)[-1], max(times))
        )
        print(f"{name:18} {len(times):5} {figures}  {median(times) / yardstick:.1f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20)
