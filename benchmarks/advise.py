"""How long `advise` takes on a described situation, against a ready game state, and how well it keeps a limit.

    python benchmarks/advise.py

Each question is asked in words, in fields and as a state, with the advisor's forecasts forgotten before every call.
The figures are the least CPU time of several runs. Exits 1 if words or fields take more than twice as long on any
question. Then the two slowest kinds of question are cancelled at several moments, to see how much longer they run.
"""

import argparse
import sys
import time
from collections.abc import Callable
from functools import partial

import odd_solver
from odd_solver.advisor import boss_evaluator, forecast

MAX_RATIO = 2
QUESTIONS = {
    "a turn": "dragoon, hydra's reef, 2 open doors: ogre and boulder, 1 closed door, 25 cards left",
    "a turn with closed doors": "warrior, dragon's cave, 3 closed doors, 30 cards left",
    "a door": "archer, lich's tomb floor 2, level 2, 3 health, 12 cards left, ogre",
    "a peril": "rogue, yeti's cavern, 5A 2S 3M, cleave, 2 tokens, heroism, 10 cards left, bear traps",
    "a roll": "warrior, dragon's cave floor 2, goblin with 2 doors: 5 3 2 1 yellow, 4 2 pink, 4 blue; cleave",
    "loot": "mage, yeti's cavern, level 2, 2S 3A 5M, 5 xp, loot, wraith",
    "a boss round": "paladin, lich's tomb, boss damage 1, 6S 3A 5M, dodge, valor, 4 health, 1 token",
    "two heroes": "mage and rogue, dragon's cave, ice elemental, 3 closed doors",
}
PAIR = "level 4, 3 tokens, heroism; mage: 1S 2A 5M, valor, haste; partner archer: 2S 4A 2M, cleave, backstab"
SLOW_QUESTIONS = {
    "Two heroes at the Minotaur": f"minotaur's maze, boss damage 0, {PAIR}",
    "Two heroes with four open doors": f"lich's tomb floor 3, 4 open doors: wraith, boulder, cave-in, beetle; {PAIR}",
}
LIMITS = (0, 0.01, 0.03, 0.1, 0.3)


def clear_caches() -> None:
    for cached in (forecast.sample_outcomes, boss_evaluator.sample_fight, forecast.predict_outcomes):
        cached.cache_clear()


def measure_overrun(text: str, seconds: float) -> float:
    """The milliseconds of CPU time that a question runs on for, if it is cancelled after `seconds` of CPU time."""
    clear_caches()
    end = time.process_time() + seconds
    odd_solver.advise(text, samples=2000, time_limit=None, stop=lambda: time.process_time() >= end)
    return 1000 * (time.process_time() - end)


def measure(call: Callable[[], object], runs: int) -> float:
    """The least CPU time of a call, in milliseconds."""
    times = []
    for _ in range(runs):
        clear_caches()
        started = time.process_time()
        call()
        times.append(time.process_time() - started)
    return 1000 * min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--runs", type=int, default=15)
    runs, rows = parser.parse_args().runs, {}
    for name, text in QUESTIONS.items():
        answer = odd_solver.advise(text)
        calls = [partial(odd_solver.advise, answer.state), partial(odd_solver.advise, **answer.read or {})]
        rows[name] = [measure(call, runs) for call in (*calls, partial(odd_solver.advise, text))]
    rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    print("| Question | On a state | In fields | In words |\n| --- | --- | --- | --- |")
    for name, (state, *described) in rows.items():
        cells = " | ".join(f"{each:.1f} ms ({each / state:.2f} times)" for each in described)
        print(f"| {name.capitalize()} | {state:.1f} ms | {cells} |")
    for name, text in SLOW_QUESTIONS.items():
        print(f"{name}: at most {max(measure_overrun(text, seconds) for seconds in LIMITS):.0f} ms past the limit")
    sys.exit(any(max(described) > MAX_RATIO * state for state, *described in rows.values()))


if __name__ == "__main__":
    main()
